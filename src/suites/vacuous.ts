import { asArray, asString, dig, entriesOf, isObject, jsonEqual } from '../core/json.js';
import { isTypoOf, likelyMeant, preview, wordsOf } from '../core/text.js';
import { isMatcher } from './matcher.js';
import type { DeadEnd } from './path/paths.js';
import { fill, type Variables } from './variables.js';

/** What a value has in place of the member that a path asks for. */
export function describeDeadEnd({ name, parent }: DeadEnd): string | undefined {
  const members = name && isObject(parent) ? Object.keys(parent) : [];
  if (!name || members.length === 0) return undefined;
  const meant = likelyMeant(name, members);
  return `there is no ${preview(name)}, ${meant ? `and the nearest is ${preview(meant)}` : `only ${preview(members)}`}`;
}

/** The list and the member of a path that ends in a filter: `.tickets[?@.id == 7]`. */
const LAST_FILTER = /(\w*)\[\?\(?@\.(\w+)[^\][]*\]$/;

/**
 * Whether a search of a list names a member wrongly: by a typo, or as `ticket_id` among `tickets` that have an `id`. A
 * member that is merely absent may be optional.
 */
function doubtOfMember(list: string, items: readonly unknown[], name: string): string | undefined {
  const keys = new Set(items.flatMap(entriesOf).map(([key]) => key));
  if (keys.has(name)) return undefined;
  const [noun = '', ...rest] = wordsOf(name);
  const spellings = [wordsOf(name).join(''), ...(list.toLowerCase().includes(noun) ? [rest.join('')] : [])];
  const meant = [...keys].find((key) => isTypoOf(name, key) || spellings.includes(wordsOf(key).join('')));
  return meant && `no item has ${preview(name)}, where ${preview(meant)} may be meant`;
}

/** Why `$exists: false` may hold although the answer has what the path was meant to find. */
export function doubtOfAbsence(path: string, end: DeadEnd, root: unknown, variables: Variables): string | undefined {
  if (end.name !== undefined && !end.isLast) return describeDeadEnd(end) ?? `there is no ${preview(end.name)}`;
  const quoted = Array.from(path.matchAll(/==\s*(['"])\{\{\s*([\w.-]+)\s*\}\}\1/g), ([, , name = '']) => name);
  const number = quoted.find((name) => typeof variables.get(name) === 'number');
  if (number) return `{{${number}}} is a number, and the quotes make it text`;
  const [, list = '', member] = LAST_FILTER.exec(path) ?? [];
  if (member) return doubtOfMember(list, asArray(end.parent), member);
  const [, sought] = /^\$\.\.(\w+)$/.exec(path) ?? [];
  const isLabelIn = (block: unknown): boolean =>
    new RegExp(String.raw`\b${sought}\W?\s?[:=]`).test(asString(dig(block, 'text')) ?? '');
  const isInProse = sought && [dig(root, 'content')].flat().some(isLabelIn);
  return isInProse ? `a text that is not JSON holds ${preview(sought)}` : undefined;
}

/** Why `$contains` may hold of a list of ids that lacks the id: `T-1` is also a part of `T-10`. */
export function doubtOfPresence(
  expected: unknown,
  values: readonly unknown[],
  variables: Variables,
): string | undefined {
  const part = fill(dig(expected, '$contains'), variables);
  if (typeof part !== 'string' || !/\d$/.test(part)) return undefined;
  const holders = values.filter((value) => typeof value === 'string' && value.includes(part));
  const isLongerId = (value: unknown): boolean =>
    String(value).startsWith(part) && /^\d+$/.test(String(value).slice(part.length));
  return holders.length > 0 && holders.every(isLongerId)
    ? `${preview(part)} is the start of ${preview(holders[0])}`
    : undefined;
}

/** Why `$not` may hold although the answer has the value that was meant. */
export function doubtOfNegation(
  path: string,
  expected: unknown,
  values: readonly unknown[],
  variables: Variables,
): string | undefined {
  const written = dig(expected, '$not');
  if (written === undefined) return undefined;
  if (isMatcher(written)) {
    const list = wordsOf(path).at(-1) ?? '';
    return entriesOf(dig(written, '$contains'))
      .map(([name]) => doubtOfMember(list, values.flat(), name))
      .find(Boolean);
  }
  const operand = fill(written, variables);
  const scalars = values.filter((value) => typeof value !== 'object');
  if (Array.isArray(operand)) {
    const listed = scalars.find((value) => operand.some((item) => jsonEqual(item, value)));
    return listed === undefined ? undefined : `it is ${preview(listed)}, and a list under $not stands for one array`;
  }
  const twin = scalars.find((value) => typeof operand !== 'object' && String(value) === String(operand));
  return twin === undefined ? undefined : `it is ${preview(twin)}, which differs from ${preview(operand)} only in type`;
}
