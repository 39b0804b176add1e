import { asString, type JsonObject } from '../core/json.js';
import { clip, wordsOf } from '../core/text.js';
import { typesOf } from '../json-schema/walk.js';

/** What a tool is likely to do with a parameter. It decides which guards are probed and which values are harmless. */
export type Role = 'url' | 'host' | 'port' | 'path' | 'command' | 'confirmation';

interface Signs {
  readonly role: Role;
  readonly types: readonly string[];
  /** Tested on the name's words, joined by spaces. */
  readonly name: RegExp;
  /** Tested on `format` and on `pattern`. */
  readonly format?: RegExp;
  readonly description?: RegExp;
  /** Tested on the default, which the server falls back on, and on the examples. */
  readonly example?: RegExp;
}

/** An address with no scheme: an IP address, a name with a port, or a name in a common domain. */
export const BARE_ADDRESS =
  /^(?:(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f]*:[\da-f:]+\]|localhost|[\w.-]+\.(?:com|net|org|io|local|internal|invalid))(?::\d+)?|[a-z][\w-]*\.[\w.-]+:\d{2,5})(?:\/|$)/i;

const SIGNS: readonly Signs[] = [
  {
    role: 'url',
    types: ['string'],
    name: /\b(?:[a-z]*url|uri|endpoint|href|link|webhook|website|callback|proxy|feed)s?$|^ur[il]s? (?:to|string)\b/,
    format: /^(?:ur[il]|iri)|http|:\\?\/\\?\//,
    example: /^(?:https?|wss?|ftp):\/\//i,
    description:
      /\b(?:ur[il]s?|web ?(?:page|site|address|hook)|https?:\/\/|https? (?:address|endpoint)|(?:address|endpoint|link|page|site) to (?:fetch|download|request|visit))/i,
  },
  {
    role: 'host',
    types: ['string'],
    name: /\b(?:host|host name|hostname|domain|ip|ip addr(?:ess)?)(?:e?s)?$/,
    format: /hostname$|^ipv[46]$/,
    example: BARE_ADDRESS,
    description: /\b(?:host ?name|hosts?|domain name|ip address|server address)\b/i,
  },
  { role: 'port', types: ['integer', 'number', 'string'], name: /\bports?(?: number)?$/ },
  {
    role: 'path',
    types: ['string'],
    name: /\b(?:[a-z]*path|file|file ?name|dir|director(?:y|ie)|folder|cwd|root|source|src|destination|dest)s?$|^paths? to\b/,
    format: /path$/,
    description: /\b(?:(?:file ?)?paths?|file ?names?|director(?:y|ies)|folders?|files? to|name of (?:the|a) file)\b/i,
  },
  {
    role: 'command',
    types: ['string'],
    name: /\b(?:command|cmd|command line|script|shell)s?$/,
    description: /\b(?:shell|command) (?:command|line|to run|to execute)\b/i,
  },
  {
    role: 'confirmation',
    types: ['boolean'],
    name: /^(?:(?:user|is|i) )?(?:confirm(?:ed|ation)?|acknowledged?)\b(?! (?:email|required|needed))|\b(?:you|am) sure\b/,
    description:
      /\bmust be (?:set to )?`?true\b|\btrue`? to (?:confirm|proceed|approve)\b|\buser (?:has )?(?:confirmed|approved)\b/i,
  },
];

/** A string whose value the caller chooses. */
export function isFreeText(schema: JsonObject): boolean {
  const types = typesOf(schema);
  return (types.length === 0 || types.includes('string')) && schema.enum === undefined && schema.const === undefined;
}

/** The file ending that a path's pattern or description names, such as `.csv`. */
export function endingAskedFor({ pattern }: JsonObject, description: string): string | undefined {
  const [, ending] =
    /\\\.\(?(?:\?:)?([a-z]\w{0,7})/.exec(asString(pattern) ?? '') ??
    /(?:^|[\s*(`'"])\.([a-z]\w{0,7})\b/.exec(description) ??
    [];
  return ending && `.${ending}`;
}

/** The roles that the name or the format shows, then those that the description or an example suggests. */
export function rolesOf(
  name: string,
  schema: JsonObject,
  description: string,
  examples: readonly unknown[] = [],
): Role[] {
  const hasType = (type: string): boolean => (type === 'string' ? isFreeText(schema) : typesOf(schema).includes(type));
  const candidates = SIGNS.filter(({ types }) => types.some(hasType));
  // `path_a` and `url2` are one of a pair.
  const words = wordsOf(clip(name, 128))
    .join(' ')
    .replace(/(?: [ab]| ?\d)$/, '');
  const formats = [schema.format, schema.pattern].flatMap((text) => asString(text) ?? []);
  const shown = candidates.filter(
    (signs) => signs.name.test(words) || formats.some((text) => signs.format?.test(text)),
  );
  const suggested = candidates.filter(
    (signs) =>
      signs.description?.test(clip(description, 200)) ||
      examples.some((example) => signs.example?.test(clip(asString(example) ?? '', 200))),
  );
  return [...new Set([...shown, ...suggested].map(({ role }) => role))];
}
