import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { CODES } from '../../protocol/constants.js';
import { type Exchange, isGarbled, isServiceRefused, isUnanswered, resultOf } from '../../protocol/exchange.js';
import { objectsIn } from '../../protocol/messages.js';
import { type Finding, finding, sdkDefault, skip } from '../outcome.js';
import type { LiveContext } from '../rule.js';
import { MADE_UP } from './support/names.js';
import { describeAnswer, isError, liveRule, Prober, type Sent } from './support/prober.js';
import { isHttpRefusal } from './support/recorded.js';
import { isOwnLoss, lossOf } from './support/unanswered.js';

const MESSAGES = specUrl(LATEST_STATELESS, 'basic/index#messages');
const JSON_RPC_ERRORS = 'https://www.jsonrpc.org/specification#error_object';
const UNKNOWN_METHOD = { id: 'compliance/unknown-method', stage: 'disruptive' } as const;

/** Sent once, since a server that hangs or dies on it would do the same on any method that it lacks. */
async function askUnknownMethod(context: LiveContext): Promise<Sent> {
  const { connection, options } = new Prober(context, UNKNOWN_METHOD);
  return { link: connection.traffic, exchange: await connection.request('mcpward/made-up', undefined, options) };
}

/** Stops a rule before it requests something undeclared, if the server is known to hang or crash on such requests. */
export async function needsRefusals(prober: Prober): Promise<void> {
  const { exchange } = await prober.context.once(askUnknownMethod);
  if (isUnanswered(exchange))
    prober.stop(skip('Not checked, because the server does not answer methods that it lacks'));
}

export const unknownMethod = liveRule({
  ...UNKNOWN_METHOD,
  risk: 'high',
  summary: 'An unknown method gets error -32601',
  why: 'Clients try newer methods and fall back on this error. Another refusal is low in the handshake era, and a note where it is that of the official Python or Go SDK.',
  fix: 'Answer every method that you do not implement with error -32601, and in the stateless era with HTTP 404.',
  references: [JSON_RPC_ERRORS, specUrl(LATEST_STATELESS, 'basic/transports/streamable-http#protocol-version-header')],
  requirements: ['rpc-unknown-method', 'http-unknown-method-404'],
  examples: { bad: '→ mcpward/made-up\n← {}', good: '→ mcpward/made-up\n← error -32601' },
  async *probe(prober) {
    const { exchange, link } = await prober.context.once(askUnknownMethod);
    prober.answered(exchange, { link, what: 'a request with an unknown method' });
    const status = prober.connection.era === 'stateless' && exchange.http ? 404 : undefined;
    if (isError(exchange, CODES.methodNotFound, status)) return;
    const due = `${status ? `HTTP ${status} with ` : ''}error ${CODES.methodNotFound}`;
    const found = finding(`An unknown method got ${describeAnswer(exchange)}, not ${due}`, { exchange });
    if (resultOf(exchange) || prober.connection.era === 'stateless') yield found;
    else if (isError(exchange, CODES.invalidParams)) yield sdkDefault('the 1.x Python SDK', { ...found, risk: 'low' });
    else if (exchange.http?.status === 400) yield sdkDefault('the Go SDK', { ...found, risk: 'low' });
    else yield { ...found, risk: 'low' };
  },
});

const strayNotifications = liveRule({
  stage: 'disruptive',
  id: 'compliance/stray-notifications',
  risk: 'high',
  summary: 'Unknown notifications and late cancellations do no harm',
  why: 'Newer clients send notifications that the server has never heard of, and a cancellation often crosses the answer on its way.',
  fix: 'Ignore a notification that you do not know, and a cancellation of a request that is not running.',
  references: [specUrl(LATEST_STATELESS, 'basic/patterns/cancellation#error-handling'), MESSAGES],
  requirements: ['rpc-notification-silent', 'cancel-invalid-ignored'],
  examples: {
    bad: '→ notifications/cancelled for an unknown id\n(the process exits)',
    good: '→ notifications/cancelled for an unknown id\n→ ping\n← {}',
  },
  async *probe(prober) {
    const { connection, options } = prober;
    await prober.needsBarrier();
    const notices = [{ what: 'an unknown notification', method: `notifications/${MADE_UP}`, params: {} }];
    if (connection.era === 'handshake' || !connection.http) {
      notices.push({ what: 'a late cancellation', method: 'notifications/cancelled', params: { requestId: MADE_UP } });
    }
    for (const { what, method, params } of notices) {
      const { http } = await connection.notify(method, params, options);
      if ((http?.status ?? 0) >= 500 && !isServiceRefused({ http })) {
        yield finding(`The server answered ${what} with HTTP ${http?.status}`, { http, risk: 'medium' });
      }
      await prober.barrier(what);
    }
  },
});

const batch = liveRule({
  stage: 'malformed',
  id: 'compliance/batch',
  risk: 'low',
  summary: 'A batch of requests is answered',
  why: 'Revision 2025-03-26 alone requires it. It is low because the official SDKs ignore batches on stdio, and their clients send none.',
  fix: 'Answer each request of an array, or move on to a later revision.',
  references: [specUrl('2025-03-26', 'basic/index#batching')],
  requirements: ['rpc-batch-accepted'],
  revisions: ['2025-03-26'],
  examples: { bad: '→ [ping, ping]\n← error -32600', good: '→ [ping, ping]\n← [{}, {}]' },
  async *probe(prober) {
    const { connection, options } = prober;
    await prober.needsBarrier();
    const ids = [`${MADE_UP}-1`, `${MADE_UP}-2`];
    const text = JSON.stringify(ids.map((id) => ({ jsonrpc: '2.0', id, method: 'ping' })));
    const exchange = await connection.sendRaw(text, { ...options, id: ids[0] });
    prober.answered(exchange, { what: 'a batch of two pings', risk: 'medium' });
    // As on malformed input, silence on a stream that stays usable is what the official SDKs do.
    if (exchange.reply.kind === 'silent') return;
    await prober.barrier('a batch of two pings');
    const answers = connection.traffic.wire.frames.flatMap(({ message }) => objectsIn(message));
    const isAnswered = (id: string): boolean => answers.some((answer) => answer.id === id);
    if (ids.every(isAnswered)) return;
    const answer = resultOf(exchange) ? 'one answer only' : describeAnswer(exchange);
    yield finding(`A batch of two pings got ${answer}`, { exchange });
  },
});

/** Neither text is just truncated JSON, because a streaming parser would wait for the rest. */
const MALFORMED = [
  {
    what: 'a request with no method',
    code: CODES.invalidRequest,
    id: MADE_UP,
    text: `{"jsonrpc":"2.0","id":"${MADE_UP}"}`,
  },
  { what: 'text that is not JSON', code: CODES.parseError, text: '{not json}' },
];

const STACK_TRACE = /^\s+at |^Traceback |panic/m;

function isRefusedOrIgnored(exchange: Exchange): boolean {
  if ((exchange.http?.status ?? 0) >= 500) return false;
  if (isHttpRefusal(exchange.http) || !exchange.response || isGarbled(exchange)) return true;
  // A request that the server could parse may be refused with any error, such as "method not found".
  if (exchange.id !== undefined) return exchange.reply.kind === 'error';
  return isError(exchange, CODES.parseError) || isError(exchange, CODES.invalidRequest);
}

const malformedInput = liveRule({
  stage: 'malformed',
  id: 'compliance/malformed-input',
  risk: 'medium',
  summary: 'Malformed input is refused or ignored, and the server goes on',
  why: 'One damaged line should not end a session. The client errs first, so a crash on stdio is medium. An orderly exit is a note, because the official Go and Java SDKs end the session so. A remote server that dies or hangs on it is high, since anyone can send it.',
  fix: 'Catch the parse error and answer with -32700, or with -32600 for JSON that is no request.',
  references: [JSON_RPC_ERRORS, MESSAGES],
  requirements: ['rpc-parse-error', 'rpc-invalid-request'],
  examples: { bad: '→ {not json}\n(the process exits)', good: '→ {not json}\n← error -32700' },
  async *probe(prober) {
    await prober.needsBarrier();
    const { connection, options } = prober;
    const lostTo = (what: string, exchange: Exchange): Finding => {
      const found = lossOf(connection.traffic, exchange, what);
      if (connection.http) return { ...found, risk: 'high' };
      const { exit, stderr } = connection.traffic.wire;
      const isOrderly = exit?.code === 0 || (exit?.code === 1 && !STACK_TRACE.test(stderr));
      return isOrderly ? sdkDefault('the Go and Java SDKs', found) : found;
    };
    for (const { what, code, id, text } of MALFORMED) {
      const exchange = await connection.sendRaw(text, { ...options, id });
      if (isOwnLoss(connection.traffic, exchange)) prober.stop(lostTo(what, exchange));
      if (isUnanswered(exchange) || isServiceRefused(exchange)) prober.answered(exchange);
      // A server may answer what it has already read, and die only then.
      const next = await connection.barrier(options);
      if (isOwnLoss(connection.traffic, next)) prober.stop({ ...lostTo(what, next), exchange });
      if (isRefusedOrIgnored(exchange)) continue;
      const message = `The server answered ${what} with ${describeAnswer(exchange)}, not error ${code}`;
      yield finding(message, { exchange, risk: resultOf(exchange) ? 'medium' : 'low' });
    }
  },
});

export const robustnessRules = [strayNotifications, batch, malformedInput];
