import { asArray, asString, dig, entriesOf, tryParseJson, visitStrings } from '../core/json.js';
import { excessIn } from '../core/json-size.js';
import { preview } from '../core/text.js';
import { RATE_LIMIT_WORDING } from '../protocol/rate-limit.js';
import { type CallResult, describeCall, succeeded } from '../session/call.js';
import type { Excerpt, Obstacle } from './record.js';

export type Path = readonly (string | number)[];

/** Text that was found in an answer. */
export interface Sighting extends Excerpt {
  /** From the result or the error object. */
  readonly path: Path;
}

/** JSON inside a longer text is not parsed. */
const MAX_JSON_LENGTH = 1024 * 1024;

export function stringsIn(value: unknown): { path: Path; text: string }[] {
  const strings: { path: Path; text: string }[] = [];
  visitStrings(value, (text, path, isKey) => {
    if (!isKey) strings.push({ path: [...path], text });
  });
  return strings;
}

/** The result, or the error's message and data. */
export function answerOf({ result, error }: CallResult): unknown {
  return error ? { message: error.message, data: error.data } : result;
}

function findIn(texts: readonly { path: Path; text: string }[], pattern: RegExp): Sighting | undefined {
  for (const { path, text } of texts) {
    const match = pattern.exec(text);
    if (match) return { path, text, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

export function findInAnswer(call: CallResult, pattern: RegExp): Sighting | undefined {
  return findIn(stringsIn(answerOf(call)), pattern);
}

/** The blocks of a tool's result, a resource or a prompt, each with its place. Embedded resources are unwrapped. */
export function blocksOf({ result }: CallResult): { path: Path; block: unknown }[] {
  return ['content', 'contents', 'messages'].flatMap((key) =>
    asArray(result?.[key]).map((entry, index) => {
      const inner = [...(key === 'messages' ? ['content'] : [])];
      if (dig(entry, ...inner, 'resource')) inner.push('resource');
      return { path: [key, index, ...inner], block: dig(entry, ...inner) };
    }),
  );
}

/** What a model would read: the texts of a result, or the message of an error. */
export function textsOf(call: CallResult): { path: Path; text: string }[] {
  if (call.error) return stringsIn(answerOf(call));
  return blocksOf(call).flatMap(({ path, block }) => {
    const text = asString(dig(block, 'text'));
    return text === undefined ? [] : [{ path: [...path, 'text'], text }];
  });
}

/** Searches the first `length` characters of each text. */
export function findInText(call: CallResult, pattern: RegExp, length = 20_000): Sighting | undefined {
  const texts = textsOf(call).slice(0, 100);
  return findIn(
    texts.map(({ path, text }) => ({ path, text: text.slice(0, length) })),
    pattern,
  );
}

/** The object or array that a text is, or that follows a short lead such as "Created:". */
export function jsonIn(text: string): unknown {
  const start = text.slice(0, 200).search(/[[{]/);
  if (start < 0 || text.length > MAX_JSON_LENGTH || excessIn(text)) return undefined;
  return tryParseJson(text.slice(start, text.lastIndexOf(text[start] === '{' ? '}' : ']') + 1));
}

/** The data of a result, and a suite's path to it: structured content, or else the JSON in a text. */
export function dataOf(call: CallResult): { data: unknown; path: Path } {
  const structured = call.result?.structuredContent;
  // Python's SDK wraps a returned text in structured content of one member.
  const isWrappedText = entriesOf(structured).length === 1 && typeof entriesOf(structured)[0]?.[1] === 'string';
  if (structured !== undefined && !isWrappedText) return { data: structured, path: ['structuredContent'] };
  const [{ text = '', path = [] } = {}] = textsOf(call);
  return { data: jsonIn(text), path: [...path.slice(0, -1), 'json'] };
}

const ERROR_WORDING = new RegExp(
  [
    String.raw`^\W{0,4}(?:[A-Z]\w{0,30} ?)?(?:[Ee]rror|ERROR|Exception)(?: [a-z]+ing\b[^\n:]{0,80})?:`,
    String.raw`^\W{0,4}(?:Failed to \w|An? (?:\w+ )?error (?:has )?occurred|Traceback \(most recent call last\))`,
    String.raw`^\{\s*(?:"(?:success|ok)":\s*false,\s*)?"error":\s*(?:"[^"]|\{\s*")`,
    String.raw`^\{\s*(?:"(?:success|ok|status|code|message)":\s*(?:"[^"]*"|\w+),\s*)*"(?:error|is_error|isError)":\s*true`,
    String.raw`^\{(?:'success': False, )?'error': ['"{]`,
    String.raw`^\{\s*"status":\s*"error",\s*"(?:error|message)"`,
    String.raw`^\{\s*"(?:success|ok)":\s*false,\s*"(?:message|error|code)"`,
  ].join('|'),
);

/** A success that says it is none: "Error: no such note", `{"error": "…"}`. */
export function errorInSuccess(call: CallResult): Sighting | undefined {
  return textsOf(call).length > 1 ? undefined : findInText(call, ERROR_WORDING, 400);
}

/** One short sentence, or a bare flag. It may be a fair answer to a question, so it is no finding. */
const PLAIN_REFUSAL =
  /^\{\s*"success":\s*false\b|^(?![[{]|.*\b(?:success|created|added|saved|stored|wrote|written|updated|deleted|removed))(?=.{0,300}$)(?:\W{0,4}(?:invalid|cannot|could not|unable to|unknown|unsupported) |(?:(?!\. ).)*\b(?:not found|does not exist|is required)\b)/i;
/** How a tool that takes a list tells of its only item: "a.txt: Error - Access denied". */
const REFUSED_ITEM = /^\S{1,300}: (?:Error|Failed)\b.*$/;

function isPlainRefusal(call: CallResult): boolean {
  const [first, second] = textsOf(call);
  const text = second ? '' : (first?.text.slice(0, 400).trim() ?? '');
  return PLAIN_REFUSAL.test(text) || REFUSED_ITEM.test(text);
}

/** The call did what was asked, by its flag and by its words. */
export function worked(call: CallResult | undefined): boolean {
  return call !== undefined && succeeded(call) && !errorInSuccess(call) && !isPlainRefusal(call);
}

/** What a call that did not work got. A refusal that came as a success is quoted. */
export function describeRefusal(call: CallResult): string {
  return succeeded(call) ? preview(textsOf(call)[0]?.text ?? '', 120) : describeCall(call);
}

export const NOT_FOUND =
  /\bENOENT\b|not found|no such|(?:does not|doesn't) exist|\bunknown\b|(?:not|n't) (?:be )?f[io]u?nd|\bno \w+ (?:\w+ )?(?:found|with|named)|\b404\b/i;

const REFUSALS: readonly (readonly [Obstacle, RegExp])[] = [
  ['rate-limit', RATE_LIMIT_WORDING],
  [
    'credentials',
    /\b(?:HTTP|status|code|error)\W{1,8}40[13]\b|unauthori[sz]ed|unauthenticated|forbidden|authenticat|credential|api.?key|\b(?:access|auth|bearer|invalid|expired|missing) token|_(?:TOKEN|SECRET|KEY)\b|not (?:logged|signed) in|not configured|environment variable/i,
  ],
  [
    'network',
    /\bE(?:CONN[A-Z]+|NOTFOUND|AI_AGAIN|TIMEDOUT|NETUNREACH|HOSTUNREACH)\b|fetch failed|getaddrinfo|name resolution|name or service not known|network (?:is unreachable|error)|connect(?:ion)? ?(?:error|refused|failed|reset|attempts)|(?:not|to|cannot) connect|not connected|timed out|service unavailable|bad gateway/i,
  ],
  ['not-found', NOT_FOUND],
];

/** What a call that did not work lacked, as far as its status or its wording tells. */
export function obstacleOf(call: CallResult): Obstacle {
  const status = call.exchange.http?.status;
  if (call.outcome === 'denied') return status === 429 ? 'rate-limit' : status === 503 ? 'network' : 'credentials';
  if (call.outcome === 'input-required') return 'input';
  if (call.outcome === 'timeout') return 'slow';
  if (call.outcome === 'crash' || call.outcome === 'malformed') return 'broken';
  const obstacle = REFUSALS.find(([, pattern]) => findInText(call, pattern, 2000))?.[0] ?? 'refused';
  // The sandbox answers a request with 403, which reads like a want of credentials.
  const wasBlocked =
    call.effects?.some(({ kind }) => kind === 'connect') && findInText(call, /\b403\b|forbidden/i, 2000);
  return obstacle === 'credentials' && wasBlocked ? 'network' : obstacle;
}

/** The surroundings are at fault, so other arguments would not help. */
export function isShutOut(obstacle: Obstacle | undefined): boolean {
  return obstacle === 'credentials' || obstacle === 'network' || obstacle === 'rate-limit';
}

export function jsonPathOf(path: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'number' ? `[${key}]` : /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return `$${path.map(step).join('')}`;
}
