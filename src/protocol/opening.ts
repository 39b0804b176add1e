import { LATEST_HANDSHAKE, LATEST_STATELESS } from '../core/revisions.js';
import { within } from '../core/wait.js';
import { type Exchange, isServiceRefused, resultOf } from './exchange.js';
import type { Agreement } from './greeting.js';
import {
  agreeHandshake,
  agreeStateless,
  newestHandshakeIn,
  refusesVersion,
  sendDiscover,
  sendInitialize,
  versionsNamedIn,
} from './greeting.js';
import type { Peer } from './peer.js';

/** How much later than `initialize` an earlier `server/discover` may be answered. */
const OVERTAKE_MS = 500;

/** The part of the dialer that the opening functions use. */
export interface LinkOpener {
  /** Closes the link that it opened last, and opens another. */
  open(transport?: 'sse'): Promise<Peer>;
  /** Throws the `ConnectionError` that explains this exchange. */
  fail(peer: Peer, exchange: Exchange): never;
}

export async function openStateless(opener: LinkOpener, version: string, opened?: Peer): Promise<Agreement> {
  const peer = opened ?? (await opener.open());
  const discover = await sendDiscover(peer, version).settled;
  if (resultOf(discover) && statelessVersionIn(discover)) return agreeStateless(peer, discover, version);
  // A server that lacks only `server/discover` is still worth checking.
  const listing =
    discover.response && (await peer.start('tools/list', undefined, { statelessVersion: version }).settled);
  if (!listing || resultOf(listing)?.resultType === undefined) opener.fail(peer, discover);
  return agreeStateless(peer, discover, version);
}

export async function openHandshake(opener: LinkOpener, version: string, pauseMs?: number): Promise<Agreement> {
  const peer = await opener.open();
  return continueHandshake(opener, peer, await sendInitialize(peer, version).settled, pauseMs);
}

/** Goes on from the answer to `initialize`, with a version that a refusal names or with the older HTTP transport. */
async function continueHandshake(
  opener: LinkOpener,
  first: Peer,
  answer: Exchange,
  pauseMs?: number,
): Promise<Agreement> {
  let [peer, initialize] = [first, answer];
  const asked = String(answer.params?.protocolVersion);
  const named = resultOf(answer) ? undefined : newestHandshakeIn(answer);
  if (named && named !== asked) initialize = await sendInitialize(peer, named).settled;
  else if (suggestsOlderTransport(first, answer)) {
    peer = await opener.open('sse');
    const stream = peer.channel.traffic.wire.http[0];
    const isStream = stream?.headers['content-type']?.startsWith('text/event-stream');
    // A Streamable HTTP server may offer a stream too, but it never refuses POST as such.
    const isOlder = stream?.events.length || stream?.status === 401 || (isStream && answer.http?.status === 405);
    if (!isOlder) opener.fail(first, answer);
    initialize = await sendInitialize(peer, asked).settled;
  }
  return resultOf(initialize) ? agreeHandshake(peer, initialize, pauseMs) : opener.fail(peer, initialize);
}

function suggestsOlderTransport(peer: Peer, exchange: Exchange): boolean {
  const isRefused = [400, 404, 405].includes(exchange.http?.status ?? 0);
  return peer.channel.traffic.wire.transport === 'http' && isRefused && !refusesVersion(exchange);
}

/** Opens with `server/discover`, and falls back to `initialize` unless the answer shows the stateless era. */
export async function detectEra(opener: LinkOpener): Promise<Agreement> {
  const peer = await opener.open();
  const { discover, initialize: early } = await probe(peer);
  const version = statelessVersionIn(discover);
  if (version !== undefined) {
    // This `initialize` followed a stateless request, so a refusal of it is not held against the server.
    if (early) Object.assign(early, { irregular: true });
    // An `initialize` that was accepted may have fixed the other era for this link.
    if (early && resultOf(early)) return openStateless(opener, version);
    return resultOf(discover) ? agreeStateless(peer, discover, version) : openStateless(opener, version, peer);
  }
  if (isBeyondRetry(peer, discover)) opener.fail(peer, discover);

  const asked = newestHandshakeIn(discover) ?? LATEST_HANDSHAKE;
  const initialize = early ?? (await sendInitialize(peer, asked).settled);
  if (isBeyondRetry(peer, initialize)) opener.fail(peer, initialize);
  if (resultOf(initialize) || newestHandshakeIn(initialize)) return continueHandshake(opener, peer, initialize);
  if (versionsNamedIn(initialize).includes(LATEST_STATELESS)) return agreeStateless(peer, discover, LATEST_STATELESS);
  const isMerelySlow = discover.response && initialize.reply.kind === 'timeout';
  if (discover.response && isServerError(initialize) && !isServerError(discover))
    await expectSecondAnswer(opener, peer);
  if (initialize.http || isMerelySlow) return continueHandshake(opener, peer, initialize);
  // `server/discover` may have crashed or hung the process, so start another. If the first never wrote anything,
  // `connect_ms` is already spent and the second gets only a short wait.
  const neverSpoke = initialize.reply.kind === 'timeout' && peer.channel.traffic.wire.stderr === '';
  const fresh = await opener.open();
  const options = neverSpoke ? { timeoutMs: peer.patienceMs } : {};
  const again = await sendInitialize(fresh, asked, options).settled;
  // A new process accepts it, so `server/discover` caused the first refusal, and no rule may blame `initialize`.
  if (initialize.response && resultOf(again)) Object.assign(initialize, { irregular: true });
  return continueHandshake(opener, fresh, again);
}

function isServerError({ http }: Exchange): boolean {
  return (http?.status ?? 0) >= 500 && !isServiceRefused({ http });
}

/** Sends the request that was answered again, to tell a server that fails `initialize` from one that works only once. */
async function expectSecondAnswer(opener: LinkOpener, peer: Peer): Promise<void> {
  const again = await sendDiscover(peer, LATEST_STATELESS).settled;
  if (isServerError(again)) opener.fail(peer, again);
}

/**
 * Sends `server/discover`. No answer may mean a slow start or a server that ignores it, so `initialize` is sent on the
 * same link after a while. A slow server still answers `server/discover` first, and one that ignores it answers
 * `initialize` at once. HTTP does not keep requests in order, so there both answers are awaited.
 */
async function probe(peer: Peer): Promise<{ discover: Exchange; initialize?: Exchange }> {
  const request = sendDiscover(peer, LATEST_STATELESS);
  const prompt = await within(peer.patienceMs, request.settled);
  if (prompt) return { discover: prompt };
  if (peer.channel.link.http) {
    return { initialize: await sendInitialize(peer, LATEST_HANDSHAKE).settled, discover: await request.settled };
  }
  const second = sendInitialize(peer, LATEST_HANDSHAKE, { timeoutMs: peer.timeouts.connectMs - peer.patienceMs });
  const first = await Promise.race([request.settled, second.settled]);
  if (first.method === 'initialize' && resultOf(first) && !(await within(OVERTAKE_MS, request.settled))) {
    request.settle({ kind: 'timeout', afterMs: peer.patienceMs });
  }
  return { discover: await request.settled, initialize: await second.settled };
}

/** The stateless version to go on with, if the answer to `server/discover` shows that era. */
function statelessVersionIn(discover: Exchange): string | undefined {
  const named = versionsNamedIn(discover);
  const result = resultOf(discover);
  if (result && named.includes(LATEST_STATELESS)) return LATEST_STATELESS;
  if (newestHandshakeIn(discover)) return undefined;
  if (result) return named.length > 0 || 'resultType' in result ? LATEST_STATELESS : undefined;
  return refusesVersion(discover) ? named.find((version) => version > LATEST_STATELESS) : undefined;
}

/** Failures that say nothing about the era, and that another attempt would only repeat. */
function isBeyondRetry(peer: Peer, { http }: Exchange): boolean {
  const { launchFailure, limitExceeded } = peer.channel.traffic.wire;
  if (launchFailure !== undefined || limitExceeded !== undefined) return true;
  return (
    http !== undefined &&
    (!peer.channel.alive || http.status === 401 || http.status === 429 || http.tokenFailure !== undefined)
  );
}
