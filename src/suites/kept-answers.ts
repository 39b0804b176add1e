import { LIMITS } from '../core/limits.js';
import { clippedCopy } from '../core/text.js';
import type { CallResult } from '../session/call.js';
import { isBroken, type StepRun } from './record.js';

/** As much of a failed step's answer as a report reads. */
const PROOF_LENGTH = 8000;
/** A parsed value takes about as much memory as this many characters. */
const LENGTH_PER_VALUE = 32;

/** Bounds the memory that the answers of a long suite take once they have been judged. */
export class KeptAnswers {
  private length = 0;
  private readonly answered = new Set<string>();

  /** Past the limit, cuts the step's answer short. Each tool's first stays whole, since its shape may be pinned. */
  admit(run: StepRun): void {
    const { call, step } = run;
    const response = call?.exchange.response;
    if (!call?.result || !response) return;
    const { kind, name } = step.action;
    const isFirst = kind === 'tool' && !step.identity && !call.result.isError && !this.answered.has(name);
    if (isFirst) this.answered.add(name);
    this.length += response.text.length + LENGTH_PER_VALUE * (response.size?.values ?? 0);
    if (isFirst || this.length <= LIMITS.suiteAnswersLength) return;
    const text = isBroken(run) ? clippedCopy(response.text, PROOF_LENGTH) : '…';
    Object.assign(run, { call: withAnswerText(call, text), isAnswerDropped: true });
  }
}

function withAnswerText(call: CallResult, text: string): CallResult {
  const { exchange } = call;
  const result = { isError: call.result?.isError, resultType: call.result?.resultType };
  const http = exchange.http && { ...exchange.http, body: undefined, events: [] };
  const response = { sequence: exchange.response?.sequence ?? exchange.sequence, text };
  return { ...call, result, exchange: { ...exchange, reply: { kind: 'result', result }, response, http } };
}
