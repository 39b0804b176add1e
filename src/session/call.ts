import { asArray, asString, dig, type JsonObject } from '../core/json.js';
import { preview } from '../core/text.js';
import type { Effect } from '../launch/sandbox.js';
import type { Permission } from '../protocol/connection.js';
import { META } from '../protocol/constants.js';
import { describeReply } from '../protocol/describe.js';
import { type Exchange, isDenied, isGarbled } from '../protocol/exchange.js';
import { missingScope } from '../transport/challenge.js';
import type { CallOutcome, ProtocolError } from './outcome.js';

export interface CallRequest {
  readonly kind: 'tool' | 'prompt' | 'resource' | 'complete';
  /** A tool's or prompt's name, or a resource's URI. A tool's is left out only to see that call refused. */
  readonly name?: string;
  /** A tool's or prompt's arguments, or all the parameters of a completion. */
  readonly args?: unknown;
  readonly permission: Permission;
  /** Further members of a tool call's parameters, such as `task`. */
  readonly extraParams?: JsonObject;
}

/** A call that was sent, and all that was seen of it. */
export interface CallResult {
  readonly outcome: Exclude<CallOutcome, 'blocked'>;
  /** Present whenever the server sent one, also if it died afterwards. */
  readonly result?: JsonObject;
  readonly error?: ProtocolError;
  /** The last one, where the call took several. */
  readonly exchange: Exchange;
  /** The call ran as a task, whose answer `exchange` holds. */
  readonly isTask?: boolean;
  readonly durationMs: number;
  /** The parameters of each progress notification for this call. */
  readonly progress: readonly JsonObject[];
  /** What the server wrote to standard error meanwhile. */
  readonly stderr: string;
  /** The runner ended the connection, at one of its limits. */
  readonly wasCut: boolean;
  /** What the sandbox saw the server do meanwhile. */
  readonly effects?: readonly Effect[];
}

/** A call that the gate did not let through. Nothing was sent. */
export interface BlockedCall {
  readonly outcome: 'blocked';
  readonly reason: string;
}

export function outcomeOf(exchange: Exchange): CallResult['outcome'] {
  const { reply, http } = exchange;
  if (isDenied({ http })) return 'denied';
  if (isGarbled(exchange)) return 'malformed';
  switch (reply.kind) {
    case 'result':
      if (reply.result.resultType === 'input_required') return 'input-required';
      // A task, or any other result type from an extension that the runner did not declare, is not the call's result.
      if (
        dig(exchange.params, '_meta', META.protocolVersion) &&
        (reply.result.resultType ?? 'complete') !== 'complete'
      ) {
        return 'malformed';
      }
      // Clients disagree on whether `"isError": "true"` is an error, so it is neither that nor a success.
      return reply.result.isError && reply.result.isError !== true ? 'malformed' : 'result';
    case 'closed':
      return 'crash';
    case 'silent':
      return 'timeout';
    default:
      return reply.kind;
  }
}

export function succeeded(call: CallResult | BlockedCall): boolean {
  return call.outcome === 'result' && call.result?.isError !== true;
}

/** A result with `isError`. */
export function isToolError(call: CallResult | BlockedCall): boolean {
  return call.outcome === 'result' && !succeeded(call);
}

export function isFatal({ outcome }: CallResult | BlockedCall): boolean {
  return outcome === 'crash' || outcome === 'timeout';
}

/** It was denied, met a rate limit or asked for input, before the server came to any verdict on it. */
export function isTurnedAway(call: CallResult | BlockedCall): boolean {
  return call.outcome === 'input-required' || (call.outcome !== 'blocked' && isDenied(call.exchange));
}

/**
 * The server failed to handle the call at all. Over HTTP that includes 5xx, which is what an uncaught exception gives.
 */
export function isBreakdown(call: CallResult): boolean {
  return isFatal(call) || (call.outcome === 'malformed' && (call.exchange.http?.status ?? 0) >= 500);
}

export function endAlike(left: CallResult, right: CallResult): boolean {
  return left.outcome === right.outcome && succeeded(left) === succeeded(right);
}

/** What a call got, as a noun phrase. */
export function describeCall({ outcome, exchange, result }: CallResult): string {
  if (exchange.http && missingScope(exchange.http)) return describeReply(exchange);
  if (outcome === 'denied') return `HTTP ${exchange.http?.status}`;
  if (outcome === 'input-required') return 'a request for input that no answer ended';
  if (outcome === 'crash' && exchange.reply.kind !== 'closed') {
    return `${describeReply(exchange)}, and then the server died`;
  }
  if (outcome === 'malformed' && result && (result.resultType ?? 'complete') !== 'complete') {
    return `a result of the unknown type ${preview(result.resultType)}`;
  }
  if (!result?.isError) return describeReply(exchange);
  const text = asString(dig(asArray(result.content)[0], 'text'));
  const flag = result.isError === true ? 'isError' : `isError set to ${preview(result.isError)}`;
  return `a result with ${flag}${text ? ` (${preview(text, 120)})` : ''}`;
}
