import { joinPointer } from '../../core/pointer.js';
import { casePrefix } from '../../core/report.js';
import { suitesDriver } from '../../drivers/suites.js';
import type { Check, ScenarioRun, StepRun, SuitesRecord } from '../../suites/record.js';
import type { Scenario, Step } from '../../suites/suite.js';
import { finding, type Outcome, type Place, pass, skip } from '../outcome.js';
import type { RecordContext } from '../rule.js';

/** A check, with the runs that it belongs to. */
interface Located {
  readonly check: Check;
  readonly run: StepRun;
  readonly scenario: Scenario;
  readonly record: SuitesRecord;
}

const RULES: Readonly<Record<Check['keyword'], string>> = {
  exists: 'behavioral/tool-exists',
  ending: 'behavioral/tool-is-error',
  jsonpath: 'behavioral/jsonpath',
  capture: 'behavioral/capture',
  output_matches_schema: 'behavioral/output-schema',
  golden: 'behavioral/golden',
  canary_reached: 'behavioral/canary',
  elicited: 'behavioral/elicitation',
  sampled: 'behavioral/sampling',
  progress: 'behavioral/progress',
  max_tokens: 'behavioral/max-tokens',
  http_status: 'behavioral/http-status',
  listed: 'behavioral/listed',
  distinct: 'behavioral/distinct',
  budget: 'latency/tool',
};

function ruleOf({ check: { keyword }, run: { step, call } }: Pick<Located, 'check' | 'run'>): string {
  if (keyword !== 'ending') return RULES[keyword];
  if (step.action.kind === 'run') return 'behavioral/program';
  const ending = step.ending?.value;
  // Only a tool has two layers of errors.
  const isProtocolLayer =
    step.action.kind !== 'tool' || typeof ending === 'number' || (ending !== 'refused' && call?.error);
  return isProtocolLayer ? 'behavioral/protocol-error' : RULES.ending;
}

export function placeOf({ suite, name, key }: Scenario, step: Step, source: Place['source'], ...keys: string[]): Place {
  const { kind } = step.action;
  const path = suite ? ['cases', key] : ['scenarios', key, step.phase, String(step.position)];
  const subject = kind === 'run' ? undefined : { kind, name: step.action.name };
  return { subject, case: name, pointer: joinPointer('', ...path, ...keys), source };
}

function placeOfCheck(scenario: Scenario, step: Step, { keyword, key, source }: Check): Place {
  if (keyword === 'exists' && scenario.suite) return { subject: scenario.suite.value, source: scenario.suite.source };
  return placeOf(scenario, step, source, keyword, ...(key ? [key] : []));
}

/** The rule and the place of each broken check, which is all that a policy needs. */
export function failuresIn({ scenario, steps }: ScenarioRun): [ruleId: string, place: Place][] {
  return steps.flatMap((run) =>
    run.checks
      .filter(({ status }) => status === 'broken')
      .map((check): [string, Place] => [ruleOf({ check, run }), placeOfCheck(scenario, run.step, check)]),
  );
}

/** What tells a step from the others of its scenario: `step 2 (tool rename_item as reader)`. */
export function describeStep({ phase, position, name, action, identity }: Step): string {
  const what = 'completes' in action && action.completes ? `completion for ${action.kind}` : action.kind;
  const call = `${what} ${action.name}${identity ? ` as ${identity.value}` : ''}`;
  return `${phase === 'steps' ? 'step' : `${phase} step`} ${position} (${name === undefined ? call : `"${name}", ${call}`})`;
}

function findingOf(
  { check, run, scenario, record }: Located,
  place: Place,
  mainEra: SuitesRecord | undefined,
): Outcome {
  const { statement, expected, actual, status } = check;
  const step = scenario.suite ? run.step.identity && `as ${run.step.identity.value}` : `in ${describeStep(run.step)}`;
  const where = [step, record !== mainEra && `with protocol ${record.revision}`].flatMap((part) =>
    part ? `${part}, ` : [],
  );
  const message =
    place.case === undefined ? statement.replace(/^t/, 'T') : casePrefix(scenario.name) + where.join('') + statement;
  if (status === 'doubtful')
    return finding(message, { ...place, risk: 'low', status: 'warn', evidence: { ...check.evidence, isCaveat: true } });
  const evidence = { stderr: run.stderr || undefined, seed: record.seed, ...check.evidence };
  // A golden's diff already shows the answer, so the answer is not repeated.
  const proof = evidence.lineDiff
    ? { evidence: { sent: run.call?.exchange.sent, ...evidence } }
    : { exchange: run.call?.exchange, evidence };
  const isLateCrash = run.call?.outcome === 'crash' && run.call.exchange.response !== undefined;
  return finding(message, { ...place, expected, actual, isLateCrash, ...proof });
}

/**
 * What each rule says of one scenario. An expectation that a failure blocked is a skip. When `--only` or `--skip` left
 * out the rule that reports that failure, the first such expectation fails in its place.
 */
function* judgeScenario(
  { scenario, steps }: ScenarioRun,
  record: SuitesRecord,
  context: RecordContext,
): Generator<[string, Outcome]> {
  const [mainEra] = context.recordsOf(suitesDriver);
  const all = steps.flatMap((run) => run.checks.map((check) => ({ check, run, scenario, record })));
  const failures = all.filter(({ check }) => check.status === 'broken');
  let unreported = failures.some((each) => context.isSelected(ruleOf(each))) ? undefined : failures[0];
  const said = new Set<string>();
  const held = new Map<string, number>();
  for (const located of all) {
    const { check, run } = located;
    const rule = ruleOf(located);
    if (check.status === 'held' && !scenario.suite) {
      held.set(rule, (held.get(rule) ?? 0) + 1);
      continue;
    }
    const place = placeOfCheck(scenario, run.step, check);
    // Once a scenario has begun, "not run" is true only of one step.
    const isOfStep = held.size > 0 && check.statement.startsWith('not ');
    const message = casePrefix(scenario.name) + (isOfStep ? `${describeStep(run.step)} was ` : '') + check.statement;
    if (check.status === 'held') yield [rule, pass(message, { ...place, evidence: seedOf(record) })];
    else if (check.status === 'broken' || check.status === 'doubtful') yield [rule, findingOf(located, place, mainEra)];
    else if (check.status === 'blocked' && unreported && context.isSelected(rule)) {
      yield [rule, findingOf(unreported, place, mainEra)];
      unreported = undefined;
    } else if (said.size < said.add(`${scenario.suite && rule} ${check.statement}`).size)
      yield [rule, skip(message, place)];
  }
  // A line for each step would bury the report of a long scenario.
  for (const [rule, count] of held) {
    const message = `${casePrefix(scenario.name)}${count === 1 ? 'one check' : `${count} checks`} held`;
    const place = { case: scenario.name, pointer: joinPointer('/scenarios', scenario.key), source: scenario.source };
    yield [rule, pass(message, { ...place, evidence: seedOf(record) })];
  }
}

function seedOf({ seed }: SuitesRecord): { seed: number } | undefined {
  return seed === undefined ? undefined : { seed };
}

/** The outcomes of every check of the suites, by the id of the rule that reports each. */
export function caseOutcomes(context: RecordContext): ReadonlyMap<string, readonly Outcome[]> {
  const outcomes = new Map<string, Outcome[]>();
  const records = context.recordsOf(suitesDriver);
  const failed = new Set<Scenario>();
  for (const record of records) {
    for (const run of record.runs.filter(({ scenario }) => !failed.has(scenario))) {
      for (const [rule, outcome] of judgeScenario(run, record, context)) {
        if (outcome.kind === 'finding' && outcome.status !== 'warn') failed.add(run.scenario);
        // From the second era only findings are kept. The ledger merges those that the first era had too.
        if (record !== records[0] && outcome.kind !== 'finding') continue;
        if (!outcomes.get(rule)?.push(outcome)) outcomes.set(rule, [outcome]);
      }
    }
  }
  return outcomes;
}
