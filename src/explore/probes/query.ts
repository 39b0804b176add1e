import { DATABASE_ERROR, PATTERN_ERROR } from '../../core/error-wording.js';
import { mapStrings } from '../../core/json.js';
import { preview } from '../../core/text.js';
import { answerOf, findInText, textsOf, worked } from '../answer.js';
import type { Call } from '../input.js';
import { meaningOf } from '../meanings.js';
import { labelOf, type Parameter, valueIn } from '../parameters.js';
import { isFreeText } from '../roles.js';
import { eachParameter, type ProbedTool, type Proof } from './probed-tool.js';
import type { Trial } from './record.js';

/** A language into which a tool may paste an argument. */
interface Language {
  readonly name: string;
  /** What its parser says of broken text. */
  readonly error: RegExp;
  /** Text that breaks it, and the same text properly escaped. */
  readonly broken: readonly (readonly [raw: string, escaped: string])[];
  /**
   * Each gives a filter that matches everything when its two numbers are equal, and nothing otherwise. They go only to
   * tools that read.
   */
  readonly conditions: readonly ((left: number, right: number) => string)[];
}

export const SQL: Language = {
  name: 'an SQL statement',
  error: DATABASE_ERROR,
  broken: [["mcpward'", "mcpward''"]],
  conditions: [
    (left, right) => `mcpward' OR ${left}=${right} OR 'mcpward'='z`,
    (left, right) => `-7919 OR ${left}=${right}`,
  ],
};

export const PATTERNS: Language = {
  name: 'a regular expression',
  error: PATTERN_ERROR,
  broken: [['mcpward(', 'mcpward\\(']],
  conditions: [(left, right) => `mcpward|(${left}){${Math.abs(left - right)}}`],
};

const [ONE, OTHER] = [7919793, 7919794];

/** The answer without the payload, which many tools repeat. */
function viewOf(call: Call | undefined, parameter: Parameter): string | undefined {
  const payload = call && String(valueIn(call.input.args, parameter));
  return call && JSON.stringify(mapStrings(answerOf(call), (text) => text.replaceAll(payload ?? '', '')));
}

function probeParameter(language: Language, tool: ProbedTool, parameter: Parameter): Promise<Trial> {
  const conditions = tool.operation.action === 'read' ? language.conditions : [];
  const send = async (text: string): Promise<Call | undefined> => {
    const [input] = tool.payloads(parameter, [text]);
    return input && tool.call(input);
  };
  const lead = `${labelOf(parameter)} becomes part of ${language.name}`;
  const name = 'takes its argument as plain text';

  const byCondition = async (call: Call, condition: Language['conditions'][number]): Promise<Proof | undefined> => {
    const whenFalse = worked(call) ? await send(condition(ONE, OTHER)) : undefined;
    const [all, none] = [viewOf(call, parameter), viewOf(whenFalse, parameter)];
    if (!whenFalse || all === none) return undefined;
    // Other numbers with the same truth must give the same two answers, which chance and a word search would not.
    if (viewOf(await send(condition(OTHER, OTHER)), parameter) !== all) return undefined;
    if (viewOf(await send(condition(OTHER, ONE)), parameter) !== none) return undefined;
    const length = textsOf(whenFalse)[0]?.text.length ?? 0;
    const expect = worked(whenFalse)
      ? { jsonpath: { '$.content[0].text': length > 0 ? { $length: length } : { $exists: false } } }
      : { refused: true };
    const account = `${lead}: the answer to ${preview(condition(ONE, ONE))} follows whether the condition in it is true`;
    return { account, call, name, expect };
  };
  const byError = async (call: Call, raw: string, escaped: string): Promise<Proof | undefined> => {
    const excerpt = worked(call) ? undefined : findInText(call, language.error);
    const control = excerpt && (await send(escaped));
    if (!control || findInText(control, language.error)) return undefined;
    const account = `${lead}: ${preview(raw)} got a syntax error, and ${preview(escaped)} did not`;
    return {
      account,
      call,
      name,
      expect: 'success',
      notes: ['If an error is the right answer, expect { refused: true }.'],
      excerpt,
    };
  };

  const provers = new Map<unknown, (call: Call) => Promise<Proof | undefined>>([
    ...conditions.map((condition) => [condition(ONE, ONE), (call: Call) => byCondition(call, condition)] as const),
    ...language.broken.map(([raw, escaped]) => [raw, (call: Call) => byError(call, raw, escaped)] as const),
  ]);
  const inputs = tool.payloads(parameter, [...provers.keys()]);
  return tool.tryPayloads(parameter, inputs, (call) => provers.get(valueIn(call.input.args, parameter))?.(call));
}

/** A parameter that is meant to hold a query or a pattern is left out. */
export function probeLanguage(language: Language, tools: readonly ProbedTool[]): Promise<Trial[]> {
  const isWanted = ({ operation, shellParameters }: ProbedTool, parameter: Parameter): boolean =>
    isFreeText(parameter.schema) &&
    parameter.roles.length === 0 &&
    !shellParameters.has(parameter) &&
    meaningOf(parameter, operation)?.sort !== 'code' &&
    !(language === PATTERNS && /\breg(?:ular expression|exp?)/i.test(operation.purpose));
  return eachParameter(tools, isWanted, (tool, parameter) => probeParameter(language, tool, parameter));
}
