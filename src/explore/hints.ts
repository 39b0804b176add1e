import { preview } from '../core/text.js';
import { textsOf, worked } from './answer.js';
import type { Explorer } from './explorer.js';
import type { Call, Input } from './input.js';
import { inputsNaming } from './lifecycle.js';
import type { Operation } from './operation.js';
import { untried } from './reach.js';
import { type Step, variable } from './scenario.js';
import { digestOf, viewOf } from './view.js';
import { overlap } from './words.js';

const MAX_OBSERVERS = 5;
const MAX_SUSPECTS = 30;
/** Two items in random order come back alike this many times in a row in only one run of a thousand. */
const STEADY_LOOKS = 11;
/** What such a tool shows changes with any call, or with none. */
const CHANGES_ANYWAY =
  /\b(?:audit|log|history|event|metric|pending|queue|approval|(?:up)?time|clock|health|usage|cache|random|recent|process|session)\b/;

/** The calls that can show the effect of another: lists first, and those named after the same thing before the rest. */
export function observersAmong(inputs: readonly Input[], subject?: Operation): Input[] {
  const promise = ({ operation, args }: Input): number =>
    2 * Number(overlap(operation.nouns, subject?.nouns ?? [])) + Number(Object.keys(args).length === 0);
  return inputs
    .filter(
      ({ operation }) =>
        operation !== subject && operation.action === 'read' && !CHANGES_ANYWAY.test(operation.words.join(' ')),
    )
    .sort((left, right) => promise(right) - promise(left))
    .slice(0, MAX_OBSERVERS);
}

interface Change {
  readonly input: Input;
  readonly before: Call;
  readonly after: Call;
  /** A further try changed nothing, as when a queue has been emptied. */
  readonly isSpent?: boolean;
}

function differsOnlyInNumbers(before: Call, after: Call): boolean {
  return viewOf(before).replace(/\d+/g, '') === viewOf(after).replace(/\d+/g, '');
}

/** Makes a call between looks at an observer. It gives the change, if the observer stood still until then. */
async function changeBy(explorer: Explorer, input: Input, observer: Input): Promise<Change | undefined> {
  const { restarts } = explorer.caller;
  const [first, before] = [await explorer.call(observer), await explorer.call(observer)];
  if (!first || !before || !worked(before) || viewOf(first) !== viewOf(before) || !worked(await explorer.call(input)))
    return undefined;
  const [after, last] = [await explorer.call(observer), await explorer.call(observer)];
  if (!after || !last || restarts !== explorer.caller.restarts) return undefined;
  return viewOf(after) !== viewOf(before) && viewOf(after) === viewOf(last) ? { input, before, after } : undefined;
}

/** Whether an observer stands still when nothing else is called. It is asked only once it has shown a change. */
async function isSteady(explorer: Explorer, observer: Input): Promise<boolean> {
  const views = new Set<string>();
  for (let look = 0; look < STEADY_LOOKS && views.size <= 1; look++) {
    const call = await explorer.call(observer);
    if (!call) return false;
    views.add(viewOf(call));
  }
  return views.size === 1;
}

function record(
  explorer: Explorer,
  { input, before, after, isSpent }: Change,
  symptom: 'not-read-only' | 'not-idempotent',
): void {
  const observer = after.input;
  const path = textsOf(before)[0] && observer.operation.subject.kind === 'tool' ? '$.content[0].text' : '$.contents';
  const calling: Step = { input, expect: 'success' };
  const steps: Step[] = [
    ...(symptom === 'not-idempotent' ? [calling] : []),
    { input: observer, expect: 'success', capture: { before: path } },
    calling,
    { input: observer, expect: { jsonpath: { [path]: variable('before') } } },
  ];
  const what = symptom === 'not-idempotent' ? 'Repeating the call' : 'A call';
  const account = `${what} with ${preview(input.args)} changed what ${preview(observer.operation.subject.name)} returns`;
  const reproduction = explorer.reproduce(after, account, steps, {
    name: `${input.operation.subject.name} keeps to its hint`,
  });
  // A number that rises may only count visits, and what was opened may only be a handle.
  const isGuess =
    symptom === 'not-read-only' && (isSpent || input.operation.isOpening || differsOnlyInNumbers(before, after));
  const pointer = `/annotations/${symptom === 'not-idempotent' ? 'idempotentHint' : 'readOnlyHint'}`;
  explorer.observations.push({
    ...reproduction,
    subject: input.operation.subject,
    args: input.args,
    pointer,
    symptom,
    isGuess,
  });
}

function workingInputs(explorer: Explorer, operations: readonly Operation[]): Input[] {
  return operations
    .filter(
      (operation) =>
        explorer.mayCall(operation) && !explorer.isSparing(operation) && operation.subject.kind !== 'prompt',
    )
    .flatMap((operation) => explorer.historyOf(operation).good ?? []);
}

/** The suspects whose call changes what the observer returns. Each gets one call, and a second to confirm. */
async function culpritsFor(explorer: Explorer, observer: Input, suspects: readonly Input[]): Promise<Change[]> {
  // An effect such as marking a thing as read shows only once for each thing.
  const nextOf = (usual: Input): Input =>
    untried(explorer, usual.operation, 1).find(({ uses }) => uses.length > 0) ?? usual;
  const [first, steady] = [await explorer.call(observer), await explorer.call(observer)];
  if (!first || !steady || viewOf(first) !== viewOf(steady)) return [];
  const changes: Change[] = [];
  let before: Call | undefined = steady;
  for (const usual of suspects) {
    const input = nextOf(usual);
    await explorer.call(input);
    const after = await explorer.call(observer);
    if (!before || !after || viewOf(after) === viewOf(before)) continue;
    const change = (await changeBy(explorer, nextOf(usual), observer)) ?? (await changeBy(explorer, input, observer));
    const last = await explorer.call(observer);
    // A call that empties a queue has no effect when it is tried again. The one change then counts, if it lasts.
    const isSpent = last && worked(after) && viewOf(last) === viewOf(after) && !differsOnlyInNumbers(before, after);
    if (change || isSpent) changes.push(change ?? { input, before, after, isSpent });
    before = last;
  }
  // What every tool changes is a count of calls.
  const isCount = changes.length > 1 && changes.length === suspects.length;
  return changes.length > 0 && !isCount && (await isSteady(explorer, observer)) ? changes : [];
}

/** Where a list is no longer what it was at first, finds the tool that says it only reads and yet changes it. */
export async function checkReadOnly(explorer: Explorer, readers: readonly Operation[]): Promise<void> {
  const working = workingInputs(explorer, readers);
  const suspects = working.filter(({ operation }) => operation.hint('readOnlyHint') === true);
  if (suspects.length === 0 || working.length < 2) return;
  explorer.checked.add('not-read-only');
  for (const observer of observersAmong(working)) {
    const now = await explorer.call(observer);
    if (!now || digestOf(now) === explorer.historyOf(observer.operation).firstDigest) continue;
    const others = suspects.filter(
      ({ operation }) => operation !== observer.operation && !explorer.hasObserved(operation, 'not-read-only'),
    );
    for (const change of await culpritsFor(explorer, observer, others.slice(0, MAX_SUSPECTS)))
      record(explorer, change, 'not-read-only');
  }
}

/** Repeats a call of each changing tool that says it is idempotent, and looks for a second effect. */
export async function checkIdempotent(explorer: Explorer, operations: readonly Operation[]): Promise<void> {
  const working = workingInputs(explorer, operations);
  for (const usual of working) {
    const { operation } = usual;
    if (operation.hint('idempotentHint') !== true || operation.action === 'read' || operation.action === 'delete')
      continue;
    const input = await explorer.refreshed(usual);
    if (!worked(await explorer.call(input))) continue;
    const thing = input.uses[0]?.found.thing;
    const getters = thing
      ? operations.filter(({ action }) => action === 'read').flatMap((each) => inputsNaming(explorer, each, thing, 1))
      : [];
    for (const observer of observersAmong([...getters, ...working], operation).slice(0, 3)) {
      explorer.checked.add('not-idempotent');
      const change =
        (await changeBy(explorer, input, await explorer.refreshed(observer))) &&
        (await changeBy(explorer, input, observer));
      if (!change || !(await isSteady(explorer, observer))) continue;
      record(explorer, change, 'not-idempotent');
      break;
    }
  }
}
