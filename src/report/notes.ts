import { groupBy } from '../core/group.js';
import type { CheckResult, Report } from '../core/report.js';
import { isPlainName, plural } from '../core/text.js';
import { hasSeveralServers, isNote } from './results.js';

const MOST_PROBED = 4;

interface NoteSummary {
  readonly text: string;
  /** Command-line options that follow the text. */
  readonly options?: string;
}

/** The tools that a probe could test, and has not. */
function probeSummary(notes: readonly CheckResult[], report: Report): NoteSummary[] {
  const keyOf = ({ server, location }: CheckResult): string => JSON.stringify([server, location]);
  const probed = new Set(report.results.filter(({ family }) => family === 'probe').map(keyOf));
  const names = notes.filter((note) => !probed.has(keyOf(note))).map(({ location = '' }) => location);
  if (names.length === 0) return [];
  const named = hasSeveralServers(report) ? [] : names.filter(isPlainName).slice(0, MOST_PROBED);
  const lead = named.length < names.length ? 'options such as' : 'these options:';
  return [
    {
      text: `${plural(names.length, 'tool takes', 'tools take')} a path, a URL or a command. To test the guards, in the sandbox or on scratch data, give \`run\` ${lead}`,
      options: (named.length > 0 ? named : ['TOOL']).map((name) => `--probe ${name}`).join(' '),
    },
  ];
}

/** The notes of a report, in a sentence for each kind. */
export function summariseNotes(report: Report): NoteSummary[] {
  const notes = report.results.filter(isNote);
  const probeable = notes.filter(({ evidence }) => evidence?.canProbe);
  const others = notes.filter(({ evidence }) => !evidence?.canProbe);
  return [
    ...probeSummary(probeable, report),
    ...groupBy(others, ({ evidence }) => evidence?.sdk !== undefined).map((group) => ({
      text: `${plural(group.length, 'note')}${group[0].evidence?.sdk ? ' on what an SDK does by default' : ''}.`,
    })),
  ];
}
