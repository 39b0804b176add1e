import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { LIMITS } from '../core/limits.js';
import { within } from '../core/wait.js';
import { type Command, marked, ProcessTree } from './process-tree.js';

export const SIGNAL_GRACE_MS = 500;
/** How long the end of the output and the end of the process may lie apart. */
export const DRAIN_MS = 250;

export interface ProcessExit {
  readonly code: number | null;
  readonly signal: string | null;
  /** `server`: it died unasked. `eof`: it left when its input closed. `runner`: it had to be signalled. */
  readonly cause: 'server' | 'eof' | 'runner';
}

/** `launchFailure` is the system's error code when there never was a process. */
export type ProcessEnd = ProcessExit | { readonly launchFailure: string };

export interface ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly ended: Promise<ProcessEnd>;
  /** Settles after `ended`, once its last output has been read. */
  readonly drained: Promise<unknown>;
  /** Closes its input, gives it `graceMs` to leave, and then ends it and all its descendants. */
  stop(graceMs: number): Promise<void>;
}

export function describeExit({ code, signal }: Pick<ProcessExit, 'code' | 'signal'>): string {
  return signal ? `the server was ended by ${signal}` : `the server exited with status ${code}`;
}

/** Adds to the end of standard error that is kept. */
export function appendStderr(kept: string, text: string): string {
  const all = kept + text;
  // A cut inside a word could leave the end of a secret, which redaction would not recognise.
  return all.length > LIMITS.stderrBytes ? all.slice(-LIMITS.stderrBytes).replace(/^\S+/, '') : all;
}

/** Keeps the end of what a program writes to either stream. The function that it returns gives that text. */
export function outputOf({ stdout, stderr }: ServerProcess): () => string {
  let output = '';
  for (const stream of [stdout, stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = appendStderr(output, text);
    });
  }
  return () => output;
}

export class ChildServerProcess implements ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly ended: Promise<ProcessEnd>;
  readonly drained: Promise<unknown>;
  private readonly tree: ProcessTree | undefined;
  private readonly closed: Promise<unknown>;
  private cause: ProcessExit['cause'] = 'server';
  private stopping: Promise<void> | undefined;

  constructor(given: Command) {
    const { command, args, cwd, env, mark } = marked(given);
    const child = spawn(command, [...args], {
      cwd,
      env,
      detached: process.platform !== 'win32',
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    [this.stdin, this.stdout, this.stderr] = [child.stdin, child.stdout, child.stderr];
    this.tree = child.pid === undefined ? undefined : new ProcessTree(child, child.pid, mark);
    this.closed = new Promise((resolve) => child.once('close', resolve));
    this.ended = new Promise((resolve) => {
      child.once('exit', (code, signal) => resolve({ code, signal, cause: this.cause }));
      child.on('error', (error: NodeJS.ErrnoException) => resolve({ launchFailure: error.code ?? error.message }));
    });
    // A descendant may hold the pipes open for ever.
    this.drained = this.ended.then(() => within(DRAIN_MS, this.closed));
    // A write to a dead process is reported by its exit.
    child.stdin.on('error', () => {});
  }

  stop(graceMs: number): Promise<void> {
    this.stopping ??= this.end(graceMs);
    return this.stopping;
  }

  private async end(graceMs: number): Promise<void> {
    const { tree } = this;
    this.cause = 'eof';
    tree?.survey();
    this.stdin.end();
    if (!(await within(graceMs, this.ended))) {
      this.cause = 'runner';
      tree?.signal('SIGTERM');
      await within(SIGNAL_GRACE_MS, this.ended);
    }
    tree?.kill();
    await within(SIGNAL_GRACE_MS, this.closed);
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
  }
}
