import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { explorer } from '../../drivers/explore.js';
import { RATE_LIMITED } from '../../protocol/rate-limit.js';
import {
  type BlockedCall,
  type CallResult,
  describeCall,
  endAlike,
  isBreakdown,
  isFatal,
  isToolError,
  isTurnedAway,
  succeeded,
} from '../../session/call.js';
import { hasCapability } from '../../surface/surface.js';
import { inapplicable, type Outcome, sdkDefault, skip } from '../outcome.js';
import type { LiveContext, LiveRule } from '../rule.js';
import { briefMs } from '../support/timeouts.js';
import { faultOf, isRateLimited } from './calls.js';

const ERROR_HANDLING = specUrl(LATEST_STATELESS, 'server/tools#error-handling');
const MADE_UP_NAME = 'mcpward_no_such_tool';
const UNKNOWN_TOOL = 'errors/unknown-tool';
const NO_TOOLS = inapplicable('The server has no tools');

function hasTools({ surface }: LiveContext): boolean {
  return hasCapability(surface, 'tools') || Boolean(surface.tools?.length);
}

async function callMadeUp(context: LiveContext, owner: string, name?: string): Promise<CallResult | BlockedCall> {
  if (isRateLimited(context)) return { outcome: 'blocked', reason: RATE_LIMITED };
  const options = { owner, irregular: true, timeoutMs: briefMs(context) };
  return context.session.call({ kind: 'tool', name, args: {}, permission: 'made-up' }, options);
}

function callUnknownTool(context: LiveContext): Promise<CallResult | BlockedCall> {
  return callMadeUp(context, UNKNOWN_TOOL, MADE_UP_NAME);
}

/** The call to an unknown tool, if the run has a finding on it. Another call that ends alike has the same cause. */
export async function unknownToolFault(context: LiveContext): Promise<CallResult | undefined> {
  if (!context.isSelected(UNKNOWN_TOOL)) return undefined;
  const called = await context.once(callUnknownTool);
  return called.outcome === 'blocked' || called.outcome === 'error' || isTurnedAway(called) ? undefined : called;
}

/** Whether exploring has reported a crash, a hang or an internal error of a tool, and reached none. */
function breaksOnEveryCall({ recordsOf, isSelected }: LiveContext): boolean {
  const [{ reached = [], observations = [] } = {}] = recordsOf(explorer);
  const isReported = observations.some(
    ({ symptom, subject }) => subject.kind === 'tool' && ['crash', 'hang', 'internal-error'].includes(symptom),
  );
  const rules = ['explore/crash', 'explore/internal-error'];
  return isReported && rules.every(isSelected) && !reached.some(({ request }) => request.kind === 'tool');
}

/** `phrase` names the call, and `sdk` the SDKs that answer it with an `isError` result. */
function expectProtocolError(
  context: LiveContext,
  called: CallResult | BlockedCall,
  phrase: string,
  sdk?: string,
): Outcome[] {
  if (called.outcome === 'blocked') return [skip(`Nothing was called: ${called.reason}`)];
  const got = `${phrase} got ${describeCall(called)}`;
  if (isTurnedAway(called)) return [skip(got)];
  if (called.outcome === 'error') return [];
  const risk = succeeded(called) || isBreakdown(called) ? 'high' : undefined;
  const fault = faultOf(context, called, `${got} in place of a JSON-RPC error`, { risk });
  return [sdk && fault.kind === 'finding' && isToolError(called) ? sdkDefault(sdk, fault) : fault];
}

export const unknownTool: LiveRule = {
  kind: 'live',
  stage: 'disruptive',
  id: UNKNOWN_TOOL,
  risk: 'medium',
  summary: 'A call to an unknown tool gets a protocol error',
  why: 'A client must be able to tell a tool that is not there from one that ran and failed. An isError result is a note, since the 1.x TypeScript SDK, the Python SDK and FastMCP answer so by default. Success, a crash or a timeout is high.',
  fix: 'Answer with JSON-RPC error -32602.',
  references: [ERROR_HANDLING],
  requirements: ['tool-unknown-protocol-error'],
  examples: {
    bad: `> tools/call {"name":"${MADE_UP_NAME}"}\n< {"result":{"content":[]}}`,
    good: `> tools/call {"name":"${MADE_UP_NAME}"}\n< {"error":{"code":-32602,"message":"Unknown tool"}}`,
  },
  async check(context) {
    if (!hasTools(context)) return [NO_TOOLS];
    const called = await context.once(callUnknownTool);
    if (called.outcome !== 'blocked' && isBreakdown(called) && breaksOnEveryCall(context)) {
      return [skip(`A call to an unknown tool got ${describeCall(called)}, and no valid call fared better`)];
    }
    const sdk = 'the 1.x TypeScript SDK, the Python SDK and FastMCP';
    return expectProtocolError(context, called, 'A call to a tool that does not exist', sdk);
  },
};

export const malformedCall: LiveRule = {
  kind: 'live',
  stage: 'disruptive',
  id: 'errors/malformed-call',
  risk: 'medium',
  summary: 'A call that names no tool gets a protocol error',
  why: 'No tool can have run, so there is no result to give. An isError result is medium. Success, a crash or a timeout is high.',
  fix: 'Check the shape of the request before looking the tool up, and answer with JSON-RPC error -32602.',
  references: [ERROR_HANDLING],
  requirements: ['tool-malformed-call'],
  examples: {
    bad: '> tools/call {"arguments":{}}\n(the server exits)',
    good: '> tools/call {"arguments":{}}\n< {"error":{"code":-32602,"message":"name is required"}}',
  },
  async check(context) {
    if (!hasTools(context)) return [NO_TOOLS];
    const known = await unknownToolFault(context);
    if (known && isFatal(known))
      return [skip(`Not checked, because a call to an unknown tool got ${describeCall(known)}`)];
    const called = await callMadeUp(context, malformedCall.id);
    if (called.outcome !== 'blocked' && known && endAlike(called, known)) {
      return [skip(`A call with no tool name ends as one to an unknown tool does; see ${UNKNOWN_TOOL}`)];
    }
    return expectProtocolError(context, called, 'A call with no tool name');
  },
};
