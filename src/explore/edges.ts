import { dirname, join } from 'node:path';
import { asArray, canonicalJson } from '../core/json.js';
import { isShutOut } from './answer.js';
import { examine } from './examine.js';
import type { Explorer } from './explorer.js';
import { changed } from './generator.js';
import { isPinned } from './harmless.js';
import { GOOD_MATCH } from './harvest.js';
import type { Candidate, Input } from './input.js';
import { meaningOf } from './meanings.js';
import type { Operation } from './operation.js';
import { PAGE_NUMBER } from './pages.js';
import { hasType, numbersIn, type Parameter, valueIn } from './parameters.js';
import { wantsFolder } from './paths.js';
import { isFreeText } from './roles.js';
import { interleave } from './words.js';

const MAX_PER_OPERATION = 24;
const MAX_CHOICES = 8;
/** A larger bound may ask for real work. */
const MAX_NUMBER = 1000;
/** A quote, an open bracket and letters beyond ASCII: what people type every day, and careless code trips over. */
const EVERYDAY_TEXT = "O'Brien (Café 東京 😀";
const UNUSED_ID = 987_654_321;

function textsFor({ candidates }: Explorer, operation: Operation, parameter: Parameter): string[] {
  if (operation.action === 'read') {
    return operation.isHandle(parameter) ? [candidates.names.next(), EVERYDAY_TEXT, ''] : ['', EVERYDAY_TEXT];
  }
  // A made-up name in front keeps the text from naming anything of the user's.
  const marked = [`${candidates.names.next()} ${EVERYDAY_TEXT}`];
  return operation.isHandle(parameter) || operation.action === 'delete' ? marked : [...marked, ''];
}

function numbersFor(operation: Operation, parameter: Parameter): number[] {
  if (operation.isHandle(parameter)) return operation.action === 'read' ? [UNUSED_ID, 0] : [];
  const { minimum, maximum } = parameter.schema;
  const bounds = numbersIn(minimum, maximum).filter((bound) => Math.abs(bound) <= MAX_NUMBER);
  const pastTheEnd = PAGE_NUMBER.test(parameter.name) && operation.action === 'read' ? [MAX_NUMBER] : [];
  return [0, -1, ...bounds, ...pastTheEnd];
}

function pathsFor({ candidates }: Explorer, { operation, args }: Input, parameter: Parameter): unknown[] {
  const usual = valueIn(args, parameter);
  if (typeof usual !== 'string') return [];
  const missing = join(wantsFolder(operation, parameter) ? usual : dirname(usual), candidates.names.next());
  return [candidates.approve(missing)];
}

/** Valid values that an everyday caller may send in place of the usual one. */
function edgesOf(explorer: Explorer, base: Input, parameter: Parameter): Candidate[] {
  const { operation } = base;
  const { schema, roles } = parameter;
  const sort = meaningOf(parameter, operation)?.sort;
  const reads = operation.action === 'read';
  const plain = (values: readonly unknown[]): Candidate[] => values.map((value) => ({ value }));
  if (isPinned(parameter, operation) || sort === 'wait' || sort === 'cursor' || (sort === 'code' && !reads)) return [];
  if (roles.includes('path')) return plain(pathsFor(explorer, base, parameter));
  // A switch or a mode can widen what a tool deletes.
  if (operation.action === 'delete' && !operation.isHandle(parameter)) return [];
  if (schema.enum) return plain(asArray(schema.enum).slice(0, MAX_CHOICES));
  if (hasType(parameter, 'boolean')) return plain(reads ? [true, false] : []);
  if (hasType(parameter, 'null')) return plain([null]);
  if (hasType(parameter, 'array')) return plain(reads || operation.action === 'create' ? [[]] : []);
  if (hasType(parameter, 'object') || schema.properties) return [];
  // Other real things may hold what the first did not, such as a null.
  const matches = reads ? explorer.candidates.pool.matching(operation, parameter) : [];
  const real = matches.some(({ score }) => score >= GOOD_MATCH) ? explorer.candidates.for(operation, parameter) : [];
  const everyday = isFreeText(schema) ? textsFor(explorer, operation, parameter) : numbersFor(operation, parameter);
  return interleave([plain(everyday), real.filter(({ found }) => found)]);
}

/** A creating call needs new names each time, so it starts afresh. Others start from the call that worked. */
function baseOf(explorer: Explorer, operation: Operation): Input | undefined {
  const { good, firstInput } = explorer.historyOf(operation);
  if (!good) return operation.action === 'read' ? firstInput : undefined;
  return operation.action === 'create' ? explorer.generator.renamed(good) : good;
}

function planFor(explorer: Explorer, operation: Operation): (() => Input | undefined)[] {
  const { generator } = explorer;
  const first = baseOf(explorer, operation);
  if (!first) return [];
  const from = (change: (base: Input) => Input) => (): Input | undefined => {
    const base = baseOf(explorer, operation);
    return base && generator.verified(change(base));
  };
  const byParameter = operation.parameters.slice(0, MAX_PER_OPERATION).map((parameter) =>
    edgesOf(explorer, first, parameter)
      .filter(({ value }) => parameter.accepts(value))
      .map((edge) => from((base) => changed(base, parameter, edge))),
  );
  const others = operation.action === 'delete' ? [] : [from((base) => generator.filled(base))];
  return [...others, ...interleave(byParameter)].slice(0, MAX_PER_OPERATION);
}

/** Varies each working call in one parameter at a time. The operations take turns, so that all get some of the time. */
export async function tryEdges(explorer: Explorer, operations: readonly Operation[]): Promise<void> {
  const isOpen = (operation: Operation): boolean =>
    explorer.mayCall(operation) &&
    !isShutOut(explorer.historyOf(operation).obstacle) &&
    !(['crash', 'hang', 'unusable'] as const).some((symptom) => explorer.hasObserved(operation, symptom));
  const plans = operations.map((operation) =>
    ((isOpen(operation) && explorer.compute(() => planFor(explorer, operation))) || []).map((make) => ({
      operation,
      make,
    })),
  );
  for (const { operation, make } of interleave(plans)) {
    const input = isOpen(operation) ? make() : undefined;
    if (!input || explorer.historyOf(operation).tried.has(canonicalJson(input.args))) continue;
    await examine(explorer, await explorer.refreshed(input));
  }
}
