import { setImmediate } from 'node:timers/promises';
import type { Era } from '../../core/revisions.js';
import { type DriverOptions, STAGES, type Stage } from '../../drivers/driver.js';
import { type Exchange, isDenied, PATIENT_EXIT_MS } from '../../protocol/exchange.js';
import { workedOnceFailure } from '../../protocol/failure.js';
import { familyOf, type Listing } from '../../rules/rule.js';
import type { Session } from '../../session/session.js';
import type { Surface } from '../../surface/surface.js';
import { declareTheSame } from '../checks/declarations.js';
import { concludeRecords, driversOf, liveContext, runDriver, runStage } from '../checks/live-rules.js';
import type { Job } from './job.js';
import { isSelected } from './job.js';
import { connectSecondClient } from './second-client.js';

const PROTOCOL_STAGES: readonly Stage[] = ['parallel', 'serial', 'disruptive', 'malformed'];
const TOOL_CALL_STAGES: readonly Stage[] = ['cases', 'latency', 'explore', 'probes'];
/** These may end the process, so the closing listing is taken before them. */
const MAY_END_PROCESS: readonly Stage[] = ['explore', 'probes', 'disruptive', 'malformed'];

/**
 * Makes every connection of a run. Each is done with its work before the next one opens.
 * `meanwhile` is work that needs no server; it is done while the second process starts.
 */
export async function runConnections(job: Job, options: DriverOptions, meanwhile: () => void): Promise<void> {
  const { server, config, declaresElicitation } = job;
  const main = await job.connecting;
  const { era } = main.connection;
  // Capabilities are fixed at the handshake. Cases need elicitation, but a lockfile needs a listing made without it.
  const hasCases = [...job.rules, ...driversOf(job.rules)].some((each) => 'stage' in each && each.stage === 'cases');
  const casesNeedOwnSession =
    hasCases && config.settings.suites.length > 0 && era === 'handshake' && !declaresElicitation;
  const client = declaresElicitation ? 'runner-with-elicitation' : 'runner';
  job.announce('listing');
  const surface = await main.list();
  await expectMoreThanHandshake(main);
  await runStages(job, main, surface, client, casesNeedOwnSession ? PROTOCOL_STAGES : STAGES, options);

  const closer = new SessionCloser(job);
  let last = main;
  if (casesNeedOwnSession && !server.signal.aborted) {
    await closer.close(main);
    last = await server.connect({ like: main.connection, elicitation: true });
    await runStages(job, last, await last.list(), 'runner-with-elicitation', TOOL_CALL_STAGES, options);
  }
  // A server that has passed a limit has failed, and would only flood a second client too.
  const wasCut = server.dialer.traffic.some(({ wire }) => wire.limitExceeded);
  if (!server.signal.aborted && !wasCut && needsOtherClient(job, era)) {
    job.announce('connecting as another client');
    const staysOpen = !main.connection.http && isSelected(job, 'compliance/second-instance');
    const connecting = connectSecondClient(server, main, { session: last, staysOpen, close: () => closer.close(last) });
    const [{ session: other, fault }] = await Promise.all([connecting, setImmediate().then(meanwhile)]);
    const [listing] = job.listings;
    if (listing && !server.signal.aborted) job.listings[0] = { ...listing, secondClientFault: fault };
    if (other) {
      const stages = other.connection.era === era ? [] : PROTOCOL_STAGES;
      await runStages(job, other, other.surface, 'other', stages, options);
      await closer.close(other);
    }
  }
  await closer.close(last);
  if (!server.signal.aborted) await concludeRecords(job);
}

function needsOtherClient({ rules, config }: Job, era: Era): boolean {
  // The stateless era is tried first, so a server that was met in the handshake era speaks no other.
  const mayHaveOtherEra = era === 'stateless' && config.target.protocol === 'auto';
  const hasCalls = config.settings.suites.length > 0 && driversOf(rules).some(({ inEachEra }) => inEachEra);
  if (mayHaveOtherEra && hasCalls) return true;
  const { security, compliance, errors } = config.settings.checks;
  const isOn = { security, compliance, errors };
  return Object.entries(isOn).some(([family, on]) => on && rules.some(({ id }) => familyOf(id) === family));
}

/** Closes sessions. The first process that is still running gets the time that `compliance/exit-on-eof` needs. */
class SessionCloser {
  private isPatient: boolean;

  constructor(job: Job) {
    this.isPatient = isSelected(job, 'compliance/exit-on-eof');
  }

  close({ connection }: Session): Promise<void> {
    if (!this.isPatient || !connection.alive) return connection.close();
    this.isPatient = false;
    return connection.close(Math.max(PATIENT_EXIT_MS, 2 * connection.startupMs));
  }
}

/** Throws if every request after the handshake fails. Otherwise each rule would report that in turn. */
async function expectMoreThanHandshake({ connection, surface }: Session): Promise<void> {
  const { opening, exchanges } = connection.traffic;
  const hasFailed = ({ http }: Exchange): boolean => (http?.status ?? 0) >= 400 && !isDenied({ http });
  const later = exchanges.filter(({ sequence }) => sequence > (opening?.sequence ?? 0));
  if (!opening || !surface.gaps || !later.every(hasFailed)) return;
  const barrier = await connection.barrier();
  if (hasFailed(barrier)) throw workedOnceFailure(opening, barrier);
}

async function runStages(
  job: Job,
  session: Session,
  surface: Surface,
  client: Listing['client'],
  stages: readonly Stage[],
  options: DriverOptions,
): Promise<void> {
  const { connection } = session;
  const first = canonical(job, surface);
  const listing: Listing = { client, revision: connection.revision, traffic: connection.traffic, first };
  const position = job.listings.push(listing) - 1;
  const context = liveContext(job, session, options);
  if (client === 'other') await runStage(job, context, 'other-client');
  for (const stage of stages) if (!MAY_END_PROCESS.includes(stage)) await runStage(job, context, stage);
  const isOtherEra = client === 'other' && stages.length > 0;
  for (const driver of driversOf(job.rules)) if (isOtherEra && driver.inEachEra) await runDriver(job, context, driver);
  if (stages.length > 0 && connection.alive && !first.gaps?.some(({ cause }) => cause !== 'unserved')) {
    const readsTraffic = job.rules.some(({ kind }) => kind === 'traffic');
    if (readsTraffic) job.listings[position] = { ...listing, last: canonical(job, await session.list()) };
  }
  for (const stage of stages) if (MAY_END_PROCESS.includes(stage)) await runStage(job, context, stage);
}

/** Returns the earlier object for an unchanged listing, so that it is checked only once. */
function canonical(job: Job, surface: Surface): Surface {
  const isSame = (earlier: Surface): boolean =>
    earlier.protocolVersion === surface.protocolVersion &&
    earlier.gaps?.length === surface.gaps?.length &&
    declareTheSame(earlier, surface);
  return job.listings.map(({ first }) => first).find(isSame) ?? surface;
}
