import { canonicalJson, dig } from '../core/json.js';
import { isFatal } from '../session/call.js';
import { isShutOut, stringsIn, textsOf, worked } from './answer.js';
import { complete } from './completions.js';
import { Corrector } from './corrector.js';
import { examine } from './examine.js';
import type { Explorer } from './explorer.js';
import { GOOD_MATCH, harvest } from './harvest.js';
import type { Call, Input } from './input.js';
import { MADE_UP_NAME } from './names.js';
import type { Action, Operation } from './operation.js';
import { ID_WORDS, stemsOf } from './words.js';

const TRIES_PER_PASS = 8;
/** A correction that gets a new error has got further, and earns another try. */
const EXTRA_TRIES = 8;
const PASSES = 3;

/** What is there is seen before anything is added, and nothing is deleted while it may still be needed. */
const ORDER: Readonly<Record<Action, number>> = { create: 1, other: 3, read: 2, update: 4, delete: 5 };

function handlesOf(operation: Operation): number {
  return operation.parameters.filter((each) => each.required && operation.isHandle(each)).length;
}

function rankOf(operation: Operation): number {
  const handles = Math.min(handlesOf(operation), 99);
  // A part goes before the whole that it belongs to.
  if (operation.isFinal) return (operation.action === 'delete' ? ORDER.delete : ORDER.delete + 1) * 100 + 99 - handles;
  // Opening another document later would leave behind all that was added to this one.
  if (operation.isOpening) return ORDER.create * 100 + Math.min(handles, 1);
  const isListing = operation.action === 'read' && !operation.parameters.some(({ required }) => required);
  return (isListing ? 0 : ORDER[operation.action]) * 100 + handles;
}

/** The first inputs that have not been sent yet. */
export function untried(explorer: Explorer, operation: Operation, count: number): Input[] {
  const { tried } = explorer.historyOf(operation);
  const inputs: Input[] = [];
  explorer.compute(() => {
    for (const input of explorer.generator.attempts(operation)) {
      if (!tried.has(canonicalJson(input.args)) && inputs.push(input) === count) break;
    }
  });
  return inputs;
}

function learnFrom({ candidates, workspace }: Explorer, call: Call): void {
  const { operation, args } = call.input;
  const isInOwnFile = operation.worksInFile && stringsIn(args).some(({ text }) => workspace.ownFolderOf(text));
  candidates.pool.add(harvest(call, operation).map((found) => ({ ...found, isInOwnFile })));
}

async function tryToReach(explorer: Explorer, operation: Operation): Promise<void> {
  const history = explorer.historyOf(operation);
  await explorer.prepare(operation);
  // What a call lacked, such as a table, may be there by now.
  if (operation.action !== 'read' || explorer.hasChangedSince(operation)) history.tried.clear();
  let [input] = untried(explorer, operation, 1);
  history.lacksInput = !input && history.calls === 0;
  const corrector = new Corrector(explorer.generator);
  const errors = new Set<string>();
  const isNew = ({ args }: Input): boolean => !history.tried.has(canonicalJson(args));
  let others: Input[] | undefined;
  for (let tries = TRIES_PER_PASS; input && tries > 0 && explorer.mayCall(operation) && !history.good; tries--) {
    const call = await examine(explorer, input);
    if (!call || isFatal(call) || isShutOut(history.obstacle) || history.obstacle === 'input') return;
    if (worked(call)) {
      explorer.candidates.precedents.add(call);
      return learnFrom(explorer, call);
    }
    const error = textsOf(call)[0]?.text ?? '';
    if (history.obstacle === 'not-found') corrector.noteMissing(call.input, error);
    const corrected = explorer.compute(() => {
      for (const each of corrector.correctionsOf(call.input, error)) if (isNew(each)) return each;
      return undefined;
    });
    const gist = error
      .slice(0, 200)
      .replace(MADE_UP_NAME, '')
      .replace(/'[^']*'|"[^"]*"(?!:)|\d+/g, '');
    if (corrected && errors.size > 0 && errors.size <= EXTRA_TRIES && !errors.has(gist)) tries++;
    errors.add(gist);
    others ??= corrected ? undefined : untried(explorer, operation, TRIES_PER_PASS);
    input = corrected ?? others?.find(isNew);
  }
}

/** Whether a tool that changes state needs the id of a thing that no result has shown yet, but a later one may. */
function lacksId({ candidates }: Explorer, operation: Operation): boolean {
  if (!candidates.isContained || operation.action === 'read' || operation.isFinal) return false;
  return operation.parameters.some((parameter) => {
    const [topic, last = ''] = stemsOf(parameter.name).slice(-2);
    const isOfOther =
      parameter.required && ID_WORDS.has(last) && (operation.action !== 'create' || topic !== operation.object);
    return isOfOther && !candidates.pool.matching(operation, parameter).some(({ score }) => score >= GOOD_MATCH);
  });
}

/** Some tools work on two things of a kind, and the first may be gone by now. */
async function createAgain(explorer: Explorer): Promise<void> {
  for (const { operation } of explorer.workingInputs) {
    // A new document would take the place of the one that is open.
    const makesFile = operation.parameters.some(
      ({ required, roles, name }) => required && roles[0] === 'path' && /path|file/i.test(name),
    );
    const isWanted = operation.action === 'create' && !makesFile && explorer.mayCall(operation);
    const [input] = isWanted ? untried(explorer, operation, 1) : [];
    if (input) await examine(explorer, input);
  }
}

/** A server that was started again has lost what it had open. */
async function openAgain(explorer: Explorer): Promise<void> {
  for (const input of explorer.workingInputs) if (input.operation.isOpening) await explorer.call(input);
  await createAgain(explorer);
  await listAgain(explorer);
}

/** Lists that were read before anything was made may name something now. */
async function listAgain(explorer: Explorer): Promise<void> {
  for (const input of explorer.workingInputs) {
    const { operation } = input;
    if (operation.action !== 'read' || !explorer.hasChangedSince(operation) || !explorer.mayCall(operation)) continue;
    const call = await examine(explorer, input);
    if (call && worked(call)) learnFrom(explorer, call);
  }
}

/** Calls each operation until a call works. What one returns may be what another lacked, so there are several passes. */
export async function reach(explorer: Explorer, operations: readonly Operation[], passes = PASSES): Promise<void> {
  const ordered = operations.toSorted((left, right) => rankOf(left) - rankOf(right));
  const isOpen = (operation: Operation): boolean => {
    const { good, obstacle } = explorer.historyOf(operation);
    const isHopeless = isShutOut(obstacle) || obstacle === 'broken' || obstacle === 'input';
    return !good && !isHopeless && !explorer.hasObserved(operation, 'unusable') && explorer.mayCall(operation);
  };
  const completes = dig(explorer.options.session.surface.capabilities, 'completions') !== undefined;
  for (let pass = 0, before = -1; pass < passes && explorer.reached.length > before; pass++) {
    before = explorer.reached.length;
    explorer.candidates.usesSpares =
      pass === 1 && explorer.workingInputs.some(({ operation }) => operation.action !== 'read');
    // Only in a sandbox may a tool that changes state be given what a list shows.
    if (explorer.candidates.isContained && ordered.some(isOpen)) {
      if (pass === 1) await createAgain(explorer);
      await listAgain(explorer);
    }
    const queue = [...ordered];
    for (const [place, operation] of queue.entries()) {
      if (!isOpen(operation)) continue;
      if (place < ordered.length && lacksId(explorer, operation)) {
        queue.push(operation);
        continue;
      }
      const isNew = explorer.historyOf(operation).calls === 0 && pass === 0;
      if (completes && isNew && operation.subject.kind !== 'tool') await complete(explorer, operation);
      const { restarts } = explorer.caller;
      await tryToReach(explorer, operation);
      if (explorer.candidates.isContained && explorer.caller.restarts > restarts) await openAgain(explorer);
    }
  }
  explorer.candidates.usesSpares = false;
}
