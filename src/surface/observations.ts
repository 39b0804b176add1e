import type { JsonObject, JsonType } from '../core/json.js';

/** The structure of the values seen at one place in a tool's results, in the words of JSON Schema. */
export interface ValueShape {
  readonly type: readonly JsonType[];
  readonly properties?: Readonly<Record<string, ValueShape>>;
  /** The properties that every object had. */
  readonly required?: readonly string[];
  /** The values of a map, whose keys are data. */
  readonly additionalProperties?: ValueShape;
  readonly items?: ValueShape;
  /** The JSON that every string held. */
  readonly contentSchema?: ValueShape;
}

export interface OutputShape {
  /** Where a result has its data: in `structuredContent`, as JSON in text, or as content that has no fields. */
  readonly source: 'structured' | 'json-text' | 'content';
  readonly shape?: ValueShape;
}

export interface PinnedCall {
  readonly tool: string;
  readonly args: JsonObject;
  /** No call of the tool worked, so what it does when one does was not seen. */
  readonly refused?: boolean;
}

export interface PinnedBehaviour {
  readonly kind: 'read' | 'write' | 'connect' | 'run';
  /** A place, a host or a program. */
  readonly target: string;
  /** A tool's name, `start` or `idle`. */
  readonly during: string;
}

/** What a lockfile pins beside the declarations. A member that is `undefined` was not observed. */
export interface Observations {
  /** The program or the host that was reached, as `describeLaunch` gives it. */
  readonly launch?: string;
  /** The authorization server that received the client secret. One on the server's own origin is given as a path. */
  readonly issuer?: string;
  /** By tool name. */
  readonly outputShapes?: Readonly<Record<string, OutputShape>>;
  /** The calls that led to `behaviour`, in the order in which to repeat them. */
  readonly calls?: readonly PinnedCall[];
  /** What the server did in the sandbox. */
  readonly behaviour?: readonly PinnedBehaviour[];
}
