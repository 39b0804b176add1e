// A target on the command line replaces a config's servers, but keeps their `never_call` lists and their sandbox.

import { dig, jsonEqual } from '../core/json.js';
import type { DeclaredServer } from './servers.js';

/** One of a config's own servers. */
export interface ReplacedServer {
  readonly name: string;
  /** As written: neither validated nor expanded. */
  readonly written: unknown;
  /** Absent for a sole `server`, whose list is the config's own. */
  readonly neverCall?: readonly string[];
}

function hasSameCommandOrUrl({ written }: ReplacedServer, { entry }: DeclaredServer): boolean {
  return (['command', 'args', 'url'] as const).every((key) => jsonEqual(dig(written, key) ?? [], entry[key] ?? []));
}

/** One program can be started in many ways, so a server that matches none of the replaced ones gets all their lists. */
export function withNeverCallOf(replaced: readonly ReplacedServer[], server: DeclaredServer): DeclaredServer {
  const named = replaced.filter(({ neverCall }) => neverCall);
  const twins = named.filter((each) => hasSameCommandOrUrl(each, server)).map(({ name }) => name);
  const kept = named.filter(({ name }) => twins.length === 0 || name === server.name || twins.includes(name));
  const neverCall = [...server.settings.neverCall, ...kept.flatMap((each) => each.neverCall ?? [])];
  return { ...server, settings: { ...server.settings, neverCall } };
}

/** A command that matches none of the replaced servers may be a newer version of one, so it is sandboxed if all are. */
export function isSandboxedBy(replaced: readonly ReplacedServer[], server: DeclaredServer): boolean {
  if (server.entry.command === undefined) return false;
  const isSandboxed = ({ written }: ReplacedServer): boolean => Boolean(dig(written, 'sandbox'));
  const isOfClient = server.origin === 'client';
  const same = replaced.filter(
    (each) => hasSameCommandOrUrl(each, server) || (isOfClient && each.name === server.name),
  );
  if (same.length > 0 || isOfClient) return same.some(isSandboxed);
  const programs = replaced.filter(({ written }) => dig(written, 'command') !== undefined);
  return programs.length > 0 && programs.every(isSandboxed);
}
