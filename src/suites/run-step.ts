import { setTimeout } from 'node:timers/promises';
import { plural } from '../core/text.js';
import { isReadOnlyTool } from '../core/tool-effect.js';
import type { Connection, RequestOptions } from '../protocol/connection.js';
import { isDenied } from '../protocol/exchange.js';
import { OpeningError } from '../protocol/failure.js';
import { isFatal } from '../session/call.js';
import type { Actor, Actors } from './actor.js';
import { withDoubtfulRefusal } from './doubtful-refusal.js';
import { answerOf } from './ending.js';
import { verdictOf } from './evaluate.js';
import { type Attempt, Judge, type JudgeContext } from './judge.js';
import type { Listing } from './listing.js';
import { RANDOM_VALUES } from './random.js';
import { type Check, checkOf, isBroken, type StepRun, unchecked, withFailureSuffix } from './record.js';
import { announceRoots, OWNER, type Request, requestOf, type Sent, send } from './request.js';
import type { Measurement, Repeatable } from './sample.js';
import { type Action, expectationOf, type Step } from './suite.js';
import { fillText, type Variables } from './variables.js';

type CallAction = Exclude<Action, { kind: 'run' }>;

/** What a step is run with. */
export interface StepContext extends Omit<JudgeContext, 'outputSchema'> {
  readonly actors: Actors;
  /** As `variables`, but each use of a random value draws a new one. */
  readonly drawing: Variables;
  /** Absent for the steps of `after`, which go on when the run is stopped. */
  readonly signal?: AbortSignal;
  /** Times a call that ended as expected. That is done at once, since the next step may delete what this one reads. */
  measure?(step: Step, call: Repeatable): Promise<Measurement | undefined>;
}

/** The variables, with the step's random values fixed as they stand now. */
function withDrawnValues({ needs }: Step, variables: Variables): Variables {
  const random = needs.filter((name) => Object.hasOwn(RANDOM_VALUES, name));
  const drawn = new Map(random.map((name) => [name, variables.get(name)]));
  return { get: (name) => drawn.get(name) ?? variables.get(name) };
}

/** A step that expects an error may be testing the rate limit, and must then see it. */
function rateLimitOptions(step: Step): RequestOptions {
  const status = expectationOf(step, 'http_status')?.value;
  return { waitsOutRateLimit: step.ending?.value === 'success', expectsRateLimit: status === 429 || status === 503 };
}

/** Sends a step's call, as often as it says, and checks the answers. */
export async function runCallStep(step: Step, action: CallAction, context: StepContext): Promise<StepRun> {
  let actor: Actor;
  try {
    actor = await context.actors.as(step.identity?.value);
  } catch (error) {
    if (!(error instanceof OpeningError && isDenied(error.proof.exchange))) throw error;
    return { step, ...turnedAway(step, action, error, context) };
  }
  if (actor.isListingStale && actor.listing.lacks(action)) await actor.relist();
  const absence = checkExistence(step, action, actor.listing, context.actors.main.listing);
  if (absence?.status === 'broken') {
    const reason = `not run, because the server lists no such ${action.kind}`;
    return { step, checks: [absence, ...unchecked(step, 'blocked', reason)] };
  }
  const declaration = actor.listing.find(action);
  const evaluation = { ...context, outputSchema: declaration?.outputSchema ?? undefined };
  const newRequest = (): Request => requestOf(step, action, context.drawing, declaration?.inputSchema);
  const planned = Array.from({ length: step.ending ? step.parallel : 0 }, () => ({
    request: newRequest(),
    variables: withDrawnValues(step, context.variables),
  }));
  const request = planned[0]?.request;
  if (request) await announceRoots(actor.session, request.answers);

  const connection = await actor.session.revive();
  const { wire } = connection.traffic;
  const stderrBefore = wire.stderrLength;
  const attempt = await retrying(step, connection, context.signal, async () => {
    const listed = await checkListed(step, action, actor, context.variables);
    const options = { checkAlive: false, signal: context.signal, ...rateLimitOptions(step) };
    const judge = new Judge(step, evaluation);
    await Promise.all(
      planned.map(async (each, position) =>
        judge.add(await send(actor.session, each.request, options), position, each.variables),
      ),
    );
    const judged = judge.conclude();
    const checks = [...listed, ...judged.checks.filter(({ keyword }) => keyword !== 'listed')];
    if (request?.kind !== 'tool' || step.ending?.value === 'success') return { ...judged, checks };
    return {
      ...judged,
      checks: withDoubtfulRefusal({ ...judged, checks }, request.args, declaration?.inputSchema, context.variables),
    };
  });
  context.signal?.throwIfAborted();
  const run = {
    step,
    connection,
    args: request?.args,
    ...attempt,
    checks: [...(absence ? [absence] : []), ...attempt.checks],
  };
  if (!request || !run.call) return run;

  if (isBroken(run)) {
    // Standard error is a separate pipe and may lag. Once one more request is answered, the earlier output has arrived.
    const state = await actor.session.state(OWNER);
    // Close a stuck server, or every later call would time out too. One that still answers is kept, with its state.
    if (state === 'stuck' && run.call.outcome === 'timeout') await connection.abandon();
    const written = wire.stderrLength - stderrBefore;
    Object.assign(run, {
      stderr: state === 'dead' ? wire.stderr : wire.stderr.slice(Math.max(0, wire.stderr.length - written)),
    });
  }
  const isHarmless = action.kind !== 'tool' || isReadOnlyTool(declaration);
  await actor.note(run, request, isHarmless);
  if (!context.measure || !answerOf(run.call, step)) return run;
  const measurement = await context.measure(step, {
    isReadOnlyTool: action.kind === 'tool' && isHarmless,
    send: (options) => send(actor.session, newRequest(), { ...options, signal: context.signal }),
    endsAsExpected: (call) => answerOf(call, step) !== undefined,
  });
  if (measurement?.rejected.some(isFatal)) actor.forget();
  return Object.assign(run, { measurement });
}

/** An identity that may not even connect has had its call refused, and sees no tool. */
function turnedAway(
  step: Step,
  action: CallAction,
  { proof: { exchange } }: OpeningError,
  context: StepContext,
): Attempt {
  const seen = { progress: [], elicited: [], sampled: [], stderr: '', wasCut: false };
  const call: Sent = { ...seen, outcome: 'denied', exchange, durationMs: exchange.durationMs };
  const listed = expectationOf(step, 'listed');
  const statement = `HTTP ${exchange.http?.status} keeps this identity from listing the ${action.kind}`;
  const judge = new Judge(step, { ...context, outputSchema: undefined });
  if (step.ending) judge.add(call);
  const others = judge.conclude().checks.filter(({ keyword }) => keyword !== 'listed');
  return {
    call,
    checks: listed ? [checkOf(listed, verdictOf(!listed.value, statement, true, false)), ...others] : others,
  };
}

/**
 * Checks that the called name exists. A misspelt or removed tool is refused too, so a step that expects a refusal would
 * pass by accident. An unlisted name is accepted only if it is known to be hidden.
 */
function checkExistence(
  step: Step,
  action: CallAction,
  listing: Listing,
  ofDefaultIdentity: Listing,
): Check | undefined {
  const ending = step.ending?.value;
  if (!listing.lacks(action) || typeof ending === 'number') return undefined;
  const checkIn = (names: Listing): Check => checkOf({ keyword: 'exists', source: step.source }, names.missing(action));
  const isOfOtherRole = ofDefaultIdentity !== listing;
  const isHiddenFromRole = isOfOtherRole && ofDefaultIdentity.find(action) !== undefined;
  const listed = expectationOf(step, 'listed');
  if (listed) {
    const isTypo = !listed.value && isOfOtherRole && !isHiddenFromRole && ofDefaultIdentity.looksMisspelt(action);
    const evidence = { fix: 'Correct the name. A misspelt one is hidden from every role, and so tests none.' };
    return isTypo ? { ...checkIn(ofDefaultIdentity), evidence, status: 'doubtful' } : undefined;
  }
  const check = checkIn(listing);
  if (ending !== 'refused') return check;
  if (isHiddenFromRole) return undefined;
  const evidence = { fix: `Correct the name. If the ${action.kind} is hidden on purpose, expect \`listed: false\`.` };
  return { ...check, evidence, status: listing.looksMisspelt(action) ? 'broken' : 'doubtful' };
}

async function checkListed(
  step: Step,
  { kind, name }: CallAction,
  actor: Actor,
  variables: Variables,
): Promise<Check[]> {
  const listed = expectationOf(step, 'listed');
  if (!listed) return [];
  await actor.relist();
  const isListed = actor.listing.find({ kind, name: fillText(name, variables) }) !== undefined;
  const verdict =
    isListed || actor.listing.isWhole(kind)
      ? verdictOf(
          isListed === listed.value,
          `the ${kind} is ${isListed ? 'listed' : 'not listed'}`,
          listed.value,
          isListed,
        )
      : verdictOf(false, `the ${kind}s could not be listed to the end`);
  return [checkOf(listed, verdict)];
}

async function retrying(
  step: Step,
  connection: Connection,
  signal: AbortSignal | undefined,
  attempt: () => Promise<Attempt>,
): Promise<Attempt> {
  const { retry } = step;
  const deadline = performance.now() + (retry?.forMs ?? 0);
  for (let count = 1; ; count++) {
    const last = await attempt();
    if (!retry || !isBroken(last) || (last.call && isFatal(last.call))) return last;
    const leftMs = deadline - performance.now();
    if (leftMs <= 0) {
      const suffix = `, after ${plural(count, 'attempt')} in ${retry.forMs} ms`;
      return { ...last, checks: withFailureSuffix(last.checks, suffix) };
    }
    await setTimeout(Math.min(retry.everyMs, leftMs), undefined, { signal });
    // A new process has lost the state that is being waited for, and might meet the expectation by that alone.
    if (!connection.alive)
      return { ...last, checks: unchecked(step, 'skipped', 'not finished, because the server died') };
  }
}
