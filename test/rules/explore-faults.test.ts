import { describe, expect, it } from 'vitest';
import { runConfig } from '../support/cli.js';
import {
  exploreScript,
  integer,
  lister,
  messagesOf,
  positive,
  READ_ONLY,
  refuse,
  say,
  text,
  tool,
  verdictsOf,
} from '../support/explored.js';
import { scriptedServer } from '../support/scripted.js';

const ROWS = [1, 2, 3, 4, 5, 6, 7].map((id) => ({ id }));
const LONG_ROWS = Array.from({ length: 20 }, (_, id) => ({ id }));

/** A server in which each entry has one fault, or its healthy twin. */
function server(isBuggy) {
  const [tasks, values] = [new Map(), new Map()];
  const [pets, chores] = [[], ['wash', 'sweep']];
  let cursors = 0;
  const from = (start, next) => ({ rows: ROWS.slice(start, start + 3), ...(start < 4 && { nextCursor: next }) });
  const handlers = {
    list_same: ({ cursor = 0 }) =>
      say(isBuggy ? from(0, `c${++cursors}`) : from(+cursor || 0, `${(+cursor || 0) + 3}`)),
    list_refusing: ({ cursor }) => (cursor && isBuggy ? refuse('Invalid cursor') : say(from(cursor ? 4 : 1, 'c'))),
    list_short: ({ cursor }) => say({ ...from(cursor ? 4 : 1, 'c'), total: isBuggy ? 7 : 6 }),
    list_numbered: ({ page = 1 }) => say(ROWS.slice(Math.min(page - 1, 2) * (isBuggy ? 2 : 3)).slice(0, 3)),
    list_prose: ({ offset = 0, limit = 5 }) =>
      say(
        ROWS.slice(isBuggy && offset ? offset + 1 : offset)
          .slice(0, limit)
          .map(({ id }, index) => `${index + 1}. row ${id}`)
          .join('\n'),
      ),
    list_late: ({ page = 1, limit = 5 }) => say(LONG_ROWS.slice((isBuggy ? page : page - 1) * limit).slice(0, limit)),
    list_deep: ({ offset = 0 }) => (offset > 7 && isBuggy ? refuse('index out of range [8]') : say(ROWS.slice(offset))),
    get_mean: () => say(`Mean bill: $${isBuggy ? 'nan' : 0}`),
    create_pet: (pet) => say({ id: pets.push({ weight: null, ...pet }) }),
    update_pet: ({ id, weight }) => say(Object.assign(isBuggy ? {} : pets[id - 1], { weight }) && 'Updated'),
    edit_pet: ({ id, remark }) => say(Object.assign(isBuggy ? {} : pets[id - 1], { remark }) && 'Updated'),
    get_pet: ({ id }) => (pets[id - 1] ? say(pets[id - 1]) : refuse('Pet not found')),
    list_chores: () => say(chores),
    show_chore: () => say((isBuggy ? chores.shift() : chores[0]) ?? 'Nothing to do'),
    get_price: ({ units }) => say(units || isBuggy ? `Price: ${1 / units}` : 'Infinity War: sold out'),
    get_owner: ({ name }) => say(name || !isBuggy ? 'Ann' : 'Oops\nTypeError: no name\n    at owner (/srv/a.js:1:2)'),
    set_value: ({ key, value }) => say((isBuggy || values.set(key, value)) && 'Saved'),
    get_value: ({ key }) => (values.has(key) ? say(values.get(key)) : refuse('Key not found')),
    create_task: ({ title }) =>
      say(tasks.set(tasks.size + 1, { id: tasks.size + 1, title, status: 'open' }).get(tasks.size)),
    update_task: ({ id, status }) => say(Object.assign(isBuggy ? {} : tasks.get(id), { status }) && 'Updated'),
    get_task: ({ id }) => (tasks.has(id) ? say(tasks.get(id)) : refuse('Task not found')),
  };
  return {
    tools: [
      tool('list_chores'),
      tool('show_chore'),
      ...['list_same', 'list_refusing', 'list_short'].map((name) => lister(name, { cursor: text })),
      lister('list_numbered', { page: positive }),
      lister('list_prose', { offset: { ...integer, minimum: 0 }, limit: positive }),
      lister('list_late', { page: positive, limit: positive }),
      lister('list_deep', { offset: { ...integer, minimum: 0 } }),
      tool('get_mean'),
      tool('create_pet', { name: text, remark: text }, {}, ['name']),
      tool('update_pet', { id: integer, weight: { type: 'number' } }, {}),
      tool('edit_pet', { id: integer, remark: text }, {}),
      tool('get_pet', { id: integer }),
      tool('get_price', { units: integer }),
      tool('get_owner', { name: text }),
      tool('set_value', { key: text, value: text }, {}),
      tool('get_value', { key: text }),
      tool('create_task', { title: text }, {}),
      tool('update_task', { id: integer, status: { enum: ['open', 'done'] } }, {}),
      tool('get_task', { id: integer }),
    ],
    answer: ({ name, arguments: args }) => handlers[name](args),
    prompts: [{ name: 'greet', arguments: [{ name: 'person', required: true }] }],
    resourceTemplates: [{ name: 'room', uriTemplate: 'room://all/{name}' }],
    methods: {
      'completion/complete': () => ({ completion: { values: ['north wing'] } }),
      'prompts/get': ({ arguments: { person } }) => ({
        messages: [{ role: 'user', content: { type: 'text', text: `Greet ${isBuggy ? '{person}' : person}` } }],
      }),
      'resources/read': ({ uri }, peer) =>
        (isBuggy ? uri : decodeURIComponent(uri)).endsWith('/north wing')
          ? { contents: [{ uri, text: 'A room' }] }
          : peer.fail(-32002, 'Not found'),
    },
  };
}

describe.concurrent('the explorer', () => {
  it('finds faults of pages, values, writes, prompts and templates, and none in their twins', async () => {
    const config = { checks: { explore: { tools: ['*'], budget_ms: 100_000 } } };
    expect(verdictsOf(await exploreScript(server(true), config)).sort()).toEqual([
      'fail explore/lost-write edit_pet',
      'fail explore/lost-write set_value',
      'fail explore/lost-write update_pet',
      'fail explore/lost-write update_task',
      'fail explore/pagination list_late',
      'fail explore/pagination list_numbered',
      'fail explore/pagination list_prose',
      'fail explore/pagination list_refusing',
      'fail explore/pagination list_same',
      'fail explore/pagination list_short',
      'warn explore/error-as-success get_owner',
      'warn explore/false-hint show_chore',
      'warn explore/garbage-value get_mean',
      'warn explore/garbage-value get_price',
      'warn explore/garbage-value greet',
      'warn explore/raw-exception list_deep',
      'warn explore/unusable room',
    ]);
    expect(verdictsOf(await exploreScript(server(false), config))).toEqual([]);
  });

  it('passes healthy tools that look like faults of pages, writes and hints', async () => {
    const docs = [];
    const handlers = {
      read_lines: ({ offset, limit }) => say(ROWS.slice(Math.max(offset - 1, 0) || 0).slice(0, limit)),
      create_doc: ({ title }) => say({ id: docs.push({ title, weight: 1, revision: 1 }) }),
      get_doc: ({ id }) => (docs[id - 1] ? say(docs[id - 1]) : refuse('Doc not found')),
      update_doc: ({ id, weight }) =>
        say(Object.assign(docs[id - 1], { weight: Math.max(weight, 1), revision: docs[id - 1].revision + 1 })),
      list_days: ({ cursor = 0 }) => say({ rows: [ROWS[cursor]], ...(cursor < 2 && { nextCursor: `${+cursor + 1}` }) }),
      send_message: () => say({ id: 9 }),
      get_message: () => refuse('Message not found in the inbox'),
    };
    const tools = [
      lister('read_lines', { offset: { ...integer, description: 'The line number to start at' }, limit: positive }),
      tool('create_doc', { title: text }, {}),
      tool('get_doc', { id: integer }),
      tool('update_doc', { id: integer, weight: integer }, { idempotentHint: true }),
      tool('remove_doc_from_favourites', { doc_id: integer }, {}),
      tool('clear_doc', { doc_id: integer }, {}),
      tool('reply_to_doc', { doc_id: integer, title: text }, {}),
      tool('propose_doc_update', { doc_id: integer, title: text }, {}),
      lister('list_days', { after: text, cursor: text }),
      tool('send_message', { body: text }, {}),
      tool('get_message', { id: integer }),
    ];
    const answer = ({ name, arguments: args }) => handlers[name]?.(args) ?? say('Done');
    const run = await exploreScript({ tools, answer }, { checks: { explore: { tools: ['*'] } } });
    expect(verdictsOf(run)).toEqual([]);
    expect(messagesOf(run)).toMatch(/^10 of 11 tools/);
  });

  it("takes an item's error for a refusal, sends no stray word as a path, and reads choices from an error", async () => {
    const handlers = {
      read_files: ({ paths }) => say(`${paths[0]}: Error - Access denied`),
      read_file: () => refuse('Outside the allowed directories: that is not in there'),
      get_shade: ({ kind }) => (kind === 'teal' ? say('Dark') : refuse("kind must be one of ('teal', 'rust')")),
    };
    const tools = [
      tool('read_files', { paths: { type: 'array', items: text } }),
      tool('read_file', { path: text }),
      tool('get_shade', { kind: text }),
    ];
    const run = await exploreScript({ tools, answer: ({ name, arguments: args }) => handlers[name](args) });
    expect(messagesOf(run)).toMatch(/^1 of 3 tools.*"read_files", "read_file"/s);
    expect(JSON.stringify(run.calls)).not.toMatch(/"(?:Error|that|is|not)"/);
  });

  it('finds tools that never answer with default settings, though they could use up the budget', async () => {
    const tools = ['a', 'b', 'c', 'd'].map((name) => tool(`get_${name}`));
    const run = await exploreScript({ tools, answer: () => undefined });
    expect(run.warned[0]).toMatchObject({ id: 'explore/crash', location: 'get_a' });
    expect(JSON.stringify(run.warned)).toContain('get_b');
  });

  it('finds a tool that stops the whole server, with default settings', async () => {
    const calls = { get_a: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0) };
    const { server } = await scriptedServer({ tools: [tool('get_a')], calls });
    expect(verdictsOf(await runConfig({ server }, { args: ['--only', 'explore'] }))).toEqual([
      'warn explore/crash get_a',
    ]);
  });

  it('finds a completion that never comes', async () => {
    const prompts = [{ name: 'greet', arguments: [{ name: 'person' }] }];
    const methods = { 'completion/complete': () => undefined };
    const run = await exploreScript({ tools: [], prompts, methods }, { timeouts: { call_ms: 1500 } });
    expect(run.failed.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Completing "person" got no answer/),
    ]);
  });

  it.each([
    ['2025-03-26', []],
    ['2025-06-18', ['fail explore/output-mismatch get_a']],
  ])('holds a result to its output schema only if %s has such schemas', async (revision, verdicts) => {
    const tools = [{ ...tool('get_a'), outputSchema: { type: 'object' } }];
    expect(verdictsOf(await exploreScript({ revisions: [revision], tools }))).toEqual(verdicts);
  });
});

it('passes pages that count back from the newest item, and a deletion that says it comes later', async () => {
  const rows = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => ({ id }));
  const jobs = [];
  const answers = {
    list_rows: ({ limit = 5, offset = 0 }) => ({
      rows: rows
        .toReversed()
        .slice(offset, offset + limit)
        .toReversed(),
    }),
    create_job: ({ title }) => ({ id: jobs.push(title), title }),
    get_job: ({ id }) => ({ id, title: jobs[id - 1] }),
    delete_job: () => ({ status: 'scheduled' }),
  };
  const tools = [
    tool('list_rows', { limit: integer, offset: integer }, READ_ONLY, []),
    tool('create_job', { title: text }, {}),
    tool('get_job', { id: integer }),
    tool('delete_job', { id: integer }, {}),
  ];
  const run = await exploreScript(
    { tools, answer: ({ name, arguments: args }) => say(answers[name](args)) },
    { checks: { explore: { tools: ['*'], budget_ms: 100_000 } } },
  );
  expect([run.failed, run.calls.filter(({ name }) => name === 'delete_job').length > 0]).toEqual([[], true]);
});
