import { setTimeout } from 'node:timers/promises';
import { parse, stringify } from 'lossless-json';
import { asString, dig, entriesOf, isObject, type JsonObject } from '../core/json.js';
import { answerTo, RUNNER } from '../protocol/client.js';
import type { Connection, Refusal, RequestOptions, ToolCall } from '../protocol/connection.js';
import { CODES, META, TASKS_EXTENSION } from '../protocol/constants.js';
import { type Exchange, type Reply, resultOf, SIGN_OF_LIFE_MS, STOPPED } from '../protocol/exchange.js';
import { type Surface, toolsOf } from '../surface/surface.js';

/** How often a task is asked for its state, unless the server says, and how often at most. */
const POLL_MS = 250;
const SHORTEST_POLL_MS = 10;

/** How a request ended. For a call that became a task, it is the call with the task's answer in place of its own. */
export interface Ending {
  readonly exchange: Exchange;
  readonly isTask?: boolean;
}

/** What a call needs of its session. `send` goes through the gate. */
interface CallContext {
  readonly connection: Connection;
  readonly surface: Surface;
  readonly callMs: number;
  readonly send: Connection['callTool'];
}

type Ask = (method: string, params?: JsonObject) => Promise<Exchange>;

export function requiresTask(tool: unknown): boolean {
  return dig(tool, 'execution', 'taskSupport') === 'required';
}

function hasCoreTasks(capabilities: unknown): boolean {
  return Boolean(dig(capabilities, 'tasks', 'requests', 'tools', 'call'));
}

/** Whether a client may have a tool run as a task, by the core of 2025-11-25 or by the later extension. */
export function runsTasks(capabilities: unknown): boolean {
  return hasCoreTasks(capabilities) || Boolean(dig(capabilities, 'extensions', TASKS_EXTENSION));
}

/** Calls a tool. One that runs only as a task is run as one, and `timeoutMs` then covers the whole task. */
export async function callToEnd(
  { connection, surface, callMs, send }: CallContext,
  call: ToolCall,
  options: RequestOptions,
): Promise<Ending | Refusal> {
  const { timeoutMs = callMs } = options;
  const deadline = performance.now() + timeoutMs;
  // Up to 2025-11-25 a tool says that it needs a task. A caller that asks for one itself also follows it.
  const isCoreTask =
    connection.era === 'handshake' &&
    hasCoreTasks(surface.capabilities) &&
    !call.extraParams?.task &&
    toolsOf(surface).some(({ name, value }) => name === call.name && requiresTask(value));
  const asked = isCoreTask ? { ...call, extraParams: { ...call.extraParams, task: {} } } : call;
  // Progress may name the call's token after its answer, and the rules can tell that only if the call is kept.
  let started = await send(asked, isCoreTask && 'keep' in options ? { ...options, keep: true } : options);
  if ('refused' in started) return started;

  // Since then it refuses a call that does not declare the extension.
  const capabilities = isCoreTask ? undefined : capabilitiesAskedFor(started);
  const meta = capabilities && { [META.clientCapabilities]: capabilities };
  if (meta) started = await send(call, { ...options, meta: { ...options.meta, ...meta } });
  if ('refused' in started) return started;
  const result = resultOf(started);
  const taskId = asString(isCoreTask ? dig(result, 'task', 'taskId') : meta && dig(result, 'taskId'));
  if (taskId === undefined) return { exchange: started };

  const ask: Ask = (method, params) => {
    const timeoutMs = Math.max(1, Math.ceil(deadline - performance.now()));
    return connection.request(method, { taskId, ...params }, { ...options, id: undefined, meta, timeoutMs });
  };
  // `tasks/result` waits for the task to end, and carries its requests for input meanwhile.
  const last = isCoreTask ? await ask('tasks/result') : await poll(started, ask, deadline, options);
  const { reply, response, http } = last;
  const isOpen = reply.kind === 'timeout' || options.signal?.aborted || resultOf(last)?.resultType === 'input_required';
  if (isOpen && connection.alive && (!isCoreTask || dig(surface.capabilities, 'tasks', 'cancel')))
    await connection.request('tasks/cancel', { taskId }, { owner: options.owner, meta, timeoutMs: SIGN_OF_LIFE_MS });
  const final = reply.kind === 'timeout' ? { ...reply, afterMs: timeoutMs } : reply;
  return { exchange: { ...started, reply: final, response, http }, isTask: true };
}

function capabilitiesAskedFor({ reply, clientCapabilities }: Exchange): JsonObject | undefined {
  if (reply.kind !== 'error' || reply.code !== CODES.missingCapability) return undefined;
  if (!dig(reply.data, 'requiredCapabilities', 'extensions', TASKS_EXTENSION)) return undefined;
  const { extensions } = clientCapabilities;
  return { ...clientCapabilities, extensions: { ...(isObject(extensions) && extensions), [TASKS_EXTENSION]: {} } };
}

/** Follows a task of the extension to its end, and answers each of its requests for input once. */
async function poll(started: Exchange, ask: Ask, deadline: number, options: RequestOptions): Promise<Exchange> {
  const { signal } = options;
  const answered = new Set<string>();
  for (let last = started; ; ) {
    const end = (reply: Reply): Exchange => ({ ...last, reply, response: undefined });
    const intervalMs = Math.max(SHORTEST_POLL_MS, Number(resultOf(last)?.pollIntervalMs) || POLL_MS);
    const leftMs = deadline - performance.now();
    if (last !== started) await setTimeout(Math.max(0, Math.min(intervalMs, leftMs)), 0, { signal }).catch(() => {});
    if (signal?.aborted) return end({ kind: 'closed', reason: STOPPED });
    if (last !== started && intervalMs >= leftMs) return end({ kind: 'timeout', afterMs: 0 });

    last = await ask('tasks/get');
    const task = resultOf(last);
    if (!task) return last;
    if (task.status !== 'working' && task.status !== 'input_required') return unwrapped(last, task);
    const inputResponses: [string, JsonObject][] = [];
    for (const [key, request] of entriesOf(task.inputRequests).filter(([each]) => !answered.has(each))) {
      const answer = answerTo(isObject(request) ? request : {}, RUNNER, options);
      if (!('result' in answer)) return end({ kind: 'result', result: { ...task, resultType: 'input_required' } });
      answered.add(key);
      inputResponses.push([key, answer.result]);
    }
    if (inputResponses.length > 0) await ask('tasks/update', { inputResponses: Object.fromEntries(inputResponses) });
  }
}

/** The answer that an ended task holds, as if it had come by itself. Its text keeps the digits of long integers. */
function unwrapped(exchange: Exchange, { status, result, error }: JsonObject): Exchange {
  const [member, answer] = status === 'completed' ? ['result', result] : ['error', error];
  if (!isObject(answer) || !exchange.response) {
    return { ...exchange, reply: { kind: 'malformed', reason: 'its task ended with no result and no error' } };
  }
  const exact = parse(exchange.response.text, null, { onDuplicateKey: ({ newValue }) => newValue });
  const text = stringify({ [member]: dig(exact, 'result', member) }) ?? '';
  const code = Number.isInteger(answer.code) ? Number(answer.code) : undefined;
  const reply: Reply =
    member === 'result'
      ? { kind: 'result', result: answer }
      : { kind: 'error', code, message: asString(answer.message), data: answer.data };
  return { ...exchange, reply, response: { ...exchange.response, text, message: { [member]: answer } } };
}
