import { setTimeout } from 'node:timers/promises';
import { groupBy } from '../core/group.js';
import type { Connection } from '../protocol/connection.js';
import type { Traffic } from '../protocol/exchange.js';
import type { Session } from '../session/session.js';
import { wrongEnding } from './ending.js';
import { exactJson } from './exact.js';
import { Listing } from './listing.js';
import { type StepRun, unchecked, withFailureSuffix } from './record.js';
import { OWNER, type Request, send } from './request.js';

/** How long after its answer a call may still bring the server down, and be blamed for it. */
const AFTERMATH_MS = 100;
const MOST_REPLAYS = 8;

/** A call that the server answered, and whose work may still be going on. */
interface Answered {
  readonly session: Session;
  readonly run: StepRun;
  readonly request: Request;
  readonly isHarmless: boolean;
  readonly at: number;
}

/** The step as it stands when the server has died after answering it. */
export function crashedAfter(run: StepRun, { wire }: Traffic): StepRun {
  const call = run.call && ({ ...run.call, outcome: 'crash' } as const);
  return call ? { ...run, call, stderr: wire.stderr, checks: wrongEnding(run.step, call) } : run;
}

/** A call that may change state is never replayed, so it can only be named beside the call that met the crash. */
function withSuspect({ run, at }: Answered, writer: Answered): StepRun {
  const note = `. ${Math.round(at - writer.at)} ms earlier "${writer.request.name}" was answered, whose work may be the cause`;
  return { ...run, checks: withFailureSuffix(run.checks, note) };
}

/** Connections to one process hold the very same `startValues` object, and each new process gets another. */
function shareProcess(one: Connection | undefined, other: Connection | undefined): boolean {
  return one?.startValues === other?.startValues;
}

/**
 * One identity's session. To halve the round trips, no liveness check is sent between steps. A crash is therefore
 * noticed late, and this class traces it back to the step that caused it.
 */
export class Actor {
  listing: Listing;
  /** Whether a call has been made since the listing, and may have changed it. */
  isListingStale = false;

  /** Actors that call one process share `recent`, since any of their calls may have killed it. */
  constructor(
    readonly session: Session,
    private readonly lastSteps: Map<StepRun, Traffic>,
    readonly recent: Answered[] = [],
  ) {
    this.listing = new Listing(session.surface);
  }

  async relist(): Promise<void> {
    await this.session.revive();
    this.listing = new Listing(await this.session.list());
    this.isListingStale = false;
  }

  /** Notes how a step's call ended. */
  async note(run: StepRun, request: Request, isHarmless: boolean): Promise<void> {
    // The server may have died, and been started again, while this step was being prepared.
    const earlier = this.recent.at(-1)?.run.connection;
    if (!shareProcess(earlier, run.connection) && earlier?.traffic.wire.exit?.cause === 'server') await this.blame();
    const at = performance.now();
    this.isListingStale = true;
    const { recent, session } = this;
    const kept = recent.filter((answered) => answered.at > at - 2 * AFTERMATH_MS).slice(-4 * MOST_REPLAYS);
    // Other actors may hold this list, so it is changed in place.
    recent.splice(0, recent.length, ...kept, { session, run, request, isHarmless, at });
    if (run.call?.outcome === 'crash') await this.blame();
    // The runner has closed a server that was stuck.
    else if (run.call?.outcome === 'timeout' && !this.session.connection.alive) this.forget();
  }

  /** The server has died of something that is reported elsewhere. */
  forget(): void {
    this.recent.length = 0;
  }

  /**
   * Whether the server is still alive after the last step, as far as is known. With `asks`, a request is sent to find
   * out.
   */
  async survived(asks: boolean): Promise<boolean> {
    if (this.recent.at(-1)?.session !== this.session) return true;
    const isAlive = asks ? (await this.session.state(OWNER)) !== 'dead' : this.session.connection.alive;
    if (!isAlive) await this.blame();
    return isAlive;
  }

  /** Waits for a delayed crash from the last calls, so that the next check is not blamed for it. */
  async settle(): Promise<void> {
    const last = this.recent.at(-1);
    if (last?.session !== this.session) return;
    await setTimeout(Math.max(0, last.at + AFTERMATH_MS - performance.now()));
    if (await this.survived(true)) this.lastSteps.set(last.run, this.session.connection.traffic);
  }

  private async blame(): Promise<void> {
    const recent = this.recent.splice(0);
    const last = recent.at(-1);
    if (!last) return;
    const { traffic } = last.run.connection ?? this.session.connection;
    const wasPending = last.run.call?.outcome === 'crash';
    const culprit = (traffic.wire.exit && recent.length > 1 && (await this.findCulprit(recent, wasPending))) || last;
    if (culprit !== last || !wasPending) Object.assign(culprit.run, crashedAfter(culprit.run, traffic));
    const writer = recent.slice(0, -1).findLast(({ isHarmless }) => !isHarmless);
    if (culprit === last && wasPending && writer) Object.assign(last.run, withSuspect(last, writer));
    if (culprit !== last && wasPending) {
      const reason = `not checked, because an earlier call of "${culprit.request.name}" brought the server down`;
      Object.assign(last.run, { checks: unchecked(last.run.step, 'skipped', reason) });
    }
  }

  /**
   * Replays the recent harmless calls on a new server, and returns the first that crashes it. If none does and no call
   * was pending, it blames the last call that may change state, which is never replayed.
   */
  private async findCulprit(recent: readonly Answered[], wasPending: boolean): Promise<Answered | undefined> {
    const diedAt = performance.now();
    const harmless = (wasPending ? recent.slice(0, -1) : recent).filter(({ isHarmless }) => isHarmless);
    const suspects = groupBy(harmless, ({ request }) => exactJson([request.name, request.args]));
    for (const [suspect] of suspects.slice(-MOST_REPLAYS)) {
      await send(suspect.session, suspect.request, { checkAlive: false, keep: false });
      await setTimeout(Math.min(diedAt - suspect.at, 2 * AFTERMATH_MS) + AFTERMATH_MS);
      if ((await suspect.session.state(OWNER)) === 'dead') return suspect;
    }
    return wasPending ? undefined : recent.findLast(({ isHarmless }) => !isHarmless);
  }
}

/** The sessions with one running server: the default identity's, and those that steps have asked for. */
export class Actors {
  readonly main: Actor;
  private readonly others = new Map<string, Actor>();
  /** The connection whose data the others share. */
  private shared: unknown;

  constructor(
    session: Session,
    private readonly lastSteps: Map<StepRun, Traffic>,
  ) {
    this.main = new Actor(session, lastSteps);
  }

  get all(): Actor[] {
    return [this.main, ...this.others.values()];
  }

  async as(identity: string | undefined): Promise<Actor> {
    if (identity === undefined) return this.main;
    const connection = await this.main.session.revive();
    if (this.shared !== connection) await this.closeOthers();
    this.shared = connection;
    const known = this.others.get(identity);
    if (known) return known;
    const session = await this.main.session.open({ identity });
    await session.list();
    const recent = shareProcess(session.connection, connection) ? this.main.recent : [];
    const actor = new Actor(session, this.lastSteps, recent);
    this.others.set(identity, actor);
    return actor;
  }

  async closeOthers(): Promise<void> {
    await Promise.all([...this.others.values()].map(({ session }) => session.close()));
    this.others.clear();
  }
}
