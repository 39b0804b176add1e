import { asString, dig, type JsonObject, visitStrings } from './json.js';
import { LIMITS } from './limits.js';

/** Each value counts at least this much for its pointer, to cover the fixed cost of holding it. */
const LEAST_POINTER = 48;
const ESCAPE_LENGTH = '\\u0000'.length;

export const EXPANDED_EXCESS = `more than ${LIMITS.expandedSize} characters when each value is counted with its path`;

export interface JsonSize {
  readonly depth: number;
  readonly values: number;
}

/** The index of the quote that ends the string opened at `start`, or the text's length. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Measures JSON text without building it: a few megabytes of brackets would fill the heap. */
export function measure(text: string): JsonSize {
  let [open, depth, values] = [0, 0, 0];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') index = endOfString(text, index);
    else if (character === ',') values++;
    else if (character === '}' || character === ']') open--;
    else if (character === '{' || character === '[') {
      values++;
      depth = Math.max(depth, ++open);
    }
  }
  return { depth, values };
}

/**
 * Estimates a value's size in characters when every member is written with its pointer and its owner's name, and
 * non-ASCII characters are escaped. Findings, lockfiles and goldens grow with this size, which can be thousands of
 * times the size on the wire.
 */
export function expandedSize(value: unknown, pointerLength = 0): number {
  let length = Math.max(pointerLength, LEAST_POINTER);
  if (typeof value === 'string') return length + escapedLength(value);
  if (typeof value !== 'object' || value === null) return length;
  const base = pointerLength + (asString(dig(value, 'name'))?.length ?? 0) + 1;
  if (Array.isArray(value)) for (const item of value) length += expandedSize(item, base + 1);
  else
    for (const key of Object.keys(value)) length += expandedSize((value as JsonObject)[key], base + escapedLength(key));
  return length;
}

function escapedLength(text: string): number {
  let length = text.length;
  for (let index = text.search(/[\x7f-\uffff]/); index >= 0 && index < text.length; index++) {
    if (text.charCodeAt(index) >= 0x7f) length += ESCAPE_LENGTH - 1;
  }
  return length;
}

/** What makes JSON text too large to parse, if anything. */
export function excessIn(text: string, most: Partial<JsonSize> = {}): string | undefined {
  const { depth: maxDepth = LIMITS.nestingDepth, values: maxValues = LIMITS.jsonValues } = most;
  const { depth, values } = measure(text);
  if (depth > maxDepth) return `nests deeper than the limit of ${LIMITS.nestingDepth} levels`;
  return values > maxValues ? `holds more than the limit of ${maxValues} JSON values` : undefined;
}

/** Keys count too. */
export function holdsTextLongerThan(value: unknown, length: number): boolean {
  let longest = 0;
  visitStrings(value, (text) => {
    longest = Math.max(longest, text.length);
  });
  return longest > length;
}
