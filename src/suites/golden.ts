import { existsSync } from 'node:fs';
import { diffLines } from 'diff';
import { isSecretName, replaceCredentials } from '../core/credentials.js';
import { InputError, messageOf } from '../core/errors.js';
import { displayPath, readTextFile, writeFileToReread } from '../core/files.js';
import { asArray, dig, isObject, type JsonObject, mapStrings, sortKeys } from '../core/json.js';
import { EXPANDED_EXCESS, excessIn, expandedSize } from '../core/json-size.js';
import { LIMITS } from '../core/limits.js';
import { REDACTED, type Redactor } from '../core/redact.js';
import type { DiffPart } from '../core/report.js';
import { clip, escapeInvisible } from '../core/text.js';
import { type Scope, withinPathLimit } from './assert.js';
import { type Document, exactJson, mayBeRounded, parseExact, reportable } from './exact.js';
import { isJsonInText, jsonInText, PathError } from './path/members.js';
import type { Verdict } from './record.js';
import type { Expectation } from './suite.js';

const PROTOCOL_KEYS = ['_meta', 'resultType', 'ttlMs', 'cacheScope'];
const MASKED = '<masked>';
/** Beyond this many changed lines a diff helps nobody, and takes long to find. */
const MAX_CHANGED_LINES = 1000;

export interface Cleaning extends Scope {
  readonly redactor: Redactor;
  /** Puts placeholders in place of what differs from run to run, such as the canary's port. */
  stabilise(text: string): string;
}

/** An answer as a golden holds it. */
interface Cleaned {
  readonly value: unknown;
  readonly text: string;
  /** The masks that matched nothing. */
  readonly idleMasks: readonly string[];
  /** The paths of the values that were hidden because they look secret. */
  readonly hidden: readonly string[];
}

function dropMetadata(answer: JsonObject): void {
  for (const key of PROTOCOL_KEYS) delete answer[key];
  if (answer.isError === false) delete answer.isError;
  const messages = asArray(answer.messages).map((message) => dig(message, 'content'));
  const blocks = [...asArray(answer.content), ...asArray(answer.contents), ...messages];
  for (const block of blocks.flatMap((each) => [each, dig(each, 'resource')])) {
    if (isObject(block)) delete block._meta;
  }
}

function parseKeepingIntegers(text: string): unknown {
  const value: unknown = JSON.parse(text);
  return mayBeRounded(value) ? parseExact(text) : value;
}

function maskAt(root: JsonObject, keys: readonly (string | number)[]): void {
  let parent: unknown = root;
  for (const [index, key] of keys.entries()) {
    if (typeof parent !== 'object' || parent === null) return;
    const holder = parent as JsonObject;
    if (isJsonInText(holder, key)) {
      if (holder.text === MASKED) return;
      holder.json = jsonInText(holder, parseKeepingIntegers);
      delete holder.text;
    }
    if (index === keys.length - 1 && Object.prototype.propertyIsEnumerable.call(holder, key)) holder[key] = MASKED;
    parent = dig(holder, key);
  }
}

/** A saved golden goes through this too, so a new mask needs no update. */
function clean(
  document: Document,
  mask: readonly string[],
  { paths, variables, redactor, stabilise }: Cleaning,
): Cleaned {
  const answer = (mayBeRounded(document.value) && document.exact?.()) || document.value;
  const copy = mapStrings(answer, stabilise) as JsonObject;
  const matches = mask.map((path) =>
    withinPathLimit(document, () => paths.locations(paths.compileWith(path, variables), answer)),
  );
  // A mask on a whole text comes before those on the JSON inside it, which would take the text's place.
  const leadsIntoText = (location: readonly (string | number)[]): number => Number(location.includes('json'));
  for (const location of matches.flat().sort((left, right) => leadsIntoText(left) - leadsIntoText(right)))
    maskAt(copy, location);
  dropMetadata(copy);
  if (expandedSize(copy) > LIMITS.expandedSize) throw new PathError(`it holds ${EXPANDED_EXCESS}`);

  const hidden: string[] = [];
  const redact = (text: string): string => replaceCredentials(redactor.text(text), () => REDACTED);
  const hide = (value: unknown, path: string, key = ''): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => hide(item, `${path}[${index}]`, key));
    if (isObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, item]) => [redact(name), hide(item, `${path}.${name}`, name)]),
      );
    }
    if (value === null || typeof value === 'boolean' || value === '' || value === MASKED) return value;
    const text = String(value);
    const redacted = typeof value === 'string' && isSecretName(key) ? REDACTED : redact(text);
    if (redacted === text) return value;
    hidden.push(path);
    return redacted;
  };
  const value = sortKeys(hide(copy, '$'));
  const idleMasks = mask.filter((_, index) => matches[index]?.length === 0);
  return { value, text: `${escapeInvisible(exactJson(value, 2))}\n`, idleMasks, hidden };
}

function readGolden(file: string): JsonObject {
  const damaged = (cause: string): InputError =>
    new InputError(`the golden ${displayPath(file)} is damaged: ${cause}`, {
      hint: 'Restore it, or write it again with --update-golden.',
    });
  const text = readTextFile(file);
  const excess = excessIn(text, { depth: 2 * LIMITS.nestingDepth });
  if (excess) throw damaged(`it ${excess}`);
  let saved: unknown;
  try {
    saved = parseKeepingIntegers(text);
  } catch (error) {
    throw damaged(`it is not JSON (${messageOf(error)})`);
  }
  if (!isObject(saved)) throw damaged('it holds no JSON object');
  if (expandedSize(saved) > LIMITS.expandedSize) throw damaged(`it holds ${EXPANDED_EXCESS}`);
  return saved;
}

function lineDiffOf(before: string, after: string): DiffPart[] {
  const parts = diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES, timeout: LIMITS.pathMs }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return parts.map(({ value, added, removed }) => ({
    change: (added && 'added') || (removed && 'removed') || 'same',
    text: value,
  }));
}

function isAllMasked(answer: unknown): boolean {
  const members = Object.values(answer as JsonObject);
  return members.length > 0 && members.every((member) => member === MASKED);
}

/** A pass, with a caveat if the golden compares more or less than the user would expect. */
function withCaveats(statement: string, { value, idleMasks, hidden }: Cleaned): Verdict {
  if (isAllMasked(value)) {
    const evidence = { fix: 'Narrow `golden_mask` to the values that differ from run to run.' };
    return { status: 'doubtful', statement: `${statement}, but its mask leaves nothing to compare`, evidence };
  }
  if (idleMasks.length > 0) {
    const fix = 'Correct the path under `golden_mask`, or remove it.';
    return {
      status: 'doubtful',
      statement: `${statement}, but its mask ${idleMasks.join(', ')} matches nothing`,
      evidence: { fix },
    };
  }
  if (hidden.length === 0) return { status: 'held', statement };
  return {
    status: 'doubtful',
    statement: `${statement}, but what looks secret was hidden, and so not compared, in ${clip(hidden.join(', '), 400)}`,
    evidence: {
      fix: 'List these under `golden_mask`. To compare one that is no secret, give it a path under `jsonpath`.',
    },
  };
}

export interface GoldenPolicy {
  readonly update: boolean;
  readonly ci: boolean;
  /** A file is written once in a run, so that steps which share it are still compared. */
  readonly written: Set<string>;
}

export function checkGolden(
  document: Document,
  { file, mask }: Expectation<'golden'>['value'],
  cleaning: Cleaning,
  policy: GoldenPolicy,
): Verdict {
  const name = displayPath(file);
  try {
    const actual = clean(document, mask, cleaning);
    const isUpdated = policy.update && !policy.written.has(file);
    if (isUpdated || !existsSync(file)) {
      const fix = 'Run the suite locally, then review the file that it writes and commit it.';
      if (!isUpdated && policy.ci)
        return { status: 'broken', statement: `the golden ${name} is missing`, evidence: { fix } };
      writeFileToReread(file, actual.text);
      policy.written.add(file);
      if (isUpdated) return withCaveats(`wrote the golden ${name}`, actual);
      const statement = `the golden ${name} was missing, and has been written`;
      return { status: 'doubtful', statement, evidence: { fix: 'Review it and commit it.' } };
    }
    const expected = clean({ value: readGolden(file), length: document.length }, mask, cleaning);
    if (actual.text === expected.text) return withCaveats(`the answer equals the golden ${name}`, actual);
    const cause = actual.text.normalize() === expected.text.normalize() ? ', in Unicode normalisation alone' : '';
    return {
      status: 'broken',
      statement: `the answer differs from the golden ${name}${cause}`,
      expected: reportable(expected.value),
      actual: reportable(actual.value),
      evidence: { lineDiff: lineDiffOf(expected.text, actual.text) },
    };
  } catch (error) {
    if (!(error instanceof PathError)) throw error;
    return { status: 'broken', statement: `the answer cannot be compared with the golden ${name}: ${error.message}` };
  }
}
