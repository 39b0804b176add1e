import { suitesDriver } from '../../drivers/suites.js';
import { hasFailed } from '../../suites/record.js';
import { isPartial } from '../../suites/select.js';
import { inapplicable, type Outcome } from '../outcome.js';
import type { RecordContext, RecordRule } from '../rule.js';
import { caseOutcomes } from '../support/cases.js';

/** Why the suites cannot count as checked, if so. */
function whyUnchecked({ recordsOf, options }: RecordContext): string | undefined {
  const records = recordsOf(suitesDriver);
  const error = records.find((record) => record.error !== undefined)?.error;
  const runs = records[0]?.runs ?? [];
  if (records[0]?.wasStopped) return undefined;
  // The selection may be meant for another server.
  if (error !== undefined || runs.some(hasFailed) || (runs.length === 0 && isPartial(options))) return error;
  const lastChecks = runs.flatMap(({ steps }) => steps.findLast(({ step }) => step.phase === 'steps')?.checks ?? []);
  if (lastChecks.some(({ status, keyword }) => status === 'held' || (status === 'doubtful' && keyword === 'ending')))
    return undefined;
  const skipped = runs[0]?.steps.flatMap(({ checks }) => checks).find(({ status }) => status === 'skipped');
  if (!skipped) return 'No case ran: the suites have none.';
  return `No case ran to its end: ${runs[0]?.scenario.suite ? 'the first' : 'a step of the first'} was ${skipped.statement}.`;
}

/** A rule that reports one kind of check of the suites, and what `more` adds. */
export function caseRule(
  text: Omit<RecordRule, 'kind' | 'drivers' | 'risk' | 'check'>,
  more: (context: RecordContext) => Outcome[] = () => [],
): RecordRule {
  return {
    kind: 'record',
    drivers: [suitesDriver],
    risk: 'high',
    ...text,
    check(context) {
      const outcomes = [...(context.once(caseOutcomes).get(text.id) ?? []), ...more(context)];
      const reason = context.once(whyUnchecked);
      // The reason stands once in the report, as the server's error.
      if (reason !== undefined) return [...outcomes, { ...inapplicable(reason), failsRun: true }];
      return outcomes.length > 0 ? outcomes : [inapplicable('No step that ran has this expectation')];
    },
  };
}
