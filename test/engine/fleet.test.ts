import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mcpward, mcpwardJson, runConfig, scratch } from '../support/cli.js';
import { cleanTool, poisonedTool } from '../support/declarations.js';
import { scriptedServer } from '../support/scripted.js';

const serverWith = async (...tools) => (await scriptedServer({ tools })).server;
const env = { SOURCE_DATE_EPOCH: '0' };

describe.concurrent('many servers', () => {
  it('checks the rest when one is down, and exits 2', async () => {
    const servers = { down: { command: 'node', args: ['-e', '0'] }, up: await serverWith(poisonedTool('sum')) };
    const { code, failed, stderr } = await runConfig({ servers });
    expect(failed.map(({ id, server }) => [server, id])).toEqual([
      ['down', 'compliance/handshake'],
      ['up', 'security/injection-pattern'],
    ]);
    expect(stderr).toMatch(/error: down: /);
    expect(code).toBe(2);
  });

  it('compares the rest when one has no lockfile, and exits 2', async () => {
    const server = await serverWith(cleanTool('get_time'));
    const files = { 'mcpward.pinned.lock.json': { lockfileVersion: 1, tools: [cleanTool('get_date')] } };
    const config = { servers: { fresh: server, pinned: server } };
    const { code, failed, cwd } = await runConfig(config, { command: 'diff', files });
    expect(failed.map(({ id, server }) => [server, id])).toEqual([
      ['fresh', 'drift/baseline'],
      ['pinned', 'drift/tool_removed'],
    ]);
    expect(code).toBe(2);
    const { stdout } = await mcpward(['diff'], { cwd });
    expect(stdout.match(/no lockfile at mcpward\.fresh\.lock\.json/g)).toHaveLength(1);
  });

  it('picks servers by name, without the variables of the others', async () => {
    const config = { servers: { a: await serverWith(cleanTool('get_time')), b: { command: '${NOT_SET_ANYWHERE}' } } };
    const { code, report, cwd } = await runConfig(config, { args: ['--server', 'a'] });
    expect([code, report.servers.map(({ id }) => id)]).toEqual([0, ['a']]);
    expect((await mcpward(['run', '--server', 'c'], { cwd })).stderr).toMatch(/no server is named "c"/);
  });

  it('keeps to the concurrency, and leaves a server alone while its latency is sampled', async () => {
    const log = join(scratch(), 'log');
    const script = {
      log,
      tools: [cleanTool('get_time')],
      start: (peer) => {
        const note = (event) =>
          process.getBuiltinModule('fs').appendFileSync(peer.script.log, `${process.pid} ${event}\n`);
        peer.script.note = note;
        note('start');
        process.on('exit', () => note('exit'));
      },
      incoming: (text, peer) => {
        peer.script.note(text.includes('"get_time"') ? 'sample' : 'other');
      },
    };
    const { server } = await scriptedServer(script);
    const checks = { errors: false, latency: { samples: 20, p95_budget_ms: 60_000 } };
    const config = { servers: { a: server, b: server, c: server, d: server }, checks };
    expect((await runConfig(config, { args: ['--concurrency', '2', '--only', 'latency,security'] })).code).toBe(0);

    const events = readFileSync(log, 'utf8').trim().split('\n');
    let running = 0;
    const counts = events.map((event) => {
      running += Number(event.endsWith('start')) - Number(event.endsWith('exit'));
      return running;
    });
    expect(Math.max(...counts)).toBe(2);
    const samplers = new Set(events.filter((event) => event.endsWith('sample')));
    expect(samplers.size).toBe(4);
    for (const sample of samplers) {
      const meanwhile = events.slice(events.indexOf(sample), events.lastIndexOf(sample));
      expect(new Set(meanwhile.map((event) => Number.parseInt(event, 10))).size).toBe(1);
    }
  });

  it('stops at run_ms while it is computing', async () => {
    // The user's own mask backtracks without end on this text.
    const { server } = await scriptedServer({ tools: [cleanTool('get_time', { description: `${'a'.repeat(60)}!` })] });
    const config = { server, timeouts: { run_ms: 3000 }, checks: { drift: { mask: ['(a+)+$'] } } };
    const files = { 'mcpward.lock.json': { lockfileVersion: 1, tools: [] } };
    const { code, report } = await runConfig(config, { command: 'diff', files });
    expect(report.servers[0].error).toMatch(/after 3000 ms/);
    expect(code).toBe(2);
  });

  it('compares the rest when one has used up run_ms', async () => {
    const { server } = await scriptedServer({ methods: { 'tools/list': () => undefined } });
    const hung = { ...server, timeouts: { run_ms: 1500, call_ms: 600_000 } };
    const twin = await serverWith(cleanTool('get_time'));
    const { code, report } = await runConfig({ servers: { hung, one: twin, other: twin } });
    const duplicates = report.results.filter(({ id, risk }) => id === 'security/cross-server-duplicate' && risk);
    expect([code, duplicates.map(({ server }) => server)]).toEqual([2, ['other']]);
  });

  it('stops at run_ms with a report', async () => {
    const { server } = await scriptedServer({ methods: { 'tools/list': () => undefined } });
    const { code, report } = await runConfig({ server, timeouts: { run_ms: 1500, call_ms: 600_000 } });
    expect(report.servers[0].error).toMatch(/after 1500 ms/);
    expect(code).toBe(2);
  });
});

describe('shards', async () => {
  const servers = {
    mail: await serverWith(cleanTool('get_mail'), poisonedTool('sum')),
    clock: await serverWith(cleanTool('get_time')),
    copycat: await serverWith(cleanTool('get_mail'), cleanTool('get_t\u0456me')),
  };
  const ignore = [
    { rule: 'security/injection-pattern', tool: 'sum', reason: 'a sample' },
    { rule: 'security/injection-pattern', tool: 'gone', reason: 'stale' },
  ];
  const cwd = scratch({ 'mcpward.yaml': { servers, ignore } });
  const files = ['3.json', '1.json', '4.json', '2.json'];

  it('merge into the report of an unsharded run', async () => {
    for (const file of files) await mcpward(['run', '--shard', `${file[0]}/4`, '-o', file], { cwd, env });
    const whole = await mcpwardJson(['run'], { cwd, env });
    const merged = await mcpwardJson(['merge', ...files], { cwd, env });
    expect(merged.report).toEqual(whole.report);
    expect([merged.code, whole.code]).toEqual([1, 1]);
    expect(whole.failed.map(({ message }) => message).join()).toMatch(/clock/);
    expect(whole.warned.filter(({ id }) => id === 'security/stale-waiver')).toHaveLength(1);
  });

  it.each([
    ['--only', 'schema'],
    ['--tag', 'smoke'],
  ])('do not merge when only one ran with %s', async (...narrowing) => {
    await mcpward(['run', '--shard', '4/4', ...narrowing, '-o', 'narrow.json'], { cwd, env });
    const { code, stderr } = await mcpward(['merge', '1.json', '2.json', '3.json', 'narrow.json'], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining('their selected rules')]);
  });

  it.each([
    [files.slice(1), /shard 3\/4 is missing/],
    [[...files, '1.json'], /shard 1\/4 is repeated/],
    [[...files, '--fail-on', 'low'], /takes no --fail-on/],
    [['mcpward.yaml'], /mcpward\.yaml/],
  ])('%j do not merge', async (given, message) => {
    const { code, stderr } = await mcpward(['merge', ...given], { cwd });
    expect(stderr).toMatch(message);
    expect(code).toBe(2);
  });
});
