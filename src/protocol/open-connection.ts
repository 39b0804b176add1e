import { setTimeout } from 'node:timers/promises';
import { dig, entriesOf, isObject, type JsonObject } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { type Era, eraOf, type Revision } from '../core/revisions.js';
import type { ToolBan, TransportKind } from '../core/target.js';
import { within } from '../core/wait.js';
import type { StartValues } from '../launch/placeholders.js';
import type { HttpAccess } from '../transport/link.js';
import type { Frame } from '../transport/traffic.js';
import type { Pending } from './channel.js';
import { answerTo, hasAnswerers } from './client.js';
import type { Connection, Greeting, OpenRequest, Refusal, RequestOptions, ToolCall } from './connection.js';
import { META } from './constants.js';
import {
  CLOSED_BY_RUNNER,
  type Exchange,
  isGarbled,
  isUnanswered,
  resultOf,
  type SentNotification,
  STOPPED,
  type Traffic,
} from './exchange.js';
import { CALL_METHOD, indexTools, objectionTo, refuseToolCall, type ToolIndex } from './gate.js';
import type { Agreement } from './greeting.js';
import type { Peer, Sending } from './peer.js';
import type { ProgressTokens } from './progress-tokens.js';
import { BACKOFF_MS, tellsOfRateLimit } from './rate-limit.js';
import { SessionRenewal } from './session-renewal.js';

/** How long a server gets to exit after its input closes. A caller that judges the exit passes a longer time. */
const EXIT_GRACE_MS = 250;

/** What all connections with one server share. */
export interface Shared {
  readonly neverCall: readonly ToolBan[];
  readonly keepsTraffic: boolean;
  readonly progressTokens: ProgressTokens;
  /** The methods whose latest request went without an answer, and how. */
  readonly unanswered: Map<string, 'timeout' | 'closed'>;
}

export class OpenConnection implements Connection {
  readonly transport: TransportKind;
  readonly era: Era;
  readonly revision: Revision;
  readonly greeting: Greeting;
  readonly traffic: Traffic;
  readonly startupMs: number;
  readonly peer: Peer;
  tools: ToolIndex | undefined;
  private readonly renewal: SessionRenewal;
  /** A rate limit has outlasted all the tries of one request, so others need not wait for it too. */
  private isLimitLasting = false;

  constructor(
    { peer, revision, greeting }: Agreement,
    readonly startValues: StartValues,
    private readonly shared: Shared,
  ) {
    this.peer = peer;
    this.revision = revision;
    this.greeting = greeting;
    this.era = eraOf(revision);
    this.traffic = peer.channel.traffic;
    this.transport = this.traffic.wire.transport;
    this.startupMs = this.traffic.exchanges.find(({ response }) => response)?.durationMs ?? 0;
    this.renewal = new SessionRenewal(peer, greeting.protocolVersion);
  }

  get http(): HttpAccess | undefined {
    return gated(this.peer.channel.link.http);
  }

  get alive(): boolean {
    return this.peer.channel.alive;
  }

  request(method: string, params?: JsonObject, options?: RequestOptions): Promise<Exchange> {
    refuseToolCall(method);
    return this.complete(method, params, this.inEra(options));
  }

  async callTool(call: ToolCall, options?: RequestOptions): Promise<Exchange | Refusal> {
    const refused = objectionTo(call, this.tools, this.shared.neverCall);
    if (refused !== undefined) return { refused };
    const tool = call.name === undefined ? undefined : this.tools?.get(call.name)?.[0];
    const params = { ...call.extraParams, name: call.name, arguments: call.arguments };
    const isHarmless =
      call.permission !== 'named' || !objectionTo({ ...call, permission: 'read-only' }, this.tools, []);
    const sending: Sending = { ...this.inEra(options), tool, kind: isHarmless ? 'harmless-call' : 'call' };
    const send = (chosen: Sending): Promise<Exchange> =>
      this.complete(CALL_METHOD, params, options?.isGenerated ? { ...chosen, kind: 'call' } : chosen);
    return this.shared.progressTokens.call(send, sending, call.permission);
  }

  declareTools(tools: readonly unknown[]): void {
    this.tools = indexTools(tools);
  }

  notify(method: string, params?: JsonObject, options?: RequestOptions): Promise<SentNotification> {
    refuseToolCall(method);
    return this.peer.notify(method, params, this.inEra(options));
  }

  listen(method: string, params: JsonObject, options?: RequestOptions): OpenRequest {
    refuseToolCall(method);
    const { peer } = this;
    const request = peer.start(method, params, this.inEra(options));
    const id = request.draft.id ?? '';
    const started = new Promise<void>((resolve) => {
      const stop = (): void => {
        peer.watchers.delete(watch);
        resolve();
      };
      const watch = (message: JsonObject, frame: Frame): void => {
        if (belongsTo(request, message, frame)) stop();
      };
      peer.watchers.add(watch);
      void request.settled.then(stop);
    });
    return { id, started, cancel: () => this.withdraw(request, options) };
  }

  async sendRaw(text: string, options: RequestOptions = {}): Promise<Exchange> {
    refuseToolCall(text);
    const request = this.peer.startRaw(text, options);
    await request.delivery?.finished;
    if (this.transport !== 'http') {
      const barrier = await this.barrier({ owner: options.owner, timeoutMs: options.timeoutMs });
      if (!isUnanswered(barrier)) request.settle({ kind: 'silent' });
    }
    return request.settled;
  }

  barrier(options?: RequestOptions): Promise<Exchange> {
    const cheapest = this.era === 'stateless' ? 'server/discover' : 'ping';
    const lists = ['prompts', 'tools', 'resources'].filter((name) => dig(this.greeting.capabilities, name));
    // A server that hangs or dies on one method would otherwise fail every rule that needs a barrier.
    const method = [cheapest, ...lists.map((name) => `${name}/list`)].find((name) => !this.hasLost(name));
    return this.request(method ?? cheapest, undefined, { waitsOutRateLimit: false, ...options });
  }

  hasLost(method: string): boolean {
    return this.shared.unanswered.has(method);
  }

  close(graceMs = EXIT_GRACE_MS): Promise<void> {
    return this.peer.channel.close(graceMs);
  }

  async abandon(): Promise<void> {
    await Promise.all([this.close(), this.http && this.peer.channel.link.recorder.watched?.stop(0)]);
  }

  private inEra(options: RequestOptions = {}): Sending {
    return this.era === 'stateless' ? { ...options, statelessVersion: this.greeting.protocolVersion } : options;
  }

  /** Sends a request and, where the caller can answer, repeats it with the input that a stateless server asks for. */
  private async complete(method: string, params: JsonObject | undefined, options: Sending): Promise<Exchange> {
    let exchange = await this.withinRateLimit(method, params, options);
    // The server did not process a request in an expired session, so it is safe to resend, even if it is a tool call.
    if (exchange.http?.status === 404 && (await this.renewal.renewAfter(exchange, options))) {
      this.peer.channel.forget(exchange);
      exchange = await this.exchange(method, params, { ...options, id: undefined });
    }
    for (let round = 0; this.era === 'stateless' && hasAnswerers(options) && round < LIMITS.inputRounds; round++) {
      const result = resultOf(exchange);
      const input = result?.resultType === 'input_required' && this.inputFor(result, options);
      if (!input) break;
      exchange = await this.exchange(method, { ...params, ...input }, { ...options, id: undefined });
    }
    return exchange;
  }

  private async withinRateLimit(method: string, params: JsonObject | undefined, options: Sending): Promise<Exchange> {
    const { waitsOutRateLimit = true, kind, signal } = options;
    const isLimited = ({ reply, http }: Exchange): boolean =>
      reply.kind === 'error' && http?.status !== 429 && tellsOfRateLimit(reply.message);
    let exchange = await this.exchange(method, params, options);
    if (!waitsOutRateLimit || kind === 'call' || this.isLimitLasting) return exchange;
    for (const ms of BACKOFF_MS) {
      if (!isLimited(exchange) || signal?.aborted) return exchange;
      await setTimeout(ms);
      this.peer.channel.forget(exchange);
      exchange = await this.exchange(method, params, options);
    }
    this.isLimitLasting = isLimited(exchange);
    return exchange;
  }

  private inputFor({ inputRequests, requestState }: JsonObject, options: Sending): JsonObject | undefined {
    const inputResponses: [string, JsonObject][] = [];
    for (const [key, request] of entriesOf(inputRequests)) {
      const answer = answerTo(isObject(request) ? request : {}, this.peer.client, options);
      if (!('result' in answer)) return undefined;
      inputResponses.push([key, answer.result]);
    }
    return { ...(inputResponses.length > 0 && { inputResponses: Object.fromEntries(inputResponses) }), requestState };
  }

  private async exchange(method: string, params: JsonObject | undefined, options: Sending): Promise<Exchange> {
    // A list that has timed out once gets a shorter timeout from then on.
    const hasHung = method.endsWith('/list') && this.shared.unanswered.get(method) === 'timeout';
    const timeoutMs = hasHung ? Math.min(this.peer.patienceMs, this.peer.timeouts.callMs) : options.timeoutMs;
    const request = this.peer.start(method, params, { ...options, timeoutMs });
    if (options.cancelAfterMs) await within(options.cancelAfterMs, request.settled);
    if (options.cancelAfterMs !== undefined) return this.withdraw(request, options, true);
    const exchange = await this.settled(request, options);
    const { kind } = exchange.reply;
    // A request that the runner gave up says nothing of the server.
    if (kind === 'closed' && (options.signal?.aborted || exchange.reply.reason === CLOSED_BY_RUNNER)) return exchange;
    const { keep = this.shared.keepsTraffic } = options;
    const isKept = typeof keep === 'function' ? keep(exchange) : keep;
    const { channel } = this.peer;
    const overflows = channel.link.recorder.isHalfFull && !method.endsWith('/list');
    if ((!isKept || overflows) && exchange.response && !isGarbled(exchange)) {
      channel.forget(exchange);
      if (isKept) channel.traffic.overflowed += 1;
    }
    if (kind === 'timeout' || kind === 'closed') this.shared.unanswered.set(method, kind);
    else this.shared.unanswered.delete(method);
    if (kind === 'timeout') void this.cancel(request);
    return exchange;
  }

  private async settled(request: Pending, { signal, onMessage }: RequestOptions): Promise<Exchange> {
    const abort = (): void => {
      request.settle({ kind: 'closed', reason: STOPPED });
      void this.cancel(request);
    };
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    if (onMessage) this.peer.watchers.add(onMessage);
    const exchange = await request.settled;
    signal?.removeEventListener('abort', abort);
    if (onMessage) this.peer.watchers.delete(onMessage);
    return exchange;
  }

  /** Cancels a request, and waits until the server has read that. One that was only just sent must reach it first. */
  private async withdraw(
    request: Pending,
    { owner, timeoutMs }: RequestOptions = {},
    isNew = false,
  ): Promise<Exchange> {
    if (isNew && this.http) await this.barrier({ owner, timeoutMs });
    if (await this.cancel(request)) await this.barrier({ owner, timeoutMs });
    request.settle({ kind: 'silent' });
    return request.settled;
  }

  /** Returns whether a cancellation was sent. Stateless HTTP cancels by closing the response instead. */
  private async cancel({ draft }: Pending): Promise<boolean> {
    if (this.era === 'stateless' && this.transport === 'http') return false;
    await this.notify('notifications/cancelled', { requestId: draft.id });
    return true;
  }
}

function belongsTo({ delivery, draft }: Pending, message: JsonObject, frame: Frame): boolean {
  if (frame.http?.method === 'POST') return frame.http === delivery?.trace;
  const subscription = dig(message, 'params', '_meta', META.subscriptionId);
  if (subscription !== undefined) return String(draft.id) === JSON.stringify(subscription).replaceAll('"', '');
  return message.method === 'notifications/subscriptions/acknowledged';
}

function gated(http: HttpAccess | undefined): HttpAccess | undefined {
  return (
    http && {
      ...http,
      send: (request) => {
        refuseToolCall(request.body ?? '');
        return http.send(request);
      },
    }
  );
}
