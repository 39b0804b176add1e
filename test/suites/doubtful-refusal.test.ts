import { expect, it } from 'vitest';
import { runSuites } from '../support/suites.js';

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

it('counts such a case as run', async () => {
  const { code, warned } = await runSuites([{ tool: 'sum', cases: [{ name: 'a', args: { x: 1 }, expect: refused }] }]);
  expect([code, warned.length]).toEqual([0, 1]);
});
