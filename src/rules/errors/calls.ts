import { explorer } from '../../drivers/explore.js';
import { isGarbled, isRateLimit } from '../../protocol/exchange.js';
import { type CallResult, isFatal } from '../../session/call.js';
import { type Finding, finding, type Outcome, skip } from '../outcome.js';
import type { LiveContext } from '../rule.js';

/** Whether a tool call has been answered with HTTP 429, or with an error that says as much. */
export function isRateLimited({ recordsOf, connection }: LiveContext): boolean {
  return (
    recordsOf(explorer)[0]?.stop === 'rate-limit' ||
    connection.traffic.exchanges.some((exchange) => exchange.method === 'tools/call' && isRateLimit(exchange))
  );
}

/** A finding on how a call ended, or a skip if a traffic rule already reports the same answer. */
export function faultOf(
  { isSelected }: Pick<LiveContext, 'isSelected'>,
  call: CallResult,
  message: string,
  details: Partial<Finding>,
): Outcome {
  const { exchange, stderr, wasCut } = call;
  const transportRule = exchange.http ? 'compliance/http-response' : 'compliance/stdout-clean';
  const framing = exchange.response ? 'compliance/message-envelope' : transportRule;
  const reporter = wasCut ? 'compliance/within-limits' : isGarbled(exchange) && framing;
  const { subject, pointer } = details;
  if (reporter && isSelected(reporter)) return skip(`${message}; see ${reporter}`, { subject, pointer });
  return finding(message, { ...details, exchange, evidence: { stderr: (isFatal(call) && stderr) || undefined } });
}
