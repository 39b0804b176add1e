import { type JsonObject, mapStrings } from '../core/json.js';
import { visibleJson } from '../core/text.js';
import { escapeVariables } from '../input/env.js';
import { type CallRequest, isToolError } from '../session/call.js';
import { escapeReferences } from '../suites/variables.js';
import { jsonPathOf, type Path, type Sighting } from './answer.js';
import type { Call, Found, Input, Thing } from './input.js';
import { withValue } from './parameters.js';
import { withoutPort } from './stored.js';

/** The `expect` of a suite's step. */
export type Expectation = JsonObject | 'success';

export interface Step {
  readonly input: Input;
  readonly expect: Expectation;
  /** What it created, for later steps to name. */
  readonly thing?: Thing;
  readonly capture?: Readonly<Record<string, string>>;
}

export interface ScenarioOptions {
  readonly name: string;
  /** What to do before it can run, or what to change once the fault is fixed. */
  readonly notes?: readonly string[];
  /** Of the listener that the arguments name. A suite has a listener of its own. */
  readonly port?: number;
}

/** Stands for `{{`, while the server's own text is being kept from reading as a variable. */
const OPEN = '\u0000variable:';

export function variable(name: string): string {
  return `${OPEN}${name}}}`;
}

/** JSON is YAML, and its quoting keeps any text as it is. */
function flow(value: unknown, port?: number): string {
  const literal = (text: string): string => escapeReferences(escapeVariables(text)).replaceAll(OPEN, '{{');
  return visibleJson(withoutPort(mapStrings(value, literal), port))
    .trim()
    .replace(/\n */g, ' ');
}

/** Expects the call to end as it did, but without the text that was seen, or without `text` in its place. */
export function expectWithout(call: Call, seen: Sighting, text = seen.text.slice(seen.start, seen.end)): JsonObject {
  const code = call.error?.code;
  const isTool = call.input.operation.subject.kind === 'tool';
  return {
    ...(code === undefined ? isTool && { tool_is_error: isToolError(call) } : { protocol_error_code: code }),
    jsonpath: { [jsonPathOf(seen.path)]: { $not: { $contains: text } } },
  };
}

/** The steps, each after the calls that created what it names. */
function withCreations(steps: readonly Step[], done = new Set(steps.map(({ thing }) => thing))): Step[] {
  return steps.flatMap((step) => {
    const creations = step.input.uses.flatMap(({ found: { thing } }): Step[] => {
      if (!thing || done.has(thing)) return [];
      done.add(thing);
      return withCreations([{ input: thing.creation, expect: 'success', thing }], done);
    });
    return [...creations, step];
  });
}

/** Where a suite can capture the value: in structured content, or in a text that is JSON. */
function capturePathOf({ thing, path, innerPath }: Found): Path | undefined {
  if (!thing || !path) return undefined;
  return path[0] === 'structuredContent' ? path : innerPath && [...path.slice(0, -1), 'json', ...innerPath];
}

function members(request: CallRequest, { expect, capture }: Omit<Step, 'input'>, port?: number): string[] {
  const success = request.kind === 'tool' ? { tool_is_error: false } : { refused: false };
  return [
    ...(request.args ? [`args: ${flow(request.args, port)}`] : []),
    ...(capture && Object.keys(capture).length > 0 ? [`capture: ${flow(capture)}`] : []),
    `expect: ${flow(expect === 'success' ? success : expect)}`,
  ];
}

function linesOf(lines: readonly string[], { notes = [] }: Partial<ScenarioOptions>): string {
  return `${[...notes.map((note) => `# ${note}`), ...lines].join('\n')}\n`;
}

/** A suite of one plain case. */
export function caseText(request: CallRequest, expect: Expectation, options: ScenarioOptions): string {
  const body = members(request, { expect }, options.port).map((line) => `      ${line}`);
  return linesOf(
    [`- ${request.kind}: ${flow(request.name)}`, '  cases:', `    - name: ${flow(options.name)}`, ...body],
    options,
  );
}

/** A scenario that asks for the completions of an argument. */
export function completionText(complete: JsonObject, args: JsonObject): string {
  const step = [`    - complete: ${flow(complete)}`, `      args: ${flow(args)}`];
  return linesOf(['- scenario: "completes an argument"', '  steps:', ...step], {});
}

/** YAML to paste under `suites`: a plain case for one call, and a scenario for several. */
export function scenarioText(given: readonly Step[], options: ScenarioOptions): string {
  const steps = withCreations(given);
  const [first, second] = steps;
  if (first && !second) return caseText(first.input.operation.request(first.input.args), first.expect, options);

  const used = [...new Set(steps.flatMap(({ input }) => input.uses.map(({ found }) => found)))];
  const captured = used.filter(capturePathOf);
  const nameOf = (found: Found): string => `id${captured.indexOf(found) || ''}`;
  const body = steps.flatMap(({ input, thing, expect, capture }) => {
    const uses =
      input.operation.subject.kind === 'template' ? [] : input.uses.filter(({ found }) => captured.includes(found));
    const args = uses.reduce(
      (all, { parameter, found }) => withValue(all, parameter, variable(nameOf(found))),
      input.args,
    );
    const own = captured
      .filter((found) => found.thing === thing)
      .map((found) => [nameOf(found), jsonPathOf(capturePathOf(found) ?? [])]);
    const request = input.operation.request(args);
    const rest = members(request, { expect, capture: { ...Object.fromEntries(own), ...capture } }, options.port);
    return [`    - ${request.kind}: ${flow(request.name)}`, ...rest.map((line) => `      ${line}`)];
  });
  const notes = used
    .filter((found) => found.thing && found.path && !captured.includes(found))
    .map(({ value }) => `An id in prose cannot be captured. In place of ${flow(value)}, put the one that is created.`);
  const lines = [`- scenario: ${flow(options.name)}`, '  steps:', ...body];
  return linesOf(lines, { notes: [...(options.notes ?? []), ...notes] });
}
