import { canonicalJson, jsonEqual } from '../core/json.js';
import { clip, clipStart } from '../core/text.js';
import { runWithin } from '../core/time-limit.js';
import { estimateTokens } from '../core/tokens.js';
import { isToolError, succeeded } from '../session/call.js';
import { describeRefusal, errorInSuccess, obstacleOf, stringsIn, textsOf, worked } from './answer.js';
import { Caller, type CallerOptions, MAX_KEPT_LENGTH, type SendOptions } from './caller.js';
import type { Candidates, GeneratorOptions } from './candidates.js';
import { changed, Generator } from './generator.js';
import { isAddress } from './harmless.js';
import type { Call, Found, Input, Thing } from './input.js';
import type { Operation } from './operation.js';
import { givenNames, newIdsIn } from './ownership.js';
import type { Excerpt, Observation, Obstacle, Reached, Reproduction, StoredCall, Symptom } from './record.js';
import { type ScenarioOptions, type Step, scenarioText } from './scenario.js';
import { toStored } from './stored.js';
import { digestOf } from './view.js';
import { SAMPLE_FILE, type Workspace } from './workspace.js';

/** For a tool that reaches the open world, or of a remote server. A second try to confirm a finding is extra. */
const FEW_CALLS = 3;
const KEPT_SUCCESSES = 3;
const MAX_REACHED_LENGTH = 8 * 1024 * 1024;
/** Enough on each side of an excerpt that no secret in the report's shorter quote is cut in two. */
const EXCERPT_MARGIN = 2000;
/** After a result of this many characters, more of the same would only use up the time. */
const HUGE_LENGTH = 1_000_000;
const CLEAN_UP_SHARE = 0.2;
/** Enough to say what went unexplored, however small the budget. */
const SHORTEST_WORK_MS = 250;

/** A call that got no answer in the time that was first allowed. */
export interface Unanswered {
  readonly call: Call;
  /** The server then answered no other request either. */
  readonly isStuck: boolean;
  /** The tool's last refused call, which may have kept a lock. */
  readonly after?: Input;
}

/** What has been learnt of one operation. */
export interface History {
  calls: number;
  spentMs: number;
  /** How many calls that may change state had worked by its latest call. */
  changesSeen?: number;
  /** The arguments that were sent, as canonical JSON. */
  readonly tried: Set<string>;
  /** The URIs in its results that have been read. */
  readonly linksRead: Set<string>;
  firstInput?: Input;
  /** The first input that worked. */
  good?: Input;
  /** Of what that input returned the first time. */
  firstDigest?: string;
  /** No input could be made for it. */
  lacksInput?: boolean;
  /** It ran as a task, so each further call would take long. */
  isTask?: boolean;
  keptSuccesses: number;
  obstacle?: Obstacle;
  refusal?: string;
  unanswered?: Unanswered;
  largest?: { readonly input: Input; readonly length: number; readonly tokens: number };
}

export interface ExplorerOptions extends CallerOptions, GeneratorOptions {
  /** The time that the calls to one operation may take. */
  readonly operationBudgetMs: number;
  readonly onCall?: (call: Call) => void;
}

/** Calls operations with generated inputs, and remembers what came of it. */
export class Explorer {
  readonly caller: Caller;
  readonly generator: Generator;
  readonly candidates: Candidates;
  readonly workspace: Workspace;
  readonly reached: Reached[] = [];
  readonly tried: StoredCall[] = [];
  readonly refused: Input[] = [];
  readonly observations: Observation[] = [];
  readonly checked = new Set<Symptom>();
  readonly things: Thing[] = [];
  /** Creations that succeeded, in words that only sound like a refusal. */
  readonly unsureCreations: Input[] = [];
  /** How long a call is waited for at first, so that one slow tool leaves time for the others. */
  patienceMs: number;
  private readonly histories = new Map<Operation, History>();
  private reachedLength = 0;
  private changes = 0;

  constructor(readonly options: ExplorerOptions) {
    this.caller = new Caller(options);
    this.generator = new Generator(options);
    this.candidates = this.generator.candidates;
    this.workspace = options.workspace;
    this.patienceMs = Math.min(options.callMs, Math.ceil(options.budgetMs / 4));
  }

  historyOf(operation: Operation): History {
    const history = this.histories.get(operation) ?? {
      calls: 0,
      spentMs: 0,
      tried: new Set(),
      linksRead: new Set(),
      keptSuccesses: 0,
    };
    this.histories.set(operation, history);
    return history;
  }

  /** The first input that worked, of each operation that has one. */
  get workingInputs(): Input[] {
    return [...this.histories.values()].flatMap(({ good }) => good ?? []);
  }

  hasChangedSince(operation: Operation): boolean {
    return this.historyOf(operation).changesSeen !== this.changes;
  }

  isSparing(operation: Operation): boolean {
    if (this.candidates.isContained || this.options.isProbing) return false;
    return this.caller.isRemote || operation.hint('openWorldHint') === true;
  }

  isOutOfTime(operation: Operation): boolean {
    return this.historyOf(operation).spentMs >= this.options.operationBudgetMs;
  }

  /** Whether the operation may get another call that only looks for faults. */
  mayCall(operation: Operation): boolean {
    const { calls, unanswered, largest, isTask, good } = this.historyOf(operation);
    if ((largest && largest.length > HUGE_LENGTH) || (isTask && good)) return false;
    // A tool that was allowed for only reading, and does not, is left alone.
    if (operation.permission === 'read-only' && this.hasObserved(operation, 'not-read-only')) return false;
    if (this.caller.isOver || unanswered || this.isOutOfTime(operation)) return false;
    return !this.isSparing(operation) || calls < FEW_CALLS;
  }

  /** Runs work whose size the server's declarations decide. It gives `undefined` when the time is up. */
  compute<Value>(work: () => Value): Value | undefined {
    const { server } = this.options;
    const budgetMs = this.caller.remainingMs + this.caller.reservedMs + this.caller.heldMs;
    return (
      budgetMs < server.remainingMs ? runWithin(Math.max(budgetMs, SHORTEST_WORK_MS), work) : server.tryCompute(work)
    )?.value;
  }

  async prepare({ parameters }: Operation): Promise<void> {
    if (parameters.some(isAddress)) await this.workspace.listen();
  }

  async call(input: Input, options: SendOptions = {}): Promise<Call | undefined> {
    const { operation, args, kind } = input;
    const history = this.historyOf(operation);
    const [startedAt, connections] = [performance.now(), this.workspace.listener?.connections];
    // A first wait must not run into the time that is held for second ones.
    const { heldMs, remainingMs } = this.caller;
    const timeoutMs = heldMs > 0 ? Math.min(this.patienceMs, Math.max(Math.ceil(remainingMs), 100)) : this.patienceMs;
    const sendOptions = { timeoutMs, irregular: kind === 'invalid', ...options };
    const result = await this.caller.send(operation.request(args), sendOptions);
    history.spentMs += performance.now() - startedAt;
    if (!result) return undefined;
    history.calls++;
    history.changesSeen = this.changes;
    history.isTask ||= result.isTask;
    history.firstInput ??= input;
    history.tried.add(canonicalJson(args));
    const call = { ...result, input, reachedListener: this.workspace.listener?.connections !== connections };
    this.options.onCall?.(call);
    const isTelling = history.calls === 1 || (!history.good && worked(call));
    if (isTelling && operation.subject.kind === 'tool') this.tried.push(toStored(input, this.workspace));
    if (kind === 'valid' && worked(call)) return this.remember(call, history);
    if (kind === 'valid' && isToolError(call) && operation.action === 'read') this.refused.push(input);
    // It may have been created all the same.
    if (kind === 'valid' && operation.action === 'create' && call.outcome === 'timeout') this.addThing(call);
    if (operation.action === 'create' && succeeded(call) && !errorInSuccess(call) && kind === 'valid')
      this.unsureCreations.push(input);
    if (!history.good) {
      history.obstacle = obstacleOf(call);
      history.refusal = describeRefusal(call);
    }
    return call;
  }

  /** The input, with a new thing in place of each that has been deleted, or lost in a restart. */
  async refreshed(input: Input): Promise<Input> {
    let fresh = input;
    for (const { parameter, found } of input.uses) {
      const { thing } = found;
      const isLost = (each?: Thing): boolean => !each || each.isDeleted || each.restarts !== this.caller.restarts;
      if (!thing || !isLost(thing)) continue;
      if (isLost(thing.successor)) thing.successor = (await this.call(await this.refreshed(thing.creation)))?.thing;
      const renamed = thing.successor?.names[thing.names.indexOf(found)];
      if (!renamed) continue;
      const value = parameter.accepts(renamed.value) ? renamed.value : String(renamed.value);
      fresh = { ...changed(fresh, parameter, { value, found: renamed }), parameter: input.parameter };
    }
    return fresh;
  }

  hasObserved({ subject }: Operation, symptom: Symptom): boolean {
    return this.observations.some((each) => each.subject === subject && each.symptom === symptom);
  }

  /** How to see again what a call showed. `steps` end with that call. */
  reproduce(
    call: Call,
    account: string,
    steps: readonly Step[],
    options: ScenarioOptions & { excerpt?: Excerpt },
  ): Reproduction {
    const { operation, args } = call.input;
    const samples = stringsIn(steps.map(({ input }) => input.args)).filter(({ text }) => SAMPLE_FILE.test(text));
    const notes = [
      ...new Set(samples.map(({ text }) => `First create ${JSON.stringify(text)}.`)),
      ...(options.notes ?? []),
    ];
    const port = this.workspace.listener?.port;
    const withListener = ({ expect, ...step }: Step): Step => {
      if (step.input !== call.input || !call.reachedListener || options.port) return { ...step, expect };
      return { ...step, expect: { ...(expect !== 'success' && expect), canary_reached: true } };
    };
    return {
      subject: operation.subject,
      account,
      args,
      sent: call.exchange.sent,
      // The log of a call that worked explains nothing, and may hold its data.
      stderr: worked(call) ? '' : call.stderr,
      excerpt: options.excerpt && narrowed(options.excerpt),
      suite: steps.length > 0 ? scenarioText(steps.map(withListener), { port, ...options, notes }) : undefined,
    };
  }

  private remember(answered: Call, history: History): Call {
    const { input } = answered;
    const { operation, args, uses } = input;
    const call = operation.action === 'create' ? { ...answered, thing: this.addThing(answered) } : answered;
    for (const { found } of uses)
      if (found.thing && operation.deletesWhatIsMadeBy(found.thing.creation.operation)) found.thing.isDeleted = true;
    if (operation.action !== 'read') this.changes++;
    history.good ??= input;
    history.obstacle = undefined;
    const length = call.exchange.response?.text.length ?? 0;
    if (operation.action === 'read' && length <= HUGE_LENGTH) history.firstDigest ??= digestOf(call);
    if (history.keptSuccesses++ < (operation.action === 'read' ? KEPT_SUCCESSES : 1)) {
      const isKept = length <= MAX_KEPT_LENGTH && this.reachedLength + length <= MAX_REACHED_LENGTH;
      if (isKept) this.reachedLength += length;
      this.reached.push({
        request: operation.request(args),
        stored: toStored(input, this.workspace),
        result: isKept ? call.result : undefined,
        durationMs: call.durationMs,
        onlyReads:
          operation.action === 'read' && (operation.subject.kind !== 'tool' || operation.permission === 'read-only'),
        isSparing: this.isSparing(operation),
        isRepeatable: length <= HUGE_LENGTH && !call.isTask && !uses.some(({ found }) => found.thing),
      });
    }
    this.measure(call, history);
    return call;
  }

  private addThing(call: Call): Thing {
    const { pool } = this.candidates;
    const names: Found[] = [];
    const thing = { creation: call.input, names, restarts: this.caller.restarts, isDeleted: false };
    const ids = newIdsIn(call, call.input, pool);
    const isRepeat = ({ creation }: Thing): boolean =>
      creation.operation === call.input.operation && jsonEqual(creation.args, call.input.args);
    const same =
      ids.length === 0 &&
      this.things.find((each) => !each.isDeleted && each.restarts === thing.restarts && isRepeat(each));
    if (same) return same;
    names.push(...[...ids, ...givenNames(call.input)].map((found) => ({ ...found, thing })));
    pool.add(names);
    this.things.push(thing);
    this.caller.reservedMs = Number.isFinite(this.options.budgetMs) ? CLEAN_UP_SHARE * this.options.budgetMs : 0;
    return thing;
  }

  private measure(call: Call, history: History): void {
    const texts = textsOf(call).map(({ text }) => text);
    const text = texts.length > 0 ? texts.join('\n') : (JSON.stringify(call.result?.structuredContent) ?? '');
    const { length } = text;
    if (length > (history.largest?.length ?? -1))
      history.largest = { input: call.input, length, tokens: estimateTokens(text) };
  }
}

function narrowed({ text, start, end }: Excerpt): Excerpt {
  const before = clipStart(text.slice(0, start), EXCERPT_MARGIN);
  const rest = clip(text.slice(start), end - start + EXCERPT_MARGIN);
  return { text: before + rest, start: before.length, end: before.length + end - start };
}
