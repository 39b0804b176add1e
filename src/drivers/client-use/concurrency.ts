import { ConnectionError } from '../../core/errors.js';
import { jsonEqual } from '../../core/json.js';
import { preview } from '../../core/text.js';
import { causeIn, OpeningError } from '../../protocol/failure.js';
import type { CallResult } from '../../session/call.js';
import type { CallOptions, Session } from '../../session/session.js';
import type { Experiment } from './experiment.js';
import { endsAsAlone, type Failure, failureOf, firstFailureOf, type Harness, nameOf, type Sample } from './harness.js';

/** Each client counts its requests from the same start, so two sessions use the same ids. */
const SHARED_ID = 1;
/** A call that takes this long can be cancelled halfway. */
const LASTING_MS = 10;
/** How often two calls must each give their own result alone, before a mix-up between them counts. */
const STEADY_ROUNDS = 4;

function oneByOne(harness: Harness, samples: readonly Sample[]): Promise<Failure | undefined> {
  return firstFailureOf(samples, (sample) => harness.compare('Alone', sample));
}

/** One of the calls that are made at once. */
interface Overlapping {
  readonly sample: Sample;
  readonly session?: Session;
}

function hasResultOf({ alone }: Sample, call: CallResult): boolean {
  return jsonEqual(alone.result?.content, call.result?.content);
}

/** A result may follow a clock, chance or the session, and so come to equal another with no mix-up. */
async function keepTheirResults(harness: Harness, pair: readonly Overlapping[]): Promise<boolean> {
  for (let round = 0; round < STEADY_ROUNDS; round++) {
    for (const { sample, session } of pair) {
      if (!hasResultOf(sample, await harness.send(sample.request, sample.alone.durationMs, {}, session))) return false;
    }
  }
  return true;
}

/** Makes the calls at once. Gives the first that failed, or that got the result of another. */
async function overlap(
  harness: Harness,
  when: string,
  burst: readonly Overlapping[],
  options?: CallOptions,
): Promise<Failure | undefined> {
  const totalMs = burst.reduce((sum, { sample }) => sum + sample.alone.durationMs, 0);
  const made = await Promise.all(
    burst.map(async (one) => ({ ...one, call: await harness.send(one.sample.request, totalMs, options, one.session) })),
  );
  const failures = made.flatMap(({ sample, call }) => (endsAsAlone(sample, call) ? [] : failureOf(when, sample, call)));
  const loss = failures.find(({ isRefusal }) => !isRefusal);
  if (loss) return loss;
  for (const one of made) {
    const { sample, call } = one;
    if (!sample.isStable || hasResultOf(sample, call)) continue;
    const other = burst.find((candidate) => hasResultOf(candidate.sample, call));
    if (!other || !(await keepTheirResults(harness, [one, other]))) continue;
    const whose = `${nameOf(other.sample)} with ${preview(other.sample.request.args)}`;
    return { message: `${when}, ${nameOf(sample)} got the result of ${whose}`, exchange: call.exchange };
  }
  return failures[0];
}

/** Each tool overlaps with itself and with the others. */
export function overlappingCalls(harness: Harness): Experiment | undefined {
  const cheap = harness.samples.filter(({ isSparing }) => !isSparing);
  const samples = cheap.length > 0 ? cheap : [...harness.samples, ...harness.cheapSamples].slice(0, 1);
  if (samples.length === 0) return undefined;
  const isOnlyOneOfItsTool = ({ request }: Sample): boolean =>
    samples.filter((other) => other.request.name === request.name).length === 1;
  const burst = [...samples, ...samples.filter(isOnlyOneOfItsTool)].map((sample) => ({ sample }));
  return {
    control: () => oneByOne(harness, samples),
    async trial() {
      const failure = await overlap(harness, `With ${burst.length} calls at once`, burst);
      const next = harness.cheapSamples[0];
      return failure ?? (next && harness.compare(`After ${burst.length} calls at once`, next));
    },
  };
}

async function openSecond(harness: Harness): Promise<Session | Failure> {
  try {
    return await harness.session.open();
  } catch (error) {
    if (!(error instanceof ConnectionError)) throw error;
    const exchange = error instanceof OpeningError ? error.proof.exchange : undefined;
    if (exchange) harness.expectAccess(exchange);
    return { message: `A second client cannot connect while the first is there: ${causeIn(error.message)}`, exchange };
  }
}

export function concurrentSessions(harness: Harness): Experiment | undefined {
  const [mine, theirs = mine] = harness.cheapSamples;
  if (!mine || !theirs || !harness.connection.http) return undefined;
  let tries = 0;
  const useBoth = async (second: Session): Promise<Failure | undefined> => {
    const failure =
      (await harness.compare('In the first session, once a second had opened', mine)) ??
      (await harness.compare('In a second session', theirs, {}, second));
    if (failure) return failure;
    const both = [{ sample: mine }, { sample: theirs, session: second }];
    const when = 'With two clients calling at once under the same request id';
    return overlap(harness, when, both, { id: SHARED_ID + tries++ });
  };
  return {
    control: () => oneByOne(harness, [mine, theirs]),
    async trial() {
      const second = await openSecond(harness);
      if ('message' in second) return second;
      const failure = await useBoth(second).finally(() => second.close());
      return failure ?? harness.compare('In the first session, once a second had ended', mine);
    },
  };
}

/** Only a tool that takes some time is still running when its cancellation comes, so several are tried. */
export function cancellation(harness: Harness): Experiment | undefined {
  const samples = [...new Map(harness.cheapSamples.map((sample) => [sample.request.name, sample])).values()];
  if (samples.length === 0) return undefined;
  return {
    control: () => oneByOne(harness, samples),
    trial: () =>
      firstFailureOf(samples, async (sample) => {
        const { durationMs } = sample.alone;
        // On stdio, a cancellation that is sent at once is read before the handler has started.
        const isMidway = durationMs >= LASTING_MS && !harness.connection.http;
        await harness.send(sample.request, durationMs, { cancelAfterMs: isMidway ? durationMs / 2 : 0 });
        // This call lasts until the cancelled one would have ended, which is when a server tends to trip over it.
        return harness.compare('After a running call was cancelled', sample);
      }),
  };
}
