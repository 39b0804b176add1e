import { ConnectionError } from '../../core/errors.js';
import { jsonEqual } from '../../core/json.js';
import { preview } from '../../core/text.js';
import { causeIn, OpeningError } from '../../protocol/failure.js';
import type { CallResult } from '../../session/call.js';
import type { Session } from '../../session/session.js';
import type { Experiment } from './experiment.js';
import { endsAsAlone, type Failure, failureOf, firstFailureOf, type Harness, nameOf, type Sample } from './harness.js';

/** Each client counts its requests from the same start, so two sessions use the same ids. */
const SHARED_ID = 1;
/** A call that takes this long can be cancelled halfway. */
const LASTING_MS = 10;

function oneByOne(harness: Harness, samples: readonly Sample[]): Promise<Failure | undefined> {
  return firstFailureOf(samples, (sample) => harness.compare('Alone', sample));
}

/** The first of some overlapping calls that failed, or that got the result of another. */
function firstFailure(when: string, samples: readonly Sample[], calls: readonly CallResult[]): Failure | undefined {
  const failures = calls.flatMap((call, index): Failure[] => {
    const sample = samples[index] as Sample;
    if (!endsAsAlone(sample, call)) return [failureOf(when, sample, call)];
    const isResultOf = ({ alone }: Sample): boolean => jsonEqual(alone.result?.content, call.result?.content);
    const other = sample.isStable && !isResultOf(sample) && samples.find(isResultOf);
    if (!other) return [];
    const message = `${when}, ${nameOf(sample)} got the result of ${nameOf(other)} with ${preview(other.request.args)}`;
    return [{ message, exchange: call.exchange }];
  });
  return failures.find(({ isRefusal }) => !isRefusal) ?? failures[0];
}

/** Each tool overlaps with itself and with the others. */
export function overlappingCalls(harness: Harness): Experiment | undefined {
  const cheap = harness.samples.filter(({ isSparing }) => !isSparing);
  const samples = cheap.length > 0 ? cheap : [...harness.samples, ...harness.cheapSamples].slice(0, 1);
  if (samples.length === 0) return undefined;
  const isOnlyOneOfItsTool = ({ request }: Sample): boolean =>
    samples.filter((other) => other.request.name === request.name).length === 1;
  const burst = [...samples, ...samples.filter(isOnlyOneOfItsTool)];
  const totalMs = burst.reduce((sum, { alone }) => sum + alone.durationMs, 0);
  const when = `With ${burst.length} calls at once`;
  return {
    control: () => oneByOne(harness, samples),
    async trial() {
      const calls = await Promise.all(burst.map(({ request }) => harness.send(request, totalMs)));
      const next = harness.cheapSamples[0];
      return firstFailure(when, burst, calls) ?? (next && harness.compare(`After ${burst.length} calls at once`, next));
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
    const [options, totalMs] = [{ id: SHARED_ID + tries++ }, mine.alone.durationMs + theirs.alone.durationMs];
    const calls = await Promise.all([
      harness.send(mine.request, totalMs, options),
      harness.send(theirs.request, totalMs, options, second),
    ]);
    return firstFailure('With two clients calling at once under the same request id', [mine, theirs], calls);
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
