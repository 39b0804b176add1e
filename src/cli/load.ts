import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { chooseServers } from '../config/choose.js';
import { inputFiles } from '../config/input-files.js';
import { isSandboxedBy, withNeverCallOf } from '../config/replaced-servers.js';
import type { ServerEntry } from '../config/schema.js';
import { assembleConfig, type DeclaredServer } from '../config/servers.js';
import {
  type Config,
  DEFAULT_EXPLORE,
  DEFAULT_SETTINGS,
  type ServerConfig,
  type Settings,
  SOLE_SERVER,
} from '../config/settings.js';
import { labEntry } from '../config/target.js';
import { InputError } from '../core/errors.js';
import { sandboxed } from '../core/target.js';
import { isCi } from '../engine/options.js';
import { EnvReader } from '../input/env.js';
import { DEFAULT_CONFIG, type Flags } from './flags.js';
import { outputsOf, refuseOverwriting } from './outputs.js';
import { printNote } from './print.js';
import { commandLineEntry } from './targets.js';

/** What a config gives to servers that take the place of its own. */
interface TargetSettings {
  readonly settings: Settings;
  /** Keeps the `never_call` lists and the sandbox of its servers. */
  protect(server: DeclaredServer): DeclaredServer;
}

const NO_CONFIG: TargetSettings = { settings: DEFAULT_SETTINGS, protect: (server) => server };

function configFile({ config }: Flags): string | undefined {
  return config ?? [DEFAULT_CONFIG, 'mcpward.yml'].find((file) => existsSync(file));
}

/** The servers that the flags name: a target on the command line, or else those of the config. */
export async function loadServers(command: string, flags: Flags): Promise<Config> {
  const config = await readServers(command, flags);
  const soleOption = flags.lockfile !== undefined ? '--lockfile' : flags.tool?.length && '--tool';
  if (soleOption && config.selection.wanted.length > 1) {
    throw new InputError(`${soleOption} is for one server`, { hint: 'Pick it with --server NAME.' });
  }
  const [unreadable] = config.unreadable ?? [];
  // These commands make no report, in which the entry would show.
  if (unreadable && !['run', 'diff', 'baseline', 'list'].includes(command)) {
    throw new InputError(`${unreadable.name}: ${unreadable.reason}`, {
      source: unreadable.source,
      hint: 'Pick another server with --server NAME.',
    });
  }
  const loaded = { ...config, servers: config.servers.map((server) => withOverrides(server, flags)) };
  const savedCases = flags.saveCase === undefined ? [] : [flags.saveCase];
  refuseOverwriting([...outputsOf(flags), { file: flags.trace }], [...inputFiles(loaded), ...savedCases]);
  return loaded;
}

/** The settings for a command that reads files and starts no server. */
export async function loadFileSettings(flags: Flags): Promise<Settings> {
  const file = configFile(flags);
  if (file === undefined) return DEFAULT_SETTINGS;
  const { loadSettings } = await import('../config/load.js');
  const { settings } = await loadSettings(file, new EnvReader(process.env), () => false);
  refuseOverwriting(outputsOf(flags), settings.files);
  return settings;
}

async function readServers(command: string, flags: Flags): Promise<Config> {
  const file = configFile(flags);
  const env = new EnvReader(process.env);
  const choice = { servers: flags.server, shard: flags.shard };
  const entry = commandLineEntry(flags, env);
  if (file !== undefined && !entry && flags.from === undefined) {
    return (await import('../config/load.js')).loadConfig(file, {
      ...choice,
      withoutSuites: !needsSuites(command, flags),
    });
  }
  const { settings, protect } = file === undefined ? NO_CONFIG : await settingsForTarget(command, file, flags, env);
  const directory = dirname(resolve(file ?? DEFAULT_CONFIG));
  if (flags.from !== undefined) {
    const { loadFromClients } = await import('../config/clients/load.js');
    const { declared, unreadable, selection, notes } = await loadFromClients(flags.from, choice, settings, env);
    for (const note of notes) printNote(note);
    const files = [...settings.files, resolve(flags.from)];
    const parts = { declared: declared.map(protect), selection, settings: { ...settings, files }, env, directory };
    return { ...assembleConfig(parts), unreadable };
  }
  const selection = chooseServers([SOLE_SERVER], choice);
  const declared = selection.picked.map((name) => ({ name, entry: entry ?? demoEntry(command), settings }));
  return assembleConfig({ declared: declared.map(protect), selection, settings, env, directory });
}

/** `list` and `call` do not run suites. They read them only to keep an output file from overwriting one. */
function needsSuites(command: string, { out, reporter, trace }: Flags): boolean {
  return !['list', 'call'].includes(command) || (out ?? reporter ?? trace) !== undefined;
}

/**
 * The settings for a target on the command line. If a config that was only found in the folder names its own server,
 * its cases must not run against this one.
 */
async function settingsForTarget(command: string, file: string, flags: Flags, env: EnvReader): Promise<TargetSettings> {
  const { loadSettings } = await import('../config/load.js');
  const isMeant = (namesServer: boolean): boolean => flags.config !== undefined || !namesServer;
  const { settings, namesServer, servers } = await loadSettings(
    file,
    env,
    (namesServer) => isMeant(namesServer) && needsSuites(command, flags),
  );
  const replaced = servers();
  const protect = (given: DeclaredServer): DeclaredServer => {
    const server = withNeverCallOf(replaced, given);
    if (flags.sandbox || !isSandboxedBy(replaced, server)) return server;
    printNote(
      `${file} runs ${server.origin === 'client' ? server.name : 'its server'} in the sandbox, so this command does too.`,
    );
    return { ...server, entry: { ...server.entry, sandbox: true } };
  };
  if (isMeant(namesServer) || command !== 'run') return { settings, protect };
  printNote(
    `${file} names its own server, so its suites, pins, probes and waivers are not used. Pass -c ${file} to use them.`,
  );
  const checks = {
    ...settings.checks,
    drift: undefined,
    latency: undefined,
    probes: undefined,
    explore: settings.checks.explore && DEFAULT_EXPLORE,
  };
  return { settings: { ...settings, checks, expectedProtocolVersion: undefined, ignore: [] }, protect };
}

/** In CI a missing config is a mistake, and checking the lab in its place would pass by accident. */
function demoEntry(command: string): ServerEntry {
  const hint = 'Name a server with `-- COMMAND ARGS…` or --url URL, or write a config with `mcpward init`.';
  if (command !== 'run' || isCi()) throw new InputError(`there is no ${DEFAULT_CONFIG} here and no target`, { hint });
  printNote(`There is no ${DEFAULT_CONFIG} here and no target, so this is a demo on the bundled lab server.\n${hint}`);
  return labEntry();
}

function withOverrides(server: ServerConfig, { lockfile, protocol, sandbox }: Flags): ServerConfig {
  const target = { ...sandboxed(server.target, sandbox), protocol: protocol ?? server.target.protocol };
  if (lockfile === undefined) return { ...server, target };
  const { settings } = server;
  const checks = { ...settings.checks, drift: settings.checks.drift ?? { mask: [] } };
  return { ...server, target, lockfile: resolve(lockfile), settings: { ...settings, checks } };
}
