import type { ServerConfig } from '../../config/settings.js';
import type { Driver } from '../../drivers/driver.js';
import type { Registry } from '../../rules/registry.js';
import type { Listing, Rule } from '../../rules/rule.js';
import type { SavedSurface } from '../../surface/saved.js';
import type { Ledger } from '../results/ledger.js';
import type { Policy } from '../results/policy.js';
import type { Launch } from './launch.js';

/** What is settled for a server before it starts. */
export interface Plan {
  readonly config: ServerConfig;
  readonly registry: Registry;
  readonly rules: readonly Rule[];
  /** Live rules that run only for the traffic that they cause. */
  readonly trafficSources: readonly Rule[];
  readonly policy: Policy;
  readonly lockfile?: SavedSurface;
  /** A dry run is meant to check nothing. */
  readonly isDryRun: boolean;
}

/** One server while it is being checked. */
export interface Job extends Plan, Launch {
  readonly ledger: Ledger;
  /** Filled as sessions are opened. The first is the main one. */
  readonly listings: Listing[];
  /** What each driver has returned. */
  readonly records: Map<Driver<unknown>, readonly unknown[]>;
  /** None of the picked cases is this server's, so it is no error if nothing is checked on it. */
  readonly mayBeIdle: boolean;
  announce(step: string): void;
  /** Runs `work` while no other server is being checked. */
  exclusively<Value>(work: () => Promise<Value>): Promise<Value>;
}

export function isSelected({ rules }: Job, ruleId: string): boolean {
  return rules.some(({ id }) => id === ruleId);
}
