import type { Group } from '../../core/group.js';
import type { CheckResult, Report } from '../../core/report.js';
import { plural, visible } from '../../core/text.js';
import { summariseNotes } from '../notes.js';
import { byReason, foldRepeats, isMissed, isNote, isWaived } from '../results.js';
import { listPlaces, placedMessage, reasonOf } from '../wording.js';
import { bounded, hang } from './layout.js';
import type { Style } from './style.js';

const MOST_CHANGES = 40;
const MOST_REASONS = 10;

function titled(title: string, lines: readonly string[], { colors }: Style): string[] {
  return lines.length === 0 ? [] : [colors.bold(title), ...lines];
}

/** One line for each result, with its rule's id. */
function listed(results: readonly CheckResult[], textOf: (result: CheckResult) => string, style: Style): string[] {
  return results.flatMap((result) =>
    hang('  - ', `${visible(textOf(result))} ${style.colors.dim(`(${visible(result.id)})`)}`, style),
  );
}

export function safeChangesBlock(changes: readonly CheckResult[], report: Report, style: Style): string[] {
  const describe = ([first, ...repeats]: Group<CheckResult>): string[] => {
    const others = repeats.length > 0 ? ` Also in ${listPlaces(repeats, report)}.` : '';
    return listed([first], (change) => placedMessage(change, report) + others, style);
  };
  const lines = bounded(foldRepeats(changes), MOST_CHANGES, style, (shown) => shown.flatMap(describe));
  return titled('Safe changes', lines, style);
}

/** Skips that share a reason are told once. */
function reasonLines(skips: readonly CheckResult[], report: Report, style: Style): string[] {
  const describe = (group: Group<CheckResult>): string[] => {
    const ids = [...new Set(group.map(({ id }) => id))];
    const rules = ids.length > 2 ? `${ids[0]} and ${plural(ids.length - 1, 'other rule')}` : ids.join(', ');
    const places = listPlaces(group, report);
    const scope = style.colors.dim(visible(`(${places ? `${rules}: ${places}` : rules})`));
    return hang('  - ', `${visible(reasonOf(group, report))} ${scope}`, style);
  };
  return bounded(byReason(skips), MOST_REASONS, style, (shown) => shown.flatMap(describe));
}

/** A dry run's list is never cut short. */
function dryRunLines(skips: readonly CheckResult[], report: Report, style: Style): string[] {
  const lines = skips.flatMap((skip) => [
    ...listed([skip], () => placedMessage(skip, report), style),
    ...(style.verbose ? (skip.evidence?.calls ?? []).map((call) => `      ${visible(call)}`) : []),
  ]);
  return lines.length === 0 || style.verbose ? lines : [...lines, style.colors.dim('  --verbose lists every call.')];
}

export function skippedBlock(report: Report, style: Style): string[] {
  const missed = report.results.filter(isMissed);
  const planned = missed.filter(({ evidence }) => evidence?.calls);
  const others = missed.filter(({ evidence }) => !evidence?.calls);
  const reasons = style.verbose
    ? listed(others, (skip) => placedMessage(skip, report), style)
    : reasonLines(others, report, style);
  return [...titled('Not checked', reasons, style), ...titled('Dry run', dryRunLines(planned, report, style), style)];
}

export function notesBlock(report: Report, style: Style): string[] {
  if (style.verbose) {
    return titled(
      'Notes',
      listed(report.results.filter(isNote), (note) => placedMessage(note, report), style),
      style,
    );
  }
  // Options are never wrapped, so that they can be pasted.
  const lines = summariseNotes(report).flatMap(({ text, options }) => [
    ...hang('  - ', text, style),
    ...(options ? [`      ${options}`] : []),
  ]);
  return titled('Notes (--verbose lists them)', lines, style);
}

export function verboseBlocks(report: Report, style: Style): string[][] {
  const block = (title: string, belongs: (result: CheckResult) => boolean): string[] => {
    const textOf = (result: CheckResult): string =>
      placedMessage(result, report) + (isWaived(result) ? ` Reason: ${result.waived}` : '');
    return titled(title, listed(report.results.filter(belongs), textOf, style), style);
  };
  return [
    block('Passed', ({ status, risk }) => status === 'pass' && !risk),
    block('Not applicable', ({ inapplicable }) => inapplicable === true),
    block('Waived', isWaived),
  ];
}
