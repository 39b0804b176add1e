import type { Recorder } from './recorder.js';
import type { HttpTrace } from './traffic.js';

/** Header changes for one request, sent with the names as written; `null` leaves a header out. */
export type HeaderOverrides = Readonly<Record<string, string | null>>;

export interface Outgoing {
  readonly text: string;
  readonly headers?: HeaderOverrides;
  readonly anonymous?: boolean;
  /** A `notice` expects no answer. A `call` may change state; a `harmless-call` is to a read-only or made-up tool. */
  readonly kind: 'notice' | 'request' | 'harmless-call' | 'call';
  /** The request tests a rate limit, so it neither waits for one nor is repeated after one. */
  readonly expectsRateLimit?: boolean;
}

/** The HTTP side of one message. */
export interface Delivery {
  readonly trace: HttpTrace;
  /** Settles when the response has ended, broken off or been aborted. */
  readonly finished: Promise<void>;
  abort(): void;
}

export interface PlainHttpRequest {
  readonly method: 'GET' | 'POST' | 'DELETE' | 'OPTIONS';
  /** The MCP endpoint when left out. Credentials and session headers go to that endpoint's origin only. */
  readonly url?: string;
  readonly headers?: HeaderOverrides;
  readonly body?: string;
  readonly anonymous?: boolean;
  readonly timeoutMs?: number;
}

export interface HttpAccess {
  readonly url: string;
  /** Where messages are posted: `url`, or the address that an HTTP+SSE server announced. */
  readonly postUrl: string;
  readonly sessionId?: string;
  /** Whether requests carry configured headers or an OAuth token. */
  readonly hasCredentials: boolean;
  /** Whether it has client credentials or the user's login. */
  readonly hasTokens: boolean;
  /** The authorization server that has received the client secret, as a lockfile pins it. */
  readonly issuer?: string;
  /**
   * Settles when the body has ended or, for an event stream, when the headers have come. A stream keeps filling its
   * trace until `close` or the end of the connection. It must not carry `tools/call`, which belongs to the gate.
   */
  send(request: PlainHttpRequest): Promise<{ readonly trace: HttpTrace; close(): void }>;
}

/** One process or one HTTP session. What it receives goes to its recorder. */
export interface Link {
  readonly recorder: Recorder;
  readonly http?: HttpAccess;
  /** Gives nothing on stdio. While `isAwaited`, a response stream that closes early is resumed. */
  send(message: Outgoing, timeoutMs: number, isAwaited?: () => boolean): Delivery | undefined;
  /** Headers that every later request of the session carries. */
  keepHeaders?(headers: HeaderOverrides): void;
  /** Goes on in another HTTP session. */
  replaceSession?(id: string | undefined): void;
  /** Opens the one stream of HTTP+SSE. */
  awaitEndpoint?(): Promise<void>;
  /** Opens the stream on which a Streamable HTTP server sends requests of its own. */
  openStream?(): Promise<void>;
  /** `graceMs` is how long the server gets to end by itself. */
  close(graceMs: number): Promise<void>;
}
