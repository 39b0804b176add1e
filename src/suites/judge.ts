import { type BlockedCall, isFatal } from '../session/call.js';
import { answerOf, describeEnding, wrongEnding } from './ending.js';
import {
  type Answer,
  checkDistinct,
  type DistinctValue,
  distinctValueOf,
  documentOf,
  type Evaluation,
  evaluate,
  verdictOf,
} from './evaluate.js';
import type { Document } from './exact.js';
import { type Check, checkOf, isBroken, type StepRun, unchecked, type Verdict } from './record.js';
import type { Sent } from './request.js';
import { type Expectation, expectationOf, type Step } from './suite.js';
import type { Variables } from './variables.js';

export type Attempt = Pick<StepRun, 'checks' | 'call'>;

export interface JudgeContext extends Evaluation {
  /** Absent when goldens are left out of the run. */
  checkGolden?(document: Document, golden: Expectation<'golden'>['value']): Verdict;
}

const GRAVITY = { held: 0, broken: 1, wrongEnding: 2, fatal: 3 } as const;

interface Judged extends Attempt {
  readonly gravity: number;
}

/**
 * Judges the calls of one attempt at a step. Each answer is judged as it arrives and only the gravest is kept, since
 * many large ones would not fit in memory together.
 */
export class Judge {
  private gravest: Judged & { readonly position: number } = { checks: [], gravity: -1, position: 0 };
  private readonly captures = new Map<string, unknown>();
  private readonly distinctValues: DistinctValue[] = [];

  constructor(
    private readonly step: Step,
    private readonly context: JudgeContext,
  ) {}

  /** `variables` holds the random values that this call drew. */
  add(call: Sent | BlockedCall, position = 0, variables: Variables = this.context.variables): void {
    const judged = this.judge(call, position, variables);
    const { gravest } = this;
    const winsTie = judged.gravity === gravest.gravity && position < gravest.position;
    if (judged.gravity > gravest.gravity || winsTie) this.gravest = { ...judged, position };
  }

  /** Hands over the first call's captures, and gives the checks of the gravest call. */
  conclude(): Attempt {
    for (const [name, value] of this.captures) this.context.capture(name, value);
    const { checks, call, gravity } = this.gravest;
    const distinct = expectationOf(this.step, 'distinct');
    if (!distinct || gravity > GRAVITY.broken) return { checks, call };
    const compared = checkOf(distinct, checkDistinct(this.distinctValues, distinct.value));
    return { checks: checks.map((check) => (check.keyword === 'distinct' ? compared : check)), call };
  }

  private judge(call: Sent | BlockedCall, position: number, variables: Variables): Judged {
    const { step } = this;
    if (call.outcome === 'blocked') {
      return { checks: unchecked(step, 'skipped', `not run, because ${call.reason}`), gravity: GRAVITY.wrongEnding };
    }
    const value = answerOf(call, step);
    if (!value || !step.ending) {
      return { call, checks: wrongEnding(step, call), gravity: isFatal(call) ? GRAVITY.fatal : GRAVITY.wrongEnding };
    }
    const answer = { call, document: documentOf(call, value) };
    const capture = (name: string, captured: unknown): void => {
      if (position === 0) this.captures.set(name, captured);
    };
    const context = { ...this.context, variables, capture };
    const ending = verdictOf(true, `got ${describeEnding(step.ending.value)}, as expected`);
    const checks: Check[] = [checkOf({ keyword: 'ending', source: step.ending.source }, ending)];
    for (const expectation of step.expectations) {
      const isWaiting = step.retry !== undefined && isBroken({ checks });
      const verdict = this.verdictOn(expectation, answer, context, isWaiting);
      if (verdict) checks.push(checkOf(expectation, verdict));
    }
    return { call, checks, gravity: isBroken({ checks }) ? GRAVITY.broken : GRAVITY.held };
  }

  private verdictOn(
    expectation: Expectation,
    answer: Answer,
    context: JudgeContext,
    isWaiting: boolean,
  ): Verdict | undefined {
    const judgedLater = verdictOf(true, '');
    switch (expectation.keyword) {
      case 'listed':
      case 'budget':
        return undefined;
      case 'canary_reached':
        return judgedLater;
      case 'distinct':
        this.distinctValues.push(distinctValueOf(answer, expectation.value, context));
        return judgedLater;
      case 'golden':
        // An answer that is still being waited for must not become the golden.
        if (isWaiting) return { status: 'blocked', statement: 'not checked, because the wait failed' };
        return context.checkGolden?.(answer.document, expectation.value);
      default:
        return evaluate(expectation, answer, context);
    }
  }
}
