import type { JsonObject } from '../core/json.js';
import type { CallRequest } from '../session/call.js';
import type { Subject } from '../surface/surface.js';

/** A call as plain JSON, with placeholders for what differs between runs: folders, the port and new ids. */
export type StoredCall = Pick<CallRequest, 'kind' | 'name' | 'args'>;

/** A valid call that succeeded. */
export interface Reached {
  readonly request: CallRequest;
  readonly stored: StoredCall;
  /** Absent when it was too large to keep. */
  readonly result?: JsonObject;
  readonly durationMs: number;
  readonly onlyReads: boolean;
  /** The server is remote or the tool reaches the open world, so calls to it should be few. */
  readonly isSparing: boolean;
  /** False when it names something that the run created, which may be gone by now, or was huge or a task. */
  readonly isRepeatable: boolean;
}

/** What can be seen to be wrong with no expectation from the user. */
export type Symptom =
  | 'crash'
  | 'hang'
  | 'internal-error'
  | 'unusable'
  | 'stack-trace'
  | 'raw-exception'
  | 'error-as-success'
  | 'garbage-value'
  | 'output-mismatch'
  | 'error-content'
  | 'media-type'
  | 'unsafe-integer'
  | 'secretly-required'
  | 'pagination'
  | 'dead-link'
  | 'not-created'
  | 'not-updated'
  | 'not-deleted'
  | 'not-read-only'
  | 'not-idempotent'
  | 'accepts-invalid';

/** A range of a text in an answer. */
export interface Excerpt {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** How to see something again. It holds no more of an answer than the excerpt. */
export interface Reproduction {
  readonly subject: Subject;
  /** Into the subject's declaration. */
  readonly pointer?: string;
  /** What happened, as a sentence with no full stop. */
  readonly account: string;
  /** The arguments of the call that shows it. */
  readonly args: JsonObject;
  readonly sent: string;
  readonly stderr: string;
  readonly excerpt?: Excerpt;
  /** YAML to paste under `suites`. Absent when a suite cannot see it. */
  readonly suite?: string;
  /** It rests on wording or on a short wait, and not on proof. */
  readonly isGuess?: boolean;
}

/** A symptom that a second try showed again. */
export interface Observation extends Reproduction {
  readonly symptom: Symptom;
  /** The server died some time after it had answered. */
  readonly isLate?: boolean;
  /** How the call ended, where the plainest valid call already ends so. Tools that end alike likely share the cause. */
  readonly ending?: string;
}

/** Why a tool, prompt or resource gave no successful answer. */
export type Obstacle =
  | 'not-allowed'
  | 'never-call'
  | 'not-ours'
  | 'no-arguments'
  | 'task'
  | 'credentials'
  | 'network'
  | 'not-found'
  | 'refused'
  | 'input'
  | 'broken'
  | 'slow'
  | 'budget'
  | 'rate-limit'
  | 'limit';

export interface Coverage {
  readonly subject: Subject;
  /** Absent when a valid call succeeded. */
  readonly obstacle?: Obstacle;
  /** The start of the last error. */
  readonly refusal?: string;
}

/** The largest result of one tool, prompt or resource, where it is past the limit. */
export interface LargestResult {
  readonly subject: Subject;
  /** The call, as the subject of a sentence. */
  readonly call: string;
  readonly args: JsonObject;
  readonly tokens: number;
  /** The call as a suite, which expects a result within the limit. */
  readonly suite: string;
}

export interface Leftover {
  readonly tool: string;
  /** The ids or names of what it made, or else the arguments. */
  readonly names: readonly string[];
  readonly isSure: boolean;
}

export interface Exploration {
  /** The first successes of each tool, prompt and resource, in the order made. */
  readonly reached: readonly Reached[];
  /** The first call of each tool, whatever came of it, and the first that worked, in the order made. */
  readonly tried: readonly StoredCall[];
  /** The first valid calls that a read-only tool refused, of those that are cheap to make again. */
  readonly refused: readonly CallRequest[];
  readonly observations: readonly Observation[];
  readonly coverage: readonly Coverage[];
  readonly largestResults: readonly LargestResult[];
  /** What the run created and could not delete. */
  readonly leftovers: readonly Leftover[];
  readonly calls: number;
  /** The symptoms that some call could have shown. */
  readonly checked: readonly Symptom[];
  /** Why it ended early, if it did. */
  readonly stop?: 'budget' | 'rate-limit';
}
