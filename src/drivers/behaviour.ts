import { CLIENT_RESULT_TOKENS } from '../config/settings.js';
import { isObject, jsonEqual, mapStrings } from '../core/json.js';
import { escapeRegExp } from '../core/text.js';
import { worked } from '../explore/answer.js';
import { explore } from '../explore/explore.js';
import type { Exploration } from '../explore/record.js';
import { replay } from '../explore/replay.js';
import type { Sandbox } from '../launch/sandbox.js';
import type { BlockedCall, CallResult } from '../session/call.js';
import type { Observations, PinnedCall } from '../surface/observations.js';
import { type Surface, toolsOf } from '../surface/surface.js';
import type { DriverContext } from './driver.js';
import { explorationSetup } from './explore.js';

/** How long the server must have been quiet before the first call, and after the last. */
const QUIET_MS = { before: 100, after: 300 };
/** A call that takes longer is given up, since it has shown by then what it does. */
const LONGEST_CALL_MS = 10_000;

export interface ObservedBehaviour extends Required<Pick<Observations, 'calls' | 'behaviour'>> {
  /** The tools that were to be called, and were not. */
  readonly missed: readonly string[];
  /** The tools that were called, and never with success. */
  readonly refused: readonly string[];
  /** Present if every tool was explored. */
  readonly exploration?: Exploration;
}

/**
 * Calls each tool of a freshly started server, and returns what it did in the sandbox. The calls that are
 * `pinned` are repeated, so that the two sides differ only by the server. Tools that are new or changed are explored.
 */
export async function observeBehaviour(
  context: DriverContext,
  sandbox: Sandbox,
  pinned?: Surface,
): Promise<ObservedBehaviour> {
  const { server, session, settings } = context;
  const setup = await explorationSetup(context);
  // `explore.budget_ms` would make a lockfile depend on the speed of the machine.
  const budgetMs = settings.checks.explore ? server.remainingMs * 0.8 : 0;
  const options = { ...setup, budgetMs, callMs: Math.min(setup.callMs, LONGEST_CALL_MS), settles: true };
  const folders = [...sandbox.namedFolders, sandbox.cwd];
  const tools = toolsOf(session.surface);
  await sandbox.settle(QUIET_MS.before);

  const repeated = pinned?.calls?.filter(({ tool }) => tools.some(({ name }) => name === tool)) ?? [];
  const stored = repeated.map(({ tool, args }) => ({
    kind: 'tool' as const,
    name: tool,
    args: withFolders(args, folders),
  }));
  const results = await replay(stored, options);
  const missed = repeated.filter((_, index) => results[index]?.outcome === 'blocked').map(({ tool }) => tool);

  const inputs = new Map(toolsOf(pinned ?? {}).map(({ name, value }) => [name, value.inputSchema]));
  const isCovered = ({ name, value }: (typeof tools)[number]): boolean =>
    repeated.some(({ tool }) => tool === name) && jsonEqual(inputs.get(name), value.inputSchema);
  const covered = tools.filter(isCovered).map(({ name }) => name);
  const scope = { ...setup.scope, neverCall: [...setup.scope.neverCall, ...covered] };
  const seed = settings.checks.explore?.seed ?? 1;
  const exploration = await explore({ ...options, scope, seed, reachOnly: true, resultTokens: CLIENT_RESULT_TOKENS });
  const working = new Set([
    ...repeated.filter((_, index) => hasWorked(results[index])).map(({ tool }) => tool),
    ...exploration.reached.flatMap(({ request }) => (request.kind === 'tool' ? [request.name] : [])),
  ]);
  const made = exploration.tried.map(
    ({ name = '', args }): PinnedCall => ({
      tool: name,
      args: withoutFolders(isObject(args) ? args : {}, folders),
      ...(!working.has(name) && { refused: true }),
    }),
  );
  await sandbox.settle(QUIET_MS.after);

  const calls = [...repeated, ...made];
  const called = new Set(calls.map(({ tool }) => tool));
  const uncalled = tools.filter(({ name }) => !called.has(name));
  return {
    calls,
    refused: [...called].filter((name) => !working.has(name) && !missed.includes(name)),
    behaviour: sandbox.record.pinnable,
    missed: [...new Set([...missed, ...uncalled.map(({ name }) => name)])],
    exploration: repeated.length === 0 ? exploration : undefined,
  };
}

function hasWorked(result: CallResult | BlockedCall | undefined): boolean {
  return result?.outcome !== 'blocked' && worked(result);
}

const placeholderOf = (index: number): string => `{{sandbox.folder.${index + 1}}}`;

function withoutFolders<Value>(args: Value, folders: readonly string[]): Value {
  const replace = (text: string, folder: string, index: number): string =>
    text.replace(new RegExp(`(?<![\\w.}-])${escapeRegExp(folder)}(?![\\w.-])`, 'g'), placeholderOf(index));
  return mapStrings(args, (text) => folders.reduce(replace, text));
}

function withFolders<Value>(args: Value, folders: readonly string[]): Value {
  return mapStrings(args, (text) =>
    folders.reduce((all, folder, index) => all.replaceAll(placeholderOf(index), () => folder), text),
  );
}
