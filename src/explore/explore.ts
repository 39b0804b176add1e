import { dig } from '../core/json.js';
import type { SubjectKind } from '../core/report.js';
import { within } from '../core/wait.js';
import { CODES } from '../protocol/constants.js';
import { type Exchange, errorCodeOf, isUnanswered } from '../protocol/exchange.js';
import type { ServerUnderTest } from '../session/server-under-test.js';
import type { Subject } from '../surface/surface.js';
import { isShutOut } from './answer.js';
import { tryEdges } from './edges.js';
import { examine, retryUnanswered } from './examine.js';
import { Explorer, type ExplorerOptions } from './explorer.js';
import { checkIdempotent, checkReadOnly } from './hints.js';
import { phraseOf } from './input.js';
import { leftoversOf } from './leftovers.js';
import { checkLifecycle, cleanUp } from './lifecycle.js';
import type { Operation } from './operation.js';
import { checkPages } from './pages.js';
import { reach } from './reach.js';
import type { Coverage, Exploration, LargestResult } from './record.js';
import { scenarioText } from './scenario.js';
import { type Scope, selectOperations } from './scope.js';

const MAX_REFUSALS = 30;

export interface ExploreOptions extends Omit<ExplorerOptions, 'isProbing' | 'operationBudgetMs'> {
  readonly scope: Scope;
  /** Only make one working call of each operation, and look for no faults beyond what that shows. */
  readonly reachOnly: boolean;
  /** A result of more tokens than this is recorded. */
  readonly resultTokens: number;
}

async function lookForFaults(explorer: Explorer, operations: readonly Operation[]): Promise<void> {
  const readers = operations.filter(({ action }) => action === 'read');
  const changers = operations.filter(({ action }) => action !== 'read');
  await checkReadOnly(explorer, readers);
  for (const creator of changers) if (creator.action === 'create') await checkLifecycle(explorer, creator, operations);
  for (const reader of readers) await checkPages(explorer, reader);
  await tryEdges(explorer, readers);
  if (changers.length === 0) return;
  await checkIdempotent(explorer, operations);
  await tryEdges(explorer, changers);
  // Lists that were empty before have something to show now.
  await lookAgain(explorer, readers);
}

async function lookAgain(explorer: Explorer, readers: readonly Operation[]): Promise<void> {
  for (const reader of readers) {
    const { good, obstacle, firstInput: input } = explorer.historyOf(reader);
    if (input && explorer.mayCall(reader) && !isShutOut(obstacle))
      await examine(explorer, await explorer.refreshed(good ?? input));
    if (!explorer.hasObserved(reader, 'pagination')) await checkPages(explorer, reader);
  }
}

async function exercise(explorer: Explorer, operations: readonly Operation[], reachOnly: boolean): Promise<void> {
  const isLast = ({ action, isFinal }: Operation): boolean =>
    action === 'delete' || (isFinal && explorer.candidates.isContained);
  const reachDeleters = (): Promise<void> => reach(explorer, operations.filter(isLast).reverse(), 1);
  await reach(
    explorer,
    operations.filter((operation) => !isLast(operation)),
  );
  // Outside a sandbox they delete only what can be created again. Within one they could take the data that is left to explore.
  if (reachOnly || !explorer.candidates.isContained) await reachDeleters();
  if (reachOnly) return;
  for (const history of operations.map((operation) => explorer.historyOf(operation))) {
    if (history.good && history.good.operation.action !== 'delete')
      history.good = await explorer.refreshed(history.good);
  }
  await lookForFaults(explorer, operations);
  if (explorer.candidates.isContained) {
    // There is nothing to clean up, so the time held back for that is theirs.
    explorer.caller.reservedMs = 0;
    await reachDeleters();
  }
  await retryUnanswered(explorer, operations);
  await excuseExpiredResources(explorer);
}

/** A resource that was not found may have left the list since it was read. */
async function excuseExpiredResources({ observations, options, caller }: Explorer): Promise<void> {
  const missing = observations.filter(({ symptom, subject }) => symptom === 'unusable' && subject.kind === 'resource');
  const now = missing.length > 0 && !caller.isOver && (await within(caller.remainingMs, options.session.list()));
  if (!now || now.gaps) return;
  const listed = new Set(now.resources?.map((resource) => dig(resource, 'uri')));
  const uriOf = ({ index = -1 }: Subject): unknown => dig(options.session.surface.resources, index, 'uri');
  for (const expired of missing.filter(({ subject }) => !listed.has(uriOf(subject))))
    observations.splice(observations.indexOf(expired), 1);
}

function coverageOf(explorer: Explorer, operation: Operation): Coverage {
  const { subject } = operation;
  const { good, obstacle, refusal, lacksInput } = explorer.historyOf(operation);
  if (good) return { subject };
  const isBroken = (['unusable', 'internal-error', 'crash', 'hang'] as const).some((symptom) =>
    explorer.hasObserved(operation, symptom),
  );
  // A tool with no parameters cannot be helped by the arguments of a suite case.
  const alwaysThrows = explorer.hasObserved(operation, 'raw-exception') && operation.parameters.length === 0;
  if (isBroken || alwaysThrows) return { subject, refusal, obstacle: 'broken' };
  const needsOwn = !explorer.candidates.mayNameReal(operation) && operation.sample() !== undefined;
  // Its one repository or project is the user's, and a folder of the run's own is none.
  const worksInProject = operation.parameters.some(
    ({ required, roles, name }) => required && roles[0] === 'path' && /^(?:repo|project)/i.test(name),
  );
  if (needsOwn && worksInProject && obstacle === 'refused') return { subject, obstacle: 'not-ours' };
  return {
    subject,
    refusal,
    obstacle:
      obstacle ??
      (lacksInput ? undefined : explorer.caller.stop) ??
      (needsOwn && (operation.changesState || operation.needsTarget || operation.mayActOnAnything)
        ? 'not-ours'
        : 'no-arguments'),
  };
}

function largeResultOf(explorer: Explorer, operation: Operation, limit: number): LargestResult[] {
  const { largest } = explorer.historyOf(operation);
  if (!largest || largest.tokens <= limit || operation.subject.kind !== 'tool') return [];
  const { input, tokens } = largest;
  const suite = scenarioText([{ input, expect: { max_tokens: limit } }], { name: 'stays small' });
  return [{ subject: operation.subject, call: phraseOf(input), args: input.args, tokens, suite }];
}

/** The checks of the protocol have already found that the server cannot serve prompts, or resources, at all. */
function isKnownToFail({ dialer }: ServerUnderTest, kind: SubjectKind): boolean {
  const method = kind === 'prompt' ? 'prompts/get' : 'resources/read';
  const fails = (exchange: Exchange): boolean =>
    exchange.method === method && (isUnanswered(exchange) || errorCodeOf(exchange) === CODES.methodNotFound);
  return kind !== 'tool' && dialer.traffic.some(({ exchanges }) => exchanges.some(fails));
}

/** Calls what the scope allows with valid arguments, looks for faults, and deletes what it created. */
export async function explore(options: ExploreOptions): Promise<Exploration> {
  const { server, session, scope, budgetMs } = options;
  const explorer = new Explorer({ ...options, isProbing: false, operationBudgetMs: budgetMs / 2 });
  const { operations: allowed = [], leftOut = [] } =
    explorer.compute(() => selectOperations(session.surface, scope, server.validator)) ?? {};
  const operations = allowed.filter(({ subject }) => !isKnownToFail(server, subject.kind));
  try {
    await exercise(explorer, operations, options.reachOnly);
  } finally {
    if (!explorer.candidates.isContained) await cleanUp(explorer, operations);
  }
  const { reached, observations, checked, caller } = explorer;
  const writers = new Set<unknown>(
    observations.filter(({ symptom }) => symptom === 'not-read-only').map(({ subject }) => subject.name),
  );
  return {
    reached: reached.map((each) => ({ ...each, onlyReads: each.onlyReads && !writers.has(each.request.name) })),
    tried: explorer.tried,
    refused: explorer.refused
      .filter(
        ({ operation }) =>
          operation.permission === 'read-only' &&
          !explorer.isSparing(operation) &&
          !writers.has(operation.subject.name),
      )
      .slice(0, MAX_REFUSALS)
      .map(({ operation, args }) => operation.request(args)),
    observations,
    coverage: [...operations.map((operation) => coverageOf(explorer, operation)), ...leftOut],
    largestResults: operations.flatMap((operation) => largeResultOf(explorer, operation, options.resultTokens)),
    leftovers: leftoversOf(explorer),
    calls: caller.calls,
    checked: [...checked],
    stop: caller.stop,
  };
}
