import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { parseAssignment, typedArguments } from '../../src/cli/call/arguments.js';
import { CLI, mcpward, mcpwardJson, ROOT, scratch } from '../support/cli.js';
import { BOTH_ERAS, DEFAULTS, scriptedServer } from '../support/scripted.js';

const SECRET = 'vQ7rT2mX9kLp4wZs8bNd';
const open = (name) => ({ name, description: 'A tool for a test.', inputSchema: { type: 'object' } });
const SCRIPT = {
  revisions: BOTH_ERAS,
  tools: [...DEFAULTS.tools, ...['slow', 'refuse', 'crash', 'long', 'leak', 'drop_all'].map(open)],
  calls: {
    ...DEFAULTS.calls,
    slow: (_args, peer) => {
      console.error('working hard');
      const { progressToken } = peer.request.params._meta;
      peer.notify('notifications/progress', { progressToken, progress: 1, total: 2 });
      return { content: [{ type: 'image', mimeType: 'image/png', data: 'A'.repeat(4000) }] };
    },
    refuse: () => ({ isError: true, content: [{ type: 'text', text: 'No.' }] }),
    crash: () => process.stderr.write('Out of luck\n', () => process.exit(3)) && new Promise(() => {}),
    long: (_args, peer) =>
      new Promise(() =>
        peer.write(`{"jsonrpc":"2.0","id":${peer.request.id},"result":{"content":[],"id":9007199254740993}}\n`),
      ),
    leak: () => ({ content: [{ type: 'text', text: process.env.API_KEY }] }),
  },
};

async function project(files = {}) {
  const { server } = await scriptedServer(SCRIPT);
  const config = { server: { ...server, env: { API_KEY: SECRET } }, never_call: ['drop_*'], suites: ['cases.yaml'] };
  const cwd = scratch({ 'mcpward.yaml': config, ...files });
  return {
    cwd,
    call: (...args) => mcpward(['call', ...args], { cwd }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
  };
}

describe('NAME=VALUE', () => {
  const schema = {
    $defs: { level: { type: 'string', enum: ['low', 'high'] } },
    properties: {
      name: { type: 'string' },
      note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
      count: { type: ['integer', 'null'] },
      on: { type: 'boolean' },
      ids: { type: 'array', items: { type: 'integer' } },
      level: { $ref: '#/$defs/level' },
      filter: { type: 'object' },
      any: {},
    },
  };
  const typed = (...words) => typedArguments(words.map(parseAssignment), schema, 'the tool');

  it.each([
    [['name=7', 'note=007', 'count=7', 'on=false'], { name: '7', note: '007', count: 7, on: false }],
    [['name="a=b"', 'note=null', 'count=null'], { name: '"a=b"', note: 'null', count: null }],
    [['ids=1', 'ids=2', 'level=low', 'any=x'], { ids: [1, 2], level: 'low', any: 'x' }],
    [['ids=[3]', 'filter={"a":1}', 'any=1.5', 'name='], { ids: [3], filter: { a: 1 }, any: 1.5, name: '' }],
    [['ids=4', 'count=9007199254740993'], { ids: [4], count: 9007199254740993n }],
  ])('reads %j by the schema', (words, args) => expect(typed(...words)).toEqual(args));

  it.each([
    [['count=1.5'], 'count must be a whole number, or null, not "1.5"'],
    [['on=yes'], 'on must be true or false'],
    [['ids=[1'], 'ids must be a JSON array'],
    [['level=mid'], 'level must be one of ["low","high"], not "mid"'],
    [['nmae=a'], 'no argument "nmae"\nDid you mean "name"?'],
    [['name=a', 'name=b'], 'name is given twice'],
    [['name'], 'is not NAME=VALUE'],
  ])('refuses %j', (words, message) => expect(() => typed(...words)).toThrow(message));
});

it.concurrent('shows the answer, the time, progress and standard error', async () => {
  const { call } = await project();
  const { code, stdout, stderr } = await call('slow');
  expect([code, stdout]).toEqual([0, '[image, image/png, 3,000 bytes]\n']);
  for (const line of [/^progress: 1 of 2$/m, /^stderr: working hard$/m, /a successful result, in [\d.]+ ms/]) {
    expect(stderr).toMatch(line);
  }
  expect((await call('--prompt', 'greeting', 'person=7')).stdout).toBe('user: Write a greeting.\n');
  expect(await call('--resource', 'note://welcome')).toMatchObject({ code: 0, stdout: expect.stringMatching(/\w/) });
});

it.concurrent('exits 1 on an error at either layer or a crash, and 2 when it sent nothing', async () => {
  const { call } = await project();
  expect(await call('refuse')).toMatchObject({ code: 1, stdout: 'No.\n' });
  const missing = await call('--resource', 'note://absent', '--json');
  expect([missing.code, JSON.parse(missing.stdout).error.code]).toEqual([1, -32602]);
  expect(await call('crash')).toMatchObject({ code: 1, stderr: expect.stringMatching(/Out of luck.*status 3/s) });
  expect(await call('ecko')).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "echo"?') });
  expect(await call('drop_all')).toMatchObject({ code: 2, stderr: expect.stringContaining('never_call') });
});

it.concurrent('keeps long integers in both directions, and hides secrets in the answer and the trace', async () => {
  const { call, read } = await project({ 'cases.yaml': [{ tool: 'echo', cases: [] }] });
  const { stdout } = await call('long', '--args', '{"id":9007199254740995}', '--json', '--trace', 'long.jsonl');
  expect(stdout).toContain('9007199254740993');
  expect(read('long.jsonl')).toContain('"arguments":{"id":9007199254740995}');

  expect((await call('leak', '--trace', 'leak.jsonl')).stdout).toBe('[redacted]\n');
  expect(read('leak.jsonl')).not.toContain(SECRET);
  const [head, ...events] = read('leak.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(head.traceVersion).toBe(1);
  for (const event of events)
    expect(event).toMatchObject({ time: expect.any(String), server: 'default', connection: 1 });
  const sent = events.find(({ kind, message }) => kind === 'sent' && message.method === 'tools/call');
  const received = events.find(({ kind, message }) => kind === 'received' && message.id === sent.message.id);
  expect(received.message.result.content[0].text).toBe('[redacted]');
  expect(events.at(-1)).toMatchObject({ kind: 'exited', code: 0 });

  for (const input of ['mcpward.yaml', 'cases.yaml']) {
    const before = read(input);
    expect([(await call('leak', '--trace', input)).code, read(input)]).toEqual([2, before]);
  }
});

it.concurrent.each([['call', 'hang'], ['run']])(
  '%s stops at once when its trace cannot be written',
  async (...args) => {
    const hang = (_args, peer) =>
      void peer.notify('notifications/message', { level: 'info', data: 'x'.repeat(100_000) });
    const { server } = await scriptedServer({ tools: [open('hang')], methods: { 'tools/call': hang } });
    const suites = [{ tool: 'hang', cases: [{ name: 'never ends' }] }];
    const cwd = scratch({ 'mcpward.yaml': { server, suites, timeouts: { call_ms: 600_000 } } });
    const withSmallFiles = ['-c', 'ulimit -f 64 && exec "$@" --trace t.jsonl', 'sh', process.execPath, CLI, ...args];
    await expect(promisify(execFile)('sh', withSmallFiles, { cwd })).rejects.toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('cannot write the trace t.jsonl: EFBIG'),
    });
  },
);

it.concurrent('writes every member that a trace of version 1 has', async () => {
  const { call, read } = await project({ 'cases.yaml': [{ tool: 'echo', cases: [] }] });
  await call('slow', '--trace', 'trace.jsonl');
  const layouts = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map((event) => [event.kind, ...Object.keys(event)].join());
  const sample = readFileSync(join(ROOT, 'test/fixtures/trace-v1.jsonl'), 'utf8');
  expect(layouts(read('trace.jsonl'))).toEqual(expect.arrayContaining(layouts(sample)));
});

describe('--save-case', () => {
  it.concurrent('appends cases that pass, and keeps what the file held', async () => {
    const { cwd, call, read } = await project();
    await call('sum', 'a=1', 'b=2', '--save-case', 'cases.yaml');
    const edited = `# Our cases\n${read('cases.yaml')}# The end, 0123`.replaceAll('\n', '\r\n');
    writeFileSync(join(cwd, 'cases.yaml'), edited);
    await call('echo', 'text={{a}} ${HOME} \u200b', '--save-case', 'cases.yaml');
    await call('refuse', '--save-case', 'cases.yaml');
    await call('--resource', 'note://absent', '--save-case', 'mcpward.yaml');
    for (const line of edited.split('\r\n')) expect(read('cases.yaml').split('\r\n')).toContain(line);

    const before = read('cases.yaml');
    expect((await call('crash', '--save-case', 'cases.yaml')).stderr).toContain('no case was saved');
    expect((await call('echo', `text=${SECRET}`, '--save-case', 'cases.yaml')).stderr).toContain('hold a secret');
    expect(read('cases.yaml')).toBe(before);

    const { code, report } = await mcpwardJson(['run', '--only', 'behavioral', '--trace', 'run.jsonl'], { cwd });
    expect([code, new Set(report.results.flatMap((result) => result.case ?? [])).size]).toEqual([0, 4]);
    expect(read('run.jsonl')).toContain('"text":"{{a}} ${HOME} \\u200b"');
  });

  it.concurrent('starts a config that does not exist, and says how a new suite file is run', async () => {
    const cwd = scratch();
    const lab = ['--', process.execPath, CLI, 'lab', '--temporary'];
    const saveTo = (file) => mcpward(['call', 'calculator', 'expression=1+1', '--save-case', file, ...lab], { cwd });
    expect((await saveTo('new.yaml')).stderr).toContain('if `suites` in the config names it');
    expect((await saveTo('mcpward.yaml')).stderr).not.toContain('is new');
    const { code, report } = await mcpwardJson(['run', '--only', 'behavioral/output-schema', ...lab], { cwd });
    expect([code, report.results[0].status]).toEqual([0, 'pass']);
  });

  it.concurrent.each(['server: lab # ours', 'suites: # ours\nserver: lab\n', 'server: lab\nsuites: [] # ours\n'])(
    'adds to the config %j',
    async (text) => {
      const cwd = scratch({ 'mcpward.yaml': text });
      await mcpward(['call', 'calculator', 'expression=1+1', '--save-case', 'mcpward.yaml'], { cwd });
      expect(readFileSync(join(cwd, 'mcpward.yaml'), 'utf8')).toContain('# ours');
      const { code, report } = await mcpwardJson(['run', '--only', 'behavioral/output-schema'], { cwd });
      expect([code, report.results[0].status]).toEqual([0, 'pass']);
    },
  );
});
