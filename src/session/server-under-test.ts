import { setMaxListeners } from 'node:events';
import { Log } from '../core/log.js';
import { Redactor } from '../core/redact.js';
import type { Target, Timeouts, ToolBan } from '../core/target.js';
import { preview } from '../core/text.js';
import { msLeft, runWithin } from '../core/time-limit.js';
import { anySignal, within } from '../core/wait.js';
import { SchemaValidator } from '../json-schema/validate.js';
import { type Launcher, PendingLauncher, PlainLauncher } from '../launch/launcher.js';
import type { Sandbox } from '../launch/sandbox.js';
import type { ConnectOptions, Dialer } from '../protocol/connection.js';
import { createDialer } from '../protocol/dialer.js';
import { type CallCounts, Session } from './session.js';

/** Time to check what had been captured when `run_ms` ran out. */
const LAST_WORK_MS = 250;
/** How long the connections of a stopped run stay open for work that must finish, such as a scenario's `after`. */
export const WIND_DOWN_MS = 5000;

export interface ServerOptions {
  readonly target: Target;
  readonly timeouts: Timeouts;
  readonly neverCall: readonly ToolBan[];
  /** Values that no output may show. */
  readonly secrets: readonly string[];
  /** `performance.now()` at the start of the run, from which `run_ms` counts. Without it there is no such limit. */
  readonly startedAt?: number;
  readonly signal?: AbortSignal;
  /** False where no rule will read the traffic, so that a long session does not run into the limit on it. */
  readonly keepsTraffic?: boolean;
}

function launcherFor(target: Target, signal: AbortSignal): Launcher {
  const { sandbox } = target;
  if (!sandbox) return new PlainLauncher();
  const open = async (stopped: AbortSignal): Promise<Launcher> =>
    (await import('../sandbox/launcher.js')).SandboxLauncher.open(target, sandbox, stopped);
  return new PendingLauncher(open, signal);
}

/** One server for the length of a command: its launcher, log and budgets, and the sessions with it. */
export class ServerUnderTest {
  readonly target: Target;
  readonly log = new Log();
  readonly launcher: Launcher;
  readonly validator = new SchemaValidator();
  readonly counts: CallCounts = new Map();
  readonly dialer: Dialer;
  /** Fires when `run_ms` is up or the run is interrupted. */
  readonly signal: AbortSignal;
  private readonly deadline = new AbortController();
  private readonly teardown = new AbortController();
  private readonly timer: NodeJS.Timeout | undefined;
  private readonly unfinished = new Set<Promise<unknown>>();
  private readonly cleanUps: (() => void)[] = [];
  private compiled: { readonly count: number; readonly redactor: Redactor } | undefined;
  private readonly cleanUp = (): void => {
    process.off('exit', this.cleanUp);
    for (const step of this.cleanUps.splice(0)) step();
  };

  constructor(private readonly options: ServerOptions) {
    const { target, timeouts, neverCall, keepsTraffic, signal } = options;
    this.target = target;
    this.signal = anySignal(this.deadline.signal, signal);
    setMaxListeners(0, this.signal, this.teardown.signal);
    if (options.startedAt !== undefined) this.timer = setTimeout(() => this.deadline.abort(), this.remainingMs);
    if (this.remainingMs === 0) this.deadline.abort();
    if (this.signal.aborted) this.teardown.abort();
    this.signal.addEventListener('abort', () => this.windDown());
    this.launcher = launcherFor(target, this.signal);
    const { launcher, log } = this;
    const { signal: stopped } = this.teardown;
    this.dialer = createDialer(target, { timeouts, neverCall, keepsTraffic, launcher, log, signal: stopped });
  }

  get remainingMs(): number {
    const { startedAt = performance.now(), timeouts } = this.options;
    return msLeft({ startedAt, runMs: timeouts.runMs });
  }

  get callMs(): number {
    return this.options.timeouts.callMs;
  }

  /** The config's secrets, and those that have come up since, such as access tokens. */
  get secrets(): string[] {
    return [...this.options.secrets, ...this.dialer.secrets];
  }

  /** Compiling a redactor is costly, so it is kept until a secret is added. */
  get redactor(): Redactor {
    const count = this.dialer.secrets.length;
    if (this.compiled?.count !== count) this.compiled = { count, redactor: new Redactor(this.secrets) };
    return this.compiled.redactor;
  }

  async connect(options?: ConnectOptions): Promise<Session> {
    await this.launcher.ready;
    const connection = await this.dialer.connect(options).catch((error: Error) => {
      if (this.launcher.sandbox) error.message += sandboxAdvice(this.launcher.sandbox, error.message);
      throw error;
    });
    return new Session(this.dialer, connection, this);
  }

  /** See `Dialer.connectAsOtherClient`. */
  async connectAsOtherClient(first: Session): Promise<Session> {
    return new Session(this.dialer, await this.dialer.connectAsOtherClient(first.connection), this);
  }

  /** Runs synchronous work whose size the server decides. When `run_ms` ends it, `signal` fires and nothing is returned. */
  tryCompute<Value>(work: () => Value): { readonly value: Value } | undefined {
    const finished = runWithin(Math.max(this.remainingMs, LAST_WORK_MS), work);
    if (!finished || this.remainingMs === 0) this.deadline.abort();
    return finished;
  }

  /** As `tryCompute`, but it throws when the run is over. */
  compute<Value>(work: () => Value): Value {
    const finished = this.tryCompute(work);
    this.signal.throwIfAborted();
    return finished?.value as Value;
  }

  /**
   * Keeps the connections open for `WIND_DOWN_MS` after `signal` fires, while `work` lasts. The work passes `signal`
   * to its ordinary calls, so that they end at once, and leaves it off those that clean up.
   */
  finishing<Value>(work: Promise<Value>): Promise<Value> {
    this.unfinished.add(work);
    return work.finally(() => this.unfinished.delete(work));
  }

  /** Registers a clean-up that runs at `close`, or when the runner exits before that. */
  defer(cleanUp: () => void): void {
    if (this.cleanUps.push(cleanUp) === 1) process.on('exit', this.cleanUp);
  }

  /** Leaves no process, listener or temporary file behind. It may be called twice. */
  async close(): Promise<void> {
    await this.dialer.closeAll();
    clearTimeout(this.timer);
    this.deadline.abort();
    this.cleanUp();
    await this.launcher.close();
  }

  private async windDown(): Promise<void> {
    if (this.unfinished.size > 0) await within(WIND_DOWN_MS, Promise.allSettled(this.unfinished));
    this.teardown.abort();
  }
}

/** Further lines for a contained server that did not start, where the sandbox may be the cause. */
function sandboxAdvice({ isClosed, record }: Sandbox, failure: string): string {
  if (/ENOENT|EROFS|No such file|Read-only file|Cannot find|No module/.test(failure)) {
    return '\nThe sandbox shows only the project and its tools. `sandbox.read` shows more, and `sandbox.setup` can make files.';
  }
  const contact = record.behaviour.findLast(({ kind }) => kind === 'connect');
  return isClosed && contact
    ? `\nThe sandbox refused its request to ${preview(contact.target)}. To let that through, list the host under \`sandbox.hosts\`.`
    : '';
}
