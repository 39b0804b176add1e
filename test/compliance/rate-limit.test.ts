import { describe, expect, it } from 'vitest';
import { runConfig } from '../support/cli.js';
import { runInProcess } from '../support/in-process.js';
import { DEFAULTS, scriptedServer } from '../support/scripted.js';

/** Refuses each request for which `isOver` holds, with a JSON-RPC error and HTTP 200, as FastMCP's middleware does. */
async function runLimited(isOver, config = {}, script = {}) {
  const httpRequest = ({ message, headers, answer }) =>
    !headers.origin &&
    message?.method !== undefined &&
    message.id !== undefined &&
    !/^(?:initialize|server\/discover)$/.test(message.method) &&
    isOver(message) &&
    answer(200, { jsonrpc: '2.0', id: message.id, error: { code: -31000, message: 'Rate limit exceeded' } });
  const { server, close } = await scriptedServer({ ...script, httpRequest }, 'http');
  const run = await runInProcess({ server, ...config }).finally(close);
  return { ...run, resultsOf: (rule) => run.report.results.filter(({ id }) => id === rule) };
}

describe.concurrent('a rate limit that is told in a JSON-RPC error', () => {
  it('is waited out', async () => {
    const seen = new Set();
    const run = await runLimited(({ method }) => method !== 'tools/call' && seen.size < seen.add(method).size);
    expect([...run.failed, ...run.warned]).toEqual([]);
    expect(run.resultsOf('compliance/unknown-method')).toMatchObject([{ status: 'pass' }]);
  });

  it('skips the checks that it outlasts', async () => {
    const run = await runLimited(({ method }) => !method.endsWith('/list'));
    expect([...run.failed, ...run.warned]).toEqual([]);
    for (const rule of ['compliance/unknown-method', 'compliance/overlapping-calls', 'errors/unknown-tool'])
      expect(run.resultsOf(rule)).toMatchObject([{ status: 'skip', message: expect.stringMatching(/rate/i) }]);
  });

  it('repeats only a case that reads and expects success', async () => {
    const sent = [];
    const isOver = ({ params }) =>
      String(params?.arguments?.text).startsWith('case') && sent.push(params.arguments.text) !== 2;
    const tools = [DEFAULTS.tools[0], { ...DEFAULTS.tools[0], name: 'save', annotations: {} }];
    const named = (name, expected = {}) => ({ name, args: { text: name }, expect: expected });
    const suites = [
      { tool: 'echo', cases: [named('case reads'), named('case meets it', { refused: true })] },
      { tool: 'save', cases: [named('case writes')] },
    ];
    const run = await runLimited(isOver, { suites, checks: { explore: false } }, { tools });
    expect(sent).toEqual(['case reads', 'case reads', 'case meets it', 'case writes']);
    expect(run.failed).toMatchObject([{ case: 'case writes' }]);
  });
});

describe.concurrent('a rate limit at a gateway', () => {
  async function runBehind(httpRequest) {
    const { server, close } = await scriptedServer({ httpRequest }, 'http');
    return runInProcess({ server }).finally(close);
  }

  async function runSteps(script, steps) {
    const { server, close } = await scriptedServer(script, 'http');
    const config = { server: { ...server, protocol: '2025-11-25' }, suites: [{ scenario: 'rate limit', steps }] };
    return runConfig(config, { args: ['--only', 'behavioral'] }).finally(close);
  }

  it('is waited out when it is told with 503, as by nginx', async () => {
    let lists = 0;
    const run = await runBehind(({ message, answer }) => message?.method === 'prompts/list' && !lists++ && answer(503));
    expect([run.code, run.report.coverage.prompts]).toEqual([0, 2]);
  });

  it.each([
    ['tool', 429, { tool: 'echo', args: { text: 'limited' } }],
    ['resource', 429, { resource: 'note://limited' }],
    ['resource', 503, { resource: 'note://limited' }],
  ])('is shown to a case that expects it of a %s, as %i', async (_kind, status, call) => {
    let requests = 0;
    const httpRequest = ({ message, answer }) =>
      JSON.stringify(message ?? {}).includes('limited') &&
      ++requests === 2 &&
      answer(status, undefined, { 'retry-after': '0' });
    const methods = { 'resources/read': ({ uri }) => ({ contents: [{ uri, text: 'Tea' }] }) };
    const run = await runSteps({ httpRequest, methods }, [call, { ...call, expect: { http_status: status } }]);
    expect([run.code, run.failed, requests]).toEqual([0, [], 2]);
  });

  it('is not waited for between two steps that expect it, but before the step after them', async () => {
    let limitedUntil = 0;
    const httpRequest = ({ message, answer }) => {
      if (message?.method !== 'tools/call') return false;
      limitedUntil ||= Date.now() + 4000;
      return Date.now() < limitedUntil && answer(429, undefined, { 'retry-after': '4' });
    };
    const call = { tool: 'echo', args: { text: 'Tea' } };
    const limited = { ...call, expect: { http_status: 429 } };
    const run = await runSteps({ httpRequest }, [limited, limited, call]);
    expect([run.code, run.failed]).toEqual([0, []]);
  });

  it.each([12, 30, 60, 90])('leaves checks undone, and the run passing, from request %i on', async (limit) => {
    let requests = 0;
    const run = await runBehind(
      ({ answer }) => ++requests >= limit && answer(429, undefined, { 'retry-after': '900' }),
    );
    expect([run.code, run.failed, run.report.servers[0].error]).toEqual([0, [], undefined]);
    expect(run.report.results.some(({ status, message }) => status === 'skip' && /429|rate/.test(message))).toBe(true);
  });
});
