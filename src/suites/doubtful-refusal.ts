import { HIDDEN_EXCEPTION, SLIP } from '../core/error-wording.js';
import { asArray, asString, dig, entriesOf, type JsonObject } from '../core/json.js';
import { clip, isTypoOf, preview } from '../core/text.js';
import type { CallResult } from '../session/call.js';
import { exactJson } from './exact.js';
import type { Attempt } from './judge.js';
import type { Check } from './record.js';
import type { Variables } from './variables.js';

/** A tool that runs what it is given may rightly answer with an exception. */
const HOLDS_CODE = /code|snippet|script|expr|formula|command|cmd/i;
const ERROR_START = 2000;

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

/** What a runtime said of a slip in the server's code, where the step looked for a deliberate refusal. */
function exceptionIn({ error, result }: CallResult, args: JsonObject): string | undefined {
  const text = clip(error?.message ?? asString(dig(asArray(result?.content)[0], 'text')) ?? '', ERROR_START);
  // An exception whose text the SDK hides may have been raised on purpose.
  if (HIDDEN_EXCEPTION.test(text) || Object.keys(args).some((name) => HOLDS_CODE.test(name))) return undefined;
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
  const slip = slipIn(args, inputSchema, variables);
  const exception = call && exceptionIn(call, args);
  if (!slip && !exception) return checks;
  const [cause, mend] = slip
    ? [slip, 'Correct the arguments. If they are wrong on purpose']
    : [
        `the server did not handle an exception: ${preview(exception, 160)}`,
        'Refuse the call with a sentence on what was wrong. If this error is meant',
      ];
  const doubt = {
    status: 'doubtful',
    statement: `the call was refused, but perhaps only because ${cause}`,
    evidence: { fix: `${mend}, check the error's text under \`jsonpath\`.` },
  } as const;
  return checks.map((check) => (check.keyword === 'ending' ? { ...check, ...doubt } : check));
}
