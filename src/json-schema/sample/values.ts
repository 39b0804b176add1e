import { canonicalJson, type JsonObject } from '../../core/json.js';
import { accepts, admits, nameSchema, propertySchema } from '../shape/accepts.js';
import { branchesOf, conditionsOf, namesIn } from '../shape/branches.js';
import { finiteValues, isEmpty } from '../shape/emptiness.js';
import { keyOf, Part, type Schema } from '../shape/part.js';
import {
  containmentsOf,
  excluding,
  itemSchema,
  narrow,
  rangeOf,
  requiredOf,
  type Shape,
  shapesOf,
  tupleLength,
  valuesOf,
} from '../shape/shape.js';
import { LARGEST_SAMPLE, numberCandidates, stringCandidates } from './scalars.js';

/** Where a value is wanted: under which property name, and within which schemas. */
interface Setting {
  readonly name: string;
  readonly enclosing: readonly string[];
  /** How many distinct values are wanted, for an array of unique items. */
  readonly count?: number;
}

const VARIATIONS = 8;

/** Distinct values that the schema is not known to refuse, the smallest and most ordinary first. */
export function* samplesOf(
  schema: Schema,
  { name, enclosing, count }: Setting = { name: '', enclosing: [] },
): Generator {
  const key = keyOf(schema);
  // The smallest value of a recursive schema never holds another value of that schema.
  if (key !== '' && enclosing.includes(key)) return;
  const setting = { name, enclosing: [...enclosing, key], count };
  const seen = new Set<string>();
  // The shapes take turns, so that a few samples already cover every type and alternative.
  const turns = shapesOf(schema).map((shape) => samplesOfShape(shape, setting));
  for (const samples of turns) {
    const { done, value } = samples.next();
    if (done) continue;
    turns.push(samples);
    const text = canonicalJson(value);
    schema[0]?.budget.spend(text.length / 64);
    if (!seen.has(text)) yield value;
    seen.add(text);
  }
}

export function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  if (count > 0) for (const item of items) if (taken.push(item) >= count) break;
  return taken;
}

/** Names that a shape does not declare, and that `constraint` and its `propertyNames` accept. */
export function* undeclaredNames(shape: Shape, constraint: JsonObject = {}): Generator<string> {
  const declared = new Set([...namesIn(shape, 'properties'), ...requiredOf(shape)]);
  const schema = [new Part({ type: 'string' }, shape.budget), new Part(constraint, shape.budget), ...nameSchema(shape)];
  for (const name of samplesOf(schema)) if (!declared.has(name as string)) yield name as string;
}

function* samplesOfShape(shape: Shape, setting: Setting, decided = 0): Generator {
  if (isEmpty(shape)) return;
  const condition = conditionsOf(shape)[decided];
  if (condition) {
    const { when, then, otherwise } = condition;
    for (const side of [...narrow(excluding(shape, when), otherwise), ...narrow(shape, [when, ...then])]) {
      yield* samplesOfShape(side, setting, decided + 1);
    }
    return;
  }
  for (const value of finiteValues(shape) ?? candidatesOf(shape, setting)) {
    if (admits(shape, value) !== false) yield value;
  }
}

function candidatesOf(shape: Shape, setting: Setting): Iterable<unknown> {
  if (shape.type === 'number') return numberCandidates(shape, setting.count);
  if (shape.type === 'string') return stringCandidates(shape, setting.name, setting.count);
  if (rangeOf(shape).low.limit > LARGEST_SAMPLE.container) return [];
  return shape.type === 'array' ? arrayCandidates(shape, setting) : objectCandidates(shape, setting);
}

function* arrayCandidates(shape: Shape, setting: Setting): Generator<unknown[]> {
  const { low, high } = rangeOf(shape);
  const contained = containmentsOf(shape).flatMap(({ schema, min }) => {
    shape.budget.spend(min);
    return Array.from({ length: min }, () => schema);
  });
  const shortest = Math.max(low.limit, Math.min(contained.length, 1));
  const longest = Math.min(high.limit, Math.max(low.limit, contained.length + tupleLength(shape)) + 2);
  for (let length = shortest; length <= longest; length++) {
    // What the array must contain goes first, or else last, where a tuple is not in its way.
    for (const start of new Set([0, contained.length > 0 ? length - contained.length : 0])) {
      const schemaAt = (index: number): Schema => itemSchema(shape, index).concat(contained[index - start] ?? []);
      const schemas = Array.from({ length }, (_, index) => schemaAt(index));
      const items = fillArray(schemas, valuesOf(shape, 'uniqueItems').includes(true), setting);
      if (!items) continue;
      yield items;
      for (const [index, schema] of schemas.slice(0, VARIATIONS).entries()) {
        for (const item of take(samplesOf(schema, setting), VARIATIONS)) yield items.with(index, item);
      }
    }
  }
}

function fillArray(schemas: readonly Schema[], isUnique: boolean, setting: Setting): unknown[] | undefined {
  const sources = new Map<string, Iterator<unknown>>();
  const used = new Set<string>();
  const items: unknown[] = [];
  for (const [index, schema] of schemas.entries()) {
    const key = keyOf(schema);
    const source = sources.get(key) ?? samplesOf(schema, { ...setting, count: schemas.length });
    const isRepeat = !isUnique && index > 0 && key === keyOf(schemas[index - 1] ?? []);
    let next = isRepeat ? { done: false, value: items.at(-1) } : source.next();
    while (!next.done && used.has(canonicalJson(next.value))) next = source.next();
    if (next.done) return undefined;
    if (isUnique) {
      sources.set(key, source);
      used.add(canonicalJson(next.value));
    }
    items.push(next.value);
  }
  return items;
}

function* objectCandidates(shape: Shape, { enclosing }: Setting): Generator<JsonObject> {
  const optionsFor = (name: string, count: number): unknown[] =>
    accepts(nameSchema(shape), name) === false
      ? []
      : take(samplesOf(propertySchema(shape, name), { name, enclosing }), count);
  const smallest = new Map<string, unknown>();
  const add = (name: string): boolean => optionsFor(name, 1).some((value) => smallest.set(name, value));
  if (![...requiredOf(shape)].every(add)) return;
  const isTooSmall = (): boolean => smallest.size < rangeOf(shape).low.limit;
  // Making up even one optional name is costly, and few objects need any.
  if (isTooSmall()) {
    for (const name of optionalNames(shape)) {
      add(name);
      if (!isTooSmall()) break;
    }
  }
  yield Object.fromEntries(smallest);
  const excluded = shape.exclusions
    .flatMap((part) => branchesOf([part]))
    .flatMap((branch) => namesIn(branch, 'properties'));
  const optional = take(optionalNames(shape), namesIn(shape, 'properties').length + 2);
  for (const name of new Set([...smallest.keys(), ...excluded, ...optional])) {
    for (const value of optionsFor(name, VARIATIONS)) yield Object.fromEntries([...smallest, [name, value]]);
  }
}

function* optionalNames(shape: Shape): Generator<string> {
  yield* namesIn(shape, 'properties').filter((name) => !requiredOf(shape).has(name));
  for (const pattern of namesIn(shape, 'patternProperties')) yield* take(undeclaredNames(shape, { pattern }), 2);
  yield* take(undeclaredNames(shape), 2);
  if (nameSchema(shape).length > 0) yield* undeclaredNames(shape);
  for (let count = 1; count <= rangeOf(shape).low.limit; count++) yield `example${count}`;
}
