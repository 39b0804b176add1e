import { dig } from '../../core/json.js';
import { namesIn } from '../shape/branches.js';
import { memoized } from '../shape/memoized.js';
import { Part } from '../shape/part.js';
import { listedValues, narrow, requiredOf, type Shape, shapesOf } from '../shape/shape.js';

/** The values of a property, by their canonical JSON. */
type Tag = ReadonlyMap<string, unknown>;

/** The properties that are limited to listed values, by which the objects of a union are told apart. */
export const tagsOf = memoized((shape: Shape): ReadonlyMap<string, Tag> => {
  const tags = new Map<string, Tag>();
  for (const name of shape.type === 'object' ? namesIn(shape, 'properties') : []) {
    const lists = shapesOf(shape.parts.flatMap((part) => part.child('properties', name))).map(listedValues);
    if (lists.length > 0 && lists.every((list) => list))
      tags.set(name, new Map(lists.flatMap((list) => [...(list ?? [])])));
  }
  return tags;
});

/** The names of the tags for which the two shapes have no value in common. */
export function conflictingTags(one: Shape, other: Shape): string[] {
  const conflicts = (own: Tag, others?: Tag): boolean =>
    Boolean(others) && ![...own.keys()].some((key) => others?.has(key));
  return [...tagsOf(one)].filter(([name, tag]) => conflicts(tag, tagsOf(other).get(name))).map(([name]) => name);
}

export function areAlternatives(one: Shape, other: Shape): boolean {
  return conflictingTags(one, other).length > 0;
}

/** Whether types or required tags show at a glance that no value has both shapes. */
export function areToldApart(one: Shape, other: Shape): boolean {
  one.budget.spend();
  const isRequired = (name: string): boolean => needsTag(one, name) || needsTag(other, name);
  return one.type !== other.type || conflictingTags(one, other).some(isRequired);
}

/** A union's `discriminator` must be given even where its alternatives have a default for it, as pydantic writes them. */
function needsTag(shape: Shape, name: string): boolean {
  return (
    requiredOf(shape).has(name) || shape.parts.some(({ raw }) => dig(raw, 'discriminator', 'propertyName') === name)
  );
}

/** Splits a shape into one for each value of a required tag, where the alternatives differ by that tag. */
export function splitByTag(shape: Shape, alternatives: readonly Shape[]): Shape[] {
  for (const [name, tag] of alternatives.length > 1 ? tagsOf(shape) : []) {
    const counts = alternatives.map(
      (other) => [...tag.keys()].filter((key) => tagsOf(other).get(name)?.has(key)).length,
    );
    if (!requiredOf(shape).has(name) || counts.includes(tag.size) || counts.filter(Boolean).length < 2) continue;
    const fixedTo = (value: unknown): Part =>
      new Part({ properties: { [name]: { const: value } } }, shape.budget, shape.parts.at(-1)?.pointer);
    return [...tag.values()].flatMap((value) => narrow(shape, [fixedTo(value)]));
  }
  return [shape];
}

/** The tags that have a single value, as that value's canonical JSON. */
export function constantsOf(shape: Shape): [name: string, value: string][] {
  return [...tagsOf(shape)].flatMap(([name, tag]) =>
    tag.size === 1 ? [[name, [...tag.keys()].join()] as [string, string]] : [],
  );
}
