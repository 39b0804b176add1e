import { dig, isObject, type JsonObject } from '../core/json.js';
import { isReadOnlyTool } from '../core/tool-effect.js';
import type { Launcher } from '../launch/launcher.js';
import type { Connection, ConnectOptions, Dialer, Refusal, RequestOptions, Variant } from '../protocol/connection.js';
import { resultOf, SIGN_OF_LIFE_MS } from '../protocol/exchange.js';
import { captureSurface } from '../surface/capture.js';
import type { Surface } from '../surface/surface.js';
import { type BlockedCall, type CallRequest, type CallResult, outcomeOf, succeeded } from './call.js';
import { callToEnd, type Ending } from './task.js';

export interface CallOptions extends RequestOptions {
  /**
   * By default a harmless request follows the call, to see whether the server outlived it. Turn that off for calls
   * that overlap, and ask for `state` after them.
   */
  readonly checkAlive?: boolean;
  /** Whether the call carries a progress token. A regular tool call does by default, as real clients' do. */
  readonly progress?: boolean;
  readonly onProgress?: (params: JsonObject) => void;
}

/** How often each listed tool was called, and how often with success, over all the sessions with a server. */
export type CallCounts = Map<string, { calls: number; successes: number }>;

/** The one way to list and to call. It outlives the server's process: a dead one is replaced at the next call. */
export class Session {
  /** The first listing, once `list` has been called. */
  surface: Surface = {};
  private current: Connection;
  private replacing: Promise<Connection> | undefined;
  private tokens = 0;

  constructor(
    private readonly dialer: Dialer,
    first: Connection,
    private readonly server: { readonly counts: CallCounts; readonly launcher: Launcher; readonly callMs: number },
    private readonly ownsDialer = false,
  ) {
    this.current = first;
  }

  /** For checks of the protocol itself. It may be dead; `revive` gives a live one. */
  get connection(): Connection {
    return this.current;
  }

  /** Reads every page of every list. Until then only the tools that the user named can be called. */
  async list(earlier = this.surface): Promise<Surface> {
    const surface = await captureSurface(this.current, earlier);
    if (this.surface.protocolVersion === undefined) this.surface = surface;
    return surface;
  }

  async call(request: CallRequest, options: CallOptions = {}): Promise<CallResult | BlockedCall> {
    const connection = await this.revive();
    const { sandbox } = this.server.launcher;
    if (!sandbox) return this.callOn(connection, request, options);
    const { kind, name, args } = request;
    // A call of a tool that is not listed is a check of the protocol, and belongs to no tool.
    const tool = kind === 'tool' && request.permission !== 'made-up' ? name : undefined;
    const mayWrite =
      tool !== undefined && !this.surface.tools?.some((each) => dig(each, 'name') === tool && isReadOnlyTool(each));
    const watched = { tool, args: kind === 'resource' ? name : args, mayWrite };
    const { value, effects } = await sandbox.watch(watched, () => this.callOn(connection, request, options));
    return value.outcome === 'blocked' ? value : { ...value, effects };
  }

  private async callOn(
    connection: Connection,
    request: CallRequest,
    options: CallOptions,
  ): Promise<CallResult | BlockedCall> {
    const { wire } = connection.traffic;
    const [startedAt, stderrBefore] = [performance.now(), wire.stderrLength];
    const progress: JsonObject[] = [];
    const sending = { waitsOutRateLimit: false, ...this.withProgress(request, options, progress) };
    const ending = await this.send(connection, request, sending);
    if ('refused' in ending) return { outcome: 'blocked', reason: ending.refused };
    const { exchange } = ending;
    const durationMs = performance.now() - startedAt;

    let outcome = outcomeOf(exchange);
    if (outcome !== 'crash' && options.checkAlive !== false) {
      const state = await stateOf(connection, options.owner);
      if (state === 'dead') outcome = 'crash';
      // Close a stuck server, or every later call would time out too. One that still answers is kept, with its state.
      else if (state === 'stuck' && outcome === 'timeout') await connection.abandon();
    }
    const { reply } = exchange;
    const written = wire.stderrLength - stderrBefore;
    const call: CallResult = {
      outcome,
      result: resultOf(exchange),
      error: reply.kind === 'error' ? { code: reply.code, message: reply.message, data: reply.data } : undefined,
      ...ending,
      durationMs,
      progress,
      stderr: outcome === 'crash' ? wire.stderr : wire.stderr.slice(Math.max(0, wire.stderr.length - written)),
      wasCut: wire.limitExceeded !== undefined,
    };
    this.count(request, succeeded(call) && !options.irregular);
    return call;
  }

  /** Whether the server still answers. `owner` is the rule that will report it if not. */
  state(owner?: string): Promise<'alive' | 'stuck' | 'dead'> {
    return stateOf(this.current, owner);
  }

  /** The connection while it is alive, or else a new one like it. Rejects with a `ConnectionError`. */
  async revive(): Promise<Connection> {
    return this.current.alive && !this.replacing ? this.current : this.restart();
  }

  /** Closes the connection and opens one like it. Callers that overlap share one, and a failure is final. */
  restart(): Promise<Connection> {
    this.replacing ??= (async () => {
      await this.current.close();
      this.current = await this.dialer.connect({ like: this.current });
      this.replacing = undefined;
      return this.current;
    })();
    return this.replacing;
  }

  /**
   * A further session in the same era, which the caller closes. On stdio it has a process of its own, so a server that
   * holds a lock needs this one closed first. A closed session starts again at its next call.
   */
  async open({ identity, env, isolated, ...options }: ConnectOptions & Variant = {}): Promise<Session> {
    const isVariant = identity !== undefined || env !== undefined || isolated === true;
    const dialer = isVariant ? this.dialer.fork({ identity, env, isolated }) : this.dialer;
    const session = new Session(
      dialer,
      await dialer.connect({ ...options, like: this.current }),
      this.server,
      isVariant,
    );
    // Another identity may see other tools, so it lists for itself.
    if (identity === undefined) session.surface = this.surface;
    return session;
  }

  async close(): Promise<void> {
    await this.current.close();
    if (this.ownsDialer) await this.dialer.closeAll();
  }

  private async send(connection: Connection, request: CallRequest, options: RequestOptions): Promise<Ending | Refusal> {
    const { kind, name, args, permission, extraParams } = request;
    switch (kind) {
      case 'tool': {
        const call = { name, arguments: args, permission, extraParams };
        const send: Connection['callTool'] = (...given) => connection.callTool(...given);
        return callToEnd({ connection, surface: this.surface, callMs: this.server.callMs, send }, call, options);
      }
      case 'prompt':
        return { exchange: await connection.request('prompts/get', { name, arguments: args }, options) };
      case 'resource':
        return { exchange: await connection.request('resources/read', { uri: name }, options) };
      case 'complete':
        return { exchange: await connection.request('completion/complete', isObject(args) ? args : {}, options) };
    }
  }

  private withProgress({ kind }: CallRequest, options: CallOptions, progress: JsonObject[]): RequestOptions {
    if (!(options.progress ?? (kind === 'tool' && !options.irregular))) return options;
    const progressToken = `call-${++this.tokens}`;
    return {
      ...options,
      meta: { progressToken, ...options.meta },
      onMessage: (message) => {
        options.onMessage?.(message);
        const { method, params } = message;
        if (method !== 'notifications/progress' || !isObject(params) || params.progressToken !== progressToken) return;
        progress.push(params);
        options.onProgress?.(params);
      },
    };
  }

  private count({ kind, name }: CallRequest, isSuccess: boolean): void {
    if (kind !== 'tool' || name === undefined) return;
    const { calls = 0, successes = 0 } = this.server.counts.get(name) ?? {};
    this.server.counts.set(name, { calls: calls + 1, successes: successes + Number(isSuccess) });
  }
}

async function stateOf(connection: Connection, owner?: string): Promise<'alive' | 'stuck' | 'dead'> {
  if (!connection.alive) return 'dead';
  const { reply } = await connection.barrier({ owner, timeoutMs: SIGN_OF_LIFE_MS, keep: false });
  if (reply.kind === 'closed') return 'dead';
  return reply.kind === 'timeout' ? 'stuck' : 'alive';
}
