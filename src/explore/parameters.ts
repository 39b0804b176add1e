import { asArray, asString, dig, entriesOf, isObject, type JsonObject } from '../core/json.js';
import { joinPointer } from '../core/pointer.js';
import { clip, preview } from '../core/text.js';
import { resolveReference } from '../json-schema/references.js';
import { sampleValue } from '../json-schema/sample.js';
import type { SchemaValidator } from '../json-schema/validate.js';
import { typesOf } from '../json-schema/walk.js';
import { type Role, rolesOf } from './roles.js';

const MAX_DEPTH = 5;
const MAX_VISITS = 1000;
const BRANCHES = ['allOf', 'anyOf', 'oneOf'];

/** A place in a tool's arguments. A union gives one parameter for each branch. */
export interface Parameter {
  /** From the arguments object. 0 stands for the items of an array. */
  readonly path: readonly (string | 0)[];
  readonly parent?: Parameter;
  readonly root: JsonObject;
  /** Into the input schema, past any reference. */
  readonly pointer: string;
  readonly schema: JsonObject;
  readonly required: boolean;
  readonly hasDefault: boolean;
  /** The pointer of the union that it is a branch of. */
  readonly union?: string;
  readonly roles: readonly Role[];
  /** Its own key, or for the items of an array that of the array. */
  readonly name: string;
  readonly description: string;
  /** Its default and the examples that the schema gives. */
  readonly examples: readonly unknown[];
  /** Whether a value is valid here, or at another pointer of the same schema. */
  accepts(value: unknown, pointer?: string): boolean;
  /** The smallest ordinary value that is valid, also under any further keywords, if one was found. */
  sample(further?: JsonObject): unknown;
}

interface Visit extends Pick<Parameter, 'path' | 'parent' | 'pointer' | 'required' | 'union'> {
  readonly schema: unknown;
  /** What the references and unions on the way here said. */
  readonly notes?: JsonObject;
}

/** The parameters of an input schema, shallow ones first. `docstring` describes those that the schema does not. */
export function parametersOf(
  root: JsonObject,
  validator: SchemaValidator,
  docstring: ReadonlyMap<string, string>,
): Parameter[] {
  const parameters: Parameter[] = [];
  const visits: Visit[] = [{ path: [], pointer: '', schema: root, required: true }];
  for (const [count, visit] of visits.entries()) {
    if (count === MAX_VISITS) break;
    const { path, parent, pointer, required, schema, union } = visit;
    if (!isObject(schema) || path.length > MAX_DEPTH) continue;
    const notes = {
      description: schema.description,
      default: schema.default,
      examples: schema.examples,
      ...visit.notes,
    };
    const forms = otherForms(root, schema, pointer);
    const stated = Object.fromEntries(Object.entries(notes).filter(([, value]) => value !== undefined));
    for (const form of forms) visits.push({ ...visit, ...form, notes: stated });
    if (forms.length > 0 && !schema.type && !schema.properties) continue;

    const name = path.findLast((key) => key !== 0) ?? '';
    const inherited = path.at(-1) === 0 ? parent?.description : docstring.get(name);
    const description = clip(asString(notes.description ?? inherited) ?? '', 1000);
    const examples = [...asArray(notes.examples), schema.example, notes.default].filter((value) => value != null);
    const roles = rolesOf(name, schema, description, examples);
    const hasDefault = notes.default !== undefined && notes.default !== null;
    let sampled: { value: unknown } | undefined;
    const parameter: Parameter | undefined =
      path.length === 0
        ? undefined
        : {
            ...{ path, parent, root, pointer, schema, required, hasDefault, union, roles, name, description },
            examples,
            accepts: (value, at = pointer) => validator.accepts(root, value, at),
            sample(further) {
              if (further) return sampleOf(root, { ...schema, ...further }, validator);
              sampled ??= { value: sampleOf(root, schema, validator) };
              return sampled.value;
            },
          };
    if (parameter) parameters.push(parameter);
    const requiredNames = new Set(asArray(schema.required));
    for (const [key, member] of entriesOf(schema.properties).slice(0, MAX_VISITS)) {
      const place = { path: [...path, key], pointer: joinPointer(pointer, 'properties', key) };
      visits.push({ ...place, parent: parameter, schema: member, required: requiredNames.has(key) });
    }
    if (parameter && schema.items) {
      visits.push({
        path: [...path, 0],
        pointer: `${pointer}/items`,
        parent: parameter,
        schema: schema.items,
        required: false,
      });
    }
  }
  return parameters;
}

function sampleOf(root: JsonObject, schema: JsonObject, validator: SchemaValidator): unknown {
  // What references may point into stays where it was.
  const { $schema, $defs, definitions, properties } = root;
  const whole = JSON.parse(JSON.stringify({ $schema, $defs, definitions, allOf: [schema] }));
  const refers = JSON.stringify(schema).includes('"#/properties');
  return sampleValue(refers ? { ...whole, properties } : whole, validator)?.value;
}

/** The schemas that describe the same value: a reference's target and the branches of a union. */
function otherForms(
  root: JsonObject,
  schema: JsonObject,
  pointer: string,
): Pick<Visit, 'schema' | 'pointer' | 'union'>[] {
  const target = typeof schema.$ref === 'string' ? resolveReference(root, schema.$ref, pointer) : undefined;
  const branches = BRANCHES.flatMap((keyword) =>
    asArray(schema[keyword]).map((branch, index) => ({
      schema: branch,
      pointer: joinPointer(pointer, keyword, index),
      ...(keyword !== 'allOf' && { union: pointer }),
    })),
  );
  return target?.kind === 'found' ? [{ schema: target.schema, pointer: target.pointer }, ...branches] : branches;
}

/** As a message names it: `"options.files[]"`. */
export function labelOf({ path }: Parameter): string {
  return preview(path.map((key, index) => (key === 0 ? '[]' : `${index > 0 ? '.' : ''}${key}`)).join(''));
}

/** A copy of an object or array with one member replaced, or left out when `value` is `undefined`. */
export function replaced<Holder>(holder: Holder, key: string | number, value: unknown): Holder {
  if (Array.isArray(holder)) return holder.toSpliced(Number(key), 1, ...(value === undefined ? [] : [value])) as Holder;
  const copy: JsonObject = { ...holder, [key]: value };
  if (value === undefined) delete copy[key];
  return copy as Holder;
}

/** A copy of the arguments with one parameter set, inside samples of whatever has to hold it. */
export function withValue(args: JsonObject, { path, parent }: Parameter, value: unknown): JsonObject {
  const key = path.at(-1) ?? 0;
  if (!parent) return replaced(args, key, value);
  const canHold = key === 0 ? Array.isArray : isObject;
  const present = dig(args, ...parent.path);
  const holder = canHold(present) ? present : (parent.sample() ?? (key === 0 ? [] : {}));
  return withValue(args, parent, replaced(holder, key, value));
}

/** Whether a value at a parameter's place belongs to another branch of its union. */
export function isOfOtherBranch(value: unknown, { accepts, union }: Parameter): boolean {
  if (union === undefined || value === undefined) return false;
  return !accepts(value) && accepts(value, union);
}

/** The arguments with each union on the way to a parameter turned to its branch. What that brings in is not harmless yet. */
export function inBranchOf(args: JsonObject, { parent }: Parameter): JsonObject {
  if (!parent) return args;
  const outer = inBranchOf(args, parent);
  return isOfOtherBranch(dig(outer, ...parent.path), parent) ? withValue(outer, parent, parent.sample()) : outer;
}

/** The value that the arguments give a parameter. */
export function valueIn(args: JsonObject, { path }: Parameter): unknown {
  return dig(args, ...path);
}

/** As `valueIn`, for every item of the arrays on the way. */
export function valuesIn(args: JsonObject, { path }: Parameter): unknown[] {
  const step = (holders: unknown[], key: string | 0): unknown[] =>
    holders.flatMap((holder) => (key === 0 ? asArray(holder) : [dig(holder, key)]));
  return path.reduce(step, [args]).filter((value) => value !== undefined);
}

export function isScalar(parameter: Parameter): boolean {
  const { properties, items, type } = parameter.schema;
  return !hasType(parameter, 'object', 'array') && !properties && !items && type !== 'null';
}

export function hasType({ schema }: Parameter, ...types: string[]): boolean {
  return typesOf(schema).some((type) => types.includes(String(type)));
}

/** The numbers among the values of some keywords. */
export function numbersIn(...values: unknown[]): number[] {
  return values.filter((value) => typeof value === 'number');
}
