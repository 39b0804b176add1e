import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadConfig } from '../../src/config/load.js';
import { requestOf } from '../../src/suites/request.js';
import { mcpward, scratch } from '../support/cli.js';

const SERVER = 'server: { command: never-started }\n';
const suiteWith = (line) => `- tool: echo\n  cases:\n    - name: a case\n      ${line}\n`;

async function load(suites, files) {
  const folder = scratch({ 'mcpward.yaml': `${SERVER}suites: ${suites}\n`, ...files });
  return (await loadConfig(join(folder, 'mcpward.yaml'), { env: {} })).settings.suites;
}

it.each([
  ['expect: { tool_is_eror: true }', 'Did you mean "tool_is_error"'],
  ['expects: {}', 'Did you mean "expect"'],
  ['expect: { golden: }', 'golden must be text, not nothing'],
  ['expect: { jsonpath: }', 'jsonpath has no value'],
  ['args: [1]', 'must be a map'],
  ['expect: { jsonpath: { $.a: { $contain: x } } }', 'did you mean "$contains"'],
  ['expect: { jsonpath: { $.a: { $not: { $gt: 1, lt: 2 } } } }', 'did you mean "$lt"'],
  ['expect: { jsonpath: { $.a: { $not: { contains: x } } } }', 'a matcher starts with $; did you mean "$contains"'],
  ['jsonpath: { $.a: 1 }', 'Check its spelling and its indentation'],
  ['expect: { jsonpath: { $.a: { $matches: "(" } } }', 'Invalid regular expression'],
  ['expect: { jsonpath: { $.a: { $gt: "5" } } }', '$gt takes a number'],
  ['expect: { jsonpath: { $.a: { $length: long } } }', '$length takes a number or a matcher'],
  ['expect: { jsonpath: { $.a: { $type: str } } }', '$type takes one of'],
  ['expect: { jsonpath: { $.a: { $exists: no } } }', '$exists takes true or false'],
  ['expect: { jsonpath: { $.a: { $exists: false, $gt: 1 } } }', 'leaves no value'],
  ['expect: { jsonpath: { $.a: { $not: { b: { $gt: 1 } } } } }', 'inside a plain value'],
  ['expect: { jsonpath: { "$.a[0": { $exists: false } } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a.": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$a": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a[]": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a[?(@.b ==)]": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a[?(@.b = 1)]": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a[?(@.b == tea)]": 1 } }', 'the word tea without quotes'],
  ['expect: { jsonpath: { "$.a[?(@.b 1)]": 1 } }', 'lacks an operator'],
  ['expect: { jsonpath: { "$.a[?(@.b =~ /x/)]": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a[?@.b == []]": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.@type": 1 } }', 'malformed JSONPath'],
  ['expect: { jsonpath: { "$.a[?match(@.b)]": 1 } }', 'takes 2 arguments'],
  ['capture: { id: "$.a]" }', 'malformed JSONPath'],
  ['capture: { canary.url: $.a }', 'cannot name a capture'],
  ['args: { id: "{{canary.uri}}" }', 'did you mean {{canary.url}}'],
  ['args: { id: {{id}} }', '{{id}} needs quotes'],
  ['args: { id: .inf }', 'is no JSON number'],
  ['retry: { for_ms: 100 }', 'retry needs an expectation'],
  ['expect: { distinct: $.id }', 'needs parallel'],
  ['parallel: 1000', 'at most 256'],
  ['expect: { http_status: 403, tool_is_error: true }', 'carries no result'],
  ['expect: { listed: maybe }', 'must be true or false'],
  ['expect: { listed: "{{shown}}" }', 'only a column of each'],
  ['expect: { elicited: { "$.[": 1 } }', 'malformed JSONPath'],
  ['expect: { progress: { $gtt: 1 } }', 'did you mean "$gt"'],
  ['sample: { text: hello }', 'a result that has content'],
  ['each: []', 'must not be empty'],
  ['each: [{ a.b: 1 }]', 'cannot name a column'],
  ['args: { id: "{{random.uid}}" }', 'did you mean {{random.uuid}}'],
  ['expect: { tool_is_error: true, protocol_error_code: 1 }', 'refused: true'],
  ['expect: { golden_mask: [$.a] }', 'needs a golden'],
  ['retry: { for_ms: 9 }\n      expect: { golden: a.json }', 'A golden is written from the first answer'],
  ['parallel: 2\n      expect: { elicited: { message: "{{random.int}}" } }', 'which call a request belongs to'],
  ['expect: { canary_reached: false }', 'needs {{canary.url}}'],
])('refuses %s on its line', async (line, words) => {
  const error = await load('[a.yaml]', { 'a.yaml': suiteWith(line) }).catch((caught) => caught);
  expect(error.message).toContain(words);
  expect(error.source).toMatchObject({ file: expect.stringMatching(/a\.yaml$/), line: 4 });
});

it.each([
  ['[suites/*.yaml]', {}, 'no suite file matches suites/*.yaml'],
  ['[a.yaml]', { 'a.yaml': '' }, 'must be a list'],
  ['[{ cases: [] }]', {}, 'exactly one of'],
  ['[{ scenario: 1, tags: [1, 2, 3], steps: [{ tol: t }] }]', {}, 'Did you mean "tool"'],
  ['[{ tool: 1, tags: [1, 2, 3, 4], cases: [{ nam: t }] }]', {}, 'Did you mean "name"'],
  ['[{ name: s }]', {}, 'or a scenario with "steps"'],
  ['[{ scenario: s }]', {}, 'steps is required'],
  [
    '[{ scenario: a, steps: [{ tool: t, capture: { id: $.id } }] }, { scenario: b, steps: [{ resource: "{{id}}" }] }]',
    {},
    "no earlier step captures it\nA scenario's captures end with it",
  ],
  ['[{ scenario: s, step: [] }]', {}, 'Did you mean "steps"'],
  ['[{ scenario: s, steps: [{ tool: t, prompt: p }] }]', {}, 'exactly one of'],
  ['[{ scenario: s, steps: [{ run: node seed.js }] }]', {}, 'must be a list'],
  ['[{ scenario: s, steps: [{ run: [node], as: reader }] }]', {}, 'does not apply to a program'],
  ['[{ scenario: s, steps: [{ complete: { argument: a } }] }]', {}, 'either prompt or resource'],
  [
    '[{ scenario: s, each: [{ a: 1 }, { b: 1 }], steps: [{ tool: t, args: { a: "{{a}}" } }] }]',
    {},
    'the row on line 2 lacks it',
  ],
  [
    '[{ scenario: s, each: [{ a: 1 }], steps: [{ tool: t, expect: { refused: "{{a}}" } }] }]',
    {},
    'refused cannot be 1',
  ],
  [
    '[{ scenario: s, steps: [{ tool: t, capture: { a: $ } }] }, { scenario: u, steps: [{ resource: "{{a}}" }] }]',
    {},
    'no earlier step captures it',
  ],
  ['[{ resource: "a://b", cases: [{ name: x, args: { a: 1 } }] }]', {}, 'takes no args'],
  ['[{ prompt: p, cases: [{ name: x, expect: { tool_is_error: true } }] }]', {}, 'tools only'],
  ['[{ tool: t, cases: [{ name: x, args: { a: "{{a}}" }, capture: { a: $ } }] }]', {}, 'no earlier case captures'],
])('refuses suites: %s', async (suites, files, words) => {
  await expect(load(suites, files)).rejects.toThrow(words);
});

it.each([
  ['args: ["{{server.name}}"]', undefined],
  ['args: ["{{server.prot}}"]', '{{server.prot}} is unknown'],
  ['env: { DB: "{{server.tmp}}/db" }', '{{server.tmp}} is unknown'],
  ['url: "http://{{server.host}}/mcp"', '{{server.host}} is unknown'],
])("tells a misspelt placeholder from a server's own template: %s", async (keys, refusal) => {
  const folder = scratch({ 'mcpward.yaml': `server: { command: never-started, ${keys} }` });
  const { message } = await loadConfig(join(folder, 'mcpward.yaml'), { env: {} }).catch((error) => error);
  expect(message).toEqual(refusal && expect.stringContaining(refusal));
});

it('exits 2 on a bad suite, before the server starts', async () => {
  const cwd = scratch({ 'mcpward.yaml': `${SERVER}suites: [a.yaml]`, 'a.yaml': suiteWith('args: { id: {{id}} }') });
  const { code, stderr } = await mcpward(['run'], { cwd });
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/^[^\n]*a\.yaml:4:\d+: \{\{id\}\} needs quotes around it\n$/),
  ]);
});

it('reads each file once, in order, with paths relative to it', async () => {
  const files = Object.fromEntries(
    ['b', 'a', 'setup'].map((name) => [`é (1)/${name}.yaml`, suiteWith('expect: { golden: g.json }')]),
  );
  const suites = await load('["é (1)/setup.yaml", "*/*.yaml", "*.yaml"]', files).catch((error) => error.message);
  expect(suites).toContain('no suite file matches *.yaml');
  const loaded = await load('["é (1)/setup.yaml", "*/*.yaml"]', files);
  expect(loaded.map(({ source }) => source.file.split('/').at(-1))).toEqual(['setup.yaml', 'a.yaml', 'b.yaml']);
  expect(loaded[0].scenarios[0].steps[0].expectations[0].value.file).toMatch(/é \(1\).g\.json$/);
});

it('reads a file as people save it', async () => {
  const text = `\ufeff- prompt: 404
  cases:
    - &base
      name: 1.10
      args: { version: 1.10, day: 2026-01-02, __proto__: x }
    - <<: *base
      name: 2026-01-02
      expect:
`.replaceAll('\n', '\r\n');
  const [{ callee, scenarios }] = await load('[a.yaml]', { 'a.yaml': text });
  expect([callee.name, ...scenarios.map((each) => each.name)]).toEqual(['404', '1.10', '2026-01-02']);
  const [step] = scenarios[1].steps;
  expect(JSON.stringify(requestOf(step, step.action, new Map()).args)).toBe(
    '{"version":"1.10","day":"2026-01-02","__proto__":"x"}',
  );
});

it("lets a server's own suite use a capture of a top-level one", async () => {
  const own = { tool: 'echo', cases: [{ name: 'a case', args: { id: '{{id}}' } }] };
  const shared = { tool: 'echo', cases: [{ name: 'a case', capture: { id: '$.id' } }] };
  const folder = scratch({
    'mcpward.yaml': { servers: { a: { command: 'never-started', suites: [own] } }, suites: [shared] },
  });
  const [{ settings }] = (await loadConfig(join(folder, 'mcpward.yaml'), { env: {} })).servers;
  const [first, second] = settings.suites.map(({ scenarios }) => scenarios[0]);
  expect([first.key, second.key, [...second.needs.keys()]]).toEqual(['a case', 'a case (2)', ['id']]);
});

it('refuses a link that leads nowhere among the files of a glob', async () => {
  const folder = scratch({ 'mcpward.yaml': `${SERVER}suites: ["s/*.yaml"]`, 's/a.yaml': suiteWith('') });
  const load = () =>
    loadConfig(join(folder, 'mcpward.yaml'), { env: {} }).then(({ settings }) => settings.suites.length);
  symlinkSync('a.yaml', join(folder, 's/b.yaml'));
  symlinkSync('gone', join(folder, 's/other.txt'));
  expect(await load()).toBe(2);
  symlinkSync('gone', join(folder, 's/c.yaml'));
  await expect(load()).rejects.toThrow('c.yaml');
});

it.each([
  ['as: raeder', {}, /a\.yaml:4:7: the server has no identity "raeder"\s+Did you mean "reader"/],
  ['args: { a: "{{server.tmpdir}}" }', {}, /a\.yaml:4:\d+: \{\{server.tmpdir\}\} has no value/],
  ['tags: [smoke]', { tags: ['smok'] }, /no case has the tag "smok"\s+Did you mean "smoke"/],
  ['', { upTo: 'other' }, /no case matches "other"/],
])('refuses %s with %j before the server starts', async (line, options, message) => {
  const server = { command: 'never-started', identities: { reader: { env: { ROLE: 'reader' } } } };
  const folder = scratch({ 'mcpward.yaml': { server, suites: ['a.yaml'] }, 'a.yaml': suiteWith(line) });
  const args = Object.entries(options).flatMap(([key, value]) => [key === 'tags' ? '--tag' : '--up-to', value].flat());
  const { code, stderr } = await mcpward(['run', ...args], { cwd: folder });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
