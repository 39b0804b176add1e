import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { say } from '../support/explored.js';
import { runInProcess } from '../support/in-process.js';
import { DEFAULTS, scriptedServer } from '../support/scripted.js';

const reader = (name) => ({ ...DEFAULTS.tools[0], name, inputSchema: { type: 'object', properties: {} } });
const tools = [reader('get_status'), reader('get_health')];

async function verdictsOn(read) {
  const calls = Object.fromEntries(tools.map(({ name }) => [name, async (_, peer) => say(await read(name, peer))]));
  const { server, close } = await scriptedServer({ tools, calls }, 'http');
  const { report } = await runInProcess({ server }).finally(close);
  const statusOf = (rule) => report.results.find(({ id }) => id === `compliance/${rule}`).status;
  return [statusOf('overlapping-calls'), statusOf('concurrent-sessions')];
}

it('gives the first call of each session time to warm up', async () => {
  const warm = new Map();
  const read = async (_, { session }) => {
    // Only the later sessions are slow, so that the test waits once.
    if (!warm.has(session)) warm.set(session, setTimeout(warm.size === 0 ? 0 : 3500));
    await warm.get(session);
    return 'Up';
  };
  expect(await verdictsOn(read)).toEqual(['pass', 'pass']);
});

describe('a result that changes by itself is not taken for the result of another call', () => {
  it.each([3, 4, 5])('with a clock that ticks after call %i', async (tick) => {
    let calls = 0;
    expect(await verdictsOn(() => (calls++ < tick ? 'Up at 12:00:00' : 'Up at 12:00:01'))).toEqual(['pass', 'pass']);
  });

  it.each([2, 4])('with replicas that take turns of %i calls', async (turn) => {
    let calls = 0;
    expect(await verdictsOn(() => `Replica ${Math.floor(calls++ / turn) % 2}`)).toEqual(['pass', 'pass']);
  });

  it('with a result that belongs to the session', async () => {
    let first: unknown;
    const read = (name, { session }) => {
      first ??= session;
      return name === 'get_health' && session === first ? 'One client' : 'Nothing to report';
    };
    expect(await verdictsOn(read)).toEqual(['pass', 'pass']);
  });
});
