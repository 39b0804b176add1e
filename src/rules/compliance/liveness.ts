import { joinPointer } from '../../core/pointer.js';
import { HANDSHAKE_REVISIONS, LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { plural } from '../../core/text.js';
import { describeReply } from '../../protocol/describe.js';
import { type Exchange, isUnanswered, PATIENT_EXIT_MS, type Traffic } from '../../protocol/exchange.js';
import { hasCapability, LISTS, type Surface } from '../../surface/surface.js';
import { type Finding, finding, inapplicable, skip } from '../outcome.js';
import type { Listing, TrafficRule } from '../rule.js';
import { describeRequest, subjectOf } from './support/recorded.js';
import { isOwnLoss, lossOf, stderrOf } from './support/unanswered.js';

/** The requests after the opening that crashed or timed out, as `kind` says, and that no other rule reports. */
function unownedLosses(link: Traffic, kind: 'closed' | 'timeout'): Exchange[] {
  return link.exchanges.filter(
    (exchange) =>
      exchange.reply.kind === kind &&
      exchange.owner === undefined &&
      exchange.method !== 'initialize' &&
      exchange.sequence > (link.opening?.sequence ?? 0) &&
      isOwnLoss(link, exchange),
  );
}

function judgeDeath(link: Traffic): Finding[] {
  const { exchanges, wire } = link;
  if (wire.exit?.cause !== 'server' || wire.limitExceeded || exchanges.some(({ reply }) => reply.kind === 'closed')) {
    return unownedLosses(link, 'closed').map((exchange) => ({
      ...lossOf(link, exchange),
      subject: subjectOf(exchange),
    }));
  }
  const exchange = exchanges.at(-1);
  const ending = wire.exit.signal ? `was ended by ${wire.exit.signal}` : `exited with status ${wire.exit.code}`;
  const when = exchange ? ` after ${describeRequest(exchange)}` : '';
  return [finding(`The server ${ending}${when}`, { exchange, evidence: stderrOf(link) })];
}

const staysAlive: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/stays-alive',
  risk: 'high',
  summary: 'The server neither dies nor drops the connection',
  why: 'Every pending request is lost with it, and most clients do not start a server again by themselves.',
  fix: 'Catch what a handler throws and answer with an error. The last lines of standard error usually name the place.',
  references: [specUrl(LATEST_STATELESS, 'basic/index#responses')],
  requirements: ['rpc-one-response'],
  yieldsTo: ['compliance/second-instance', 'compliance/cancellation', 'compliance/repeated-call'],
  examples: { bad: '→ prompts/list\n(the process exits)', good: '→ prompts/list\n← error -32603' },
  check: ({ links }) => links.flatMap(judgeDeath),
};

/** The runner lists tools even when they are not declared. If that gets no answer, `unknown-method` reports it. */
function isUndeclaredList({ method }: Exchange, surface: Surface): boolean {
  return method === 'tools/list' && !hasCapability(surface, 'tools');
}

const requestAnswered: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/request-answered',
  risk: 'high',
  summary: 'Every request is answered in time',
  why: 'A client waits for its whole timeout, and the user learns nothing of the cause.',
  fix: 'Answer every request, with an error if need be. Raise `timeouts.call_ms` if the server is only slow.',
  references: [specUrl(LATEST_STATELESS, 'basic/index#responses')],
  requirements: ['rpc-one-response'],
  examples: { bad: '→ prompts/list\n(no answer)', good: '→ prompts/list\n← {"prompts":[]}' },
  check: ({ links, surface }) =>
    links.flatMap((link) =>
      unownedLosses(link, 'timeout')
        .filter((exchange) => !isUndeclaredList(exchange, surface))
        .map((exchange) => ({
          ...lossOf(link, exchange),
          subject: subjectOf(exchange),
          pointer: joinPointer('', exchange.method),
        })),
    ),
};

const discoverTolerated: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/discover-tolerated',
  risk: 'medium',
  summary: 'An opening server/discover is answered, if only with an error',
  why: 'Clients that speak both eras open with it. A server that is silent costs them a timeout at each start, and one that dies or then refuses `initialize` has to be started twice.',
  fix: 'Answer an unknown method with error -32601, before `initialize` too.',
  references: [specUrl(LATEST_STATELESS, 'basic/transports/stdio#backward-compatibility')],
  revisions: HANDSHAKE_REVISIONS,
  examples: { bad: '→ server/discover\n(the process exits)', good: '→ server/discover\n← error -32601' },
  check({ allLinks: [link] }) {
    const exchange = link?.exchanges[0];
    if (!link || exchange?.method !== 'server/discover') return [inapplicable('The run did not open with it')];
    const refusal = link.opening
      ? undefined
      : link.exchanges.find(({ irregular, reply }) => irregular && reply.kind === 'error');
    if (refusal && !isUnanswered(exchange)) {
      const message = `After an opening server/discover, initialize got ${describeReply(refusal)}; on a new process it worked`;
      return [finding(message, { exchange: refusal, evidence: stderrOf(link) })];
    }
    if (!isUnanswered(exchange)) return [];
    const message = `An opening server/discover got ${describeReply(exchange)}; initialize worked`;
    return [finding(message, { exchange, evidence: stderrOf(link) })];
  },
};

function overlongLists({ first, last, traffic }: Listing): Finding[] {
  return [...(first.gaps ?? []), ...(last?.gaps ?? [])]
    .filter(({ cause }) => cause === 'limit')
    .map(({ kind, reason }) => {
      const exchange = traffic.exchanges.findLast(({ method, owner }) => method === LISTS[kind].method && !owner);
      return finding(reason, { exchange, pointer: `/${kind}` });
    });
}

const withinLimits: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/within-limits',
  risk: 'high',
  summary: 'The server stays within the limits on size, depth and number',
  why: 'The limits lie far above what real servers send. Past one the runner stops reading, so the rest went unchecked; a client would run out of memory or time.',
  fix: 'Look for a loop or a flood, page long lists, and link to large content in place of embedding it.',
  references: [specUrl(LATEST_STATELESS, 'server/utilities/pagination')],
  examples: { bad: '← a line that never ends', good: '← a page of 100 tools' },
  check({ allLinks, listings }) {
    const cuts = allLinks.flatMap(({ wire: { limitExceeded }, exchanges }) => {
      const exchange = exchanges.find(({ reply }) => reply.kind === 'closed');
      return limitExceeded ? [finding(`The server sent ${limitExceeded}`, { exchange })] : [];
    });
    const dropped = allLinks.reduce((sum, { overflowed }) => sum + overflowed, 0);
    const reason = `The run's traffic outgrew what is kept, so the rules over traffic did not see ${plural(dropped, 'answer')}`;
    return [
      ...(cuts.length > 0 ? cuts : listings.flatMap(overlongLists)),
      ...(dropped > 0 ? [skip(reason, { pointer: '/traffic' })] : []),
    ];
  },
};

const exitOnEof: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/exit-on-eof',
  risk: 'low',
  summary: 'The process ends when its input closes',
  why: 'Closing the input is how a client says goodbye. A server that stays has to be killed, and lingers for good if the client has crashed.',
  fix: 'At the end of standard input, stop timers, close connections and exit.',
  references: [specUrl(LATEST_STATELESS, 'basic/transports/stdio#shutdown')],
  requirements: ['stdio-exit-on-eof'],
  transports: ['stdio'],
  examples: { bad: '(input closes)\n(the process stays)', good: '(input closes)\n(the process exits)' },
  check({ allLinks }) {
    const judged = allLinks.filter(
      ({ wire, exchanges, exitGraceMs = 0 }) =>
        wire.exit?.cause === 'eof' ||
        (exitGraceMs >= PATIENT_EXIT_MS && !wire.limitExceeded && !exchanges.some(isUnanswered)),
    );
    if (judged.length === 0) return [inapplicable('No process was still in good order when its input was closed')];
    return judged
      .filter(({ wire }) => wire.exit?.cause === 'runner')
      .map(() => finding('The process kept running after its input had closed, and had to be signalled'));
  },
};

export const livenessRules = [staysAlive, requestAnswered, discoverTolerated, withinLimits, exitOnEof];
