import { asArray, type JsonObject, jsonEqual } from '../core/json.js';
import { wordsOf } from '../core/text.js';
import type { CallResult } from '../session/call.js';
import { findInText } from './answer.js';
import { GOOD_MATCH, harvest, matcherFor, type Pool } from './harvest.js';
import type { Found, Input } from './input.js';
import { isSql } from './meanings.js';
import { isMarked } from './names.js';
import type { Operation } from './operation.js';
import { hasType, isScalar, type Parameter, valueIn, valuesIn, withValue } from './parameters.js';
import { ID_WORDS, overlap, stemsOf } from './words.js';
import { SAMPLE_FILE } from './workspace.js';

/** A switch or a choice by which a call reaches beyond the thing that it names. */
const WIDENING = /\b(?:all|every\w*|global\w*|replace|overwrite|reset|truncate|clear|purge|prune|wipe|cascade)\b|^\*$/;
/** A parameter by which a deletion picks things that it does not name. */
const SWEEPING = /\b(?:older|newer|before|after|since|until|age|keep|except|exclude)\b/;
/** A creating call that found the thing already there gives the id of the user's. */
const WAS_THERE =
  /\balready (?:exist|present|there)|\b(?:created|is_?new)\W{1,4}false\b|\bexist(?:ed|ing)\W{1,4}true\b/i;

function says(pattern: RegExp, text: unknown): boolean {
  return typeof text === 'string' && pattern.test(wordsOf(text.slice(0, 128)).join(' ') || text);
}

export function isWidening(value: unknown): boolean {
  return says(WIDENING, value);
}

/**
 * The ids that a creating call gave to what it made. A result may list other things too, or name an owner, so an id
 * counts only if it is new, is of the tool's own kind, and stands alone or beside a name that the run made up.
 */
export function newIdsIn(
  call: CallResult,
  { operation, uses }: Pick<Input, 'operation' | 'uses'>,
  known?: Pool,
): Found[] {
  const values = harvest(call, operation);
  if (findInText(call, WAS_THERE, 1000) && !values.some(({ value }) => isMarked(value))) return [];
  const holderOf = ({ path, innerPath }: Found): unknown =>
    innerPath ? [path, innerPath.slice(0, -1)] : path?.slice(0, -1);
  const isBesideMark = (id: Found): boolean =>
    values.some((other) => isMarked(other.value) && jsonEqual(holderOf(other), holderOf(id)));
  const ids = values.filter(
    (found) =>
      ID_WORDS.has(found.key.at(-1) ?? '') &&
      (found.about.length === 0 || overlap(found.about, operation.nouns)) &&
      !known?.hasSeen(found) &&
      !uses.some((use) => String(use.found.value) === String(found.value)),
  );
  const isListed = ({ path = [], innerPath }: Found): boolean =>
    (innerPath ?? (path[0] === 'structuredContent' ? path : [])).some((key) => typeof key === 'number');
  const isAlone = new Set(ids.map(({ value }) => String(value))).size === 1;
  const own = ids.filter(
    (id) => (isAlone && !isListed(id)) || ((id.innerPath || id.path?.[0] === 'structuredContent') && isBesideMark(id)),
  );
  // A result that is the whole list also holds what the run made before.
  const earlier = (known?.created ?? []).filter(({ thing }) => thing?.creation.operation === operation);
  const fresh = own.filter((id) => !earlier.some(({ value }) => String(value) === String(id.value)));
  return fresh.length > 0 ? fresh : own;
}

/** The made-up names that a call gave to what it created. */
export function givenNames({ operation, args, uses }: Input): Found[] {
  const given = operation.parameters.filter(
    (parameter) => !uses.some((use) => use.parameter === parameter) && typeof valueIn(args, parameter) !== 'object',
  );
  return given.flatMap((parameter) => {
    const value = valueIn(args, parameter);
    const key = stemsOf(parameter.name);
    if (!isMarked(value) || !(parameter.required || operation.isHandle(parameter))) return [];
    // What is added to a sample file is not that file.
    if (SAMPLE_FILE.test(String(value))) return [];
    const about = [...operation.nouns, ...stemsOf(parameter.parent?.name ?? '')];
    return [{ value: value as string | number, key, about }];
  });
}

/** Whether a parameter's value picks out a thing that may be the user's. */
export function isReference(operation: Operation, parameter: Parameter): boolean {
  const { schema, roles } = parameter;
  return (
    operation.isHandle(parameter) &&
    isScalar(parameter) &&
    !schema.enum &&
    schema.const === undefined &&
    roles.every((role) => role === 'path')
  );
}

/** Whether a value tells a tool which one of the run's things it is to change or delete. */
function picksOwnThing({ operation, args, uses }: Input, parameter: Parameter): boolean {
  // A list that is written takes the place of the user's whole list, whatever its items are called.
  if (operation.action === 'create' && parameter.path.includes(0) && !operation.words.includes('upsert')) return false;
  const found = uses.find((use) => use.parameter === parameter)?.found;
  if (found?.thing && matcherFor(operation, parameter)(found) >= GOOD_MATCH) {
    // An update may take a name as the new value of the user's one profile.
    if (operation.isHandle(parameter) || operation.action === 'delete') return true;
  }
  const last = stemsOf(parameter.name).at(-1) ?? '';
  if (operation.action === 'create' && isSql(parameter, operation)) return true;
  const selects =
    operation.action !== 'update' || parameter.roles[0] === 'path' || last === 'key' || ID_WORDS.has(last);
  return selects && isReference(operation, parameter) && isMarked(valueIn(args, parameter));
}

/** Whether a call names nothing but what the run made up or created, and changes or deletes only such a thing. */
export function touchesOnlyOurs(input: Input): boolean {
  const { operation, args, uses } = input;
  const isOurs = (value: unknown): boolean =>
    typeof value === 'object' ||
    typeof value === 'boolean' ||
    isMarked(value) ||
    uses.some(({ found }) => String(found.value) === String(value) && (found.thing || found.isInOwnFile));
  const references = operation.parameters.filter((parameter) => isReference(operation, parameter));
  if (!references.every((parameter) => valuesIn(args, parameter).every(isOurs))) return false;
  const isGiven = (parameter: Parameter): boolean => valueIn(args, parameter) !== undefined;
  if (operation.mayActOnAnything && uses.length === 0 && !isMarked(JSON.stringify(args))) return false;
  const hasOwnId = uses.some(
    ({ parameter, found }) => found.thing && ID_WORDS.has(stemsOf(parameter.name).at(-1) ?? ''),
  );
  if (operation.appliesToMany && !hasOwnId) return false;
  const fallsBack = references.some(
    (each) => each.hasDefault && !each.parent && !isGiven(each) && each.roles.length === 0,
  );
  if (!operation.needsTarget) return !(fallsBack && operation.changesState);
  const sweeps =
    operation.action === 'delete' &&
    operation.parameters.some(
      (each) => says(SWEEPING, each.name) && !hasType(each, 'boolean') && (each.hasDefault || isGiven(each)),
    );
  return !fallsBack && !sweeps && operation.parameters.some((parameter) => picksOwnThing(input, parameter));
}

/** The arguments with each widening switch or choice turned off, be it given or a default, if that can be done. */
export function withoutWidening(given: JsonObject, { parameters }: Operation): JsonObject | undefined {
  let args = given;
  for (const parameter of parameters) {
    if (parameter.parent && valueIn(args, parameter.parent) === undefined) continue;
    const widens = (value: unknown): boolean => isWidening(value === true ? parameter.name : value);
    const choices = hasType(parameter, 'boolean') ? [false] : asArray(parameter.schema.enum);
    const value = valueIn(args, parameter) ?? (parameter.hasDefault ? parameter.examples.at(-1) : undefined);
    if (choices.length === 0 || !widens(value)) continue;
    const narrow = choices.find((choice) => !widens(choice));
    if (narrow === undefined) return undefined;
    args = withValue(args, parameter, narrow);
  }
  return args;
}
