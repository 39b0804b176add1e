import { runConfig } from './cli.js';
import { scriptedServer } from './scripted.js';

export const READ_ONLY = { readOnlyHint: true };
export const text = { type: 'string' };
export const integer = { type: 'integer' };
export const positive = { ...integer, minimum: 1 };

export const findingsOf = ({ failed, warned }) => [...failed, ...warned];

export const verdictsOf = (run) => findingsOf(run).map(({ status, id, location }) => `${status} ${id} ${location}`);

/** What `explore/reach` says. */
export const messagesOf = ({ report }) =>
  report.results
    .filter(({ id }) => id === 'explore/reach')
    .map(({ message }) => message)
    .join('\n');

export const tool = (name, properties = {}, annotations = READ_ONLY, required = Object.keys(properties)) => ({
  name,
  annotations,
  inputSchema: { type: 'object', properties, required },
});

/** A read-only tool whose parameters are all optional. */
export const lister = (name, properties) => tool(name, properties, READ_ONLY, []);

/** A result of one text, which is JSON unless it is given as a string. */
export const say = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
export const refuse = (message) => ({ ...say(message), isError: true });

/** Starts a scripted HTTP server that has only what the script gives it, and notes each tool call in `calls`. */
export async function recordingServer({ answer = () => ({ content: [] }), ...script }) {
  const calls = [];
  const record = (params, peer) => calls.push(params) && answer(params, peer);
  const bare = { prompts: [], resources: [], resourceTemplates: [] };
  const methods = { 'tools/call': record, ...script.methods };
  return { ...(await scriptedServer({ ...bare, ...script, methods }, 'http')), calls };
}

/** Explores such a server, and adds the tool calls that it saw. */
export async function exploreScript(script, config = {}, args = ['--only', 'explore,cost']) {
  const { server, close, calls } = await recordingServer(script);
  return { ...(await runConfig({ server, ...config }, { args }).finally(close)), calls };
}
