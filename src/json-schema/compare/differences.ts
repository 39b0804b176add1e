import type { JsonObject } from '../../core/json.js';
import type { Evidence } from '../../core/report.js';
import { Part, type Schema } from '../shape/part.js';
import { Inclusion } from './inclusion.js';
import type { Loss, Side } from './loss.js';
import type { Outline } from './outline.js';
import { prove } from './proof.js';
import type { Role } from './wording.js';

export interface Verdict {
  readonly impact: NonNullable<Evidence['impact']>;
  readonly witness?: JsonObject;
}

/** A loss in either direction, with its sides named older and newer in place of `from` and `to`. */
export interface Difference {
  readonly loss: Loss;
  /** The newer schema is the one that refuses. */
  readonly isTighter: boolean;
  /** A tighter input breaks callers, and so does a looser output. */
  readonly breaks: boolean;
  readonly before: Side;
  readonly after: Side;
  isProven(): boolean;
  judge(): Verdict;
}

export function differencesOf(before: Part, after: Part, { added }: Outline, role: Role): Difference[] {
  const { budget } = before;
  // Arguments are always an object, whether or not a schema says so.
  const anyObject = new Part({ type: 'object' }, budget);
  const schemaOf = (root: Part): Schema =>
    role === 'input' && root.schema.type !== 'object' ? [root, anyObject] : [root];
  return [true, false].flatMap((isTighter) => {
    const [from, to] = isTighter ? [schemaOf(before), schemaOf(after)] : [schemaOf(after), schemaOf(before)];
    const breaks = isTighter === (role === 'input');
    return new Inclusion(budget, { side: isTighter ? 'to' : 'from', pointers: new Set(added.keys()) })
      .members(from, to)
      .map(
        (loss): Difference => ({
          loss,
          isTighter,
          breaks,
          before: isTighter ? loss.from : loss.to,
          after: isTighter ? loss.to : loss.from,
          isProven: () => prove(loss, from, to, false).isProven,
          judge: () => {
            if (!breaks) return { impact: 'safe' };
            const { isProven, witness } = prove(loss, from, to, role === 'input');
            return { impact: isProven ? 'breaking' : 'review', witness };
          },
        }),
      );
  });
}
