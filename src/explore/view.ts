import { createHash } from 'node:crypto';
import { canonicalJson, entriesOf, isObject } from '../core/json.js';
import type { CallResult } from '../session/call.js';
import { answerOf, jsonIn } from './answer.js';

const TIME = /\d{4}-\d\d-\d\d[T ][\d:.]+|\b\d\d:\d\d:\d\d(?:\.\d+)?|\b1\d{9}(?:(?:\d{3}){1,3}|\.\d+)?\b/g;
/** A store may count each write, also one that changes nothing. */
const REVISION = /(?:etag|revision|version|\brev)[\\"']*: ?[\\"']*[\w.-]+/gi;
/** A member that says when a thing was last used. It may be null before that, and a list may be sorted by it. */
const LAST_USE = /^last.?(?:access|view|seen|use|open)|(?:accessed|viewed|seen|used|opened).?(?:at|on|time)$|^atime/i;

/** `jsonIn` alone would read "[1] Buy milk" as `[1]`, and lose the words. */
function wholeJsonIn(text: string): unknown {
  return /^\s*[[{]/.test(text) && /[\]}]/.test(text.trimEnd().slice(-1)) ? jsonIn(text) : undefined;
}

function withoutLastUse(value: unknown): unknown {
  if (typeof value === 'string') return withoutLastUse(wholeJsonIn(value)) ?? value;
  if (isObject(value)) {
    const kept = entriesOf(value).filter(([key]) => !LAST_USE.test(key));
    return Object.fromEntries(kept.map(([key, member]) => [key, withoutLastUse(member)]));
  }
  if (!Array.isArray(value)) return value;
  const items = value.map(withoutLastUse);
  return entriesOf(value[0]).some(([key]) => LAST_USE.test(key)) ? items.map(canonicalJson).sort() : items;
}

/** What a call shows, without the times and revisions in it. */
export function viewOf(call: CallResult): string {
  return canonicalJson(withoutLastUse(answerOf(call)))
    .replace(TIME, '')
    .replace(REVISION, '');
}

/** Stands for a view that is too large to keep. */
export function digestOf(call: CallResult): string {
  return createHash('sha256').update(viewOf(call)).digest('hex');
}
