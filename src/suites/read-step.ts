import { dirname, resolve } from 'node:path';
import { dig, entriesOf, isObject, type JsonObject } from '../core/json.js';
import { checkExpected, checkPath } from './check-syntax.js';
import { previewExact } from './exact.js';
import type { Paths } from './path/paths.js';
import { FIXED_EXPECTATIONS, type StepEntry } from './schema.js';
import type { Action, Answers, Ending, Expectation, Keyword, Stated, Step } from './suite.js';
import { CANARY_PORT, CANARY_URL, CAPTURE_NAME, fill, fillText, referencesIn } from './variables.js';
import type { YamlCursor } from './yaml-cursor.js';

export interface StepContext {
  readonly paths: Paths;
  readonly row: JsonObject;
  /** Refuses a name that is not known at this step. */
  use(name: string, cursor: YamlCursor): void;
}

type Expect = NonNullable<StepEntry['expect']>;
type FixedKey = keyof typeof FIXED_EXPECTATIONS;
type Fixed = { [Key in FixedKey]?: ReturnType<(typeof FIXED_EXPECTATIONS)[Key]['parse']> };

const ACTIONS = ['tool', 'prompt', 'resource', 'complete', 'run'] as const;
const FIXED_KEYS = Object.keys(FIXED_EXPECTATIONS) as FixedKey[];

export function checkName(name: string, what: string, cursor: YamlCursor): string {
  if (CAPTURE_NAME.test(name)) return name;
  return cursor.refuse(`"${name}" cannot name ${what}: start with a letter, then use letters, digits, _ and -`);
}

export function readStep(entry: StepEntry, cursor: YamlCursor, context: StepContext): Omit<Step, 'phase' | 'position'> {
  return new StepReader(entry, cursor, context).read();
}

class StepReader {
  private readonly needs = new Set<string>();
  private readonly expect: Expect;
  private readonly expectations: Expectation[] = [];

  constructor(
    private readonly entry: StepEntry,
    private readonly cursor: YamlCursor,
    private readonly context: StepContext,
  ) {
    this.expect = entry.expect ?? {};
  }

  read(): Omit<Step, 'phase' | 'position'> {
    const { entry, cursor } = this;
    const action = this.readAction();
    this.refuseWhatCannotApply(action);
    const args = this.value(entry.args ?? {}, cursor.at('args'));
    const answers = this.readAnswers();
    const fixed = this.readFixed();
    this.readExpectations(fixed);
    const { name, retry, parallel = 1 } = entry;
    const { source } = cursor;
    const isOnlyListed = !entry.args && !entry.capture && Object.keys(this.expect).join() === 'listed';
    return {
      name,
      action,
      identity: entry.as === undefined ? undefined : cursor.at('as').state(this.textFromRow(entry.as, cursor.at('as'))),
      args,
      answers,
      needs: [...this.needs],
      ending: isOnlyListed ? undefined : (this.readEnding(fixed) ?? { value: 'success', source }),
      expectations: this.expectations,
      retry: retry && { everyMs: retry.every_ms, forMs: retry.for_ms },
      parallel,
      folder: dirname(cursor.file.path),
      source,
    };
  }

  /** A value whose placeholders are filled in when the step runs. */
  private value<Value>(value: Value, cursor: YamlCursor): Value {
    return cursor.read(value, (text, at) => {
      for (const name of referencesIn(text)) {
        this.context.use(name, at);
        this.needs.add(name);
      }
    });
  }

  /** The values of the row, for what must be known before the server starts. */
  private rowFor(text: unknown, cursor: YamlCursor): Map<string, unknown> {
    const { row } = this.context;
    const other = referencesIn(String(text)).find((name) => !Object.hasOwn(row, name));
    if (other !== undefined) cursor.refuse(`{{${other}}} is unknown: only a column of each can stand here`);
    return new Map(Object.entries(row));
  }

  private textFromRow(text: string, cursor: YamlCursor): string {
    return fillText(text, this.rowFor(text, cursor));
  }

  private readAction(): Action {
    const { entry } = this;
    const [key, other] = ACTIONS.filter((each) => entry[each] !== undefined);
    if (!key || other) return this.cursor.refuse(`a step needs exactly one of ${ACTIONS.join(', ')}`);
    const cursor = this.cursor.at(key);
    if (key === 'resource') return { kind: key, name: this.value(entry[key] ?? '', cursor) };
    if (key === 'run') {
      const [name = '', ...args] = this.value(entry.run ?? [], cursor);
      return { kind: key, name, args };
    }
    if (key !== 'complete') return { kind: key, name: this.textFromRow(entry[key] ?? '', cursor) };
    const { prompt, resource, argument = '', value = '' } = this.value(entry.complete, cursor) ?? {};
    if ((prompt === undefined) === (resource === undefined)) cursor.refuse('complete needs either prompt or resource');
    return {
      kind: prompt ? 'prompt' : 'resource',
      name: prompt ?? resource ?? '',
      completes: { name: argument, value },
    };
  }

  private refuseWhatCannotApply(action: Action): void {
    const { entry, expect, cursor } = this;
    const stray = action.kind === 'run' && Object.keys(entry).find((key) => key !== 'run' && key !== 'name');
    if (stray) cursor.at(stray).refuse(`${stray} does not apply to a program, which only has to exit with status 0`);
    if (entry.resource && Object.keys(entry.args ?? {}).length > 0) {
      cursor.at('args').refuse('a resource takes no args: put the values in its URI');
    }
    for (const key of ['tool_is_error', 'output_matches_schema'] as const) {
      if (action.kind !== 'tool' && expect[key]) cursor.at('expect', key).refuse(`${key} applies to tools only`);
    }
    for (const [key, value] of entriesOf(cursor.at('expect').written())) {
      if (value === null) cursor.at('expect', key).refuse(`${key} has no value, so it would check nothing`);
    }
    const { golden, golden_mask: _, ...awaited } = expect;
    if (entry.retry && Object.values(awaited).every((value) => isObject(value) && Object.keys(value).length === 0)) {
      const hint = golden
        ? 'A golden is written from the first answer that meets the other expectations, so add one.'
        : 'To wait for a success, expect refused: false.';
      cursor.at('retry').refuse('retry needs an expectation to wait for', hint);
    }
    const ofRequests = [entry.elicit, entry.sample, entry.roots, expect.elicited, expect.sampled];
    if ((entry.parallel ?? 1) > 1 && /\{\{\s*random\./.test(JSON.stringify(ofRequests))) {
      const hint = 'On stdio nothing says which call a request belongs to. Draw the value once, in a row of `each`.';
      cursor.at('parallel').refuse("parallel calls cannot each have random values for the server's requests", hint);
    }
    if (expect.distinct !== undefined && (entry.parallel ?? 1) < 2) {
      cursor.at('expect', 'distinct').refuse('distinct compares parallel calls, so it needs parallel: 2 or more');
    }
  }

  private readAnswers(): Answers {
    const { entry, expect, cursor } = this;
    const samples = [this.value(entry.sample, cursor.at('sample')) ?? []].flat().map((reply): JsonObject => {
      const given = typeof reply === 'string' ? { content: { type: 'text', text: reply } } : reply;
      if (!given.content) cursor.at('sample').refuse("sample takes the reply's text, or a result that has content");
      return { role: 'assistant', model: 'mcpward', stopReason: 'endTurn', ...given };
    });
    const roots = this.value(entry.roots, cursor.at('roots'));
    return {
      elicit: [this.value(entry.elicit, cursor.at('elicit')) ?? []].flat(),
      // A step with an expectation about sampling must declare the capability, or the server could never ask.
      sample: (entry.sample ?? expect.sampled) === undefined ? undefined : samples,
      roots: roots?.map((root) => (typeof root === 'string' ? { uri: root } : root)),
    };
  }

  private readFixed(): Fixed {
    const fixed: JsonObject = {};
    for (const key of FIXED_KEYS) {
      const written = this.expect[key];
      if (written === undefined) continue;
      const cursor = this.cursor.at('expect', key);
      fixed[key] = typeof written === 'string' ? fill(written, this.rowFor(written, cursor)) : written;
      if (fixed[key] !== written && !FIXED_EXPECTATIONS[key].safeParse(fixed[key]).success) {
        cursor.refuse(`${key} cannot be ${previewExact(fixed[key])}, which a row gives it`);
      }
    }
    return fixed;
  }

  private readEnding(fixed: Fixed): Stated<Ending> | undefined {
    const { protocol_error_code: code, tool_is_error: isError, refused, http_status: status = 200, listed } = fixed;
    const cursor = this.cursor.at('expect');
    if (refused !== undefined && (code ?? isError) !== undefined) {
      cursor.at('refused').refuse('refused stands in place of tool_is_error and protocol_error_code, not beside them');
    }
    if (code !== undefined && isError) {
      const hint = 'To accept an error at either layer, write refused: true.';
      cursor.at('protocol_error_code').refuse('no answer is both a tool error and a protocol error', hint);
    }
    if (status >= 400 && (isError !== undefined || refused === false)) {
      cursor.at('http_status').refuse(`HTTP ${status} is a refusal, and carries no result`);
    }
    if (code !== undefined) return cursor.at('protocol_error_code').state(code);
    if (isError !== undefined) return cursor.at('tool_is_error').state(isError ? 'tool-error' : 'success');
    if (refused !== undefined) return cursor.at('refused').state(refused ? 'refused' : 'success');
    if (status >= 400) return cursor.at('http_status').state('refused');
    if (this.expect.jsonpath?.['$.isError'] === true) return cursor.at('jsonpath', '$.isError').state('tool-error');
    return listed === false ? cursor.at('listed').state('refused') : undefined;
  }

  private add<Which extends Keyword>(
    keyword: Which,
    value: Expectation<Which>['value'] | undefined,
    cursor?: YamlCursor,
    key?: string,
  ): void {
    if (value === undefined) return;
    this.expectations.push({
      keyword,
      key,
      ...(cursor ?? this.cursor.at('expect', keyword)).state(value),
    } as Expectation);
  }

  private readExpectations(fixed: Fixed): void {
    const { entry, expect } = this;
    const cursor = this.cursor.at('expect');
    for (const key of ['listed', 'http_status', 'max_tokens'] as const) this.add(key, fixed[key]);
    for (const [path, expected] of Object.entries(expect.jsonpath ?? {})) {
      const at = cursor.at('jsonpath', path);
      this.add('jsonpath', this.expected(expected, at), at, this.path(path, at));
    }
    this.add('output_matches_schema', expect.output_matches_schema || undefined);
    for (const [name, path] of Object.entries(entry.capture ?? {})) {
      const at = this.cursor.at('capture', name);
      this.add('capture', this.path(path, at), at, checkName(name, 'a capture', at));
    }
    this.readRequests('elicited', 'elicit');
    this.readRequests('sampled', 'sample');
    if (expect.progress !== undefined) this.add('progress', this.expected(expect.progress, cursor.at('progress')));
    if (expect.distinct !== undefined) this.add('distinct', this.path(expect.distinct, cursor.at('distinct')));
    // Under `retry` it is compared, or written, only once all that comes before it holds.
    this.readGolden(cursor);
    const usesCanary = this.needs.has(CANARY_URL) || this.needs.has(CANARY_PORT);
    if (fixed.canary_reached !== undefined && !usesCanary) {
      cursor.at('canary_reached').refuse(`canary_reached needs {{${CANARY_URL}}} or {{${CANARY_PORT}}} in the case`);
    }
    if (usesCanary)
      this.add(
        'canary_reached',
        fixed.canary_reached ?? false,
        expect.canary_reached === undefined ? this.cursor : undefined,
      );
    const { p50_budget_ms: p50Ms, p95_budget_ms: p95Ms } = expect;
    if (p50Ms ?? p95Ms) this.add('budget', { p50Ms, p95Ms }, cursor.at(p95Ms ? 'p95_budget_ms' : 'p50_budget_ms'));
  }

  private readGolden(cursor: YamlCursor): void {
    const { golden, golden_mask: mask } = this.expect;
    if (golden === undefined && mask) cursor.at('golden_mask').refuse('golden_mask needs a golden');
    if (golden === undefined) return;
    this.add('golden', {
      file: resolve(dirname(cursor.file.path), this.textFromRow(golden, cursor.at('golden'))),
      mask: (mask ?? []).map((path, index) => this.path(path, cursor.at('golden_mask', index))),
    });
  }

  /** A step that has an answer expects to be asked. */
  private readRequests(keyword: 'elicited' | 'sampled', answerKey: 'elicit' | 'sample'): void {
    const written = this.expect[keyword];
    const cursor = this.cursor.at('expect', keyword);
    const readRequest = (request: JsonObject, index: number): JsonObject => {
      const paths = Object.entries(request).map(([key, expected]) => {
        const at = Array.isArray(written) ? cursor.at(index, key) : cursor.at(key);
        return [this.path(key.startsWith('$') ? key : `$.${key}`, at), this.expected(expected, at)];
      });
      return Object.fromEntries(paths);
    };
    if (written !== undefined)
      this.add(keyword, typeof written === 'boolean' ? written : [written].flat().map(readRequest));
    else if (dig(this.entry, answerKey) !== undefined) this.add(keyword, true, this.cursor.at(answerKey));
  }

  private path(path: string, cursor: YamlCursor): string {
    checkPath(this.value(path, cursor), cursor, this.context.paths);
    return path;
  }

  private expected(expected: unknown, cursor: YamlCursor): unknown {
    const value = this.value(expected, cursor);
    checkExpected(expected, cursor);
    return value;
  }
}
