import type { Driver, DriverContext, DriverOptions, Stage } from '../../drivers/driver.js';
import { finding, type Place } from '../../rules/outcome.js';
import { type LiveContext, type LiveRule, type RecordContext, type Rule, sharing } from '../../rules/rule.js';
import { failuresIn } from '../../rules/support/cases.js';
import type { Session } from '../../session/session.js';
import { toResult } from '../results/to-result.js';
import type { Job } from '../server/job.js';
import { isSelected } from '../server/job.js';
import { appliesTo } from './declarations.js';

const STEPS: Readonly<Record<Stage, string>> = {
  parallel: 'checking the protocol',
  serial: 'checking the protocol',
  cases: 'running suites',
  latency: 'sampling latency',
  explore: 'exploring',
  probes: 'probing guards',
  disruptive: 'checking refusals',
  malformed: 'sending malformed input',
  'other-client': 'checking as another client',
};

/** For `baseline` and `diff`, which have none of the options of `run`. */
const NO_OPTIONS: DriverOptions = { casePatterns: [], updateGolden: false, dryRun: false, ci: false };

export function driverContext(job: Job, session: Session, options = NO_OPTIONS): DriverContext {
  return {
    server: job.server,
    session,
    pinned: job.lockfile?.surface,
    settings: job.config.settings,
    options,
    isSelected: (ruleId) => isSelected(job, ruleId),
    failsRun: (run) => failuresIn(run).some(([ruleId, place]) => wouldFail(job, ruleId, place)),
    exclusively: job.exclusively,
    recordsOf: (driver) => recordsOf(job, driver),
  };
}

function wouldFail(job: Job, ruleId: string, place: Place): boolean {
  const context = { server: job.config.name, policy: job.policy, redactor: job.server.redactor, place: () => ({}) };
  return (
    isSelected(job, ruleId) && toResult(job.registry.require(ruleId), finding('', place), context).status === 'fail'
  );
}

export function liveContext(job: Job, session: Session, options: DriverOptions): LiveContext {
  return sharing<LiveContext>({
    ...driverContext(job, session, options),
    get connection() {
      return session.connection;
    },
    surface: session.surface,
    target: job.server.target,
  });
}

function recordsOf<Record>({ records }: Job, driver: Driver<Record>): readonly Record[] {
  return (records.get(driver) ?? []) as Record[];
}

export function driversOf(rules: readonly Rule[]): Driver<unknown>[] {
  return [...new Set(rules.flatMap((rule) => ('drivers' in rule ? rule.drivers : [])))];
}

/** Runs the drivers and the live rules of one stage on a session. */
export async function runStage(job: Job, context: LiveContext, stage: Stage): Promise<void> {
  const { revision, transport } = context.connection;
  const drivers = driversOf(job.rules).filter(
    (driver) => driver.stage === stage && (driver.inEachEra || !job.records.has(driver)),
  );
  const rules = [...job.rules, ...job.trafficSources].filter(
    (rule): rule is LiveRule => rule.kind === 'live' && rule.stage === stage && appliesTo(rule, revision, transport),
  );
  if (drivers.length + rules.length > 0) job.announce(STEPS[stage]);
  for (const driver of drivers) await runDriver(job, context, driver);
  if (stage === 'parallel') await Promise.all(rules.map((rule) => runLiveRule(job, context, rule)));
  else for (const rule of rules) await runLiveRule(job, context, rule);
}

export async function runDriver(job: Job, context: DriverContext, driver: Driver<unknown>): Promise<void> {
  const { signal } = job.server;
  if (signal.aborted) return;
  try {
    await context.session.revive();
    job.records.set(driver, [...recordsOf(job, driver), await driver.run(context)]);
  } catch (error) {
    const readers = job.rules.filter((rule) => 'drivers' in rule && rule.drivers.includes(driver));
    if (!signal.aborted) for (const rule of readers) job.ledger.recordThrown(rule, error);
  }
}

export async function concludeRecords({ records, server, rules }: Job): Promise<void> {
  const context = { server, isSelected: (ruleId: string) => rules.some(({ id }) => id === ruleId) };
  for (const [driver, written] of records) {
    const concluded = [];
    for (const record of written) concluded.push((await driver.conclude?.(record, context)) ?? record);
    records.set(driver, concluded);
  }
}

async function runLiveRule({ ledger, rules, server }: Job, context: LiveContext, rule: LiveRule): Promise<void> {
  // Once the run is aborted, any failure that a rule sees is caused by the runner, and is ignored.
  const { signal } = server;
  if (signal.aborted) return;
  try {
    await context.session.revive();
    const outcomes = await rule.check(context);
    if (!signal.aborted && rules.includes(rule)) ledger.record(rule, outcomes);
  } catch (error) {
    if (!signal.aborted) ledger.recordThrown(rule, error);
  }
}

/** Runs the rules that judge what the drivers recorded. */
export function checkRecords(job: Job, options = NO_OPTIONS): void {
  const { server, config, rules, ledger, listings, lockfile } = job;
  const context = sharing<RecordContext>({
    recordsOf: (driver) => recordsOf(job, driver),
    surface: listings[0]?.first ?? {},
    pinned: lockfile?.surface,
    target: server.target,
    settings: config.settings,
    options,
    validator: server.validator,
    isSelected: (ruleId) => isSelected(job, ruleId),
  });
  for (const rule of rules) {
    if (rule.kind === 'record' && rule.drivers.some((driver) => job.records.has(driver))) {
      ledger.run(rule, () => rule.check(context));
    }
  }
}
