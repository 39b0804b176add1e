// Reads what descriptions and errors say about parameters and their values.
import { escapeRegExp } from '../core/text.js';
import { stemsOf } from './words.js';

const MAX_VALUES = 3;
const EXAMPLES =
  /(?:\be\.g\.|\bfor example|\bexamples?\b|\bsuch as|\blike\b|\bone of|\boptions|\bdefaults?(?: to| is)?)[,:]? ?([^)\n;]{1,120})/gi;
const FORBIDDING = /\b(?:must not|may not|cannot|do not|don't|never) [^\n]{1,80}?(?:\. |\.?$)/gim;
const QUOTED = /(?<!\w)(['"`])([^'"`\n]{1,60})\1/g;
/** Bare words after a colon or in brackets: "Unit (metres, feet)", "Mode: fast|slow". */
const WORD_LIST =
  /[:(] ?([\w.+-]{1,30}(?:(?:, (?:or )?| or | ?[|/] ?)[\w.+-]{1,30}){1,30})(?=\.?(?:\)|$|\n)|, etc|\. )/;
const CHOICES =
  /(?:one of|\b(?:available|valid|supported|allowed|accepted|choose|expected|options)\b[^:\n]{0,30}|must be|\buse)(?::| (?=['"[({])|(?<=be one of) )\s*([^\n]{1,300})/i;
const SUGGESTION = /(?:\be\.g\.|\bexamples?\b|\bsuch as|\blike\b|\bdid you mean)[^\n]{1,120}/i;
/** `name: text`, `name (str): text`, `:param name: text` or `- name - text`, as a docstring has them. */
const DOCSTRING_LINE =
  /^[ \t]*(?:[-*] |:param (?:\w+ )?|@param )?[`*]{0,2}(\w+)[`*]{0,2}(?: \([^)\n]{1,60}\))?(?::| -) +(\S.*)/gm;

/** The values that a description offers: quoted ones, those after "e.g." and the like, and those of a plain list. */
export function valuesDescribed(whole: string): string[] {
  const description = whole.replace(FORBIDDING, '');
  const quoted = [...description.matchAll(QUOTED)].map(([, , text = '']) => text);
  const examples = [...description.matchAll(EXAMPLES)].flatMap(([, list = '']) =>
    /['"`]/.test(list) ? [] : list.split(/,|\bor\b|\. /, 2).map((text) => text.trim().replace(/\.$/, '')),
  );
  const listed = WORD_LIST.exec(description)?.[1]?.split(/, (?:or )?| or | ?[|/] ?/) ?? [];
  return [...new Set([...quoted, ...examples, ...listed])].filter(Boolean).slice(0, MAX_VALUES);
}

/** The values that an error offers, as in "unit must be one of: c, f" or "use a range such as 'A1:C9'". */
export function valuesOffered(error: string): string[] {
  const [, list = ''] = CHOICES.exec(error) ?? [];
  const quoted = [...list.matchAll(QUOTED)].map(([, , text = '']) => text);
  const words = (list.match(/\/?\w[\w/-]*(?:\.\w+)*/g) ?? []).filter((word) => !/^(?:or|and|none)$/i.test(word));
  const suggested = valuesDescribed(SUGGESTION.exec(error)?.[0] ?? '');
  return [...suggested, ...(quoted.length > 0 ? quoted : words)].slice(0, MAX_VALUES);
}

/** What a tool's description says of each parameter. Python's SDKs leave that there, and not in the schema. */
export function docstringOf(description: string): Map<string, string> {
  return new Map([...description.matchAll(DOCSTRING_LINE)].map(([, name = '', text = '']) => [name, text]));
}

/** Where a text names a parameter, also in the singular or with spaces for its underscores. -1 if it does not. */
export function mentionOf(name: string, text: string): number {
  const words = stemsOf(name).map((word) => `${escapeRegExp(word)}(?:e?s)?`);
  if (name.length < 2 || words.length === 0) return -1;
  return text.search(new RegExp(String.raw`(?<![\w-])(?:${escapeRegExp(name)}|${words.join('[ _-]?')})(?![\w-])`, 'i'));
}

/** What follows a parameter's name in a text, as in "… with operations like trim, split". */
export function remarkOn(name: string, text: string): string {
  const at = /[:(,'"`]/.test(text) ? mentionOf(name, text) : -1;
  return at < 0
    ? ''
    : (/^[\w -]{1,40}?(?: like| such as|:| \()[^\n]{1,120}?(?=\. |\n|$)/.exec(text.slice(at))?.[0] ?? '');
}

/** The keys that an error misses, as in "missing required field 'id'". */
export function keysAskedFor(error: string): string[] {
  const [, list = ''] =
    /\b(?:missing|must (?:have|contain|include))\b[^\n'"`:]{0,30}([^\n.]{1,120})/i.exec(error) ?? [];
  return /^[:'"`]/.test(list)
    ? (list.match(/\w+/g) ?? []).filter((word) => !/^(?:and|or)$/.test(word)).slice(0, 5)
    : [];
}

/** How many items an error asks for, as in "needs at least 2 points". */
export function countAskedFor(error: string): number | undefined {
  const [, count] =
    /\b(?:at least|exactly|needs?|requires?|minimum of|have|contain) (\d|two|three|four)\b/i.exec(error) ?? [];
  return count ? Number(count) || ['two', 'three', 'four'].indexOf(count.toLowerCase()) + 2 : undefined;
}
