import { LATEST_HANDSHAKE, LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import type { Verdict } from '../../drivers/client-use/experiment.js';
import { clientUse, metaWatch, type Usage } from '../../drivers/client-use/index.js';
import { explorer } from '../../drivers/explore.js';
import { finding, inapplicable, type Outcome, pass, sdkDefault, skip } from '../outcome.js';
import type { RecordRule } from '../rule.js';
import { lastLinesOf } from './support/unanswered.js';

const REQUESTS = specUrl(LATEST_STATELESS, 'basic/index#requests');
const CALLING_TOOLS = specUrl(LATEST_STATELESS, 'server/tools#calling-tools');
const TRANSPORTS = specUrl(LATEST_STATELESS, 'basic/transports/index#messages');

/** How the 1.x TypeScript SDK words its check of the arguments, which earlier releases apply to missing ones too. */
const SDK_VALIDATION = /MCP error -32602: (?:Input validation error: )?Invalid arguments for tool /;

type Description = Omit<RecordRule, 'kind' | 'id' | 'risk' | 'drivers' | 'check'>;

function outcomeOf(verdict: Verdict, summary: string): Outcome {
  if (verdict.kind === 'passed') return pass(summary);
  if (verdict.kind !== 'failed') return (verdict.kind === 'skipped' ? skip : inapplicable)(verdict.reason);
  const { message, exchange, stderr = '', isRefusal } = verdict.failure;
  const found = finding(message, { exchange, evidence: lastLinesOf(stderr), risk: isRefusal ? 'medium' : undefined });
  const isSdkRefusal = exchange?.params?.arguments === undefined && SDK_VALIDATION.test(exchange?.response?.text ?? '');
  return isSdkRefusal ? sdkDefault('earlier releases of the TypeScript SDK', found) : found;
}

function usageRule(usage: Usage, description: Description): RecordRule {
  return {
    kind: 'record',
    id: `compliance/${usage}`,
    risk: 'high',
    drivers: usage === 'request-meta' ? [metaWatch, explorer, clientUse] : [explorer, clientUse],
    ...description,
    check: ({ recordsOf }) =>
      recordsOf(clientUse).flatMap(({ [usage]: verdict }) =>
        verdict ? [outcomeOf(verdict, description.summary)] : [],
      ),
  };
}

export const clientUseRules = [
  usageRule('repeated-call', {
    summary: 'A call that succeeded succeeds again',
    why: 'A test by hand makes one call, and a session makes hundreds. An error that the server may mean is medium.',
    fix: 'Do not close a shared connection or use up shared state at the end of a call, and release locks and transactions when a call is refused.',
    references: [CALLING_TOOLS],
    examples: {
      bad: '→ search\n← a result\n→ search\n← error -32603',
      good: '→ search\n← a result\n→ search\n← a result',
    },
  }),
  usageRule('overlapping-calls', {
    summary: 'Calls that overlap each get their own result',
    why: 'Agents call tools in parallel. Refusing a call because the server is busy is medium; losing one, or giving it the result of another, is high.',
    fix: 'Keep the state of a call out of shared variables, write each answer whole, and queue calls that cannot run together.',
    references: [REQUESTS],
    examples: { bad: '→ search, search\n(no answer)', good: '→ search, search\n← a result, a result' },
  }),
  usageRule('concurrent-sessions', {
    summary: 'Two clients can use the server at once',
    why: 'A second window, a colleague or a client that reconnects opens a session while another is still there.',
    fix: 'Create a server object and a transport for each session, or for each request if there are no sessions.',
    references: [specUrl(LATEST_HANDSHAKE, 'basic/transports#streamable-http')],
    yieldsTo: ['compliance/overlapping-calls'],
    transports: ['http', 'sse'],
    examples: {
      bad: 'A → initialize\nB → initialize\nA → search\n(no answer)',
      good: 'A → initialize\nB → initialize\nA → search\nA ← a result',
    },
  }),
  usageRule('cancellation', {
    summary: 'The server goes on after a call is cancelled',
    why: 'Clients cancel whenever the user stops the model or a call takes too long.',
    fix: 'Let a cancellation end only its own request, and ignore a result or an error that comes from it afterwards.',
    references: [specUrl(LATEST_STATELESS, 'basic/patterns/cancellation')],
    yieldsTo: ['compliance/stray-notifications'],
    examples: {
      bad: '→ search\n→ notifications/cancelled\n(the process exits)',
      good: '→ search\n→ notifications/cancelled\n→ search\n← a result',
    },
  }),
  usageRule('request-meta', {
    summary: 'Requests that carry _meta are served',
    why: 'Common clients put a progress token, and keys of their own, into every tool call. Once a server is seen to refuse that, the rest of the run leaves the token out.',
    fix: 'Allow `_meta` in the parameters of every request, with a string or a number as `progressToken`, and do not pass it to the tool as an argument.',
    references: [specUrl(LATEST_STATELESS, 'basic/index#meta')],
    examples: {
      bad: '→ tools/call {"_meta":{"progressToken":1},…}\n← error -32602',
      good: '→ tools/call {"_meta":{"progressToken":1},…}\n← a result',
    },
  }),
  usageRule('omitted-arguments', {
    summary: 'A tool that needs no arguments can be called without any',
    why: '`arguments` is optional, and some clients leave it out when it would be empty. A refusal is medium; a crash or an internal error is high. The refusal by earlier releases of the TypeScript SDK is a note.',
    fix: 'Treat missing `arguments` as `{}`.',
    references: [CALLING_TOOLS],
    examples: { bad: '→ tools/call {"name":"list"}\n← error -32603', good: '→ tools/call {"name":"list"}\n← a result' },
  }),
  usageRule('long-request', {
    summary: 'A long request is answered',
    why: 'A model that writes a file sends all of it in one message. A server may state a limit, with HTTP 413 or an error for that request.',
    fix: 'Collect input until the line or the body ends, and raise the limit of the line reader.',
    references: [TRANSPORTS],
    examples: { bad: '→ a request of 256 KiB\n← error -32700, with no id', good: '→ a request of 256 KiB\n← a result' },
  }),
  usageRule('non-ascii', {
    summary: 'Text outside ASCII arrives and returns unharmed',
    why: "Most of the world's text needs more than one byte for a character.",
    fix: 'Decode input as UTF-8 whatever the locale, only once the message is whole, and count `Content-Length` in bytes.',
    references: [TRANSPORTS],
    yieldsTo: ['compliance/utf8'],
    examples: { bad: '→ echo "é"\n← "Ã©"', good: '→ echo "é"\n← "é"' },
  }),
  usageRule('task-call', {
    summary: 'A tool that offers to run as a task does',
    why: 'A client that has asked for a task waits for its id, polls it, and then fetches its result.',
    fix: 'Answer a call that has `task` with a task, and serve `tasks/get` and `tasks/result` for it. Otherwise leave `taskSupport` out.',
    references: [specUrl(LATEST_HANDSHAKE, 'basic/utilities/tasks')],
    revisions: ['2025-11-25'],
    examples: {
      bad: '→ tools/call {"task":{}}\n← a task\n→ tasks/get\n← error -32602',
      good: '→ tools/call {"task":{}}\n← a task\n→ tasks/get\n← "status":"working"',
    },
  }),
];
