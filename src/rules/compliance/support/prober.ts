import type { JsonObject } from '../../../core/json.js';
import type { Risk } from '../../../core/report.js';
import type { Era } from '../../../core/revisions.js';
import type { Connection, RequestOptions } from '../../../protocol/connection.js';
import { describeReply } from '../../../protocol/describe.js';
import {
  type Exchange,
  errorCodeOf,
  isGarbled,
  isServiceRefused,
  isUnanswered,
  resultOf,
  type Traffic,
} from '../../../protocol/exchange.js';
import { hasCapability, type Surface } from '../../../surface/surface.js';
import { inapplicable, type Outcome, skip } from '../../outcome.js';
import type { LiveContext, LiveRule } from '../../rule.js';
import { briefMs } from '../../support/timeouts.js';
import { describeRequest } from './recorded.js';
import { isOwnLoss, lossOf } from './unanswered.js';

/** Ends a probe early, with the outcome that says why. */
class Stop extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.message);
  }
}

export interface Sent {
  readonly link: Traffic;
  readonly exchange: Exchange;
}

const HARMLESS: Readonly<Record<Era, string>> = { handshake: 'ping', stateless: 'server/discover' };

/** Sends `ping` or `server/discover` once, alone. Rules that send a variation of it first need to know that it works. */
export async function plainBarrier(context: LiveContext): Promise<Sent> {
  const { connection } = context;
  const options = {
    owner: connection.era === 'handshake' ? 'compliance/ping' : undefined,
    timeoutMs: briefMs(context),
  };
  return { link: connection.traffic, exchange: await connection.request(HARMLESS[connection.era], undefined, options) };
}

/** Sends a rule's requests. A request with no usable answer ends the rule, so the rule itself deals only with answers. */
export class Prober {
  readonly connection: Connection;
  readonly surface: Surface;
  /** What each request of this rule carries. */
  readonly options: RequestOptions & { readonly timeoutMs: number };
  private readonly isAlone: boolean;

  constructor(
    readonly context: LiveContext,
    { id, stage }: Pick<LiveRule, 'id' | 'stage'>,
  ) {
    this.connection = context.connection;
    this.surface = context.surface;
    this.isAlone = stage !== 'parallel';
    // In the parallel stage a request may queue behind a slow one, so it gets the whole timeout.
    this.options = { owner: id, timeoutMs: this.isAlone ? briefMs(context) : context.settings.timeouts.callMs };
  }

  async ask(method: string, params?: JsonObject, options?: RequestOptions): Promise<Exchange> {
    if (this.isAlone && this.connection.hasLost(method)) {
      this.stop(skip(`Not checked, because an earlier ${method} got no answer`));
    }
    return this.answered(await this.connection.request(method, params, { ...this.options, ...options }));
  }

  /** The era's harmless request. `what` names what is being tried with it. */
  async barrier(what: string, options?: RequestOptions): Promise<Exchange> {
    await this.needsBarrier();
    const { connection } = this;
    const exchange = await connection.request(HARMLESS[connection.era], undefined, { ...this.options, ...options });
    return this.answered(exchange, { what });
  }

  async needsBarrier(): Promise<void> {
    const { link, exchange } = await this.context.once(plainBarrier);
    const isRefused = this.connection.era === 'stateless' && exchange.response && !resultOf(exchange);
    if (isRefused || isOwnLoss(link, exchange)) {
      this.stop(skip(`Not checked, because a plain ${exchange.method} got ${describeReply(exchange)}`));
    }
  }

  needsCapability(name: string): void {
    if (!hasCapability(this.surface, name)) this.stop(inapplicable(`The server does not declare ${name}`));
  }

  answered(
    exchange: Exchange,
    { what, risk = 'high', link = this.connection.traffic }: { what?: string; risk?: Risk; link?: Traffic } = {},
  ): Exchange {
    if (isOwnLoss(link, exchange)) this.stop({ ...lossOf(link, exchange, what), risk, pointer: '/unanswered' });
    if (isUnanswered(exchange) || isGarbled(exchange) || isServiceRefused(exchange)) {
      this.stop(skip(`Not checked, because ${describeRequest(exchange)} got ${describeAnswer(exchange)}`));
    }
    return exchange;
  }

  stop(outcome: Outcome): never {
    throw new Stop(outcome);
  }
}

/** As `describeReply`, with the HTTP status where there is one. */
export function describeAnswer(exchange: Exchange): string {
  const status = exchange.response && exchange.reply.kind !== 'malformed' && exchange.http?.status;
  return `${status && status !== 202 ? `HTTP ${status} with ` : ''}${describeReply(exchange)}`;
}

/** Whether the answer is this error and, over HTTP, has this status. */
export function isError(exchange: Exchange, code: number, status?: number): boolean {
  return errorCodeOf(exchange) === code && (!status || !exchange.http || exchange.http.status === status);
}

type Definition = Omit<LiveRule, 'kind' | 'check'> & { probe(prober: Prober): AsyncGenerator<Outcome> };

async function attempt(context: LiveContext, rule: Definition): Promise<Outcome[]> {
  const prober = new Prober(context, rule);
  const outcomes: Outcome[] = [];
  try {
    for await (const outcome of rule.probe(prober)) outcomes.push(outcome);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    outcomes.push(error.outcome);
    // A server that hangs would cost each later rule a timeout. Once it is closed, the next rule gets a new one.
    if (prober.connection.traffic.exchanges.at(-1)?.reply.kind === 'timeout') await prober.connection.close();
  }
  return outcomes;
}

/** Whether the rule was cut short by a crash or a hang that another rule's request may have caused. */
function isBystander({ alive, traffic }: Connection, rule: Definition, last: Outcome | undefined): boolean {
  if (alive || last?.kind !== 'finding') return !alive && last?.kind === 'skip';
  const isLostToo = ({ reply, owner }: Exchange): boolean => reply.kind === 'closed' && owner !== rule.id;
  return last.exchange?.reply.kind === 'closed' && traffic.wire.exit !== undefined && traffic.exchanges.some(isLostToo);
}

function retryQueue(): { last: Promise<unknown> } {
  return { last: Promise.resolve() };
}

/** Runs a probe beside the others. If the server is lost, those in flight run again one by one, to find the cause. */
async function attemptInParallel(context: LiveContext, rule: Definition): Promise<Outcome[]> {
  const { connection } = context;
  await context.once(plainBarrier);
  const outcomes = await attempt(context, rule);
  if (!isBystander(connection, rule, outcomes.at(-1))) return outcomes;
  const queue = context.once(retryQueue);
  const again = queue.last.then(() => context.session.revive()).then(() => attempt(context, rule));
  queue.last = again.catch(() => {});
  return again;
}

export function liveRule(rule: Definition): LiveRule {
  const run = rule.stage === 'parallel' ? attemptInParallel : attempt;
  return { kind: 'live', ...rule, check: (context) => run(context, rule) };
}
