import { jsonEqual } from '../core/json.js';
import type { Capabilities } from '../protocol/connection.js';
import { isFatal } from '../session/call.js';
import type { Session } from '../session/session.js';
import { hasFailed, type SuitesRecord } from '../suites/record.js';
import { selectScenarios } from '../suites/select.js';
import type { Scenario } from '../suites/suite.js';
import type { Driver, DriverContext } from './driver.js';
import { stepTimer } from './timing.js';

/** Runs the selected cases and scenarios. The first record is that of the server's main era. */
export const suitesDriver: Driver<SuitesRecord> = {
  stage: 'cases',
  inEachEra: true,

  async run(context) {
    const { session, settings, options } = context;
    const [first] = context.recordsOf(suitesDriver);
    const isOver = first && (first.error !== undefined || (options.bail && first.runs.some(context.failsRun)));
    const scenarios = isOver ? [] : selectScenarios(settings.suites, options);
    if (scenarios.length === 0)
      return { revision: session.connection.revision, runs: [], successes: [], lastSteps: new Map() };
    if (!first) return runPass(scenarios, session, context);
    return withoutLeftovers(await runPass(scenarios, session, context, first), first, context);
  },

  async conclude(record, { server }) {
    if (record.lastSteps.size === 0) return record;
    return (await import('../suites/shutdown.js')).withShutdownCrashes(record, server);
  },
};

/** `first` is the pass that this one repeats. */
async function runPass(
  scenarios: readonly Scenario[],
  given: Session,
  context: DriverContext,
  first?: SuitesRecord,
): Promise<SuitesRecord> {
  const { server, settings, options, isSelected } = context;
  const { runScenarios } = await import('../suites/run.js');
  const session = await sessionFor(scenarios, given, first !== undefined);
  try {
    return await runScenarios(scenarios, session, {
      server,
      seed: first?.seed ?? options.seed ?? Math.floor(Math.random() * 2 ** 31),
      bails: options.bail === true,
      failsRun: context.failsRun,
      programMs: settings.timeouts.callMs,
      goldens: isSelected('behavioral/golden') ? { update: options.updateGolden && !first, ci: options.ci } : undefined,
      measure: !first && ['latency/tool', 'latency/summary'].some(isSelected) ? stepTimer(context) : undefined,
    });
  } finally {
    if (session !== given) await session.close();
  }
}

/**
 * A scenario that fails only in the second pass may have met the data that the first one left. So it is run once more in
 * the first era, and the second era is blamed only if it passes there.
 */
async function withoutLeftovers(
  second: SuitesRecord,
  first: SuitesRecord,
  context: DriverContext,
): Promise<SuitesRecord> {
  const failuresOf = ({ runs }: SuitesRecord): Set<Scenario> =>
    new Set(runs.filter(hasFailed).map(({ scenario }) => scenario));
  const [before, now] = [failuresOf(first), failuresOf(second)];
  const scenarios = second.runs.map(({ scenario }) => scenario);
  const last = scenarios.findLastIndex((each) => now.has(each) && !before.has(each));
  if (last < 0 || second.error !== undefined || context.server.signal.aborted) return second;
  const session = await context.server.connect();
  try {
    await session.list();
    // Random values that the first pass has used would collide with its data.
    const reseeded = { ...first, seed: (first.seed ?? 0) + 1 };
    const again = failuresOf(await runPass(scenarios.slice(0, last + 1), session, context, reseeded));
    // A crash or a timeout fails the case, even if leftover data caused it.
    const unrepeatable = second.runs
      .filter(({ steps }) => !steps.some(({ call }) => call && isFatal(call)))
      .map(({ scenario }) => scenario)
      .filter((each) => again.has(each) && now.has(each) && !before.has(each));
    return { ...second, runs: second.runs.filter(({ scenario }) => !unrepeatable.includes(scenario)), unrepeatable };
  } finally {
    await session.close();
  }
}

/** A handshake fixes the client's capabilities, so the given session serves only if it has those that the steps need. */
async function sessionFor(scenarios: readonly Scenario[], session: Session, isRepeat: boolean): Promise<Session> {
  const answers = scenarios.flatMap(({ steps }) => steps.map((step) => step.answers));
  const capabilities: Capabilities = {
    elicitation: true,
    roots: answers.some(({ roots }) => roots),
    sampling: answers.some(({ sample }) => sample),
  };
  const needed = Object.entries(capabilities).flatMap(([name, isNeeded]) => (isNeeded ? name : []));
  const { era, transport, traffic, startValues } = session.connection;
  const declared = Object.keys(traffic.opening?.clientCapabilities ?? {}).sort();
  // A repeat gets a server that no pass has changed, where the runner can start one. On stdio every session does.
  const isolated = isRepeat && transport !== 'stdio' && startValues.port !== undefined;
  if (!isolated && (era === 'stateless' || jsonEqual(declared, needed))) return session;

  // A server may hold a lock. The closed session starts again when it is next used.
  if (transport === 'stdio') await session.connection.close();
  const own = await session.open({ ...capabilities, isolated });
  own.surface = await own.list();
  return own;
}
