import { dig, isObject, jsonEqual, jsonType, mapStrings } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { escapeRegExp, plural } from '../core/text.js';
import { runWithin } from '../core/time-limit.js';
import { type Document, previewExact as preview } from './exact.js';
import { compileRegExp, isMatcher, type MatcherName } from './matcher.js';
import { PathError } from './path/members.js';
import type { DeadEnd, Paths } from './path/paths.js';
import { describeDeadEnd, doubtOfAbsence, doubtOfNegation, doubtOfPresence } from './vacuous.js';
import { fill, fillText, type Variables } from './variables.js';

/** A long answer gets more time. */
const CHARACTERS_PER_MS = 500;

/** What a path selected: its one match or the list of several. With a `problem`, the assertion or capture failed. */
export interface Reading {
  readonly actual?: unknown;
  /** A predicate of the path: "matches nothing". */
  readonly problem?: string;
  /** Why it may hold only by a slip. */
  readonly doubt?: string;
}

interface Values {
  readonly all: readonly unknown[];
  /** The path can match several values. */
  readonly isList: boolean;
}

/** A matcher met a value that it cannot judge. That fails under `$not` too. */
class Unfit extends Error {}

function typeOf(value: unknown): string {
  return typeof value === 'bigint' ? 'number' : jsonType(value);
}

function typed(value: unknown): string {
  return value === null ? 'null' : `the ${typeOf(value)} ${preview(value)}`;
}

function unfit(name: MatcherName, needs: string, value: unknown): never {
  throw new Unfit(`has a type mismatch: ${name} needs ${needs}, not ${typed(value)}`);
}

function hasMembers(value: unknown, part: unknown): boolean {
  if (!isObject(value) || !isObject(part)) return jsonEqual(value, part);
  return Object.entries(part).every(([key, item]) => jsonEqual(dig(value, key), item));
}

/** `undefined` when a value of this type cannot hold such a part. */
function contains(value: unknown, part: unknown): boolean | undefined {
  if (Array.isArray(value)) return value.some((item) => hasMembers(item, part));
  if (typeof value === 'string' && typeof part === 'string') return value.includes(part);
  return isObject(value) && isObject(part) ? hasMembers(value, part) : undefined;
}

/** Text is never found among objects, so `$not` would hold whatever they held. */
function requireSearchable({ all, isList }: Values, part: unknown): void {
  const candidates = all.flatMap((value) => (Array.isArray(value) ? value : isList ? [value] : []));
  const known = candidates.filter((value) => value !== null);
  const mayEqual = (value: unknown): boolean => part === null || typeOf(value) === typeOf(part);
  if (known.length > 0 && !known.some(mayEqual) && !(isList && all.some(mayEqual)))
    unfit('$contains', `items that can hold ${typed(part)}`, known[0]);
}

function lengthOf(value: unknown): number {
  if (typeof value === 'string') return [...value].length;
  if (typeof value !== 'object' || value === null) unfit('$length', 'a string, an array or an object', value);
  return Object.keys(value).length;
}

function matchesRegExp(value: unknown, pattern: string): boolean {
  if (typeof value !== 'string') unfit('$matches', 'a string', value);
  return compileRegExp(pattern).test(value);
}

function one(value: unknown): Values {
  return { all: [value], isList: false };
}

function fits(name: MatcherName, written: unknown, values: Values, variables: Variables): boolean {
  const { all, isList } = values;
  const operand = fill(written, variables);
  const number = (value: unknown): number | bigint =>
    typeof value === 'number' || typeof value === 'bigint' ? value : unfit(name, 'a number', value);
  switch (name) {
    case '$eq':
      return (isList && jsonEqual(all, operand)) || all.every((value) => jsonEqual(value, operand));
    case '$contains':
      if (isList) return all.some((value) => jsonEqual(value, operand) || contains(value, operand));
      return contains(all[0], operand) ?? unfit(name, `something that can hold ${typed(operand)}`, all[0]);
    case '$matches':
      return all.every((value) => matchesRegExp(value, fillText(String(written), variables, escapeRegExp)));
    case '$gt':
      return all.every((value) => number(value) > number(operand));
    case '$gte':
      return all.every((value) => number(value) >= number(operand));
    case '$lt':
      return all.every((value) => number(value) < number(operand));
    case '$lte':
      return all.every((value) => number(value) <= number(operand));
    case '$length':
      return !firstUnmet(written, one(isList ? all.length : lengthOf(all[0])), variables);
    case '$type':
      return all.every((value) =>
        operand === 'integer'
          ? typeof value === 'bigint' || Number.isInteger(value)
          : typeOf(value) === (operand ?? 'null'),
      );
    case '$exists':
      return operand === true;
    case '$not': {
      if (isObject(operand) && '$contains' in operand) requireSearchable(values, operand.$contains);
      // One match that fits is one too many, but a length belongs to the whole list.
      const singles = dig(written, '$length') === undefined ? all.map((value) => ({ all: [value], isList })) : [];
      return [values, ...singles].every((each) => firstUnmet(written, each, variables));
    }
  }
}

function firstUnmet(expected: unknown, values: Values, variables: Variables): [MatcherName, unknown] | undefined {
  const matchers = Object.entries(isMatcher(expected) ? expected : { $eq: expected }) as [MatcherName, unknown][];
  return matchers.find(([name, operand]) => !fits(name, operand, values, variables));
}

function describe([name, operand]: [MatcherName, unknown], actual: unknown, { all, isList }: Values): string {
  if (name === '$length') {
    const length = isList ? `matches ${plural(all.length, 'value')}` : `has length ${lengthOf(actual)}`;
    const hint = isList && all.some(Array.isArray) ? '; for the length of each match, end the path with .length' : '';
    return `${length}, expected ${preview(operand)}${hint}`;
  }
  const areTypesAlike = [actual, ...all].some((value) => typeOf(value) === typeOf(operand));
  if (name === '$eq' && !areTypesAlike)
    return `has a type mismatch: it is ${typed(actual)}, expected ${typed(operand)}`;
  const normalised = (value: unknown): unknown => mapStrings(value, (text) => text.normalize());
  if (name === '$eq' && jsonEqual(normalised(actual), normalised(operand))) {
    return `is ${preview(actual)}, which differs from the expected text in Unicode normalisation`;
  }
  return `is ${preview(actual)}, expected ${preview(name === '$eq' ? operand : { [name]: operand })}`;
}

/** Judges a path that matches nothing. Text that is not JSON cannot prove that a member is absent. */
function absence(end: DeadEnd, isWanted: boolean): string | undefined {
  const { name, parent, isLast } = end;
  const text = name === 'json' ? dig(parent, 'text') : undefined;
  if (typeof parent === 'string' && /^\s*[{[]/.test(parent)) {
    return 'matches nothing: it leads into a string. For JSON in a text block, write .json in place of .text';
  }
  if (text !== undefined && !(isWanted && isLast)) return `matches nothing: the text ${preview(text)} is not JSON`;
  if (isWanted) return undefined;
  return ['matches nothing', describeDeadEnd(end)].filter(Boolean).join(': ');
}

/** What an assertion is made with. */
export interface Scope {
  readonly paths: Paths;
  readonly variables: Variables;
}

/** Runs work that a pattern or a filter could keep busy without end. Throws a `PathError` when it overruns. */
export function withinPathLimit<Value>({ length = 0 }: Document, work: () => Value): Value {
  const limitMs = LIMITS.pathMs + Math.round(length / CHARACTERS_PER_MS);
  const finished = runWithin(limitMs, work);
  if (finished) return finished.value;
  throw new PathError(`it did not finish in time (${limitMs} ms). Look for a pattern that backtracks`);
}

function hasPattern(expected: unknown): boolean {
  return isObject(expected) && ('$matches' in expected || hasPattern(expected.$not));
}

/** Compares what `path` selects in a document with a plain value or a matcher. */
export function assertPath(document: Document, path: string, expected: unknown, { paths, variables }: Scope): Reading {
  let actual: unknown;
  try {
    const query = paths.compileWith(path, variables);
    const isList = !query.singularQuery();
    const read = (): Reading => {
      const all = paths.values(query, document);
      if (all.length === 0) {
        const end = paths.deadEnd(query, document.value);
        const problem = absence(end, dig(expected, '$exists') === false);
        return problem ? { problem } : { doubt: doubtOfAbsence(path, end, document.value, variables) };
      }
      actual = all.length === 1 ? all[0] : all;
      const unmet = firstUnmet(expected, { all, isList }, variables);
      if (!unmet)
        return {
          actual,
          doubt:
            doubtOfNegation(path, expected, all, variables) ??
            (isList ? doubtOfPresence(expected, all, variables) : undefined),
        };
      return { actual, problem: describe([unmet[0], fill(unmet[1], variables)], actual, { all, isList }) };
    };
    // A plain path runs without a time limit, since setting one costs more than following the path.
    return isList || hasPattern(expected) ? withinPathLimit(document, read) : read();
  } catch (error) {
    if (error instanceof PathError) return { actual, problem: `cannot be evaluated: ${error.message}` };
    if (error instanceof Unfit) return { actual, problem: error.message };
    throw error;
  }
}
