// A store with roles, over stdio or, given PORT, over HTTP. It logs each start and each call to store.log.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { DEFAULTS } from './scripted/defaults.mjs';
import { serveHttp } from './scripted/http.mjs';
import { serveStdio } from './scripted/stdio.mjs';

const { DATA, PORT, TOKEN, ERAS } = process.env;
const log = (line) => appendFileSync('store.log', `${line}\n`);
const load = () => (existsSync(DATA) ? JSON.parse(readFileSync(DATA, 'utf8')) : []);
const answer = (value) => ({ content: [], structuredContent: value });
const refusal = (text) => ({ content: [{ type: 'text', text }], isError: true });

let token = TOKEN;
let polls = 0;
let dying;
const isReader = () => token.startsWith('reader');

const TOOLS = {
  create: ({ title }) => {
    const items = [...load(), title];
    writeFileSync(DATA, JSON.stringify(items));
    return answer({ id: items.length - 1, title });
  },
  get: ({ id }) => answer({ id, title: load()[id] }),
  count: () => answer({ count: load().length }),
  remove: () => (isReader() ? refusal('Not allowed') : answer({})),
  echo: (args) => {
    if (args.note === 'die soon') setTimeout(() => process.exit(4), 300);
    while (args.note === 'spin');
    return answer(args);
  },
  poll: () => answer({ done: ++polls % 3 === 0 }),
  hang: () => new Promise(() => {}),
  complain: () => {
    console.error(`row is undefined, for ${token}`);
    return refusal('Internal error');
  },
  work: (_, peer) => {
    const { progressToken } = peer.request.params._meta;
    for (const progress of [1, 2, 3]) peer.notify('notifications/progress', { progressToken, progress });
    return answer({});
  },
  old_clients_fail: (_, peer) => (peer.stateless ? answer({}) : refusal('No envelope')),
};

const logged = (name) => (args, peer) => {
  log(`${name} ${JSON.stringify(args)}`);
  return TOOLS[name](args, peer);
};
const tools = Object.keys(TOOLS).map((name) => ({ name, description: 'A tool.', inputSchema: { type: 'object' } }));
const script = {
  ...(ERAS && { revisions: ERAS.split(',') }),
  capabilities: { ...DEFAULTS.capabilities, completions: {} },
  replies: 'stream',
  tools,
  calls: Object.fromEntries(tools.map(({ name }) => [name, logged(name)])),
  methods: {
    'tools/list': (_, peer) => ({
      ...peer.healthy(),
      tools: tools.filter(({ name }) => name !== 'remove' || !isReader()),
    }),
    'completion/complete': (params) => ({ completion: { values: [JSON.stringify({ ...params, _meta: undefined })] } }),
  },
  httpRequest: ({ headers, answer: respond, body, response }) => {
    // As with a real crash, the sockets close before the exit shows.
    if (body.includes('"note":"die"')) dying = setTimeout(() => process.exit(3), 100);
    if (dying) return response.destroy();
    token = headers.authorization?.replace('Bearer ', '') ?? '';
    const status = token.startsWith('stranger') ? 401 : isReader() && body.includes('"remove"') && 403;
    return status && respond(status, { error: 'no' });
  },
};

log(`start ${process.pid} ${DATA}`);
if (PORT) await serveHttp(script, 'http', Number(PORT));
else serveStdio(script);
