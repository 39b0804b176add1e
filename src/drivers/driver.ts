import type { Settings } from '../config/settings.js';
import type { ServerUnderTest } from '../session/server-under-test.js';
import type { Session } from '../session/session.js';
import type { ScenarioRun } from '../suites/record.js';
import type { Surface } from '../surface/surface.js';

/**
 * Stages run in this order. The rules of `parallel` run at the same time, and all others one by one. Those from
 * `cases` to `probes` call tools for real; the others run once in each era. `disruptive` is for what may kill the
 * server, and `malformed` for what is most likely to.
 */
export const STAGES = [
  'parallel',
  'serial',
  'cases',
  'latency',
  'explore',
  'probes',
  'disruptive',
  'malformed',
] as const;
/** `other-client` runs only on the second client, which declares the capabilities of current clients. */
export type Stage = (typeof STAGES)[number] | 'other-client';

/** What the command line asked of the drivers. */
export interface DriverOptions {
  readonly casePatterns: readonly string[];
  readonly tags?: readonly string[];
  /** The last case to run. */
  readonly upTo?: string;
  /** Start no case after one has failed. */
  readonly bail?: boolean;
  readonly seed?: number;
  readonly updateGolden: boolean;
  /** Say what would be called, and call nothing. */
  readonly dryRun: boolean;
  /** This is a CI job. */
  readonly ci: boolean;
}

export interface Records {
  /** What a driver has returned so far: one record for each session that it ran on, in order. */
  recordsOf<Record>(driver: Driver<Record>): readonly Record[];
}

export interface DriverContext extends Records {
  readonly server: ServerUnderTest;
  /** Already listed. */
  readonly session: Session;
  /** What the lockfile holds, where the command compares with one. */
  readonly pinned?: Surface;
  readonly settings: Settings;
  readonly options: DriverOptions;
  isSelected(ruleId: string): boolean;
  /** Whether a case has a failure that is neither waived nor lowered to a warning. */
  failsRun(run: ScenarioRun): boolean;
  /** Runs work while no other server is being checked. Calls must not nest. */
  exclusively<Value>(work: () => Promise<Value>): Promise<Value>;
}

/**
 * Acts through a session and returns a record of what happened, which rules then judge. It makes no findings, and runs
 * only if a selected rule names it. When the server's signal fires, it returns what it has so far.
 */
export interface Driver<Record> {
  readonly stage: Stage;
  /** Whether it runs again in the other era of a server that speaks both. */
  readonly inEachEra?: boolean;
  run(context: DriverContext): Promise<Record>;
  /** Adds to a record what shows only once every session has closed, such as how a process ended. */
  conclude?(record: Record, context: Pick<DriverContext, 'server' | 'isSelected'>): Promise<Record>;
}
