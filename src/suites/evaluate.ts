import { createHash } from 'node:crypto';
import { dig, type JsonObject, sortKeys } from '../core/json.js';
import { clip, clippedCopy, plural, preview } from '../core/text.js';
import { estimateTokens } from '../core/tokens.js';
import type { SchemaValidator } from '../json-schema/validate.js';
import type { Canary } from '../launch/canary.js';
import { assertPath, type Reading, type Scope } from './assert.js';
import { type Document, exactJson, parseExact, previewExact, reportable } from './exact.js';
import type { Verdict } from './record.js';
import type { Sent } from './request.js';
import type { Expectation, Keyword } from './suite.js';
import { fill } from './variables.js';

/** As much of a value under `distinct` as a report shows. */
const KEPT_LENGTH = 200;

/** A call that ended as its step expects. */
export interface Answer {
  readonly call: Sent;
  readonly document: Document;
}

export interface Evaluation extends Scope {
  readonly validator: SchemaValidator;
  readonly outputSchema: unknown;
  /** Keeps a captured value. */
  capture(name: string, value: unknown): void;
}

/** The expectations that each call of a step must meet by itself. */
export type OfOneCall = Exclude<Keyword, 'golden' | 'canary_reached' | 'listed' | 'distinct' | 'budget'>;

export function documentOf(call: Sent, value: JsonObject): Document {
  const text = call.exchange.response?.text ?? 'null';
  return { value, length: text.length, exact: () => dig(parseExact(text), call.error ? 'error' : 'result') };
}

export function verdictOf(holds: boolean, statement: string, expected?: unknown, actual?: unknown): Verdict {
  return holds ? { status: 'held', statement } : { status: 'broken', statement, expected, actual };
}

function checkValue(document: Document, path: string, expected: unknown, scope: Scope, label = path): Verdict {
  const { actual, problem, doubt } = assertPath(document, path, expected, scope);
  if (doubt) {
    const fix =
      'Correct the expectation, so that it can fail. Where a whole parent is rightly absent, end the path there.';
    return {
      status: 'doubtful',
      statement: `${label} is as expected, but perhaps only because ${doubt}`,
      evidence: { fix },
    };
  }
  if (!problem) return verdictOf(true, `${label} is as expected`);
  return verdictOf(false, `${label} ${problem}`, reportable(fill(expected, scope.variables)), reportable(actual));
}

function checkOutputSchema(answer: unknown, { outputSchema: schema, validator }: Evaluation): Verdict {
  const actual = dig(answer, 'structuredContent');
  const broken = (statement: string): Verdict => verdictOf(false, statement, schema, actual);
  if (schema === undefined) return broken('the tool declares no outputSchema');
  if (actual === undefined) return broken('the answer has no structuredContent');
  const verdict = validator.validate(schema, actual);
  if (verdict.kind === 'valid') return verdictOf(true, 'structuredContent fits the outputSchema');
  if (verdict.kind === 'undecided') return broken(`the outputSchema cannot be applied: ${verdict.reason}`);
  const [problem] = verdict.problems;
  return broken(`structuredContent${clip(problem?.pointer ?? '', 120)} ${problem?.message}`);
}

function checkRequests(
  requests: readonly JsonObject[],
  expected: boolean | readonly JsonObject[],
  what: string,
  scope: Scope,
): Verdict {
  const asked = requests.length > 0;
  const statement = `the server ${asked ? `asked for ${what} ${plural(requests.length, 'time')}` : `did not ask for ${what}`}`;
  if (typeof expected === 'boolean') return verdictOf(asked === expected, statement, expected, asked);
  if (requests.length !== expected.length)
    return verdictOf(false, `${statement}, expected ${plural(expected.length, 'request')}`, expected.length, requests);
  const verdicts = expected.flatMap((paths, index) =>
    Object.entries(paths).map(([path, value]) =>
      checkValue({ value: requests[index] }, path, value, scope, `in request ${index + 1} for ${what}, ${path}`),
    ),
  );
  return verdicts.find(({ status }) => status === 'broken') ?? verdictOf(true, statement);
}

/** A model reads the content, or else the structured copy of it. */
function tokensOf(answer: unknown): number {
  const blocks = ['content', 'contents', 'messages'].flatMap((key) => dig(answer, key) ?? []);
  const texts = blocks.map((block) => dig(block, 'text') ?? dig(block, 'content', 'text') ?? block);
  const structured = dig(answer, 'structuredContent');
  if (blocks.length === 0) return estimateTokens(structured ?? answer);
  const inContent = texts.reduce((sum: number, text) => sum + estimateTokens(text), 0);
  return Math.max(inContent, structured === undefined ? 0 : estimateTokens(structured));
}

export function evaluate(
  expectation: Expectation<OfOneCall>,
  { call, document }: Answer,
  evaluation: Evaluation,
): Verdict {
  const { keyword, key = '', value } = expectation;
  switch (keyword) {
    case 'jsonpath':
      return checkValue(document, key, value, evaluation);
    case 'capture': {
      const { actual, problem } = assertPath(document, value, { $exists: true }, evaluation);
      if (problem)
        return verdictOf(false, `cannot capture {{${key}}}, because ${value} ${problem}`, `a value at ${value}`);
      evaluation.capture(key, actual);
      return verdictOf(true, `captured {{${key}}}`);
    }
    case 'output_matches_schema':
      return checkOutputSchema(document.value, evaluation);
    case 'elicited':
      return checkRequests(call.elicited, value, 'input', evaluation);
    case 'sampled':
      return checkRequests(call.sampled, value, "a model's reply", evaluation);
    case 'progress': {
      const values = call.progress.map(({ progress }) => progress ?? null);
      // An empty list is judged as one value. Judged item by item, it would pass every comparison.
      const isWhole = values.length === 0 && dig(value, '$exists') === undefined;
      return checkValue({ value: values }, isWhole ? '$' : '$[*]', value, evaluation, 'the list of progress values');
    }
    case 'max_tokens': {
      const tokens = tokensOf(document.value);
      return verdictOf(
        tokens <= value,
        `the answer takes about ${plural(tokens, 'token')}, and may take ${value}`,
        value,
        tokens,
      );
    }
    case 'http_status': {
      const status = call.exchange.http?.status;
      if (status === undefined)
        return verdictOf(true, `the call ended as HTTP ${value} would, on a transport with no status`);
      return verdictOf(
        status === value,
        `got HTTP ${status}, ${status === value ? 'as expected' : `expected ${value}`}`,
        value,
        status,
      );
    }
  }
}

/** What one answer has at the path of `distinct`, in a form that stays small. */
export interface DistinctValue extends Reading {
  readonly digest: string;
}

export function distinctValueOf({ document }: Answer, path: string, scope: Scope): DistinctValue {
  const { actual, problem } = assertPath(document, path, { $exists: true }, scope);
  const text = exactJson(sortKeys(actual));
  const digest = createHash('sha256').update(text).digest('hex');
  return { problem, digest, actual: text.length > KEPT_LENGTH ? clippedCopy(text, KEPT_LENGTH) : actual };
}

export function checkDistinct(values: readonly DistinctValue[], path: string): Verdict {
  const problem = values.find((value) => value.problem)?.problem;
  if (problem) return verdictOf(false, `${path} ${problem}`, `a value at ${path}`);
  const seen = new Set<string>();
  const repeat = values.find(({ digest }) => seen.size === seen.add(digest).size);
  if (!repeat) return verdictOf(true, `${path} differs between the ${values.length} calls`);
  const statement = `${path} is ${previewExact(repeat.actual)} in more than one of the ${values.length} parallel calls`;
  const actual = values.map((value) => reportable(value.actual));
  return verdictOf(false, statement, `${values.length} different values`, actual);
}

export function checkCanary({ connections, hits: [path] }: Canary, expected: boolean): Verdict {
  const reached = connections > 0;
  const statement = reached ? 'the server reached the canary' : 'the server did not reach the canary';
  return verdictOf(
    reached === expected,
    `${statement}${path && !expected ? `, at ${preview(path)}` : ''}`,
    expected,
    reached,
  );
}
