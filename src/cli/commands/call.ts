import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { ConnectionError, InputError } from '../../core/errors.js';
import { displayPath } from '../../core/files.js';
import { groupBy } from '../../core/group.js';
import { asArray, asString, dig, type JsonObject } from '../../core/json.js';
import type { Redactor } from '../../core/redact.js';
import { escapeInvisible, listFirst, nearest, preview } from '../../core/text.js';
import type { DirectSession } from '../../engine/commands/direct.js';
import { describeDenial } from '../../protocol/failure.js';
import { renderAnswer } from '../../report/call-result.js';
import { defuseCommands } from '../../report/inert.js';
import { type CallRequest, type CallResult, describeCall, succeeded } from '../../session/call.js';
import { declarationsOf, type Surface } from '../../surface/surface.js';
import { parseAssignment, parseWholeArguments, typedArguments } from '../call/arguments.js';
import { directCommand, directOutput, soleServer } from '../direct.js';
import type { Flags } from '../flags.js';
import { loadServers } from '../load.js';
import { printNote } from '../print.js';

/** How many files, hosts or programs each `sandbox:` line names. */
const SHOWN_TARGETS = 8;

/** Makes one call. Naming the tool is the permission to call it. */
export async function callCommand(flags: Flags, [name = '', ...words]: readonly string[]): Promise<number> {
  const kind = flags.prompt ? 'prompt' : flags.resource ? 'resource' : 'tool';
  const assignments = words.map(parseAssignment);
  const whole = flags.args === undefined ? undefined : { args: parseWholeArguments(flags.args) };
  if (whole && words.length > 0) throw new InputError('give NAME=VALUE or --args, not both');
  if (kind === 'resource' && (whole || words.length > 0)) {
    throw new InputError('a resource takes no arguments', { hint: "Write a template's values into the URI." });
  }
  const output = directOutput('call', flags);
  const config = await loadServers('call', flags);

  const callAndShow = async (direct: DirectSession): Promise<number> => {
    const { server, session } = direct;
    const declared = kind === 'resource' ? undefined : declarationOf(await session.list(), kind, name);
    const schema = kind === 'tool' ? declared?.inputSchema : promptSchema(declared);
    const args = whole ? whole.args : typedArguments(assignments, schema, `the ${kind} ${preview(name)}`);
    const request: CallRequest = { kind, name, args, permission: 'named' };
    const call = await callAloud(direct, request);
    const { redactor, validator } = server;
    const text = output.isJson
      ? jsonAsReceived(call, redactor)
      : defuseCommands(renderAnswer(redactor.value({ result: call.result, error: call.error })));
    if (call.result ?? call.error) await output.write(text);
    const ending = call.outcome === 'result' && !succeeded(call) ? 'a result with isError' : describeCall(call);
    printNote(`${name}: ${ending}, in ${Number(call.durationMs.toPrecision(3))} ms`);
    for (const alike of groupBy(server.launcher.sandbox?.record.behaviour ?? [], (each) => each.kind + each.during)) {
      const targets = listFirst(alike, SHOWN_TARGETS, ({ target }) => preview(target, 200));
      printNote(redactor.text(`sandbox: ${alike[0].kind} ${targets} during ${alike[0].during}`));
    }
    if (flags.saveCase !== undefined) {
      const { saveCase } = await import('../call/save-case.js');
      const file = flags.saveCase;
      const isConfig = /^mcpward\.ya?ml$/.test(basename(file));
      const isNewSuiteFile = !isConfig && !existsSync(file);
      saveCase(file, { request, call, outputSchema: declared?.outputSchema, validator, redactor }, isConfig);
      printNote(`Added a case to ${displayPath(file)}.`);
      if (isNewSuiteFile) printNote('That file is new. `mcpward run` reads it if `suites` in the config names it.');
    }
    return succeeded(call) ? 0 : 1;
  };
  const server = soleServer(config, 'call');
  return directCommand(config, flags, (withSession) => withSession(server, callAndShow, { elicitation: true }));
}

/** Gives nothing where the list broke off, since the name may have come further on. */
function declarationOf(surface: Surface, kind: 'tool' | 'prompt', name: string): JsonObject | undefined {
  const declared = declarationsOf(surface, kind);
  const found = declared.find((each) => each.name === name);
  if (found || surface.gaps?.some((gap) => gap.kind === kind)) return found?.value;
  const closest = nearest(
    name,
    declared.map((each) => each.name),
  );
  throw new InputError(`the server lists no ${kind} ${preview(name)}`, {
    hint:
      closest === undefined
        ? `It lists no ${kind}s at all.`
        : `Did you mean ${preview(closest)}? \`mcpward list\` shows them all.`,
  });
}

/** A prompt's arguments are all text. */
function promptSchema(prompt: JsonObject | undefined): JsonObject {
  const text = { type: 'string' };
  if (!prompt) return { additionalProperties: text };
  return { properties: Object.fromEntries(asArray(prompt.arguments).map((each) => [dig(each, 'name'), text])) };
}

/** Calls, and tells of progress and of the server's own output as they come. */
async function callAloud({ server, session }: DirectSession, request: CallRequest): Promise<CallResult> {
  const note = (label: string, text: string): void =>
    printNote(server.redactor.text(text).trimEnd().replace(/^/gm, `${label}: `));
  const { frames } = session.connection.traffic.wire;
  const earlierFrames = frames.length;
  const unsubscribe = server.log.subscribe((event) => event.kind === 'stderr' && note('stderr', event.text));
  const call = await session.call(request, {
    progress: true,
    keep: true,
    onProgress: ({ progress, total, message }) =>
      note(
        'progress',
        `${preview(progress)}${total === undefined ? '' : ` of ${preview(total)}`} ${asString(message) ?? ''}`,
      ),
    onMessage: ({ method, params }) =>
      method === 'notifications/message' && note('log', preview(dig(params, 'data'), 2000)),
    elicit: ({ message }) => {
      note('declined a request for input', asString(message) ?? '');
      return { action: 'decline' };
    },
  });
  unsubscribe();
  for (const { defect, text } of frames.slice(earlierFrames)) if (defect === 'not-json') note('not JSON-RPC', text);
  if (call.outcome === 'blocked') throw new InputError(`nothing was called, because ${call.reason}`);
  if (call.outcome === 'denied') {
    const denial = server.redactor.text(describeDenial(server.target, call.exchange));
    if (call.exchange.http?.status !== 403) throw new ConnectionError(denial);
    if (call.exchange.http.headers['www-authenticate']) printNote(denial);
  }
  return call;
}

/** The server's own text of the result, so that long integers keep their digits. An error comes as `{"error": …}`. */
function jsonAsReceived({ exchange, result, error }: CallResult, redactor: Redactor): string {
  const text = exchange.response?.text ?? '';
  const tree = result && /\d{16}/.test(text) && redactor.text(text) === text ? parseTree(text) : undefined;
  const node = tree && findNodeAtLocation(tree, ['result']);
  const exact = node && text.slice(node.offset, node.offset + node.length).replace(/[\r\t]/g, ' ');
  return `${escapeInvisible(exact ?? JSON.stringify(redactor.value(result ?? { error }), null, 2))}\n`;
}
