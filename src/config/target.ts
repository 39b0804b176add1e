import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import type { SourceLocation } from '../core/report.js';
import type { Program, RemoteTarget, Target } from '../core/target.js';
import { isTypoOf, preview } from '../core/text.js';
import { fillStartValues } from '../launch/placeholders.js';
import { resolveSandbox } from './sandbox.js';
import type { ServerEntry } from './schema.js';

const PROGRAM_KEYS = ['args', 'env', 'cwd', 'inherit_env'] as const;
const REMOTE_KEYS = ['url', 'headers', 'auth'] as const;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;

type Refuse = (message: string, key?: string) => never;

/** The lab server of this very installation. Every file of the bundle lies beside `cli.js`. */
export function labEntry(): ServerEntry {
  return { command: process.execPath, args: [resolve(import.meta.dirname, 'cli.js'), 'lab', '--temporary'] };
}

export function resolveTarget(
  entry: ServerEntry,
  directory: string,
  locate?: (key?: string) => SourceLocation | undefined,
): Target {
  const refuse: Refuse = (message, key) => {
    throw new InputError(message, { source: locate?.(key) });
  };
  const identities = Object.entries(entry.identities ?? {}).map(([name, { env, ...credentials }]): [string, Target] => {
    // A token that the identity did not give must not reach the server in its name.
    const replaced = credentials.headers || credentials.auth ? { headers: undefined, auth: undefined } : {};
    const own = { ...entry, ...replaced, ...credentials, ...(env && { env: { ...entry.env, ...env } }) };
    const target = targetOf(own, directory, (message) => refuse(`the identity ${name}: ${message}`, 'identities'));
    return [name, target.transport === 'stdio' ? target : { ...target, isIdentity: true }];
  });
  const sandbox = resolveSandbox(entry, directory, (message) => refuse(message, 'sandbox'));
  const target = { ...targetOf(entry, directory, refuse), ...(sandbox && { sandbox }) };
  return identities.length > 0 ? { ...target, identities: Object.fromEntries(identities) } : target;
}

/** Any other `{{server.NAME}}` may be a template that the server itself fills in. */
function refuseMisspeltPlaceholders(entry: ServerEntry, refuse: Refuse): void {
  const known = ['port', 'tmpdir'];
  for (const [written, name = ''] of JSON.stringify(entry).matchAll(/\{\{\s*server\.(\w+)\s*\}\}/g)) {
    const isMeant = (each: string): boolean => each.includes(name.toLowerCase()) || isTypoOf(name, each);
    const isInUrl = entry.url?.includes(written);
    if (!known.includes(name) && (isInUrl || known.some(isMeant))) {
      refuse(`${written} is unknown; there are {{server.port}} and {{server.tmpdir}}`);
    }
  }
}

function targetOf(entry: ServerEntry, directory: string, refuse: Refuse): Target {
  const { command, protocol = 'auto', transport = entry.url === undefined ? 'stdio' : 'http' } = entry;
  refuseMisspeltPlaceholders(entry, refuse);
  const program = command === undefined ? undefined : resolveProgram({ ...entry, command }, directory);
  if (transport === 'stdio') {
    const stray = REMOTE_KEYS.find((key) => entry[key] !== undefined);
    if (stray) refuse(`"${stray}" does not apply to a server reached over stdio`, stray);
    return {
      transport,
      protocol,
      ...(program ?? refuse('a server needs "command", or "url" if it is reached over HTTP')),
    };
  }
  const stray = program ? undefined : PROGRAM_KEYS.find((key) => entry[key] !== undefined);
  if (stray) refuse(`"${stray}" does not apply to a server reached over ${transport} that has no "command"`, stray);
  if (!program && /\{\{\s*server\./.test(entry.url ?? '')) refuse('{{server.port}} needs a "command" to start', 'url');
  return { ...remoteTarget(entry, transport, refuse), ...(program && { program }) };
}

function resolveProgram(entry: ServerEntry & { command: string }, directory: string): Program {
  const { command, args = [], env = {}, cwd = '.' } = entry;
  const folder = cwd.startsWith('{{') ? cwd : resolve(directory, cwd);
  return { command, args, env, inheritEnv: entry.inherit_env || [], cwd: folder };
}

function remoteTarget(entry: ServerEntry, transport: RemoteTarget['transport'], refuse: Refuse): RemoteTarget {
  const url = entry.url ?? refuse(`a server reached over ${transport} needs "url"`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(fillStartValues(url, { port: 1 }))) {
    refuse('the URL must be complete and start with http:// or https://, as in http://localhost:3000/mcp', 'url');
  }
  // A secret pasted into a variable often ends in a line break.
  const headers = Object.entries(entry.headers ?? {}).map(([name, value]) => [name, value.trim()] as const);
  for (const [name, value] of headers) {
    if (!HEADER_NAME.test(name)) refuse(`${preview(name)} is not a valid header name`, 'headers');
    if (!HEADER_VALUE.test(value)) refuse(`the header ${name} holds a character that HTTP does not allow`, 'headers');
  }
  const { auth } = entry;
  if (auth?.client_secret !== undefined && auth.client_id === undefined)
    refuse('"client_secret" needs "client_id"', 'auth');
  if (auth?.issuer !== undefined && !/^https?:\/\/./i.test(auth.issuer))
    refuse('"issuer" must be a complete URL', 'auth');
  return {
    transport,
    url,
    headers: Object.fromEntries(headers),
    auth: auth && {
      clientId: auth.client_id,
      clientSecret: auth.client_secret,
      scope: auth.scope,
      issuer: auth.issuer,
    },
    protocol: entry.protocol ?? 'auto',
  };
}
