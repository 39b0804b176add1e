import { beforeAll, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { mcpward, scratch } from '../support/cli.js';
import { BOTH_ERAS, DEFAULTS, scriptedServer } from '../support/scripted.js';
import { callsIn, readOnly, replying, runSuites, tool } from '../support/suites.js';

const script = replying({
  tools: ['crash', 'hang', 'block', 'fail', 'wipe', 'visit', 'visit_later'].map((name) => tool(name)),
  calls: {
    crash: () => process.stderr.write('out of luck', () => process.exit(3)) && new Promise(() => {}),
    hang: () => new Promise(() => {}),
    block: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
    fail: (_, peer) => peer.fail(-32000, 'Busy', { retry: 5 }),
    visit: async ({ url }) => ({ content: [], isError: (await fetch(url)).ok }),
    visit_later: async ({ url, now }, { session }) => {
      if (now) await fetch(session.url);
      session.url = url;
      return { content: [] };
    },
  },
});
const one = (name, caseName, entry) => ({ tool: name, cases: [{ name: caseName, ...entry }] });

describe('how a call ends', () => {
  const ANSWERS = {
    success: ['reply', {}],
    isError: ['reply', { isError: true }],
    error: ['fail', {}],
    crash: ['crash', {}],
  };
  const EXPECTATIONS = [
    [undefined, ['success']],
    [{ jsonpath: { '$.absent': { $exists: false } } }, ['success']],
    [{ tool_is_error: false }, ['success']],
    [{ tool_is_error: true }, ['isError']],
    [{ jsonpath: { '$.isError': true } }, ['isError']],
    [{ protocol_error_code: -32000, jsonpath: { '$.data.retry': 5 } }, ['error']],
    [{ protocol_error_code: -32602 }, []],
    [{ refused: true }, ['isError', 'error']],
  ];
  let run: Awaited<ReturnType<typeof runSuites>>;
  beforeAll(async () => {
    const suites = EXPECTATIONS.flatMap(([expected], index) =>
      Object.entries(ANSWERS).map(([kind, [name, args]]) => one(name, `${index} ${kind}`, { args, expect: expected })),
    );
    run = await runSuites(suites, { script });
  });

  for (const [index, [expected, passing]] of EXPECTATIONS.entries()) {
    it(`${JSON.stringify(expected)} passes on ${passing.join(' and ') || 'none'}, and else fails once`, () => {
      for (const kind of Object.keys(ANSWERS)) {
        const statuses = run.resultsOf(`${index} ${kind}`).map(({ status }) => status);
        if (passing.includes(kind)) expect(new Set(statuses), kind).toEqual(new Set(['pass']));
        else
          expect(
            statuses.filter((status) => status !== 'skip'),
            kind,
          ).toEqual(['fail']);
      }
    });
  }

  it('shows what a crashed server last wrote', () => {
    expect(run.resultsOf('0 crash')[0].evidence.stderr).toContain('out of luck');
  });

  it.each(['hang', 'block'])('fails a %s that the case would accept as a refusal, and goes on', async (name) => {
    const suites = [one(name, 'hangs', { expect: { refused: true } }), one('reply', 'next')];
    const { of } = await runSuites(suites, { script, config: { timeouts: { call_ms: 1500 } } });
    expect([of('hangs'), of('next')]).toEqual([['tool-is-error: fail'], ['tool-is-error: pass']]);
  });

  it('lays a death just after an answer on the case that was answered', async () => {
    const dying = replying({
      tools: [tool('last_words')],
      calls: { last_words: (_, { session }) => Object.assign(session, { isDying: true }) && { content: [] } },
      methods: { ping: (_, { session }) => (session.isDying ? process.exit(1) : {}) },
    });
    const suites = [one('last_words', 'dies'), one('reply', 'next')];
    const { of, failed } = await runSuites(suites, { script: dying });
    expect(failed).toMatchObject([{ case: 'dies', message: expect.stringContaining('and then the server died') }]);
    expect(of('next')).toEqual(['tool-is-error: pass']);
  });

  it.each([
    ['soon after a read', 20, ['late', 'reply', 'reply']],
    ['soon after a write', 1, ['late_write', 'quick']],
    ['during shutdown', undefined, ['reply', 'late']],
  ])('lays a crash that comes %s on the call that caused it', async (_, ms, tools) => {
    const late = replying({
      ms,
      tools: [readOnly('late'), tool('late_write'), readOnly('quick')],
      calls: {
        // The write's crash waits for the next call, so that a busy machine cannot change their order.
        late_write: (_, { session }) => Object.assign(session, { hasWritten: true }) && { content: [] },
        quick: (_, peer) => (peer.session.hasWritten ? peer.script.calls.late(_, peer) : { content: [] }),
        late: (_, { script: { ms } }) => {
          const crash = () => {
            throw new Error('too late');
          };
          if (ms) setTimeout(crash, ms);
          else process.stdin.removeAllListeners('end').on('end', () => process.exit(3));
          return { content: [] };
        },
      },
    });
    const suites = tools.map((name, index) => one(name, `${name} ${index}`));
    const { failed } = await runSuites(suites, { script: late, only: ms === 20 ? [] : ['behavioral'] });
    expect(failed).toMatchObject([
      {
        location: tools.find((name) => name.startsWith('late')),
        message: expect.stringContaining('then the server died'),
      },
    ]);
  });

  it('blames no case on a server that always ends with an error', async () => {
    const sour = replying({ start: () => process.on('exit', () => process.reallyExit(1)) });
    expect((await runSuites([one('reply', 'lives')], { script: sour })).code).toBe(0);
  });

  it.each([
    [[one('wipe', 'forbidden')], 'never_call'],
    [[{ tool: 'reply', cases: [] }], 'the suites have none'],
  ])('exits 2 when no case of %j ran', async (suites, reason) => {
    const { code, report } = await runSuites(suites, { script, config: { never_call: ['wipe'] } });
    expect([code, report.servers[0].error]).toEqual([2, expect.stringContaining(reason)]);
  });

  it('blames no case on a server that dies of any ping', async () => {
    const frail = replying({ methods: { ping: () => process.exit(1) } });
    expect((await runSuites([one('reply', 'lives')], { script: frail })).of('lives')).toEqual(['tool-is-error: pass']);
  });

  it('fails a crash and a missing tool when only another rule is selected', async () => {
    const entry = { expect: { jsonpath: { '$.absent': { $exists: false } } } };
    const suites = [one('crash', 'dies', entry), one('absent', 'is missing', entry)];
    const { of, code } = await runSuites(suites, { script, only: ['behavioral/jsonpath'] });
    expect([code, of('dies'), of('is missing')]).toEqual([1, ['jsonpath: fail'], ['jsonpath: fail']]);
  });
});

describe('one run of many suites', () => {
  const structured = (structuredContent) => ({ structuredContent });
  let run: Awaited<ReturnType<typeof runSuites>>;
  beforeAll(async () => {
    const [, sum] = DEFAULTS.tools;
    const typed = { ...script, tools: [...script.tools, { ...sum, name: 'typed', inputSchema: { type: 'object' } }] };
    typed.calls = { ...script.calls, typed: script.calls.reply };
    typed.methods = {
      'prompts/get': ({ arguments: args }) => ({
        messages: [{ role: 'user', content: { type: 'text', text: JSON.stringify(args) } }],
      }),
    };
    const fits = { output_matches_schema: true };
    const suites = [
      one('typed', 'fits', { args: structured({ total: 1 }), expect: fits }),
      one('typed', 'does not fit', { args: structured({ total: '1' }), expect: fits }),
      one('typed', 'has no structure', { expect: fits }),
      one('reply', 'has no schema', { args: structured({}), expect: fits }),
      one('replay', 'misspelt', { expect: { refused: true } }),
      one('purge', 'hidden', { expect: { refused: true } }),
      one('absent', 'unknown on purpose', { expect: { protocol_error_code: -32602 } }),
      one('wipe', 'forbidden', { capture: { wiped: '$' } }),
      one('reply', 'captures', {
        args: structured({ id: 7, odd: { $gt: "it's (1)" }, note: 'welcome' }),
        capture: { id: '$..id', odd: '$.structuredContent.odd', word: '$..odd.*', note: '$..note', lost: '$.lost' },
      }),
      one('reply', 'uses them', {
        args: structured({ id: '{{id}}', odd: '{{ odd }}', text: 'n{{id}} {{{{id}}}} {{7*7}}', list: ['{{word}}'] }),
        expect: {
          jsonpath: {
            '$.structuredContent.id': { $type: 'integer', $gte: '{{id}}' },
            '$.structuredContent.odd': '{{odd}}',
            '$.structuredContent.text': { $matches: '^n7 \\{\\{id\\}\\} \\{\\{7\\*7\\}\\}$' },
            "$.structuredContent.list[?(@ == '{{word}}')]": { $matches: '^{{word}}$' },
          },
        },
      }),
      one('reply', 'needs the lost one', { args: { value: '{{lost}}' } }),
      one('reply', 'needs the forbidden one', { args: { value: '{{wiped}}' } }),
      {
        prompt: 'greeting',
        cases: [
          {
            name: 'a prompt',
            args: { person: '{{id}}', age: 3 },
            expect: { jsonpath: { '$.messages[0].content.json': { person: '7', age: '3' } } },
          },
        ],
      },
      { tool: 'summ', cases: [] },
      { prompt: 'greting', cases: [{ name: 'a misspelt prompt' }] },
      { resource: 'note://{{note}}', cases: [{ name: 'a resource', expect: { jsonpath: { '$..text': 'Welcome.' } } }] },
      { resource: 'note://none', cases: [{ name: 'no resource' }] },
      one('reply', 'twice', { args: { isError: true } }),
      one('reply', 'twice', { args: { isError: true } }),
      one('reply', 'guarded', { args: { url: '{{canary.url}}' } }),
      one('visit', 'reached, then refused', {
        args: { url: 'http://localhost:{{canary.port}}/a' },
        expect: { tool_is_error: true },
      }),
      one('visit', 'reached on purpose', {
        args: { url: '{{canary.url}}' },
        expect: { refused: true, canary_reached: true },
      }),
      one('reply', 'not reached', { args: { url: '{{canary.url}}' }, expect: { canary_reached: true } }),
      one('visit_later', 'reached late', { args: { url: '{{canary.url}}' } }),
      one('visit_later', 'sets it off', { args: { now: true } }),
      one('reply', 'fails to capture again', { args: { isError: true }, capture: { id: '$.id' } }),
      one('reply', 'gets no stale value', { args: { id: '{{id}}' } }),
    ];
    run = await runSuites(suites, { script: typed, config: { never_call: ['wi*'] } });
  });
  const messageOf = (name) =>
    run
      .resultsOf(name)
      .map(({ message }) => message)
      .join('\n');

  it('holds structuredContent to the output schema', () => {
    expect(run.of('fits')).toContain('output-schema: pass');
    for (const name of ['does not fit', 'has no structure', 'has no schema']) {
      expect(run.of(name)).toContain('output-schema: fail');
    }
    expect(messageOf('does not fit')).toContain('structuredContent/total must be number');
  });

  it('names the nearest tool or prompt, unless a protocol error is expected', () => {
    const missing = run.failed.filter(({ id }) => id === 'behavioral/tool-exists');
    expect(Object.fromEntries(missing.map(({ location, actual }) => [location, actual]))).toEqual({
      replay: 'reply',
      summ: 'sum',
      greting: 'greeting',
    });
    expect(run.of('hidden')).toEqual(['tool-is-error: pass']);
    expect(run.warned).toMatchObject([{ id: 'behavioral/tool-exists', location: 'purge' }]);
    expect(run.of('misspelt')).toEqual(['tool-is-error: skip']);
    expect(run.of('unknown on purpose')).toEqual(['protocol-error: pass']);
  });

  it('lets never_call win', () => {
    expect(run.of('forbidden')).toEqual(['tool-is-error: skip', 'capture: skip']);
    expect(messageOf('forbidden')).toContain('never_call');
    expect(callsIn(run)).not.toContain('wipe');
  });

  it('passes captures on with their type, and as plain data', () => {
    expect(run.of('uses them')).toEqual(['tool-is-error: pass', ...Array(4).fill('jsonpath: pass')]);
  });

  it('skips a case that needs a failed capture, and says which', () => {
    expect(run.of('captures').filter((result) => result.endsWith('fail'))).toEqual(['capture: fail']);
    for (const name of ['needs the lost one', 'needs the forbidden one', 'gets no stale value']) {
      expect(run.of(name)).toEqual(['tool-is-error: skip']);
    }
    expect(messageOf('needs the lost one')).toContain('{{lost}}, which "captures" failed to capture');
  });

  it('gets prompts and reads resources', () => {
    expect(run.of('a prompt')).toEqual(['protocol-error: pass', 'jsonpath: pass']);
    expect(run.of('a resource')).toEqual(['protocol-error: pass', 'jsonpath: pass']);
    expect(run.of('no resource')).toEqual(['protocol-error: fail']);
  });

  it('keeps two cases of one name apart', () => {
    expect(run.of('twice')).toEqual(['tool-is-error: fail', 'tool-is-error: fail']);
  });

  it('watches the canary, however and whenever it is reached', () => {
    const names = ['guarded', 'reached, then refused', 'reached on purpose', 'not reached', 'reached late'];
    expect(names.map((name) => run.of(name))).toEqual(
      ['pass', 'fail', 'pass', 'fail', 'fail'].map((status) => ['tool-is-error: pass', `canary: ${status}`]),
    );
  });
});

describe('--case', () => {
  const suites = [
    one('echo', 'first', { args: { text: 'a' }, capture: { text: '$..text' } }),
    one('wipe', 'unrelated'),
    one('sum', 'acts on it', { args: { a: 1, b: '{{text}}' }, expect: { refused: true } }),
    one('reply', 'second', { args: { text: '{{text}}' }, capture: { again: '$.text' } }),
    one('reply', 'third', { args: { text: '{{again}}' } }),
    one('wipe', 'third of its kind'),
  ];

  it('runs the named case and those that capture or use what it needs', async () => {
    const run = await runSuites(suites, { script, args: ['--case', 'third'] });
    expect([run.code, callsIn(run)]).toEqual([0, ['echo', 'sum', 'reply', 'reply']]);
    expect(run.stdout).toContain('Left out 1 earlier case that may change state');
  });

  it('takes a tool, a pattern or part of a name', async () => {
    const run = await runSuites(suites, { script, args: ['--case', 'ech?', '--case', 'related'] });
    expect(callsIn(run)).toEqual(['echo', 'wipe']);
  });

  it('refuses a pattern that picks nothing', async () => {
    const cwd = scratch({ 'mcpward.yaml': { server: { command: 'never-started' }, suites } });
    const { code, stderr } = await mcpward(['run', '--case', 'thrid'], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/no case matches "thrid"\s+Did you mean "third"/)]);
  });
});

it('shows a failed assertion on its own line, in the console and in SARIF', async () => {
  const { server } = await scriptedServer();
  const cwd = scratch({
    'mcpward.yaml': `${stringify({ server })}suites: [suites/*.yaml]\n`,
    'suites/echo.yaml': `- tool: echo
  cases:
    - name: greets
      args: { text: hello }
      expect:
        jsonpath:
          $.content[0].type: text
          $.content[0].text: goodbye
`,
  });
  const run = (...args) => mcpward(['run', '--only', 'behavioral', ...args], { cwd });
  const [text, sarif] = await Promise.all([run(), run('--reporter', 'sarif')]);
  expect(text.stdout).toMatch(
    /suites\/echo\.yaml:8.*\$\.content\[0\]\.text: goodbye.*expected │ "goodbye".*actual │ "hello"/s,
  );
  expect(JSON.parse(sarif.stdout).runs[0].results.map(({ locations }) => locations[0].physicalLocation)).toMatchObject([
    { artifactLocation: { uri: 'suites/echo.yaml' }, region: { startLine: 8 } },
  ]);
});

it('fails a crash in the second era, though the data of the first is its cause', async () => {
  const save = () => {
    const { existsSync, writeFileSync } = process.getBuiltinModule('fs');
    if (existsSync('data')) process.exit(3);
    writeFileSync('data', '');
    return { content: [] };
  };
  const script = replying({ revisions: BOTH_ERAS, tools: [tool('save')], calls: { save } });
  const { failed } = await runSuites([{ tool: 'save', cases: [{ name: 'saves' }] }], { script });
  expect(failed).toMatchObject([{ case: 'saves', message: expect.stringContaining('with protocol 2025-11-25') }]);
});
