import { dig } from '../../core/json.js';
import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { plural, preview } from '../../core/text.js';
import { isReadOnlyTool } from '../../core/tool-effect.js';
import { isRateLimit } from '../../protocol/exchange.js';
import { RATE_LIMITED } from '../../protocol/rate-limit.js';
import {
  type BlockedCall,
  type CallRequest,
  type CallResult,
  describeCall,
  endAlike,
  isBreakdown,
  isFatal,
  isToolError,
  isTurnedAway,
} from '../../session/call.js';
import { type Declaration, toolsOf } from '../../surface/surface.js';
import { finding, inapplicable, type Outcome, pass, skip } from '../outcome.js';
import type { LiveContext, LiveRule } from '../rule.js';
import { briefMs } from '../support/timeouts.js';
import { faultOf, isRateLimited } from './calls.js';
import { type InvalidArguments, invalidArguments } from './invalid-arguments.js';
import { unknownToolFault } from './request-errors.js';

const ID = 'errors/invalid-params';
const OPTIONS = { owner: ID, irregular: true, isGenerated: true };
const MAX_TOOLS = 200;
const CALLS_AT_ONCE = 32;
/** Each crash costs a restart. A hang costs a whole timeout, so the first one ends the rule. */
const MAX_CRASHES = 5;

interface Trial extends InvalidArguments {
  readonly tool: Declaration;
  /** Absent while it is not known how this call, in itself, ends. */
  called?: CallResult | BlockedCall;
}

function callOf({ tool, args }: Trial): CallRequest {
  return { kind: 'tool', name: tool.name, args, permission: 'read-only' };
}

function endingsOf(trials: readonly Trial[]): CallResult[] {
  return trials.flatMap(({ called }) => (called && called.outcome !== 'blocked' ? [called] : []));
}

function mustStop(trials: readonly Trial[]): boolean {
  const fatal = endingsOf(trials).filter(isFatal);
  return (
    endingsOf(trials).some(({ exchange }) => isRateLimit(exchange)) ||
    fatal.length >= MAX_CRASHES ||
    fatal.some(({ outcome }) => outcome === 'timeout')
  );
}

/** Sends calls at once. If the server then is dead or stuck, any of them may be the cause. */
async function sendTogether({ session }: LiveContext, batch: readonly Trial[]): Promise<'alive' | 'stuck' | 'dead'> {
  const connection = await session.revive();
  const calls = await Promise.all(batch.map((trial) => session.call(callOf(trial), { ...OPTIONS, checkAlive: false })));
  const outcomes = calls.map(({ outcome }) => outcome);
  const state = outcomes.includes('crash') ? 'dead' : await session.state(ID);
  if (state !== 'alive') {
    await connection.close();
    return state;
  }
  // The server still answers, so the first silent call is at fault. Later ones may only have queued behind it.
  const firstHang = outcomes.indexOf('timeout');
  for (const [index, trial] of batch.entries()) {
    if (outcomes[index] !== 'timeout' || index === firstHang) trial.called = calls[index];
  }
  if (firstHang !== -1) await connection.close();
  return state;
}

/** Says so if a real tool's call breaks down just as the unknown tool's did: the fault then lies in every call. */
async function sharedBreakdown(context: LiveContext, trial: Trial): Promise<Outcome | undefined> {
  const known = await unknownToolFault(context);
  if (!known || !isBreakdown(known)) return undefined;
  const called = await context.session.call(callOf(trial), { ...OPTIONS, timeoutMs: briefMs(context) });
  if (called.outcome === 'blocked' || !endAlike(called, known)) return undefined;
  return skip(
    `Not checked, because calls to an unknown tool and to ${preview(trial.tool.name)} both got ${describeCall(called)}`,
  );
}

/** Fills in how each trial ends. It returns a finding only if the server fails on calls together and on none alone. */
async function runTrials(context: LiveContext, trials: readonly Trial[]): Promise<Outcome[]> {
  for (let start = 0; start < trials.length && !mustStop(trials); start += CALLS_AT_ONCE) {
    const batch = trials.slice(start, start + CALLS_AT_ONCE);
    const { wire } = (await context.session.revive()).traffic;
    const state = await sendTogether(context, batch);
    if (state === 'alive') continue;
    // A stuck server has had a whole `call_ms`. What is left is to find the call that stops it.
    const timeoutMs = state === 'stuck' ? briefMs(context) : context.settings.timeouts.callMs;
    for (const trial of batch) {
      const hasFailed = endingsOf(trials.filter(({ tool }) => tool === trial.tool)).some(isFatal);
      if (!hasFailed && !mustStop(trials))
        trial.called = await context.session.call(callOf(trial), { ...OPTIONS, timeoutMs });
    }
    if (batch.every(({ called }) => called) && !endingsOf(batch).some(isFatal)) {
      const message = `The server died or fell silent with ${plural(batch.length, 'invalid call')} in flight, though it survives each alone`;
      return [finding(message, { evidence: { stderr: wire.stderr || undefined } })];
    }
  }
  return [];
}

function judge(context: LiveContext, { tool, args, fault, called }: Trial): Outcome | undefined {
  const place = { subject: tool, pointer: '/inputSchema' };
  if (!called) return undefined;
  if (called.outcome === 'blocked') return skip(`Not called: ${called.reason}`, place);
  if (!isTurnedAway(called) && (called.outcome === 'error' || isToolError(called))) return undefined;
  const message = `A call ${fault} got ${describeCall(called)}`;
  if (isTurnedAway(called)) return skip(message, place);
  const risk = called.outcome === 'malformed' && !isBreakdown(called) ? 'medium' : undefined;
  return faultOf(context, called, `${message} in place of an error`, {
    ...place,
    witness: args,
    risk,
    cause: describeCall(called),
  });
}

async function check(context: LiveContext): Promise<Outcome[]> {
  const tools = toolsOf(context.surface);
  if (tools.length === 0) return [inapplicable('The server has no tools')];
  // A plain call to a tool that runs only as a task is refused whatever its arguments.
  const readOnly = tools.filter(
    ({ value }) => isReadOnlyTool(value) && dig(value, 'execution', 'taskSupport') !== 'required',
  );
  if (readOnly.length === 0) return [skip('No tool is declared read-only, so none was called with invalid arguments')];
  const trials: Trial[] = readOnly
    .slice(0, MAX_TOOLS)
    .flatMap((tool) => invalidArguments(tool.value.inputSchema).map((input) => ({ tool, ...input })));
  if (trials.length === 0 && readOnly.length <= MAX_TOOLS)
    return [inapplicable('No read-only tool has a typed parameter')];
  if (isRateLimited(context)) return [skip(`Not checked, because ${RATE_LIMITED}`)];
  const blocked = trials[0] && (await sharedBreakdown(context, trials[0]));
  if (blocked) return [blocked];

  const outcomes = [...(await runTrials(context, trials)), ...trials.flatMap((trial) => judge(context, trial) ?? [])];
  const tried = new Set(trials.filter(({ called }) => called).map(({ tool }) => tool));
  const untried = new Set(trials.map(({ tool }) => tool).filter((tool) => !tried.has(tool))).size;
  const leftOut = untried + Math.max(0, readOnly.length - MAX_TOOLS);
  if (outcomes.length === 0 && tried.size > 0)
    outcomes.push(pass(`${plural(tried.size, 'read-only tool')} refused invalid arguments`));
  if (leftOut === 0) return outcomes;
  const reason =
    untried > 0
      ? isRateLimited(context)
        ? RATE_LIMITED
        : 'the server kept dying or hanging'
      : `only the first ${MAX_TOOLS} are tried`;
  return [
    ...outcomes,
    skip(`${plural(leftOut, 'read-only tool')} got no invalid arguments: ${reason}`, { pointer: '/tools' }),
  ];
}

export const invalidParams: LiveRule = {
  kind: 'live',
  stage: 'disruptive',
  id: ID,
  risk: 'high',
  summary: 'Read-only tools refuse invalid arguments',
  why: 'A model that gets a result for arguments that made no sense believes that result. Either an isError result or a protocol error will do; a crash or a timeout will not.',
  fix: 'Validate the arguments against the input schema before the tool runs, and return an isError result that names the fault.',
  references: [
    specUrl(LATEST_STATELESS, 'server/tools#error-handling'),
    specUrl(LATEST_STATELESS, 'server/tools#security-considerations'),
  ],
  yieldsTo: ['compliance/overlapping-calls'],
  requirements: ['tool-validates-input', 'tool-bad-args-protocol', 'tool-bad-args-execution'],
  examples: {
    bad: '> tools/call {"name":"echo","arguments":{}}\n< {"result":{"content":[{"type":"text","text":"undefined"}]}}',
    good: '> tools/call {"name":"echo","arguments":{}}\n< {"result":{"isError":true,"content":[{"type":"text","text":"text is required"}]}}',
  },
  check,
};
