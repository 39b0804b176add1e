import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { stringify } from 'yaml';
import { CLI, mcpward, mcpwardJson, ROOT, runConfig, scratch, start } from '../support/cli.js';

const program = { command: process.execPath, args: [join(ROOT, 'test/servers/store.mjs')] };
const DATA = '{{server.tmpdir}}/items.json';
const [ADMIN, READER, STRANGER] = ['admin-Zq81xk27Lp', 'reader-Vt55mw90Ac', 'stranger-Hn03rd64Ye'];
const bearer = (token) => ({ headers: { Authorization: `Bearer ${token}` } });
const SERVERS = {
  stdio: { ...program, env: { DATA, TOKEN: ADMIN }, identities: { reader: { env: { TOKEN: READER } } } },
  http: {
    ...program,
    env: { DATA, PORT: '{{server.port}}' },
    url: 'http://127.0.0.1:{{server.port}}/mcp',
    ...bearer(ADMIN),
    identities: { reader: bearer(READER), stranger: bearer(STRANGER) },
  },
};

const holds = (members) => ({
  jsonpath: Object.fromEntries(Object.entries(members).map(([key, value]) => [`$.structuredContent.${key}`, value])),
});
const create = (title) => ({ tool: 'create', args: { title }, capture: { id: '$.structuredContent.id' } });
const note = (text) => ({ tool: 'echo', args: { note: text } });
const node = (code, ...args) => ({ run: [process.execPath, '-e', code, ...args] });
const logOf = ({ cwd }) => readFileSync(join(cwd, 'store.log'), 'utf8').trim().split('\n');
const notesOf = (run) => logOf(run).flatMap((line) => /^echo \{"note":"(.*)"\}$/.exec(line)?.[1] ?? []);
const run = (suites, { server = SERVERS.stdio, args = [], ...config } = {}) =>
  runConfig({ server, ...config, suites }, { args: ['--only', 'behavioral', ...args] });

function expectNothingLeft(finished) {
  const starts = logOf(finished).filter((line) => line.startsWith('start '));
  expect(starts).not.toEqual([]);
  for (const [, pid, file] of starts.map((line) => line.split(' '))) {
    expect(() => process.kill(Number(pid), 0)).toThrow();
    expect(existsSync(join(file, '..'))).toBe(false);
  }
}

describe.each(['stdio', 'http'])('scenarios over %s', (transport) => {
  const PASSING = [
    {
      scenario: 'reads back {{title}}',
      each: [{ title: 'tea' }, { title: 7 }],
      steps: [
        create('{{title}}'),
        { tool: 'get', as: 'reader', args: { id: '{{id}}' }, expect: holds({ title: '{{title}}' }) },
      ],
    },
    {
      scenario: 'roles',
      each: [{ who: 'reader', status: 403 }, ...(transport === 'http' ? [{ who: 'stranger', status: 401 }] : [])],
      steps: [
        { tool: 'remove', as: '{{who}}', expect: { http_status: '{{status}}' } },
        { tool: 'remove', as: '{{who}}', expect: { refused: true } },
        { tool: 'remove', as: '{{who}}', expect: { listed: false } },
        { tool: 'remove', expect: { listed: true } },
      ],
    },
    {
      scenario: 'alone',
      isolate: true,
      before: [node('fs.writeFileSync(process.argv[1], process.argv[2])', DATA, '["$HOME; x"]')],
      steps: [
        { tool: 'count', expect: holds({ count: 1 }) },
        { tool: 'get', as: 'reader', args: { id: 0 }, expect: holds({ title: '$HOME; x' }) },
      ],
    },
    { scenario: 'untouched by that', steps: [{ tool: 'count', expect: holds({ count: 2 }) }] },
    {
      scenario: 'every kind of step',
      steps: [
        { tool: 'poll', retry: { every_ms: 1, for_ms: 60_000 }, expect: holds({ done: true }) },
        { tool: 'create', args: { title: 'x' }, parallel: 4, expect: { distinct: '$.structuredContent.id' } },
        {
          tool: 'echo',
          args: { id: '{{random.uuid}}' },
          parallel: 3,
          expect: { distinct: '$..id', ...holds({ id: '{{random.uuid}}' }) },
        },
        { tool: 'work', expect: { progress: [1, 2, 3], max_tokens: 20 } },
        { tool: 'work', expect: { progress: { $gt: 0, $length: 3 } } },
        { prompt: 'greeting', args: { person: 'Ada' } },
        { resource: 'note://welcome', expect: { listed: true, jsonpath: { '$..text': 'Welcome.' } } },
        {
          complete: { prompt: 'greeting', argument: 'person', value: 'A' },
          args: { age: 3 },
          expect: {
            jsonpath: {
              '$.completion.values[0]': JSON.stringify({
                ref: { type: 'ref/prompt', name: 'greeting' },
                argument: { name: 'person', value: 'A' },
                context: { arguments: { age: '3' } },
              }),
            },
          },
        },
      ],
    },
  ];
  const FAILING = [
    {
      scenario: 'stops',
      steps: [create('y'), { name: 'breaks', tool: 'complain', as: 'reader', args: { id: '{{id}}' } }, note('skipped')],
      after: [node('console.error("locked"); process.exit(1)'), note('cleaned {{id}}')],
    },
    {
      scenario: 'is not set up',
      before: [node('console.log("no database"); process.exit(4)')],
      steps: [create('z')],
      after: [note('lost {{id}}'), note('cleaned anyway')],
    },
    {
      scenario: 'waits in vain',
      steps: [{ tool: 'echo', retry: { every_ms: 10, for_ms: 50 }, expect: holds({ a: 1 }) }],
    },
    { scenario: 'forbidden', steps: [note('began'), { tool: 'hang' }, note('skipped')], after: [{ tool: 'hang' }] },
  ];
  let finished: Awaited<ReturnType<typeof run>>;
  let junit: string;
  const failureOf = (name) => finished.failed.filter((result) => result.case === name);
  beforeAll(async () => {
    const args = ['--reporter', 'junit=junit.xml'];
    finished = await run([...PASSING, ...FAILING], { server: SERVERS[transport], never_call: ['hang'], args });
    junit = readFileSync(join(finished.cwd, 'junit.xml'), 'utf8');
  });

  it('passes what holds, and fails what does not', () => {
    const notPassed = finished.report.results.filter((result) => result.case && result.status !== 'pass');
    expect([...new Set(notPassed.map((result) => result.case))].sort(), JSON.stringify(finished.failed)).toEqual(
      FAILING.map(({ scenario }) => scenario).sort(),
    );
    expect([finished.code, finished.warned]).toEqual([1, []]);
  });

  it('skips the steps after a failure, and runs all of after that can run', () => {
    expect(notesOf(finished)).toEqual(['cleaned 6', 'cleaned anyway', 'began']);
    expect(logOf(finished).filter((line) => /^hang|"z"/.test(line))).toEqual([]);
  });

  it('shows the step, its arguments and standard error, and no secret', () => {
    const failure = failureOf('stops').find(({ id }) => id === 'behavioral/tool-is-error');
    expect(failure).toMatchObject({
      message: expect.stringContaining('in step 2 ("breaks", tool complain as reader), expected success'),
      evidence: { sent: expect.stringContaining('{"id":6}'), stderr: 'row is undefined, for [redacted]\n' },
    });
    expect(failureOf('is not set up')).toMatchObject([
      { id: 'behavioral/program', evidence: { stderr: 'no database\n' } },
    ]);
    expect(failureOf('stops').find(({ id }) => id === 'behavioral/program').evidence.stderr).toBe('locked\n');
    expect(finished.stdout).toContain('step 2 (tool hang) was not run, because');
    expect(failureOf('waits in vain')[0].message).toMatch(/after \d+ attempts? in 50 ms/);
    expect(finished.stdout + junit).not.toMatch(new RegExp([ADMIN, READER, STRANGER].join('|')));
  });

  it('gives JUnit one test case for each scenario or row', () => {
    const names = Array.from(
      junit.matchAll(/<testcase [^>]*name="behavioral: case &quot;(.*?)&quot;"/g),
      ([, name]) => name,
    );
    expect(names).toHaveLength(transport === 'http' ? 11 : 10);
    expect(names).toEqual(expect.arrayContaining(['reads back tea', 'reads back 7', 'roles [who=reader, status=403]']));
    expect(junit.match(/<failure /g)).toHaveLength(3);
  });

  it('leaves no process or folder', () => expectNothingLeft(finished));
});

describe('after', () => {
  const suites = [
    { scenario: 'hangs', steps: [{ tool: 'hang' }], after: [note('cleaned'), { tool: 'complain' }] },
    { scenario: 'next', steps: [note('next')] },
  ];

  it.concurrent.each([
    [{ call_ms: 1500 }, 1, ['cleaned', 'next']],
    [{ run_ms: 8000 }, 2, ['cleaned']],
  ])('runs past the timeout %j', async (timeouts, code, notes) => {
    const finished = await run(suites, { timeouts });
    expect([finished.code, notesOf(finished)]).toEqual([code, notes]);
  });

  it.concurrent.each(['stdio', 'http'])('runs on Ctrl-C over %s', async (transport) => {
    const cwd = scratch({ 'mcpward.yaml': { server: SERVERS[transport], suites } });
    const { child, finished } = start(['run', '--only', 'behavioral'], { cwd });
    await vi.waitFor(() => expect(logOf({ cwd })).toContain('hang {}'), { timeout: 60_000 });
    child.kill('SIGINT');
    const { code, stderr } = await finished;
    expect([code, notesOf({ cwd })]).toEqual([130, ['cleaned']]);
    expect(stderr).toMatch(/^Case "hangs": in after step 2 \(tool complain\), expected success.*\n$/);
    expectNothingLeft({ cwd });
  });
});

it.concurrent.each([
  [
    ['--tag', 'smoke'],
    ['a', 'c'],
  ],
  [['--tag', 'smoke', '--case', 'c'], ['c']],
  [
    ['--up-to', 'b'],
    ['a', 'b', 'b cleaned'],
  ],
  [['--bail'], ['a', 'b', 'b cleaned']],
])('%j runs %j', async (args, notes) => {
  const suites = [
    { scenario: 'a', tags: ['smoke'], steps: [note('a')] },
    { scenario: 'b', steps: [note('b'), { tool: 'complain' }], after: [note('b cleaned')] },
    { tool: 'echo', tags: ['smoke'], cases: [{ name: 'c', args: { note: 'c' } }] },
  ];
  expect(notesOf(await run(suites, { args }))).toEqual(notes);
});

it.concurrent('does not bail at a failure that is waived', async () => {
  const suites = [
    { tool: 'complain', cases: [{ name: 'known' }] },
    { scenario: 'next', steps: [note('next')] },
  ];
  const ignore = [{ rule: 'behavioral/tool-is-error', tool: 'complain', reason: 'Known' }];
  expect(notesOf(await run(suites, { ignore, args: ['--bail'] }))).toEqual(['next']);
});

it.concurrent.each([
  ['waived', { ignore: [{ rule: 'behavioral/jsonpath', tool: 'create', reason: 'Known' }] }],
  ['lowered', { rules: { 'behavioral/jsonpath': 'low' } }],
  ['turned off', { rules: { 'behavioral/jsonpath': 'off' } }],
])('goes on after an assertion that is %s, and still fails for a later step', async (_, config) => {
  const steps = [
    { ...create('tea'), expect: holds({ id: 'wrong' }) },
    note('{{id}}'),
    { tool: 'complain' },
    note('never'),
  ];
  const finished = await run([{ scenario: 'known fault', steps }], config);
  expect(finished.failed.map(({ id, location }) => `${id} ${location}`)).toEqual(['behavioral/tool-is-error complain']);
  expect(logOf(finished).filter((line) => line.startsWith('echo'))).toEqual([expect.not.stringContaining('never')]);
});

it.concurrent('does not go on after a call that failed, though that is waived', async () => {
  const ignore = [{ rule: 'behavioral/tool-is-error', tool: 'complain', reason: 'Known' }];
  const finished = await run([{ scenario: 'known fault', steps: [{ tool: 'complain' }, note('never')] }], { ignore });
  expect([finished.failed, notesOf(finished)]).toEqual([[], []]);
});

it.concurrent('does not count a case as passed whose failure only warns', async () => {
  const config = { server: SERVERS.stdio, fail_on: 'critical', suites: [{ tool: 'complain', cases: [{ name: 'a' }] }] };
  const { code, stdout } = await mcpward(['run', '--only', 'behavioral'], { cwd: scratch({ 'mcpward.yaml': config }) });
  expect([code, stdout]).toEqual([0, expect.stringContaining('0 of 1 suite case passed')]);
});

it.concurrent('tells a caveat from a failure, whatever risk their rule is given', async () => {
  const golden = (name) => ({ name, args: { text: 'Tea' }, expect: { golden: `${name}.json` } });
  const closingLine = async (risk, name) => {
    const suites = [{ tool: 'echo', cases: [golden(name)] }];
    const config = { server: SERVERS.stdio, rules: { 'behavioral/golden': risk }, suites };
    const cwd = scratch({ 'mcpward.yaml': config, 'differs.json': { content: [] } });
    return (await mcpward(['run', '--only', 'behavioral'], { cwd })).stdout;
  };
  expect(await closingLine('low', 'differs')).toContain('0 of 1 suite case passed');
  expect(await closingLine('medium', 'new')).toContain('1 of 1 suite case passed');
});

it.concurrent('blames the crash of an HTTP server on its own step, whoever called before, and starts it again', async () => {
  const suites = [
    { scenario: 'innocent', steps: [{ ...note('before'), as: 'reader' }] },
    { scenario: 'guilty', steps: [note('die')], after: [note('cleaned')] },
    { scenario: 'later', steps: [{ ...note('later'), as: 'reader' }] },
  ];
  const finished = await run(suites, { server: SERVERS.http });
  expect([finished.code, finished.failed.map((result) => result.case)]).toEqual([1, ['guilty']]);
  expect(notesOf(finished)).toEqual(['before', 'cleaned', 'later']);
});

it.concurrent('fails a wait during which the server dies, though a new one would meet it', async () => {
  const wait = { tool: 'count', retry: { every_ms: 2000, for_ms: 60_000 }, expect: holds({ count: 0 }) };
  const { code, failed } = await run([{ scenario: 'drains', steps: [create('a'), note('die soon'), wait] }]);
  expect([code, failed]).toMatchObject([1, [{ message: expect.stringMatching(/server (?:died|exited)/) }]]);
});

it.concurrent("goes on with a scenario when another's server dies before its first call", async () => {
  const suites = [
    { scenario: 'guilty', steps: [note('die soon')] },
    { scenario: 'innocent', steps: [node('setTimeout(() => {}, 1500)'), note('went on')] },
  ];
  const finished = await run(suites);
  expect([finished.failed.map((result) => result.case), notesOf(finished).at(-1)]).toEqual([['guilty'], 'went on']);
});

it.concurrent('replaces an HTTP server that answers nothing any more', async () => {
  const suites = [{ scenario: 'spins', steps: [note('spin')], after: [note('cleaned')] }];
  const finished = await run(suites, { server: SERVERS.http, timeouts: { call_ms: 2000 } });
  expect([finished.code, notesOf(finished)]).toEqual([1, ['spin', 'cleaned']]);
  expectNothingLeft(finished);
});

it.concurrent("passes a server to which none of the picked cases belongs, when another's pass", async () => {
  const withCase = (tags) => ({ ...SERVERS.stdio, suites: [{ scenario: 's', tags, steps: [note('a')] }] });
  const config = { servers: { a: withCase(['smoke']), b: withCase(['slow']) } };
  const finished = await runConfig(config, { args: ['--only', 'behavioral', '--tag', 'smoke'] });
  expect([finished.code, notesOf(finished)]).toEqual([0, ['a']]);
});

describe('coverage', () => {
  const suites = [{ scenario: 'fails', steps: [note('ran'), { tool: 'complain' }, { tool: 'count' }] }];
  const runWith = (tools, args) =>
    runConfig({ server: SERVERS.stdio, checks: { coverage: { tools } }, suites }, { args });

  it.concurrent.each([
    [30, 'behavioral,coverage', 'skip'],
    [40, 'behavioral,coverage', 'fail'],
    [30, 'coverage', 'fail'],
  ])('excuses only what a reported failure kept from running: %i%% with %s is a %s', async (tools, only, status) => {
    const { report } = await runWith(tools, ['--only', only]);
    expect(report.results.find(({ id }) => id === 'coverage/tools').status).toBe(status);
  });

  it.concurrent('runs no suite under --skip behavioral', async () => {
    const finished = await runWith(100, ['--skip', 'behavioral,compliance,errors,security']);
    expect([finished.code, notesOf(finished)]).toEqual([0, []]);
  });
});

it.concurrent('exits 2 when no scenario ran to its end', async () => {
  const suites = [{ scenario: 'cut short', steps: [note('a'), { tool: 'hang' }, note('b')] }];
  const { code, report } = await run(suites, { never_call: ['hang'] });
  expect([code, report.servers[0].error]).toEqual([2, expect.stringContaining('No case ran to its end')]);
});

it.concurrent('shows the parallel call that failed, captures from the first, and doubts a misspelt hidden name', async () => {
  const suites = [
    {
      scenario: 'one of three',
      steps: [{ ...create('a'), parallel: 3, expect: holds({ id: { $not: 1 } }) }],
      after: [note('first {{id}}')],
    },
    { scenario: 'same', steps: [{ ...note('x'.repeat(300)), parallel: 2, expect: { distinct: '$..note' } }] },
    {
      scenario: '{{name}}',
      each: ['remove', 'remvoe', 'long_gone'].map((name) => ({ name })),
      steps: [{ tool: '{{name}}', as: 'reader', expect: { listed: false } }],
    },
  ];
  const finished = await run(suites);
  expect(finished.failed).toMatchObject([
    { id: 'behavioral/jsonpath', evidence: { received: expect.stringContaining('{"id":1,') } },
    { id: 'behavioral/distinct', case: 'same' },
  ]);
  expect([notesOf(finished)[0], finished.warned.map((result) => result.case)]).toEqual(['first 0', ['remvoe']]);
});

it('draws random values from the seed that the report gives, whichever scenarios run', async () => {
  const values = '{{random.uuid}} {{random.uuid}} {{random.int}} {{random.string}} {{random.email}}';
  const suites = ['first', 'second'].map((scenario) => ({ scenario, steps: [note(values)] }));
  const [one, other] = await Promise.all([run(suites), run(suites)]);
  const { seed } = one.report.results.find((result) => result.case).evidence;
  const again = await run(suites, { args: ['--seed', String(seed), '--case', 'second'] });
  expect(notesOf(again)).toEqual(notesOf(one).slice(1));
  expect(new Set([...notesOf(one), ...notesOf(other)].join(' ').split(' ')).size).toBe(20);
  expect(notesOf(one)[0]).toMatch(
    /^([\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12} ){2}\d+ [a-z]+ \w+@/,
  );
});

it.concurrent.each(['stdio', 'http'])('runs in both eras over %s, each on a new server', async (transport) => {
  const server = { ...SERVERS[transport], env: { ...SERVERS[transport].env, ERAS: '2025-11-25,2026-07-28' } };
  const suites = [
    { scenario: 'is the first', steps: [create('a'), { tool: 'count', as: 'reader', expect: holds({ count: 1 }) }] },
    { tool: 'old_clients_fail', cases: [{ name: 'old' }] },
  ];
  const { failed } = await run(suites, { server });
  expect(failed).toMatchObject([{ case: 'old', message: expect.stringContaining('with protocol 2025-11-25') }]);
});

it('does not blame the second era for the data that the first has left', async () => {
  const server = { ...program, env: { DATA: 'items.json', TOKEN: ADMIN, ERAS: '2025-11-25,2026-07-28' } };
  const suites = [{ scenario: 'is the first', steps: [create('a'), { tool: 'count', expect: holds({ count: 1 }) }] }];
  const { code, stdout } = await run(suites, { server });
  expect([code, stdout]).toEqual([0, expect.stringContaining('Not checked with protocol 2025-11-25')]);
});

it.concurrent.each([
  ['console.error("port is taken"); process.exit(3)', /exited with status 3.*port is taken/s],
  ['console.error("still loading"); setInterval(() => {}, 1000)', /nothing answered within 3000 ms.*still loading/s],
])('shows the standard error of an HTTP server that does %s', async (code, message) => {
  const server = { ...SERVERS.http, args: ['-e', code] };
  const finished = await run([{ scenario: 's', steps: [note('a')] }], { server, timeouts: { connect_ms: 3000 } });
  expect([finished.code, finished.report.servers[0].error]).toEqual([2, expect.stringMatching(message)]);
});

it('keeps the digits of long integers, and of numbers that a tool takes as text', async () => {
  const source = `import { serveStdio } from '${new URL('../servers/scripted/stdio.mjs', import.meta.url)}';
let line;
const properties = { zip: { type: 'string' }, rows: { items: { anyOf: [{ type: 'string' }, { type: 'null' }] } } };
serveStdio({
  tools: [{ name: 'mirror', description: 'A tool.', inputSchema: { type: 'object', properties } }],
  incoming: (text) => void (line = /"arguments":(.*),"_meta"/.exec(text)?.[1]),
  calls: { mirror: () => ({ content: [{ type: 'text', text: line }], structuredContent: '@' }) },
  outgoing: (message) => JSON.stringify(message).replace('"@"', line),
});`;
  const config = `${stringify({ server: { command: process.execPath, args: ['server.mjs'] } })}suites:
  - scenario: exact
    each: [{ zip: 01234 }]
    steps:
      - tool: mirror
        args: { id: 9007199254740993, zip: "{{zip}}", rows: [1.10, 2], price: 1.10 }
        capture: { id: $.structuredContent.id }
        expect:
          golden: g.json
          jsonpath: { $.structuredContent: { id: 9007199254740993, zip: "01234", rows: ["1.10", 2], price: 1.1 } }
      - tool: mirror
        args: { id: "{{id}}" }
        expect: { jsonpath: { "$.content[0].text": '{"id":9007199254740993}', "$.content[0].json.id": { $gt: 9007199254740992 } } }
  - tool: mirror
    cases:
      - { name: path, args: { id: 9007199254740993 }, expect: { jsonpath: { $..id: 9007199254740992 } } }
      - { name: golden, args: { id: 9007199254740993 }, expect: { golden: near.json, golden_mask: [$.content] } }
`;
  const near = '{ "content": "<masked>", "structuredContent": { "id": 9007199254740992 } }';
  const cwd = scratch({ 'mcpward.yaml': config, 'server.mjs': source, 'near.json': near });
  const { failed, code } = await mcpwardJson(['run'], { cwd });
  expect([code, failed.map((result) => result.case).sort()]).toEqual([1, ['golden', 'path']]);
  expect(readFileSync(join(cwd, 'g.json'), 'utf8')).toContain('"id": 9007199254740993');
});

it('gives rerun lines that fail again, whatever came before and whatever a name holds', async () => {
  const odd = 'it\'s "$HOME" `x` \\ * \n\u200b ##[a] ]]>';
  const suites = [
    { tool: 'create', cases: [{ name: 'fills' }] },
    { tool: 'count', cases: [{ name: odd, expect: holds({ count: 0 }) }] },
    { scenario: '-random', isolate: true, steps: [{ ...note('{{random.string}}'), expect: holds({ note: 'x' }) }] },
  ];
  const config = `it's\t\u200b##[a].yaml`;
  const cwd = scratch({ [config]: { server: SERVERS.stdio, suites } });
  const { stdout } = await mcpward(['run', '--config', config, '--only', 'behavioral'], { cwd });
  const failuresIn = (text) => text.match(/^ +(?:\$\.structuredContent|In step).*$/gm);
  const lines = Array.from(stdout.matchAll(/rerun │ (.*)/g), ([, line]) => line);
  expect(lines).toHaveLength(2);
  const shell = (line) =>
    new Promise((resolve) => {
      const script = `mcpward() { '${process.execPath}' '${CLI}' "$@"; }; ${line}`;
      execFile('sh', ['-c', script], { cwd }, (error, output) => resolve([error?.code, failuresIn(output)]));
    });
  expect(await Promise.all(lines.map(shell))).toEqual(failuresIn(stdout).map((failure) => [1, [failure]]));
});
