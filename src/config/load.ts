import { dirname, resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { displayPath } from '../core/files.js';
import { dig, entriesOf, isObject, type JsonObject } from '../core/json.js';
import { EnvReader } from '../input/env.js';
import { parseWith } from '../input/validate.js';
import { YamlFile } from '../input/yaml-file.js';
import { type Choice, chooseServers } from './choose.js';
import { withExtended } from './extends.js';
import { type ReplacedServer, withNeverCallOf } from './replaced-servers.js';
import { resolveSettings } from './resolve-settings.js';
import { type ConfigEntry, configSchema, type ServerEntry, serverEntrySchema } from './schema.js';
import { assembleConfig, type DeclaredServer, refuseSharedLockfile } from './servers.js';
import { type Config, DEFAULT_SETTINGS, type Settings, SOLE_SERVER } from './settings.js';
import { labEntry } from './target.js';

interface LoadOptions extends Choice {
  /** The variables that `${NAME}` reads; by default the process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly withoutSuites?: boolean;
}

/** One file of a config: the config itself, or one that it extends. */
interface Layer {
  readonly file: YamlFile;
  readonly entry: ConfigEntry;
}

const NO_SERVERS = { server: undefined, servers: undefined };

/** Reads a config, what it extends and the suites that they name. Every fault is an `InputError` with file and line. */
export async function loadConfig(path: string, options: LoadOptions = {}): Promise<Config> {
  return configFrom(new YamlFile(resolve(path)), options);
}

export async function configFrom(config: YamlFile, options: LoadOptions = {}): Promise<Config> {
  const env = new EnvReader(options.env ?? process.env);
  const files = withExtended(config, env);
  const last = files.findLast(namesServer);
  const isFleet = last !== undefined && writtenServers(last).length > 0;
  const names = isFleet ? files.flatMap(writtenServers).map(([name]) => name) : [SOLE_SERVER];
  const selection = chooseServers([...new Set(names)], options);
  const leftOut = options.withoutSuites ? { suites: undefined } : {};
  const layers = files.map((file) => {
    // A server that is not picked or is replaced may need variables that this job does not have.
    const picked = writtenServers(file)
      .filter(([name]) => isFleet && selection.picked.includes(name))
      .map(([name, entry]) => [name, isObject(entry) ? { ...entry, ...leftOut } : entry]);
    const servers = { servers: Object.fromEntries(picked), ...(file !== last && { server: undefined }) };
    return parseLayer(file, env, { ...leftOut, ...((isFleet || file !== last) && servers) });
  });
  const sole = layers.find(({ entry }) => entry.server);
  if (sole && isFleet) {
    throw new InputError('give "server" or "servers", not both', { source: sole.file.locate(['servers']) });
  }
  if (!sole && !isFleet) {
    throw new InputError('the config has no "server" or "servers"', {
      source: config.locate([]),
      hint: 'Add one, or give a target: `-- COMMAND ARGS…`, `--url URL` or `--from CLIENT_CONFIG`.',
    });
  }
  const settings = await sharedSettings(layers, env);
  refuseInheritedLockfile(files, selection.declared, settings);
  const declared: DeclaredServer[] = [];
  for (const name of selection.picked) {
    declared.push(sole ? soleServer(sole, settings) : await namedServer(name, layers, settings, env));
  }
  return assembleConfig({
    declared: isFleet ? declared : declared.map((server) => withNeverCallOf(ownServers(files, env), server)),
    selection,
    settings,
    env,
    directory: dirname(config.path),
  });
}

/**
 * Reads a config's top-level settings and leaves its servers aside, for a target or files given elsewhere.
 * `namesServer` tells whether they were written for a server of the config's own.
 */
export async function loadSettings(
  path: string,
  env: EnvReader,
  wantsSuites: (namesServer: boolean) => boolean,
): Promise<{ settings: Settings; namesServer: boolean; servers(): ReplacedServer[] }> {
  const files = withExtended(new YamlFile(resolve(path)), env);
  const hasServer = files.some(namesServer);
  const replaced = wantsSuites(hasServer) ? NO_SERVERS : { ...NO_SERVERS, suites: undefined };
  const layers = files.map((file) => parseLayer(file, env, replaced));
  return {
    settings: await sharedSettings(layers, env),
    namesServer: hasServer,
    servers: () => ownServers(files, env),
  };
}

function writtenServers(file: YamlFile): [string, unknown][] {
  return entriesOf(dig(file.value, 'servers'));
}

/** Servers that are not picked count too, or one would overwrite the pin of another. */
function refuseInheritedLockfile(files: readonly YamlFile[], names: readonly string[], { checks }: Settings): void {
  const lockfile = checks.drift?.baseline;
  if (!lockfile) return;
  const inherits = (name: string): boolean =>
    files.every(({ value }) => dig(value, 'servers', name, 'checks', 'drift') === undefined);
  const file = files.findLast(namesServer);
  refuseSharedLockfile(
    names.filter(inherits).map((name) => ({ name, lockfile, source: file?.locate(['servers', name]) })),
  );
}

function namesServer(file: YamlFile): boolean {
  return Boolean(dig(file.value, 'server')) || writtenServers(file).length > 0;
}

function ownServers(files: readonly YamlFile[], env: EnvReader): ReplacedServer[] {
  return files.flatMap((file) => {
    const named = writtenServers(file).map(([name, written]) => {
      const listOnly = { servers: { [name]: { never_call: dig(written, 'never_call') } } };
      const neverCall = parseWith(configSchema, file, env, listOnly).servers?.[name]?.never_call ?? [];
      return { name, written, neverCall };
    });
    return [{ name: SOLE_SERVER, written: dig(file.value, 'server') }, ...named];
  });
}

function parseLayer(file: YamlFile, env: EnvReader, replaced: JsonObject): Layer {
  if (file.value === null) {
    throw new InputError(`${displayPath(file.path)} is empty`, { hint: 'Write one with `mcpward init --force`.' });
  }
  if (!isObject(file.value)) return { file, entry: parseWith(configSchema, file, env) };
  // As in Compose files, keys that start with `x-` are there to hold YAML anchors.
  const keys = Object.entries({ ...file.value, ...replaced }).filter(([key]) => !key.startsWith('x-'));
  return { file, entry: parseWith(configSchema, file, env, Object.fromEntries(keys)) };
}

async function sharedSettings(layers: readonly Layer[], env: EnvReader): Promise<Settings> {
  let settings = DEFAULT_SETTINGS;
  for (const layer of layers) {
    const isExtended = layer !== layers.at(-1);
    settings = await resolveSettings(layer.entry, settings, { file: layer.file, path: [], env, isExtended });
  }
  return settings;
}

function soleServer({ file, entry: { server = 'lab' } }: Layer, settings: Settings): DeclaredServer {
  return {
    name: SOLE_SERVER,
    entry: server === 'lab' ? labEntry() : server,
    settings,
    directory: dirname(file.path),
    locate: (key) => file.locate(key ? ['server', key] : ['server']),
  };
}

/** The settings of every file that names the server add up. How to reach it is taken whole from the last that says. */
async function namedServer(
  name: string,
  layers: readonly Layer[],
  shared: Settings,
  env: EnvReader,
): Promise<DeclaredServer> {
  const path = ['servers', name];
  const saysHowToReach = (entry: ServerEntry): boolean =>
    Object.keys(entry).some((key) => key in serverEntrySchema.shape);
  let server: DeclaredServer = { name, entry: {}, settings: shared };
  for (const { file, entry: config } of layers) {
    const entry = config.servers && Object.hasOwn(config.servers, name) ? config.servers[name] : undefined;
    if (!entry) continue;
    const settings = await resolveSettings(entry, server.settings, { file, path, env });
    const locate: DeclaredServer['locate'] = (key) => file.locate(key ? [...path, key] : path);
    const isReplaced = !server.locate || saysHowToReach(entry);
    server = isReplaced ? { name, entry, settings, directory: dirname(file.path), locate } : { ...server, settings };
  }
  return server;
}
