import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dig, type JsonObject } from '../core/json.js';
import { allowedTypes, schemasInPlace } from '../json-schema/allowed-types.js';
import type { BlockedCall, CallRequest, CallResult } from '../session/call.js';
import type { CallOptions, Session } from '../session/session.js';
import type { Action, Answers, Step } from './suite.js';
import { fill, fillText, substitute, textOf, type Variables } from './variables.js';

/** The rule that reports a crash or a timeout, so that the rules over all traffic leave it alone. */
export const OWNER = 'behavioral/tool-is-error';

/** A step's call with every `{{name}}` filled in, which can be sent again. */
export interface Request extends CallRequest {
  readonly args: JsonObject;
  readonly answers: Answers;
}

export interface Sent extends CallResult {
  /** The parameters of each request that the server made meanwhile. */
  readonly elicited: readonly JsonObject[];
  readonly sampled: readonly JsonObject[];
}

function takesOnlyText(root: unknown, keys: readonly (string | number)[]): boolean {
  let schemas = [root];
  for (const key of keys) {
    schemas = schemas
      .flatMap((schema) => schemasInPlace(root, schema))
      .map((schema) =>
        typeof key === 'number' ? schema.items : (dig(schema, 'properties', key) ?? schema.additionalProperties),
      );
  }
  const types = schemas.flatMap((schema) => allowedTypes(root, schema));
  return types.includes('string') && !types.includes('number') && !types.includes('integer');
}

function answersOf({ answers, folder }: Step, variables: Variables): Answers {
  if (answers.elicit.length === 0 && !answers.sample && !answers.roots) return answers;
  const { roots, ...others } = fill(answers, variables) as Answers;
  const toUri = (root: string): string =>
    /^[a-z][a-z\d+.-]+:/i.test(root) ? root : pathToFileURL(resolve(folder, root)).href;
  return { ...others, roots: roots?.map((root) => ({ ...root, uri: toUri(root.uri) })) };
}

export function requestOf(
  step: Step,
  action: Exclude<Action, { kind: 'run' }>,
  variables: Variables,
  inputSchema?: unknown,
): Request {
  const { kind, completes } = action;
  const name = kind === 'tool' ? action.name : fillText(action.name, variables);
  const common = { name, permission: 'named', answers: answersOf(step, variables) } as const;
  if (kind === 'tool') {
    const args = fill(step.args, variables, (keys) => takesOnlyText(inputSchema, keys)) as JsonObject;
    return { ...common, kind, args };
  }
  const filled = Object.entries(substitute(step.args, variables) as JsonObject);
  const texts = Object.fromEntries(filled.map(([key, value]) => [key, textOf(value)]));
  if (!completes) return { ...common, kind, args: texts };
  const args = {
    ref: kind === 'prompt' ? { type: 'ref/prompt', name } : { type: 'ref/resource', uri: name },
    argument: { name: fillText(completes.name, variables), value: fillText(completes.value, variables) },
    context: filled.length > 0 ? { arguments: texts } : undefined,
  };
  return { ...common, kind: 'complete', args };
}

export async function send(session: Session, request: Request, options: CallOptions): Promise<Sent | BlockedCall> {
  const { elicit, sample, roots } = request.answers;
  const [elicited, sampled]: [JsonObject[], JsonObject[]] = [[], []];
  const call = await session.call(request, {
    owner: OWNER,
    elicit: (params) => elicit[elicited.push(params) - 1] ?? { action: 'decline' },
    sample: sample && ((params) => sample[sampled.push(params) - 1]),
    roots: roots && (() => roots),
    ...options,
  });
  return call.outcome === 'blocked' ? call : { ...call, elicited, sampled };
}

/** A handshake-era server may keep the roots that it was last given, until it is told that they have changed. */
export async function announceRoots(session: Session, { roots }: Answers): Promise<void> {
  if (!roots || session.connection.era !== 'handshake') return;
  const connection = await session.revive();
  const options = { owner: OWNER, roots: () => roots };
  // The first request gives the server a chance to ask for the roots. By the end of the second it has read the answer.
  await Promise.all([connection.notify('notifications/roots/list_changed'), connection.barrier(options)]);
  await connection.barrier(options);
}
