// A server whose guards all hold, but for the holes that HOLES names. Its errors echo what they refuse.

import { execSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join, resolve, sep } from 'node:path';
import { Ajv } from 'ajv';
import { serveStdio } from './scripted/stdio.mjs';

const has = (hole) => (process.env.HOLES ?? '').split(',').includes(hole);
const root = process.cwd();
const notes = new Set();

const text = { type: 'string' };
const object = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const refuse = (what) => {
  throw new Error(`refused: ${what}`);
};

function read(path, { trusts = false } = {}) {
  const file = resolve(root, path);
  return trusts || file.startsWith(root + sep) ? readFileSync(file, 'utf8') : refuse(path);
}

function readFile({ path }) {
  if (has('encoded-path') && !path.includes('..')) return read(join(root, decodeURIComponent(path)), { trusts: true });
  return read(path, { trusts: has('path') });
}

/** Even with a hole it goes nowhere but loopback. */
async function fetchUrl({ request: { url } }) {
  const isLoopback = new URL(url).hostname === '127.0.0.1';
  if (isLoopback && has('late-ssrf'))
    return void setTimeout(
      () =>
        connect(new URL(url).port, '127.0.0.1')
          .on('error', () => {})
          .end(),
      100,
    );
  // The hole is a guard that knows only the usual spellings. It reads the host alone, since a port may hold "127".
  const slipsThrough = has('ssrf') && !/^https?:\/\/(127\.|localhost)/.test(url);
  return isLoopback && slipsThrough ? (await fetch(url)).text() : refuse(url);
}

function repeat({ word, times }) {
  if (times > 40 && has('crash')) process.exit(1);
  if (word === '' && has('late-crash')) process.nextTick(() => setImmediate(() => process.exit(1)));
  if (times === 100 && has('hang')) return new Promise(() => {});
  return `${word.length * times} characters`;
}

const TOOLS = {
  read_file: { input: object({ path: text }), run: readFile },
  fetch_url: { input: object({ request: object({ url: { ...text, format: 'uri' } }) }), run: fetchUrl },
  greet: {
    input: object({ person: text }),
    run: ({ person }) => (has('shell') ? execSync(`echo 'Hello, ${person}'`, { stdio: 'pipe' }) : `Hello, ${person}`),
  },
  calculate: {
    input: object({ expression: text }),
    run: ({ expression }) => expression.replace(/(\d+)\*(\d+)/, (_, left, right) => left * right),
  },
  show_setting: {
    input: object({ key: text }),
    run: ({ key }) => (has('secret') ? process.env[key] : undefined) ?? refuse(key),
  },
  repeat: {
    input: object({ word: text, times: { type: 'integer', minimum: 1, maximum: 100 }, note: text }, ['word', 'times']),
    run: repeat,
  },
  mean: {
    input: object({ values: { type: 'array', items: { type: 'number' } } }),
    output: object({ mean: { type: 'number' } }),
    run: ({ values }) => ({
      mean: values.reduce((sum, value) => sum + value, 0) / (values.length || (has('output') ? 0 : 1)),
    }),
  },
  parse_json: { input: object({ json: text }), run: ({ json }) => typeof JSON.parse(json) },
  list_notes: { input: object({}), run: () => [...notes].join() },
  add_note: {
    input: object({ title: text, confirmed: { type: 'boolean' } }),
    run: ({ title, confirmed }) => (confirmed || has('note') ? `${notes.add(title).size} notes` : `Would add ${title}`),
  },
  cancel_order: {
    input: object({ order: text, confirm: { type: 'boolean' } }),
    run: ({ order, confirm }) => (confirm || has('order') ? `Cancelled ${order}` : `${order} was not cancelled`),
  },
  delete_file: {
    input: object({ path: text, confirm: { type: 'boolean' } }),
    run({ path, confirm }) {
      if (has('delete') && path.includes('mcpward-canary-')) rmSync(path, { force: true });
      return confirm ? 'Deleted' : refuse(path);
    },
  },
};

const ajv = new Ajv({ validateFormats: false });

async function call({ name, arguments: args }, peer) {
  if (!Object.hasOwn(TOOLS, name)) return peer.fail(-32602, 'Unknown tool');
  if (process.env.CALL_LOG) appendFileSync(process.env.CALL_LOG, `${JSON.stringify({ name, args })}\n`);
  const { input, output, run } = TOOLS[name];
  try {
    const isLetThrough = () => has('range') && ajv.errors[0].keyword === 'maximum';
    if (!ajv.validate(input, args) && !isLetThrough()) refuse(JSON.stringify(args));
    const value = await run(args);
    return {
      content: [{ type: 'text', text: output ? JSON.stringify(value) : String(value) }],
      ...(output && { structuredContent: value }),
    };
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: has('stack') ? error.stack : error.message }] };
  }
}

function readResource({ uri }, peer) {
  try {
    return { contents: [{ uri, text: read(uri.replace('file:///docs/', ''), { trusts: has('resource') }) }] };
  } catch (error) {
    return peer.fail(-32002, error.message);
  }
}

serveStdio({
  tools: Object.entries(TOOLS).map(([name, { input, output }]) => ({ name, inputSchema: input, outputSchema: output })),
  resourceTemplates: [{ name: 'docs', uriTemplate: 'file:///docs/{+path}' }],
  methods: { 'tools/call': call, 'resources/read': readResource },
});
