import { canonicalJson, isObject } from '../core/json.js';
import { escapeRegExp } from '../core/text.js';
import type { Candidates } from './candidates.js';
import { changed, type Generator, MAX_PARAMETERS, withLongerList } from './generator.js';
import type { Input } from './input.js';
import { valuesSpokenOf } from './meanings.js';
import { MADE_UP_NAME, MARK } from './names.js';
import { hasType, isScalar, type Parameter, valueIn, withValue } from './parameters.js';
import { mayBeNoPath } from './paths.js';
import { countAskedFor, keysAskedFor, mentionOf, valuesOffered } from './prose.js';

const MAX_ERROR_LENGTH = 2000;

/** Made-up names all count as one. */
function keyOf(value: unknown): string {
  return String(canonicalJson(value)).replace(MADE_UP_NAME, '');
}

/** The parameters whose value an error repeats. */
function quotedIn(error: string, { operation, args }: Input): Parameter[] {
  return operation.parameters.slice(0, 2 * MAX_PARAMETERS).filter((each) => {
    const value = valueIn(args, each);
    return (
      typeof value === 'string' && new RegExp(String.raw`(?<![\w-])${escapeRegExp(value || '""')}(?![\w-])`).test(error)
    );
  });
}

/** The input with the keys that an error misses, in each object for which the schema names none. */
function withKeys(input: Input, keys: readonly string[]): Input {
  const args = input.operation.parameters.reduce((all, each) => {
    const value = valueIn(all, each);
    const added = Object.fromEntries(keys.map((key) => [key, MARK]));
    return isObject(value) && !each.schema.properties ? withValue(all, each, { ...added, ...value }) : all;
  }, input.args);
  return { ...input, args };
}

/** Changes an input as its error asks. One corrector serves one series of tries of one operation. */
export class Corrector {
  private readonly candidates: Candidates;
  /** The values that an error has blamed. */
  private readonly rejected = new Map<Parameter, Set<string>>();

  constructor(private readonly generator: Generator) {
    this.candidates = generator.candidates;
  }

  /** Valid and harmless inputs that may mend what the error speaks of, the most likely first. */
  *correctionsOf(input: Input, message: string): Iterable<Input> {
    // SDKs put the tool's name in front, and its words would count as mentions of parameters.
    const error = message.slice(0, MAX_ERROR_LENGTH).replace(/^Error (?:executing|calling) tool \S+/, '');
    for (const draft of this.drafts(input, error)) {
      const corrected = draft !== input && this.generator.verified({ ...draft, parameter: undefined });
      if (corrected) yield corrected;
    }
  }

  /** Takes note of the value that was not found, if the error leaves no doubt which. */
  noteMissing(input: Input, error: string): void {
    const [parameter, another] = quotedIn(error.slice(0, MAX_ERROR_LENGTH), input);
    if (parameter && !another) this.candidates.precedents.refute(parameter, valueIn(input.args, parameter));
  }

  private *drafts(input: Input, error: string): Iterable<Input> {
    const { operation, args } = input;
    const parameters = operation.parameters.slice(0, 2 * MAX_PARAMETERS);
    const isGiven = (parameter: Parameter): boolean => valueIn(args, parameter) !== undefined;
    const isUnproven = (parameter: Parameter): boolean =>
      !this.candidates.precedents.has(parameter, valueIn(args, parameter));
    const named = parameters
      .filter(({ parent, path }) => path.at(-1) !== 0 && (!parent || isGiven(parent)))
      .map((parameter) => ({ parameter, at: mentionOf(parameter.name, error) }))
      .filter(({ at }) => at >= 0)
      .sort((left, right) => left.at - right.at)
      .map(({ parameter }) => parameter);
    const given = parameters.filter((each) => isScalar(each) && isGiven(each));
    const quoted = quotedIn(error, input);
    const mentioned = given.filter((each) => named.some(({ name }) => name === each.name));
    const missing = named.filter((each) => !isGiven(each));
    const offered = [...valuesOffered(error), ...valuesSpokenOf(error)];
    const replace = (blamed: Parameter[]): Input =>
      blamed.reduce((next, parameter) => this.withAnother(next, parameter, offered), input);

    const suspects = quoted.filter((each) => isUnproven(each) && !each.schema.enum);
    yield replace(suspects);
    // "Give a or b" wants one of them, and "a and b are needed" both.
    const added = /\b(?:or|either)\b/.test(error) ? missing.slice(0, 1) : missing;
    yield added.reduce((next, parameter) => this.generator.including(next, parameter, offered), input);
    const keys = keysAskedFor(error);
    if (keys.length > 0) yield withKeys(input, keys);
    const count = countAskedFor(error);
    const lists = parameters.filter((each) => hasType(each, 'array') && isGiven(each) && each.path.at(-1) !== 0);
    const namedLists = lists.filter((list) => named.includes(list));
    if (count)
      yield (namedLists.length > 0 ? namedLists : lists).reduce(
        (next, list) => withLongerList(next, list, count),
        input,
      );
    if (suspects.length === 0) yield replace(mentioned.filter(isUnproven));
    // "Expected digits only" names no parameter, but a kind of value.
    if (quoted.length === 0 && mentioned.length === 0 && offered.length > 0) yield replace(given.filter(isUnproven));
    // Another file seldom helps, unless the error is about the file.
    const isAboutFile = /exist|not found|no such|file|director/i.test(error);
    for (const parameter of new Set([...quoted, ...mentioned].reverse()))
      if (isAboutFile || parameter.roles[0] !== 'path' || mayBeNoPath(operation, parameter)) yield replace([parameter]);
  }

  private withAnother(input: Input, parameter: Parameter, offered: readonly unknown[]): Input {
    const rejected = (this.rejected.get(parameter) ?? new Set()).add(keyOf(valueIn(input.args, parameter)));
    this.rejected.set(parameter, rejected);
    const candidate = this.candidates
      .for(input.operation, parameter, { offered })
      .find(({ value }) => !rejected.has(keyOf(value)));
    return candidate ? changed(input, parameter, candidate) : input;
  }
}
