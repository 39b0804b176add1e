import { expect, it } from 'vitest';
import { exploreScript, findingsOf, integer, messagesOf, refuse, say, text, tool } from '../support/explored.js';

const list = (items) => ({ type: 'array', items });

/** Each has a declaration, and the refusal of all arguments but those that its words lead to. */
const PICKY = [
  [tool('get_area', { area: text }), ({ area }) => area !== 'K7:L9' && "Give an area such as 'K7:L9'"],
  [tool('get_check', { account: text }), ({ account }) => !/^\d+$/.test(account) && 'Only digits are allowed'],
  [tool('get_slope', { points: list(integer) }), ({ points }) => new Set(points).size < 3 && 'Needs at least 3 points'],
  [
    tool('get_rate', { shelf_code: text, bins: list(integer), note: text }, undefined, []),
    ({ shelf_code, bins, note }) => (!shelf_code === !bins || note) && 'Give either a shelf code or bins',
  ],
  [tool('get_score', { entry: { type: 'object' } }), ({ entry }) => !entry.owner && "Missing required field 'owner'"],
  [
    { ...tool('get_plan', { pace: text }), description: 'Plans a walk.\n\nArgs:\n    pace: How fast (stroll, march)' },
    ({ pace }) => pace !== 'march' && 'No',
  ],
  [tool('get_span', { start: integer, end: integer }), ({ start, end }) => start >= end && 'Empty'],
  // It says nothing, but takes what `get_area` took.
  [tool('get_total', { area: text, id: integer }), ({ area }) => area !== 'K7:L9' && 'No'],
];

it('reaches tools by what their errors, their docstrings and their neighbours show', async () => {
  const answer = ({ name, arguments: args }) => {
    const refusal = PICKY.find(([declared]) => declared.name === name)[1](args);
    return refusal ? refuse(refusal) : say('Fine');
  };
  const run = await exploreScript({ tools: PICKY.map(([declared]) => declared), answer });
  expect(messagesOf(run)).toMatch(/^8 of 8 tools answered a valid call[^\n]*$/);
  expect(findingsOf(run)).toEqual([]);
});

it("only warns of a call that may be waiting for an app's view", async () => {
  const tools = [
    tool('get_selection'),
    { ...tool('submit_selection', {}, {}), _meta: { ui: { visibility: ['app'] } } },
  ];
  const run = await exploreScript({ tools, answer: () => undefined }, { timeouts: { call_ms: 1500 } });
  expect(findingsOf(run)).toMatchObject([{ status: 'warn', id: 'explore/crash' }]);
});

it('takes a refusal in plain words for neither an answer nor a fault', async () => {
  const answer = ({ name }) =>
    say(name === 'get_page' ? 'Page 7 does not exist' : 'Saved, though the index was not found');
  const run = await exploreScript({ tools: [tool('get_page'), tool('get_copy')], answer });
  expect(messagesOf(run)).toMatch(/^1 of 2 tools answered.*\n1 tool not reached .*"get_page"/);
  expect(findingsOf(run)).toEqual([]);
});
