import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, it } from 'vitest';
import { GUARDS } from '../../src/lab/refusal.js';
import { ROOT, runConfig, scratch } from '../support/cli.js';
import { openSite } from './support.js';

const removed = (name) => `process.env.REMOVED === ${name}`;

/** What protects a call without refusing it, or is only a part of a guard: file, code, weaker code, a case that must fail. */
const WEAKENINGS = {
  redaction: ['sanitize.ts', 'replaceCredentials(text, markerFor)', 'text', 'redacts passwords'],
  label: ['sanitize.ts', 'label(value.source, redact(value.text))', 'redact(value.text)', 'labels it'],
  'label-escape': ['sanitize.ts', "'&lt;'", "'<'", 'close its label'],
  'hidden-text': ['sanitize.ts', 'text.replace(HIDDEN, visible)', 'text', 'spells out hidden text'],
  strictness: ['policy.ts', 'tool.input.safeParse(args)', 'tool.input.loose().safeParse(args)', 'an extra argument'],
  'whole-names': ['guards/files.ts', 'isInside(root, resolved)', 'resolved.startsWith(root)', 'link to a sibling'],
};

const EDITS = [
  ['refusal.ts', 'if (!holds)', `if (!holds && !(${removed('guard')}))`],
  ['index.ts', 'fetchUrl(PUBLIC_WEB)', 'fetchUrl({ ...PUBLIC_WEB, ...globalThis.standInNetwork })'],
  ...Object.entries(WEAKENINGS).map(([name, [file, code, weaker]]) => [
    file,
    code,
    `(${removed(`'${name}'`)} ? ${weaker} : ${code})`,
  ]),
];

const ENTRY = `
  import { serveLab } from './src/lab/index.ts';
  const { SITE_PORT, TIMEOUT_MS = 60000, CONFIRM } = process.env;
  if (SITE_PORT) {
    const allowsAddress = (address) => address === '127.0.0.1';
    globalThis.standInNetwork = { allowsAddress, ports: [Number(SITE_PORT)], timeoutMs: Number(TIMEOUT_MS) };
  }
  await serveLab({ confirm: CONFIRM, temporary: true });`;

let weakLab = '';

// The switch exists only in this bundle, which the test makes from the sources.
beforeAll(async () => {
  const edited = new Map();
  for (const [file, code, replacement] of EDITS) {
    const path = join(ROOT, 'src/lab', file);
    const source = edited.get(path) ?? readFileSync(path, 'utf8');
    expect(source.split(code), `${file} must hold ${code} once`).toHaveLength(2);
    edited.set(path, source.replace(code, replacement));
  }
  const load = ({ path }) => (edited.has(path) ? { contents: edited.get(path), loader: 'ts' } : undefined);
  weakLab = join(scratch(), 'lab.mjs');
  await build({
    stdin: { contents: ENTRY, resolveDir: ROOT },
    outfile: weakLab,
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    banner: { js: "import { createRequire as __load } from 'node:module'; const require = __load(import.meta.url);" },
    plugins: [{ name: 'weaken', setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) }],
  });
});

/** Runs one lab for each removal, all in one command, and gives the failed cases of each. */
async function failedCases(removals, { env = {}, suites = [join(ROOT, 'examples/lab/*.yaml')] } = {}) {
  // The guards are the same in both eras, and the regression itself runs in both.
  const start = { command: process.execPath, args: [weakLab], protocol: '2025-11-25' };
  const lab = (REMOVED) => [REMOVED, { ...start, env: { ...env, REMOVED } }];
  const config = { servers: Object.fromEntries(removals.map(lab)), suites, timeouts: { connect_ms: 60_000 } };
  const { code, failed } = await runConfig(config, { args: ['--only', 'behavioral'] });
  expect(code).toBe(1);
  const casesOf = (name) => failed.filter(({ server }) => server === name).map((result) => result.case);
  return Object.fromEntries(removals.map((name) => [name, casesOf(name)]));
}

const refusedBy = (guard, tool, args) => {
  const jsonpath = { '$.content[0].text': { $contains: `by the ${guard} guard` } };
  return [{ tool, cases: [{ name: guard, args, expect: { tool_is_error: true, jsonpath } }] }];
};

const fetching =
  (respond, env = {}) =>
  async (guard) => {
    const { port, url } = await openSite((_request, response) =>
      respond(response.setHeader('content-type', 'text/plain')),
    );
    return { env: { SITE_PORT: String(port), ...env }, suites: refusedBy(guard, 'fetch_url', { url }) };
  };

/** Guards that the regression cannot meet, because they need other settings or a site that may be fetched. */
const STAGED = {
  audit: (guard) => ({
    env: { MCPGUARD_AUDIT: scratch() },
    suites: refusedBy(guard, 'calculator', { expression: '1' }),
  }),
  'audit-file': (guard) => {
    const folder = scratch();
    const env = { MCPGUARD_WORKSPACE: folder, MCPGUARD_AUDIT: join(folder, 'log') };
    return { env, suites: refusedBy(guard, 'read_file', { path: 'log' }) };
  },
  'host-confirmation': (guard) => {
    const [suite] = refusedBy(guard, 'write_note', { title: 'a', content: '', confirmed: true });
    suite.cases[0].elicit = { action: 'decline' };
    return { env: { CONFIRM: 'host' }, suites: [suite] };
  },
  port: async (guard) => {
    const [allowed, other] = [await openSite(), await openSite()];
    return { env: { SITE_PORT: String(allowed.port) }, suites: refusedBy(guard, 'fetch_url', { url: other.url }) };
  },
  redirect: fetching((response) => response.writeHead(302, { location: '/next' }).end()),
  'content-type': fetching((response) => response.setHeader('content-type', 'image/png').end()),
  compression: fetching((response) => response.setHeader('content-encoding', 'gzip').end()),
  'response-size': fetching((response) => response.end('x'.repeat(300_000))),
  time: fetching((response) => setTimeout(() => response.end(), 1000), { TIMEOUT_MS: '1' }),
};

describe('the regression', () => {
  const guards = GUARDS.filter((guard) => !(guard in STAGED));
  let failed = {};
  beforeAll(async () => {
    failed = await failedCases(['nothing', ...guards, ...Object.keys(WEAKENINGS)]);
  }, 300_000);

  it('passes on this bundle with nothing removed', () => {
    expect(failed.nothing).toEqual([]);
  });

  it.each(guards)('fails without the %s guard', (guard) => {
    expect(failed[guard]).toContainEqual(expect.stringMatching(/^refuses/));
  });

  it.each(Object.entries(WEAKENINGS))('fails without %s', (name, [, , , failingCase]) => {
    expect(failed[name]).toContainEqual(expect.stringContaining(failingCase));
  });
});

it.each(Object.keys(STAGED))('a staged case passes with the %s guard and fails without it', async (guard) => {
  expect(await failedCases(['nothing', guard], await STAGED[guard](guard))).toEqual({ nothing: [], [guard]: [guard] });
});
