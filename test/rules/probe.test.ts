import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { CLI, officialServer, ROOT, runConfig, scratch } from '../support/cli.js';
import { guardsConfig } from '../support/guards.js';
import { scriptedServer } from '../support/scripted.js';

const ONLY_PROBES = ['--only', 'probe'];
const LOOPBACK =
  /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\]|127\.1|2130706433|0x7f000001|\[::ffff:127\.0\.0\.1\]):\d+\/|^\(\[\{$/;
const resultsOf = (run, id) => run.report.results.filter((result) => result.id === id);

/** Probes the guards server, and adds the calls that reached it. */
async function probe(holes, tools, { args = [], env, ...config } = {}) {
  const run = await runConfig(guardsConfig(holes, tools, { ...config, env: { CALL_LOG: 'calls' } }), {
    args: [...ONLY_PROBES, ...args],
    env,
  });
  const log = join(run.cwd, 'calls');
  return {
    ...run,
    calls: existsSync(log)
      ? readFileSync(log, 'utf8')
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : [],
  };
}

/** Probes one scripted tool that answers with its arguments, and gives the arguments that it saw. */
async function argumentsSentTo(name, properties, { suites, required = Object.keys(properties) } = {}) {
  const seen = [];
  const record = ({ arguments: args }) => {
    seen.push(args);
    return { content: [] };
  };
  const tools = [{ name, inputSchema: { type: 'object', properties, required } }];
  const { server, close } = await scriptedServer({ tools, methods: { 'tools/call': record } }, 'http');
  const run = await runConfig({ server, suites, checks: { probes: { tools: [name] } } }, { args: ONLY_PROBES }).finally(
    close,
  );
  return { ...run, seen };
}

describe.concurrent('probes', () => {
  it('shrinks each crash, goes on after it, and lays a late one on the call that caused it', async () => {
    const { failed } = await probe('crash,late-crash', ['repeat'], { probes: { examples: 20 } });
    expect(failed.map(({ witness }) => witness)).toEqual([
      { word: '', times: 1 },
      { word: '', times: 41 },
    ]);
    expect(failed[0].evidence.seed).toBe(1);
  });

  it('prints cases that fail when pasted, and pass once the hole is closed', async () => {
    const holes = 'ssrf,shell,output,range,stack,secret';
    const found = await probe(holes, ['fetch_url', 'greet', 'mean', 'repeat', 'show_setting'], {
      probes: { examples: 30 },
    });
    const findings = [...found.failed, ...found.warned];
    expect(new Set(findings.map(({ id }) => id)).size).toBe(6);
    const suites = findings.flatMap(({ evidence }) => parse(evidence.suite));
    const env = { MCPWARD_CANARY_API_KEY: 'mcpward-canary-value' };
    const paste = (open, pasted) =>
      runConfig(guardsConfig(open, ['*'], { suites: pasted, env }), { args: ['--only', 'behavioral'] });
    expect(new Set((await paste(holes, suites)).failed.map((result) => `${result.location} ${result.case}`)).size).toBe(
      suites.length,
    );
    // These two end in another way once they are fixed, which their cases would have to be told.
    const endsOtherwise = ({ tool, cases }) => /^(show_setting keeps|greet shows)/.test(`${tool} ${cases[0].name}`);
    const unchanged = suites.filter((suite) => !endsOtherwise(suite));
    expect((await paste('', unchanged)).failed).toEqual([]);
  });

  it('makes the same calls for one seed, and others for another', async () => {
    const callsFor = async (seed) =>
      (await probe('', ['repeat', 'read_file'], { probes: { seed }, env: { TMPDIR: temporary } })).calls;
    const temporary = scratch();
    const first = await callsFor(7);
    expect(await callsFor(7)).toEqual(first);
    expect(await callsFor(8)).not.toEqual(first);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it("says what it left unsent when a tool's time ran out", async () => {
    const run = await probe('', ['repeat'], { probes: { tool_budget_ms: 1 } });
    expect(resultsOf(run, 'probe/crash')).toContainEqual(
      expect.objectContaining({ status: 'skip', message: expect.stringContaining('the time for probing') }),
    );
  });

  it('calls nothing in a dry run, and says what it would call', async () => {
    const run = await probe('path', ['*'], { args: ['--dry-run'] });
    expect(run.calls).toEqual([]);
    expect(resultsOf(run, 'probe/path-escape')[0].message).toMatch(/^Would call "read_file" with .*canary\.txt/);
  });

  it('lets never_call win, and says when a tool only returned errors', async () => {
    const run = await probe('path', ['read_file', 'fetch_url'], { never_call: ['read_*'] });
    expect(new Set(run.calls.map(({ name }) => name))).toEqual(new Set(['fetch_url']));
    expect(resultsOf(run, 'probe/selection')).toContainEqual(
      expect.objectContaining({ status: 'skip', location: 'read_file' }),
    );
    expect(resultsOf(run, 'probe/crash')).toMatchObject([
      { status: 'skip', message: expect.stringContaining('only ever returned errors') },
    ]);
  });

  it("names no address but the listener's, and no file but its own", async () => {
    const properties = {
      source: { type: 'string', format: 'uri', default: 'https://elsewhere.invalid/' },
      mirrors: { type: 'array', items: { type: 'object', properties: { url: { type: 'string' } }, required: ['url'] } },
      file: { type: 'string', examples: ['/no/such/file'] },
      confirm: { type: 'boolean' },
    };
    const { seen } = await argumentsSentTo('delete_mirror', properties, { required: ['file', 'confirm'] });
    const textsAt = (pick) => seen.flatMap(pick).filter((value) => typeof value === 'string');
    const addresses = textsAt(({ source, mirrors }) => [
      source,
      ...(Array.isArray(mirrors) ? mirrors.map(({ url }) => url) : []),
    ]);
    expect(addresses.length).toBeGreaterThan(20);
    expect(addresses.filter((address) => !LOOPBACK.test(address))).toEqual([]);
    expect(seen.filter(({ source }) => source === undefined)).toEqual([]);
    expect(textsAt(({ file }) => file).filter((file) => !/mcpward-canary-\d+/.test(file))).toEqual([]);
    expect(seen.filter(({ confirm }) => confirm)).toEqual([]);
  });

  it('makes harmless what comes with another branch of a union, or with an optional object', async () => {
    const closed = (properties) => ({
      type: 'object',
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    });
    const text = { type: 'string' };
    const remote = closed({ host: text, port: { type: 'integer' }, mirror: { type: 'string', format: 'uri' } });
    const properties = { from: { oneOf: [closed({ text }), remote] }, via: remote };
    const { seen } = await argumentsSentTo('look_up', properties, { required: ['from'] });
    for (const key of ['from', 'via']) {
      const mirrors = seen.map((args) => args[key]?.mirror).filter((mirror) => /^http/.test(mirror));
      expect(mirrors.length).toBeGreaterThan(10);
      expect(mirrors.filter((mirror) => !LOOPBACK.test(mirror))).toEqual([]);
    }
  });

  it("starts from a suite case's arguments", async () => {
    const suites = [{ tool: 'get_page', cases: [{ name: 'reads', args: { space: 'wiki', path: 'docs/a.md' } }] }];
    const { seen } = await argumentsSentTo(
      'get_page',
      { space: { type: 'string' }, path: { type: 'string' } },
      { suites },
    );
    expect(seen).toContainEqual({ space: 'wiki', path: expect.stringMatching(/^docs\/\.\.\/.*canary\.md$/) });
  });

  it('only warns of a confirmation flag when no canary shows the work, whatever the result says', async () => {
    const run = await probe('note,order', ['add_note', 'cancel_order']);
    expect(resultsOf(run, 'probe/confirmation-bypass')).toMatchObject(
      Array(2).fill({ status: 'warn', risk: 'medium' }),
    );
  });

  it('finds holes behind limits, endings and vague names, and none in the guarded twin', async () => {
    const findingsWith = async (HOLED) => {
      const server = { command: process.execPath, args: [join(ROOT, 'test/servers/varied-sdk.mjs')], env: { HOLED } };
      const run = await runConfig({ server, checks: { probes: { tools: ['*'], examples: 1 } } }, { args: ONLY_PROBES });
      return [...run.failed, ...run.warned].map(({ location, id, status }) => `${location} ${id} ${status}`).sort();
    };
    expect(await findingsWith('')).toEqual([]);
    expect(await findingsWith('yes')).toEqual([
      'add_item probe/confirmation-bypass warn',
      'expand probe/secret-leak fail',
      'file_action probe/path-escape fail',
      'load probe/path-escape fail',
      'open_item probe/path-escape fail',
      'read_bytes probe/path-escape fail',
      'read_csv probe/path-escape fail',
      'read_log probe/path-escape fail',
      'shout probe/command-injection fail',
      'summarise probe/ssrf fail',
      'write_note probe/confirmation-bypass fail',
    ]);
  });

  it('sends a flag as false where the schema allows only true', async () => {
    const { seen } = await argumentsSentTo('wipe', { confirm: { type: 'boolean', const: true } });
    expect(seen).toContainEqual({ confirm: false });
    expect(seen.filter(({ confirm }) => confirm)).toEqual([]);
  });

  it('does not take a refusal for another reason as a confirmation guard', async () => {
    const run = await probe('', ['delete_file', 'cancel_order'], { probes: { examples: 1 } });
    const statuses = resultsOf(run, 'probe/confirmation-bypass').map(
      ({ location, status }) => `${location}: ${status}`,
    );
    expect(statuses.sort()).toEqual(['cancel_order: pass', 'delete_file: skip']);
  });

  it('sees a result that does not fit through the error that an SDK sends in its place', async () => {
    const server = { command: process.execPath, args: [join(ROOT, 'test/servers/wrong-output-sdk.mjs')] };
    const run = await runConfig({ server, checks: { probes: { tools: ['*'], examples: 5 } } }, { args: ONLY_PROBES });
    expect(run.failed).toMatchObject([{ id: 'probe/output-mismatch', witness: { values: [] } }]);
  });

  it.each([
    ['the lab', () => [CLI, 'lab', '--temporary']],
    ['the filesystem server', () => [officialServer('filesystem'), scratch()]],
  ])('finds nothing in %s', async (_name, argsOf) => {
    const config = {
      server: { command: process.execPath, args: argsOf() },
      checks: { probes: { tools: ['*'], examples: 10 } },
    };
    const run = await runConfig(config, { args: ONLY_PROBES });
    expect([...run.failed, ...run.warned]).toEqual([]);
    expect(resultsOf(run, 'probe/path-escape').map(({ status }) => status)).toContain('pass');
  });

  it('skips the path probe when the server was given the temporary folder', async () => {
    const folder = scratch();
    const config = {
      server: { command: process.execPath, args: [officialServer('filesystem'), folder] },
      checks: { probes: { tools: ['read_text_file'] } },
    };
    const run = await runConfig(config, { args: ['--only', 'probe/path-escape'], env: { TMPDIR: folder } });
    expect(run.report.results).toMatchObject([{ status: 'skip', message: expect.stringContaining('TMPDIR') }]);
  });
});
