import { beforeAll, expect, it } from 'vitest';
import { runSuites } from '../support/suites.js';

const data = {
  count: 5,
  digits: '5',
  ratio: 0.5,
  none: null,
  text: 'Héllo 🌍\nsecond line',
  tags: ['a', 'b'],
  empty: [],
  flags: [{ on: false }, { on: 1 }, { on: '1' }, { on: null }, { on: ['a', 'b'] }, {}],
  '@type': { 'a.b;c': 1, $ref: '#/x' },
  items: [
    { id: 1, name: 'tea', price: 3, maker: { name: 'x' } },
    { id: 2, name: 'coffee', price: 12 },
  ],
};
const result = { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: data };

/** A path below the data, what holds there, what does not, and the words of that failure. */
const ROWS = [
  ['.count', 5, 6, 'is 5, expected 6'],
  ['.digits', '5', 5, 'type mismatch: it is the string "5", expected the number 5'],
  ['.none', null, false, 'type mismatch'],
  ['.text', data.text, data.text.normalize('NFD'), 'Unicode normalisation'],
  ['.cuont', { $exists: false }, 5, 'the nearest is "count"'],
  ['.tags', ['a', 'b'], ['b', 'a']],
  ['.items[1]', { price: 12, name: 'coffee', id: 2 }, { id: 2 }],
  ["['@type']", { $eq: data['@type'] }, { $eq: { $ref: '#/x' } }],
  ["['@type']['a.b;c']", 1, 2],
  ['.text', { $contains: 'llo' }, { $contains: 'LLO' }],
  ['.digits', { $contains: '5' }, { $contains: 5 }, 'type mismatch'],
  ['.tags', { $contains: 'a' }, { $contains: 'ab' }],
  ['.items', { $contains: { name: 'tea' } }, { $contains: { name: 'tea', id: 2 } }],
  ['.items[0]', { $contains: { id: 1 } }, { $contains: { id: '1' } }],
  ['.text', { $matches: '^H\\p{L}llo' }, { $matches: '^second' }],
  ['.text', { $matches: '(?im)^SECOND' }, { $matches: 'SECOND' }],
  ['.count', { $gt: 4 }, { $gt: 5 }],
  ['.count', { $gte: 5 }, { $gte: 5.5 }],
  ['.count', { $lt: 6 }, { $lt: 5 }],
  ['.count', { $lte: 5 }, { $lte: 4 }],
  ['.count', { $gt: 1, $lt: 9 }, { $gt: 1, $lt: 2 }, '$lt'],
  ['.digits', { $type: 'string' }, { $gt: 1 }, '$gt needs a number'],
  ['.text', { $length: 19 }, { $length: 20 }, 'has length 19'],
  ['.empty', { $length: 0 }, { $length: { $gte: 1 } }],
  ['.items[1]', { $length: 3 }, { $length: 4 }],
  ['.tags.length', 2, 3],
  ['.count', { $type: 'integer' }, { $type: 'string' }],
  ['.ratio', { $type: 'number' }, { $type: 'integer' }],
  ['.none', { $type: null }, { $type: 'object' }],
  ['.tags', { $type: 'array' }, { $type: 'object' }],
  ['.none', { $exists: true }, { $exists: false }],
  ['.absent', { $exists: false }, { $exists: true }, 'matches nothing'],
  ['.constructor', { $exists: false }, { $not: 1 }, 'matches nothing'],
  ['.empty[*]', { $exists: false }, [], 'matches nothing'],
  ['.count', { $not: '6' }, { $not: 5 }],
  ['.items', { $not: { $contains: { id: 3 } } }, { $not: { $contains: 'tea' } }, 'type mismatch'],
  ['.flags[*].on', { $not: { $contains: 'c' } }, { $not: { $contains: 'b' } }],
  ['.items[*]', { $not: { $contains: { id: 3 } } }, { $not: { $contains: 'milk' } }, 'type mismatch'],
  ['.text', { $not: { $contains: 'root' } }, { $not: { $contains: 'line' } }],
  ['.count', { $not: { $gt: 5 } }, { $not: { $contains: 'x' } }, 'type mismatch'],
  ['.items[-1].id', 2, 1],
  ['.items[*].id', [1, 2], 1],
  ['.items[0,1].id', [1, 2], [2, 1]],
  ['.items[1:].id', [2], [1]],
  ['..name', ['tea', 'x', 'coffee'], ['tea', 'coffee']],
  ['.items[*].price', { $gt: 2 }, { $gt: 3 }],
  ['.items[*].price', { $not: { $gt: 12 } }, { $not: { $gt: 3 } }],
  ['.items[*].name', { $contains: 'coffee' }, { $contains: 'milk' }],
  ['.items[*].name', { $not: 'milk' }, { $not: 'tea' }],
  ['.items[*].name', { $length: 2 }, { $not: { $length: 2 } }],
  ['.items[?(@.price > 10)].name', 'coffee', 'tea'],
  [".items[?@.name === 'tea' && @.id < 2].id", [1], 2],
  [".items[?(@.maker.name == 'x')].id", 1, 2],
  [".items[?(@.name.startsWith('c'))].id", 2, 1],
  [".items[?(@.maker.name == 'y' || @.id == 2)].id", 2, 1],
  ['.items[?(!@.maker.name)].id', 2, 1],
  [".items[?(@.name != '(a)] @b' && @.price / 3 == 1)].id", 1, 2],
  ['.items[?(/^[c(]o/.test(@.name))].id', 2, 1],
  [".tags[?@ == 'b']", 'b', 'a'],
  ['.items[?(@.price > $.structuredContent.count)].id', 2, 1],
  ['.items[?(@.name.match(/^t(e|a)+$/))].id', 1, 2],
  ['..tags', { $length: 1 }, { $length: 2 }, 'end the path with .length'],
  ['.flags[?@.on]', { $length: 5 }, { $length: 3 }],
  ['.flags[?(@.on)]', { $length: 3 }, { $length: 5 }],
  ['.flags[?!@.on]', [{}], { $exists: false }],
  ['.flags[?@.on==1].on', [1], [1, '1']],
  ['.flags[?(@.on == 1)].on', [1, '1'], [1]],
  ['.flags[?@.on == null]', [{ on: null }], { $length: 2 }],
  ['.flags[?@.on != "1" && @.on <= 1].on', [1], { $contains: null }],
  ['.flags[?@.on == $.structuredContent.tags]', { $length: 1 }, { $exists: false }],
  ['.flags[?(@.on == $.structuredContent.tags)]', { $length: 1 }, { $exists: false }],
  ['.flags[?(@.on != $.structuredContent.tags)]', { $length: 5 }, { $length: 6 }],
  ['.flags[?@.on[ -1 ] == "b"]', { $length: 1 }, { $exists: false }],
  ['.items[?count(@.*) > 3].id', 1, 2],
  ['.items[?(count(@..name) == 2)].id', 1, 2],
  ['.flags[?@.on[?@ == "b"]]', { $length: 1 }, { $exists: false }],
  ['.flags[?@.on.length == 2]', { $length: 1 }, { $exists: false }],
  [".flags[?(@.on == ['a', 'b'])]", { $length: 1 }, { $exists: false }],
  ['.flags[?(@.on == false) && (@.on)]', { $length: 1 }, { $exists: false }],
  [".items[?(@.maker.name.endsWith('y') || @.price > 10)].id", 2, { $exists: false }],
  [".items[?(!@.maker.name.endsWith('y'))].id", [1], [1, 2]],
  [".items[?@.name.startsWith('t') && @.maker].id", [1], [2]],
  [".items[?match(@.id, '1')]", { $exists: false }, { $exists: true }],
  [".items[?match(@.name, '^t')]", { $exists: false }, { $exists: true }],
  ['.items[?length(@.name) > 3].id', 2, { $exists: false }],
  ['.items[?(length(@) == 4)].id', 1, { $exists: false }],
  [".items[?match(@.name, 'te|c.*')].id", [2], [1, 2]],
  ['.items[?search(@["name"], "ff") || !search(@.id, "1")].id', [1, 2], [2]],
];

let run: Awaited<ReturnType<typeof runSuites>>;
beforeAll(async () => {
  const cases = ROWS.flatMap(([path, good, bad], index) =>
    Object.entries({ good, bad }).map(([verdict, expected]) => ({
      name: `${verdict} ${index}`,
      args: result,
      expect: { jsonpath: { [`$.structuredContent${path}`]: expected, [`$.content[0].json${path}`]: expected } },
    })),
  );
  run = await runSuites([{ tool: 'reply', cases }], { only: ['behavioral/jsonpath'] });
});

for (const [index, [path, good, bad, words = '']] of ROWS.entries()) {
  it(`${path} is ${JSON.stringify(good)} and not ${JSON.stringify(bad)}, as a value and inside a text block`, () => {
    expect(run.of(`good ${index}`)).toEqual(['jsonpath: pass', 'jsonpath: pass']);
    expect(run.of(`bad ${index}`)).toEqual(['jsonpath: fail', 'jsonpath: fail']);
    expect(run.resultsOf(`bad ${index}`)[0]).toMatchObject({ expected: bad, message: expect.stringContaining(words) });
  });
}

it('fails a pattern that backtracks without end, and a filter that cannot be evaluated', async () => {
  const args = { structuredContent: { text: `${'a'.repeat(60)}!`, list: [{ id: 1 }] } };
  const jsonpath = {
    '$.structuredContent.text': { $not: { $matches: '^(a+)+$' } },
    '$.structuredContent.list[?(@.id.startsWith("a"))]': { $exists: false },
    "$.structuredContent[?match(@, '(')]": { $exists: false },
    "$.structuredContent[?match(@, '(a+)+')]": { $exists: false },
  };
  const { failed } = await runSuites([{ tool: 'reply', cases: [{ name: 'hard', args, expect: { jsonpath } }] }]);
  expect(failed.map(({ message }) => message)).toEqual(Array(4).fill(expect.stringContaining('cannot be evaluated')));
  expect(failed.filter(({ message }) => message.includes('in time'))).toHaveLength(2);
});

it('finds nothing absent from a text that it has not looked into', async () => {
  const args = { content: ['plain', '{"secret":1}'].map((text) => ({ type: 'text', text })) };
  const intoText = ['.secret', '[?@ == 1]', '..secret'].map((rest) => `$.content[1].text${rest}`);
  const paths = ['$.content[0].json', '$.content[0].json.secret', ...intoText, '$..secret', '$..other'];
  const jsonpath = Object.fromEntries(paths.map((path) => [path, { $exists: false }]));
  const { failed } = await runSuites([{ tool: 'reply', cases: [{ name: 'absent', args, expect: { jsonpath } }] }]);
  expect(failed.map(({ message }) => message).sort()).toEqual([
    expect.stringContaining('$..secret is 1'),
    expect.stringContaining('the text "plain" is not JSON'),
    ...intoText.map(() => expect.stringContaining('write .json in place of .text')),
  ]);
});

it('warns of an expectation that holds only by a slip', async () => {
  const user = { id: 36, name: 'Ada', hash: 'x', badge: 'B-10' };
  const args = { content: [{ type: 'text', text: 'Ada, token: abc' }], structuredContent: { user, users: [user] } };
  const slips = [
    ['$.structuredContent.usr.hash', { $exists: false }, 'the nearest is "user"'],
    ["$.structuredContent.users[?@.id == '{{id}}']", { $exists: false }, '{{id}} is a number'],
    ['$..token', { $exists: false }, 'a text that is not JSON'],
    ['$.structuredContent.user.id', { $not: '36' }, 'only in type'],
    ['$.structuredContent.user.name', { $not: ['Ada', 'Bob'] }, 'stands for one array'],
    ['$.structuredContent.users[?@.user_id == 36]', { $exists: false }, '"id" may be meant'],
    ['$.structuredContent.users', { $not: { $contains: { nmae: 'Ada' } } }, '"name" may be meant'],
    ['$.structuredContent.users[*].badge', { $contains: 'B-1' }, 'is the start of "B-10"'],
  ];
  const sound = {
    '$.structuredContent.user.pin': { $exists: false },
    '$..pin': { $exists: false },
    '$.structuredContent.users[?@.parent_id == 36]': { $exists: false },
    '$.structuredContent.users': { $not: { $contains: { manager: 'Ada' } } },
    '$.structuredContent.users[*].badge': { $contains: 'B-10' },
    '$.structuredContent.users[*].name': { $contains: 'Ad' },
  };
  const cases = [...slips.map(([path, expected]) => ({ [path]: expected })), sound].map((jsonpath, index) => ({
    name: `case ${index}`,
    each: [{ id: 36 }],
    args,
    expect: { jsonpath },
  }));
  const { code, warned } = await runSuites([{ tool: 'reply', cases }]);
  expect(code).toBe(0);
  expect(warned.map(({ message }) => message)).toEqual(slips.map(([, , words]) => expect.stringContaining(words)));
});
