import { dig } from '../../core/json.js';
import {
  eraOf,
  HANDSHAKE_REVISIONS,
  isRevision,
  LATEST_HANDSHAKE,
  LATEST_STATELESS,
  STATELESS_REVISIONS,
  specUrl,
  UNKNOWN_VERSIONS,
} from '../../core/revisions.js';
import { preview } from '../../core/text.js';
import { CODES } from '../../protocol/constants.js';
import { describeReply } from '../../protocol/describe.js';
import { type Exchange, errorCodeOf, isServiceRefused, resultOf, type Traffic } from '../../protocol/exchange.js';
import { askedVersion, offeredVersion, refusesVersion, versionsNamedIn } from '../../protocol/greeting.js';
import { type Finding, finding, inapplicable, skip } from '../outcome.js';
import type { TrafficRule } from '../rule.js';
import { describeAnswer, isError } from './support/prober.js';

const NEGOTIATION = specUrl(LATEST_HANDSHAKE, 'basic/lifecycle#version-negotiation');
const VERSIONING = specUrl(LATEST_STATELESS, 'basic/versioning#protocol-version-negotiation');
const NO_SECOND_CLIENT = 'Not checked, because no second connection got as far as asking';

/** Leaves out the links that failed only because a remote server had already gone down. */
function reachedLinks(links: readonly Traffic[]): Traffic[] {
  const isLost = (link?: Traffic): boolean => link?.exchanges.at(-1)?.reply.kind === 'closed';
  return links.filter(
    (link, index) => link.wire.transport === 'stdio' || link.opening || !isLost(link) || !isLost(links[index - 1]),
  );
}

/** The opening requests of one method. A second `initialize` on one process may be refused, and is left out. */
function openings(links: readonly Traffic[], method: string): Exchange[] {
  return reachedLinks(links)
    .flatMap(({ exchanges }) => exchanges)
    .filter((exchange) => exchange.method === method && !exchange.owner && !isServiceRefused(exchange))
    .filter((exchange) => !exchange.irregular || resultOf(exchange));
}

function asksUnknownVersion(exchange: Exchange): boolean {
  return askedVersion(exchange) === UNKNOWN_VERSIONS.stateless;
}

const protocolVersion: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/protocol-version',
  risk: 'high',
  summary: 'The server agrees to a published revision',
  why: 'A client disconnects from a version that it does not know. A stateless one that is newer than any known here is medium, and is checked as the newest.',
  fix: 'Answer with the date of a revision that the server implements. If `protocol` pins one in the config, support it or change the pin.',
  references: [NEGOTIATION, VERSIONING],
  requirements: ['version-list-truthful'],
  examples: { bad: '← "protocolVersion":"1.0"', good: '← "protocolVersion":"2025-11-25"' },
  check({ listings, revision, target: { protocol } }) {
    const listing = listings.find((candidate) => candidate.revision === revision);
    const [agreed, exchange] = [listing?.first.protocolVersion ?? revision, listing?.traffic.opening];
    const details = { exchange, actual: agreed };
    if (!exchange || (exchange.method === 'initialize' && offeredVersion(exchange) === undefined)) {
      return [skip('Not checked, because the server named no version')];
    }
    if (exchange.method === 'server/discover') {
      const listed = versionsNamedIn(exchange);
      if (resultOf(exchange)?.supportedVersions && !listed.includes(agreed)) {
        return [finding(`The server serves ${agreed}, but its supportedVersions are ${preview(listed)}`, details)];
      }
    }
    if (protocol !== 'auto' && protocol !== agreed && listing === listings[0]) {
      return [
        finding(`The server offered ${preview(agreed)} in place of the pinned ${protocol}`, {
          ...details,
          expected: protocol,
        }),
      ];
    }
    const isHandshake = exchange.method === 'initialize';
    if (isHandshake && isRevision(agreed) && eraOf(agreed) === 'stateless') {
      return [finding(`The server answered initialize with ${agreed}, a revision that has no handshake`, details)];
    }
    if (isRevision(agreed) || agreed === UNKNOWN_VERSIONS.handshake) return [];
    const isNewer = !isHandshake && /^\d{4}-\d\d-\d\d$/.test(agreed) && agreed > LATEST_STATELESS;
    const message = `The server agreed to ${preview(agreed)}, which is no known revision`;
    return [finding(message, { ...details, risk: isNewer ? 'medium' : 'high' })];
  },
};

const expectedProtocolVersion: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/expected-protocol-version',
  risk: 'high',
  summary: 'The server agrees to the revision that the config expects',
  why: 'An update of an SDK can change the revision, and with it what clients may rely on. A server of both eras may match in either.',
  fix: 'Update the server, or `expect.protocol_version`. To ask for an older revision, set `server.protocol`.',
  references: [NEGOTIATION],
  examples: {
    bad: 'expect: { protocol_version: "2025-11-25" }\n← "protocolVersion":"2024-11-05"',
    good: 'expect: { protocol_version: "2025-11-25" }\n← "protocolVersion":"2025-11-25"',
  },
  check({ listings, settings: { expectedProtocolVersion: expected } }) {
    if (expected === undefined) return [inapplicable('The config expects no particular revision')];
    const agreed = [...new Set(listings.map(({ first }) => first.protocolVersion))];
    if (agreed.includes(expected)) return [];
    const details = { expected, actual: agreed[0], exchange: listings[0]?.traffic.opening };
    return [
      finding(
        `The server agreed to ${agreed.map((version) => preview(version)).join(' and ')}, not ${preview(expected)}`,
        details,
      ),
    ];
  },
};

function judgeCounterOffer(exchange: Exchange, others: readonly Exchange[]): Finding[] {
  const asked = `initialize with the unknown version ${UNKNOWN_VERSIONS.handshake}`;
  const offer = offeredVersion(exchange);
  if (offer === UNKNOWN_VERSIONS.handshake)
    return [finding(`The server agreed to the made-up version ${offer}`, { exchange })];
  // The lifecycle page asks for a counter-offer, but also shows an error for this case.
  if (exchange.reply.kind === 'error') return [];
  if (!resultOf(exchange)) return [finding(`${asked} got ${describeReply(exchange)}`, { exchange })];
  if (offer === undefined) return [];
  const retry = others.find((other) => askedVersion(other) === offer && offeredVersion(other) !== offer);
  if (retry?.response) {
    const answer = resultOf(retry) ? preview(offeredVersion(retry)) : describeReply(retry);
    return [finding(`The server offered ${preview(offer)}, but asking for that got ${answer}`, { exchange: retry })];
  }
  const newer = others.map(offeredVersion).find((version) => isRevision(version) && version > offer);
  if (!newer) return [];
  return [finding(`The counter-offer is ${preview(offer)}, though the server has ${newer}`, { exchange, risk: 'low' })];
}

/**
 * A process's first request waits for its start too. So silence proves nothing if the answer came after all, or if the
 * server's first start took a good part of the same wait.
 */
function mayBeSlowStart(exchange: Exchange, links: readonly Traffic[]): boolean {
  const { reply, id } = exchange;
  const link = links.find(({ exchanges }) => exchanges[0] === exchange);
  if (reply.kind !== 'timeout' || link?.wire.transport !== 'stdio') return false;
  if (link.wire.frames.length > 0) return link.wire.frames.some(({ message }) => dig(message, 'id') === id);
  const firstStartMs = links[0]?.exchanges.find(({ response }) => response)?.durationMs ?? 0;
  return firstStartMs > reply.afterMs / 4;
}

const versionNegotiation: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/version-negotiation',
  risk: 'high',
  summary: 'An unknown version gets a counter-offer that holds',
  why: 'A server that repeats any version promises future clients a protocol that it has never seen.',
  fix: 'Repeat the requested version only if it is in your own list. Otherwise answer with the newest that you support.',
  references: [NEGOTIATION],
  requirements: ['init-version-echo', 'init-version-fallback', 'init-version-latest'],
  revisions: HANDSHAKE_REVISIONS,
  examples: {
    bad: '→ initialize 1999-01-01\n← "protocolVersion":"1999-01-01"',
    good: '→ initialize 1999-01-01\n← "protocolVersion":"2025-11-25"',
  },
  check({ allLinks }) {
    const attempts = openings(allLinks, 'initialize');
    const unknown = attempts.findLast((exchange) => askedVersion(exchange) === UNKNOWN_VERSIONS.handshake);
    if (!unknown) return [skip(NO_SECOND_CLIENT)];
    if (mayBeSlowStart(unknown, allLinks)) {
      return [skip('Not checked, because a second process was slow to start. Raise timeouts.connect_ms')];
    }
    return judgeCounterOffer(unknown, attempts);
  },
};

const unsupportedVersion: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/unsupported-version',
  risk: 'high',
  summary: 'An unsupported version is refused with the list of supported ones',
  why: 'With no handshake, this error is the only way for a client to learn which version to retry with.',
  fix: 'Answer with error -32022 (and HTTP 400), giving `data.supported` and `data.requested`. Name the versions when refusing `initialize` too.',
  references: [VERSIONING],
  requirements: ['version-unsupported-error', 'version-named-to-legacy', 'http-version-unsupported'],
  revisions: STATELESS_REVISIONS,
  examples: {
    bad: '→ server/discover as 2099-01-01\n← a result',
    good: '→ server/discover as 2099-01-01\n← error -32022 {"supported":["2026-07-28"],"requested":"2099-01-01"}',
  },
  check({ allLinks, listings, revision }) {
    const exchange =
      openings(allLinks, 'server/discover').find(asksUnknownVersion) ??
      allLinks
        .flatMap(({ exchanges }) => exchanges)
        .filter(refusesVersion)
        .find(asksUnknownVersion);
    if (!exchange) return [skip(NO_SECOND_CLIENT)];
    const asked = `A request with the unknown version ${UNKNOWN_VERSIONS.stateless}`;
    if (!isError(exchange, CODES.unsupportedVersion, 400)) {
      const due = `${exchange.http ? 'HTTP 400 with ' : ''}error ${CODES.unsupportedVersion}`;
      return [finding(`${asked} got ${describeAnswer(exchange)}, not ${due}`, { exchange })];
    }
    const supported = versionsNamedIn(exchange);
    if (supported.length > 0 && !supported.includes(revision)) {
      return [finding(`${asked} was told of ${preview(supported)}, though ${revision} is served`, { exchange })];
    }
    if (listings.some((listing) => eraOf(listing.revision) === 'handshake')) return [];
    return openings(allLinks, 'initialize')
      .filter((refusal) => errorCodeOf(refusal) !== undefined && !refusal.response?.text.includes(revision))
      .map((refusal) =>
        finding('The refusal of initialize names no supported version', { exchange: refusal, risk: 'low' }),
      );
  },
};

export const versionRules = [protocolVersion, expectedProtocolVersion, versionNegotiation, unsupportedVersion];
