import { GARBAGE, PARSER_ERROR, SLIP, STACK_FRAME, WITHHELD_BY_SDK } from '../core/error-wording.js';
import { asString, dig, isObject, tryParseJson } from '../core/json.js';
import { clip, escapeRegExp, preview } from '../core/text.js';
import { CODES } from '../protocol/constants.js';
import { describeCall, isBreakdown, isToolError, succeeded } from '../session/call.js';
import {
  blocksOf,
  dataOf,
  errorInSuccess,
  findInAnswer,
  findInText,
  isShutOut,
  jsonPathOf,
  obstacleOf,
  type Sighting,
  stringsIn,
  textsOf,
  worked,
} from './answer.js';
import type { Call } from './input.js';
import { meaningOf } from './meanings.js';
import type { Operation } from './operation.js';
import { isReference } from './ownership.js';
import { valueIn } from './parameters.js';
import type { Symptom } from './record.js';
import { type Expectation, expectWithout } from './scenario.js';
import { overlap } from './words.js';

/** A symptom as one call shows it. */
export interface Sign {
  readonly symptom: Exclude<Symptom, 'pagination' | 'dead-link' | `not-${string}`>;
  /** Completes "A valid call with … ". */
  readonly predicate: string;
  /** What a suite expects of the call once the fault is fixed. Left out when a suite cannot see it. */
  readonly expect?: Expectation;
  readonly sighting?: Sighting;
  readonly isGuess?: boolean;
}

/** How a file of each media type starts, in hexadecimal. */
const SIGNATURES: ReadonlyMap<string, RegExp> = new Map([
  ['image/png', /^89504e47/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^47494638/],
  ['image/webp', /^52494646.{8}57454250/],
  ['audio/wav', /^52494646.{8}57415645/],
  ['application/pdf', /^25504446/],
]);

const REPORTS = 'log error exception issue bug ticket incident alert comment commit'.split(' ');

function got(call: Call): string {
  return `got ${describeCall(call)}`;
}

/** It may return a file or a page as it is, whose faults are not the server's. */
function passesContentOn({ input: { operation, args } }: Call): boolean {
  return operation.parameters.some(
    (each) => valueIn(args, each) !== undefined && /^(?:path|url)$/.test(each.roles[0] ?? ''),
  );
}

/** What people or programs wrote about faults may rightly hold an error, or `NaN`. */
function returnsReports({ input: { operation } }: Call): boolean {
  return overlap(operation.nouns, REPORTS);
}

/** It names a thing that is not there, or a negative amount, so a mended server is likely to refuse it. */
function deservesRefusal({ input: { operation, args, uses, parameter, kind } }: Call): boolean {
  if (kind !== 'valid' || !parameter) return kind !== 'valid';
  const value = valueIn(args, parameter);
  const isUnknown = !uses.some((use) => use.parameter === parameter);
  const looksUp = operation.action === 'read' && !overlap(operation.words, ['find', 'list', 'search']);
  return (looksUp && isUnknown && isReference(operation, parameter)) || value === -1;
}

function breakdown(call: Call): Sign | undefined {
  // A task is meant for work that takes long.
  if (call.wasCut || !isBreakdown(call) || (call.isTask && call.outcome === 'timeout')) return undefined;
  const symptom = call.outcome === 'timeout' ? 'hang' : call.outcome === 'crash' ? 'crash' : 'internal-error';
  const isGateway = symptom === 'internal-error' && call.exchange.http?.status !== 500;
  const isGuess = (symptom === 'hang' && call.input.operation.dialect.talksToView) || undefined;
  return isGateway
    ? undefined
    : { symptom, isGuess, predicate: got(call), expect: deservesRefusal(call) ? { refused: true } : 'success' };
}

const ERROR_START = 400;
const LONGEST_NAME = 128;

/** Matches an error which says that the server does not know this tool or prompt. */
function unknownWording({ subject, nouns, parameters }: Operation): RegExp {
  const { kind } = subject;
  const name = String.raw`\W{0,3}${escapeRegExp(clip(subject.name, LONGEST_NAME))}\W{0,3}`;
  // A tool that looks up other tools may say "Unknown tool" of its argument.
  const looksUp = nouns.includes(kind) || parameters.some((each) => each.name.toLowerCase().includes(kind));
  const unknown = String.raw`(?:unknown|unsupported|unrecognized|no such|no handler (?:\w+ )?for)`;
  const missing = '(?:is |was )?not (?:found|registered|implemented)';
  const named = [
    `${unknown}(?: ${kind}(?: name)?)?:? ${name}$`,
    `${kind}:? ${name} ${missing}`,
    `${kind} ${missing}:? ${name}$`,
  ];
  const bare = looksUp ? [] : [String.raw`(?:${unknown} ${kind}(?: name)?|${kind} ${missing})\W*$`];
  return new RegExp([...named, ...bare].join('|'), 'im');
}

/** A template does not find the one value that it takes, which the server itself proposed. */
function missesOwnCompletion(call: Call): boolean {
  const { operation, uses } = call.input;
  const isOffered = uses.some(({ found }) => found.offeredFor === operation && !String(found.value).includes('/'));
  const takesOneValue = operation.subject.kind === 'template' && operation.parameters.length === 1;
  return takesOneValue && isOffered && call.error !== undefined && obstacleOf(call) === 'not-found';
}

function mentions(text: string, { kind, name }: Operation['subject']): boolean {
  return [kind, clip(name, LONGEST_NAME)].some((word) => text.toUpperCase().includes(word.toUpperCase()));
}

function unusable(call: Call): Sign | undefined {
  const { operation, kind: validity, parameter } = call.input;
  const { kind } = operation.subject;
  if (missesOwnCompletion(call)) {
    const predicate = `${got(call)}, although the server offers that value as a completion`;
    return { symptom: 'unusable', predicate, expect: 'success', isGuess: true };
  }
  const mayBeRefusal = !worked(call) || findInText(call, /^Unknown tool/, 12);
  if (validity !== 'valid' || parameter || !mayBeRefusal) return undefined;
  // Compiling a pattern for each tool is slow, and most refusals name neither the tool nor its kind.
  const isNamed = textsOf(call).some(({ text }) => mentions(text.slice(0, ERROR_START), operation.subject));
  const sighting =
    kind !== 'resource' && isNamed ? findInText(call, unknownWording(operation), ERROR_START) : undefined;
  const isGone = kind === 'resource' && call.error && obstacleOf(call) === 'not-found';
  if (!sighting && !isGone && call.error?.code !== CODES.methodNotFound) return undefined;
  const predicate = `${got(call)}, although the ${kind} is listed`;
  return {
    symptom: 'unusable',
    predicate,
    expect: sighting && succeeded(call) ? expectWithout(call, sighting) : 'success',
    isGuess: kind === 'resource',
  };
}

function exceptionIn(call: Call): Sighting | undefined {
  const { operation, args } = call.input;
  const takesCode = operation.parameters.some(
    (parameter) => valueIn(args, parameter) !== undefined && meaningOf(parameter, operation)?.sort === 'code',
  );
  return takesCode && call.input.parameter
    ? undefined
    : (findInText(call, SLIP) ?? (takesCode ? undefined : findInText(call, PARSER_ERROR)));
}

function leakedError(call: Call): Sign | undefined {
  if (succeeded(call)) return undefined;
  const trace = findInAnswer(call, STACK_FRAME);
  if (trace) {
    const predicate = 'got an error that holds a stack trace';
    return { symptom: 'stack-trace', predicate, sighting: trace, expect: expectWithout(call, trace) };
  }
  const sighting = call.input.kind === 'valid' && !isShutOut(obstacleOf(call)) ? exceptionIn(call) : undefined;
  if (!sighting) return undefined;
  // What was looked up and is not there will still be refused once the exception is caught.
  const isLookUp = /^(?:'[^']*'$|-?\d|KeyError)/.test(sighting.text.slice(sighting.start));
  // An SDK may hide the exception from the client, and log it.
  const logged = call.stderr.match(/^[\w.]+(?:Error|Exception): .+/gm)?.find((line) => SLIP.test(line));
  return {
    symptom: 'raw-exception',
    predicate: `raised an exception that the server did not handle, and ${got(call)}${logged ? `. The server logged ${preview(logged, 160)}` : ''}`,
    sighting,
    expect: isLookUp || deservesRefusal(call) ? expectWithout(call, sighting) : 'success',
  };
}

function internalError(call: Call): Sign | undefined {
  if (call.input.kind !== 'valid' || call.error?.code !== CODES.internalError) return undefined;
  // Some SDKs give this code to every refusal that a prompt or a resource throws, and those have no `isError`.
  const { operation, args, uses, parameter } = call.input;
  const given = [...Object.keys(args), ...stringsIn(args).map(({ text }) => text)].filter(Boolean);
  const mayRefuse = operation.subject.kind !== 'tool' && given.length > 0;
  const isBare = findInText(call, /^(?:MCP error -32603: )?Internal (?:server )?error\W*$/i);
  const isOffered = uses.filter(({ found }) => found.offeredFor === operation).length === Object.keys(args).length;
  const isSlip = findInText(call, SLIP) ?? (isBare && (!mayRefuse || isOffered));
  const obstacle = obstacleOf(call);
  if (isShutOut(obstacle) || (obstacle === 'not-found' && !isSlip)) return undefined;
  const blamesInput =
    parameter || findInText(call, new RegExp(['invalid|must|expected', ...given.map(escapeRegExp)].join('|'), 'i'));
  if (!isSlip && mayRefuse && blamesInput) return undefined;
  return {
    symptom: 'internal-error',
    predicate: got(call),
    expect:
      operation.subject.kind !== 'tool' || (isSlip && !deservesRefusal(call)) ? 'success' : { tool_is_error: true },
    isGuess: !isSlip,
  };
}

/** Only where made-up input is answered with a short text, since a stored report may well hold a trace. */
function traceInSuccess(call: Call): Sighting | undefined {
  const { parameter, uses } = call.input;
  const isMadeUp = parameter && !uses.some((use) => use.parameter === parameter);
  const trace = isMadeUp && !dataOf(call).data ? findInText(call, STACK_FRAME, 2000) : undefined;
  return trace && findInText(call, SLIP, 300) && !findInText(call, /```/) ? trace : undefined;
}

/** The record of a job that exists, and has failed. */
function isStateOfWork(call: Call): boolean {
  const { operation, uses } = call.input;
  const isOfWork = operation.action === 'read' && overlap(operation.nouns, ['job', 'build', 'run', 'task']);
  return isOfWork && uses.some(({ found }) => found.value === dig(dataOf(call).data, 'id'));
}

function errorAsSuccess(call: Call): Sign | undefined {
  const sighting =
    succeeded(call) && call.input.operation.subject.kind === 'tool'
      ? (errorInSuccess(call) ?? traceInSuccess(call))
      : undefined;
  if (!sighting || isShutOut(obstacleOf(call))) return undefined;
  // A file or a log may well start with "Error:". Then the text does not speak of the call.
  const isContent =
    (passesContentOn(call) || returnsReports(call) || isStateOfWork(call)) && obstacleOf(call) !== 'not-found';
  const isAskedFor = stringsIn(call.input.args).some(({ text }) => /^(?:error|fail)/i.test(text));
  if (isContent || isAskedFor) return undefined;
  const predicate = `got ${preview(
    sighting.text
      .slice(sighting.text.lastIndexOf('\n', sighting.start) + 1)
      .replace(/^\{\s+/, '{')
      .replace(/,\n\s*/g, ', ')
      .split('\n', 1)[0],
  )} as a success`;
  return { symptom: 'error-as-success', predicate, sighting, expect: { refused: true } };
}

/** The one field or line that holds what was seen. Its neighbours are the user's data, and prove nothing. */
function fieldAround({ path, text, start, end }: Sighting): Sighting {
  const lead = /[^,;{[\n]*$/.exec(text.slice(Math.max(0, start - 2000), start))?.[0] ?? '';
  return { path, text: lead + text.slice(start, end), start: lead.length, end: lead.length + end - start };
}

/** A prompt that has `{topic}` where the value of its argument `topic` should be. */
function unfilledPlaceholder(call: Call): Sighting | undefined {
  const { operation, args } = call.input;
  if (operation.subject.kind !== 'prompt') return undefined;
  const lost = stringsIn(args).filter(({ text }) => text && !findInText(call, new RegExp(escapeRegExp(text), 'i')));
  const names = lost.map(({ path }) => escapeRegExp(String(path[0]))).join('|');
  return names ? findInText(call, new RegExp(String.raw`\$?\{{1,2} ?(?:${names}) ?\}{1,2}`)) : undefined;
}

function garbage(call: Call): Sign | undefined {
  if (!succeeded(call) || passesContentOn(call) || call.input.operation.subject.kind === 'resource') return undefined;
  const sighting = findInText(call, GARBAGE) ?? unfilledPlaceholder(call);
  const word = sighting?.text.slice(sighting.start, sighting.end);
  if (!sighting || !word || stringsIn(call.input.args).some(({ text }) => text.includes(word))) return undefined;
  // Long prose is likely to be documentation or code, where these words are at home.
  const isProse = sighting.text.length > 1000 && !/["]/.test(sighting.text[sighting.end] ?? '');
  const startsValue = /(?:^|": ?"?)$/.test(sighting.text.slice(Math.max(0, sighting.start - 4), sighting.start));
  return isProse || (returnsReports(call) && !startsValue)
    ? undefined
    : {
        symptom: 'garbage-value',
        predicate: `got a success that holds ${preview(word)}`,
        sighting: fieldAround(sighting),
        // An address in memory is another each time.
        expect: expectWithout(call, sighting, word.replace(/(?<= at 0x).*/, '')),
      };
}

function outputMismatch(call: Call): Sign | undefined {
  const { operation, kind } = call.input;
  const schema = operation.outputSchema;
  if (!isObject(schema) || kind === 'invalid') return undefined;
  const sign = (fault: string): Sign => ({
    symptom: 'output-mismatch',
    predicate: `got a result whose structuredContent${fault}`,
    expect: { output_matches_schema: true },
  });
  if (!succeeded(call) && findInText(call, WITHHELD_BY_SDK))
    return sign(" was withheld by the server's SDK, for not fitting the schema");
  const content = call.result?.structuredContent;
  if (content === undefined) return succeeded(call) ? sign(' is missing') : undefined;
  const verdict = operation.validator.validate(schema, content);
  if (verdict.kind !== 'invalid') return undefined;
  const [{ pointer = '', message = '' } = {}] = verdict.problems;
  const fault = `${clip(pointer, 120)} ${message}`;
  // Whether to assert a format is left to each validator.
  if (succeeded(call))
    return { ...sign(fault), isGuess: operation.validator.breaksOnlyFormats(schema, content, verdict) };
  const expect = { tool_is_error: true, jsonpath: { '$.structuredContent': { $exists: false } } };
  return isToolError(call)
    ? { symptom: 'error-content', predicate: `got an error whose structuredContent${fault}`, expect }
    : undefined;
}

function wrongMediaType(call: Call): Sign | undefined {
  for (const { block, path } of succeeded(call) ? blocksOf(call) : []) {
    const type =
      asString(dig(block, 'mimeType') ?? call.input.operation.subject.value.mimeType)
        ?.split(';')[0]
        ?.trim()
        .toLowerCase() ?? '';
    const [text, data] = [asString(dig(block, 'text')), asString(dig(block, 'data') ?? dig(block, 'blob'))];
    const sign = (fault: string, isGuess: boolean, key: string, expected: unknown): Sign => ({
      symptom: 'media-type',
      predicate: `got content that is declared as ${preview(type)} but ${fault}`,
      isGuess: isGuess || passesContentOn(call),
      expect: { jsonpath: { [jsonPathOf([...path, key])]: expected } },
    });
    if (text !== undefined && /^application\/(?:[\w.-]+\+)?json$/.test(type) && tryParseJson(text) === undefined) {
      return sign('is not JSON', false, 'json', { $exists: true });
    }
    const start = Buffer.from(data?.slice(0, 24) ?? '', 'base64').toString('hex');
    if (data === undefined || SIGNATURES.get(type)?.test(start) !== false) continue;
    // What is not base64 at all is a fault of the result's shape.
    if (data.startsWith('data:')) continue;
    const [actual] = [...SIGNATURES].find(([, signature]) => signature.test(start)) ?? [];
    return actual
      ? sign(`is ${actual}`, false, 'mimeType', actual)
      : sign('does not start as such a file does', true, 'mimeType', { $not: type });
  }
  return undefined;
}

function unsafeNumberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value : undefined;
  for (const member of typeof value === 'object' && value !== null ? Object.values(value) : []) {
    const found = unsafeNumberIn(member);
    if (found !== undefined) return found;
  }
  return undefined;
}

function unsafeInteger(call: Call): Sign | undefined {
  const rounded = unsafeNumberIn(call.result?.structuredContent);
  if (rounded === undefined) return undefined;
  const literals = call.exchange.response?.text.match(/(?<=[:,[]\s{0,8})-?\d{16,40}(?=\s{0,8}[,}\]])/g) ?? [];
  const literal = literals.find((digits) => Number(digits) === rounded && String(rounded) !== digits);
  const predicate = `got the integer ${literal} in structuredContent, which JavaScript reads as ${rounded}`;
  return literal ? { symptom: 'unsafe-integer', predicate } : undefined;
}

function acceptsInvalid(call: Call): Sign | undefined {
  if (call.input.kind !== 'invalid' || !succeeded(call)) return undefined;
  return { symptom: 'accepts-invalid', predicate: 'succeeded', expect: { refused: true }, isGuess: call.input.isExtra };
}

/** What one call shows to be wrong. A failure has one cause, so it gives one sign, and the first test decides which. */
export function signsOf(call: Call): Sign[] {
  if (call.outcome === 'denied' || call.outcome === 'input-required') return [];
  const failure = breakdown(call) ?? unusable(call);
  if (failure) return [failure];
  const mismatch = outputMismatch(call);
  if (mismatch?.symptom === 'output-mismatch' && !succeeded(call)) return [mismatch];
  const [internal, leaked] = [internalError(call), leakedError(call)];
  const cause = internal && !internal.isGuess && leaked?.symptom !== 'stack-trace' ? internal : (leaked ?? internal);
  const wording = errorAsSuccess(call) ?? garbage(call);
  return [cause, wording, mismatch, wrongMediaType(call), unsafeInteger(call), acceptsInvalid(call)].filter(
    (sign) => sign !== undefined,
  );
}
