import { CALLING, IMPATIENT, NOTE, onHttp, onStdio } from '../support/faults.js';
import { DEFAULTS, scripted } from '../support/scripted.js';

const [echo, sum] = DEFAULTS.tools;
const overHttp = (script) => ({ good: scripted(script, { transport: 'http' }) });

const withCors = (allowed, exposed) => ({
  httpRequest: (exchange) => {
    if (!exchange.headers.origin?.startsWith('http://localhost')) return false;
    delete exchange.headers.origin;
    exchange.response.setHeader('access-control-allow-origin', '*').setHeader('access-control-expose-headers', exposed);
    return (
      exchange.method === 'OPTIONS' && exchange.answer(204, undefined, { 'access-control-allow-headers': allowed })
    );
  },
});

const withView = (contents) => ({
  tools: [echo, sum].map((tool) => ({ ...tool, _meta: { ui: { resourceUri: 'ui://view' } } })),
  methods: { 'resources/read': ({ uri }, peer) => (contents && uri === 'ui://view' ? { contents } : peer.healthy()) },
});
const view = (mimeType) => [{ uri: 'ui://view', mimeType, text: '<p>Hello' }];
const servedView = overHttp(withView(view('text/html;profile=mcp-app')));

/** A lock file beside the server's script. `start` is copied as source, so `script` says when it is removed. */
const locking = (isReleased) => ({
  isReleased,
  start: ({ script }) => {
    const [{ writeFileSync, rmSync }, lock] = [process.getBuiltinModule('fs'), `${process.argv[1]}.lock`];
    writeFileSync(lock, '', { flag: 'wx' });
    if (script.isReleased) process.on('exit', () => rmSync(lock));
  },
});

const failingAfter = (count) => ({ httpRequest: (exchange) => count-- <= 0 && exchange.answer(500) });

const say = (text) => ({ content: [{ type: 'text', text }] });
const pause = () => new Promise((resolve) => setTimeout(resolve, 60));
const onCall = (handle) => ({ methods: { 'tools/call': handle } });

/** Its one variable holds the arguments of the latest call. */
const sharingState = {
  calls: {
    ...DEFAULTS.calls,
    echo: async ({ text }, { session }) => {
      session.text = text;
      await pause();
      return say(session.text);
    },
  },
};

const withTasks = (tasks) => ({
  capabilities: { tools: {}, tasks: { requests: { tools: { call: {} } } } },
  tools: [{ ...echo, execution: { taskSupport: 'optional' } }],
  methods: {
    'tools/call': ({ task }, peer) => (task ? { task: { taskId: 'one', status: 'working' } } : peer.healthy()),
    'tasks/get': ({ taskId }, peer) =>
      tasks.includes(taskId) ? { taskId, status: 'completed' } : peer.fail(-32602, 'No'),
    'tasks/result': () => say('Done'),
  },
});

const bare = { tools: [{ ...echo, name: 'list_notes', inputSchema: { type: 'object' } }] };

const usage = [
  onStdio(
    'repeated-call',
    '',
    {
      tools: bare.tools,
      calls: {
        list_notes: (_, { session }) => {
          session.calls = (session.calls ?? 0) + 1;
          return { content: [{ type: 'text', text: 'Notes' }], isError: session.calls > 1 };
        },
      },
    },
    /same call had succeeded/,
  ),
  onStdio(
    'repeated-call',
    'after a refusal',
    {
      tools: [echo],
      calls: {
        echo: ({ text }, { session }) => {
          session.isAborted ||= text === '';
          return { content: [{ type: 'text', text: 'Notes' }], isError: session.isAborted };
        },
      },
    },
    /After a call to "echo" with \{"text":""\} was refused/,
  ),
  onHttp('overlapping-calls', 'on shared state', sharingState, /got the result of a call to "echo"/),
  onHttp(
    'cancellation',
    'when it takes the server down for good',
    {
      httpRequest: ({ message, script, response }) => {
        script.isDown ||= message?.method === 'notifications/cancelled';
        return script.isDown && response.destroy();
      },
    },
    /did not recover/,
  ),
  onHttp(
    'concurrent-sessions',
    'when only the newest is served',
    {
      methods: {
        initialize: (_, peer) => Object.assign(peer.script, { newest: peer.session }) && peer.healthy(),
        'tools/call': (_, peer) => (peer.session === peer.script.newest ? peer.healthy() : undefined),
      },
    },
    /first session, once a second had opened.*no answer/,
    IMPATIENT,
  ),
  onHttp(
    'concurrent-sessions',
    'when there is only one',
    {
      methods: {
        initialize: (_, peer) =>
          peer.script.isTaken
            ? peer.fail(-32600, 'Taken')
            : Object.assign(peer.script, { isTaken: true }) && peer.healthy(),
      },
    },
    /second client cannot connect.*Taken/,
  ),
  onStdio(
    'cancellation',
    '',
    {
      methods: {
        'tools/call': async (_, { session, request, healthy }) => {
          session.running = request.id;
          await new Promise((resolve) => setTimeout(resolve, 20));
          return healthy();
        },
        'notifications/cancelled': ({ requestId }, { session }) => requestId === session.running && process.exit(1),
      },
    },
    /cancelled, the server died/,
  ),
  onHttp(
    'request-meta',
    'when any is refused',
    onCall(({ _meta }, peer) => (_meta ? peer.fail(-32602, 'No such tool') : peer.healthy())),
    /refuses tool calls that carry _meta/,
    CALLING,
  ),
  onHttp(
    'request-meta',
    'when it is passed on to the tool',
    onCall(({ _meta }, peer) => {
      const result = peer.healthy();
      return _meta && !result.isError ? { ...say('Unexpected keyword'), isError: true } : result;
    }),
    /refuses tool calls that carry _meta/,
  ),
  onHttp(
    'request-meta',
    'when a number as the token is refused',
    onCall(({ _meta }, peer) => (_meta?.progressToken === 0 ? peer.fail(-32602, 'Not a string') : peer.healthy())),
    /"progressToken":0/,
  ),
  onHttp(
    'omitted-arguments',
    '',
    { ...bare, ...onCall((params, peer) => (params.arguments ? peer.healthy() : peer.fail(-32603, 'Undefined'))) },
    /Without `arguments`/,
    overHttp(bare),
  ),
  onHttp(
    'omitted-arguments',
    'as an SDK refuses them',
    {
      ...bare,
      ...onCall((params, peer) =>
        params.arguments
          ? peer.healthy()
          : peer.fail(-32602, 'MCP error -32602: Invalid arguments for tool list_notes'),
      ),
    },
    /default of earlier releases/,
    { ...overHttp(bare), ...NOTE },
  ),
  onStdio('long-request', '', { incoming: (text) => text.length > 65_536 && process.exit(1) }, /256 KiB/),
  onStdio('non-ascii', 'when read as Latin-1', { start: () => process.stdin.setEncoding('latin1') }, /came back as "Ã/),
  onHttp(
    'non-ascii',
    'when a tool damages it',
    { calls: { ...DEFAULTS.calls, echo: ({ text }) => say(text.replace(/[^ -~]/g, '?')) } },
    /repeated it as/,
  ),
  onHttp('task-call', '', withTasks([]), /tasks\/get got error -32602/, overHttp(withTasks(['one']))),
];

export default [
  ...usage,
  onStdio('second-instance', 'on a lock', locking(true), /only once the first has ended/),
  onStdio('reconnect', 'on a stale lock', locking(false), /worked once.*status 1/),
  onHttp(
    'client-capabilities',
    'on a member that it does not know',
    {
      methods: {
        initialize: ({ capabilities }, peer) =>
          capabilities.elicitation?.form ? peer.fail(-32602, 'Unknown field form') : peer.healthy(),
      },
    },
    /current clients.*Unknown field form/,
  ),
  onHttp('handshake', 'when only the first request works', failingAfter(1), /worked once.*server\/discover/),
  onHttp('handshake', 'when nothing works after it', failingAfter(2), /worked once.*initialize/),
  onHttp(
    'cors',
    '',
    withCors('content-type, mcp-session-id', 'etag'),
    /not allow mcp-protocol-version.*mcp-session-id is not exposed/,
    overHttp(withCors('*', 'Mcp-Session-Id')),
  ),
  onHttp(
    'redirect',
    '',
    { httpRequest: ({ url, answer }) => !url.search && answer(307, undefined, { location: '/mcp?moved' }) },
    /redirected/,
  ),
  onHttp('app-resource', 'when it is missing', withView(), /cannot be read/, servedView),
  onHttp('app-resource', 'on plain HTML', withView(view('text/html')), /has the type/, servedView),
];
