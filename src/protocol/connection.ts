import type { JsonObject } from '../core/json.js';
import type { Era, Revision } from '../core/revisions.js';
import type { TransportKind } from '../core/target.js';
import type { StartValues } from '../launch/placeholders.js';
import type { HeaderOverrides, HttpAccess } from '../transport/link.js';
import type { Exchange, RequestId, SentNotification, Traffic } from './exchange.js';

export type { HeaderOverrides, HttpAccess, PlainHttpRequest } from '../transport/link.js';

interface ElicitationAnswer {
  readonly action: 'accept' | 'decline' | 'cancel';
  readonly content?: JsonObject;
}

/**
 * Answers the server's requests during one request, in either era. In the stateless era each also declares its
 * capability, and the request is repeated until it completes; the last exchange is returned. With none of them, an
 * `input_required` result is returned as it is.
 */
export interface Answerers {
  /** Without it, a request for input is declined. */
  readonly elicit?: (params: JsonObject) => ElicitationAnswer;
  /** Gives a model's message. Without one, the request is rejected. */
  readonly sample?: (params: JsonObject) => JsonObject | undefined;
  readonly roots?: () => readonly JsonObject[];
}

/** The capabilities that the runner declares. By default it declares none. */
export interface Capabilities {
  readonly elicitation?: boolean;
  readonly sampling?: boolean;
  readonly roots?: boolean;
}

export interface RequestOptions extends Answerers {
  readonly id?: RequestId;
  readonly timeoutMs?: number;
  /** Merged into `params._meta` over what the era requires; `null` leaves a key out. */
  readonly meta?: JsonObject;
  readonly headers?: HeaderOverrides;
  readonly irregular?: boolean;
  readonly owner?: string;
  /**
   * If false, a request that was properly answered is not recorded, so the rules do not see it and the limits do not
   * count it. A function decides for each exchange.
   */
  readonly keep?: boolean | ((exchange: Exchange) => boolean);
  /** Cancels the request, which then ends as `closed`. */
  readonly signal?: AbortSignal;
  /** Cancels the request this long after it is sent. It ends as `silent`, unless its answer comes first. */
  readonly cancelAfterMs?: number;
  /** See `Exchange.isGenerated`. Such a tool call is not repeated after HTTP 429, even if the tool only reads. */
  readonly isGenerated?: boolean;
  /**
   * Whether a request is repeated after a JSON-RPC error that tells of a rate limit. It is by default, except in
   * `Session.call`. A call that may change state never is.
   */
  readonly waitsOutRateLimit?: boolean;
  /** See `Outgoing.expectsRateLimit`. */
  readonly expectsRateLimit?: boolean;
  /** Gets each request and notification that the server sends while this request is pending. */
  readonly onMessage?: (message: JsonObject) => void;
  /** Send neither the configured headers nor an OAuth token. */
  readonly anonymous?: boolean;
}

/**
 * Why a call may be made. `named`: the user named the tool, in a suite or for probing. `read-only`: the tool must
 * pass `isReadOnlyTool`. `made-up`: no listed tool may have the name.
 */
export type Permission = 'named' | 'read-only' | 'made-up';

export interface ToolCall {
  /** Left out only to see a malformed call refused. */
  readonly name?: string;
  readonly arguments?: unknown;
  readonly permission: Permission;
  /** Further members of `params`, such as `task`. */
  readonly extraParams?: JsonObject;
}

/** The gate did not let the call through; nothing was sent. */
export interface Refusal {
  readonly refused: string;
}

/** A request that stays open, such as `subscriptions/listen`. */
export interface OpenRequest {
  readonly id: RequestId;
  /** Settles at the first frame that belongs to it, at its response, or at the timeout. */
  readonly started: Promise<void>;
  /** Cancels it as the transport prescribes. The reply is `silent` unless the server answered first. */
  cancel(): Promise<Exchange>;
}

/** What the server said of itself in the opening exchange, as received. */
export interface Greeting {
  readonly protocolVersion: string;
  readonly serverInfo: unknown;
  readonly capabilities: unknown;
  readonly instructions: unknown;
}

/** An open connection in either era. No method rejects because of anything that the server does. */
export interface Connection {
  readonly transport: TransportKind;
  readonly era: Era;
  /** The revision whose rules apply: the agreed version, or the nearest known one. */
  readonly revision: Revision;
  readonly greeting: Greeting;
  readonly traffic: Traffic;
  /** From launch, or from the first request, to the first answer. */
  readonly startupMs: number;
  readonly alive: boolean;
  readonly startValues: StartValues;
  readonly http?: HttpAccess;

  /** Throws on `tools/call`: use `callTool`. */
  request(method: string, params?: JsonObject, options?: RequestOptions): Promise<Exchange>;
  /**
   * Sends a tool call if the gate allows it. `never_call` overrides every permission. Only `Session.call` uses this.
   */
  callTool(call: ToolCall, options?: RequestOptions): Promise<Exchange | Refusal>;
  /** Tells the gate what the server lists. Until then it lets only `named` calls through. */
  declareTools(tools: readonly unknown[]): void;
  notify(method: string, params?: JsonObject, options?: RequestOptions): Promise<SentNotification>;
  listen(method: string, params: JsonObject, options?: RequestOptions): OpenRequest;
  /**
   * Sends text that is no valid request, then a barrier where the transport needs one. The answer is the first
   * response with `options.id`, a null id or no id. Send one at a time.
   */
  sendRaw(text: string, options?: RequestOptions): Promise<Exchange>;
  /** A harmless request of this era. Once it is answered, the server has read all that was sent before it. */
  barrier(options?: RequestOptions): Promise<Exchange>;
  /** Whether the latest request with this method, on any connection to the server, ended in a timeout or a crash. */
  hasLost(method: string): boolean;
  /** Ends the session, or the process and all its descendants. It may be called twice. */
  close(graceMs?: number): Promise<void>;
  /** As `close`, for a server that answers nothing any more. One that the runner started for HTTP is ended too. */
  abandon(): Promise<void>;
}

export interface ConnectOptions extends Capabilities {
  /** Reuses that connection's era and version, without detecting them, and its client unless capabilities are given. */
  readonly like?: Connection;
}

/** The same server, reached in another way. */
export interface Variant {
  /** One of the target's identities. It shares the data of the server that is running. */
  readonly identity?: string;
  /** Further environment variables, for a process of its own. */
  readonly env?: Readonly<Record<string, string>>;
  /** A process, a port and a folder of its own. */
  readonly isolated?: boolean;
}

/** The same call, with a progress token in `_meta` and without one. */
export interface MetaRefusal {
  readonly refused: Exchange;
  readonly control: Exchange;
}

/** Finds out whether a server refuses the `_meta` of tool calls. */
export interface MetaWatch {
  refusal: MetaRefusal | undefined;
  /**
   * Turns detection on. Call it only if `refusal` will be reported, since detection hides refusals from other rules.
   */
  watch(): void;
}

/** Opens connections to one server and keeps all their traffic. */
export interface Dialer {
  /** Every link so far, in the order opened, failed ones included. */
  readonly traffic: readonly Traffic[];
  /** How many requests have been sent, those that were not kept included. */
  readonly requests: number;
  /** Credentials that came up on the way, such as access tokens. */
  readonly secrets: readonly string[];
  readonly progressTokens: MetaWatch;
  /** Detects the era, unless it is pinned. Rejects with a `ConnectionError` that says what happened and what to try. */
  connect(options?: ConnectOptions): Promise<Connection>;
  /**
   * Connects with another client name and the capabilities that real clients declare. Its opening requests also test
   * what `first` could not: an unknown version, whether an offered version is then accepted, and the other era. If a
   * stateless server also speaks the handshake era, the connection is in that era.
   */
  connectAsOtherClient(first: Connection): Promise<Connection>;
  /** A dialer that adds to this one's traffic and limits, and is closed with it at the latest. */
  fork(variant: Variant): Dialer;
  closeAll(): Promise<void>;
}
