import { asString, dig, type JsonObject } from '../core/json.js';
import type { Revision } from '../core/revisions.js';
import type { Frame, HttpTrace, WireRecord } from '../transport/traffic.js';
import { tellsOfRateLimit } from './rate-limit.js';

/** How long a server that has just left a request unanswered has to show that it still answers. */
export const SIGN_OF_LIFE_MS = 2000;

/** The least time that a process gets to end by itself before it is said to ignore the end of its input. */
export const PATIENT_EXIT_MS = 2000;

/** The reason given in a `closed` reply when the runner itself ended the request. */
export const STOPPED = 'the run was stopped';
/** The reason given when the runner closed the connection while the request was pending. */
export const CLOSED_BY_RUNNER = 'the runner closed the connection';

export type RequestId = string | number;

export type Reply =
  | { readonly kind: 'result'; readonly result: JsonObject }
  /** `code` and `message` are absent when the error object lacks them or mistypes them. */
  | { readonly kind: 'error'; readonly code?: number; readonly message?: string; readonly data?: unknown }
  /** An answer came that is neither: no object as its result, or an HTTP response with no JSON-RPC response in it. */
  | { readonly kind: 'malformed'; readonly reason: string }
  | { readonly kind: 'timeout'; readonly afterMs: number }
  /** A later request was answered and this was not. Only `sendRaw`, `listen` and a cancelled request end so. */
  | { readonly kind: 'silent' }
  /** The process died, the connection broke or a limit cut it. */
  | { readonly kind: 'closed'; readonly reason: string };

/** One request and how it ended. A server's misbehaviour is a value here, never an exception. */
export interface Exchange {
  /** Empty for raw text. */
  readonly method: string;
  readonly id?: RequestId;
  readonly params?: JsonObject;
  readonly sent: string;
  /** Its place among the link's frames. */
  readonly sequence: number;
  /** The request was ill-formed on purpose. */
  readonly irregular: boolean;
  /** The id of the rule that sent it. Only that rule reports its timeout or crash; the traffic rules ignore it. */
  readonly owner?: string;
  /** The run made up this call. Its result may hold real data that nobody asked to see in a report. */
  readonly isGenerated?: boolean;
  /** The client capabilities in force for this request. */
  readonly clientCapabilities: JsonObject;
  readonly reply: Reply;
  /** The frame that answered it. */
  readonly response?: Frame;
  readonly http?: HttpTrace;
  /** From sending to the answer, on a monotonic clock. */
  readonly durationMs: number;
}

/** Everything that passed over one process or one HTTP session. */
export interface Traffic {
  readonly wire: WireRecord;
  /** In the order sent, once settled; attempts made while detecting the era included. */
  readonly exchanges: readonly Exchange[];
  /** How many more exchanges there were, which their senders chose not to keep. */
  readonly forgotten: number;
  /** How many of those were meant to be kept, and were dropped because the traffic had grown too large. */
  readonly overflowed: number;
  /** How often the server ended the HTTP session, so that a new one was started. */
  readonly expiredSessions: number;
  /** How long the process was given to end by itself when the link was closed. */
  readonly exitGraceMs?: number;
  /** The client's notifications. */
  readonly notifications: readonly SentNotification[];
  /** The revision whose rules apply. Absent when the link never got as far as agreeing on one. */
  readonly revision?: Revision;
  /** The `initialize` or `server/discover` that opened the connection. */
  readonly opening?: Exchange;
}

export interface SentNotification {
  readonly method: string;
  readonly params?: JsonObject;
  readonly sent: string;
  readonly sequence: number;
  readonly http?: HttpTrace;
}

export function resultOf(exchange: Exchange): JsonObject | undefined {
  return exchange.reply.kind === 'result' ? exchange.reply.result : undefined;
}

export function errorCodeOf(exchange: Exchange): number | undefined {
  return exchange.reply.kind === 'error' ? exchange.reply.code : undefined;
}

export function isUnanswered({ reply }: Exchange): boolean {
  return reply.kind === 'timeout' || reply.kind === 'closed';
}

/** The answer is neither a proper result nor a proper error. Only the framing rules report that. */
export function isGarbled({ reply, response, http }: Exchange): boolean {
  if (reply.kind === 'result') return Boolean(dig(response?.message, 'error'));
  const isShapeless = reply.kind === 'malformed' || (reply.kind === 'error' && reply.code === undefined);
  return isShapeless && (http?.status ?? 0) < 400;
}

/** An exchange, or only the HTTP response to something that was sent. */
type Answer = Partial<Pick<Exchange, 'http' | 'reply'>>;

/** The message of a JSON-RPC error, or the first text of a result with `isError`. */
export function errorTextOf({ reply }: Answer): string | undefined {
  const isToolError = reply?.kind === 'result' && reply.result.isError === true;
  return asString(isToolError ? dig(reply.result, 'content', 0, 'text') : dig(reply, 'message'));
}

export function isRateLimit(answer: Answer): boolean {
  return answer.http?.status === 429 || tellsOfRateLimit(errorTextOf(answer));
}

/** Refused because of credentials, a rate limit or an outage. Such an answer says nothing about the request itself. */
export function isServiceRefused(answer: Answer): boolean {
  return [401, 503].includes(answer.http?.status ?? 0) || isRateLimit(answer);
}

/** As `isServiceRefused`, plus 403. Use it where 403 can only mean that the credentials are not enough. */
export function isDenied(answer: Answer): boolean {
  return isServiceRefused(answer) || answer.http?.status === 403;
}
