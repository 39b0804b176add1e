import { ConnectionError } from '../../core/errors.js';
import { jsonEqual } from '../../core/json.js';
import { preview } from '../../core/text.js';
import type { Reached } from '../../explore/record.js';
import { describeReply } from '../../protocol/describe.js';
import { RATE_LIMITED } from '../../protocol/rate-limit.js';
import { type CallRequest, isBreakdown, succeeded } from '../../session/call.js';
import { toolsOf } from '../../surface/surface.js';
import type { Driver, DriverContext } from '../driver.js';
import { explorer } from '../explore.js';
import { cancellation, concurrentSessions, overlappingCalls } from './concurrency.js';
import { type Experiment, runExperiment, type Verdict } from './experiment.js';
import {
  endsAsAlone,
  type Failure,
  failureOf,
  Harness,
  Interruption,
  MADE_UP_CALL,
  nameOf,
  type Sample,
} from './harness.js';
import { longRequest, nonAsciiText, omittedArguments, requestMeta, taskCall } from './requests.js';

const MOST_TOOLS = 4;
const SAMPLES_PER_TOOL = 2;
/** Samples are made several times each, so no more are taken once they add up to this. */
const SAMPLING_MS = 1000;

/** By the name of the rule that reports each. Those that may leave the server broken come last. */
const EXPERIMENTS = {
  'request-meta': requestMeta,
  'omitted-arguments': omittedArguments,
  'task-call': taskCall,
  'long-request': longRequest,
  'non-ascii': nonAsciiText,
  'overlapping-calls': overlappingCalls,
  cancellation,
  'concurrent-sessions': concurrentSessions,
} satisfies Record<string, (harness: Harness) => Experiment | undefined>;

export type Usage = keyof typeof EXPERIMENTS | 'repeated-call';
export type ClientUse = Partial<Record<Usage, Verdict>>;

const NO_CALL: Verdict = { kind: 'inapplicable', reason: 'There was no call to try it with' };

async function sampleMadeUp(harness: Harness): Promise<Sample | undefined> {
  if (toolsOf(harness.session.surface).length === 0 || harness.connection.hasLost('tools/call')) return undefined;
  const alone = await harness.send(MADE_UP_CALL, 0, { checkAlive: true });
  return alone.exchange.response && !isBreakdown(alone) ? { request: MADE_UP_CALL, alone } : undefined;
}

function chooseCalls(reached: readonly Reached[]): Reached[] {
  const usable = reached.filter(
    ({ request, onlyReads, isRepeatable }) => request.kind === 'tool' && onlyReads && isRepeatable,
  );
  const distinct = new Map(usable.map((call) => [JSON.stringify([call.request.name, call.request.args]), call]));
  const cheap = [...distinct.values()].filter(({ isSparing, result }) => !isSparing && result);
  if (cheap.length === 0) return usable.slice(0, 1);
  const names = [...new Set(cheap.map(({ request }) => request.name))].slice(0, MOST_TOOLS);
  return names.flatMap((name) => cheap.filter(({ request }) => request.name === name).slice(0, SAMPLES_PER_TOOL));
}

/** In a new process or session, whether the call works once and then no more: at once, or after a refused call. */
async function failsSecondTime(harness: Harness, { request, durationMs }: Reached): Promise<Failure | undefined> {
  const failureAfter = async (refused?: CallRequest): Promise<Failure | undefined> => {
    if (refused) await harness.send(refused, durationMs);
    const call = await harness.send(request, durationMs);
    if (succeeded(call)) return undefined;
    await harness.session.restart();
    const when = refused
      ? `After ${nameOf({ request: refused })} with ${preview(refused.args)} was refused`
      : 'Right after the same call had succeeded';
    return failureOf(when, { request }, call);
  };
  const works = async (): Promise<boolean> => succeeded(await harness.send(request, durationMs));
  await harness.session.restart();
  if (!(await works())) return undefined;
  const atOnce = await failureAfter();
  if (atOnce) return atOnce;
  // The path of an error may keep a lock, or leave a transaction open.
  for (const refused of harness.context.recordsOf(explorer)[0]?.refused ?? [])
    if (await failureAfter(refused)) return (await works()) ? failureAfter(refused) : undefined;
  return undefined;
}

/** Makes the explorer's successful calls once more. Those that succeed again become the samples. */
async function repeatCalls(harness: Harness, calls: readonly Reached[]): Promise<Verdict> {
  const failed: Reached[] = [];
  for (const reached of calls) {
    if (harness.samples.reduce((sum, { alone }) => sum + alone.durationMs, 0) > SAMPLING_MS) break;
    const { request, result, durationMs, isSparing } = reached;
    const alone = await harness.send(request, durationMs);
    const isStable = jsonEqual(result?.content, alone.result?.content);
    if (succeeded(alone)) harness.samples.push({ request, alone, isSparing, isStable });
    else failed.push(reached);
    if (isBreakdown(alone)) break;
  }
  const [suspect] = failed;
  if (!suspect) return calls.length > 0 ? { kind: 'passed' } : NO_CALL;
  // The other era has a process of its own, which may not hold the data that the call names.
  const mayBeTried = !suspect.isSparing && harness.context.recordsOf(clientUse).length === 0;
  const failure = mayBeTried ? await failsSecondTime(harness, suspect) : undefined;
  if (!failure) return NO_CALL;
  // Whether a tool works now depends on what came before it, so none can serve as a sample.
  harness.samples.length = 0;
  return { kind: 'failed', failure };
}

function refusedMeta({ server }: DriverContext): Verdict | undefined {
  const { refused, control } = server.dialer.progressTokens.refusal ?? {};
  if (!refused || !control) return undefined;
  const message = `The server refuses tool calls that carry _meta: with a progress token a call got ${describeReply(refused)}, and without one ${describeReply(control)}`;
  return { kind: 'failed', failure: { message, exchange: refused } };
}

/** Uses the server as real clients do, with the valid calls that the explorer found. */
export const clientUse: Driver<ClientUse> = {
  stage: 'explore',
  inEachEra: true,
  async run(context) {
    const harness = new Harness(context);
    const [exploration] = context.recordsOf(explorer);
    const record: ClientUse = { 'request-meta': refusedMeta(context) };
    let stop = exploration?.stop === 'rate-limit' ? RATE_LIMITED : undefined;
    if (context.options.dryRun) stop = 'this is a dry run';
    const attempt = async (work: () => Promise<Verdict>): Promise<Verdict> => {
      try {
        if (stop !== undefined) throw new Interruption(stop);
        const verdict = await work();
        if (verdict.kind === 'failed' && verdict.isFinal) stop = 'the server has stopped working';
        return verdict;
      } catch (error) {
        // The next rule to need the server ends the run. The verdicts so far are kept.
        if (error instanceof ConnectionError)
          return { kind: 'skipped', reason: 'The server could not be reached again' };
        if (!(error instanceof Interruption)) throw error;
        if (error.isFinal) stop = error.message;
        return { kind: 'skipped', reason: `Not checked, because ${error.message}` };
      }
    };
    record['repeated-call'] = await attempt(async () => {
      const verdict = await repeatCalls(harness, chooseCalls(exploration?.reached ?? []));
      if (harness.cheapSamples.length === 0) harness.madeUp = await sampleMadeUp(harness);
      return verdict;
    });
    for (const [usage, design] of Object.entries(EXPERIMENTS) as [
      Usage,
      (harness: Harness) => Experiment | undefined,
    ][]) {
      if (!context.isSelected(`compliance/${usage}`)) continue;
      record[usage] ??= await attempt(async () => {
        if (usage === 'cancellation' && record['overlapping-calls']?.kind === 'failed') {
          throw new Interruption('a cancelled call overlaps the next, and calls that overlap fail');
        }
        const experiment = design(harness);
        return experiment ? runExperiment(harness, experiment) : NO_CALL;
      });
    }
    return record;
  },
};

/** Comes before any real call, so that a server which refuses `_meta` does not fail each of them. */
export const metaWatch: Driver<void> = {
  stage: 'serial',
  async run(context) {
    const { progressTokens } = context.server.dialer;
    progressTokens.watch();
    // A call that may change state is never repeated, so for a user's cases a made-up tool has to tell.
    if (context.settings.suites.length === 0 || context.options.dryRun) return;
    const harness = new Harness(context);
    try {
      const sample = await sampleMadeUp(harness);
      const withToken = (): ReturnType<Harness['send']> =>
        harness.send(MADE_UP_CALL, 0, { progress: true, checkAlive: true });
      if (!sample || endsAsAlone(sample, await withToken())) return;
      const refused = await withToken();
      if (!endsAsAlone(sample, refused))
        progressTokens.refusal = { refused: refused.exchange, control: sample.alone.exchange };
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
    }
  },
};
