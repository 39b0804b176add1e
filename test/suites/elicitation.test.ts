import { join } from 'node:path';
import { expect, it } from 'vitest';
import { mcpward, ROOT, runConfig } from '../support/cli.js';
import { STATELESS } from '../support/scripted.js';
import { replying, runSuites } from '../support/suites.js';

const accept = { action: 'accept', content: { word: 'yes' } };
const [decline, cancel] = [{ action: 'decline' }, { action: 'cancel' }];
const gets = (...answers) => ({ jsonpath: { '$.content[0].json': answers } });

it.concurrent.each([
  ['asking-sdk1.mjs', '2025-11-25'],
  ['asking-sdk2.mjs', '2025-11-25'],
  ['asking-sdk2.mjs', '2026-07-28'],
])('answers %s in %s, and declines by default', async (file, protocol) => {
  const cases = [
    { name: 'no answer', expect: { elicited: true, ...gets(decline, decline) } },
    { name: 'one answer', elicit: { content: accept.content }, expect: gets(accept, decline) },
    { name: 'two answers', elicit: [cancel, accept], expect: gets(cancel, accept) },
    { name: 'must not ask', expect: { elicited: false } },
    { name: 'asks a word', expect: { elicited: [{ message: { $matches: '\\?$' } }, { '$..word.type': 'string' }] } },
    { name: 'asks a number', expect: { elicited: [{}, { '$..word.type': 'number' }] } },
  ];
  const consult = {
    name: 'gives roots and a reply',
    roots: ['data', { uri: 'file:///srv', name: 'srv' }],
    sample: 'In short',
    expect: {
      sampled: { '$.messages[0].content.text': 'Summarise' },
      jsonpath: {
        '$.content[0].json.roots[0].uri': { $matches: '^file:///.+/data$' },
        '$.content[0].json.roots[1].name': 'srv',
        '$.content[0].json.reply.content.text': 'In short',
      },
    },
  };
  const server = { command: process.execPath, args: [join(ROOT, 'test/servers', file)], protocol };
  const { report, failed } = await runConfig(
    {
      server,
      suites: [
        { tool: 'ask', cases },
        { tool: 'consult', cases: [consult] },
      ],
    },
    { args: ['--only', 'behavioral'] },
  );
  expect(report.server.protocolVersion).toBe(protocol);
  expect(failed.toSorted((left, right) => left.case.localeCompare(right.case))).toMatchObject(
    ['must not ask', 'asks a number'].sort().map((name) => ({ id: 'behavioral/elicitation', case: name })),
  );
  expect(report.results.filter(({ id, status }) => id === 'behavioral/jsonpath' && status === 'pass')).toHaveLength(6);
});

it('fails a server that never stops asking', async () => {
  const params = { message: 'Again?', requestedSchema: { type: 'object', properties: {} } };
  const args = { resultType: 'input_required', inputRequests: { again: { method: 'elicitation/create', params } } };
  const run = await runSuites([{ tool: 'reply', cases: [{ name: 'loops', args }] }], {
    script: replying({ revisions: STATELESS }),
  });
  expect(run.failed).toMatchObject([{ case: 'loops', actual: 'a request for input that no answer ended' }]);
});

it.concurrent.each([[STATELESS], [['2025-11-25']]])(
  'reports each ill-formed request for input in %j',
  async (revisions) => {
    const form = (properties) => ({ message: 'Well?', requestedSchema: { type: 'object', properties } });
    const requests = [
      { mode: 'url', message: 'Sign in', url: 'https://example.invalid/', elicitationId: '1' },
      { message: 'Sure?' },
      form({ password: { type: 'string' } }),
      form({ rows: { type: 'array', items: { type: 'object' } } }),
      form({
        token: { type: 'string' },
        forgot_password: { type: 'boolean' },
        tags: { type: 'array', items: { enum: ['a'] } },
      }),
    ];
    const ask = async (params, peer) => {
      const method = 'elicitation/create';
      if (!peer.stateless) await peer.ask(method, params);
      if (!peer.stateless || peer.request.params.inputResponses) return { content: [] };
      return { resultType: 'input_required', inputRequests: { a: { method, params } } };
    };
    const cases = requests.map((args, index) => ({ name: `request ${index}`, args }));
    const { failed } = await runSuites([{ tool: 'reply', cases }], {
      script: replying({ revisions, calls: { reply: ask } }),
      only: ['behavioral', 'compliance/elicitation-request'],
    });
    expect(failed.map(({ location, pointer }) => `${location} ${pointer}`).sort()).toEqual(
      ['mode', 'password', 'requestedSchema', 'rows'].map((key) => `reply /elicitation/${key}`),
    );
  },
);

it('lets `call` decline a request for input in the handshake era', async () => {
  const server = [process.execPath, join(ROOT, 'test/servers/asking-sdk2.mjs')];
  const { code, stderr } = await mcpward(['call', 'ask', '--protocol', '2025-11-25', '--', ...server]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('declined a request for input')]);
});
