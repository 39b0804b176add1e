import { ConnectionError } from '../core/errors.js';
import type { RemoteTarget, StdioTarget, Target } from '../core/target.js';
import { clip } from '../core/text.js';
import { withheldVariables } from '../launch/environment.js';
import { commandLine, lastLines, launchFailure, SHOWN_LINES } from '../launch/failure.js';
import type { HttpTrace, WireRecord } from '../transport/traffic.js';
import { describeReply } from './describe.js';
import { type Exchange, isRateLimit } from './exchange.js';
import { versionsNamedIn } from './greeting.js';
import { httpHint } from './http-hints.js';
import type { Peer } from './peer.js';

const SOUNDS_LIKE_A_SETTING = /\benv(?:iron(?:ment)?)?\b|api[ _-]?key|token|credential|secret|not set|\bunset\b/i;

const FRAMING_HINT =
  'On stdio each message is one line of JSON that ends in a line break, with no header, indentation or other text.';

/** A connection that failed at its opening request, with that request as proof. */
export class OpeningError extends ConnectionError {
  constructor(
    message: string,
    hints: readonly (string | undefined)[],
    readonly proof: { readonly exchange: Exchange; readonly http?: HttpTrace },
  ) {
    super(message, { hint: hints.filter(Boolean).join('\n') });
  }
}

/** Whether a new connection was refused only for a rate limit. */
export function isRateLimitedOpening(error: unknown): boolean {
  return error instanceof OpeningError && isRateLimit(error.proof.exchange);
}

/** Says why an opening request led to no connection, and what to try. */
export function openingFailure(target: Target, { channel, timeouts }: Peer, last: Exchange): ConnectionError {
  const {
    wire,
    exchanges: [first],
  } = channel.traffic;
  // The last request may have had only a part of the time that the server was given.
  const exchange: Exchange =
    last.reply.kind === 'timeout' ? { ...last, reply: { kind: 'timeout', afterMs: timeouts.connectMs } } : last;
  if (
    target.transport !== 'stdio' &&
    first?.response &&
    first !== last &&
    first.method === last.method &&
    (last.http?.status ?? 0) >= 500
  ) {
    return workedOnceFailure(first, last);
  }
  if (target.transport !== 'stdio') return remoteFailure(target, wire, exchange);
  if (wire.launchFailure !== undefined) return launchFailure(target, wire.launchFailure);
  const junk = wire.frames.filter(({ defect }) => defect === 'not-json').map(({ text }) => text);
  const unfinished = exchange.reply.kind === 'timeout' ? wire.unfinishedLine?.toString() : undefined;
  const lines = [
    `Could not connect to \`${commandLine(target)}\`: ${exchange.method} got ${describeReply(exchange)}.`,
    ...lastLines('standard error', wire.stderr.split(/\r?\n/)),
    ...lastLines('standard output', [...junk, unfinished ?? '']),
  ];
  const hints = [
    unfinished?.includes('{') || exchange.reply.kind === 'malformed' ? FRAMING_HINT : protocolHint(target, exchange),
    environmentHint(target, wire),
  ];
  return new OpeningError(lines.join('\n'), hints, { exchange });
}

/** For an HTTP server that answered `first` and fails every request after it. */
export function workedOnceFailure(first: Exchange, exchange: Exchange): ConnectionError {
  const message = `The server worked once: it answered ${first.method}, and every later request failed. ${remoteOutcome(exchange)}`;
  const hint = 'Keep a session for as long as its id is in use. Without sessions, create a transport for each request.';
  return new OpeningError(message, [hint], { exchange, http: exchange.http });
}

function remoteFailure(target: RemoteTarget, wire: WireRecord, exchange: Exchange): ConnectionError {
  // A request that was never sent has no trace; the stream of HTTP+SSE then says why.
  const trace = exchange.http ?? wire.http[0];
  const hints = [protocolHint(target, exchange), trace && httpHint(target, trace)];
  const message = `Could not connect to ${target.url}: ${remoteOutcome(exchange)}`;
  const lines = [message, ...lastLines('standard error', wire.stderr.split(/\r?\n/))];
  return new OpeningError(lines.join('\n'), hints, { exchange, http: trace });
}

/** The message of a failure to connect, without its target, the server's output and the last full stop. */
export function causeIn(message: string): string {
  return message.replace(/^Could not connect to .*?: |\.?\n.*|\.$/gs, '');
}

/** Says how a server that let the runner connect denied it a request, and what to try. */
export function describeDenial(target: Target, exchange: Exchange): string {
  const hint = target.transport !== 'stdio' && exchange.http && httpHint(target, exchange.http);
  return [remoteOutcome(exchange), hint].filter(Boolean).join('\n');
}

function remoteOutcome(exchange: Exchange): string {
  const { method, reply, http } = exchange;
  const status = http?.status ?? 0;
  if (reply.kind === 'closed') return `${reply.reason}.`;
  if (status < 300) return `${method} got ${describeReply(exchange)}.`;
  if (reply.kind === 'error') return `${method} got HTTP ${status} with ${describeReply(exchange)}.`;
  const body = /html/i.test(http?.headers['content-type'] ?? '') ? '' : (http?.body?.trim() ?? '');
  return `${method} got HTTP ${status}.${body && `\nIts answer: ${clip(body, 300)}`}`;
}

function protocolHint({ protocol, transport }: Target, exchange: Exchange): string | undefined {
  const { kind } = exchange.reply;
  if (kind === 'timeout') {
    const check = transport === 'stdio' ? ', or check that the command serves MCP on stdio' : '';
    return `Raise \`timeouts.connect_ms\` if the server is slow to start${check}.`;
  }
  const named = clip(versionsNamedIn(exchange).join(', '), 200);
  const supported = named === '' ? '' : `The server supports ${named}. `;
  const pin =
    kind === 'error' && protocol !== 'auto'
      ? `\`protocol\` pins ${protocol}; leave it out to detect the revision.`
      : '';
  return `${supported}${pin}`.trim() || undefined;
}

function environmentHint(target: StdioTarget, { stderr, exit, frames }: WireRecord): string | undefined {
  if (target.inheritEnv === true) return undefined;
  const output = [stderr, ...frames.slice(-SHOWN_LINES).map(({ text }) => clip(text, 2000))].join('\n');
  const words = new Set(output.match(/\w{3,}/g));
  const named = withheldVariables(target)
    .filter((name) => words.has(name))
    .sort();
  if (named.length > 0) {
    return `The server mentions ${named.join(', ')}, which it was not given. Pass it on with \`inherit_env: [${named.join(', ')}]\`.`;
  }
  if (!SOUNDS_LIKE_A_SETTING.test(output) && !(exit?.cause === 'server' && output.trim() === '')) return undefined;
  return 'The server gets a minimal environment. If it needs a variable, set it in `env` or name it in `inherit_env`.';
}
