import { dig, entriesOf, type JsonObject, jsonEqual } from '../../core/json.js';
import { preview } from '../../core/text.js';
import type { RequestOptions } from '../../protocol/connection.js';
import { CODES } from '../../protocol/constants.js';
import { describeReply } from '../../protocol/describe.js';
import { type Exchange, errorCodeOf, resultOf } from '../../protocol/exchange.js';
import { type CallResult, isBreakdown } from '../../session/call.js';
import { toolsOf } from '../../surface/surface.js';
import type { Experiment } from './experiment.js';
import { type Failure, failureOf, firstFailureOf, type Harness, nameOf, OWNER, type Sample } from './harness.js';

/** Past the 64 KiB of common line readers. Over HTTP it stays under the 100 KiB that Express accepts by default. */
const LONG_KIB = { stdio: 256, http: 80, sse: 80 };
/** Characters of two, three and four bytes. */
const NON_ASCII = 'éß日本語😀';
/** A list up to this size is cheap to ask for again. */
const SHORT_LIST = 50;
/** A number as the token, and a key of the client's own, as coding agents send them. */
const CLIENT_META = { progressToken: 0, 'dev.mcpward/call-id': 'call-1' };

async function sendBarrier(harness: Harness, options: RequestOptions): Promise<Exchange> {
  const exchange = await harness.connection.barrier({ ...harness.optionsFor(0), irregular: true, ...options });
  harness.expectAccess(exchange);
  return exchange;
}

function unlessServed(harness: Harness, what: string, exchange: Exchange): Failure | undefined {
  const { stderr } = harness.connection.traffic.wire;
  return resultOf(exchange) ? undefined : { message: `${what} got ${describeReply(exchange)}`, exchange, stderr };
}

export function requestMeta(harness: Harness): Experiment | undefined {
  const sample = harness.samples[0] ?? harness.madeUp;
  if (!sample) return undefined;
  const list = async (meta: JsonObject): Promise<Failure | undefined> => {
    if (toolsOf(harness.session.surface).length > SHORT_LIST) return undefined;
    const exchange = await harness.connection.request('tools/list', undefined, {
      ...harness.optionsFor(0),
      meta,
      keep: false,
    });
    harness.expectAccess(exchange);
    return unlessServed(harness, `With the _meta ${preview(meta)}, tools/list`, exchange);
  };
  return {
    control: async () => (await harness.compare('Without _meta', sample)) ?? list({}),
    async trial() {
      const failure = await harness.compare(`With the _meta ${preview(CLIENT_META)}`, sample, { meta: CLIENT_META });
      return failure ? { ...failure, isRefusal: false } : list(CLIENT_META);
    },
  };
}

export function omittedArguments(harness: Harness): Experiment | undefined {
  const samples = harness.samples.filter(({ request }) => jsonEqual(request.args, {}));
  const without = (sample: Sample): Sample => ({ ...sample, request: { ...sample.request, args: undefined } });
  if (samples.length === 0) return undefined;
  return {
    control: () => firstFailureOf(samples, (sample) => harness.compare('With empty arguments', sample)),
    trial: () => firstFailureOf(samples, (sample) => harness.compare('Without `arguments`', without(sample))),
  };
}

/** The padding is in `_meta`, so no tool is needed and none sees it. */
export function longRequest(harness: Harness): Experiment {
  const kib = LONG_KIB[harness.connection.transport];
  const send = async (what: string, length: number): Promise<Failure | undefined> => {
    const exchange = await sendBarrier(harness, { meta: { 'dev.mcpward/padding': 'x'.repeat(length) } });
    const isOwnAnswer = dig(exchange.response?.message, 'id') === exchange.id;
    const isStatedLimit = exchange.http?.status === 413 || (isOwnAnswer && errorCodeOf(exchange) !== CODES.parseError);
    const failure = isStatedLimit ? undefined : unlessServed(harness, what, exchange);
    return failure && { ...failure, exchange: { ...exchange, sent: exchange.sent.replace(/x{100,}/, 'xxx…') } };
  };
  return { control: () => send('A short request', 1), trial: () => send(`A request of ${kib} KiB`, kib * 1024) };
}

/** A free-text argument that a tool repeats in its result. */
interface Echo {
  readonly sample: Sample;
  readonly name: string;
  readonly maxLength: number;
}

/** One for each tool that has any. A path or an address could do more than be repeated. */
function findEchoes(harness: Harness): Echo[] {
  const tools = toolsOf(harness.session.surface);
  const echoes = new Map<unknown, Echo>();
  for (const sample of harness.cheapSamples) {
    const { inputSchema } = tools.find(({ name }) => name === sample.request.name)?.value ?? {};
    for (const [name, value] of entriesOf(sample.request.args)) {
      const schema = dig(inputSchema, 'properties', name);
      const isFree = ['enum', 'const', 'pattern', 'format'].every((keyword) => dig(schema, keyword) === undefined);
      if (isFree && typeof value === 'string' && /^[^/\\:]{2,}$/.test(value) && textOf(sample.alone).includes(value)) {
        const maxLength = Number(dig(schema, 'maxLength') ?? Number.POSITIVE_INFINITY);
        if (!echoes.has(sample.request.name)) echoes.set(sample.request.name, { sample, name, maxLength });
      }
    }
  }
  return [...echoes.values()];
}

function textOf({ result }: CallResult): string {
  return JSON.stringify(result?.content) ?? '';
}

/** Every server repeats a request's id, so that shows its decoding even where no tool may be called. */
export function nonAsciiText(harness: Harness): Experiment {
  const echoes = findEchoes(harness);
  let requests = 0;
  const inId = async (text: string): Promise<Failure | undefined> => {
    const id = `${text}-${++requests}`;
    const exchange = await sendBarrier(harness, { id });
    const repeated = dig(exchange.response?.message, 'id');
    if (repeated === id) return undefined;
    const failure = unlessServed(harness, `A request with the id ${preview(id)}`, exchange);
    return failure ?? { message: `The request id ${preview(id)} came back as ${preview(repeated)}`, exchange };
  };
  const inArgument = async (text: string, echo: Echo | undefined): Promise<Failure | undefined> => {
    const value = `q7${text}7q`;
    if (!echo || value.length > echo.maxLength) return undefined;
    const { sample, name } = echo;
    const request = { ...sample.request, args: { ...(sample.request.args as JsonObject), [name]: value } };
    const call = await harness.send(request, sample.alone.durationMs);
    const when = `With ${preview(value, 20)} as ${preview(name)}`;
    if (isBreakdown(call) && text.length < 100) return failureOf(when, sample, call);
    // A tool may escape, fold or shorten text. These are the marks of a wrong encoding, or of a split character.
    const repeated = /q7([^q]*)7q/.exec(textOf(call))?.[1] ?? '';
    const damage = /.{0,6}(?:\uFFFD|Ã|\?\?).{0,12}/.exec(repeated)?.[0];
    return damage ? { message: `${when}, ${nameOf(sample)} repeated it as ${preview(damage)}` } : undefined;
  };
  const inEach = (text: string): Promise<Failure | undefined> =>
    firstFailureOf(echoes, (echo) => inArgument(text, echo));
  // Long text arrives in several reads, and one of them is likely to end inside a character.
  const long = `${'😀'.repeat(255)}日`.repeat(Math.max(LONG_KIB[harness.connection.transport] / 2, LONG_KIB.http));
  return {
    control: async () => (await inId('plain')) ?? inEach('plain'),
    trial: async () => (await inId(NON_ASCII)) ?? (await inEach(NON_ASCII)) ?? inArgument(long, echoes[0]),
  };
}

/** Runs a call as a task, in the one revision that has tasks in its core. */
export function taskCall(harness: Harness): Experiment | undefined {
  const { surface } = harness.session;
  if (
    harness.connection.revision !== '2025-11-25' ||
    !dig(surface.capabilities, 'tasks', 'requests', 'tools', 'call')
  ) {
    return undefined;
  }
  const names = toolsOf(surface)
    .filter(({ value }) => dig(value, 'execution', 'taskSupport') === 'optional')
    .map(({ name }) => name);
  const sample = harness.samples.find(({ request }) => names.includes(request.name ?? ''));
  if (!sample) return undefined;
  return {
    control: () => harness.compare('Alone', sample),
    async trial() {
      const request = { ...sample.request, extraParams: { task: { ttl: 60_000 } } };
      const call = await harness.send(request, sample.alone.durationMs);
      const taskId = dig(call.result, 'task', 'taskId');
      if (typeof taskId !== 'string') {
        const failure = failureOf('As a task', sample, call);
        return { ...failure, message: `${failure.message}, and no task`, isRefusal: false };
      }
      for (const [method, member] of [
        ['tasks/get', 'status'],
        ['tasks/result', 'content'],
      ] as const) {
        const exchange = await harness.connection.request(method, { taskId }, { owner: OWNER });
        harness.expectAccess(exchange);
        if (resultOf(exchange)?.[member] !== undefined) continue;
        const what = `For the task that ${nameOf(sample)} had just started, ${method}`;
        return unlessServed(harness, what, exchange) ?? { message: `${what} gave no ${member}`, exchange };
      }
      return undefined;
    },
  };
}
