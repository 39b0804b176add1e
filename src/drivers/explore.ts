import { CLIENT_RESULT_TOKENS } from '../config/settings.js';
import type { JsonObject } from '../core/json.js';
import type { ExploreOptions } from '../explore/explore.js';
import type { Exploration, StoredCall } from '../explore/record.js';
import type { BlockedCall, CallResult } from '../session/call.js';
import { stepsOf } from '../suites/suite.js';
import { fill } from '../suites/variables.js';
import type { Driver, DriverContext } from './driver.js';
import { suitesDriver } from './suites.js';

const NOTHING: Exploration = {
  reached: [],
  tried: [],
  refused: [],
  observations: [],
  coverage: [],
  largestResults: [],
  leftovers: [],
  calls: 0,
  checked: [],
};

/** Any rule of the family that needs more than one working call of each tool. */
const FAULT_RULES = [
  'crash',
  'dead-link',
  'internal-error',
  'raw-exception',
  'error-as-success',
  'garbage-value',
  'output-mismatch',
  'error-content',
  'media-type',
  'unsafe-integer',
  'pagination',
  'lost-write',
  'false-hint',
].map((name) => `explore/${name}`);

function holdsBigInt(value: unknown): boolean {
  return (
    typeof value === 'bigint' || (typeof value === 'object' && value !== null && Object.values(value).some(holdsBigInt))
  );
}

/** What exploring, replaying and probing have in common. */
type ExplorationSetup = Pick<
  ExploreOptions,
  'server' | 'session' | 'workspace' | 'scope' | 'examples' | 'callMs' | 'owner'
>;

export async function explorationSetup({
  server,
  session,
  settings,
  recordsOf,
}: DriverContext): Promise<ExplorationSetup> {
  const { Workspace } = await import('../explore/workspace.js');
  const workspace = new Workspace(server);
  const tools = workspace.sandbox?.isClosed ? ['*'] : (settings.checks.explore?.tools ?? []);
  const written = stepsOf(settings.suites)
    .filter(({ action, needs, ending }) => action.kind === 'tool' && needs.length === 0 && ending?.value === 'success')
    .map(({ action, args }) => ({ tool: String(action.name), args: fill(args, new Map()) as JsonObject }));
  // These have the values that the suites captured. A long integer is a bigint, which the generator cannot vary.
  const sent = recordsOf(suitesDriver)[0]?.successes ?? [];
  const examples = [...written, ...sent].filter(({ args }) => !holdsBigInt(args));
  const scope = { tools, neverCall: settings.neverCall };
  return { server, session, workspace, scope, examples, callMs: settings.timeouts.callMs, owner: 'explore/crash' };
}

/** Calls what it may with valid arguments. With no rule of its own selected, it stops at one working call of each. */
export const explorer: Driver<Exploration> = {
  stage: 'explore',
  async run(context) {
    const { explore: settings, cost } = context.settings.checks;
    if (!settings || settings.isWithheld) return NOTHING;
    const [{ explore }, setup] = await Promise.all([import('../explore/explore.js'), explorationSetup(context)]);
    const reachOnly = ![...FAULT_RULES, 'cost/result-tokens'].some(context.isSelected);
    const { seed, budgetMs } = settings;
    const resultTokens = cost?.resultTokens ?? CLIENT_RESULT_TOKENS;
    return context.server.finishing(explore({ ...setup, seed, budgetMs, reachOnly, settles: reachOnly, resultTokens }));
  },
  async conclude(record, { server, isSelected }) {
    const hasDied = server.dialer.traffic.some(({ wire }) => wire.exit?.cause === 'server' && !wire.limitExceeded);
    // A rerun line asks for this rule alone, and the process is then closed before a late crash can show.
    const isAskedFor = isSelected('explore/crash') && !isSelected('explore/internal-error');
    return hasDied || isAskedFor ? (await import('../explore/late-crash.js')).withLateCrash(record, server) : record;
  },
};

/** Repeats calls that an earlier exploration stored, as far as exploring may make them now. */
export async function replay(
  context: DriverContext,
  calls: readonly StoredCall[],
): Promise<(CallResult | BlockedCall)[]> {
  const settings = context.settings.checks.explore;
  const [replayer, setup] = await Promise.all([import('../explore/replay.js'), explorationSetup(context)]);
  const budgetMs = settings && !settings.isWithheld ? settings.budgetMs : 0;
  return replayer.replay(calls, { ...setup, budgetMs, settles: true });
}
