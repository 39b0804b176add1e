import { dig } from '../../core/json.js';
import { eraOf, LATEST_HANDSHAKE, LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { preview } from '../../core/text.js';
import { type Exchange, isDenied, isUnanswered, type SentNotification, type Traffic } from '../../protocol/exchange.js';
import { isResponse } from '../../protocol/messages.js';
import { type Finding, finding, skip } from '../outcome.js';
import type { TrafficRule } from '../rule.js';
import { isToken } from './shapes/validator.js';
import { CAPABILITY_OF_REQUEST } from './support/names.js';
import { liveRule } from './support/prober.js';
import {
  firstMalformedInput,
  governedExchanges,
  isHttpRefusal,
  isNotification,
  messagesOf,
  type Received,
  repeatsIn,
} from './support/recorded.js';

const UNUSUAL_IDS = 'compliance/unusual-ids';

function idFault(exchange: Exchange): string | undefined {
  const { response, http, id, method } = exchange;
  const echoed = dig(response?.message, 'id');
  if (!response || isHttpRefusal(http) || Array.isArray(response.message) || echoed === id) return undefined;
  return `The answer to ${method} has ${echoed === undefined ? 'no id' : `the id ${preview(echoed)}`}, not ${preview(id)}`;
}

/** The responses that match no request. A response to a request that had timed out is merely late, and is left out. */
function straysOf(link: Traffic): Received[] {
  const answers = new Set(link.exchanges.map(({ response }) => response));
  const late = new Set<unknown>(link.exchanges.filter(({ response }) => !response).map(({ id }) => id));
  const [start, end] = [link.opening?.response?.sequence ?? 0, firstMalformedInput(link)];
  return messagesOf(link).filter(
    ({ frame, message }) =>
      isResponse(message) &&
      !answers.has(frame) &&
      frame.sequence > start &&
      frame.sequence < end &&
      !late.delete(message.id),
  );
}

function requestBehind({ link, frame, message }: Received): Exchange | undefined {
  return link.exchanges.find(({ id, sequence }) => id === message.id && sequence < frame.sequence);
}

/** The notification that a stray response answers: the one in its POST, or else the last before it if it has no id. */
function notificationBehind(stray: Received): SentNotification | undefined {
  const { link, frame, message } = stray;
  if (frame.http?.method === 'POST') return link.notifications.find(({ http }) => http === frame.http);
  return message.id || requestBehind(stray)
    ? undefined
    : link.notifications.findLast(({ sequence }) => sequence < frame.sequence);
}

function judgeIds(link: Traffic): Finding[] {
  const mismatches = governedExchanges(link).flatMap((exchange) => {
    const fault = exchange.owner === UNUSUAL_IDS ? undefined : idFault(exchange);
    return fault ? [finding(fault, { exchange })] : [];
  });
  // With ids that do not match, the answer to a cancelled request is a stray too.
  const strays = straysOf(link)
    .filter((stray) => !notificationBehind(stray) && (mismatches.length === 0 || requestBehind(stray)))
    .map((stray) => {
      const { frame, message } = stray;
      const exchange = requestBehind(stray);
      if (exchange) return finding(`The server answered ${exchange.method} twice`, { exchange, pointer: '/twice' });
      return finding(`A response with the id ${preview(message.id)} answers no request`, { frame, pointer: '/stray' });
    });
  return [...mismatches, ...strays];
}

const responseId: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/response-id',
  risk: 'high',
  summary: "Each response repeats its request's id, once",
  why: 'The id is all that ties an answer to its request. With another value or type the request times out, or gets the wrong answer.',
  fix: 'Copy the id unchanged into the one response, errors included.',
  references: [specUrl(LATEST_STATELESS, 'basic/index#responses')],
  requirements: ['rpc-id-echo', 'rpc-one-response'],
  examples: { bad: '→ {"id":7}\n← {"id":"7"}', good: '→ {"id":7}\n← {"id":7}' },
  check: ({ links }) => links.flatMap(judgeIds),
};

const unusualIds = liveRule({
  stage: 'disruptive',
  id: UNUSUAL_IDS,
  risk: 'high',
  summary: 'The id 0 and string ids are answered like any other',
  why: 'The official clients start counting at 0, and others send strings. A test of truthiness or a cast to a number loses them.',
  fix: 'Tell a request from a notification by whether `id` is present, and keep its type.',
  references: [specUrl(LATEST_STATELESS, 'basic/index#requests')],
  requirements: ['rpc-id-echo'],
  examples: {
    bad: '→ {"id":0,"method":"ping"}\n(no answer)',
    good: '→ {"id":0,"method":"ping"}\n← {"id":0,"result":{}}',
  },
  async *probe(prober) {
    if (governedExchanges(prober.connection.traffic).some(idFault)) {
      return yield skip('Not checked, because the server does not repeat ordinary ids');
    }
    for (const id of [0, '7']) {
      const exchange = await prober.barrier(`a request with the id ${preview(id)}`, { id });
      const fault = idFault(exchange);
      if (fault) yield finding(fault, { exchange });
    }
  },
});

function judgeNotifications(link: Traffic): Finding[] {
  const responses = straysOf(link).flatMap((stray) => {
    const { method, sent } = notificationBehind(stray) ?? {};
    return method ? [finding(`The server answered ${method}`, { frame: stray.frame, evidence: { sent } })] : [];
  });
  if (responses.length > 0 || link.wire.transport !== 'http') return responses;
  return link.notifications.flatMap(({ method, http }) => {
    // Any other notification may be refused, but without this one a client never gets connected.
    const isNeeded = method === 'notifications/initialized' && !isDenied({ http });
    if (!http || (isHttpRefusal(http) && !isNeeded)) return [];
    if (http.status === undefined) {
      const isOnlyLoss = isNeeded && !link.exchanges.some(isUnanswered);
      return isOnlyLoss ? [finding(`${method} got no HTTP response`, { http })] : [];
    }
    if (http.status !== 202) return [finding(`${method} got HTTP ${http.status}, not 202`, { http })];
    return http.body ? [finding(`${method} got HTTP 202 with a body`, { http })] : [];
  });
}

const notificationResponse: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/notification-response',
  risk: 'high',
  summary: 'Notifications get no response',
  why: 'A response that answers no request is an error to a client, and over HTTP any status but 202 tells it to read one.',
  fix: 'Send nothing for a message without an id, known or not. Over HTTP answer 202 with no body.',
  references: [
    specUrl(LATEST_STATELESS, 'basic/index#notifications'),
    specUrl(LATEST_STATELESS, 'basic/transports/streamable-http#sending-messages'),
  ],
  requirements: ['rpc-notification-silent', 'http-notification-202'],
  examples: {
    bad: '→ notifications/initialized\n← {"id":null,"error":{"code":-32601}}',
    good: '→ notifications/initialized\n(no answer)',
  },
  check: ({ links }) => links.flatMap(judgeNotifications),
};

function judgeRequest({ link, frame, message }: Received): Finding[] {
  const { revision = LATEST_HANDSHAKE, opening, notifications } = link;
  const sent = `The server sent the request ${preview(message.method)}`;
  if (eraOf(revision) === 'stateless') return [finding(`${sent}, and ${revision} allows it none`, { frame })];
  if (!isToken(message.id)) return [finding(`${sent} with the id ${preview(message.id)}`, { frame, pointer: '/id' })];
  const capability = CAPABILITY_OF_REQUEST.get(message.method);
  if (capability && !opening?.clientCapabilities[capability]) {
    const risk = revision < '2025-06-18' ? 'medium' : 'high';
    return [
      finding(`${sent} to a client that did not declare ${capability}`, { frame, pointer: `/${capability}`, risk }),
    ];
  }
  const initialized = notifications.find(({ method }) => method === 'notifications/initialized');
  if (message.method === 'ping' || frame.sequence > (initialized?.sequence ?? 0)) return [];
  return [finding(`${sent} before notifications/initialized`, { frame, pointer: '/early', risk: 'medium' })];
}

function judgeRequests(link: Traffic): Finding[] {
  const requests = messagesOf(link).filter(
    ({ message }) => 'id' in message && typeof message.method === 'string' && !isNotification(message),
  );
  const reused = repeatsIn(requests, ({ message }) => message.id).map(({ frame, message }) =>
    finding(`The server used the request id ${preview(message.id)} twice`, { frame, pointer: '/id' }),
  );
  const faults = requests.flatMap(judgeRequest);
  return faults.length > 0 ? faults : reused;
}

const serverRequests: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/server-requests',
  risk: 'high',
  summary: 'The server asks only for what the client offered',
  why: 'A client refuses or ignores a request that it did not offer to serve, and the work that waits for it fails. The stateless era has no server requests at all.',
  fix: "Check the client's capabilities first, wait for `notifications/initialized`, and give each request a new id. In the stateless era return an `input_required` result.",
  references: [
    specUrl(LATEST_HANDSHAKE, 'basic/lifecycle#operation'),
    specUrl(LATEST_STATELESS, 'basic/patterns/mrtr'),
  ],
  requirements: [
    'rpc-server-request-id',
    'rpc-no-server-requests',
    'init-no-early-requests',
    'init-negotiated-only',
    'init-negotiated-only-early',
  ],
  examples: {
    bad: '→ initialize {"capabilities":{}}\n← roots/list',
    good: '→ initialize {"capabilities":{"roots":{}}}\n→ notifications/initialized\n← roots/list',
  },
  check: ({ links }) => links.flatMap(judgeRequests),
};

export const pairingRules = [responseId, unusualIds, notificationResponse, serverRequests];
