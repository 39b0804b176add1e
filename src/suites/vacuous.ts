import { asString, dig, isObject, jsonEqual } from '../core/json.js';
import { likelyMeant, preview } from '../core/text.js';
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

/** Why `$exists: false` may hold although the answer has what the path was meant to find. */
export function doubtOfAbsence(path: string, end: DeadEnd, root: unknown, variables: Variables): string | undefined {
  if (end.name !== undefined && !end.isLast) return describeDeadEnd(end) ?? `there is no ${preview(end.name)}`;
  const quoted = Array.from(path.matchAll(/==\s*(['"])\{\{\s*([\w.-]+)\s*\}\}\1/g), ([, , name = '']) => name);
  const number = quoted.find((name) => typeof variables.get(name) === 'number');
  if (number) return `{{${number}}} is a number, and the quotes make it text`;
  const [, sought] = /^\$\.\.(\w+)$/.exec(path) ?? [];
  const isLabelIn = (block: unknown): boolean =>
    new RegExp(String.raw`\b${sought}\W?\s?[:=]`).test(asString(dig(block, 'text')) ?? '');
  const isInProse = sought && [dig(root, 'content')].flat().some(isLabelIn);
  return isInProse ? `a text that is not JSON holds ${preview(sought)}` : undefined;
}

/** Why `$not` with a plain value may hold although the answer has the value that was meant. */
export function doubtOfNegation(
  expected: unknown,
  values: readonly unknown[],
  variables: Variables,
): string | undefined {
  const written = dig(expected, '$not');
  if (written === undefined || isMatcher(written)) return undefined;
  const operand = fill(written, variables);
  const scalars = values.filter((value) => typeof value !== 'object');
  if (Array.isArray(operand)) {
    const listed = scalars.find((value) => operand.some((item) => jsonEqual(item, value)));
    return listed === undefined ? undefined : `it is ${preview(listed)}, and a list under $not stands for one array`;
  }
  const twin = scalars.find((value) => typeof operand !== 'object' && String(value) === String(operand));
  return twin === undefined ? undefined : `it is ${preview(twin)}, which differs from ${preview(operand)} only in type`;
}
