import { HIDDEN_EXCEPTION, SLIP } from '../core/error-wording.js';
import { asArray, asString, dig, entriesOf, type JsonObject } from '../core/json.js';
import { clip, isTypoOf, preview } from '../core/text.js';
import { errorTextOf } from '../protocol/exchange.js';
import type { CallResult } from '../session/call.js';
import { exactJson } from './exact.js';
import type { Attempt } from './judge.js';
import type { Check } from './record.js';
import type { Variables } from './variables.js';

/** A tool that runs what it is given may rightly answer with an exception. */
const CODE_PARAMETER = /code|snippet|script|expr|formula|command|cmd/i;
const SEARCHED_LENGTH = 2000;

/** A slip in the arguments that would get any call refused, whatever the step is there to test. */
function slipIn(args: JsonObject, inputSchema: unknown, variables: Variables): string | undefined {
  const stray = Object.keys(args).find((name) => dig(inputSchema, 'properties', name) === undefined);
  const missing = asArray(dig(inputSchema, 'required')).find((name) => !Object.hasOwn(args, asString(name) ?? ''));
  const isClosed = dig(inputSchema, 'additionalProperties') === false;
  const isMisspelt = ([name]: [string, unknown]): boolean =>
    isClosed && !Object.hasOwn(args, name) && isTypoOf(stray ?? '', name);
  const meant = missing ?? entriesOf(dig(inputSchema, 'properties')).find(isMisspelt)?.[0];
  if (stray !== undefined && meant !== undefined) return `it sends ${preview(stray)} and not ${preview(meant)}`;
  const name = entriesOf(args)
    .map(([, value]) => /^\{(\w+)\}$/.exec(asString(value) ?? '')?.[1])
    .find((each) => each !== undefined && variables.get(each) !== undefined);
  return name && `it sends the text "{${name}}", and not the value of {{${name}}}`;
}

/** The error's text, if it reads as an unhandled exception and not as a deliberate refusal. */
function exceptionIn({ exchange }: CallResult, args: JsonObject): string | undefined {
  const text = clip(errorTextOf(exchange) ?? '', SEARCHED_LENGTH);
  // An exception whose text the SDK hides may have been raised on purpose.
  if (HIDDEN_EXCEPTION.test(text) || Object.keys(args).some((name) => CODE_PARAMETER.test(name))) return undefined;
  const [wording] = SLIP.exec(text) ?? [];
  return wording && !exactJson(args).includes(wording) ? text : undefined;
}

/** The checks of a step that expects a refusal, with a warning if that refusal proves nothing. */
export function withDoubtfulRefusal(
  { checks, call }: Attempt,
  args: JsonObject,
  inputSchema: unknown,
  variables: Variables,
): readonly Check[] {
  // An expectation on the answer shows which refusal it was.
  const isBare = checks.every(({ keyword, status }) => status === 'held' && keyword !== 'jsonpath');
  if (!isBare) return checks;
  const withWarning = (cause: string, fix: string): Check[] => {
    const statement = `the call was refused, but perhaps only because ${cause}`;
    const doubt = { status: 'doubtful', statement, evidence: { fix } } as const;
    return checks.map((check) => (check.keyword === 'ending' ? { ...check, ...doubt } : check));
  };
  const slip = slipIn(args, inputSchema, variables);
  if (slip)
    return withWarning(
      slip,
      "Correct the arguments. If they are wrong on purpose, check the error's text under `jsonpath`.",
    );
  const exception = call && exceptionIn(call, args);
  if (!exception) return checks;
  return withWarning(
    `the server did not handle an exception: ${preview(exception, 160)}`,
    "Refuse the call with a sentence on what was wrong. If this error is meant, check the error's text under `jsonpath`.",
  );
}
