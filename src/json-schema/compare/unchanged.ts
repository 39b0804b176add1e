import { asArray, dig, entriesOf, isObject, type JsonObject, jsonEqual } from '../../core/json.js';
import { memoized } from '../shape/memoized.js';
import { isAssertion, type Part } from '../shape/part.js';

const OBJECT_KEYWORDS = ['type', 'properties', 'required', 'additionalProperties'];
const ANY_REFERENCE = /"\$(?:ref|\w+Ref)":/;
const REFERENCE_OUTSIDE_DEFINITIONS = /"\$(?:ref|\w+Ref)":(?!"#\/(?:\$defs|definitions)\/)/;

/** An object schema whose properties do not bear on one another. */
function isPlainObject(schema: unknown): schema is JsonObject {
  return (
    isObject(schema) &&
    isObject(schema.properties) &&
    Object.keys(schema).every((keyword) => OBJECT_KEYWORDS.includes(keyword) || !isAssertion(keyword)) &&
    !REFERENCE_OUTSIDE_DEFINITIONS.test(JSON.stringify(schema))
  );
}

/**
 * Both schemas without the optional properties that they declare alike, which are most of the work in a usual change.
 * The required ones stay, since a witness must have them.
 */
export function withoutUnchangedProperties(before: unknown, after: unknown): [unknown, unknown] {
  const isSame = (...path: string[]): boolean => jsonEqual(dig(before, ...path), dig(after, ...path));
  if (!isPlainObject(before) || !isPlainObject(after) || !isSame('additionalProperties') || !isSame('type'))
    return [before, after];
  const required = new Set([...asArray(before.required), ...asArray(after.required)]);
  const hasSameDefinitions = isSame('$defs') && isSame('definitions');
  const isNeeded = ([name, property]: [string, unknown]): boolean =>
    required.has(name) ||
    !isSame('properties', name) ||
    (!hasSameDefinitions && ANY_REFERENCE.test(JSON.stringify(property)));
  const cut = (schema: JsonObject): JsonObject => ({
    ...schema,
    properties: Object.fromEntries(entriesOf(schema.properties).filter(isNeeded)),
  });
  return [cut(before), cut(after)];
}

const hasReference = memoized(({ raw, budget }: Part): boolean => {
  const text = JSON.stringify(raw);
  budget.spend(text.length / 256);
  return ANY_REFERENCE.test(text);
});

/** Whether two parts are written alike. References rule that out, since each resolves in its own document. */
export function isSameText(one: Part, other: Part): boolean {
  return one === other || (jsonEqual(one.raw, other.raw) && !hasReference(one));
}
