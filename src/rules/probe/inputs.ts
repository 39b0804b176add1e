import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { plural } from '../../core/text.js';
import { prober } from '../../drivers/probes.js';
import type { Tally } from '../../explore/probes/record.js';
import type { Observation, Symptom } from '../../explore/record.js';
import { type Finding, type Outcome, type Place, pass, skip } from '../outcome.js';
import type { RecordRule } from '../rule.js';
import { findingOf } from '../support/reproduction.js';
import { judgeProbing, outcomeOf, TOOL_SECURITY } from './trials.js';

interface InputRule extends Omit<RecordRule, 'kind' | 'drivers' | 'check'> {
  readonly symptoms: readonly Symptom[];
  /** What a tool needs for the rule to apply. It completes "No probed tool …". */
  readonly needs: string;
  /** What to say of a tool that showed none of the symptoms. */
  whenQuiet(tally: Tally, place: Place): Outcome | false;
  reword?(seen: Observation, tally: Tally): Partial<Finding>;
}

function unfinished({ subject, unsent, calls }: Tally): Outcome[] {
  const message = `${calls > 0 ? 'Some inputs were not' : 'No input was'} sent, because the time for probing or the server's rate limit ran out`;
  return unsent > 0 ? [skip(message, { subject })] : [];
}

function inputRule({ symptoms, needs, whenQuiet, reword, ...rule }: InputRule): RecordRule {
  // One rule speaks for the generated inputs as a whole.
  const isMain = symptoms.includes('crash');
  return {
    ...rule,
    kind: 'record',
    drivers: [prober],
    check: (context) =>
      judgeProbing(
        context,
        context.options.dryRun ? 'gets calls for this rule alone' : needs,
        ({ tools, observations }) =>
          tools.flatMap((tally) => {
            const { subject, planned } = tally;
            if (context.options.dryRun) return planned && isMain ? outcomeOf(planned, context) : [];
            const findings = observations
              .filter((seen) => seen.subject === subject && symptoms.includes(seen.symptom))
              .map((seen) => findingOf(seen, context.settings.checks.probes?.seed, reword?.(seen, tally)));
            const verdicts =
              findings.length > 0 ? findings : whenQuiet(tally, { subject, pointer: '/inputSchema' }) || [];
            return [verdicts, isMain ? unfinished(tally) : []].flat();
          }),
      ),
  };
}

export const inputRules: readonly RecordRule[] = [
  inputRule({
    id: 'probe/crash',
    risk: 'high',
    summary: 'No input kills or hangs the server',
    why: 'One unlucky call from a model takes every tool of the server away from the user.',
    fix: 'Catch what the tool throws or rejects and return it as an isError result, and bound the work that an argument can ask for.',
    references: [specUrl(LATEST_STATELESS, 'server/tools#error-handling')],
    examples: {
      bad: '> repeat {"times":-1}\n(the server exits)',
      good: '> repeat {"times":-1}\n< isError: times must not be negative',
    },
    symptoms: ['crash', 'hang'],
    needs: 'was called',
    whenQuiet: ({ calls, successes, unsent }, place) => {
      if (successes > 0) return pass(`Survived ${plural(calls, 'call')}`, place);
      if (calls === 0) return unsent === 0 && skip('No input was found that is both valid and harmless', place);
      return skip('Little was tested, because the tool only ever returned errors', place);
    },
  }),
  inputRule({
    id: 'probe/output-mismatch',
    risk: 'high',
    summary: 'Results for generated inputs fit the output schema',
    why: 'Clients check structured results, and throw away one that does not fit.',
    fix: 'Return what the schema promises for this input too, widen the schema, or refuse the input.',
    references: [specUrl(LATEST_STATELESS, 'server/tools#output-schema')],
    examples: {
      bad: '> mean {"values":[]}\n< {"structuredContent":{"mean":null}}',
      good: '> mean {"values":[]}\n< isError: values is empty',
    },
    symptoms: ['output-mismatch'],
    needs: 'gave a result under an output schema',
    whenQuiet: ({ structured }, place) =>
      structured > 0 && pass(`No mismatch in ${plural(structured, 'result')}`, { ...place, pointer: '/outputSchema' }),
  }),
  inputRule({
    id: 'probe/invalid-input',
    risk: 'high',
    summary: 'Missing, mistyped, out-of-range and forbidden arguments are refused',
    why: 'A limit that only the schema states stops nobody. An extra argument that is let through is low, since the official SDKs drop one silently.',
    fix: 'Validate the arguments against the declared input schema before the tool runs.',
    references: [TOOL_SECURITY],
    requirements: ['tool-validates-input'],
    examples: {
      bad: '> search {"limit":101}\n< 101 notes',
      good: '> search {"limit":101}\n< isError: limit must be at most 100',
    },
    symptoms: ['accepts-invalid'],
    needs: 'answered an invalid input',
    whenQuiet: ({ invalid, invalidAccepted }, place) =>
      invalid > invalidAccepted && pass(`Refused ${plural(invalid - invalidAccepted, 'invalid input')}`, place),
    reword({ account, isGuess: isExtra }, { invalid, invalidAccepted }) {
      const remark = isExtra ? '; the official SDKs drop extra arguments by default' : '';
      const message = `${account} (${invalidAccepted} of ${plural(invalid, 'invalid input')} accepted${remark})`;
      return { message, risk: isExtra ? 'low' : undefined };
    },
  }),
  inputRule({
    id: 'probe/stack-trace',
    risk: 'medium',
    summary: 'Errors show no stack trace',
    why: "A trace gives away the server's paths, libraries and code, and tells the model nothing that it can act on.",
    fix: 'Log the trace to standard error, and return one sentence on what was wrong.',
    references: ['https://cwe.mitre.org/data/definitions/209.html'],
    owasp: ['MCP10'],
    examples: {
      bad: '> parse {"text":""}\n< isError: SyntaxError … at parse (/srv/app/tools.js:12:9)',
      good: '> parse {"text":""}\n< isError: text is not JSON',
    },
    symptoms: ['stack-trace'],
    needs: 'returned an error',
    whenQuiet: ({ errors }, place) => errors > 0 && pass(`No stack trace in ${plural(errors, 'error')}`, place),
  }),
];
