import type * as z from 'zod';
import { InputError } from '../core/errors.js';
import { dig, isObject, jsonType } from '../core/json.js';
import { likelyMeant, nearest, preview } from '../core/text.js';
import type { EnvReader } from './env.js';
import type { LocatedData } from './located.js';
import type { KeyPath } from './yaml-file.js';

type Issue = z.core.$ZodIssue;

const CONTAINERS = ['object', 'record', 'array'];
/** YAML 1.1's spellings, which people still write. */
const SWITCH = /^(true|false|yes|no|on|off)$/i;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys',
  record: 'a map of keys',
  null: 'nothing',
};

/** Expands variables and validates. The error gives the file, the line and the nearest valid key or value. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  file: LocatedData,
  env: EnvReader,
  value: unknown = file.value,
): z.output<Schema> {
  const data = expandAll(value, [], (text, path) => env.expand(text, () => file.locate(path)));
  const repaired = new Set<string>();
  for (;;) {
    const parsed = schema.safeParse(data, { jitless: true, reportInput: true, error: wordIssue });
    if (parsed.success) return parsed.data;
    const issues = parsed.error.issues.flatMap(narrow);
    const repairs = issues.filter((issue) => !repaired.has(pathText(issue.path)) && repair(issue, data, file));
    for (const { path } of repairs) repaired.add(pathText(path));
    // A misspelt key also makes the right one missing, and the misspelling is the cause.
    const cause = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    if (repairs.length === 0 && cause) throw toInputError(cause, file);
  }
}

function expandAll(value: unknown, path: KeyPath, expand: (text: string, path: KeyPath) => string): unknown {
  if (typeof value === 'string') return expand(value, path);
  if (Array.isArray(value)) return value.map((item, index) => expandAll(item, [...path, index], expand));
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expandAll(item, [...path, key], expand)]));
}

/** Replaces a union's issue with those of the branch that the value was meant for. */
function narrow(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [issue];
  const isWrongKind = ({ code, path }: Issue): boolean =>
    path.length === 0 && (code === 'invalid_type' || code === 'invalid_value');
  const branches = issue.errors.map((branch) => branch.flatMap(narrow));
  const [meant] = branches.filter((branch) => !branch.some(isWrongKind)).sort((a, b) => a.length - b.length);
  const place = (inner: Issue): Issue => ({ ...inner, path: [...issue.path, ...inner.path] });
  if (meant) return meant.map(place);
  const alternatives = branches.flat();
  const wanted = [...new Set(alternatives.map(wantedBy))].join(', or ');
  return alternatives.map((inner) => place({ ...inner, message: `must be ${wanted}, not ${describe(issue.input)}` }));
}

function wantedBy(issue: Issue | z.core.$ZodRawIssue): string {
  if (issue.code === 'invalid_value') return issue.values.map(String).join(', ');
  return issue.code === 'invalid_type' ? (TYPE_NAMES[issue.expected] ?? issue.expected) : 'another value';
}

/** Reads a scalar as what its key is for: `8080` as an argument is text, and `"${RETRIES}"` as a count is a number. */
function repair(issue: Issue, data: unknown, file: LocatedData): boolean {
  const key = issue.path.at(-1) as string;
  const parent = dig(data, ...(issue.path.slice(0, -1) as string[])) as Record<string, unknown> | undefined;
  const found = dig(parent, key);
  if (!parent || found === undefined || issue.code !== 'invalid_type') return false;
  // A map or list with all its lines commented out is no fault. A scalar with no value would be lost silently.
  if (found === null) return CONTAINERS.includes(issue.expected) && isObject(parent) && delete parent[key];
  if (typeof found === 'object') return false;
  if (issue.expected === 'string') parent[key] = file.typedText(issue.path) ?? String(found);
  else if (issue.expected === 'number' && /^-?\d+(\.\d+)?$/.test(String(found))) parent[key] = Number(found);
  else if (issue.expected === 'boolean' && SWITCH.test(String(found)))
    parent[key] = /^(true|yes|on)$/i.test(String(found));
  else return false;
  return true;
}

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    if (key.includes('\u00a0')) return `unknown key ${preview(key)}, which has a no-break space. Use plain spaces.`;
    const known = Object.keys((issue.inst as z.ZodObject).shape);
    const meant = likelyMeant(key, known);
    const advice = meant ? `Did you mean "${meant}"?` : 'Check its spelling and its indentation.';
    return `unknown key ${preview(key)}. ${advice} The keys here are: ${known.join(', ')}`;
  }
  if (issue.input === undefined) return 'is required';
  if (issue.code === 'invalid_type') return `must be ${wantedBy(issue)}, not ${describe(issue.input)}`;
  if (issue.code === 'too_small' && issue.origin === 'number') {
    return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
  }
  if (issue.code === 'too_small' && issue.minimum === 1) return 'must not be empty';
  if (issue.code === 'too_big' && issue.origin === 'number') return `must be at most ${issue.maximum}`;
  if (issue.code !== 'invalid_value') return undefined;
  if (typeof issue.input === 'object') return `must be one of ${wantedBy(issue)}, not ${describe(issue.input)}`;
  const closest = nearest(String(issue.input), issue.values.map(String));
  return `${preview(issue.input)} is not valid. Did you mean "${closest}"? The values are: ${wantedBy(issue)}`;
}

/** Names the type only: the value may be a secret. */
function describe(value: unknown): string {
  return typeof value === 'number' ? String(value) : (TYPE_NAMES[jsonType(value)] ?? jsonType(value));
}

function pathText(path: KeyPath): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');
}

function toInputError(issue: Issue, file: LocatedData): InputError {
  const isUnknownKey = issue.code === 'unrecognized_keys';
  const where = pathText(issue.path) || (isUnknownKey ? '' : 'the file');
  const source = file.locate(isUnknownKey ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path);
  const joint = /^(must|is) /.test(issue.message) ? ' ' : ': ';
  return new InputError(where ? `${where}${joint}${issue.message}` : issue.message, { source });
}
