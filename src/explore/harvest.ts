import { isSecretName } from '../core/credentials.js';
import { entriesOf } from '../core/json.js';
import { escapeRegExp } from '../core/text.js';
import type { CallResult } from '../session/call.js';
import { jsonIn, type Path, textsOf } from './answer.js';
import type { Found } from './input.js';
import type { Operation } from './operation.js';
import type { Parameter } from './parameters.js';
import { BARE_ADDRESS } from './roles.js';
import { ID_WORDS, isIdentifying, overlap, stemsOf } from './words.js';

const MAX_PER_RESULT = 200;
const MAX_POOL = 2000;
const MAX_ITEMS = 12;
const MAX_DEPTH = 6;
const MAX_VALUE_LENGTH = 200;
const MAX_TEXT_LENGTH = 4000;

/** Keys that only wrap the data. */
const WRAPPER = /^(?:results?|content|data|items?|values?|rows|records|entries|text|output|available|supported)$/i;
/** `id: 7`, `'name': 'tea'` and `**Key**=a-1`. */
const LABELLED = /([A-Za-z][\w-]{0,30})['"*]{0,2} ?[:=]\*{0,2} ?(?:['"`]([^'"`\n]{1,200})['"`]|([^\s,;)}\]<]{1,200}))/g;
/** `Added chart 'Chart 1'`. */
const NAMED = /\b([A-Za-z]{3,30}) (['"`])([^'"`\n]{1,60})\2/g;
const UUID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
/** A short line of a list, without its bullet or a tag such as `[FILE]`. */
const LIST_ITEM = /^\s*(?:[-*•] |\[\w+\] )?([\w./@-]+(?: [\w.-]+){0,2})\s*(?:$|[:(]| - )/;

/** From this score on, a value is known to be of the kind that a parameter wants. */
export const GOOD_MATCH = 3;

function* valuesInJson(value: unknown, about: readonly string[], path: Path): Generator<Found> {
  const name = String(path.findLast((key) => typeof key === 'string') ?? '');
  if (path.length > MAX_DEPTH || isSecretName(name)) return;
  const key = WRAPPER.test(name) ? [] : stemsOf(name);
  if (typeof value === 'string' || typeof value === 'number') {
    const topic = key.filter((word) => !isIdentifying(word));
    yield { value, key, about: topic.length > 0 ? topic : about, path };
  }
  const members = Array.isArray(value) ? [...value.slice(0, MAX_ITEMS).entries()] : entriesOf(value);
  const inner = key.length > 0 ? key : about;
  for (const [member, item] of members) yield* valuesInJson(item, inner, [...path, member]);
}

function* valuesInProse(text: string, about: readonly string[]): Generator<Found> {
  const numbered = new RegExp(
    String.raw`(?:\b(?:${['id', ...about].map(escapeRegExp).join('|')}) (?:is )?|#|^\W{0,3}(?=\d+[:.)\]] ))['"]?([\w-]*\d[\w-]*)`,
    'gim',
  );
  for (const [, name = '', quoted, bare = ''] of text.matchAll(LABELLED)) {
    for (const { path, ...found } of valuesInJson(quoted ?? bare.replace(/\.$/, ''), about, [name])) yield found;
  }
  for (const [, value = ''] of text.matchAll(numbered)) yield { value, key: ['id'], about };
  for (const [, noun = '', , value = ''] of text.matchAll(NAMED)) yield { value, key: ['name'], about: stemsOf(noun) };
  for (const [value] of text.matchAll(UUID)) yield { value, key: ['id'], about };
  const lines = text.split(text.trim().includes('\n') ? '\n' : /^[^:]*: |, ?/).slice(0, MAX_ITEMS);
  for (const line of lines) {
    const [, value] = LIST_ITEM.exec(line) ?? [];
    if (value) yield { value, key: value.startsWith('/') ? ['path'] : [], about };
  }
}

function* valuesIn(call: CallResult, about: readonly string[]): Generator<Found> {
  for (const found of valuesInJson(call.result?.structuredContent, about, [])) {
    const isProse = found.path?.length === 1 && found.key.length === 0 && /\s/.test(String(found.value));
    if (!isProse) yield { ...found, path: ['structuredContent', ...(found.path ?? [])] };
  }
  for (const { path, text } of textsOf(call).slice(0, MAX_ITEMS)) {
    const json = jsonIn(text);
    const values = json ? valuesInJson(json, about, []) : valuesInProse(text.slice(0, MAX_TEXT_LENGTH), about);
    for (const found of values) yield { ...found, path, innerPath: found.path };
  }
}

/** The ids, names and other short values of a result. No address is among them, so none is ever sent back. */
export function harvest(call: CallResult, { nouns }: Operation): Found[] {
  const values = new Map<string, Found>();
  let seen = 0;
  for (const found of valuesIn(call, nouns)) {
    if (++seen > 10 * MAX_PER_RESULT || values.size === MAX_PER_RESULT) break;
    const text = String(found.value);
    const isUsable =
      text !== '' && text.length <= MAX_VALUE_LENGTH && !/\n|:\/\/|^\/\//.test(text) && !BARE_ADDRESS.test(text);
    if (isUsable && !values.has(identityOf(found))) values.set(identityOf(found), found);
  }
  return [...values.values()];
}

function identityOf({ key, about, value, isInOwnFile }: Found): string {
  return `${key} ${about} ${value} ${isInOwnFile}`;
}

/** How well a value suits a parameter, from 0 to 5. */
export function matcherFor(operation: Operation, { name, parent }: Parameter): (found: Found) => number {
  const words = stemsOf(name);
  const last = words.at(-1) ?? '';
  const named = words.filter((word) => !isIdentifying(word) && !/^(?:old|current|existing)$/.test(word));
  const topic = named.length > 0 ? named : [...operation.nouns, ...stemsOf(parent?.name ?? '')];
  const isSearch = /^(?:query|q|search|term|keyword|text|filter|pattern)$/.test(last);
  /** Ids are often counted for each kind of thing, so that of our comment may also be that of the user's note. */
  const takesIdOf = ({ object = '' }: Operation): boolean => {
    if (named.length > 0) return named.includes(object);
    const own = operation.object ?? '';
    // The id of `set_note_tag` is a note's, unless tags are things of their own.
    const isOtherThing = own !== object && (operation.action === 'delete' || operation.dialect.things.has(own));
    return topic.includes(object) && !isOtherThing;
  };
  return ({ key, about, thing, path }) => {
    if (thing && path && !takesIdOf(thing.creation.operation)) return 0;
    const ending = key.at(-1);
    const isSameTopic = overlap(topic, about) || (thing !== undefined && topic.length + about.length === 0);
    const isExact = named.length > 0 && key.join() === words.join() && overlap(operation.nouns, about);
    if (ending === last) return isSameTopic || isExact ? (key.length === words.length ? 5 : 4) : 1;
    if (ending !== undefined && !isIdentifying(ending)) return Number(isSameTopic && !ID_WORDS.has(last));
    const isOtherSort = ending !== undefined && isIdentifying(last) && ID_WORDS.has(last) !== ID_WORDS.has(ending);
    if (isSameTopic) return isOtherSort ? 1 : GOOD_MATCH;
    return Number(!ID_WORDS.has(ending ?? '') && (isSearch || overlap(operation.nouns, about)));
  };
}

/** The values seen so far. */
export class Pool {
  private readonly values = new Map<string, Found>();

  /** Whether the value is known to name something of this kind that the run did not create. */
  hasSeen({ value, about }: Found): boolean {
    const isSame = (other: Found): boolean =>
      String(other.value) === String(value) && ID_WORDS.has(other.key.at(-1) ?? '') && overlap(other.about, about);
    return [...this.values.values()].some((other) => !other.thing && isSame(other));
  }

  add(values: readonly Found[]): void {
    for (const found of values)
      if (found.thing || !this.values.has(identityOf(found))) this.values.set(identityOf(found), found);
    for (const [identity, { thing }] of this.values) {
      if (this.values.size <= MAX_POOL) break;
      if (!thing) this.values.delete(identity);
    }
  }

  /** The names and ids of what the run has created and not deleted, the newest first. */
  get created(): Found[] {
    return [...this.values.values()].filter(({ thing }) => thing && !thing.isDeleted).reverse();
  }

  /** The values that may suit a parameter, the best first. Among equals, what the run created last comes first. */
  matching(operation: Operation, parameter: Parameter): { found: Found; score: number }[] {
    const scoreOf = matcherFor(operation, parameter);
    return [...this.created, ...[...this.values.values()].filter(({ thing }) => !thing)]
      .map((found) => ({ found, score: scoreOf(found) }))
      .filter(({ score }) => score > 0)
      .sort((left, right) => right.score - left.score);
  }
}
