import { distance } from 'fastest-levenshtein';

const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\uFFFE\uFFFF]/gu;

function escapeCharacter(character: string): string {
  if (character === '\n') return '\\n';
  if (character === '\r') return '\\r';
  if (character === '\t') return '\\t';
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`;
}

/** One line in which every control or invisible character is spelt out. */
export function visible(text: string): string {
  return text.replace(UNSEEN, escapeCharacter);
}

/** As `visible`, but line breaks stay. */
export function visibleLines(text: string): string {
  return text.split(/\r?\n/).map(visible).join('\n');
}

/** JSON text with invisible characters as `\uXXXX` escapes: it parses to the same value and hides nothing. */
export function escapeInvisible(json: string): string {
  const escapeUnits = (character: string): string =>
    character === '\n' ? character : character.split('').map(toUnitEscape).join('');
  // A stretch at a time, because `replace` holds all its matches at once.
  return json.replace(/.{1,4096}/gsu, (stretch) => stretch.replace(UNSEEN, escapeUnits));
}

/** Indented JSON that hides nothing, with a line break at its end. */
export function visibleJson(value: unknown): string {
  return `${escapeInvisible(JSON.stringify(value, null, 2))}\n`;
}

export function toUnitEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Cuts long text. Always cut with this: redaction recognises the start of a secret before the ellipsis. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function clipStart(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).replace(/^[\udc00-\udfff]/, '')}`;
}

/** A value as short JSON, for use inside a message. */
export function preview(value: unknown, length = 80): string {
  return clip(JSON.stringify(value) ?? 'nothing', length);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** The first `most` items, separated by commas, and a count of the rest. */
export function listFirst<Item>(items: readonly Item[], most: number, show: (item: Item) => string): string {
  return items.slice(0, most).map(show).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

/** The candidate that `name` most resembles. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestScore = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const score = unlikeness(name, candidate);
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** From 0 for equal names to 1. */
function unlikeness(left: string, right: string): number {
  const [one, other] = [clip(left, 256).toLowerCase(), clip(right, 256).toLowerCase()];
  return distance(one, other) / Math.max(one.length, other.length, 1);
}

/** As `nearest`, but only a candidate that has most of the name in common. */
export function likelyMeant(name: string, candidates: Iterable<string>): string | undefined {
  const closest = nearest(name, candidates);
  return closest !== undefined && unlikeness(name, closest) < 0.5 ? closest : undefined;
}

/** Whether a name looks like a typo of another: one wrong letter in four and two at most, or two letters swapped. */
export function isTypoOf(typed: string, meant: string): boolean {
  const letters = (name: string): string => [...name].sort().join('');
  return distance(typed, meant) <= (letters(typed) === letters(meant) ? 2 : Math.min(2, typed.length / 4));
}

/** As `clip`, for text that is kept. A slice of a string keeps the whole in memory, and a copy does not. */
export function clippedCopy(text: string, length: number): string {
  return structuredClone(clip(text, length));
}

/** Whether a server's name for something may go into a command that people paste. */
export function isPlainName(name: string): boolean {
  return /^\w[\w.-]{0,127}$/.test(name);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Matches a whole name against a pattern in which `*` is any text and `?` any one character. */
export function matchesPattern(name: string, pattern: string): boolean {
  // Searching for each piece in turn takes linear time, which one regular expression would not.
  const pieces = pattern.split('*').map((piece) => escapeRegExp(piece).replaceAll('\\?', '.'));
  let position = 0;
  return pieces.every((piece, index) => {
    const search = new RegExp(index === pieces.length - 1 ? `${piece}$` : piece, index === 0 ? 'suy' : 'sug');
    search.lastIndex = position;
    const found = search.test(name);
    position = search.lastIndex;
    return found;
  });
}

/** The lower-case words of an identifier in any naming style: `getHTTPStatus`, `get-http.status`. */
export function wordsOf(identifier: string): string[] {
  return identifier
    .replace(/([\p{Ll}\p{N}])(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}
