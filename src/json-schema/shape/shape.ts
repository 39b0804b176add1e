import { asArray, canonicalJson, type JsonType, jsonType } from '../../core/json.js';
import { typesOf } from '../walk.js';
import { type Branch, branchesOf, product, restOf, tupleOf } from './branches.js';
import { memoized } from './memoized.js';
import { having, type Part, type Schema } from './part.js';

/** The values of one JSON type that match one branch. Any schema can be expressed as a union of shapes. */
export interface Shape extends Branch {
  readonly type: JsonType;
}

/** An end of a range, and the keyword that set it. */
export interface Bound {
  readonly limit: number;
  readonly isExclusive?: boolean;
  readonly part?: Part;
  readonly keyword?: string;
}

export interface Range {
  readonly low: Bound;
  readonly high: Bound;
}

/** In the order that samples prefer. */
const TYPES: readonly JsonType[] = ['string', 'number', 'boolean', 'object', 'array', 'null'];

/** The keywords that bound a number's value, or the size of the other types. */
export const RANGE_KEYWORDS: Partial<Record<JsonType, readonly [string, string]>> = {
  number: ['minimum', 'maximum'],
  string: ['minLength', 'maxLength'],
  array: ['minItems', 'maxItems'],
  object: ['minProperties', 'maxProperties'],
};

/** The widths that OpenAPI and Rust's schemars give an integer. */
const INTEGER_FORMAT = /^(u?)int(8|16|32|64)$/;

export function shapesOf(schema: Schema): Shape[] {
  schema[0]?.budget.spend();
  const branches = branchesOf(schema);
  return branches.length === 1 && branches[0] ? shapesOfBranch(branches[0]) : branches.flatMap(shapesOfBranch);
}

export const shapesOfBranch = memoized(({ parts, exclusions, budget }: Branch): Shape[] =>
  TYPES.filter((type) => parts.every((part) => typesAllowedBy(part).includes(type))).map((type) => ({
    parts,
    exclusions,
    budget,
    type,
  })),
);

/** The values of `shape` that `schema` accepts too. */
export function narrow(shape: Shape, schema: Schema): Shape[] {
  const branches = shapesOf(schema).filter(({ type }) => type === shape.type);
  return product([shape], branches).map((branch) => ({ ...branch, type: shape.type }));
}

export function excluding(shape: Shape, part: Part): Shape {
  return { ...shape, exclusions: [...shape.exclusions, part], budget: part.budget };
}

const typesAllowedBy = memoized((part: Part): readonly JsonType[] => {
  const { schema } = part;
  const names = typesOf(schema).map((name) => (name === 'integer' ? 'number' : name));
  const isNamed = (type: JsonType): boolean => names.includes(type) || (type === 'null' && schema.nullable === true);
  const listed = listedByPart(part)?.types;
  return TYPES.filter((type) => (!('type' in schema) || isNamed(type)) && (listed?.has(type) ?? true));
});

const listedByPart = memoized(({ schema }: Part) => {
  if (!('enum' in schema || 'const' in schema)) return undefined;
  const inEnum = 'enum' in schema ? asArray(schema.enum) : [schema.const];
  const all = new Map(inEnum.map((value) => [canonicalJson(value), value]));
  const values = 'const' in schema ? new Map([...all].filter(([key]) => key === canonicalJson(schema.const))) : all;
  return { values, types: new Set([...values.values()].map(jsonType)) };
});

/** The values that `enum` and `const` leave, by their canonical JSON. */
export const listedValues = memoized((shape: Shape): ReadonlyMap<string, unknown> | undefined => {
  const [first, ...others] = shape.parts.map(listedByPart).filter((listed) => listed !== undefined);
  if (!first) return undefined;
  shape.budget.spend(first.values.size / 8);
  const isLeft = ([key, value]: [string, unknown]): boolean =>
    jsonType(value) === shape.type && others.every(({ values }) => values.has(key));
  return new Map([...first.values].filter(isLeft));
});

export function valuesOf<Value>({ parts }: Branch, keyword: string): Value[] {
  const values: Value[] = [];
  for (const { schema } of parts) if (keyword in schema) values.push(schema[keyword] as Value);
  return values;
}

export const isInteger = memoized(
  (shape: Shape): boolean =>
    shape.parts.some(({ schema }) => typesOf(schema).includes('integer') && !typesOf(schema).includes('number')) ||
    valuesOf<number>(shape, 'multipleOf').some(Number.isInteger) ||
    valuesOf<string>(shape, 'format').some((format) => INTEGER_FORMAT.test(format)),
);

export const requiredOf = memoized(
  (shape: Shape): ReadonlySet<string> => new Set(valuesOf<string[]>(shape, 'required').flat()),
);

/** An integer's range has whole, inclusive ends. */
export const rangeOf = memoized((shape: Shape): Range => ({ low: endOf(shape, -1), high: endOf(shape, 1) }));

/** `outward` is -1 for the lower end and 1 for the upper. */
function endOf(shape: Shape, outward: -1 | 1): Bound {
  const isSize = shape.type !== 'number';
  const keyword = RANGE_KEYWORDS[shape.type]?.[outward < 0 ? 0 : 1] ?? '';
  const declared = isSize
    ? shape.parts.map((part) => ({ limit: part.schema[keyword] as number, part, keyword }))
    : shape.parts.flatMap((part) => numberBounds(part, keyword, outward));
  const bounds = declared.filter(({ limit }) => typeof limit === 'number');
  const open: Bound = { limit: isSize && outward < 0 ? 0 : outward * Number.POSITIVE_INFINITY };
  return (!isSize && isInteger(shape) ? bounds.flatMap((bound) => wholeBound(bound, outward)) : bounds).reduce(
    (tightest, bound) => (isTighter(bound, tightest, outward) ? bound : tightest),
    open,
  );
}

function numberBounds(part: Part, keyword: string, outward: number): Bound[] {
  const exclusiveKeyword = outward < 0 ? 'exclusiveMinimum' : 'exclusiveMaximum';
  const { [keyword]: inclusive, [exclusiveKeyword]: exclusive, format } = part.schema;
  return [
    // In draft-04 the exclusive keyword is a flag on the inclusive one.
    { limit: inclusive as number, isExclusive: exclusive === true, part, keyword },
    { limit: exclusive as number, isExclusive: true, part, keyword: exclusiveKeyword },
    { limit: widthLimit(format, outward) as number, part, keyword: 'format' },
  ];
}

function widthLimit(format: unknown, outward: number): number | undefined {
  const [, unsigned, bits] = INTEGER_FORMAT.exec(String(format)) ?? [];
  if (bits === undefined) return undefined;
  const count = 2 ** Number(bits);
  const least = unsigned ? 0 : -count / 2;
  return outward < 0 ? least : least + count - 1;
}

function wholeBound(bound: Bound, outward: number): Bound[] {
  const inside = outward * Math.floor(outward * bound.limit);
  const limit = (bound.isExclusive && inside === bound.limit ? inside - outward : inside) + 0;
  // Generators add the safe-integer limits as bounds. They are ignored, since no JSON client relies on exceeding them.
  return outward * limit >= Number.MAX_SAFE_INTEGER ? [] : [{ ...bound, limit, isExclusive: false }];
}

export function isTighter(bound: Bound, than: Bound, outward: -1 | 1): boolean {
  if (bound.limit === than.limit) return Boolean(bound.isExclusive) && !than.isExclusive;
  return outward * bound.limit < outward * than.limit;
}

export function isWithin(size: number, { low, high }: Range): boolean {
  return !isTighter(low, { limit: size }, -1) && !isTighter(high, { limit: size }, 1);
}

export function tupleLength({ parts }: Pick<Branch, 'parts'>): number {
  return Math.max(0, ...parts.map((part) => tupleOf(part).length));
}

export function itemSchema({ parts }: Pick<Branch, 'parts'>, index: number): Part[] {
  return parts.flatMap((part) => tupleOf(part)[index] ?? restOf(part, 'items'));
}

/** How many of an array's items must meet a schema. */
export interface Containment {
  readonly schema: Part;
  readonly min: number;
  readonly max: number;
}

export function containmentsOf({ parts }: Shape): Containment[] {
  return having(parts, 'contains').flatMap((part) => {
    const { minContains: min = 1, maxContains: max = Number.POSITIVE_INFINITY } = part.schema as Record<string, number>;
    return part.child('contains').map((schema) => ({ schema, min, max }));
  });
}
