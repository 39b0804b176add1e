import { setImmediate } from 'node:timers/promises';
import { type Config, DEFAULT_EXPLORE, DEFAULT_PROBES, type ServerConfig } from '../../config/settings.js';
import type { Report } from '../../core/report.js';
import { sandboxed } from '../../core/target.js';
import { anySignal } from '../../core/wait.js';
import { TraceFile } from '../../session/trace.js';
import { checkAgainstTarget, checkSelection } from '../../suites/select.js';
import type { LiveCommand, LiveCommandOptions } from '../options.js';
import { isFamilyOn } from '../plan/families.js';
import { type Launch, launch } from '../server/launch.js';

/**
 * Runs a command against the servers of a config. This file loads no rule, so that a lone server can be starting
 * while the rules are loaded.
 */
export async function checkLive(command: LiveCommand, given: Config, options: LiveCommandOptions): Promise<Report> {
  options.signal?.throwIfAborted();
  const config = { ...given, servers: given.servers.map((server) => withOptions(server, options)) };
  if (command === 'run') checkSuites(config, options);
  const stopper = new AbortController();
  const signal = anySignal(stopper.signal, options.signal);
  const trace = options.trace === undefined ? undefined : new TraceFile(options.trace);
  const shared = { startedAt: performance.now(), signal, trace, secrets: config.secrets };
  const start = (server: ServerConfig): Launch => {
    // A lockfile needs a listing made with one fixed set of client capabilities.
    const pins = command !== 'run' || server.settings.checks.drift !== undefined;
    return launch(server, shared, !pins && server.settings.suites.length > 0);
  };
  const [first, ...others] = config.servers;
  const early = first && others.length === 0 && !mustPlanFirst(command, first, options) ? start(first) : undefined;
  try {
    if (early) await setImmediate();
    const { checkServers } = await import('../server/check-servers.js');
    return await checkServers(command, config, options, {
      start: (server) => early ?? start(server),
      stop: (reason) => stopper.abort(reason),
      ...shared,
    });
  } finally {
    stopper.abort();
    await early?.server.close();
    trace?.close();
  }
}

function checkSuites({ servers, selection }: Config, { cases = [], tags, upTo }: LiveCommandOptions): void {
  for (const { settings, target } of servers) checkAgainstTarget(settings.suites, target);
  // A shard cannot check the case selection, since a selected case may be in another shard.
  if (!selection.shard)
    checkSelection(
      servers.flatMap(({ settings }) => settings.suites),
      { casePatterns: cases, tags, upTo },
    );
}

/**
 * Whether the server must wait for planning. Names of rules may be misspelt, and bad input is refused before any server
 * starts.
 */
function mustPlanFirst(command: LiveCommand, { settings }: ServerConfig, options: LiveCommandOptions): boolean {
  const { only = [], skip = [], dryRun } = options;
  const isSurelyValid = (name: string): boolean => command === 'run' && isFamilyOn(name, settings) === true;
  const mayBeRefused = (only.length > 0 && skip.length > 0) || ![...only, ...skip].every(isSurelyValid);
  return dryRun || mayBeRefused || [settings.plugins, settings.rules, settings.ignore].some(({ length }) => length > 0);
}

function withOptions(server: ServerConfig, options: LiveCommandOptions): ServerConfig {
  const { settings, origin } = server;
  const { explore: allowed = [], probe = [], seed, skip } = options;
  const target = sandboxed(server.target, options.sandbox);
  const isContained = target.sandbox?.hosts.length === 0;

  const wanted =
    allowed.length > 0
      ? { ...DEFAULT_EXPLORE, ...settings.checks.explore, tools: allowed, isRequested: true }
      : settings.checks.explore;
  const isWithheld = origin === 'client' && !wanted?.isRequested && !target.sandbox;
  const explore =
    wanted && !skip?.includes('explore') ? { ...wanted, seed: seed ?? wanted.seed, isWithheld } : undefined;

  const implied =
    explore && isContained
      ? { ...DEFAULT_PROBES, tools: ['*'], seed: explore.seed, examples: 0, isImplied: true }
      : undefined;
  const named =
    probe.length > 0 ? { ...DEFAULT_PROBES, ...settings.checks.probes, tools: probe } : settings.checks.probes;
  const probes = named ? { ...named, seed: seed ?? named.seed } : implied;
  return { ...server, target, settings: { ...settings, checks: { ...settings.checks, explore, probes } } };
}
