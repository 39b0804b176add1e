import { asArray, asString, dig, type JsonObject } from '../../core/json.js';
import { wordsOf } from '../../core/text.js';
import { resolveReference } from '../../json-schema/references.js';
import { subschemasOf, typesOf } from '../../json-schema/walk.js';
import { type Declaration, type Surface, toolsOf } from '../../surface/surface.js';
import type { Details } from '../outcome.js';

/** A parameter, at any depth, that takes text of the caller's choosing. */
export interface TextParameter {
  readonly tool: Declaration;
  readonly name: string;
  /** The words of its name, joined by spaces. */
  readonly words: string;
  readonly description: string;
  readonly hasPattern: boolean;
  /** Whether it has `format: password`. */
  readonly isMasked: boolean;
  readonly place: Details;
}

const MATCHES_ANYTHING = /^(?:\^?(?:\.|\[\\s\\S\])[*+]\$?)?$/;

/** The schemas by which a value may be, or may list, a string that is not one of a fixed set. */
function textSchemas(root: unknown, schema: unknown, depth = 4): unknown[] {
  if (depth === 0 || dig(schema, 'enum') !== undefined || dig(schema, 'const') !== undefined) return [];
  const types = typesOf(schema);
  if (types.includes('string')) return [schema];
  const reference = asString(dig(schema, '$ref'));
  const inner = [
    ...(reference === undefined ? [] : [dig(resolveReference(root, reference), 'schema')]),
    ...['anyOf', 'oneOf', 'allOf'].flatMap((keyword) => asArray(dig(schema, keyword)).slice(0, 8)),
    dig(schema, 'items'),
  ].filter(Boolean);
  if (inner.length > 0) return inner.flatMap((branch) => textSchemas(root, branch, depth - 1));
  return types.length === 0 && reference === undefined && dig(schema, 'properties') === undefined ? [schema] : [];
}

/** What `judge` finds in each text parameter. A large server has too many of them to keep a list of all. */
export function inTextParameters<Found>(
  surface: Surface,
  judge: (parameter: TextParameter) => Found | undefined,
): Found[] {
  return toolsOf(surface).flatMap((tool) =>
    subschemasOf(tool.value.inputSchema, '/inputSchema').flatMap(({ schema, pointer, keyword, key }) => {
      const branches = keyword === 'properties' ? textSchemas(tool.value.inputSchema, schema) : [];
      if (branches.length === 0) return [];
      const name = String(key);
      const subject = { kind: tool.kind, name: tool.name, index: tool.index };
      const parameter = {
        tool,
        name,
        words: wordsOf(name).join(' '),
        description: asString(schema.description)?.slice(0, 400) ?? '',
        hasPattern: branches.every((branch) => !MATCHES_ANYTHING.test(asString(dig(branch, 'pattern')) ?? '')),
        isMasked: branches.some((branch) => dig(branch, 'format') === 'password'),
        place: { subject, pointer, span: { text: name, start: 0, end: name.length } },
      };
      return judge(parameter) ?? [];
    }),
  );
}

export function purposeOf({ name, value }: Declaration): string {
  return `${wordsOf(name.slice(0, 128)).join(' ')} ${asString(value.description)?.slice(0, 300) ?? ''}`;
}

export const taking = (name: string, schema: JsonObject = {}): Surface => ({
  tools: [
    { name: 'get_report', inputSchema: { type: 'object', properties: { [name]: { type: 'string', ...schema } } } },
  ],
});
