import type { HttpAccess, PlainHttpRequest } from '../../../protocol/connection.js';
import { isServiceRefused } from '../../../protocol/exchange.js';
import type { HttpTrace } from '../../../transport/traffic.js';
import { inapplicable, skip } from '../../outcome.js';
import type { Prober } from '../support/prober.js';

/** Some frameworks hold back the headers of a stream until its first event, which may never come. */
const HEADERS_MS = 2000;

export const EVENT_STREAM = 'text/event-stream';

export function accessOf(prober: Prober): HttpAccess {
  return prober.connection.http ?? prober.stop(inapplicable('The server is not reached over HTTP'));
}

export function mediaTypeOf({ headers }: HttpTrace): string | undefined {
  return headers['content-type']?.split(';')[0]?.trim().toLowerCase();
}

export function isAccepted(http: HttpTrace | undefined): boolean {
  return http?.status !== undefined && http.status < 300;
}

/** Skips the rule if no response came, or if it was a refusal of the credentials or of the rate. */
export function requireResponse(prober: Prober, trace: HttpTrace): HttpTrace {
  if (trace.status !== undefined && !isServiceRefused({ http: trace })) return trace;
  const answer = trace.status === undefined ? 'no response' : `HTTP ${trace.status}`;
  return prober.stop(skip(`Not checked, because a ${trace.method} got ${answer}`));
}

/** Sends a GET, and holds its stream open for as long as `meanwhile` takes. */
export async function openStream(
  prober: Prober,
  request: Pick<PlainHttpRequest, 'headers' | 'anonymous'>,
  meanwhile?: () => Promise<unknown>,
): Promise<HttpTrace> {
  const { trace, close } = await accessOf(prober).send({
    ...request,
    method: 'GET',
    headers: { Accept: EVENT_STREAM, ...request.headers },
    timeoutMs: Math.min(HEADERS_MS, prober.options.timeoutMs),
  });
  try {
    if (isAccepted(trace)) await meanwhile?.();
    return trace;
  } finally {
    close();
  }
}
