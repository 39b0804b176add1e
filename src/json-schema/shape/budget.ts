import type { SchemaValidator } from '../validate.js';

/** A limit on the work done on schemas. It counts steps and not time, so every machine gets the same result. */
export class Budget {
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
