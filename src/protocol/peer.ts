import { stringify } from 'lossless-json';
import { dig, isObject, type JsonObject } from '../core/json.js';
import type { Timeouts } from '../core/target.js';
import type { HeaderOverrides, Outgoing } from '../transport/link.js';
import type { Frame } from '../transport/traffic.js';
import type { Channel, Pending } from './channel.js';
import { answerTo, type Client, hasAnswerers, withCapabilities } from './client.js';
import type { Answerers, RequestOptions } from './connection.js';
import { META } from './constants.js';
import type { SentNotification } from './exchange.js';
import { RequestIds } from './messages.js';
import { mirrorHeaders, statelessMeta } from './stateless.js';

export interface Sending extends RequestOptions {
  /** Makes it a request of the stateless era. */
  readonly statelessVersion?: string;
  /** The declaration of the tool that is called. */
  readonly tool?: unknown;
  readonly kind?: Outgoing['kind'];
}

/** The client's end of one link. It builds requests for either era, and answers the server's requests. */
export class Peer {
  readonly ids = new RequestIds();
  /** Each is told of every request and notification of the server. */
  readonly watchers = new Set<(message: JsonObject, frame: Frame) => void>();
  private readonly answerers = new Map<Pending, Answerers>();
  private answering: Promise<unknown> = Promise.resolve();

  constructor(
    readonly channel: Channel,
    readonly client: Client,
    readonly timeouts: Timeouts,
  ) {
    channel.onMessage = (message, frame) => {
      for (const watch of this.watchers) watch(message, frame);
      if (typeof message.id === 'string' || typeof message.id === 'number') this.answer(message, frame);
    };
  }

  /** How long an answer may take before the server is suspected of ignoring the request. */
  get patienceMs(): number {
    return Math.ceil(this.timeouts.connectMs / 4);
  }

  start(method: string, given: JsonObject | undefined, options: Sending): Pending {
    const { statelessVersion, owner, isGenerated, elicit, sample, roots, irregular = false } = options;
    const capabilities = { elicitation: Boolean(elicit), sampling: Boolean(sample), roots: Boolean(roots) };
    const client = statelessVersion ? withCapabilities(this.client, capabilities) : this.client;
    const params = withMeta(given, statelessVersion ? statelessMeta(statelessVersion, client) : {}, options.meta);
    const id = options.id ?? this.ids.next(`${owner ?? ''} ${method}`);
    // An integer that a double cannot hold is a bigint, which `JSON.stringify` refuses.
    const text = stringify({ jsonrpc: '2.0', id, method, params }) ?? '';
    const declared = dig(params, '_meta', META.clientCapabilities);
    const clientCapabilities = statelessVersion ? (isObject(declared) ? declared : {}) : client.capabilities;
    const request = this.channel.start(
      { method, id, params, sent: text, irregular, owner, isGenerated, clientCapabilities },
      {
        text,
        kind: options.kind ?? 'request',
        headers: this.headersFor(method, params, options),
        anonymous: options.anonymous,
        expectsRateLimit: options.expectsRateLimit,
      },
      options.timeoutMs ?? this.timeouts.callMs,
    );
    if (hasAnswerers(options)) {
      this.answerers.set(request, options);
      void request.settled.then(() => this.answerers.delete(request));
    }
    return request;
  }

  startRaw(text: string, options: Sending): Pending {
    const { id, owner, anonymous, headers } = options;
    return this.channel.start(
      { method: '', id, sent: text, irregular: true, owner, clientCapabilities: this.client.capabilities },
      { text, kind: 'request', headers, anonymous },
      options.timeoutMs ?? this.timeouts.callMs,
    );
  }

  notify(method: string, given: JsonObject | undefined, options: Sending = {}): Promise<SentNotification> {
    const params = withMeta(given, {}, options.meta);
    const text = JSON.stringify({ jsonrpc: '2.0', method, params });
    const headers = this.headersFor(method, params, options);
    const timeoutMs = options.timeoutMs ?? this.timeouts.callMs;
    return this.channel.post({ text, kind: 'notice', headers, anonymous: options.anonymous }, timeoutMs, {
      method,
      params,
    });
  }

  private headersFor(method: string, params: JsonObject | undefined, options: Sending): HeaderOverrides | undefined {
    if (!options.statelessVersion || !this.channel.link.http) return options.headers;
    return { ...mirrorHeaders(method, params, options.tool), ...options.headers };
  }

  private answer(request: JsonObject, frame: Frame): void {
    const candidates = [...this.answerers];
    const [cause, answerers] =
      candidates.find(([{ delivery }]) => delivery?.trace === frame.http) ?? candidates[0] ?? [];
    // On stdio nothing says which of several pending requests the server asks about, so they take turns.
    if (cause && answerers && this.answerers.delete(cause)) this.answerers.set(cause, answerers);
    const text = stringify({ jsonrpc: '2.0', id: request.id, ...answerTo(request, this.client, answerers) }) ?? '';
    // One at a time, or a flood of requests over HTTP would open as many sockets.
    this.answering = this.answering.then(() => this.channel.post({ text, kind: 'notice' }, this.timeouts.callMs));
  }
}

function withMeta(
  params: JsonObject | undefined,
  required: JsonObject,
  changes: JsonObject = {},
): JsonObject | undefined {
  const own = isObject(params?._meta) ? params._meta : {};
  const entries = Object.entries({ ...required, ...own, ...changes }).filter(([, value]) => value !== null);
  return entries.length === 0 ? params : { ...params, _meta: Object.fromEntries(entries) };
}
