import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { displayPath } from '../core/files.js';
import type { SourceLocation } from '../core/report.js';
import type { EnvReader } from '../input/env.js';
import type { ServerEntry } from './schema.js';
import { secretsOf } from './secrets.js';
import { type Config, type ServerConfig, type ServerSelection, type Settings, SOLE_SERVER } from './settings.js';
import { resolveTarget } from './target.js';

/** A server as it was written: in our config, in a client's, or on the command line. */
export interface DeclaredServer {
  readonly name: string;
  readonly entry: ServerEntry;
  readonly settings: Settings;
  /** What its relative paths start from, where that is not the config's folder. */
  readonly directory?: string;
  readonly origin?: ServerConfig['origin'];
  locate?(key?: string): SourceLocation | undefined;
}

interface ConfigParts {
  readonly declared: readonly DeclaredServer[];
  readonly selection: ServerSelection;
  readonly settings: Settings;
  readonly env: EnvReader;
  /** What relative paths start from. */
  readonly directory: string;
}

export function assembleConfig({ declared, selection, settings, env, directory }: ConfigParts): Config {
  const servers = declared.map(
    (server): ServerConfig => ({
      name: server.name,
      target: resolveTarget(server.entry, server.directory ?? directory, server.locate),
      settings: server.settings,
      lockfile: server.settings.checks.drift?.baseline ?? join(directory, lockfileName(server.name)),
      origin: server.origin,
      source: server.locate?.(),
    }),
  );
  refuseSharedLockfile(servers);
  const entries = declared.map(({ entry }) => entry);
  return { servers, selection, settings, secrets: secretsOf(entries, env) };
}

function lockfileName(server: string): string {
  const safeName = encodeURIComponent(server).replaceAll('*', '%2A');
  return server === SOLE_SERVER ? 'mcpward.lock.json' : `mcpward.${safeName}.lock.json`;
}

export function refuseSharedLockfile(servers: readonly Pick<ServerConfig, 'name' | 'lockfile' | 'source'>[]): void {
  const owners = new Map<string, string>();
  for (const { name, lockfile, source } of servers) {
    const owner = owners.get(lockfile);
    if (owner !== undefined) {
      throw new InputError(`the servers ${owner} and ${name} share the lockfile ${displayPath(lockfile)}`, {
        source,
        hint: 'Give each its own checks.drift.baseline, or leave it out to get mcpward.NAME.lock.json.',
      });
    }
    owners.set(lockfile, name);
  }
}
