import { isCI } from 'ci-info';
import type { CheckResult, Risk } from '../core/report.js';

export interface CheckOptions {
  /** Families or rules to run, in place of all that are configured. */
  readonly only?: readonly string[];
  /** Families or rules to leave out. */
  readonly skip?: readonly string[];
  /** The lowest risk that fails, in place of the config's. */
  readonly failOn?: Risk;
}

export interface Progress {
  readonly server: string;
  readonly step: string;
  readonly serversDone: number;
  readonly serversTotal: number;
}

export interface LiveOptions extends CheckOptions {
  /** How many servers are checked side by side. */
  readonly concurrency?: number;
  /** Contains every server, also those whose config does not ask for it. */
  readonly sandbox?: boolean;
  /** The file to which every message is written. */
  readonly trace?: string;
  /** Stops every server and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** A run that `signal` stops has no report, so this gets each result which says that clean-up fell short. */
  readonly onUnfinishedCleanUp?: (result: CheckResult) => void;
}

export interface RunOptions extends LiveOptions {
  /** Names or patterns of the suite cases to run. */
  readonly cases?: readonly string[];
  /** Run only the cases that have one of these tags. */
  readonly tags?: readonly string[];
  /** The name or pattern of the last case to run. */
  readonly upTo?: string;
  /** Start no further case on a server once one has failed there. */
  readonly bail?: boolean;
  readonly updateGolden?: boolean;
  /** Names or patterns of the tools to explore beside those that only read, in place of the config's. */
  readonly explore?: readonly string[];
  /** Names or patterns of the tools to probe, in place of the config's. */
  readonly probe?: readonly string[];
  readonly seed?: number;
  /** List what the probes would call, and call no tool. */
  readonly dryRun?: boolean;
  /** Whether a missing lockfile or golden fails; by default, whether this is a CI job. */
  readonly ci?: boolean;
}

interface BaselineOptions extends LiveOptions {
  /** Accept the changes of these tools alone. */
  readonly tools?: readonly string[];
}

/** `CI` decides where it is set. Systems that do not set it are known by their own variables. */
export function isCi(): boolean {
  const said = process.env.CI?.toLowerCase();
  return said ? !['0', 'false'].includes(said) : isCI;
}

export type LiveCommand = 'run' | 'diff' | 'baseline';
export type LiveCommandOptions = RunOptions & BaselineOptions;
