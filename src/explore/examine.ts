import { dig, entriesOf, type JsonObject, jsonEqual } from '../core/json.js';
import { joinPointer } from '../core/pointer.js';
import { escapeRegExp, preview } from '../core/text.js';
import { describeCall, isFatal, succeeded } from '../session/call.js';
import { findInText, isShutOut, obstacleOf, type Path, worked } from './answer.js';
import type { Explorer, Unanswered } from './explorer.js';
import { changed } from './generator.js';
import { type Call, type Input, phraseOf } from './input.js';
import { followLinks } from './links.js';
import type { Operation } from './operation.js';
import { type Parameter, replaced, valueIn } from './parameters.js';
import type { Symptom } from './record.js';
import { type Sign, signsOf } from './symptoms.js';

const MAX_SHRINKING_CALLS = 40;
/** Each try of a crash starts the server again. */
const MAX_SHRINKING_CRASHES = 4;

/** A shorter wait says little: the tool may just be slow. */
const TELLING_WAIT_MS = 4000;
const SHORT_WAIT_MS = 2500;

const CASE_NAMES: Readonly<Record<Sign['symptom'], string>> = {
  crash: 'survives',
  hang: 'survives',
  'stack-trace': 'shows no stack trace',
  'output-mismatch': 'fits its output schema',
  'accepts-invalid': 'refuses invalid input',
  'error-as-success': 'marks an error as one',
  'error-content': 'fails without structured content',
  'garbage-value': 'returns real values',
  'internal-error': 'gets no internal error',
  'media-type': 'returns what it declares',
  'raw-exception': 'handles this input',
  'secretly-required': 'works without optional arguments',
  'unsafe-integer': 'returns no integer that gets rounded',
  unusable: 'can be used',
};
/** Under probing, no rule reports the others. */
const PROBED_SYMPTOMS: readonly Symptom[] = ['crash', 'hang', 'stack-trace', 'output-mismatch', 'accepts-invalid'];
const MAY_REFUSE = 'If an error is the right answer, expect { refused: true }.';

function setAt<Holder>(holder: Holder, [key, ...rest]: Path, value: unknown): Holder {
  return key === undefined ? (value as Holder) : replaced(holder, key, setAt(dig(holder, key), rest, value));
}

/**
 * The smallest valid call that still fails. Members are dropped, and under probing numbers and texts are cut down too.
 * An invalid input or a payload is one change to the usual arguments, and so is small already.
 */
async function shrink(explorer: Explorer, failure: Call, fails: (call: Call) => boolean): Promise<Call> {
  const { isProbing } = explorer.options;
  const { operation, kind } = failure.input;
  if (kind !== 'valid' || explorer.isSparing(operation) || (failure.outcome === 'timeout' && !isProbing))
    return failure;
  let smallest = failure;
  let callsLeft = isFatal(failure) && !isProbing ? MAX_SHRINKING_CRASHES : MAX_SHRINKING_CALLS;

  const stillFails = async (args: JsonObject): Promise<boolean> => {
    const input = explorer.generator.verified({ ...smallest.input, args });
    if (!input || jsonEqual(input.args, smallest.input.args) || explorer.isOutOfTime(operation) || callsLeft-- <= 0)
      return false;
    const call = await explorer.call(await explorer.refreshed(input));
    if (call && fails(call)) smallest = call;
    return smallest === call;
  };
  /** Finds by bisection the size nearest to 0 for which the value at `path` still fails. */
  const lessen = async (path: Path, size: number, valueFor: (size: number) => unknown): Promise<void> => {
    const failsAt = (smaller: number): Promise<boolean> =>
      stillFails(setAt(smallest.input.args, path, valueFor(smaller)));
    if (size === 0 || (await failsAt(0))) return;
    for (let [holds, failing] = [0, size]; Math.abs(failing - holds) > 1 && callsLeft > 0; ) {
      const middle = Math.trunc(holds / 2 + failing / 2);
      if (await failsAt(middle)) failing = middle;
      else holds = middle;
    }
  };
  const shrinkAt = async (path: Path): Promise<void> => {
    const value = dig(smallest.input.args, ...path);
    if (isProbing && Number.isSafeInteger(value)) return lessen(path, Number(value), (size) => size);
    // Part of a path, an id or a command may mean something else altogether.
    if (isProbing && typeof value === 'string' && !explorer.candidates.boundsOf(operation).approved.has(value)) {
      const characters = [...value];
      await lessen(path, characters.length, (size) => characters.slice(0, size).join(''));
      const start = [...String(dig(smallest.input.args, ...path))];
      return lessen(path, start.length, (size) => start.slice(start.length - size).join(''));
    }
    // From the end, so that dropping an item moves none that is still to come.
    const keys = Array.isArray(value) ? [...value.keys()] : entriesOf(value).map(([key]) => key);
    for (const key of keys.reverse()) {
      if (!(await stillFails(setAt(smallest.input.args, [...path, key], undefined)))) await shrinkAt([...path, key]);
    }
  };
  await shrinkAt([]);
  return smallest;
}

function observe(explorer: Explorer, call: Call, sign: Sign, pointer?: string): void {
  const { symptom, predicate, expect, sighting, isGuess } = sign;
  const { input } = call;
  const mayBeRefused =
    expect === 'success' ? symptom !== 'unusable' && symptom !== 'secretly-required' : symptom === 'garbage-value';
  const notes = mayBeRefused ? [MAY_REFUSE] : [];
  const options = { name: CASE_NAMES[symptom], notes, excerpt: sighting };
  const after = symptom === 'hang' ? explorer.historyOf(input.operation).unanswered?.after : undefined;
  const steps = expect ? [...(after ? [{ input: after, expect: { refused: true } }] : []), { input, expect }] : [];
  const reproduction = explorer.reproduce(call, `${phraseOf(input)} ${predicate}`, steps, options);
  explorer.observations.push({
    ...reproduction,
    symptom,
    isGuess,
    pointer,
    ending: input.parameter ? undefined : predicate,
  });
}

/** Under probing, each parameter that alone can kill the server is a fault of its own. */
function pointerOf({ options }: Explorer, { input }: Call, { symptom }: Sign): string | undefined {
  if (symptom === 'output-mismatch' || symptom === 'error-content') return '/outputSchema';
  const isFatalSign = symptom === 'crash' || symptom === 'hang';
  return options.isProbing ? `/inputSchema${(isFatalSign && input.parameter?.pointer) || ''}` : undefined;
}

async function confirm(explorer: Explorer, first: Call, sign: Sign): Promise<void> {
  const { operation } = first.input;
  const pointer = pointerOf(explorer, first, sign);
  const earlier = explorer.observations.filter(
    ({ subject, symptom }) => subject === operation.subject && symptom === sign.symptom,
  );
  // When the usual arguments fail, or one parameter alone does, that explains any mixture.
  const explains = (known: (typeof earlier)[number]): boolean =>
    known.pointer === pointer || [known.pointer, pointer].includes('/inputSchema');
  if (earlier.some((known) => explains(known) && (!known.isGuess || sign.isGuess))) return;

  const signIn = (call: Call): Sign | undefined =>
    signsOf(call).find(({ symptom, isGuess }) => symptom === sign.symptom && isGuess === sign.isGuess);
  // A second try could not create or delete the same thing again, and a probed tool may have used up its time.
  const isUnrepeatable = (worked(first) && operation.changesState) || explorer.isOutOfTime(operation);
  const second = isUnrepeatable ? first : await explorer.call(await explorer.refreshed(first.input));
  // A crash is a fact, also where it depends on what came before and so does not come again.
  const seen = second && signIn(second) ? second : sign.symptom === 'crash' ? first : undefined;
  if (!seen) return;
  const smallest = seen === first ? first : await shrink(explorer, seen, (call) => signIn(call) !== undefined);
  const shown = signIn(smallest) ?? sign;
  const predicate =
    second && seen !== second ? `${shown.predicate}; on a second try, a fresh server survived` : shown.predicate;
  // One dropped connection may be the network's doing.
  const isGuess = shown.isGuess || (seen !== second && explorer.caller.isRemote);
  observe(explorer, smallest, { ...shown, predicate, isGuess }, pointer);
}

/** An optional parameter that an error calls required, with no "unless" or "either" about it. */
function demandedParameter(call: Call): Parameter | undefined {
  const { operation, args, kind, parameter } = call.input;
  if (kind !== 'valid' || parameter || isShutOut(obstacleOf(call))) return undefined;
  const isConditional = findInText(
    call,
    /\b(?:either|one of|at least|when|unless|if|or|(?:required|needed) (?:for|with|to))\b/i,
    400,
  );
  const hasModes = operation.parameters.some(
    ({ required, schema }) => required && Array.isArray(schema.enum) && schema.enum.length > 1,
  );
  if (isConditional || hasModes) return undefined;
  return operation.parameters.find((each) => {
    if (each.required || each.parent || valueIn(args, each) !== undefined || /\brequired\b/i.test(each.description))
      return false;
    const name = String.raw`\b${escapeRegExp(each.name).replaceAll('_', '[_ ]')}\b`;
    const demand = String.raw`${name}\W{0,3}(?:\w+ ){0,3}(?:required|missing|mandatory|must be (?:provided|given|set|specified))|(?:missing|requires?d?|provide|specify)\b[^.\n]{0,40}${name}|"path":\s*\[\s*"${name}"|undefined at ${name}`;
    return findInText(call, new RegExp(demand, 'i'), 1000);
  });
}

async function checkOptional(explorer: Explorer, call: Call): Promise<void> {
  const { input } = call;
  const parameter = demandedParameter(call);
  if (!parameter || explorer.hasObserved(input.operation, 'secretly-required')) return;
  const { generator } = explorer;
  const [candidate = { value: parameter.sample() }] = generator.candidates.for(input.operation, parameter);
  const supplied = generator.verified({ ...changed(input, parameter, candidate), parameter: undefined });
  const withIt = supplied && (await explorer.call(supplied));
  if (!withIt || describeCall(withIt) === describeCall(call)) return;
  const again = await explorer.call(input);
  if (!again || worked(again) || demandedParameter(again) !== parameter) return;
  const predicate = `got ${describeCall(again)}, although ${preview(parameter.name)} is declared optional`;
  const sign = { symptom: 'secretly-required', predicate, expect: 'success' } as const;
  observe(explorer, again, sign, joinPointer('/inputSchema/properties', parameter.name));
}

/** Makes a call, and records each fault that it shows and that a second try shows again. */
export async function examine(explorer: Explorer, input: Input): Promise<Call | undefined> {
  const { restarts } = explorer.caller;
  const call = await explorer.call(input);
  if (!call) return undefined;
  if (call.outcome === 'timeout' && explorer.patienceMs < explorer.options.callMs) {
    const history = explorer.historyOf(input.operation);
    const after = history.good && explorer.refused.findLast(({ operation }) => operation === input.operation);
    history.unanswered = { call, isStuck: explorer.caller.restarts > restarts, after };
    // Several slow tools must not use up a large budget between them.
    explorer.patienceMs = Math.min(explorer.patienceMs, Math.max(SHORT_WAIT_MS, Math.ceil(explorer.patienceMs / 4)));
    explorer.caller.heldMs = explorer.options.isProbing
      ? 0
      : Math.min(TELLING_WAIT_MS + 500, explorer.options.budgetMs / 2);
    return call;
  }
  if (succeeded(call) && input.operation.outputSchema) explorer.checked.add('output-mismatch');
  const { isProbing } = explorer.options;
  for (const sign of signsOf(call))
    if (!isProbing || PROBED_SYMPTOMS.includes(sign.symptom)) await confirm(explorer, call, sign);
  if (!isProbing) await (worked(call) ? followLinks(explorer, call) : checkOptional(explorer, call));
  return call;
}

/** Gives a call that went unanswered all the time that is left. */
async function waitLonger(explorer: Explorer, { call: first, isStuck }: Unanswered): Promise<Call | undefined> {
  const { callMs } = explorer.options;
  const timeoutMs = Math.min(callMs, Math.floor(explorer.caller.remainingMs / 100) * 100 - 100);
  const isTelling = timeoutMs >= Math.min(callMs, TELLING_WAIT_MS);
  const call =
    timeoutMs > first.durationMs
      ? await explorer.call(await explorer.refreshed(first.input), { timeoutMs, checkAlive: false })
      : undefined;
  if (call && call.outcome !== 'timeout') return call;
  const [sign] = signsOf(call ?? first);
  if (sign && call && isTelling) observe(explorer, call, { ...sign, isGuess: sign.isGuess || timeoutMs < callMs });
  else if (sign && isStuck) {
    const predicate = `${sign.predicate}, and the server then answered nothing at all`;
    observe(explorer, call ?? first, { ...sign, predicate, isGuess: true });
  }
  return call;
}

/** Tries again the calls that went unanswered. Those that hold up no other request are waited for together. */
export async function retryUnanswered(explorer: Explorer, operations: readonly Operation[]): Promise<void> {
  explorer.caller.heldMs = 0;
  const all = operations.flatMap((operation) => explorer.historyOf(operation).unanswered ?? []);
  const alone = all.filter(({ isStuck }) => isStuck).map((each) => [each]);
  for (const group of [all.filter(({ isStuck }) => !isStuck), ...alone]) {
    const calls = await Promise.all(group.map((each) => waitLonger(explorer, each)));
    // The server may be busy for long, and later checks would be blamed for the wait.
    if (calls.some((call) => call?.outcome === 'timeout')) void explorer.options.session.connection.close();
  }
}
