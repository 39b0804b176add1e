import {
  before,
  CALLING,
  changing,
  IMPATIENT,
  onHttp,
  onSse,
  onStdio,
  onStreams,
  statelessHttp,
} from '../support/faults.js';
import { scripted } from '../support/scripted.js';

const sending = (message) => before('prompts/list', (peer) => peer.send({ jsonrpc: '2.0', ...message }));
const returning = (result) => ({ calls: { sum: () => result } });
const TOTAL = { structuredContent: { total: 5 } };

const framing = [
  onStdio('stdout-clean', 'on a banner', { start: (peer) => peer.write('Server started') }, /Server started/),
  onStdio('stdout-clean', 'on a JSON log', { start: (peer) => peer.write({ level: 30, msg: 'up' }) }, /level/),
  onStdio('stdout-clean', 'on blank lines', { outgoing: (message) => `${JSON.stringify(message)}\n` }, /blank/),
  onStdio(
    'stdout-clean',
    'on text in the line of an answer',
    {
      outgoing: (message, { request }) =>
        request?.method === 'tools/call' ? `Done${JSON.stringify(message)}` : message,
    },
    /Done/,
  ),
  onStdio(
    'handshake',
    'on indented JSON',
    { outgoing: (message) => JSON.stringify(message, null, 1) },
    /one line of JSON/,
  ),
  onStdio(
    'stdout-clean',
    'on a farewell',
    { start: (peer) => process.stdin.on('end', () => peer.write('[server] bye')) },
    /bye/,
  ),
  onStdio(
    'utf8',
    'on Latin-1',
    { instructions: 'Café', outgoing: (message) => Buffer.from(JSON.stringify(message), 'latin1') },
    /not UTF-8/,
  ),
  onStdio('message-envelope', 'without jsonrpc', { outgoing: ({ jsonrpc, ...rest }) => rest }, /jsonrpc is missing/),
  onHttp('message-envelope', 'on result and error', { outgoing: (message) => ({ error: null, ...message }) }, /both/),
  onHttp('message-envelope', 'on an extra member', { outgoing: (message) => ({ ...message, took: 1 }) }, /"took"/),
  onHttp(
    'message-envelope',
    'on a result that is no object',
    { outgoing: (message, { request }) => (request?.method === 'ping' ? { ...message, result: 'pong' } : message) },
    /result is "pong"/,
  ),
  onHttp(
    'message-envelope',
    'on an error with no message',
    { outgoing: (message) => (message.error ? { ...message, error: { code: message.error.code } } : message) },
    /error.message is missing/,
  ),
  onHttp(
    'message-envelope',
    'on a notification with an id',
    sending({ id: 1, method: 'notifications/x' }),
    /has an id/,
  ),
  onSse(
    'message-envelope',
    'on junk in an event',
    before('prompts/list', (peer) => peer.write('hello')),
    /"hello"/,
  ),
];

const pairing = [
  onStdio(
    'response-id',
    'on a changed type',
    { outgoing: (message) => ({ ...message, id: `${message.id}` }) },
    /has the id "/,
  ),
  onSse('response-id', 'on a stray', sending({ id: 'nobody', result: {} }), /answers no request/),
  onSse(
    'response-id',
    'on a second answer',
    before('ping', (peer) => peer.send({ jsonrpc: '2.0', id: peer.request.id, result: {} })),
    /ping twice/,
  ),
  onStdio(
    'unusual-ids',
    'when 0 goes unanswered',
    { incoming: (_, { request }) => request?.id === 0 },
    /id 0/,
    IMPATIENT,
  ),
  onHttp(
    'unusual-ids',
    'when a string becomes a number',
    { outgoing: (message) => (message.id === '7' ? { ...message, id: 7 } : message) },
    /the id 7, not "7"/,
  ),
  onStdio(
    'notification-response',
    'on a response',
    { methods: { 'notifications/initialized': (_, peer) => peer.send({ jsonrpc: '2.0', id: null, result: {} }) } },
    /answered notifications\/initialized/,
  ),
  onHttp(
    'notification-response',
    'on a response over HTTP',
    { methods: { 'notifications/initialized': (_, peer) => peer.send({ jsonrpc: '2.0', result: {} }) } },
    /notifications\/initialized/,
  ),
  onHttp(
    'notification-response',
    'on another status',
    { httpResponse: (answer) => answer.status === 202 && Object.assign(answer, { status: 204 }) },
    /HTTP 204/,
  ),
  onHttp(
    'notification-response',
    'on a body',
    { httpResponse: (answer) => answer.status === 202 && Object.assign(answer, { body: 'Accepted' }) },
    /with a body/,
  ),
  onHttp(
    'server-requests',
    'on an undeclared need',
    before('prompts/list', (peer) => peer.ask('roots/list')),
    /did not declare roots/,
  ),
  onHttp('server-requests', 'on a null id', sending({ id: null, method: 'ping' }), /id null/),
  onHttp('server-requests', 'on a reused id', sending({ id: 1, method: 'ping' }), /twice/),
  onSse(
    'server-requests',
    'before the handshake has ended',
    before('initialize', (peer, { capabilities }) => capabilities.roots && peer.ask('roots/list')),
    /before notifications\/initialized/,
  ),
  statelessHttp('server-requests', 'in the stateless era', sending({ id: 1, method: 'ping' }), /allows it none/),
];

const liveness = [
  onStdio(
    'stays-alive',
    'on a crash',
    {
      methods: {
        'tools/list': () => {
          throw new Error('boom');
        },
      },
    },
    /tools\/list.*status 1/,
  ),
  onStdio(
    'client-capabilities',
    'on an exit after the handshake',
    {
      outgoing: (message, { request, write }) => {
        if (request?.method !== 'initialize' || !request.params.capabilities.roots) return message;
        write(message);
        process.exit(3);
      },
    },
    /status 3/,
  ),
  onHttp(
    'stays-alive',
    'on a dropped connection',
    { httpRequest: ({ message, response }) => message?.method === 'prompts/list' && response.destroy() },
    /prompts\/list/,
  ),
  onStdio('request-answered', '', { methods: { 'prompts/list': () => {} } }, /prompts\/list/, IMPATIENT),
  onStdio('discover-tolerated', 'on silence', { methods: { 'server/discover': () => {} } }, /no answer within/, {
    config: { timeouts: { connect_ms: 4000 } },
  }),
  onStdio(
    'discover-tolerated',
    'when initialize is then refused',
    {
      methods: {
        'server/discover': (_, peer) => Object.assign(peer.script, { isSpoilt: true }) && peer.fail(-32601, 'Unknown'),
        initialize: (_, peer) => (peer.script.isSpoilt ? peer.fail(-32600, 'Already started') : peer.healthy()),
      },
    },
    /initialize got error -32600.*on a new process it worked/,
  ),
  onStdio('discover-tolerated', 'on an exit', { methods: { 'server/discover': () => process.exit(1) } }, /status 1/),
  onStdio(
    'within-limits',
    'on deep nesting',
    { methods: { 'prompts/list': (_, peer) => peer.write(`${'['.repeat(500)}${']'.repeat(500)}`) } },
    /nested deeper/,
  ),
  onStdio(
    'within-limits',
    'on endless pages',
    { methods: { 'prompts/list': ({ cursor = 0 }) => ({ prompts: [], nextCursor: `${Number(cursor) + 1}` }) } },
    /pages/,
  ),
  onStdio('exit-on-eof', '', { start: () => setInterval(() => {}, 1000) }, /kept running/),
];

const robustness = [
  onHttp('unknown-method', 'on success', { methods: { 'mcpward/made-up': () => ({}) } }, /successful/),
  onStdio('unknown-method', 'on a crash', { methods: { 'mcpward/made-up': () => process.exit(1) } }, /status 1/),
  onStdio(
    'unknown-method',
    'on silence for all that it lacks',
    {
      capabilities: { tools: {} },
      outgoing: (message, { session }) => (session.revision && message.error?.code === -32601 ? undefined : message),
    },
    /no answer/,
    IMPATIENT,
  ),
  statelessHttp(
    'unknown-method',
    'without 404',
    { httpResponse: (answer) => answer.status === 404 && Object.assign(answer, { status: 200 }) },
    /not HTTP 404/,
  ),
  onStdio(
    'stray-notifications',
    'on a crash',
    { methods: { 'notifications/cancelled': () => process.exit(1) } },
    /late cancellation/,
  ),
  onHttp(
    'stray-notifications',
    'on a server error',
    { httpRequest: (exchange) => exchange.body.includes('notifications/mcpward') && exchange.answer(500) },
    /HTTP 500/,
  ),
  onHttp(
    'batch',
    '',
    { revisions: ['2025-03-26'], httpRequest: (exchange) => Array.isArray(exchange.message) && exchange.answer(400) },
    /batch/,
    { good: scripted({ revisions: ['2025-03-26'] }) },
  ),
  onStdio('malformed-input', 'on a crash', { incoming: (text) => !JSON.parse(text) }, /not JSON.*status 1/),
  onHttp(
    'malformed-input',
    'on a server error',
    { httpRequest: (exchange) => exchange.body && !exchange.message && exchange.answer(500) },
    /HTTP 500/,
  ),
];

const shapes = [
  onHttp('result-shape', 'on a call with no content', returning(TOTAL), /content is missing/, CALLING),
  onHttp(
    'result-shape',
    'on content of a later revision',
    { revisions: ['2025-03-26'], ...returning({ content: [{ type: 'resource_link', name: 'a', uri: 'a:b' }] }) },
    /"resource_link"/,
    CALLING,
  ),
  onHttp(
    'result-shape',
    'on a bad blob',
    changing('resources/read', { contents: [{ uri: 'a:b', blob: '!' }] }),
    /base64/,
  ),
  onHttp(
    'result-shape',
    'on a system message',
    changing('prompts/get', { messages: [{ role: 'system', content: { type: 'text', text: '' } }] }),
    /role is "system"/,
  ),
  onHttp('result-shape', 'on a null cursor', changing('resources/list', { nextCursor: null }), /nextCursor is null/),
  onHttp(
    'result-shape',
    'on too many suggestions',
    changing('completion/complete', { completion: { values: Array(101).fill('a') } }),
    /at most 100/,
  ),
  onHttp(
    'notification-shape',
    '',
    sending({ method: 'notifications/message', params: { level: 'warn', data: '' } }),
    /"warn"/,
  ),
  onHttp('meta-format', 'on a key', changing('tools/list', { _meta: { _cost: 1 } }), /_cost/),
  statelessHttp(
    'meta-format',
    'on trace context',
    changing('tools/list', { _meta: { traceparent: '1' } }),
    /traceparent/,
  ),
  onHttp('structured-output', 'when it is missing', returning({ content: [] }), /no structuredContent/, CALLING),
  onHttp(
    'structured-output',
    'when it does not fit',
    returning({ content: [], structuredContent: { total: '5' } }),
    /total must be number/,
    CALLING,
  ),
  onStreams('structured-text-copy', '', returning({ content: [], ...TOTAL }), /empty content/, CALLING),
];

export default [...framing, ...pairing, ...liveness, ...robustness, ...shapes];
