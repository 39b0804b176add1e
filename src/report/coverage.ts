import type { CheckResult, Coverage, Report } from '../core/report.js';
import { plural } from '../core/text.js';
import { bySuiteCase, hasSeveralServers, isChange } from './results.js';
import { outagesOf } from './wording.js';

function besideTools({ prompts, resources, resourceTemplates }: Coverage): string[] {
  return Object.entries({ prompt: prompts, resource: resources, 'resource template': resourceTemplates })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => plural(count, noun));
}

function declared(coverage: Coverage): string {
  return [plural(coverage.tools, 'tool'), ...besideTools(coverage)].join(', ');
}

/** Any warning but a caveat is a failed expectation that the config has lowered to a warning. */
function hasHeld({ status, evidence }: CheckResult): boolean {
  return status === 'pass' || (status === 'warn' && evidence?.isCaveat === true);
}

const WORK_DONE: Readonly<Record<Report['command'], (report: Report) => string[]>> = {
  run: ({ coverage, results, servers }) => {
    const cases = bySuiteCase(results);
    const passed = cases.filter((checks) => checks.every(hasHeld)).length;
    const others = besideTools(coverage).join(', ');
    const refusing = servers
      .flatMap(({ tools = [] }) => tools)
      .filter(({ calls, successes }) => calls > 0 && successes === 0);
    return [
      ...(cases.length > 0 ? [`${passed} of ${plural(cases.length, 'suite case')} passed`] : []),
      `${coverage.toolsCalled} of ${plural(coverage.tools, 'tool')} called${refusing.length > 0 ? `, ${refusing.length} never with success` : ''}`,
      ...(others ? [`${others} listed`] : []),
    ];
  },
  audit: ({ coverage, servers }) => [
    `${declared(coverage)} read from ${plural(servers.length, 'file')}`,
    'declarations only, nothing was called',
  ],
  scan: ({ servers }) => [
    `${plural(new Set(servers.map(({ source }) => source?.file)).size, 'config')} read`,
    'nothing was started',
  ],
  diff: ({ coverage, results }) => {
    const changes = results.filter(isChange).length;
    return [`${declared(coverage)} compared`, changes === 0 ? 'no changes found' : plural(changes, 'change')];
  },
  baseline: ({ results }) => results.map(({ message }) => message).filter((message) => message.startsWith('Pinned ')),
};

/** The closing line: what was covered, or what was pinned. */
export function describeCoverage(report: Report): string {
  const { command, servers, coverage } = report;
  const reached = servers.length - outagesOf(report).length;
  if (reached === 0 && (command !== 'run' || coverage.tools === 0)) {
    return command === 'baseline' ? 'Nothing was pinned' : 'No server was checked to the end';
  }
  const work = WORK_DONE[command](report);
  if (command === 'audit' || !hasSeveralServers(report)) return work.join('; ');
  const share = `${reached} of ${plural(servers.length, 'server')}`;
  return command === 'baseline'
    ? `${share} pinned, with ${declared(coverage)}`
    : [`${share} checked`, ...work].join('; ');
}
