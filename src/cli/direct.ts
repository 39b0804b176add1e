import type { Config, ServerConfig } from '../config/settings.js';
import { InputError } from '../core/errors.js';
import { writeFileAtomic } from '../core/files.js';
import { type DirectSession, openDirect } from '../engine/commands/direct.js';
import type { Capabilities } from '../protocol/connection.js';
import { TraceFile } from '../session/trace.js';
import type { Flags } from './flags.js';
import { interruptible } from './interruption.js';
import { outputsOf } from './outputs.js';
import { hideInMessages, printOutput } from './print.js';

/** Opens a session with a server, hands it to `use`, and closes the server. */
type WithSession = <Value>(
  server: ServerConfig,
  use: (direct: DirectSession) => Promise<Value>,
  capabilities?: Capabilities,
) => Promise<Value>;

/** Runs `list`, `call` or `init`: a command that talks to servers and makes no report. */
export function directCommand(
  { secrets }: Pick<Config, 'secrets'>,
  flags: Flags,
  command: (withSession: WithSession) => Promise<number>,
): Promise<number> {
  hideInMessages(secrets);
  const trace = flags.trace === undefined ? undefined : new TraceFile(flags.trace);
  return interruptible((signal) =>
    command(async (config, use, capabilities) => {
      const direct = await openDirect(config, { ...capabilities, secrets, signal, trace }, flags.as);
      hideInMessages(direct.server.secrets);
      try {
        return await use(direct);
      } finally {
        await direct.server.close();
      }
    }),
  ).finally(() => trace?.close());
}

export function soleServer({ servers }: Config, what: string): ServerConfig {
  const [server, another] = servers;
  if (server && !another) return server;
  const names = servers.map(({ name }) => name).join(', ');
  throw new InputError(`${what} is for one server`, { hint: `Pick one with --server NAME: ${names}` });
}

/** Where the one output of `list` or `call` goes, and whether it is JSON. */
export function directOutput(
  command: string,
  flags: Flags,
): { isJson: boolean; isFile: boolean; write(text: string): Promise<void> } {
  const [{ format, file } = { format: 'console' }, another] = outputsOf(flags);
  if (another || (format !== 'console' && format !== 'json')) {
    throw new InputError(`${command} has one output, which is text or, with --json, JSON`);
  }
  return {
    isJson: format === 'json',
    isFile: file !== undefined,
    write: async (text) => (file === undefined ? printOutput(text) : writeFileAtomic(file, text)),
  };
}
