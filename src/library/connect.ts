import type { Config } from '../config/settings.js';
import { ConnectionError, InputError } from '../core/errors.js';
import { sandboxed } from '../core/target.js';
import { incompleteness } from '../engine/checks/declarations.js';
import { openDirect, withoutSecrets } from '../engine/commands/direct.js';
import { type CallRequest, describeCall } from '../session/call.js';
import { TraceFile } from '../session/trace.js';
import { declaredSurface } from '../surface/surface.js';
import type { Call, CallOptions, ConnectOptions, Session } from './types.js';

export async function connectTo({ servers, secrets }: Config, options: ConnectOptions): Promise<Session> {
  const [config, another] = servers;
  if (!config || another)
    throw new InputError('connect is for one server', { hint: 'Pick one with the option `servers` of loadConfig.' });
  const { signal, as: identity, neverCall = [] } = options;
  const settings = { ...config.settings, neverCall: [...config.settings.neverCall, ...neverCall] };
  const trace = options.trace === undefined ? undefined : new TraceFile(options.trace);
  const opening = openDirect(
    { ...config, settings, target: sandboxed(config.target, options.sandbox) },
    { secrets, signal, trace, elicitation: true },
    identity,
  );
  const { server, session } = await opening.catch((error) => {
    trace?.close();
    throw error;
  });
  const rethrow = (error: unknown): never => {
    throw withoutSecrets(error, server);
  };
  const refuseIfClosed = (): void => {
    trace?.failed.throwIfAborted();
    if (server.signal.aborted) throw new ConnectionError('The session is closed.');
  };
  const list = async (): ReturnType<typeof session.list> => {
    refuseIfClosed();
    await session.revive().catch(rethrow);
    return session.list();
  };
  let listed: Promise<unknown> | undefined;

  const send = async (
    request: Omit<CallRequest, 'permission'>,
    { timeoutMs, elicit }: CallOptions = {},
  ): Promise<Call> => {
    refuseIfClosed();
    // A tool's declaration says which of its arguments go in headers too.
    listed ??= list();
    await listed;
    const call = await session.call({ ...request, permission: 'named' }, { timeoutMs, elicit }).catch(rethrow);
    if (call.outcome === 'blocked')
      return { outcome: 'blocked', summary: call.reason, durationMs: 0, progress: [], stderr: '' };
    const { outcome, result, error, durationMs, progress, exchange } = call;
    const [summary, stderr] = [server.redactor.text(describeCall(call)), server.redactor.text(call.stderr)];
    return { outcome, result, error, summary, httpStatus: exchange.http?.status, durationMs, progress, stderr };
  };

  return {
    list: async () => {
      const listing = list();
      listed ??= listing;
      const gap = incompleteness(await listing);
      return gap ? rethrow(new ConnectionError(gap)) : declaredSurface(await listing);
    },
    call: (name, args = {}, callOptions) => send({ kind: 'tool', name, args }, callOptions),
    getPrompt: (name, args = {}, callOptions) => send({ kind: 'prompt', name, args }, callOptions),
    readResource: (name, callOptions) => send({ kind: 'resource', name }, callOptions),
    close: () => server.close().finally(() => trace?.close()),
  };
}
