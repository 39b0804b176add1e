import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { mcpward, scratch } from '../support/cli.js';
import { STATELESS, scriptedServer } from '../support/scripted.js';
import { replying, runSuites } from '../support/suites.js';

const text = (value) => ({ content: [{ type: 'text', text: value }] });
const suite = (args, more) => ({
  tool: 'reply',
  cases: [{ name: 'case', args, expect: { golden: 'g/a.json', ...more } }],
});
const saved = ({ cwd }) => readFileSync(join(cwd, 'g/a.json'), 'utf8');

it('writes a missing golden locally, with no metadata, secret or masked value', async () => {
  const args = {
    content: [
      { type: 'text', text: '{"id":1,"at":"noon"}', _meta: { trace: 1 } },
      { type: 'text', text: 'from ${SOME_VALUE} with password=made-up-word at {{canary.url}}' },
    ],
    structuredContent: { rows: [{ at: 1 }, { at: 2 }], apiKey: 'made-up', _meta: 'data' },
    isError: false,
    _meta: { trace: 2 },
  };
  const suites = [suite(args, { golden_mask: ['$.content[0].json.at', '$..rows[*].at'] })];
  const env = { SOME_VALUE: 'x9Qk2-made-up-7Lm' };
  const run = await runSuites(suites, { env, script: replying({ revisions: STATELESS }) });
  expect([run.code, run.of('case')]).toEqual([0, expect.arrayContaining(['golden: warn'])]);
  expect(JSON.parse(saved(run))).toEqual({
    content: [
      { type: 'text', json: { id: 1, at: '<masked>' } },
      {
        type: 'text',
        text: expect.stringMatching(/^from \[redacted\] with password=\[redacted\] at .*:\{\{canary.port\}\}$/i),
      },
    ],
    structuredContent: { rows: [{ at: '<masked>' }, { at: '<masked>' }], apiKey: '[redacted]', _meta: 'data' },
  });

  args.content[0].text = '{"at":"night","id":1}';
  const again = await runSuites(suites, {
    env: { SOME_VALUE: 'Zp4-other-made-up', CI: 'true' },
    files: { 'g/a.json': saved(run) },
  });
  expect([again.code, again.warned]).toMatchObject([
    0,
    [{ message: expect.stringMatching(/equals the golden.*not compared.*\$\.structuredContent\.apiKey/) }],
  ]);
});

it('masks both copies of a value, and warns of a mask that matches nothing', async () => {
  const answer = (id) => ({ ...text(JSON.stringify({ id, title: 'A' })), structuredContent: { id, title: 'A' } });
  // As 1.0.0 saved it: the copy in the text was left unmasked.
  const files = { 'g/a.json': { ...answer(1), structuredContent: { id: '<masked>', title: 'A' } } };
  const suites = [suite(answer(2), { golden_mask: ['$..id'] }), suite(answer(3), { golden_mask: ['$..id', '$.typo'] })];
  const { failed, warned, of } = await runSuites(suites, { files });
  expect([failed, warned]).toMatchObject([[], [{ message: expect.stringContaining('$.typo matches nothing') }]]);
  expect(of('case')).toContain('golden: pass');
});

it('keeps a whole text masked beside a mask that reaches into it', async () => {
  const files = { 'g/a.json': text('<masked>') };
  const masks = ['$..id', '$.content[0].text'];
  const suites = [masks, masks.toReversed()].map((mask) => suite(text('{"id":1,"at":2}'), { golden_mask: mask }));
  const { failed, of } = await runSuites(suites, { files });
  expect([failed, of('case')]).toEqual([[], expect.arrayContaining(['golden: pass'])]);
});

it('fails a missing golden in CI, and writes nothing', async () => {
  const run = await runSuites([suite(text('a'))], { env: { CI: 'true' } });
  expect([run.code, existsSync(join(run.cwd, 'g'))]).toEqual([1, false]);
});

it('shows a mismatch as a diff, and leaves the file alone', async () => {
  const run = await runSuites([suite(text('new'))], { files: { 'g/a.json': text('old') } });
  expect(run.failed[0].evidence.lineDiff.filter(({ change }) => change !== 'same')).toEqual([
    { change: 'removed', text: expect.stringContaining('"old"') },
    { change: 'added', text: expect.stringContaining('"new"') },
  ]);
  expect(saved(run)).toContain('old');
});

it('updates a golden once, and never from a call that went wrong', async () => {
  const suites = [suite({ isError: true }), suite(text('new')), suite(text('other'))];
  const run = await runSuites(suites, { files: { 'g/a.json': '{ damaged' }, args: ['--update-golden'] });
  expect(JSON.parse(saved(run))).toEqual(text('new'));
  expect(
    run
      .of('case')
      .filter((result) => result.startsWith('golden'))
      .sort(),
  ).toEqual(['golden: fail', 'golden: pass', 'golden: skip']);
});

it('reads a golden as people save it', async () => {
  const file = '\ufeff{\r\n\t"isError": false, "content": [{ "text": "\\u00e9", "type": "text" }]\r\n}';
  expect((await runSuites([suite(text('é'))], { files: { 'g/a.json': file } })).of('case')).toContain('golden: pass');
});

it.each([
  ['', 'it is not JSON'],
  ['{ "content": [', 'it is not JSON'],
  ['<<<<<<< HEAD\n{}\n=======\n', 'it is not JSON'],
])('refuses the damaged golden %j', async (content, cause) => {
  const { server } = await scriptedServer(replying());
  const cwd = scratch({ 'mcpward.yaml': { server, suites: [suite({})] }, 'g/a.json': content });
  const { code, stdout, stderr } = await mcpward(['run', '--only', 'behavioral'], { cwd });
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(`the golden g/a.json is damaged: ${cause}`)]);
  expect(saved({ cwd })).toBe(content);
});

it('warns of a mask that leaves nothing to compare', async () => {
  const files = { 'g/a.json': text('old') };
  const { warned } = await runSuites([suite(text('new'), { golden_mask: ['$..*'] })], { files });
  expect(warned).toMatchObject([{ message: expect.stringContaining('leaves nothing to compare') }]);
});
