import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inferOutputShape } from '../../src/surface/output-shape/infer.js';
import { parseSurfaceText } from '../../src/surface/saved.js';
import { mcpwardJson, scratch } from '../support/cli.js';
import { cleanTool } from '../support/declarations.js';
import { scriptedServer } from '../support/scripted.js';
import { lines } from './support.js';

const text = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
const structured = (value) => ({ ...text(value), structuredContent: value });
const pin = (...results) => ({ tools: [], outputShapes: { t: inferOutputShape(results) } });
const pinValues = (values) => pin(...values.map(text));

it.each([
  ['values', [{ a: 1, b: 'x' }], [{ a: 2.5, b: '' }]],
  ['an empty list', [{ rows: [{ id: 1 }] }], [{ rows: [] }]],
  ['a null', [{ next: 'a' }], [{ next: null }, { next: 'b' }]],
  ['an optional field', [[{ id: 1, due: 'x' }, { id: 2 }]], [[{ id: 1 }]]],
  ['a field that is sometimes there', [{ id: 1, due: 'x' }], [{ id: 1 }, { id: 1, due: 'x' }]],
  ['dates as keys', [{ '2030-01-01': 3 }], [{ '2030-01-02': 4 }]],
  ['ids as keys', [{ user_1: { n: 1 } }], [{ user_2: { n: 1 }, user_3: { n: 1 } }]],
  ['codes as keys beside a field', [{ base: 'x', EUR: 1 }], [{ base: 'x', USD: 1 }]],
  ['names as keys of records', [{ ada: { age: 1 }, bob: { age: 2 } }], [{ eve: { age: 3 } }]],
  ['keys that differ between results', [{ tea: 1 }, { jam: 2 }], [{ ham: 3 }]],
  ['an empty map', [{ byDay: { '2030-01-01': 3 } }], [{ byDay: {} }]],
])('sees no drift in %s', (_, one, other) => {
  expect([...lines(pinValues(one), pinValues(other)), ...lines(pinValues(other), pinValues(one))]).toEqual([]);
});

it.each([
  [text({ rows: [{ id: 1, n: 1 }] }), text({ rows: [{ id: 1 }] }), 'fail', 'Result field "rows[].n" is gone.'],
  [structured({ id: 1 }), structured({ id: '1' }), 'fail', 'Result field "id" changed type from number to string.'],
  [text([1]), text({ rows: [1] }), 'fail', 'The result changed type from array to object.'],
  [text({ a_1: { x: 1, y: 'y' } }), text({ a_2: { y: 'y' } }), 'fail', 'Result field "*.x" is gone.'],
  [
    structured({ result: '{"a":1,"b":true}' }),
    structured({ result: '{"a":1}' }),
    'fail',
    'Result field "result.b" is gone.',
  ],
  [structured({ a: 1 }), text({ a: 1 }), 'fail', 'The result is now JSON in text, and was structuredContent.'],
  [
    { ...text({ a: 1, b: '' }), structuredContent: { result: '…' } },
    text({ a: 1 }),
    'fail',
    'Result field "b" is gone.',
  ],
  [text({ a: 1 }), text('a is 1'), 'fail', 'The result is now content that is not JSON, and was JSON in text.'],
  [text({ a: 1 }), text({ a: 1, toString: 'x' }), 'warn', 'Result field "toString" was added.'],
  [text({ a: 1 }), text({ a: null }), 'warn', 'Result field "a" was null in every result, and is pinned as number.'],
])('%j to %j', (before, after, status, message) => {
  const name = `${status === 'fail' ? '' : 'non'}breaking_output_shape_change`;
  expect(lines(pin(before), pin(after))).toEqual([`${status} ${name}: ${message}`]);
});

it('reads the shapes that the older mcpward pinned', () => {
  const field = (seen, ...types) => ({ seen, shape: { types } });
  const shape = {
    types: ['object'],
    objectCount: 3,
    properties: { id: field(3, 'number'), due: field(1, 'string'), next: field(3, 'null', 'string') },
  };
  const tools = { t: { descriptionHash: null, outputShape: { source: 'json-text', samples: 3, shape } } };
  const { outputShapes } = parseSurfaceText(JSON.stringify({ protocolVersion: '', meta: {}, tools }), 'lock').surface;
  expect(lines({ tools: [], outputShapes }, pin(text({ next: null })))).toEqual([
    'fail breaking_output_shape_change: Result field "id" is gone.',
  ]);
});

describe('on a server', () => {
  const idSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
  const writing = { annotations: { readOnlyHint: false } };
  const tools = [
    cleanTool('list_notes'),
    cleanTool('get_note', { inputSchema: idSchema }),
    cleanTool('add_note', writing),
    cleanTool('wipe_notes', writing),
  ];
  const calls = {
    // Whatever may vary does: a list that is empty, a null, an optional field and the keys of a map.
    list_notes: (_, { script }) => {
      script.turn = (script.turn ?? script.firstTurn) + 1;
      const note = { id: 'n-7', next: script.turn % 3 ? null : 'x', ...(script.turn % 8 > 3 && { due: 'x' }) };
      const value = { notes: [note], drafts: script.turn % 5 ? [] : [note], byDay: { [`2030-01-${script.turn}`]: 1 } };
      return { content: [{ type: 'text', text: JSON.stringify(value) }] };
    },
    get_note: ({ id }, { script }) =>
      id === 'n-7'
        ? { content: [{ type: 'text', text: JSON.stringify(script.note) }] }
        : { isError: true, content: [{ type: 'text', text: 'No such note' }] },
    add_note: (_, { script }) => ({ content: [{ type: 'text', text: 'Added' }], structuredContent: script.receipt }),
    wipe_notes: () => process.exit(1),
  };

  it('pins what the explorer and the suites reach, and fails only a real break', async () => {
    const cwd = scratch();
    const suites = [
      { tool: 'add_note', cases: [{ name: 'adds' }] },
      { tool: 'list_notes', cases: [{ name: 'lists' }] },
    ];
    const run = async (command, script, ...args) => {
      const { server } = await scriptedServer({
        tools,
        calls,
        firstTurn: 3,
        note: { title: 'Tea', words: 3 },
        receipt: { id: 1 },
        ...script,
      });
      writeFileSync(join(cwd, 'mcpward.yaml'), JSON.stringify({ server, suites, checks: { drift: { output: true } } }));
      return mcpwardJson([command, ...args], { cwd });
    };
    const lockfile = () => readFileSync(join(cwd, 'mcpward.lock.json'), 'utf8');
    const { report } = await run('baseline');
    const first = lockfile();
    expect(Object.keys(JSON.parse(first).outputShapes)).toEqual(['add_note', 'get_note', 'list_notes']);
    expect(first).not.toMatch(/Tea|2030|n-7/);
    expect(report.results).toContainEqual(
      expect.objectContaining({ id: 'drift/output-sampling', status: 'skip', location: 'wipe_notes' }),
    );

    expect(await run('diff', { firstTurn: 7 })).toMatchObject({ code: 0, failed: [], warned: [] });
    await run('baseline', { firstTurn: 7 });
    expect(lockfile()).toBe(first);

    const partial = await run('run', {}, '--case', 'lists', '--only', 'drift,behavioral');
    expect(partial.report.results.find(({ location }) => location === 'add_note')).toMatchObject({
      status: 'skip',
      message: expect.stringContaining('only some of the cases were run'),
    });

    for (const command of ['diff', 'run']) {
      const { failed } = await run(command, { note: { title: 'Tea', words: '3' }, receipt: { key: 1 } });
      expect(failed.map(({ id, location, pointer }) => [id, location, pointer])).toEqual([
        ['drift/breaking_output_shape_change', 'add_note', '/result/id'],
        ['drift/breaking_output_shape_change', 'get_note', '/result/words'],
      ]);
    }
  });
});
