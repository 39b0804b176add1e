import type { SchemaValidator } from '../validate.js';

/** A limit on the work done on schemas. It counts steps and not time, so every machine gets the same result. */
export class Budget {
  /** What `memoized` functions have returned, by function and argument. */
  readonly results = new Map<unknown, Map<unknown, unknown>>();
  private stepsLeft = Number.POSITIVE_INFINITY;

  /** The validator runs patterns and formats, within its server's time limit. */
  constructor(readonly validator: SchemaValidator) {}

  spend(steps = 1): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new RangeError('the schema takes too many steps');
  }

  /**
   * Runs synchronous work, and gives `undefined` if it takes more than `steps` or overflows the stack, as a reference
   * cycle does. What it spends also counts against the calls of `within` around it.
   */
  within<Value>(steps: number, work: () => Value): Value | undefined {
    const outer = this.stepsLeft;
    const allowed = Math.min(steps, outer);
    this.stepsLeft = allowed;
    try {
      return work();
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    } finally {
      this.stepsLeft = outer - (allowed - Math.max(this.stepsLeft, 0));
    }
  }
}

/** Remembers a function's result in its argument's budget, so that it is let go with the rest of that work. */
export function memoized<Key extends { readonly budget: Budget }, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  return (key) => {
    const { results } = key.budget;
    let known = results.get(compute);
    if (!known) {
      known = new Map();
      results.set(compute, known);
    }
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value as Value;
  };
}
