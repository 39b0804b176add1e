import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import writeAtomically from 'write-file-atomic';
import { attempt, InputError, messageOf } from '../core/errors.js';
import { readTextFile } from '../core/files.js';
import { dig } from '../core/json.js';
import { userFolder } from '../core/user-folder.js';
import type { Authority } from './authority.js';
import { withoutFinalSlash } from './discovery.js';
import type { OAuthClient, Token } from './token.js';

const LOGIN_VERSION = 1;
const REQUIRED_TEXTS = ['authority.issuer', 'authority.resource', 'client.client_id', 'token.value'];
/** The holder of a lock touches it far more often than this, so an older one was left by a process that died. */
const STALE_LOCK_MS = 10_000;

/** What `mcpward login` keeps for one server. */
export interface Login {
  readonly authority: Authority;
  readonly client: OAuthClient;
  /** Set for a client that the user named, which the next login then uses again. */
  readonly given?: { readonly redirectUri?: string };
  readonly token: Token;
  /** What the server has since asked for, and the token lacks. */
  readonly missingScope?: string;
}

function fileFor(folder: string, key: readonly unknown[]): string {
  return join(userFolder('config'), folder, createHash('sha256').update(key.join('\n')).digest('hex').slice(0, 32));
}

function keyOf({ origin, pathname, search }: URL): string {
  return `${origin}${withoutFinalSlash(pathname)}${search}`;
}

export function loginFile(server: URL): string {
  return `${fileFor('logins', [keyOf(server)])}.json`;
}

export function readLogin(server: URL): Login | undefined {
  const file = loginFile(server);
  if (!existsSync(file)) return undefined;
  const refusal = (problem: string): InputError =>
    new InputError(`the login in ${file} ${problem}`, {
      hint: '`mcpward login` replaces it, and `logout` removes it.',
    });
  const text = readTextFile(file);
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    // The parser's message would quote the tokens.
    throw refusal('is not valid JSON');
  }
  if (dig(stored, 'loginVersion') !== LOGIN_VERSION) throw refusal('is in a format that this version does not know');
  if (dig(stored, 'server') !== keyOf(server)) throw refusal('is for another server');
  const missing = REQUIRED_TEXTS.find((path) => typeof dig(stored, ...path.split('.')) !== 'string');
  if (missing) throw refusal(`has no ${missing}`);
  return stored as Login;
}

export function writeLogin(server: URL, login: Login): void {
  const stored = { loginVersion: LOGIN_VERSION, server: keyOf(server), ...login };
  writePrivately(loginFile(server), JSON.stringify(stored, null, 2));
}

/** Runs `work` while no other process, and no other run in this one, works on the server's login. */
export async function lockLogin<Result>(server: URL, work: () => Promise<Result>): Promise<Result> {
  const lock = `${loginFile(server)}.lock`;
  while (!takeLock(lock)) await setTimeout(25);
  const heartbeat = setInterval(() => existsSync(lock) && utimesSync(lock, new Date(), new Date()), 1000);
  const release = (): void => rmSync(lock, { recursive: true, force: true });
  process.once('exit', release);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    process.off('exit', release);
    release();
  }
}

function takeLock(lock: string): boolean {
  try {
    mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    const held = statSync(lock, { throwIfNoEntry: false });
    if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_LOCK_MS) setAside(lock, held.mtimeMs);
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST' && statSync(dirname(lock)).isDirectory()) return false;
    throw new InputError(`cannot write in ${dirname(lock)}: ${messageOf(error)}`);
  }
}

/**
 * Moves a dead process's lock out of the way. Another process may have done so already, and hold a new lock. A rename
 * onto a folder that is not empty fails, so that one is left alone.
 */
function setAside(lock: string, modifiedAt: number): void {
  attempt(() => {
    writeFileSync(join(lock, 'stale'), '');
    renameSync(lock, `${lock}.${modifiedAt}`);
  });
}

function issuerFile(server: URL, client: OAuthClient): string {
  return fileFor('issuers', [keyOf(server), client.client_id, client.client_secret]);
}

/** The authorization server that last accepted this client's secret for this server. */
export function readKnownIssuer(server: URL, client: OAuthClient): string | undefined {
  const file = issuerFile(server, client);
  return existsSync(file) ? readTextFile(file).trim() : undefined;
}

export function rememberIssuer(server: URL, client: OAuthClient, issuer: string): void {
  try {
    if (readKnownIssuer(server, client) !== issuer) writePrivately(issuerFile(server, client), issuer);
  } catch {
    // A CI job may have no home folder to write to. Its lockfile pins the issuer.
  }
}

function writePrivately(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeAtomically.sync(file, `${text}\n`, { mode: 0o600 });
}
