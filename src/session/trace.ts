import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { displayPath, redirectedDescriptor } from '../core/files.js';
import { tryParseJson } from '../core/json.js';
import { LIMITS, mebibytes } from '../core/limits.js';
import type { LogEvent } from '../core/log.js';
import type { Redactor } from '../core/redact.js';
import { escapeInvisible } from '../core/text.js';
import { VERSION } from '../core/version.js';

const TRACE_VERSION = 1;

/** Writes the events of a command's servers as JSON Lines. Each line is on disk at once, so a killed run leaves them. */
export class TraceFile {
  private descriptor: number | undefined;
  private readonly redirected: number | undefined;
  private size = 0;
  private failure: InputError | undefined;
  private readonly stopper = new AbortController();
  /** Fires once a line could not be written. That stops the command, whose trace would be incomplete. */
  readonly failed: AbortSignal = this.stopper.signal;

  constructor(private readonly path: string) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      this.redirected = redirectedDescriptor(path);
      // A trace holds whole results, which may be private.
      this.descriptor = this.redirected ?? openSync(path, 'w', 0o600);
    } catch (error) {
      throw this.error(messageOf(error));
    }
    this.append(JSON.stringify({ traceVersion: TRACE_VERSION, mcpwardVersion: VERSION }));
  }

  write(server: string, { time, connection, ...entry }: LogEvent, redactor: Redactor): void {
    const head = { time: new Date(time).toISOString(), server, connection };
    if (!('text' in entry)) {
      this.append(redactor.text(JSON.stringify({ ...head, ...entry })));
      return;
    }
    const text = redactor.text(entry.text);
    const start = JSON.stringify({ ...head, kind: entry.kind }).slice(0, -1);
    // A message goes in as it came, so that long integers and repeated keys show. Its line breaks are mere spacing.
    const isMessage = entry.kind !== 'stderr' && /^\s*[[{]/.test(text) && tryParseJson(text) !== undefined;
    this.append(
      `${start},${isMessage ? `"message":${text.replace(/[\n\r\t]/g, ' ')}` : `"text":${JSON.stringify(text)}`}}`,
    );
  }

  /** Throws if any line could not be written. */
  close(): void {
    if (this.descriptor !== undefined && this.redirected === undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    if (this.failure !== undefined) throw this.failure;
  }

  private append(line: string): void {
    if (this.descriptor === undefined || this.failure !== undefined) return;
    const bytes = Buffer.from(`${escapeInvisible(line)}\n`);
    this.size += bytes.length;
    try {
      if (this.size <= LIMITS.traceBytes) writeFileSync(this.descriptor, bytes);
      else this.fail(`it ends at the limit of ${mebibytes(LIMITS.traceBytes)}`);
    } catch (error) {
      this.fail(messageOf(error));
    }
  }

  private fail(cause: string): void {
    this.failure = this.error(cause);
    // The message that is being logged must be on its way before its connection closes.
    queueMicrotask(() => this.stopper.abort(this.failure));
  }

  private error(cause: string): InputError {
    return new InputError(`cannot write the trace ${displayPath(this.path)}: ${cause}`);
  }
}
