import { asArray, canonicalJson, dig, isObject, type JsonObject } from '../../core/json.js';
import { joinPointer } from '../../core/pointer.js';
import { REFERENCE_KEYWORDS, resolveReference } from '../references.js';
import { SchemaValidator } from '../validate.js';
import { isSchema, isString, TYPE_NAMES } from '../walk.js';
import { Budget } from './budget.js';

type Test = (value: unknown) => boolean;

const isNumber: Test = (value) => typeof value === 'number';
const isBoolean: Test = (value) => typeof value === 'boolean';
const isNames: Test = (value) => Array.isArray(value) && value.every(isString);

function each(test: Test, keywords: string): [string, Test][] {
  return keywords.split(' ').map((keyword) => [keyword, test]);
}

/** The keywords of any dialect that bear on which values are valid, each with the form that its value must have. */
const ASSERTIONS = new Map<string, Test>([
  ['type', (value) => (Array.isArray(value) ? value : [value]).every((name) => TYPE_NAMES.includes(name))],
  ['const', () => true],
  ['required', isNames],
  ['multipleOf', (value) => typeof value === 'number' && value > 0],
  ['items', (value) => isSchema(value) || Array.isArray(value)],
  ['dependentRequired', (value) => isObject(value) && Object.values(value).every(isNames)],
  ...each(isString, `pattern format ${REFERENCE_KEYWORDS.join(' ')}`),
  ...each(isBoolean, 'uniqueItems nullable'),
  ...each(isNumber, 'minimum maximum minLength maxLength minItems maxItems minProperties maxProperties'),
  ...each(isNumber, 'minContains maxContains'),
  ...each((value) => isNumber(value) || isBoolean(value), 'exclusiveMinimum exclusiveMaximum'),
  ...each(Array.isArray, 'enum allOf anyOf oneOf prefixItems'),
  ...each(isObject, 'properties patternProperties dependentSchemas dependencies'),
  ...each(isSchema, 'not if then else contains propertyNames additionalProperties additionalItems'),
  ...each(isSchema, 'unevaluatedProperties unevaluatedItems'),
]);

export function isAssertion(keyword: string): boolean {
  return ASSERTIONS.has(keyword);
}

interface Document {
  readonly root: unknown;
  readonly parts: Map<string, Part>;
}

let partsMade = 0;

/** One subschema, at its place in a document. A schema that we make up may hold parts of others as subschemas. */
export class Part {
  readonly id = ++partsMade;
  /** Its well-formed assertions. */
  readonly schema: JsonObject = {};
  /** What it asserts that cannot be interpreted, as text that is equal only for equal assertions. */
  readonly unknowns: string[] = [];

  constructor(
    readonly raw: unknown,
    readonly budget: Budget,
    readonly pointer = '',
    private readonly document: Document = { root: raw, parts: new Map() },
  ) {
    document.parts.set(pointer, this);
    if (raw === false) this.schema.type = [];
    if (!isSchema(raw)) this.unknowns.push(canonicalJson(raw));
    for (const [keyword, value] of isObject(raw) ? Object.entries(raw) : []) {
      const isWellFormed = ASSERTIONS.get(keyword);
      // Go writes an empty list or map as null.
      if (!isWellFormed || (value === null && (keyword === 'required' || keyword === 'properties'))) continue;
      if (isWellFormed(value) && this.resolves(keyword, value)) this.schema[keyword] = value;
      else this.unknowns.push(`${keyword} ${canonicalJson(value)}`);
    }
  }

  get root(): unknown {
    return this.document.root;
  }

  /** The subschema under a keyword, or under a name or position in it, as a list of one or none. */
  child(keyword: string, key?: string | number): Part[] {
    const holder = this.schema[keyword];
    const raw = key === undefined || holder === undefined ? holder : dig(holder, key);
    if (raw === undefined) return [];
    if (raw instanceof Part) return [raw];
    const pointer = `${this.pointer}/${keyword}`;
    return [this.at(key === undefined ? pointer : joinPointer(pointer, key), raw)];
  }

  list(keyword: string): Part[] {
    return asArray(this.schema[keyword]).flatMap((_, index) => this.child(keyword, index));
  }

  /** The subschemas that its references lead to. */
  targets(): Part[] {
    return REFERENCE_KEYWORDS.filter((keyword) => keyword in this.schema).flatMap((keyword) => {
      const target = resolveReference(this.root, String(this.schema[keyword]), this.pointer);
      return target.kind === 'found' ? [this.at(target.pointer, target.schema)] : [];
    });
  }

  private resolves(keyword: string, value: unknown): boolean {
    return !keyword.startsWith('$') || resolveReference(this.root, String(value), this.pointer).kind === 'found';
  }

  private at(pointer: string, raw: unknown): Part {
    return this.document.parts.get(pointer) ?? new Part(raw, this.budget, pointer, this.document);
  }
}

/** Parts that must all hold. With none, any value is valid. */
export type Schema = readonly Part[];

/** A schema with no parts takes next to no work, so any budget will do for it. */
export function budgetOf([first]: Schema): Budget {
  return first?.budget ?? new Budget(new SchemaValidator());
}

export function having(parts: readonly Part[], keyword: string): Part[] {
  return parts.filter(({ schema }) => keyword in schema);
}

export function keyOf(schema: Schema): string {
  if (schema.length === 1) return String(schema[0]?.id);
  return [...new Set(schema.map(({ id }) => id))].sort().join();
}
