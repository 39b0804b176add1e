import type { CheckResult, Quote, Report } from '../../core/report.js';
import { clip, visible, visibleLines } from '../../core/text.js';
import { fixOf } from '../advice.js';
import { pasteable } from '../inert.js';
import { ownSourceOf } from '../results.js';
import { positionOf } from '../wording.js';
import { lineDiffLines, wordDiffLine } from './diffs.js';
import { excerpt } from './excerpt.js';
import { chop, wrap } from './layout.js';
import { type Paint, PLAIN_STYLE, type Style } from './style.js';

const LABEL_WIDTH = 10;
const GUTTER_WIDTH = LABEL_WIDTH + ' │ '.length;
const EXCERPT_WIDTH = 120;
const VALUE_LENGTH = 600;
const LOG_LINES = 30;

export function paintOf({ status }: CheckResult, { colors }: Style): Paint {
  return status === 'fail' ? colors.red : colors.yellow;
}

function gutter(label: string, lines: readonly string[], { colors }: Style, bar = '│'): string[] {
  return lines.map((line, index) =>
    `${colors.cyan((index === 0 ? label : '').padStart(LABEL_WIDTH))} ${colors.dim(bar)} ${line}`.trimEnd(),
  );
}

/** A sentence that is already escaped, wrapped under a label. */
export function sentenceRow(label: string, sentence: string, style: Style): string[] {
  return sentence ? gutter(label, wrap(sentence, GUTTER_WIDTH, style), style) : [];
}

/** Raw text under a label, or nothing when there is none. */
function row(label: string, text: string | undefined, style: Style): string[] {
  if (!text) return [];
  const lines = visibleLines(text.trimEnd()).split('\n');
  return gutter(
    label,
    lines.flatMap((line) => chop(line, GUTTER_WIDTH, style)),
    style,
  );
}

function valueRow(label: string, value: unknown, style: Style): string[] {
  if (value === undefined) return [];
  const text = pasteable(JSON.stringify(value));
  return row(label, style.verbose ? text : clip(text, VALUE_LENGTH), style);
}

function quoteRows(label: string, quote: Quote | undefined, result: CheckResult, style: Style): string[] {
  const room = (style.width ?? EXCERPT_WIDTH) - GUTTER_WIDTH;
  return quote ? gutter(label, excerpt(quote, room, paintOf(result, style)), style) : [];
}

/** The source line already underlines the quoted span, though perhaps with the file's own escapes. */
function repeatsQuote(sourceLine: Quote | undefined, { match }: Quote): boolean {
  const withoutEscapes = (text: string): string => visible(text).replace(/\\u\{?[\da-f]{4,6}\}?|\\[nrt]?/gi, '');
  return sourceLine !== undefined && withoutEscapes(sourceLine.match) === withoutEscapes(match);
}

export function positionRows(result: CheckResult, report: Report, style: Style): string[] {
  const source = style.verbose ? result.source : ownSourceOf(result, report);
  return source ? gutter('at', [visible(positionOf(source))], style) : [];
}

function excerptRows(result: CheckResult, style: Style): string[] {
  const { source, message, evidence: { sourceLine, quote } = {} } = result;
  const isInMessage = quote?.before === '' && quote.after === '' && message.includes(`"${quote.match}"`);
  return [
    ...quoteRows(String(source?.line ?? ''), sourceLine, result, style),
    ...(quote && !isInMessage && !repeatsQuote(sourceLine, quote) ? quoteRows('text', quote, result, style) : []),
  ];
}

/** A log starts with banners, and ends with what went wrong. */
function endOfLog(log: string, { verbose }: Style): string {
  const lines = log.trimEnd().split('\n');
  if (verbose || lines.length <= LOG_LINES + 1) return log;
  return [`… ${lines.length - LOG_LINES} earlier lines are in the JSON report`, ...lines.slice(-LOG_LINES)].join('\n');
}

function exchangeRows({ expected, actual, witness, evidence = {} }: CheckResult, style: Style): string[] {
  // A diff, a timing or the witness of a change, says more than the two values do.
  const hasBetterProof =
    !style.verbose && (evidence.lineDiff ?? evidence.wordDiff ?? evidence.timing ?? (evidence.impact && witness));
  return [
    ...row('sent', evidence.sent, style),
    ...row('received', evidence.received, style),
    ...(hasBetterProof ? [] : [...valueRow('expected', expected, style), ...valueRow('actual', actual, style)]),
    ...row('stderr', evidence.stderr && endOfLog(evidence.stderr, style), style),
  ];
}

/** With no bar and no wrapping, so that it can be pasted as it stands. */
function suiteRows(suite: string | undefined, style: Style): string[] {
  if (suite === undefined) return [];
  const lines = visibleLines(pasteable(suite.trimEnd())).split('\n');
  return [
    ...sentenceRow('suite', 'Paste this under suites: to keep the case.', style),
    ...gutter('', lines, style, ' '),
  ];
}

/** What shows that a finding is true. Unless verbose, a warning leaves out the exchange and how to repeat it. */
export function proofRows(result: CheckResult, style: Style): string[] {
  const { decoded, wordDiff, lineDiff, seed, suite } = result.evidence ?? {};
  const isWhole = result.status === 'fail' || style.verbose;
  return [
    ...excerptRows(result, style),
    ...row('decodes to', decoded, style),
    ...(isWhole ? exchangeRows(result, style) : []),
    ...(wordDiff ? sentenceRow('diff', wordDiffLine(wordDiff, style), style) : []),
    ...(lineDiff ? gutter('diff', lineDiffLines(lineDiff, style), style) : []),
    ...valueRow('witness', result.witness, style),
    ...(isWhole ? [...valueRow('seed', seed, style), ...suiteRows(suite, style)] : []),
  ];
}

export function adviceRows(result: CheckResult, report: Report, style: Style): string[] {
  const command = result.status === 'fail' || style.verbose ? style.rerun?.(result) : undefined;
  return [
    ...sentenceRow('fix', visible(fixOf(result, report) ?? ''), style),
    ...(command ? gutter('rerun', [visible(command)], style) : []),
  ];
}

/** The message, the proof and the fix as plain text. */
export function plainDetails(result: CheckResult, report: Report, rerun: Style['rerun']): string {
  const style = { ...PLAIN_STYLE, rerun };
  return [
    visible(result.message),
    ...positionRows(result, report, style),
    ...proofRows(result, style),
    ...adviceRows(result, report, style),
  ].join('\n');
}
