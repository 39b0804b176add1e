import type { Call, Candidate } from './input.js';
import type { Operation } from './operation.js';
import { hasType, isScalar, type Parameter, valueIn } from './parameters.js';
import { isIdentifying, overlap, stemsOf } from './words.js';
import { SAMPLE_FILE } from './workspace.js';

const MAX_CALLS = 200;
const MAX_SIBLINGS = 2;

interface Precedent {
  readonly operation: Operation;
  /** By the words of each parameter's name. */
  readonly values: ReadonlyMap<string, Candidate>;
}

function keyOf({ name }: Parameter): string {
  return stemsOf(name).join(' ');
}

function identityOf(parameter: Parameter, value: unknown): string {
  return `${keyOf(parameter)} ${JSON.stringify(value)}`;
}

/** The arguments with which tools have worked. What one tool took under a name, another is likely to take too. */
export class Precedents {
  /** The newest first. */
  private readonly calls: Precedent[] = [];
  /** By name and value: true once a call has worked with it, and false once one has not found it. */
  private readonly verdicts = new Map<string, boolean>();

  add({ input: { operation, args, uses }, thing }: Call): void {
    if (this.calls.length === MAX_CALLS) return;
    const values = new Map<string, Candidate>();
    for (const parameter of operation.parameters.filter((each) => isScalar(each) && !hasType(each, 'boolean'))) {
      const value = valueIn(args, parameter);
      if (value === undefined) continue;
      const used = uses.find((use) => use.parameter === parameter)?.found;
      values.set(keyOf(parameter), { value, found: used ?? thing?.names.find((name) => name.value === value) });
      this.verdicts.set(identityOf(parameter, value), true);
    }
    this.calls.unshift({ operation, values });
  }

  /** Whether a tool has worked with this value under this name. Sample files are all alike. */
  has(parameter: Parameter, value: unknown): boolean {
    return SAMPLE_FILE.test(String(value)) || this.verdicts.get(identityOf(parameter, value)) === true;
  }

  refute(parameter: Parameter, value: unknown): void {
    this.verdicts.set(identityOf(parameter, value), false);
  }

  isRefuted(parameter: Parameter, value: unknown): boolean {
    return this.verdicts.get(identityOf(parameter, value)) === false;
  }

  /** The values that worked under a parameter's name. A bare `id` or `name` must be of the same kind of thing. */
  valuesFor(operation: Operation, parameter: Parameter): Candidate[] {
    const key = keyOf(parameter);
    const isBare = key.split(' ').every((word) => isIdentifying(word));
    return this.calls
      .filter((call) => !isBare || overlap(call.operation.nouns, operation.nouns))
      .flatMap(({ values }) => values.get(key) ?? [])
      .filter(({ found }) => !found?.thing?.isDeleted);
  }

  /** For each call that made or changed the kind of thing that an operation works on, the values that they share. */
  sharedWith(operation: Operation): Map<Parameter, Candidate>[] {
    if (operation.action === 'create') return [];
    return this.calls
      .filter(({ operation: other }) => other.object === operation.object && other.action !== 'read')
      .filter(({ operation: other }) => other.action !== 'delete')
      .sort((left, right) => Number(right.operation.action === 'create') - Number(left.operation.action === 'create'))
      .slice(0, MAX_SIBLINGS)
      .map(({ values }) => {
        const shared = operation.parameters.flatMap((parameter): [Parameter, Candidate][] => {
          const candidate = values.get(keyOf(parameter));
          return candidate && parameter.accepts(candidate.value) ? [[parameter, candidate]] : [];
        });
        return new Map(shared);
      });
  }
}
