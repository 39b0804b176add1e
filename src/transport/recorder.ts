import { isUtf8 } from 'node:buffer';
import { dig } from '../core/json.js';
import { EXPANDED_EXCESS, expandedSize } from '../core/json-size.js';
import { LIMITS, mebibytes } from '../core/limits.js';
import type { Log, LogEntry } from '../core/log.js';
import type { TransportKind } from '../core/target.js';
import { within } from '../core/wait.js';
import { appendStderr, describeExit, type ServerProcess } from '../launch/server-process.js';
import { parseMessage } from './json-text.js';
import type { Frame, HttpTrace, WireRecord } from './traffic.js';

/** The fixed cost of each unrequested message, so that even empty lines use up the allowance. */
const VALUES_PER_FRAME = 8;
const EXIT_LAG_MS = 500;

interface Receiver {
  /** Returns whether the frame answered a request. */
  frame(frame: Frame): boolean;
  ended(reason: string): void;
}

/**
 * How much more traffic may be stored for one server. All its links share this, since traffic is kept until the run
 * ends.
 */
export interface Allowance {
  bytes: number;
  values: number;
}

export function newAllowance(): Allowance {
  return { bytes: LIMITS.trafficBytes, values: LIMITS.jsonValues };
}

/** Keeps what one link receives, within the limits, and hands it on. */
export class Recorder {
  readonly wire: WireRecord;
  receiver: Receiver | undefined;
  /** Why nothing more can be sent, once that is so. */
  endReason: string | undefined;
  /** The process behind the link, if the runner started one. */
  watched: ServerProcess | undefined;
  private sequence = 0;
  private unrequested = 0;

  constructor(
    transport: TransportKind,
    private readonly allowance: Allowance,
    private readonly serverLog: Log,
    /** The link's number in the log. */
    readonly connection: number,
  ) {
    this.wire = { transport, frames: [], http: [], stderr: '', stderrLength: 0 };
  }

  /**
   * Whether half of the allowance is used. The other half is reserved for lists, and for one large result at a time.
   */
  get isHalfFull(): boolean {
    return this.allowance.bytes < LIMITS.trafficBytes / 2 || this.allowance.values < LIMITS.jsonValues / 2;
  }

  log(entry: LogEntry): void {
    this.serverLog.write(this.connection, entry);
  }

  /** Keeps the standard error and the exit of the process behind the link, and ends the link with it. */
  watch(server: ServerProcess): void {
    const { wire } = this;
    this.watched = server;
    // Over HTTP one process serves many links, so a link stops recording the process once the link has ended.
    const isOver = (): boolean => wire.transport !== 'stdio' && this.endReason !== undefined;
    server.stderr.setMaxListeners(0).on('data', (text: string) => {
      if (isOver()) return;
      wire.stderr = appendStderr(wire.stderr, text);
      wire.stderrLength += text.length;
    });
    void server.ended.then(async (end) => {
      if ('launchFailure' in end) {
        wire.launchFailure = end.launchFailure;
        return this.end('the command could not be started');
      }
      if (!isOver()) wire.exit = end;
      await server.drained;
      this.end(describeExit(end));
    });
  }

  /** A dying server's sockets close before its exit is seen. Until then it would be taken for alive, and not replaced. */
  async awaitLikelyExit(): Promise<void> {
    if (this.watched && this.endReason === undefined) await within(EXIT_LAG_MS, this.watched.drained);
  }

  /** Lets go of frames that no rule needs, and of the HTTP request that they answered. */
  forget(isUnwanted: (frame: Frame) => boolean, since: number, http?: HttpTrace): void {
    const { frames, http: requests } = this.wire;
    for (const frame of frames.splice(frames.findLastIndex(({ sequence }) => sequence < since) + 1)) {
      if (isUnwanted(frame)) {
        this.allowance.bytes += Buffer.byteLength(frame.text);
        this.allowance.values += (frame.size?.values ?? 0) + (dig(frame.message, 'method') ? VALUES_PER_FRAME : 0);
      } else frames.push(frame);
    }
    const position = http ? requests.lastIndexOf(http) : -1;
    if (position >= 0) requests.splice(position, 1);
  }

  nextSequence(): number {
    return ++this.sequence;
  }

  /** Counts bytes as they arrive, `unitBytes` being the size of their message so far. False once a limit is passed. */
  admit(bytes: number, unitBytes: number): boolean {
    if (this.wire.limitExceeded) return false;
    this.allowance.bytes -= bytes;
    if (unitBytes > LIMITS.messageBytes) this.cut(`a message larger than ${mebibytes(LIMITS.messageBytes)}`);
    else if (this.allowance.bytes < 0) this.cut(`more than ${mebibytes(LIMITS.trafficBytes)} of traffic`);
    return !this.wire.limitExceeded;
  }

  /** Parses text within the limits on its depth and size. */
  private parse(text: string): Pick<Frame, 'message' | 'defect' | 'size'> {
    const { values, ...parsed } = parseMessage(text, this.allowance.values);
    this.allowance.values -= values;
    if (parsed.defect === 'too-deep') this.cut(`a message nested deeper than ${LIMITS.nestingDepth} levels`);
    else if (this.allowance.values < 0) this.cut(`more than ${LIMITS.jsonValues} JSON values`);
    const length = expandedSize(parsed.message);
    if (length <= LIMITS.expandedSize) return { ...parsed, size: { values, expandedSize: length } };
    this.cut(`a message of ${EXPANDED_EXCESS}`);
    return {};
  }

  record(bytes: Buffer, http?: HttpTrace, text = bytes.toString()): void {
    if (this.wire.limitExceeded) return;
    this.log({ kind: 'received', text });
    const frame: Frame = {
      sequence: this.nextSequence(),
      text,
      ...this.parse(text),
      ...(isUtf8(bytes) ? {} : { defect: 'invalid-utf8' }),
      ...(http && { http }),
    };
    this.wire.frames.push(frame);
    if (this.receiver?.frame(frame)) this.unrequested = 0;
    else this.countUnrequested(1);
  }

  /** A flood is a run of messages with no answer among them. The count starts again at each answer. */
  countUnrequested(count: number): void {
    this.unrequested += count;
    this.allowance.values -= count * VALUES_PER_FRAME;
    if (this.unrequested > LIMITS.unrequestedMessages) {
      this.cut(`more than ${LIMITS.unrequestedMessages} messages that answer no request`);
    } else if (this.allowance.values < 0) this.cut(`more than ${LIMITS.jsonValues} JSON values`);
  }

  end(reason: string): void {
    if (this.endReason !== undefined) return;
    this.endReason = reason;
    this.receiver?.ended(reason);
  }

  /** Ends the link because a limit was passed. */
  cut(excess: string): void {
    this.wire.limitExceeded ??= excess;
    this.end(`the server sent ${excess}`);
  }
}
