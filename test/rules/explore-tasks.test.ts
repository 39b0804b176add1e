import { describe, expect, it } from 'vitest';
import { findingsOf, messagesOf, recordingServer, say, tool } from '../support/explored.js';
import { runInProcess } from '../support/in-process.js';

const TASKS = 'io.modelcontextprotocol/tasks';
const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';

async function runOn(script, config) {
  const { server, close } = await recordingServer(script);
  return runInProcess({ server, ...config }).finally(close);
}

/** A server of 2025-11-25 whose one tool needs a task. */
const withCoreTask = (methods) => ({
  revisions: ['2025-11-25'],
  capabilities: { tools: {}, tasks: { cancel: {}, requests: { tools: { call: {} } } } },
  tools: [{ ...tool('get_report'), description: 'Reports sales.', execution: { taskSupport: 'required' } }],
  answer({ name, task, _meta }, peer) {
    if (name !== 'get_report') peer.fail(-32602, 'Unknown tool');
    peer.session.token = _meta?.progressToken;
    return task ? { task: { taskId: 'one', status: 'working' } } : peer.fail(-32601, 'Needs a task');
  },
  methods: { 'tasks/get': (_, peer) => peer.fail(-32602, 'No such task'), ...methods },
});

describe.concurrent('a tool that runs only as a task', () => {
  it('is explored, and may report progress until it ends', async () => {
    const result = (_, peer) => {
      peer.notify('notifications/progress', { progressToken: peer.session.token, progress: 1 });
      return say('Sales rose');
    };
    const run = await runOn(withCoreTask({ 'tasks/result': result }));
    expect(messagesOf(run)).toMatch(/^1 of 1 tool answered/);
    expect(findingsOf(run)).toEqual([]);
  });

  it('is cancelled when the time is up, and is no hang', async () => {
    const cancelled = [];
    const methods = {
      'tasks/result': () => new Promise(() => {}),
      'tasks/cancel': ({ taskId }) => cancelled.push(taskId) && {},
    };
    const run = await runOn(withCoreTask(methods), { timeouts: { call_ms: 2000 } });
    expect(cancelled).toContain('one');
    expect(messagesOf(run)).toMatch(/no answer came in time/);
    expect(findingsOf(run)).toEqual([]);
  });

  it('is polled and given its input under the extension', async () => {
    let city = '';
    const task = { taskId: 'one', status: 'working', pollIntervalMs: 10 };
    const question = {
      method: 'elicitation/create',
      params: { message: 'Where?', requestedSchema: { type: 'object', properties: { city: { type: 'string' } } } },
    };
    const script = {
      revisions: ['2026-07-28'],
      capabilities: { tools: {}, extensions: { [TASKS]: {} } },
      tools: [{ ...tool('make_report', {}, {}), description: 'Reports sales.' }],
      answer({ name, _meta }, peer) {
        if (name !== 'make_report') peer.fail(-32602, 'Unknown tool');
        if (_meta[CAPABILITIES].extensions?.[TASKS]) return { ...task, resultType: 'task' };
        return peer.fail(-32021, 'Needs tasks', { requiredCapabilities: { extensions: { [TASKS]: {} } } });
      },
      methods: {
        'tasks/get': () =>
          city
            ? { ...task, status: 'completed', result: say(`Sales rose in ${city}`) }
            : { ...task, status: 'input_required', inputRequests: { where: question } },
        'tasks/update': ({ inputResponses }) => {
          city = inputResponses.where.content.city;
          return {};
        },
      },
    };
    const expected = { jsonpath: { '$.content[0].text': 'Sales rose in Oslo' } };
    const cases = [{ name: 'asks', elicit: { action: 'accept', content: { city: 'Oslo' } }, expect: expected }];
    const run = await runOn(script, { suites: [{ tool: 'make_report', cases }] });
    expect(findingsOf(run)).toEqual([]);
    expect(run.report.servers[0].tools).toMatchObject([{ successes: 1 }]);
  });
});
