import type { ServerConfig } from '../../config/settings.js';
import { anySignal } from '../../core/wait.js';
import { ServerUnderTest } from '../../session/server-under-test.js';
import type { Session } from '../../session/session.js';
import type { TraceFile } from '../../session/trace.js';
import { withPinnedIssuer } from './pinned-issuer.js';

/** What the servers of one command share. */
export interface LaunchOptions {
  readonly secrets: readonly string[];
  /** `performance.now()` at the start of the run: `run_ms` counts from there for every server. */
  readonly startedAt?: number;
  readonly signal?: AbortSignal;
  readonly trace?: TraceFile;
  readonly keepsTraffic?: boolean;
}

/** A server whose first session is on its way. */
export interface Launch {
  readonly server: ServerUnderTest;
  readonly connecting: Promise<Session>;
  readonly declaresElicitation: boolean;
}

export function serverUnderTest(config: ServerConfig, options: LaunchOptions): ServerUnderTest {
  const { timeouts, neverCall } = config.settings;
  const { trace } = options;
  const signal = anySignal(options.signal, trace?.failed);
  const server = new ServerUnderTest({ ...options, target: withPinnedIssuer(config), timeouts, neverCall, signal });
  if (trace) server.log.subscribe((event) => trace.write(config.name, event, server.redactor));
  return server;
}

export function launch(config: ServerConfig, options: LaunchOptions, declaresElicitation: boolean): Launch {
  const server = serverUnderTest(config, options);
  const connecting = server.connect({ elicitation: declaresElicitation });
  // It may fail before its caller gets round to waiting for it.
  connecting.catch(() => {});
  return { server, connecting, declaresElicitation };
}
