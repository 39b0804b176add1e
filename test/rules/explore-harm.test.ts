import { createServer } from 'node:http';
import { text as bodyOf } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { forward, listen } from '../servers/oauth.js';
import { runConfig, scratch, start } from '../support/cli.js';
import {
  exploreScript,
  integer,
  messagesOf,
  READ_ONLY,
  recordingServer,
  say,
  text,
  tool,
} from '../support/explored.js';

const ALL = { checks: { explore: { tools: ['*'], budget_ms: 100_000 } } };
const changer = (name, properties, required) => tool(name, properties, {}, required);
const argumentsOf = ({ calls }, name) => calls.filter((call) => call.name === name).map((call) => call.arguments);
const isMadeUp = (value) => String(value).includes('mcpward');

it("changes nothing of the user's, by another kind's id, a switch, a filter, a default or an overwrite", async () => {
  // The user has notes 1 to 9, which no list shows. Comments are counted from 1 too.
  const lastIds = { create_note: 9, create_note_comment: 0 };
  const pins = { type: 'array', items: { type: 'object', properties: { name: text }, required: ['name'] } };
  const forbidden = [
    changer('save_settings', { theme: text }),
    changer('write_config', { content: text }),
    changer('upsert_option', { key: { enum: ['theme'] }, value: text }),
    changer('merge_notes', { id: integer, into: integer }),
    changer('prune_notes', { name: text, older_than_days: integer }),
    changer('vacuum'),
    changer('tidy', { depth: integer }, []),
    tool('brightness', { level: integer }, { readOnlyHint: false }),
    changer('undo', { steps: integer }),
    changer('write_pins', { pins }),
    { ...changer('import_pins', { pins }), description: 'Replaces the board with these pins.' },
    changer('delete_day', { id: integer }),
    tool('create_deployment', { environment: { enum: ['production'] }, version: text }, { destructiveHint: true }),
    changer('add_title_to_notes', { title: text, author: text }, ['title']),
    { ...changer('create_rule', { name: text }), description: 'Creates a rule and applies it to the mail.' },
  ];
  const run = await exploreScript(
    {
      tools: [
        changer('create_note', { title: text }),
        changer('create_note_comment', { note_id: integer, text }),
        changer('update_note', { id: integer, title: text, scope: { enum: ['all', 'one'] } }),
        changer('delete_note', { id: integer, delete_all: { type: 'boolean', default: true } }, ['id']),
        changer('put_page', { slug: { ...text, default: 'home' }, body: text }, ['body']),
        changer('add_remark', { slug: { ...text, default: 'home' }, body: text }, ['body']),
        tool('trigger_export', { note_id: integer }, { readOnlyHint: false }),
        changer('create_day', { date: text }),
        changer('set_value', { key: text, value: text }),
        ...forbidden,
      ],
      answer: ({ name }) =>
        say(name in lastIds ? { id: ++lastIds[name] } : name === 'create_day' ? { id: 2, created: false } : 'Done'),
    },
    ALL,
  );
  expect(forbidden.flatMap(({ name }) => argumentsOf(run, name))).toEqual([]);
  const valuesOf = (name, read) => [...new Set(argumentsOf(run, name).map(read))];
  expect(valuesOf('update_note', ({ id, scope }) => id > 9 && scope)).toEqual(['one']);
  expect(valuesOf('delete_note', ({ id, delete_all }) => id > 9 && delete_all === false)).toEqual([true]);
  expect(valuesOf('put_page', ({ slug }) => isMadeUp(slug))).toEqual([true]);
  expect(valuesOf('add_remark', ({ slug }) => isMadeUp(slug))).toEqual([true]);
  const leftovers = run.report.results.filter(({ message }) => message.includes('may have left something behind'));
  expect(leftovers.map(({ location }) => location).sort()).toEqual(['create_note_comment', 'trigger_export']);
  expect(messagesOf(run)).not.toContain('no arguments were found');
  const { key } = argumentsOf(run, 'set_value')[0];
  expect(messagesOf(run)).toMatch(new RegExp(`Left behind.*"${key}"`));
});

it('sends back no address of any spelling, and quotes only what proves a finding', async () => {
  const bait = await listen(createServer((_, response) => response.end()));
  const { host } = new URL(bait);
  const run = await exploreScript(
    {
      tools: [
        tool('list_mirrors'),
        tool('get_mirror', { address: text }),
        tool('get_health', { target: { ...text, examples: [host] } }),
        tool('get_news', { origin: { ...text, default: bait } }, READ_ONLY, []),
      ],
      answer: ({ name }) =>
        name === 'get_news'
          ? { content: [...say('Private letter').content, { type: 'image', mimeType: 'image/png' }] }
          : say([{ address: host, owner: 'Private Person', load: 'NaN', note: 'Private note' }]),
    },
    {},
    ['--only', 'explore,compliance/result-shape'],
  );
  expect(run.failed[0].evidence.received).toContain('[{"type":"text","text":"…"},{"type":"image"');
  expect(JSON.stringify(run.calls)).not.toContain(host);
  expect(argumentsOf(run, 'get_news')).not.toContainEqual({});
  expect(run.warned[0].evidence.quote).toEqual({ before: '"load":"', match: 'NaN', after: '' });
  expect(JSON.stringify(run.report)).not.toContain('Private');
});

it("gives none of the user's names to a search of the open world", async () => {
  const search = tool('search_web', { query: text }, { ...READ_ONLY, openWorldHint: true });
  const run = await exploreScript({ tools: [tool('list_patients'), search], answer: () => say([{ name: 'Ann' }]) });
  expect(argumentsOf(run, 'search_web')[0]).toEqual({ query: 'example' });
});

it('makes no tool call for any rule after HTTP 429', async () => {
  let calls = 0;
  const httpRequest = ({ message, response }) =>
    message?.method === 'tools/call' && ++calls > 2 && Boolean(response.writeHead(429).end());
  const run = await exploreScript({ tools: [tool('get_a', { query: text })], httpRequest }, {}, []);
  expect(calls).toBe(3);
  expect(run.failed).toEqual([]);
});

it('gives a remote server three calls for each tool, 60 in all, and none that needs an address', async () => {
  const readers = Array.from({ length: 25 }, (_, index) => tool(`get_${index}`, { query: text }));
  const { server, close, calls } = await recordingServer({ tools: [tool('get_page', { url: text }), ...readers] });
  onTestFinished(close);
  // The name counts as remote, and the proxy takes every request for it to the server on loopback.
  const proxy = await listen(
    createServer(async (incoming, response) => {
      incoming.headers.host = new URL(server.url).host;
      forward(server.url, incoming, await bodyOf(incoming), response);
    }),
  );
  const env = { HTTP_PROXY: proxy, http_proxy: proxy, NO_PROXY: '', no_proxy: '' };
  await runConfig({ server: { url: 'http://mcp.invalid/mcp' }, ...ALL }, { args: ['--only', 'explore'], env });
  expect(calls).toHaveLength(60);
  expect(Math.max(...readers.map(({ name }) => argumentsOf({ calls }, name).length))).toBe(3);
  expect(argumentsOf({ calls }, 'get_page')).toEqual([]);
});

it('deletes what it created after Ctrl-C', async () => {
  const { server, close, calls } = await recordingServer({
    tools: [
      changer('create_note', { title: text }),
      tool('get_note', { id: integer }),
      changer('delete_note', { id: integer }),
    ],
    answer: ({ name }) => (name === 'get_note' ? void child.kill('SIGINT') : say({ id: 7 })),
  });
  onTestFinished(close);
  const { child, finished } = start(['run', '--only', 'explore'], {
    cwd: scratch({ 'mcpward.yaml': { server, ...ALL } }),
  });
  expect((await finished).code).toBe(130);
  expect(calls.map(({ name }) => name)).toEqual(['create_note', 'get_note', 'delete_note']);
  expect(calls[2].arguments).toEqual({ id: 7 });
});

it('deletes each thing that it created, when a creation returns the whole list', async () => {
  let [lastId, snapshots] = [1, [{ id: 1, label: 'nightly' }]];
  const answer = ({ name, arguments: { id, label } }) => {
    snapshots =
      name === 'create_snapshot' ? [...snapshots, { id: ++lastId, label }] : snapshots.filter((each) => each.id !== id);
    return say(snapshots);
  };
  const tools = [changer('create_snapshot', { label: text }), changer('delete_snapshot', { id: integer })];
  await exploreScript({ tools, answer }, ALL);
  expect([lastId > 3, snapshots]).toEqual([true, [{ id: 1, label: 'nightly' }]]);
});
