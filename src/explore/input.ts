import type { JsonObject } from '../core/json.js';
import { preview } from '../core/text.js';
import type { CallResult } from '../session/call.js';
import type { Path } from './answer.js';
import type { Operation } from './operation.js';
import type { Parameter } from './parameters.js';

/** A value that a result held, or that the run gave to something that it created. */
export interface Found {
  readonly value: string | number;
  /** The words of its key. An item of a plain list has none. */
  readonly key: readonly string[];
  /** Words for what it belongs to. */
  readonly about: readonly string[];
  /** Where the result has it, or the text that holds it. Absent for an argument. */
  readonly path?: Path;
  /** Where the JSON in that text has it. */
  readonly innerPath?: Path;
  /** It was read from a file of the run's own, as the name of a sheet is. */
  readonly isInOwnFile?: boolean;
  /** The server offered it as a completion for this. */
  readonly offeredFor?: Operation;
  /** It names this, which the run created. */
  readonly thing?: Thing;
}

export interface Candidate {
  readonly value: unknown;
  readonly found?: Found;
}

/** Something that the run created. */
export interface Thing {
  readonly creation: Input;
  readonly names: Found[];
  /** How often the server had been restarted by then. One that keeps its data in memory loses it with each restart. */
  readonly restarts: number;
  isDeleted: boolean;
  /** What was created in its place. */
  successor?: Thing;
}

/** A parameter whose value came from an earlier call. */
export interface Use {
  readonly parameter: Parameter;
  readonly found: Found;
}

export interface Input {
  readonly operation: Operation;
  readonly args: JsonObject;
  /** A `payload` is a probe's, and may be valid or not. */
  readonly kind: 'valid' | 'invalid' | 'payload';
  readonly uses: readonly Use[];
  /** The one parameter in which it differs from the usual arguments, if there is just one. */
  readonly parameter?: Parameter;
  /** Why it is invalid. It completes "a call …". */
  readonly fault?: string;
  /** Official SDKs let this fault through. */
  readonly isExtra?: true;
}

export interface Call extends CallResult {
  readonly input: Input;
  readonly reachedListener: boolean;
  /** What it created, if anything. */
  readonly thing?: Thing;
}

/** A call as the subject of a sentence. */
export function phraseOf({ operation, kind, fault, args }: Input): string {
  const { kind: method, name } = operation.request(args);
  if (method === 'resource') return `Reading ${preview(name, 120)}`;
  return kind === 'valid' ? `A valid call with ${preview(args)}` : `A call ${fault ?? `with ${preview(args)}`}`;
}
