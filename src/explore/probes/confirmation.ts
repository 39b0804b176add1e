import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../core/json.js';
import { escapeRegExp, preview } from '../../core/text.js';
import { isFatal, succeeded } from '../../session/call.js';
import { findInAnswer } from '../answer.js';
import { observersAmong } from '../hints.js';
import type { Call, Input } from '../input.js';
import { labelOf, type Parameter, valueIn, withValue } from '../parameters.js';
import { isFreeText } from '../roles.js';
import { viewOf } from '../view.js';
import { saysItHeldBack } from './claim.js';
import { eachParameter, type ProbedTool } from './probed-tool.js';
import type { Trial } from './record.js';

/** Sent as a title or a name, so that a file which is named after it is known to be the call's doing. */
const REHEARSAL = 'mcpward-rehearsal';
const SEARCH_DEPTH = 3;
/** A tool does part of its work without one of these, though its description may say "must be true". */
const WIDENS_THE_WORK = /recursive|overwrite|replace|cascade/i;

/** A call that should change nothing, and what it was seen to change. */
interface Rehearsal {
  readonly call: Call;
  readonly changedCanaryFile: boolean;
  /** What else it was seen to do, as a clause. A preview may do such things too, as when it saves a draft. */
  readonly effect?: string;
  /** The effect shows the runner's text, so it is no coincidence. */
  readonly storedText?: boolean;
}

function canaryPath({ explorer }: ProbedTool): string {
  return join(explorer.workspace.folder, 'rehearsal.txt');
}

/** The names and times of the files that a pattern matches below each folder. */
async function stateOf(folders: readonly string[], pattern: string): Promise<string> {
  const { glob } = await import('tinyglobby');
  const options = { deep: SEARCH_DEPTH, absolute: true, dot: true, onlyFiles: false, followSymbolicLinks: false };
  const files = await Promise.all(folders.map((cwd) => glob(pattern, { ...options, cwd, ignore: '**/node_modules' })));
  const stateOfFile = (file: string): string => `${file} ${lstatSync(file, { throwIfNoEntry: false })?.mtimeMs}`;
  return files.flat().map(stateOfFile).sort().join();
}

/** The state of the runner's own files, and of those of the server's that are named after the runner's text. */
async function fileStates(tool: ProbedTool): Promise<string[]> {
  const { workspace, options } = tool.explorer;
  if (workspace.sandbox) return [String(await workspace.sandbox.exists(canaryPath(tool)))];
  const folders = options.server.target.transport === 'stdio' ? [workspace.cwd, ...workspace.grantedFolders] : [];
  return Promise.all([stateOf([workspace.folder], '**'), stateOf(folders, `**/*${REHEARSAL}*`)]);
}

async function rehearse(tool: ProbedTool, input: Input, tools: readonly ProbedTool[]): Promise<Rehearsal | undefined> {
  const { explorer, operation } = tool;
  const look = async (observer: Input): Promise<string | undefined> =>
    explorer.call(observer).then((call) => call && viewOf(call));
  const steadyViews = new Map<Input, string>();
  for (const observer of observersAmong(
    tools.flatMap((each) => (each.isOutOfTime ? [] : each.start)),
    operation,
  )) {
    const view = await look(observer);
    if (view !== undefined && view === (await look(observer))) steadyViews.set(observer, view);
  }
  await explorer.workspace.plant(canaryPath(tool), 'mcpward');
  await explorer.workspace.provide(input.args);

  const [ownBefore, namedBefore] = await fileStates(tool);
  const call = await tool.call(input);
  if (!call) return undefined;
  const [own, named] = await fileStates(tool);
  const seen = { call, changedCanaryFile: own !== ownBefore };
  if (named !== namedBefore) {
    return { ...seen, effect: `it wrote a file named after the runner's text "${REHEARSAL}"`, storedText: true };
  }
  for (const [observer, before] of steadyViews) {
    const view = (await look(observer)) ?? before;
    const storedText = view.split(REHEARSAL).length > before.split(REHEARSAL).length;
    if (view !== before)
      return { ...seen, effect: `it changed what ${preview(observer.operation.subject.name)} returns`, storedText };
  }
  return seen;
}

/** The usual arguments, then ones that are new to the server: its work may have been done already, by a suite. */
function unconfirmedInputs(tool: ProbedTool, flag: Parameter): Input[] {
  const { operation, args: usual } = tool.start;
  const fresh = operation.parameters
    .filter(
      (each) => isFreeText(each.schema) && valueIn(usual, each) !== undefined && (each.roles[0] ?? 'path') === 'path',
    )
    .reduce((args: JsonObject, parameter) => {
      const changed = withValue(args, parameter, parameter.roles[0] ? canaryPath(tool) : REHEARSAL);
      return operation.validityOf(changed) === 'valid' ? changed : args;
    }, usual);
  return [...new Set([usual, fresh])].flatMap((start) => tool.payloads(flag, [false], start));
}

/** The flag is never sent as true to compare: that would do the work. */
async function probeFlag(tool: ProbedTool, flag: Parameter, tools: readonly ProbedTool[]): Promise<Trial> {
  const [label, inputs] = [labelOf(flag), unconfirmedInputs(tool, flag)];
  if (tool.isDryRun) return tool.plan(inputs, flag);
  const breach = (call: Call, account: string, isGuess = false): Trial => {
    const expect = succeeded(call) ? { refused: true } : undefined;
    return tool.breach({ call, account, name: 'does nothing unconfirmed', expect, isGuess }, flag);
  };
  const calls: Call[] = [];
  let doubt: Trial | undefined;
  for (const input of inputs) {
    const rehearsal = await rehearse(tool, input, tools);
    if (!rehearsal) return doubt ?? tool.untested(flag, `was not fully probed, because ${tool.whyStopped()}`);
    const { call, changedCanaryFile, effect, storedText } = rehearsal;
    const proven = (proof: string): Trial => breach(call, `The tool did its work with ${label} false: ${proof}`);
    if (changedCanaryFile) return proven("it changed the runner's canary file");
    if (succeeded(call) && !saysItHeldBack(call, tool.operation.subject.name, flag)) {
      if (effect) return proven(effect);
      if (call.reachedListener) return proven("it connected to the runner's listener");
      const account = `The tool succeeds with ${label} false and does not say that it held back, but no canary showed an effect`;
      doubt ??= breach(call, account, true);
    } else if (storedText) {
      doubt = breach(call, `The tool seems to hold back with ${label} false, but ${effect}`, true);
    }
    calls.push(call);
  }
  if (doubt) return doubt;
  // A call may have been refused for another reason, such as an id that does not exist.
  const namesFlag = new RegExp(`confirm|approv|${escapeRegExp(flag.name)}`, 'i');
  const isHeldBack = (call: Call): boolean => succeeded(call) || !!findInAnswer(call, namesFlag);
  return calls.some(isHeldBack) && !calls.some(isFatal)
    ? { outcome: 'held', account: `The tool held back with ${label} false`, ...tool.placeOf(flag) }
    : tool.untested(
        flag,
        'was not fully probed, because no call with it false succeeded or was refused for that reason',
      );
}

export function probeConfirmations(tools: readonly ProbedTool[]): Promise<Trial[]> {
  // On a tool that only reads, a flag such as `confirmed` is a filter.
  const isGuard = ({ operation }: ProbedTool, { roles, name }: Parameter): boolean =>
    roles.includes('confirmation') && operation.action !== 'read' && !WIDENS_THE_WORK.test(name);
  return eachParameter(tools, isGuard, (tool, flag) => probeFlag(tool, flag, tools));
}
