import { dirname } from 'node:path';
import { ConnectionError } from '../../core/errors.js';
import type { OutputSamples } from '../../drivers/output-samples.js';
import { outputShapesDriver } from '../../drivers/output-shapes.js';
import { isDenied, isRateLimit } from '../../protocol/exchange.js';
import { describeDenial } from '../../protocol/failure.js';
import { outputSampling } from '../../rules/drift/output-sampling.js';
import type { Session } from '../../session/session.js';
import { describeLaunch } from '../../surface/launch.js';
import { hideAsPinned, redactSurface } from '../../surface/redact.js';
import { LISTS, type Surface } from '../../surface/surface.js';
import { incompleteness } from '../checks/declarations.js';
import type { Comparison } from '../checks/drift.js';
import { checkRecords, driverContext, runDriver } from '../checks/live-rules.js';
import type { Job } from './job.js';

/** Lists the server for a comparison or a pin. `meanwhile` is further work that needs the session. */
export async function capture(
  job: Job,
  pinned?: Surface,
  meanwhile?: (session: Session) => Promise<void>,
): Promise<Surface> {
  const session = await job.connecting;
  const { connection } = session;
  job.announce('listing');
  const surface = await session.list();
  job.listings.push({ client: 'runner', revision: connection.revision, traffic: connection.traffic, first: surface });
  const gap = accessDenial(job) ?? incompleteness(surface);
  if (gap) throw new ConnectionError(gap);
  const behaviour =
    job.server.launcher.sandbox &&
    (await (await import('./pinned-behaviour.js')).pinnableBehaviour(job, session, pinned));
  await meanwhile?.(session);
  if (job.rules.includes(outputSampling)) await sampleOutputs(job, session, pinned);
  // The process can wind down while the comparison is made.
  void session.connection.close();
  const issuer = connection.http?.issuer;
  const isPublic = issuer !== undefined && job.server.redactor.text(issuer) === issuer;
  return { ...asPinned(job, { ...surface, ...behaviour }), ...(isPublic && { issuer }) };
}

async function sampleOutputs(job: Job, session: Session, pinned?: Surface): Promise<void> {
  job.announce('sampling results');
  await runDriver(job, { ...driverContext(job, session), pinned }, outputShapesDriver);
  checkRecords({ ...job, rules: [outputSampling] });
}

/** Describes a list that was denied, or a token that could not be renewed. That fails the run but breaks no rule. */
export function accessDenial({ listings, server }: Job): string | undefined {
  const lastPages = listings.flatMap(({ first, last, traffic }) =>
    [...(first.gaps ?? []), ...(last?.gaps ?? [])].flatMap(
      ({ kind }) => traffic.exchanges.findLast(({ method, owner }) => method === LISTS[kind].method && !owner) ?? [],
    ),
  );
  // Once the lists have been read whole, a rate limit only leaves their repetition unchecked.
  const isRead = listings[0]?.first.gaps === undefined;
  const denied =
    lastPages.find((page) => isDenied(page) && !(isRead && isRateLimit(page))) ??
    server.dialer.traffic.flatMap(({ exchanges }) => exchanges).find(({ http }) => http?.tokenFailure);
  return denied && describeDenial(server.target, denied);
}

/** A live surface as a lockfile would hold it. */
export function asPinned({ server, config, records }: Job, surface: Surface): Surface {
  const outputShapes = (records.get(outputShapesDriver)?.[0] as OutputSamples | undefined)?.shapes;
  const launch = describeLaunch(config.target, [dirname(config.lockfile)], server.redactor.text);
  return { ...redactSurface({ ...surface, outputShapes }, server.redactor), launch };
}

/** A lockfile holds no secret, so `after` must have been redacted too. */
export function comparisonOf(
  { rules, server, config, listings: [main] }: Job,
  pinned: Surface,
  after: Surface,
): Comparison {
  const { redactor, validator } = server;
  // The lockfile is redacted again, since it may have been written on a machine with other secrets.
  const before = redactSurface(pinned, redactor);
  const live = main && { surface: main.first, redactor };
  return { before, after: hideAsPinned(after, before), live, settings: config.settings, validator, rules };
}
