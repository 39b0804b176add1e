import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Config, ServerConfig } from '../../config/settings.js';
import { type CheckResult, isAtLeast, type Report } from '../../core/report.js';
import { outputSampling } from '../../rules/drift/output-sampling.js';
import { varyingText } from '../../rules/drift/server-rules.js';
import { baselineExists } from '../../rules/engine-rules.js';
import { familyOf } from '../../rules/rule.js';
import { isPartial, selectScenarios } from '../../suites/select.js';
import { isCi, type LiveCommand, type LiveCommandOptions } from '../options.js';
import { loadRegistry } from '../plan/load-registry.js';
import { planOf, recordUnpinned, recordUnreadable, refuseIdleOptions } from '../plan/plan.js';
import { assembleReport } from '../results/assemble.js';
import { Ledger } from '../results/ledger.js';
import type { ServerRecord } from '../results/server-record.js';
import { withStatus } from '../results/to-result.js';
import { baselineTask } from './baseline-task.js';
import { checkServer } from './check-server.js';
import { diffTask } from './diff-task.js';
import type { Job, Plan } from './job.js';
import type { Launch } from './launch.js';
import { ReadWriteLock } from './read-write-lock.js';
import { runTask } from './run-task.js';

interface Run {
  readonly startedAt: number;
  readonly signal: AbortSignal;
  start(server: ServerConfig): Launch;
  /** Stops every server, after a fault that ends the whole run. */
  stop(reason: unknown): void;
}

/** Checks every server of a config, side by side, and joins what was found into one report. */
export async function checkServers(
  command: LiveCommand,
  config: Config,
  options: LiveCommandOptions,
  run: Run,
): Promise<Report> {
  const registry = await loadRegistry(config.settings);
  const plans = config.servers.map((server) =>
    planOf(registry, command, server, config.selection.wanted.length > 1, options),
  );
  if (!config.selection.shard && plans.length > 0) refuseIdleOptions(registry, plans, options);
  const task = taskOf(command, options);
  const cases = { ...options, casePatterns: options.cases ?? [] };
  const picksCases = isPartial(cases);
  const lock = new ReadWriteLock();
  let serversDone = 0;

  const check = async (plan: Plan): Promise<ServerRecord> => {
    run.signal.throwIfAborted();
    if (command === 'diff' && !plan.lockfile) {
      serversDone += 1;
      return recordUnpinned(plan);
    }
    const job: Job = {
      ...plan,
      ...run.start(plan.config),
      ledger: new Ledger(registry),
      listings: [],
      records: new Map(),
      mayBeIdle:
        picksCases && !config.selection.shard && selectScenarios(plan.config.settings.suites, cases).length === 0,
      announce: (step) =>
        options.onProgress?.({ server: plan.config.name, step, serversDone, serversTotal: plans.length }),
      exclusively: (work) => lock.exclusive(work),
    };
    if (command === 'run') setImmediate(preloadCallers, plan);
    const record = await checkServer(job, task);
    serversDone += 1;
    if (run.signal.aborted)
      for (const result of record.results.filter(isUnfinishedCleanUp)) options.onUnfinishedCleanUp?.(result);
    return command === 'baseline' ? asNotice(record, plan) : record;
  };

  const limit = pLimit(options.concurrency ?? Math.min(availableParallelism(), 8));
  const checks = plans.map((plan) => limit(() => lock.shared(() => check(plan))));
  await Promise.all(checks.map((pending) => pending.catch(run.stop)));
  run.signal.throwIfAborted();
  const { selection } = config;
  const isWhole = selection.wanted.length === selection.declared.length && !picksCases;
  const shard = selection.shard && {
    ...selection.shard,
    servers: [...selection.wanted],
    selection: (await import('../commands/merge.js')).selectionDigest(registry, command, config.settings, options),
  };
  const runMs = Math.max(0, ...config.servers.map(({ settings }) => settings.timeouts.runMs));
  const unreadable = (config.unreadable ?? []).map((server) => recordUnreadable(server, registry, config));
  const positionOf = ({ report }: ServerRecord): number => selection.picked.indexOf(report.id);
  const records = [...(await Promise.all(checks)), ...unreadable].sort(
    (left, right) => positionOf(left) - positionOf(right),
  );
  return assembleReport({ registry, command, records, isWhole, shard, limit: { startedAt: run.startedAt, runMs } });
}

/** Loads the suite runner and the explorer while the server starts. */
function preloadCallers({ config, rules }: Plan): void {
  if (config.settings.suites.length > 0) void import('../../suites/run.js');
  if (rules.some(({ id }) => familyOf(id) === 'explore')) void import('../../explore/explore.js');
}

function taskOf(command: LiveCommand, options: LiveCommandOptions): (job: Job) => Promise<void> {
  if (command === 'diff') return diffTask;
  if (command === 'baseline') return (job) => baselineTask(job, options.tools ?? []);
  const { cases = [], tags, upTo, bail, seed, updateGolden = false, dryRun = false, ci = isCi() } = options;
  return (job) => runTask(job, { casePatterns: cases, tags, upTo, bail, seed, updateGolden, dryRun, ci });
}

/** A step of `after` that failed or was cut short, or a thing that the explorer created and left. */
function isUnfinishedCleanUp({ id, status, pointer = '', location }: CheckResult): boolean {
  if (id === 'explore/reach') return status === 'skip' && location !== undefined;
  return status !== 'pass' && /^\/scenarios\/[^/]*\/after\//.test(pointer);
}

/** `baseline` accepts what it finds. It reports changes and security findings, but as warnings. */
function asNotice(record: ServerRecord, { policy }: Plan): ServerRecord {
  if (record.report.error !== undefined) return record;
  const isWorthTelling = ({ id, family, risk, waived, pointer }: CheckResult): boolean =>
    (id === 'drift/behaviour_added' && pointer === '/calls') ||
    [baselineExists, varyingText, outputSampling].some((rule) => rule.id === id) ||
    (!!risk && !waived && (family === 'drift' || isAtLeast(risk, policy.failOn)));
  const results = record.results.filter(isWorthTelling);
  return {
    ...record,
    results: results.map((result) => (result.status === 'fail' ? withStatus(result, 'warn') : result)),
  };
}
