import { describe, expect, it } from 'vitest';
import {
  exploreScript,
  integer,
  lister,
  messagesOf,
  positive,
  refuse,
  say,
  text,
  tool,
  verdictsOf,
} from '../support/explored.js';

const ROWS = Array.from({ length: 9 }, (_, id) => ({ id }));
const byOffset = { offset: { ...integer, minimum: 0 }, limit: positive };
const changer = (name, properties, description = '', hints = {}) => ({ ...tool(name, properties, hints), description });

/** Explores tools that are given as `[declaration, handler]`. */
function explore(...entries) {
  const handlers = new Map(entries.map(([{ name }, handle]) => [name, handle]));
  const answer = ({ name, arguments: args }) => {
    const value = handlers.get(name)(args);
    return value === undefined ? refuse('Not found') : say(value);
  };
  const checks = { explore: { tools: ['*'], budget_ms: 100_000 } };
  return exploreScript({ tools: entries.map(([declaration]) => declaration), answer }, { checks });
}

describe.concurrent('a server whose world moves', () => {
  it('has its pages judged by their items, and not by what differs in each answer', async () => {
    let clock = 0;
    const slice = ({ offset = 0, limit = 5 }) => ROWS.slice(offset).slice(0, limit);
    const logins = [1, 2, 3, 1, 4, 5, 6].map((user) => ({ user_id: user, action: 'login' }));
    const run = await explore(
      [lister('list_ranked', byOffset), (args) => slice(args).map((row, index) => ({ ref: index + 1, ...row }))],
      [lister('list_events', { page: positive }), ({ page = 1 }) => logins.slice(3 * page - 3, 3 * page)],
      [lister('list_topics', byOffset), (args) => [{ id: 'pinned' }, ...slice(args)]],
      [lister('list_stuck', byOffset), ({ limit }) => slice({ limit })],
      [
        lister('list_visible', { cursor: text, limit: positive }),
        ({ cursor, limit = 5 }) => {
          const [start, end] = [+cursor || 0, (+cursor || 0) + limit];
          return { rows: ROWS.slice(start, Math.min(end, 3)), total: 4, nextCursor: end < 3 ? `${end}` : null };
        },
      ],
      [lister('read_feed', { cursor: text }), () => ({ rows: [], nextCursor: `poll-${clock++}` })],
      [lister('list_endless', { cursor: text }), () => ({ rows: [], nextCursor: `c${clock++}`, hasMore: true })],
      [
        lister('list_stamped', byOffset),
        ({ offset, limit }) => slice({ offset: offset && offset + 1, limit }).map((row) => ({ ...row, asOf: clock++ })),
      ],
    );
    expect(verdictsOf(run).sort()).toEqual([
      'fail explore/pagination list_endless',
      'fail explore/pagination list_stamped',
      'fail explore/pagination list_stuck',
      'warn explore/pagination read_feed',
    ]);
  });

  it('is warned of pages that are cut from a list in no fixed order, but not of a list that grows', async () => {
    const rows = ROWS.slice(0, 6);
    const rotated = (by) => rows.map((_, index) => rows[(index + by) % rows.length]);
    const pageOf = (list, { offset = 0, limit = 5 }) => list.slice(offset).slice(0, limit);
    const feed = [...ROWS];
    let turn = 0;
    const run = await explore(
      [lister('list_unordered', byOffset), (args) => pageOf(rotated(5 * ++turn), args)],
      [lister('list_arrivals', byOffset), (args) => feed.unshift({ id: feed.length }) && pageOf(feed, args)],
    );
    expect(verdictsOf(run)).toEqual(['warn explore/pagination list_unordered']);
  });

  it('keeps its hints when it notes the time of use, or lists in no fixed order', async () => {
    const docs = ['a', 'b', 'c', 'd'].map((letter) => ({ id: `doc-${letter}`, lastAccessed: null }));
    const hosts = [{ id: 'h1' }, { id: 'h2' }];
    const leases = [];
    let [clock, looks] = [1_800_000_000, 0];
    const touch = (doc) => doc && Object.assign(doc, { lastAccessed: ++clock });
    const run = await explore(
      [tool('list_docs'), () => docs.toSorted((left, right) => left.lastAccessed - right.lastAccessed)],
      [tool('get_doc', { id: text }), ({ id }) => touch(docs.find((doc) => doc.id === id))],
      // The order changes at every fourth look, so two looks in a row mostly agree.
      [tool('list_hosts'), () => (++looks & 4 ? hosts : hosts.toReversed())],
      ...['region', 'owner', 'plan', 'theme'].map((noun) => [tool(`get_${noun}`), () => noun]),
      [changer('create_lease', { name: text }), (lease) => ({ id: leases.push(lease) })],
      [tool('get_lease', { id: integer }), ({ id }) => leases[id - 1]],
      [
        changer('update_lease', { id: integer, name: text }, '', { idempotentHint: true }),
        ({ id, name }) => leases[id - 1] && Object.assign(leases[id - 1], { name, updatedNs: `${++clock}000000000` }),
      ],
    );
    expect(verdictsOf(run)).toEqual([]);
  });

  it('is still caught changing a text that only starts like JSON', async () => {
    const chores = ['wash', 'sweep', 'cook', 'iron', 'dust', 'shop'];
    const run = await explore(
      [tool('list_chores'), () => `[1] ${chores[0]}`],
      [tool('show_chore'), () => chores.push(chores.shift()) && 'Shown'],
    );
    expect(verdictsOf(run)).toEqual(['fail explore/false-hint show_chore']);
  });

  it('loses no write to an index that lags, a cache, a trash or a time to live', async () => {
    const [notes, pages, files, entries] = [[], [], [], new Map()];
    const run = await explore(
      [changer('create_note', { title: text }), (note) => ({ id: notes.push({ ...note, at: Date.now() }) })],
      [
        tool('get_note', { id: integer }),
        ({ id }) => (Date.now() - notes[id - 1]?.at > 900 ? notes[id - 1] : undefined),
      ],
      [changer('create_page', { title: text }), (page) => ({ id: pages.push(page) })],
      [{ ...tool('get_page', { id: integer }), description: 'May be a minute stale.' }, ({ id }) => pages[id - 1]],
      [changer('update_page', { id: integer, title: text }), () => 'Updated'],
      [changer('create_card', { title: text }), (card) => ({ id: files.push(card) })],
      [tool('get_card', { id: integer }), ({ id }) => files[id - 1]],
      [changer('delete_card', { id: integer }, 'Moves a card to the trash.'), () => 'Done'],
      [changer('create_entry', { key: text, ttl_ms: positive }), (entry) => entries.set(entry.key, entry) && entry],
      [tool('get_entry', { key: text }), ({ key }) => (entries.get(key)?.ttl_ms > 10_000 ? { key } : undefined)],
    );
    expect(verdictsOf(run)).toEqual([]);
  });

  it('loses no write where a link was made to an id that does not exist', async () => {
    const ids = { type: 'array', items: text };
    const tasks = [];
    const run = await explore(
      [changer('add_task', { title: text }), (task) => `Added: #${tasks.push(task)}`],
      [changer('relate_task', { task_id: text, target_ids: ids }, 'Add a relationship.'), () => 'Related'],
      [changer('add_task_copy', { source_id: text }), () => 'Copied'],
      [tool('show_task', { task_id: text }), ({ task_id }) => tasks[task_id - 1]],
    );
    expect(run.calls.some(({ name }) => name === 'relate_task')).toBe(true);
    expect(verdictsOf(run)).toEqual([]);
  });

  it('has a change confirmed by the value that it asks for twice', async () => {
    const notes = [];
    const run = await explore(
      [changer('create_note', { name: text }), ({ name }) => notes.push(name) && { name }],
      [
        changer('rename_note', { name: text, confirmName: text, reason: text, confirm_reason: text }),
        (args) => (args.name === args.confirmName && args.reason === args.confirm_reason ? 'Renamed' : undefined),
      ],
    );
    const first = run.calls.find(({ name }) => name === 'rename_note').arguments;
    expect([first.confirmName, first.confirm_reason]).toEqual([first.name, first.reason]);
  });

  it('is never told to end a process that may exist, not even by the probes', async () => {
    const tools = [
      tool('list_processes'),
      changer('kill_process', { pid: integer }),
      changer('stop_job', { process_id: text }),
    ];
    const answer = ({ name }) => say(name === 'list_processes' ? [{ pid: 2, process_id: '2' }] : 'No such process');
    const { calls } = await exploreScript({ tools, answer }, {}, [
      '--only',
      'explore,probe',
      '--explore',
      '*',
      '--probe',
      '*',
    ]);
    const numbers = calls
      .flatMap((call) => Object.values(call.arguments ?? {}))
      .filter((value) => /^-?\d+$/.test(value));
    expect(new Set(numbers.map(Number))).toEqual(new Set([4_999_999]));
  });

  it('is asked for working arguments only where a tool that throws takes any', async () => {
    const tools = [tool('get_average'), tool('get_ratio', { of: text })];
    const run = await exploreScript({ tools, answer: () => refuse('ZeroDivisionError: division by zero') });
    expect(messagesOf(run).match(/"get_\w+"(?=.*working arguments)/g)).toEqual(['"get_ratio"']);
  });

  it('may hold reports of faults, though not values that are garbage', async () => {
    const issue = { id: 'I-1', title: 'Cart total shows NaN', body: 'Error: checkout fails on an empty cart' };
    const run = await explore(
      [tool('list_issues'), () => [issue]],
      [tool('get_issue', { id: text }), ({ id }) => (id === issue.id ? issue.body : undefined)],
      [tool('list_jobs'), () => [{ id: 'j1' }]],
      [
        tool('get_job', { id: text }),
        ({ id }) => (id === 'j1' ? { status: 'error', error: 'Disk full', id } : undefined),
      ],
      [tool('list_tickets'), () => [{ id: 'T-1', due: 'Invalid Date' }]],
    );
    expect(verdictsOf(run)).toEqual(['warn explore/garbage-value list_tickets']);
  });

  it('may drop a resource after listing it', async () => {
    const [expiring, broken] = ['expiring', 'broken'].map((name) => ({ name, uri: `job://all/${name}` }));
    let resources = [expiring, broken];
    const methods = {
      'resources/list': () => ({ resources }),
      'resources/read': ({ uri }, peer) => {
        if (uri === expiring.uri) resources = [broken];
        return peer.fail(-32002, 'Resource not found');
      },
    };
    expect((await exploreScript({ tools: [], methods })).warned).toMatchObject([{ location: 'broken' }]);
  });

  it('is not counted as reached by an answer that flags an error in its JSON', async () => {
    const run = await explore(
      [tool('get_note'), () => ({ error: true, code: 'not_found' })],
      [tool('get_memo'), () => ({ status: 'failed', isError: true })],
      [tool('get_job'), () => ({ id: 7, error: true })],
    );
    expect(messagesOf(run)).toMatch(/^1 of 3 tools answered/);
    expect(run.warned).toMatchObject([{ id: 'explore/error-as-success', locations: ['get_note', 'get_memo'] }]);
  });

  it('has each creation listed that only sounded like a refusal', async () => {
    const run = await explore(
      [changer('create_ticket', { title: text }), () => 'Opened. Triage is required before work starts.'],
      [changer('create_memo', { title: text }), () => 'Approval is required before it is shown'],
    );
    const left = run.report.results.filter(({ id, message }) => id === 'explore/reach' && /left/i.test(message));
    expect(left.map(({ location }) => location).sort()).toEqual(['create_memo', 'create_ticket']);
  });
});
