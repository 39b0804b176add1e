import type { Group } from '../../core/group.js';
import type { CheckResult, Report, ServerReport, Status } from '../../core/report.js';
import { visibleLines } from '../../core/text.js';
import { activitiesOf, describeRest } from '../behaviour.js';
import { describeCoverage } from '../coverage.js';
import { summariseNotes } from '../notes.js';
import type { RenderOptions } from '../options.js';
import {
  besideOutages,
  byReason,
  findingsOf,
  foldRepeats,
  hasSeveralServers,
  isChange,
  isMissed,
  isSafeChange,
  isWaived,
  suiteCasesOf,
  worstFirst,
} from '../results.js';
import { measuredOf, startupsOf } from '../timings.js';
import {
  bareMessage,
  countsOf,
  describeRun,
  describeServer,
  listPlaces,
  milliseconds,
  outagesOf,
  reasonOf,
  STATUS_WORDS,
  VERDICT_STATUS,
  verdictOf,
} from '../wording.js';
import { assemble, folded, type Section, tableSection } from './document.js';
import { briefEntry, changeEntry, findingEntry, listItem, STATUS_ICONS, subjectOf } from './entries.js';
import { code, codeBlock, prose } from './escape.js';

/** Later failures get one line each. */
const MOST_PROOFS = 10;
const MOST_TARGETS = 8;
/** Longer lists are folded, where they are not what to act on. */
const FEW_WARNINGS = 3;
const FEW_CHANGES = 10;
const FEW_SERVERS = 8;
const HOW_TO_ACCEPT = `The changes marked ${STATUS_ICONS.fail} fail. To accept them, run \`mcpward baseline\` and commit the lockfile.\n`;
const IMPACT_TITLES = { breaking: 'Breaking changes', review: 'Changes to review', safe: 'Safe changes' } as const;

function opening(report: Report): string {
  const verdict = verdictOf(report);
  const counts = countsOf(report.summary, report.results).map(({ text }) => text);
  return [
    `## ${STATUS_ICONS[VERDICT_STATUS[verdict]]} mcpward ${report.command}: ${verdict}\n`,
    `${describeRun(report).map(code).join(' · ')}\n`,
    `${counts.length > 0 ? `**${counts.join(', ')}.** ` : ''}${prose(describeCoverage(report))}\n`,
    ...(report.results.some((result) => isChange(result) && result.status === 'fail') ? [HOW_TO_ACCEPT] : []),
  ].join('\n');
}

function errorsSection(report: Report): Section {
  const entries = outagesOf(report).map(
    ({ title, error }) =>
      () =>
        listItem(prose(title), [codeBlock(visibleLines(error).split('\n'))]),
  );
  return { title: 'Errors', entries };
}

function findingGroups(status: Status, report: Report): Group<CheckResult>[] {
  return foldRepeats(
    findingsOf(besideOutages(report).filter((result) => result.status === status && !isChange(result))),
  );
}

function failuresSection(report: Report, options: RenderOptions): Section {
  const entries = findingGroups('fail', report).map(
    (group, index) => () => (index < MOST_PROOFS ? findingEntry(group, report, options) : briefEntry(group, report)),
  );
  return { title: 'Failures', entries };
}

function warningsSection(report: Report): Section {
  const entries = findingGroups('warn', report).map((group) => () => briefEntry(group, report));
  return { title: 'Warnings', isFolded: verdictOf(report) !== 'passed' && entries.length > FEW_WARNINGS, entries };
}

function changelog(report: Report): Section[] {
  const changes = foldRepeats(report.results.filter(isChange));
  return Object.entries(IMPACT_TITLES).map(([impact, title]) => {
    const groups = changes.filter(([{ evidence }]) => evidence?.impact === impact);
    const isFolded = groups.length > FEW_CHANGES && groups.flat().every(isSafeChange);
    return { title, isFolded, entries: groups.map((group) => () => changeEntry(group, report)) };
  });
}

function casesSection(report: Report): Section {
  return tableSection(
    'Suite cases',
    ['Result', 'Subject', 'Case', 'Outcome'],
    suiteCasesOf(report.results),
    (result) => [
      `${STATUS_ICONS[result.status]} ${STATUS_WORDS[result.status]}`,
      subjectOf(result, report).join(' '),
      prose(result.case ?? ''),
      prose(bareMessage(result)),
    ],
  );
}

function latencySections(report: Report): Section[] {
  const header = ['Tool', 'Calls', 'p50', 'p95', 'Budget'];
  return [
    tableSection('Latency', header, measuredOf(report), ({ result, name, timing, budget }) => [
      code(name),
      String(timing.samples),
      milliseconds(timing.p50Ms),
      milliseconds(timing.p95Ms),
      budget ? `${STATUS_ICONS[result.status]} ${budget.label}` : 'none',
    ]),
    { title: 'Start-up', entries: startupsOf(report).map((sentence) => () => listItem(`${prose(sentence)}.`)) },
  ];
}

function serversSection(report: Report): Section {
  const statusOf = ({ error, summary }: ServerReport): string => {
    if (error !== undefined) return `${STATUS_ICONS.fail} not checked`;
    return summary.failed > 0 ? `${STATUS_ICONS.fail} failed` : `${STATUS_ICONS.pass} passed`;
  };
  const header = ['Result', 'Name', 'Server', 'Failed', 'Warnings', 'Passed'];
  return tableSection(
    report.command === 'audit' ? 'Files' : 'Servers',
    header,
    hasSeveralServers(report) ? worstFirst(report.servers) : [],
    (server) => [
      statusOf(server),
      code(server.id),
      describeServer(server).map(code).join(' '),
      ...[server.summary.failed, server.summary.warnings, server.summary.passed].map(String),
    ],
  );
}

/** One row for each reason, with the rules and places that share it. */
function reasonsSection(title: string, results: readonly CheckResult[], report: Report): Section {
  return tableSection(title, ['Reason', 'Rules', 'Where'], byReason(results), (group) => [
    prose(reasonOf(group, report)),
    [...new Set(group.map(({ id }) => code(id)))].join(' '),
    listPlaces(group, report, code),
  ]);
}

function behaviourSection(report: Report): Section {
  const rows = report.servers.flatMap(({ id, behaviour = [] }) =>
    activitiesOf(behaviour).map((row) => ({ id, ...row })),
  );
  return tableSection('In the sandbox', ['During', 'Action', 'Targets'], rows, ({ id, during, verb, targets }) => [
    [...(hasSeveralServers(report) ? [id] : []), during].map(code).join(' '),
    verb,
    targets.slice(0, MOST_TARGETS).map(code).join(', ') + describeRest(targets, MOST_TARGETS),
  ]);
}

function notesSection(report: Report): Section {
  const entries = summariseNotes(report).map(
    ({ text, options }) =>
      () =>
        listItem(options ? `${text} ${code(options)}` : text),
  );
  return { title: 'Notes', entries };
}

export function render(report: Report, options: RenderOptions): string {
  const background = [
    casesSection(report),
    behaviourSection(report),
    ...latencySections(report),
    reasonsSection('Not checked', report.results.filter(isMissed), report),
    notesSection(report),
    reasonsSection('Waived', report.results.filter(isWaived), report),
  ];
  return assemble(opening(report), [
    errorsSection(report),
    failuresSection(report, options),
    ...changelog(report),
    warningsSection(report),
    // To list what is installed is half the job of a scan.
    { ...serversSection(report), isFolded: report.command !== 'scan' && report.servers.length > FEW_SERVERS },
    ...background.map(folded),
  ]);
}
