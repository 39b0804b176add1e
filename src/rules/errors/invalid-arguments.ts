import { asArray, dig, entriesOf, isObject, type JsonObject } from '../../core/json.js';
import { listFirst, preview } from '../../core/text.js';
import { dialectOf } from '../../json-schema/dialect.js';
import { cannotBeLeftOut, mistypedValue } from '../../json-schema/plain.js';
import { invalidKeywordsOf } from '../../json-schema/validity.js';
import { subschemasOf } from '../../json-schema/walk.js';

export interface InvalidArguments {
  readonly args: JsonObject;
  /** Completes "a call …". */
  readonly fault: string;
}

/** Arguments that break the root's own `required` or `properties`, and so the schema, whatever else it says. */
export function invalidArguments(root: unknown): InvalidArguments[] {
  const dialect = dialectOf(root);
  // Up to draft-07, a reference voids the keywords beside it.
  if (!isObject(root) || root.$ref || !dialect || invalidKeywordsOf(subschemasOf(root), dialect).length > 0) return [];
  const missing = asArray(root.required).find((name) => cannotBeLeftOut(root, dig(root.properties, String(name))));
  const mistyped = entriesOf(root.properties)
    .map(([name, subschema]) => [name, mistypedValue(root, subschema)] as const)
    .filter(([, value]) => value !== undefined);
  const inputs: InvalidArguments[] = [];
  if (missing !== undefined) inputs.push({ args: {}, fault: `without the required ${preview(missing)}` });
  if (mistyped.length > 0) {
    inputs.push({
      args: Object.fromEntries(mistyped),
      fault: `with the wrong type for ${listFirst(mistyped, 1, ([name]) => preview(name))}`,
    });
  }
  return inputs;
}
