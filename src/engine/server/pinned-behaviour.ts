import { listFirst, plural, preview } from '../../core/text.js';
import { type ObservedBehaviour, observeBehaviour } from '../../drivers/behaviour.js';
import { explorer } from '../../drivers/explore.js';
import { skip } from '../../rules/outcome.js';
import { ServerUnderTest } from '../../session/server-under-test.js';
import type { Session } from '../../session/session.js';
import type { Observations } from '../../surface/observations.js';
import type { Surface } from '../../surface/surface.js';
import { driverContext } from '../checks/live-rules.js';
import type { Job } from './job.js';

const NAMED_TOOLS = 5;

/** What a contained server does, as a lockfile holds it. The session is listed, and has made no call. */
export async function pinnableBehaviour(job: Job, session: Session, pinned?: Surface): Promise<Observations> {
  const { sandbox } = job.server.launcher;
  if (!sandbox) return {};
  job.announce('watching each tool');
  const observed = await observeBehaviour(driverContext(job, session), sandbox, pinned);
  if (observed.exploration) job.records.set(explorer, [observed.exploration]);
  const { failure } = sandbox.record;
  if (failure !== undefined) job.ledger.fail(failure);
  reportMissed(job, observed);
  return { calls: observed.calls, behaviour: observed.behaviour };
}

/**
 * Repeats the pinned calls in a new sandbox. `run` needs this, since its other calls make the server do more than was
 * pinned.
 */
export async function replayInNewSandbox(job: Job, pinned: Surface): Promise<Observations> {
  const { target, secrets, signal, remainingMs } = job.server;
  const { timeouts, neverCall } = job.config.settings;
  const options = { target, secrets, signal, neverCall, startedAt: performance.now() };
  const server = new ServerUnderTest({ ...options, timeouts: { ...timeouts, runMs: remainingMs } });
  try {
    const session = await server.connect();
    await session.list();
    return await pinnableBehaviour({ ...job, server, records: new Map() }, session, pinned);
  } finally {
    await server.close();
  }
}

function reportMissed({ rules, ledger }: Job, { missed, refused }: ObservedBehaviour): void {
  const rule = rules.find(({ id }) => id === 'drift/behaviour_added');
  const sentence = (names: readonly string[], predicate: string): string[] =>
    names.length > 0
      ? [`${plural(names.length, 'tool')} ${predicate} ${listFirst(names, NAMED_TOOLS, (name) => preview(name))}.`]
      : [];
  const reasons = [
    ...sentence(missed, 'could not be called, so nothing was seen of'),
    ...sentence(refused, 'refused every call, so little was seen of'),
  ];
  if (rule && reasons.length > 0) ledger.record(rule, [skip(reasons.join(' '), { pointer: '/calls' })]);
}
