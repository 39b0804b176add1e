import type { JsonObject } from '../core/json.js';
import type { Evidence, SourceLocation } from '../core/report.js';
import type { Revision } from '../core/revisions.js';
import type { Connection } from '../protocol/connection.js';
import type { Traffic } from '../protocol/exchange.js';
import type { CallResult } from '../session/call.js';
import type { Measurement } from './sample.js';
import type { Keyword, Scenario, Step } from './suite.js';

export interface Verdict {
  /** `doubtful` holds, with a warning. `blocked` is a skip that an earlier failure of its scenario caused. */
  readonly status: 'held' | 'doubtful' | 'broken' | 'blocked' | 'skipped';
  readonly statement: string;
  readonly expected?: unknown;
  readonly actual?: unknown;
  readonly evidence?: Evidence;
}

/** One expectation of a step, and what became of it. */
export interface Check extends Verdict {
  /** `exists`: the server lists what is called. `ending`: the call succeeds or fails as it should. */
  readonly keyword: Keyword | 'exists' | 'ending';
  readonly key?: string;
  readonly source: SourceLocation;
}

export interface StepRun {
  readonly step: Step;
  readonly checks: readonly Check[];
  /** Where its call went. */
  readonly connection?: Connection;
  /** As they were sent. */
  readonly args?: JsonObject;
  /** Of several, the last attempt, or the gravest of the parallel calls. */
  readonly call?: CallResult;
  /** The suites' answers had outgrown their limit, so `call` holds only the start of this one. */
  readonly isAnswerDropped?: boolean;
  /** What the server wrote to standard error during a step that failed, or all that the step's program wrote. */
  readonly stderr?: string;
  readonly measurement?: Measurement;
}

export interface ScenarioRun {
  readonly scenario: Scenario;
  /** One for each step, run or not. */
  readonly steps: readonly StepRun[];
}

export interface SuccessfulCall {
  readonly tool: string;
  readonly args: JsonObject;
  readonly result: JsonObject;
}

/** One pass through the suites, in one era. */
export interface SuitesRecord {
  readonly revision: Revision;
  /** Present if a scenario uses random values. */
  readonly seed?: number;
  readonly runs: readonly ScenarioRun[];
  /** The tool calls of the default identity that succeeded, in order. */
  readonly successes: readonly SuccessfulCall[];
  /** Why the pass ended early: the server could not be reached again. */
  readonly error?: string;
  /** The run was stopped, by its time limit or by a signal. */
  readonly wasStopped?: boolean;
  /** Left out of `runs`: they pass only the first time, in either era. */
  readonly unrepeatable?: readonly Scenario[];
  /** The last step on each connection. */
  readonly lastSteps: ReadonlyMap<StepRun, Traffic>;
}

export function isBroken({ checks }: Pick<StepRun, 'checks'>): boolean {
  return checks.some(({ status }) => status === 'broken');
}

export function hasFailed({ steps }: ScenarioRun): boolean {
  return steps.some(isBroken);
}

export function checkOf({ keyword, key, source }: Pick<Check, 'keyword' | 'key' | 'source'>, verdict: Verdict): Check {
  return { keyword, key, source, ...verdict };
}

/** The checks, with `suffix` after the statement of each that is broken. */
export function withFailureSuffix(checks: readonly Check[], suffix: string): Check[] {
  return checks.map((check) => (check.status === 'broken' ? { ...check, statement: check.statement + suffix } : check));
}

/** Every check of a step, none of them made. */
export function unchecked(step: Step, status: 'blocked' | 'skipped', statement: string): Check[] {
  const ending = step.ending ? [{ keyword: 'ending', key: undefined, source: step.ending.source } as const] : [];
  return [...ending, ...step.expectations].map((each) => checkOf(each, { status, statement }));
}
