import { asArray, asString, dig, entriesOf, type JsonObject } from '../core/json.js';
import { isTypoOf, preview } from '../core/text.js';
import type { Check } from './record.js';
import type { Variables } from './variables.js';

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

/** The checks of a step that expects a refusal, with a warning if that refusal proves nothing. */
export function withDoubtfulRefusal(
  checks: readonly Check[],
  args: JsonObject,
  inputSchema: unknown,
  variables: Variables,
): readonly Check[] {
  // An expectation on the answer shows which refusal it was.
  const isBare = checks.every(({ keyword, status }) => status === 'held' && keyword !== 'jsonpath');
  const slip = isBare && slipIn(args, inputSchema, variables);
  if (!slip) return checks;
  const doubt = {
    status: 'doubtful',
    statement: `the call was refused, but perhaps only because ${slip}`,
    evidence: { fix: "Correct the arguments. If they are wrong on purpose, check the error's text under `jsonpath`." },
  } as const;
  return checks.map((check) => (check.keyword === 'ending' ? { ...check, ...doubt } : check));
}
