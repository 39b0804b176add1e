import type { MetaRefusal, MetaWatch, Permission } from './connection.js';
import { type Exchange, isDenied, isUnanswered, resultOf } from './exchange.js';
import type { Sending } from './peer.js';

/** Each comparison costs an extra call, and calls often fail for reasons other than the token. */
const MOST_COMPARISONS = 2;

export const MENTIONS_META = /_meta|progress_?token/i;

function isSuccess(exchange: Exchange): boolean {
  const result = resultOf(exchange);
  return result !== undefined && !result.isError;
}

/**
 * Detects a server that refuses `_meta` in tool calls, which would otherwise fail every call. After the first such
 * refusal, calls are sent without a progress token, so the cause is reported once and the tools are still tested.
 */
export class ProgressTokens implements MetaWatch {
  refusal: MetaRefusal | undefined;
  private comparisonsLeft = 0;

  watch(): void {
    this.comparisonsLeft = MOST_COMPARISONS;
  }

  async call(
    send: (options: Sending) => Promise<Exchange>,
    options: Sending,
    permission: Permission,
  ): Promise<Exchange> {
    const { progressToken, ...meta } = options.meta ?? {};
    if (progressToken === undefined || options.irregular) return send(options);
    if (this.refusal) return send({ ...options, meta });
    const first = await send(options);
    if (isSuccess(first)) this.comparisonsLeft = 0;
    if (this.comparisonsLeft === 0 || options.kind !== 'harmless-call' || !isSuspect(first, permission)) return first;
    this.comparisonsLeft -= 1;
    const control = await send({ ...options, meta });
    if (!isSuccess(control)) return first;
    const refused = await send(options);
    if (isSuccess(refused) || isDenied(refused)) return first;
    this.refusal = { refused, control };
    return control;
  }
}

/**
 * Whether to retry a failed call without the token. A suite case may expect an `isError` result, so that is retried
 * only if it mentions `_meta`.
 */
function isSuspect(exchange: Exchange, permission: Permission): boolean {
  if (isUnanswered(exchange) || isDenied(exchange)) return false;
  return (
    permission === 'read-only' || !resultOf(exchange) || MENTIONS_META.test(JSON.stringify(resultOf(exchange)?.content))
  );
}
