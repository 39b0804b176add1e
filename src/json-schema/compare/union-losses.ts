import { canonicalJson, type JsonObject } from '../../core/json.js';
import { accepts } from '../shape/accepts.js';
import type { Budget } from '../shape/budget.js';
import { finiteValues, possibleShapes } from '../shape/emptiness.js';
import type { Schema } from '../shape/part.js';
import { isInteger, listedValues, requiredOf, type Shape } from '../shape/shape.js';
import { arrayLosses } from './array-losses.js';
import { logicLosses } from './logic-losses.js';
import { type Comparer, type Loss, type Pair, type Side, type Step, sideOf } from './loss.js';
import { objectLosses } from './object-losses.js';
import { numberLosses, rangeLosses, stringLosses } from './scalar-losses.js';
import { areAlternatives, conflictingTags, constantsOf, splitByTag, tagsOf } from './tags.js';
import { valueList } from './wording.js';

interface Union {
  readonly schema: Schema;
  readonly shapes: readonly Shape[];
}

interface Attempt {
  readonly pair: Pair;
  readonly losses: Loss[];
}

const MAX_REFUTERS = 8;

const LOSSES_BY_TYPE: Partial<Record<Shape['type'], (pair: Pair) => Loss[]>> = {
  number: numberLosses,
  string: stringLosses,
  array: arrayLosses,
  object: objectLosses,
};

/** Each shape must be covered by one shape of `schema`, or have so few values that each can be tried. */
export function unionLosses(from: Union, schema: Schema, comparer: Comparer): Loss[] {
  const to = { schema, shapes: possibleShapes(schema) };
  const pieces = from.shapes.flatMap((shape) => splitByTag(shape, to.shapes));
  return merged(
    pieces.flatMap((shape) => shapeLosses(shape, from, to, comparer)),
    comparer.budget,
  ).map((loss) =>
    loss.path.length === 0 && (loss.kind === 'type' || loss.kind === 'values')
      ? { ...loss, from: summary(loss.kind, from), to: summary(loss.kind, to) }
      : loss,
  );
}

/** A loss of a type or of values concerns the whole union, whose sides `unionLosses` fills in. */
function wholeLoss(kind: 'type' | 'values', refuter: JsonObject, values?: readonly unknown[]): Loss {
  return { kind, path: [], from: { pointer: '' }, to: { pointer: '' }, refuters: [refuter], values };
}

function shapeLosses(shape: Shape, from: Union, to: Union, comparer: Comparer): Loss[] {
  comparer.budget.spend(to.shapes.length / 8);
  const doubtful = finiteValues(shape)?.filter((value) => accepts(to.schema, value) !== true);
  if (doubtful?.length === 0) return [];
  const targets = to.shapes.filter(({ type }) => type === shape.type);
  const refused = doubtful?.filter((value) => accepts(to.schema, value) === false) ?? [];
  if (refused.length > 0 && listedValues(shape) && (targets.length > 0 || to.shapes.some(listedValues))) {
    return [wholeLoss('values', { enum: refused }, refused)];
  }
  if (targets.length === 0) return [wholeLoss('type', { type: shape.type })];
  const siblings = from.shapes.filter((other) => other !== shape && other.type === shape.type);
  const isUnion = targets.length > 1 || siblings.length > 0;
  const peers = isUnion ? targets.filter((target) => !areAlternatives(shape, target)) : targets;
  if (peers.length === 0) return [alternativeLoss(shape, targets)];
  const [closest, ...others] = attemptsOn(peers.map((peer) => ({ from: shape, to: peer, comparer })));
  if (!closest) return [];
  const losses = refusedByAll(closest, others);
  if (missingIn(closest).length === 0) return losses;
  if (siblings.length === 0) return losses.map((loss) => withWaysOut(loss, others));
  // If the closest alternative already matches a sibling, this one was removed, and their differences do not matter.
  const isTaken = siblings.some((sibling) => pairLosses({ ...closest.pair, from: sibling }).length === 0);
  return isTaken ? [untaggedAlternativeLoss(closest.pair, losses)] : losses;
}

/** The losses of each pair, fewest first. There are no attempts if one pair has no loss. */
function attemptsOn(pairs: readonly Pair[]): Attempt[] {
  const attempts: Attempt[] = [];
  for (const pair of pairs) {
    const losses = pairLosses(pair).map((loss) => ({
      ...loss,
      refuters: loss.refuters.map((refuter) => within(pair.from, refuter)),
    }));
    if (losses.length === 0) return [];
    attempts.push({ pair, losses });
  }
  return attempts.sort((one, other) => one.losses.length - other.losses.length);
}

/** A value that is lost must be refused by the other alternatives too. */
function refusedByAll({ losses }: Attempt, others: readonly Attempt[]): Loss[] {
  const elsewhere = others.flatMap(({ losses: [first] }) => first?.refuters[0] ?? []);
  if (elsewhere.length === 0) return losses;
  const withOthers = (refuter: JsonObject): JsonObject[] => [{ allOf: [refuter, ...elsewhere] }, refuter];
  return losses.map((loss) => ({ ...loss, refuters: loss.refuters.flatMap(withOthers) }));
}

function isMissing({ kind, path, condition }: Loss): boolean {
  return kind === 'required' && path.length === 1 && condition === undefined;
}

/** The names that only the other side of the pair requires. */
function missingIn({ losses }: Attempt): Step[] {
  return losses.filter(isMissing).flatMap(({ path }) => path);
}

/** Where any one of several properties is enough, the loss must not say that one of them is required. */
function withWaysOut(loss: Loss, others: readonly Attempt[]): Loss {
  const waysOut = others.map(missingIn).filter((names) => !names.some((name) => name === loss.path[0]));
  const names = [...new Set(waysOut.flatMap((missing) => missing.slice(0, 1)))];
  if (!isMissing(loss) || names.length === 0) return loss;
  return { ...loss, condition: `in the absence of ${valueList(names)}` };
}

/** Keeps the search to the shape's type and tags. */
function within(shape: Shape, refuter: JsonObject): JsonObject {
  const properties = constantsOf(shape).map(([name, value]) => [name, { const: JSON.parse(value) }]);
  if (properties.length === 0 && !('type' in refuter)) return { ...refuter, type: shape.type };
  return { type: shape.type, properties: Object.fromEntries(properties), allOf: [refuter] };
}

function pairLosses(pair: Pair): Loss[] {
  pair.comparer.budget.spend();
  const { from, to } = pair;
  const listed = listedValues(to);
  if (listed && (finiteValues(from)?.some((value) => !listed.has(canonicalJson(value))) ?? true)) {
    return [wholeLoss('values', { not: { enum: [...listed.values()] } })];
  }
  const losesFractions = from.type === 'number' && !listed && isInteger(to) && !isInteger(from);
  return [
    ...(losesFractions ? [wholeLoss('type', { not: { type: 'integer' } })] : []),
    ...rangeLosses(pair),
    ...(LOSSES_BY_TYPE[from.type]?.(pair) ?? []),
    ...logicLosses(pair),
  ];
}

function alternativeLoss(from: Shape, targets: readonly Shape[]): Loss {
  const names = [...new Set(targets.flatMap((target) => conflictingTags(from, target).slice(0, 1)))];
  const tags = names.map((name) => [name, [...(tagsOf(from).get(name)?.values() ?? [])]] as const);
  const properties = Object.fromEntries(tags.map(([name, values]) => [name, { enum: values }]));
  const value = Object.fromEntries(tags.map(([name, values]) => [name, values[0]]));
  return {
    kind: 'alternative',
    path: [],
    from: { pointer: from.parts.findLast(({ schema }) => schema.properties)?.pointer ?? '', value },
    to: sideOf({ parts: targets[0]?.parts.slice(0, 1) ?? [] }, 'anyOf'),
    refuters: [{ type: 'object', required: names, properties }],
  };
}

/** An alternative with no tag is known by the properties that it requires. */
function untaggedAlternativeLoss({ from, to }: Pair, losses: readonly Loss[]): Loss {
  const own = from.parts.findLast(({ schema }) => schema.required ?? schema.properties);
  return {
    kind: 'alternative',
    path: [],
    from: { pointer: own?.pointer ?? '', value: [...requiredOf(from)] },
    to: sideOf({ parts: to.parts.slice(0, 1) }, 'anyOf'),
    refuters: losses.flatMap(({ refuters }) => refuters),
  };
}

/** The types of a union, or its values if it lists them all. */
function summary(kind: 'type' | 'values', { schema: [first], shapes }: Union): Side {
  const keyword = kind === 'type' ? 'type' : first && 'const' in first.schema ? 'const' : 'enum';
  const pointer = `${first?.pointer ?? ''}/${keyword}`;
  if (kind === 'type') {
    const names = shapes.map((shape) => (shape.type === 'number' && isInteger(shape) ? 'integer' : shape.type));
    return { pointer, value: [...new Set(names)] };
  }
  const lists = shapes.map((shape) => (listedValues(shape) || shape.type === 'null' ? finiteValues(shape) : undefined));
  return { pointer, value: lists.includes(undefined) ? undefined : lists.flat() };
}

/** A change to a shared definition is one loss, named by the shortest path to it. */
function merged(losses: readonly Loss[], budget: Budget): Loss[] {
  budget.spend(losses.length);
  const byPlace = new Map<string, Loss>();
  for (const loss of losses.toSorted((one, other) => one.path.length - other.path.length)) {
    const place = JSON.stringify([loss.kind, loss.from.pointer, loss.to.pointer, loss.condition]);
    const first = byPlace.get(place);
    const refuters = [...(first?.refuters ?? []), ...loss.refuters].slice(0, MAX_REFUTERS);
    const values = [...new Set([...(first?.values ?? []), ...(loss.values ?? [])])];
    budget.spend(values.length / 8);
    byPlace.set(place, { ...(first ?? loss), refuters, values });
  }
  return [...byPlace.values()];
}
