import { expect, it } from 'vitest';
import { replying, runSuites, tool } from '../support/suites.js';

const refused = { refused: true };

it('warns of a refusal that a slip in the arguments would cause', async () => {
  const step = (args, expected = refused) => ({ tool: 'sum', args, expect: expected });
  const capturing = { tool: 'sum', args: { a: 1, b: 1 }, capture: { total: '$.structuredContent.total' } };
  const { code, warned } = await runSuites([
    { scenario: 'misspelt', steps: [step({ a: 1, bb: 2 })] },
    { scenario: 'one brace', steps: [capturing, step({ a: 1, b: '{total}' })] },
    { scenario: 'left out', steps: [step({ a: 1 })] },
    { scenario: 'wrong type', steps: [step({ a: 1, b: '{two}' })] },
    { scenario: 'on purpose', steps: [step({ a: 1, bb: 2 }, { ...refused, jsonpath: { $: { $type: 'object' } } })] },
  ]);
  expect(code).toBe(0);
  expect(warned).toMatchObject([
    { case: 'misspelt', message: expect.stringContaining('it sends "bb" and not "b"') },
    { case: 'one brace', message: expect.stringContaining('and not the value of {{total}}') },
  ]);
});

it('warns of a misspelt optional name where the schema allows no others', async () => {
  const inputSchema = { type: 'object', properties: { priority: { enum: [1, 2] } }, additionalProperties: false };
  const script = replying({
    tools: [tool('file', { inputSchema })],
    calls: { file: () => ({ content: [], isError: true }) },
  });
  const cases = ['priorty', 'priority', 'admin'].map((name) => ({ name, args: { [name]: 9 }, expect: refused }));
  const { warned } = await runSuites([{ tool: 'file', cases }], { script });
  expect(warned).toMatchObject([{ case: 'priorty', message: expect.stringContaining('and not "priority"') }]);
});

it('warns of an error case that an unhandled exception meets', async () => {
  const errors = {
    node: "Cannot read properties of undefined (reading 'owner')",
    python: "Error executing tool get: 'owner'",
    hidden: 'Error executing tool get',
    deliberate: 'Only the owner may read note 7',
    KeyError: 'There is no note named KeyError',
  };
  const get = ({ name }, { script }) => ({ isError: true, content: [{ type: 'text', text: script.errors[name] }] });
  const script = replying({ errors, tools: [tool('get')], calls: { get } });
  const bare = { tool_is_error: true };
  const cases = [
    ...Object.keys(errors).map((name) => ({ name, args: { name }, expect: bare })),
    { name: 'runs code', args: { name: 'node', code: 'note.owner' }, expect: bare },
    { name: 'meant', args: { name: 'node' }, expect: { ...bare, jsonpath: { '$.content[0].text': errors.node } } },
  ];
  const { code, warned } = await runSuites([{ tool: 'get', cases }], { script });
  expect(code).toBe(0);
  expect(warned).toMatchObject([
    { case: 'node', message: expect.stringContaining('did not handle an exception: "Cannot read properties') },
    { case: 'python' },
  ]);
});

it('counts such a case as run', async () => {
  const { code, warned } = await runSuites([{ tool: 'sum', cases: [{ name: 'a', args: { x: 1 }, expect: refused }] }]);
  expect([code, warned.length]).toEqual([0, 1]);
});
