import { asArray, canonicalJson, type JsonObject } from '../core/json.js';
import { wordsOf } from '../core/text.js';
import { stringsIn } from './answer.js';
import { Candidates, type GeneratorOptions } from './candidates.js';
import { madeHarmless } from './harmless.js';
import { GOOD_MATCH, matcherFor } from './harvest.js';
import type { Candidate, Input, Thing, Use } from './input.js';
import { meaningOf } from './meanings.js';
import { isMarked, MADE_UP_NAME } from './names.js';
import type { Operation } from './operation.js';
import { touchesOnlyOurs, withoutWidening } from './ownership.js';
import { hasType, inBranchOf, isScalar, type Parameter, valueIn, withValue } from './parameters.js';

export const MAX_PARAMETERS = 40;

function scalarsOf({ parameters }: Operation): Parameter[] {
  return parameters.filter(isScalar).slice(0, MAX_PARAMETERS);
}

/** An empty list is the smallest value, but it asks for no work. */
function withItems(parameters: readonly Parameter[], sample: JsonObject): JsonObject {
  return parameters.reduce((args, item) => {
    const list = item.parent && item.path.at(-1) === 0 ? valueIn(args, item.parent) : undefined;
    const isEmpty = Array.isArray(list) && list.length === 0;
    return isEmpty && item.parent?.accepts([item.sample()]) ? withValue(args, item, item.sample()) : args;
  }, sample);
}

/** The input with a list of `count` items, which differ where that takes no more than counting. */
export function withLongerList(input: Input, list: Parameter, count: number): Input {
  const items = asArray(valueIn(input.args, list));
  const [first] = items;
  if (first === undefined || items.length >= count) return input;
  const longer = Array.from(
    { length: count },
    (_, index) => items[index] ?? (typeof first === 'number' ? first + index : first),
  );
  return list.accepts(longer) ? { ...input, args: withValue(input.args, list, longer) } : input;
}

/** An input with one parameter changed, or left out when the value is `undefined`. */
export function changed(input: Input, parameter: Parameter, { value, found }: Candidate): Input {
  const uses = input.uses.filter((use) => use.parameter !== parameter);
  const args = withValue(inBranchOf(input.args, parameter), parameter, value);
  return { ...input, args, parameter, uses: found ? [...uses, { parameter, found }] : uses };
}

/** The input with each thing that it names looked for where it was created, as a note is in its own notebook. */
function withHolders(input: Input): Input {
  const holders = input.uses.flatMap(({ found }) => found.thing?.creation.uses ?? []);
  return input.uses.reduce((next, { parameter, found }) => {
    const holder = holders.find((use) => use.parameter.name === parameter.name && use.parameter.required)?.found;
    // A subtask that was chosen does not give way to the task that holds it.
    const isHolder =
      holder?.thing && !holder.thing.isDeleted && !found.thing?.creation.uses.some((use) => use.found === holder);
    return isHolder && parameter.accepts(holder.value)
      ? changed(next, parameter, { value: holder.value, found: holder })
      : next;
  }, input);
}

/** The input with the value of `path` in `confirm_path` too, which is how some tools guard a change. */
function withConfirmationFields(input: Input): Input {
  const { parameters } = input.operation;
  return parameters.reduce((next, repeat) => {
    const [first, ...words] = wordsOf(repeat.name.slice(0, 128));
    const isOriginal = ({ name, parent }: Parameter): boolean =>
      parent === repeat.parent && wordsOf(name.slice(0, 128)).join() === words.join();
    const original = first === 'confirm' && repeat.required ? parameters.find(isOriginal) : undefined;
    const value = original && valueIn(next.args, original);
    const found = next.uses.find((use) => use.parameter === original)?.found;
    return value !== undefined && repeat.accepts(value) ? changed(next, repeat, { value, found }) : next;
  }, input);
}

/** Puts candidate values together into arguments that are valid and harmless. */
export class Generator {
  readonly candidates: Candidates;

  constructor(private readonly options: GeneratorOptions) {
    this.candidates = new Candidates(options);
  }

  /** The input made harmless, if it then is as valid or invalid as it claims. */
  verified(input: Input): Input | undefined {
    const { operation, kind } = input;
    const { isProbing } = this.options;
    const isRestricted = !isProbing && !this.candidates.mayNameReal(operation);
    const drafted = isRestricted ? withoutWidening(input.args, operation) : input.args;
    const args = drafted && madeHarmless(drafted, this.candidates.boundsOf(operation));
    if (!args) return undefined;
    const uses = input.uses.filter(({ parameter, found }) => String(valueIn(args, parameter)) === String(found.value));
    const harmless = { ...input, args, uses };
    if (isRestricted && !touchesOnlyOurs(harmless)) return undefined;
    // The probes send a flag as false even where the schema allows only true.
    const judged = operation.parameters
      .filter(
        (flag) => isProbing && kind === 'valid' && flag.roles.includes('confirmation') && valueIn(args, flag) === false,
      )
      .reduce((all, flag) => (flag.accepts(false) ? all : withValue(all, flag, true)), args);
    return operation.validityOf(judged) === kind ? harmless : undefined;
  }

  /** Valid and harmless inputs, the most promising first. With a `focus`, each names that thing. */
  *attempts(operation: Operation, focus?: Thing): Iterable<Input> {
    const seen = new Set<string>();
    for (const draft of this.drafts(operation, focus)) {
      const placed = withHolders(draft);
      const confirmed = this.candidates.boundsOf(operation).mayConfirm ? withConfirmationFields(placed) : placed;
      const input = this.verified({ ...confirmed, parameter: undefined });
      if (!input || seen.has(canonicalJson(input.args))) continue;
      seen.add(canonicalJson(input.args));
      const namesFocus = ({ parameter, found }: Use): boolean =>
        found.thing === focus && matcherFor(operation, parameter)(found) >= GOOD_MATCH;
      if (!focus || input.uses.some(namesFocus)) yield input;
    }
  }

  /** The input with a parameter that it lacked, and with the best values for all that this must hold. */
  including(input: Input, added: Parameter, offered: readonly unknown[]): Input {
    const { operation } = input;
    const isWithin = (parameter?: Parameter): boolean =>
      parameter === added || (!!parameter && isWithin(parameter.parent));
    const args = withItems(operation.parameters.filter(isWithin), withValue(input.args, added, added.sample()));
    return scalarsOf(operation)
      .filter((parameter) => isWithin(parameter) && valueIn(args, parameter) !== undefined)
      .reduce(
        (next, parameter) => {
          const candidates = this.candidates.for(operation, parameter, { offered });
          // A switch that is asked for is wanted on.
          const candidate = hasType(parameter, 'boolean') ? candidates.at(-1) : candidates[0];
          return candidate ? changed(next, parameter, candidate) : next;
        },
        { ...input, args },
      );
  }

  /** The input with every optional parameter that needs no earlier answer. */
  filled(input: Input, focus?: Thing): Input {
    const { operation } = input;
    let full = input;
    for (const parameter of scalarsOf(operation)) {
      const isSwitch = hasType(parameter, 'boolean') || meaningOf(parameter, operation)?.sort === 'cursor';
      if (valueIn(full.args, parameter) !== undefined || isSwitch) continue;
      const [candidate] = this.candidates.for(operation, parameter, { focus });
      if (candidate) full = changed(full, parameter, candidate);
    }
    return { ...full, parameter: undefined };
  }

  /** The input with new made-up names, so that it creates another thing. */
  renamed(input: Input): Input {
    const { names, table } = this.candidates;
    const args = scalarsOf(input.operation).reduce((all, parameter) => {
      const value = valueIn(all, parameter);
      if (!isMarked(value) || input.uses.some((use) => use.parameter === parameter)) return all;
      if (typeof value === 'number') return withValue(all, parameter, names.nextNumber());
      const text = String(value).replace(MADE_UP_NAME, (name) => (name === table ? name : names.next()));
      return withValue(all, parameter, this.candidates.approve(text));
    }, input.args);
    return { ...input, args };
  }

  private *drafts(operation: Operation, focus?: Thing): Iterable<Input> {
    const blank: Input = { operation, kind: 'valid', args: {}, uses: [] };
    const isFree = this.candidates.mayNameReal(operation) || this.options.isProbing;
    for (const { tool, args } of isFree && operation.subject.kind === 'tool' ? this.options.examples : []) {
      if (tool !== operation.subject.name) continue;
      for (const { text } of stringsIn(args)) this.candidates.approve(text);
      yield { ...blank, args };
    }
    const sample = operation.sample();
    if (!sample) return;
    const args = withItems(operation.parameters, sample);
    const isWanted = (parameter: Parameter): boolean => {
      const value = valueIn(args, parameter);
      if (value !== undefined) return parameter.accepts(value);
      // Left out, a wait would be as long as the server's default.
      return !parameter.parent && meaningOf(parameter, operation)?.sort === 'wait';
    };
    const choices = scalarsOf(operation)
      .filter(isWanted)
      .map((parameter) => ({ parameter, candidates: this.candidates.for(operation, parameter, { focus }) }));
    const choose = (rankOf: (index: number) => number): Input =>
      choices.reduce(
        (input, { parameter, candidates }, index) => {
          const ranked = candidates.slice(Math.min(rankOf(index), candidates.length - 1));
          // Two ids in one call are meant to be those of two things.
          const isTaken = ({ found }: Candidate): boolean =>
            input.uses.some((use) => use.found.thing && use.found === found);
          const candidate =
            ranked.slice(0, 2).find((each) => !isTaken(each) && (each === ranked[0] || each.found?.thing)) ?? ranked[0];
          return candidate ? changed(input, parameter, candidate) : input;
        },
        { ...blank, args },
      );
    const best = choose(() => 0);
    const { precedents } = this.candidates;
    const shared = this.candidates.mayNameReal(operation) && !focus ? precedents.sharedWith(operation) : [];
    const alike = shared.map((values) => [...values].reduce((input, each) => changed(input, ...each), best));
    // What is deleted has to be there, and a sample file holds only so much.
    yield* operation.action === 'delete' ? [...alike, best] : [best, ...alike];
    // A value with which another tool has worked is the last to be doubted.
    const isProven = choices.map(({ parameter }) => precedents.has(parameter, valueIn(best.args, parameter)));
    const ranks = Math.max(2, ...choices.map(({ candidates }) => candidates.length));
    for (const keepsProven of isProven.includes(true) ? [true, false] : [false]) {
      const rankAt = (index: number, rank: number): number => (keepsProven && isProven[index] ? 0 : rank);
      for (let rank = 1; rank < (keepsProven ? 3 : ranks); rank++) {
        yield choose((index) => rankAt(index, rank));
        if (rank === 1) yield this.filled(best, focus);
        for (const varied of choices.keys()) yield choose((index) => (index === varied ? rankAt(index, rank) : 0));
      }
    }
    if (isFree) yield { ...blank, args: sample };
  }
}
