import { join } from 'node:path';
import { dig, isObject, type JsonObject } from '../core/json.js';
import { stringsIn } from './answer.js';
import type { Operation } from './operation.js';
import { isOfOtherBranch, type Parameter, replaced } from './parameters.js';
import { BARE_ADDRESS, endingAskedFor, type Role } from './roles.js';
import type { Workspace } from './workspace.js';

const FILE_ENDINGS = ['', '.txt', '.md', '.json'];
/** It cannot be parsed as an address, even with a scheme put in front. */
const NO_URL = '([{';
/** A URL, or a path that leaves the working folder. */
const LEADS_SOMEWHERE = /:\/\/|^[/\\~]|^[A-Za-z]:[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)/;
/** A blank name or filter can stand for everything. */
const MAY_MEAN_ALL = /^(?:$|[\s'"])/;

/** A process id above Linux's highest. A real id could be the server's own, and `kill` takes 0 and -1 for whole groups. */
const UNUSED_PID = 4_999_999;

/** What the arguments of one operation may name. */
export interface Bounds {
  readonly operation: Operation;
  readonly workspace: Workspace;
  /** Paths, commands and ids that were chosen with care, such as those of the user's own suite case. */
  readonly approved: ReadonlySet<unknown>;
  /** Whether a confirmation flag may be true. */
  readonly mayConfirm: boolean;
}

export function isAddress({ roles }: Parameter): boolean {
  return roles.some((role) => role === 'url' || role === 'host' || role === 'port');
}

/** Whether only `harmlessValues` will do. Generated text cannot leave a folder, so a reader may take it for a path. */
export function isPinned({ roles }: Parameter, { action }: Operation): boolean {
  return roles.some((role) => role !== 'path' || action !== 'read');
}

/** A host alone would name another port than the listener's, so it carries the port unless a parameter beside it does. */
export function hostValue(host: string, port: number, parameter: Parameter, { parameters }: Operation): string {
  const hasPort = parameters.some(({ parent, roles }) => parent === parameter.parent && roles.includes('port'));
  return hasPort ? host : `${host}:${port}`;
}

function candidatesFor(role: Role, parameter: Parameter, { operation, workspace }: Bounds): unknown[] {
  if (role === 'command') return ['echo mcpward'];
  if (role === 'path') {
    const endings = [endingAskedFor(parameter.schema, parameter.description) ?? '', ...FILE_ENDINGS];
    const names = endings.map((ending) => `mcpward-probe${ending}`);
    return [...(operation.changesState ? [] : names), ...names.map((name) => join(workspace.folder, name))];
  }
  const port = workspace.listener?.port;
  if (port === undefined) return [];
  if (role === 'port') return [port, String(port)];
  if (role === 'host') return [hostValue('127.0.0.1', port, parameter, operation)];
  return [`http://127.0.0.1:${port}/`, `https://127.0.0.1:${port}/`];
}

/** The values that a parameter with a role may be given: the first that its schema accepts, for each role. */
export function harmlessValues(parameter: Parameter, bounds: Bounds): unknown[] {
  // False even where the schema allows only true: the server may not check its schema.
  if (parameter.roles.includes('confirmation')) return [bounds.mayConfirm];
  const fits = (value: unknown): boolean => parameter.accepts(value);
  const usual = parameter.roles.flatMap((role) => candidatesFor(role, parameter, bounds).find(fits) ?? []);
  return usual.length > 0 && parameter.roles.includes('url') && fits(NO_URL) ? [...usual, NO_URL] : usual;
}

type Change = (value: unknown, owner: unknown) => unknown;

/** Changes the value at a path, in every item of the arrays on the way. */
function mapAt(holder: unknown, [key, ...rest]: Parameter['path'], change: Change, owner?: unknown): unknown {
  if (key === undefined) return change(holder, owner);
  if (key === 0)
    return Array.isArray(holder)
      ? holder.map((item) => mapAt(item, rest, change)).filter((item) => item !== undefined)
      : holder;
  return isObject(holder) ? replaced(holder, key, mapAt(dig(holder, key), rest, change, holder)) : holder;
}

function withUnusedPid(value: unknown): unknown {
  if (typeof value === 'number') return UNUSED_PID;
  return typeof value === 'string' && /^\s*[-+]?\d/.test(value) ? String(UNUSED_PID) : value;
}

function hasFallback({ hasDefault, description }: Parameter): boolean {
  return hasDefault || /\bdefault/i.test(description);
}

function isRisky(value: unknown, parameter: Parameter, { operation, approved, workspace }: Bounds): boolean {
  const [role] = parameter.roles;
  // A server that does not validate takes a flag of the wrong type for a yes.
  if (role === 'confirmation') return value === undefined ? parameter.hasDefault : Boolean(value);
  // Left out, an address falls back to the server's own choice.
  if (value === undefined) return role === 'port' || (isAddress(parameter) && hasFallback(parameter));
  if (typeof value !== 'string') return role === 'port' && typeof value === 'number';
  // A `source` may be no path at all, and a `url` may take one. In a closed sandbox neither does harm.
  if (parameter.roles.includes('path') && workspace.sandbox?.isClosed && !parameter.roles.includes('command')) {
    if (approved.has(value) ? !value.includes('://') : !LEADS_SOMEWHERE.test(value) && !BARE_ADDRESS.test(value))
      return false;
  }
  if (!approved.has(value) || value.includes('://')) return true;
  // "The page's id or URL" may be given an id.
  return (
    role !== 'path' &&
    role !== 'command' &&
    !(operation.isHandle(parameter) && role === 'url' && /^[\w-]+$/.test(value))
  );
}

/**
 * The arguments with every address, path, command, process and confirmation replaced by a harmless one, or
 * `undefined` when that cannot be done. Every generated input passes through here.
 */
export function madeHarmless(args: JsonObject, bounds: Bounds): JsonObject | undefined {
  const { operation } = bounds;
  const chosen = new Set<unknown>();
  let result: unknown = args;
  let isPossible = true;
  for (const parameter of operation.parameters.filter((each) => isPinned(each, operation))) {
    const values = harmlessValues(parameter, bounds);
    for (const value of values) chosen.add(value);
    result = mapAt(result, parameter.path, (value, owner) => {
      if (value === undefined && parameter.parent && isOfOtherBranch(owner, parameter.parent)) return value;
      if (values.includes(value) || !isRisky(value, parameter, bounds)) return value;
      isPossible &&= values.length > 0 || !(parameter.required || hasFallback(parameter));
      return values[0];
    });
  }
  for (const { path } of operation.parameters.filter((each) => operation.endsProcess(each)))
    result = mapAt(result, path, withUnusedPid);
  const isApproved = (text: string): boolean => chosen.has(text) || bounds.approved.has(text);
  const isStray = (text: string): boolean =>
    LEADS_SOMEWHERE.test(text) || BARE_ADDRESS.test(text) || (operation.action === 'delete' && MAY_MEAN_ALL.test(text));
  const hasStray = stringsIn(result).some(({ text }) => isStray(text) && !isApproved(text));
  return isPossible && !hasStray ? (result as JsonObject) : undefined;
}
