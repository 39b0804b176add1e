import { setTimeout } from 'node:timers/promises';
import type { Timeouts } from '../../core/target.js';
import { clip } from '../../core/text.js';
import { within } from '../../core/wait.js';
import type { Delivery, HeaderOverrides, HttpAccess, Link, Outgoing, PlainHttpRequest } from '../link.js';
import type { Recorder } from '../recorder.js';
import type { HttpTrace } from '../traffic.js';
import type { Remote, RemoteRequest } from './remote.js';
import { isEventStream, Transfer, type TransferHooks } from './transfer.js';

const ACCEPT: Readonly<Record<string, HeaderOverrides>> = {
  GET: { Accept: 'text/event-stream' },
  POST: { Accept: 'application/json, text/event-stream', 'Content-Type': 'application/json' },
};
const GOODBYE_MS = 1000;
/** How long closing waits for responses that are about to end, so that they are not taken for ones left open. */
const DRAIN_MS = 100;
/** Some servers hold back the headers of an event stream until its first event. */
const STREAM_HEADERS_MS = 500;
const SHORTEST_RETRY_MS = 50;

type Request = Omit<RemoteRequest, 'headers' | 'url' | 'timeoutMs'> & Partial<Pick<RemoteRequest, 'url' | 'timeoutMs'>>;

/** One session over Streamable HTTP or, after `awaitEndpoint`, over HTTP+SSE. */
export class HttpLink implements Link {
  private postUrl: string;
  private sessionId: string | undefined;
  private kept: HeaderOverrides = {};
  private readonly open = new Set<Transfer>();
  private closing: Promise<void> | undefined;

  constructor(
    private readonly remote: Remote,
    readonly recorder: Recorder,
    private readonly timeouts: Timeouts,
  ) {
    this.postUrl = remote.url.href;
  }

  get http(): HttpAccess {
    const { postUrl, sessionId, remote } = this;
    const send: HttpAccess['send'] = (request) => this.sendPlain(request);
    const { hasCredentials, hasTokens, issuer } = remote;
    return { url: remote.url.href, postUrl, sessionId, hasCredentials, hasTokens, issuer, send };
  }

  /** Opens the one stream of HTTP+SSE. When no usable `endpoint` event comes, the link ends with the reason. */
  async awaitEndpoint(): Promise<void> {
    const { recorder, remote } = this;
    const announced = new Promise<string | undefined>((resolve) => {
      const onEvent: TransferHooks['onEvent'] = ({ type, data }) => type === 'endpoint' && resolve(data.trim());
      const { trace, finished } = this.transfer({ method: 'GET', kind: 'notice' }, { isFramed: true, onEvent });
      void finished.then(async () => {
        if (trace.failure) await recorder.awaitLikelyExit();
        recorder.end(
          trace.failure ??
            (isEventStream(trace) ? 'the event stream ended' : `HTTP ${trace.status} with no event stream`),
        );
        resolve(undefined);
      });
    });
    const address = await within(this.timeouts.connectMs, announced);
    const url =
      address !== undefined && URL.canParse(address, remote.url.href) ? new URL(address, remote.url) : undefined;
    if (address === undefined) recorder.end(`no endpoint event came within ${this.timeouts.connectMs} ms`);
    else if (url?.origin === remote.url.origin) this.postUrl = url.href;
    else recorder.end(`the endpoint event names ${clip(address, 200)}, which is not on the server's origin`);
  }

  send(
    { text: body, headers: overrides, ...options }: Outgoing,
    timeoutMs: number,
    isAwaited?: () => boolean,
  ): Delivery {
    const request: Request = { method: 'POST', url: this.postUrl, body, overrides, ...options, timeoutMs };
    const onResponse = ({ status = 0, headers }: HttpTrace): void => {
      if (status < 300 && this.isStreamable && !this.kept['MCP-Protocol-Version'] && !overrides?.['Mcp-Method']) {
        this.sessionId = headers['mcp-session-id'] ?? this.sessionId;
      }
    };
    let current = this.transfer(request, { isFramed: true, onResponse });
    const { trace } = current;
    const stopped = new AbortController();
    const follow = async (): Promise<void> => {
      await current.finished;
      let [lastId, retryMs]: [string?, number?] = [];
      // A server may close a stream early and deliver the answer when the client comes back for it.
      while (isAwaited?.() && isEventStream(current.trace) && !overrides?.['Mcp-Method']) {
        lastId = current.trace.lastEventId ?? lastId;
        retryMs = current.trace.retryMs ?? retryMs;
        if (lastId === undefined) return;
        await setTimeout(Math.min(Math.max(retryMs ?? 0, SHORTEST_RETRY_MS), timeoutMs), undefined, {
          signal: stopped.signal,
        });
        current = this.transfer(
          { method: 'GET', kind: 'notice', overrides: { 'Last-Event-ID': lastId } },
          { isFramed: true },
        );
        await current.finished;
      }
    };
    const abort = (): void => {
      stopped.abort();
      current.abort();
    };
    const finished = follow()
      .then(() => (current.trace.failure && isAwaited?.() ? this.recorder.awaitLikelyExit() : undefined))
      .catch(() => {});
    return { trace, finished, abort };
  }

  keepHeaders(headers: HeaderOverrides): void {
    this.kept = { ...this.kept, ...headers };
  }

  replaceSession(id: string | undefined): void {
    this.sessionId = id;
  }

  async openStream(): Promise<void> {
    if (this.isStreamable) await within(STREAM_HEADERS_MS, this.begin({ method: 'GET', kind: 'notice' }, true).ready);
  }

  close(graceMs: number): Promise<void> {
    this.closing ??= this.end(graceMs);
    return this.closing;
  }

  private get isStreamable(): boolean {
    return this.recorder.wire.transport === 'http';
  }

  private async end(graceMs: number): Promise<void> {
    const answering = [...this.open].filter(({ trace }) => trace.method === 'POST').map(({ finished }) => finished);
    await within(Math.min(graceMs, DRAIN_MS), Promise.all(answering));
    for (const transfer of this.open) transfer.abort();
    if (this.sessionId === undefined) return;
    const goodbye = this.transfer({ method: 'DELETE', kind: 'notice', timeoutMs: GOODBYE_MS }, { isFramed: false });
    await within(GOODBYE_MS, goodbye.finished);
    goodbye.abort();
  }

  private async sendPlain({ headers: overrides, ...request }: PlainHttpRequest): ReturnType<HttpAccess['send']> {
    const timeoutMs = request.timeoutMs ?? this.timeouts.callMs;
    const { transfer, ready } = this.begin({ ...request, overrides, timeoutMs, kind: 'notice' }, false);
    if (this.closing) transfer.abort('the connection was closed');
    if (!(await within(timeoutMs, ready))) transfer.abort(`no response within ${timeoutMs} ms`);
    return { trace: transfer.trace, close: () => transfer.abort() };
  }

  /** `ready` settles when the body has ended, or when an event stream has begun. */
  private begin(request: Request, isFramed: boolean): { transfer: Transfer; ready: Promise<true> } {
    let resolve: (value: true) => void;
    const ready = new Promise<true>((settle) => {
      resolve = settle;
    });
    const transfer = this.transfer(request, { isFramed, onResponse: (trace) => isEventStream(trace) && resolve(true) });
    void transfer.finished.then(() => resolve(true));
    return { transfer, ready };
  }

  private transfer(request: Request, hooks: TransferHooks): Transfer {
    const { url = this.remote.url.href, timeoutMs = this.timeouts.connectMs } = request;
    const session = { ...this.kept, 'Mcp-Session-Id': this.sessionId ?? null };
    const headers = { ...ACCEPT[request.method], ...(new URL(url).origin === this.remote.url.origin && session) };
    const transfer = new Transfer(this.remote, this.recorder, { ...request, url, timeoutMs, headers }, hooks);
    this.open.add(transfer);
    void transfer.finished.then(() => this.open.delete(transfer));
    return transfer;
  }
}
