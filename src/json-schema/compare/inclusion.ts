import type { Budget } from '../shape/budget.js';
import { possibleShapes } from '../shape/emptiness.js';
import { keyOf, type Schema } from '../shape/part.js';
import type { Shape } from '../shape/shape.js';
import type { Additions, Comparer, Loss } from './loss.js';
import { isSameText } from './unchanged.js';
import { unionLosses } from './union-losses.js';

/**
 * Tries to prove that one schema accepts every value of another. Each place where the proof fails is a loss. With no
 * loss, inclusion is proven. A loss stays unproven until an example value is found for it.
 */
export class Inclusion implements Comparer {
  readonly strict: Comparer;
  private readonly known = new Map<string, readonly Loss[]>();
  /** The pairs being compared, and whether each was met again within itself. */
  private readonly open = new Map<string, boolean>();

  constructor(
    readonly budget: Budget,
    readonly additions?: Additions,
  ) {
    this.strict = additions ? new Inclusion(budget) : this;
  }

  members(from: Schema, to: Schema): readonly Loss[] {
    this.budget.spend();
    if (to.every((part) => from.some((own) => isSameText(own, part)))) return [];
    const key = `${keyOf(from)}>${keyOf(to)}`;
    const known = this.known.get(key);
    if (known) return known;
    // A recursive schema leads back to the same pair for a smaller value, so inclusion can be assumed by induction.
    const isRecurring = this.open.has(key);
    this.open.set(key, isRecurring);
    if (isRecurring) return [];
    const settledBefore = this.known.size;
    const losses = unionLosses({ schema: from, shapes: possibleShapes(from) }, to, this);
    if (losses.length > 0 && this.open.get(key)) this.forgetProofsAfter(settledBefore);
    this.open.delete(key);
    this.known.set(key, losses);
    return losses;
  }

  shape(from: Shape, to: Schema): readonly Loss[] {
    return unionLosses({ schema: from.parts, shapes: [from] }, to, this);
  }

  /** Drops cached proofs that may depend on an assumption that has just failed. */
  private forgetProofsAfter(count: number): void {
    this.budget.spend(this.known.size / 8);
    for (const [key, losses] of [...this.known].slice(count)) if (losses.length === 0) this.known.delete(key);
  }
}
