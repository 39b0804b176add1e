import { unescape as percentDecode } from 'node:querystring';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../core/errors.js';
import { REDACTED, SHORTEST_SECRET } from '../../core/redact.js';
import type { RemoteTarget } from '../../core/target.js';
import { VERSION } from '../../core/version.js';
import { missingScope } from '../challenge.js';
import type { HeaderOverrides, Outgoing } from '../link.js';
import type { Headers, HttpTrace } from '../traffic.js';
import { NetworkError, type SocketResponse, Sockets } from './sockets.js';

const MAX_ATTEMPTS = 8;
const DEFAULT_RETRY_AFTER_MS = 1000;
const RETRIES_AFTER_503 = 2;

export interface RemoteRequest extends Pick<Outgoing, 'anonymous' | 'kind' | 'expectsRateLimit'> {
  readonly method: string;
  readonly url: string;
  /** The transport's own headers. Configured headers replace these, and `overrides` replace both. */
  readonly headers: HeaderOverrides;
  readonly overrides?: HeaderOverrides;
  readonly body?: string;
  readonly timeoutMs: number;
}

interface RemoteResponse extends SocketResponse, Pick<HttpTrace, 'tokenFailure'> {
  /** Where the last redirect that was followed led. */
  readonly redirectedTo?: string;
}

/** The OAuth tokens of one server. `auth/` provides them. */
export interface Tokens {
  /** The authorization server that has received a client secret, as a lockfile pins it. */
  readonly issuer: string | undefined;
  current(): Promise<string | undefined>;
  /** Replaces a token that the server refused, or gets the first. Rejects with the cause. */
  renew(refused: string | undefined, challenge: string | undefined): Promise<void>;
  /** Resolves to whether there is now another token, which may have the scope that `refused` lacked. */
  widen(refused: string | undefined, scope: string): Promise<boolean>;
  close(): Promise<void>;
}

/**
 * Sends HTTP requests to one remote server for all its sessions, and handles credentials, redirects and rate limits.
 */
export class Remote {
  readonly url: URL;
  private readonly headers: Headers;
  private readonly sockets = new Sockets();
  private hasToken = false;
  private hasServed = false;
  /** A 503 has outlasted its retries, so it is an outage, and later requests need not wait for it. */
  private isDown = false;
  private notBefore = 0;

  constructor(
    target: RemoteTarget,
    secrets: string[],
    private readonly tokens?: Tokens,
  ) {
    this.url = new URL(target.url);
    const { username, password } = this.url;
    const basic = Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
    const hidden = username || password ? [basic, password || username, `${username}:${password}@`] : [];
    secrets.push(...hidden.filter(({ length }) => length >= SHORTEST_SECRET));
    this.headers = username || password ? { Authorization: `Basic ${basic}`, ...target.headers } : target.headers;
    Object.assign(this.url, { username: '', password: '' });
  }

  get hasTokens(): boolean {
    return this.tokens !== undefined;
  }

  get issuer(): string | undefined {
    return this.tokens?.issuer;
  }

  get hasCredentials(): boolean {
    return this.hasTokens || Object.keys(this.headers).length > 0;
  }

  /** The headers of a request for its trace, with lower-case names and no credential. */
  shownHeaders(request: RemoteRequest): Headers {
    const hidden = Object.fromEntries(Object.keys(this.headers).map((name) => [name, REDACTED]));
    const headers = this.headersOf(request, hidden, this.hasToken && this.tokensFor(request) ? REDACTED : undefined);
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  }

  /**
   * Sends a request, and retries only if the first attempt cannot have had an effect. Rejects when no response comes.
   */
  async fetch(request: RemoteRequest, signal: AbortSignal): Promise<RemoteResponse> {
    const { method, body, kind, expectsRateLimit } = request;
    const deadline = Date.now() + request.timeoutMs;
    const tokens = this.tokensFor(request);
    const first = new URL(request.url);
    let url = first;
    let wasChallenged = false;
    let wasWidened = false;
    for (let attempt = 1; ; attempt++) {
      const waitMs = expectsRateLimit ? 0 : this.notBefore - Date.now();
      if (waitMs > 0) await setTimeout(waitMs, undefined, { signal });
      const token = await tokens?.current();
      this.hasToken ||= token !== undefined;
      const headers = this.headersOf(request, this.headers, token);
      const response = await this.sockets.request({ method, url, headers, body, signal }).catch((error: unknown) => {
        const isStale = error instanceof NetworkError && error.reusedSocket && error.code === 'ECONNRESET';
        if (!isStale || kind === 'call' || kind === 'harmless-call' || attempt >= MAX_ATTEMPTS) throw error;
      });
      if (!response) continue;

      const location = redirectWithinOrigin(response, url, method);
      this.hasServed ||= response.status < 300;
      // Some servers answer a first request without a token with 403. Getting a token lets them be checked anyway.
      const wantsToken = response.status === 401 || (response.status === 403 && token === undefined && !this.hasServed);
      const isChallenge = wantsToken && tokens !== undefined && !wasChallenged;
      const scope: string | undefined = isChallenge || wasWidened ? undefined : missingScope(response);
      const isWidened: boolean = scope !== undefined && (await tokens?.widen(token, scope)) === true;
      // nginx tells of a rate limit with 503.
      const mayBeLimit = response.status === 503 && this.hasServed && !this.isDown && kind === 'request';
      this.isDown ||= mayBeLimit && attempt > RETRIES_AFTER_503;
      const isLimit = response.status === 429 || (mayBeLimit && !this.isDown);
      const isRetried = isLimit && this.holdBack(response, deadline) && kind !== 'call' && !expectsRateLimit;
      if (attempt >= MAX_ATTEMPTS || !(location || isChallenge || isWidened || isRetried))
        return { ...response, ...(url !== first && { redirectedTo: url.href }) };
      wasWidened ||= isWidened;
      if (isChallenge) {
        wasChallenged = true;
        const renewal = tokens.renew(token, response.headers['www-authenticate']);
        const tokenFailure = await renewal.then(() => undefined, messageOf);
        if (tokenFailure !== undefined) return { ...response, tokenFailure };
      }
      response.body.destroy();
      url = location ?? url;
    }
  }

  async close(): Promise<void> {
    this.sockets.destroy();
    await this.tokens?.close();
  }

  private isTrusted({ url, anonymous }: RemoteRequest): boolean {
    return !anonymous && new URL(url).origin === this.url.origin;
  }

  private tokensFor(request: RemoteRequest): Tokens | undefined {
    const isOverridden = Object.keys(request.overrides ?? {}).some((name) => name.toLowerCase() === 'authorization');
    return this.isTrusted(request) && !isOverridden ? this.tokens : undefined;
  }

  private headersOf(request: RemoteRequest, configured: Headers, token: string | undefined): Headers {
    const credentials = { ...configured, ...(token !== undefined && { Authorization: `Bearer ${token}` }) };
    const layers = [
      { 'User-Agent': `mcpward/${VERSION}` },
      request.headers,
      this.isTrusted(request) ? credentials : {},
    ];
    const entries = [...layers, request.overrides ?? {}].flatMap((layer) => Object.entries<string | null>(layer));
    const latest = new Map(entries.map((entry) => [entry[0].toLowerCase(), entry]));
    return Object.fromEntries([...latest.values()].filter((entry): entry is [string, string] => entry[1] !== null));
  }

  /** Makes every request wait as `Retry-After` asks. False when that is longer than this request may take. */
  private holdBack({ headers }: SocketResponse, deadline: number): boolean {
    const value = headers['retry-after'] ?? '';
    const asked = /^\d+(\.\d+)?$/.test(value) ? Date.now() + Number(value) * 1000 : Date.parse(value);
    const until = Number.isNaN(asked) ? Date.now() + DEFAULT_RETRY_AFTER_MS : asked;
    if (until >= deadline) return false;
    this.notBefore = Math.max(this.notBefore, until);
    return true;
  }
}

/** Follows redirects only within the origin, so that no request or credential goes to a host the user did not name. */
function redirectWithinOrigin(
  { status, headers: { location } }: SocketResponse,
  from: URL,
  method: string,
): URL | undefined {
  const keepsRequest = status === 307 || status === 308 || (method === 'GET' && [301, 302, 303].includes(status));
  if (!keepsRequest || location === undefined || !URL.canParse(location, from.href)) return undefined;
  const to = new URL(location, from);
  return to.origin === from.origin ? to : undefined;
}
