import { canonicalJson, entriesOf, isObject, type JsonObject, jsonType } from '../../core/json.js';
import { isMultiple } from '../multiple.js';
import { conditionsOf } from './branches.js';
import { FORMAT_SAMPLES, LOOSE_FORMATS } from './formats.js';
import { having, type Part, type Schema } from './part.js';
import {
  containmentsOf,
  isInteger,
  isWithin,
  itemSchema,
  listedValues,
  rangeOf,
  requiredOf,
  type Shape,
  shapesOf,
  valuesOf,
} from './shape.js';

/** `undefined` when it cannot be told. */
type Answer = boolean | undefined;

const STEPS_PER_VALIDATION = 25;
const FORMAT_SCHEMAS = new Map([...FORMAT_SAMPLES.keys()].map((format) => [format, { format }]));

/**
 * Whether a value is valid. Ajv cannot be used: a schema here may join parts of two documents, and a search checks too
 * many subschemas to compile each. Tests compare its answers with Ajv's.
 */
export function accepts(schema: Schema, value: unknown): Answer {
  if (schema.length === 0) return true;
  return not(every(shapesOf(schema), (shape) => not(admits(shape, value))));
}

export function admits(shape: Shape, value: unknown): Answer {
  shape.budget.spend();
  if (jsonType(value) !== shape.type || listedValues(shape)?.has(canonicalJson(value)) === false) return false;
  return all(
    () => meetsTypeKeywords(shape, value),
    () => every(shape.exclusions, (exclusion) => not(accepts([exclusion], value))),
    () =>
      every(conditionsOf(shape), ({ when, then, otherwise }) => {
        const holds = accepts([when], value);
        return holds === undefined ? undefined : accepts(holds ? then : otherwise, value);
      }),
    () => shape.parts.every(({ unknowns }) => unknowns.length === 0) || undefined,
  );
}

function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

function every<Item>(items: readonly Item[], test: (item: Item, index: number) => Answer): Answer {
  let result: Answer = true;
  for (let index = 0; index < items.length; index++) {
    const answer = test(items[index] as Item, index);
    if (answer === false) return false;
    if (answer === undefined) result = undefined;
  }
  return result;
}

function all(...tests: (() => Answer)[]): Answer {
  return every(tests, (test) => test());
}

function meetsTypeKeywords(shape: Shape, value: unknown): Answer {
  if (typeof value === 'number') {
    const isWhole = !isInteger(shape) || Number.isInteger(value);
    const steps = valuesOf<number>(shape, 'multipleOf');
    return isWhole && isWithin(value, rangeOf(shape)) && steps.every((step) => isMultiple(value, step));
  }
  if (typeof value === 'string') return meetsStringKeywords(shape, value);
  if (Array.isArray(value)) return meetsArrayKeywords(shape, value);
  return isObject(value) ? meetsObjectKeywords(shape, value) : true;
}

function meetsStringKeywords(shape: Shape, text: string): Answer {
  shape.budget.spend(text.length / 64);
  const meetsFormat = (format: string): Answer =>
    FORMAT_SAMPLES.has(format) ? meets(shape, 'format', format, text) : LOOSE_FORMATS.includes(format) || undefined;
  return all(
    () => isWithin([...text].length, rangeOf(shape)),
    () => every(valuesOf<string>(shape, 'pattern'), (pattern) => meets(shape, 'pattern', pattern, text)),
    () => every(valuesOf<string>(shape, 'format'), meetsFormat),
  );
}

function meetsArrayKeywords(shape: Shape, items: readonly unknown[]): Answer {
  const mustBeUnique = valuesOf(shape, 'uniqueItems').includes(true);
  return all(
    () => isWithin(items.length, rangeOf(shape)),
    () => !mustBeUnique || new Set(items.map(canonicalJson)).size === items.length,
    () => every(items, (item, index) => accepts(itemSchema(shape, index), item)),
    () =>
      every(containmentsOf(shape), ({ schema, min, max }) => {
        const answers = items.map((item) => accepts([schema], item));
        const count = answers.filter(Boolean).length;
        return answers.includes(undefined) ? undefined : min <= count && count <= max;
      }),
  );
}

function meetsObjectKeywords(shape: Shape, object: JsonObject): Answer {
  const names = Object.keys(object);
  return all(
    () => isWithin(names.length, rangeOf(shape)) && [...requiredOf(shape)].every((name) => Object.hasOwn(object, name)),
    () => every(names, (name) => accepts(nameSchema(shape), name)),
    () => every(names, (name) => accepts(propertySchema(shape, name), object[name])),
  );
}

export function nameSchema({ parts }: Shape): Part[] {
  return having(parts, 'propertyNames').flatMap((part) => part.child('propertyNames'));
}

export function propertySchema(shape: Shape, name: string): Part[] {
  return memberSchema(shape, name, (pattern) => {
    const matches = meets(shape, 'pattern', pattern, name);
    if (matches === undefined) throw new RangeError('a pattern of property names cannot be run');
    return matches;
  });
}

/** The schema of a property that is declared as `name`, if given, and matches the patterns that `matches` picks. */
export function memberSchema(
  { parts }: Shape,
  name: string | undefined,
  matches: (pattern: string) => boolean,
): Part[] {
  const schema: Part[] = [];
  for (const part of parts) {
    const named = name === undefined ? [] : part.child('properties', name);
    for (const [pattern] of entriesOf(part.schema.patternProperties)) {
      if (matches(pattern)) named.push(...part.child('patternProperties', pattern));
    }
    schema.push(...(named.length > 0 ? named : part.child('additionalProperties')));
  }
  return schema;
}

/** Runs a pattern or format under the validator's time limit, since a server's pattern may backtrack without end. */
function meets({ budget }: Shape, keyword: 'pattern' | 'format', value: string, text: string): Answer {
  budget.spend(STEPS_PER_VALIDATION);
  if (keyword === 'pattern') return budget.validator.matches(value, text);
  if (text === FORMAT_SAMPLES.get(value)) return true;
  const { kind } = budget.validator.validate(FORMAT_SCHEMAS.get(value), text);
  return kind === 'undecided' ? undefined : kind === 'valid';
}
