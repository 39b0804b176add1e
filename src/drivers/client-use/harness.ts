import { jsonEqual } from '../../core/json.js';
import { preview } from '../../core/text.js';
import type { Connection } from '../../protocol/connection.js';
import { type Exchange, isDenied, isRateLimit } from '../../protocol/exchange.js';
import { MENTIONS_META } from '../../protocol/progress-tokens.js';
import { RATE_LIMITED } from '../../protocol/rate-limit.js';
import { type CallRequest, type CallResult, describeCall, isBreakdown, succeeded } from '../../session/call.js';
import type { CallOptions, Session } from '../../session/session.js';
import type { DriverContext } from '../driver.js';

/** Rules over traffic leave a request with an owner to that owner. */
export const OWNER = 'compliance/client-use';
/** A call that has been timed gets this long, and twenty times what it took, in place of the whole of `call_ms`. */
const LEAST_WAIT_MS = 3000;
/** For a tool's first call in a session or process, which may have to open a connection or load a model. */
const FIRST_WAIT_MS = 15_000;

/** A call that does nothing but is answered, for when no valid one may be made. */
export const MADE_UP_CALL = { kind: 'tool', name: 'mcpward-made-up', args: {}, permission: 'made-up' } as const;

/** A call, and how it ends when it is made alone. */
export interface Sample {
  readonly request: CallRequest;
  readonly alone: CallResult;
  /** It gave the same result twice. */
  readonly isStable?: boolean;
  /** The server is remote or the tool reaches the open world, so it is called only where nothing else will do. */
  readonly isSparing?: boolean;
}

export interface Failure {
  /** A sentence with no full stop. */
  readonly message: string;
  readonly exchange?: Exchange;
  readonly stderr?: string;
  /** The server answered with an error, which it may mean. Anything else loses the call or gives a wrong result. */
  readonly isRefusal?: boolean;
}

/** Ends an experiment with no verdict. `isFinal` ends those that follow too. */
export class Interruption extends Error {
  constructor(
    reason: string,
    readonly isFinal = false,
  ) {
    super(reason);
  }
}

/** What two calls to a tool that does not exist have in common, whatever else their messages hold. */
function refusalOf({ outcome, error, result, exchange }: CallResult): unknown {
  const text = JSON.stringify(error?.message ?? result?.content) ?? '';
  const blamesMeta = MENTIONS_META.test(text) && !text.includes(MADE_UP_CALL.name);
  return [outcome, error?.code, result?.isError, exchange.http?.status, blamesMeta];
}

export function endsAsAlone({ request, alone }: Sample, call: CallResult): boolean {
  return request.permission === 'made-up' ? jsonEqual(refusalOf(call), refusalOf(alone)) : succeeded(call);
}

export function nameOf({ request }: Pick<Sample, 'request'>): string {
  return request.permission === 'made-up' ? 'a call to an unknown tool' : `a call to ${preview(request.name)}`;
}

/** Makes the calls of the experiments, and compares each with the same call made alone. */
export class Harness {
  /** Valid calls that can be repeated. */
  readonly samples: Sample[] = [];
  madeUp: Sample | undefined;
  private readonly callMs: number;
  /** The tools that have been called on each connection. */
  private readonly called = new Map<Connection, Set<unknown>>();

  constructor(readonly context: DriverContext) {
    this.callMs = context.settings.timeouts.callMs;
  }

  get session(): Session {
    return this.context.session;
  }

  get connection(): Connection {
    return this.session.connection;
  }

  /** The samples for an experiment that makes many calls. */
  get cheapSamples(): readonly Sample[] {
    const valid = this.samples.filter(({ isSparing }) => !isSparing);
    return valid.length > 0 || !this.madeUp ? valid : [this.madeUp];
  }

  optionsFor(expectedMs: number, leastMs = LEAST_WAIT_MS): { owner: string; timeoutMs: number } {
    const extraSeconds = Math.floor((20 * expectedMs) / 1000);
    return { owner: OWNER, timeoutMs: Math.min(this.callMs, leastMs + 1000 * extraSeconds) };
  }

  async send(
    request: CallRequest,
    expectedMs: number,
    options?: CallOptions,
    session = this.session,
  ): Promise<CallResult> {
    this.context.server.signal.throwIfAborted();
    const irregular = request.permission === 'made-up';
    const connection = await session.revive();
    const called = this.called.get(connection) ?? new Set();
    const isFirst = !irregular && !called.has(request.name);
    this.called.set(connection, called.add(request.name));
    const call = await session.call(request, {
      ...this.optionsFor(expectedMs, isFirst ? FIRST_WAIT_MS : LEAST_WAIT_MS),
      irregular,
      checkAlive: false,
      progress: false,
      keep: false,
      isGenerated: true,
      ...options,
    });
    if (call.outcome === 'blocked') throw new Interruption(call.reason);
    this.expectAccess(call.exchange);
    return call;
  }

  expectAccess(exchange: Exchange): void {
    if (isRateLimit(exchange)) throw new Interruption(RATE_LIMITED, true);
    if (isDenied(exchange)) throw new Interruption(`the server answered HTTP ${exchange.http?.status}`, true);
  }

  /** `when` opens the sentence that tells of a failure: "After a cancellation". */
  async compare(
    when: string,
    sample: Sample,
    options?: CallOptions,
    session = this.session,
  ): Promise<Failure | undefined> {
    const { traffic, alive } = session.connection;
    const expired = traffic.expiredSessions;
    // A call would start a dead server again, and succeed.
    if (!alive) return { message: `${when}, the server died`, stderr: traffic.wire.stderr };
    const call = await this.send(sample.request, sample.alone.durationMs, options, session);
    if (traffic.expiredSessions > expired) return { message: `${when}, the server ended the session with HTTP 404` };
    return endsAsAlone(sample, call) ? undefined : failureOf(when, sample, call);
  }
}

/** Tries the items in turn, until one fails. */
export async function firstFailureOf<Item>(
  items: readonly Item[],
  attempt: (item: Item) => Promise<Failure | undefined>,
): Promise<Failure | undefined> {
  for (const item of items) {
    const failure = await attempt(item);
    if (failure) return failure;
  }
  return undefined;
}

export function failureOf(when: string, sample: Pick<Sample, 'request'>, call: CallResult): Failure {
  const { exchange, stderr } = call;
  const isRefusal = !isBreakdown(call) && call.error?.code !== -32603;
  return { message: `${when}, ${nameOf(sample)} got ${describeCall(call)}`, exchange, stderr, isRefusal };
}
