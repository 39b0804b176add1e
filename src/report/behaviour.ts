import { groupBy } from '../core/group.js';
import type { Behaviour } from '../core/report.js';

/** In the order in which they are shown. */
const VERBS = { connect: 'connects to', run: 'runs', write: 'writes', read: 'reads' } as const;

export const NO_BEHAVIOUR = 'The server used no file, host or program beyond its own code.';

export interface Activity {
  readonly during: string;
  readonly verb: string;
  readonly targets: readonly string[];
}

/**
 * What a server did in the sandbox, with one entry for each tool and kind of action. Unless `isExact`, paths that
 * differ only in a random run of hexadecimal digits, as temporary files do, are told once.
 */
export function activitiesOf(entries: readonly Behaviour[], isExact = false): Activity[] {
  const nameOf = ({ kind, target }: Behaviour): string =>
    isExact || kind === 'connect' ? target : target.replace(/[\da-f]{12,}/g, '*');
  return groupBy(entries, ({ during }) => during).flatMap((group) =>
    Object.entries(VERBS).flatMap(([kind, verb]) => {
      const targets = [...new Set(group.filter((entry) => entry.kind === kind).map(nameOf))];
      return targets.length > 0 ? { during: group[0].during, verb, targets } : [];
    }),
  );
}

/** What follows the first few targets. One that ends in "…" stands for any number that the record left out. */
export function describeRest(targets: readonly string[], shown: number): string {
  if (targets.length <= shown) return '';
  const isCut = targets.some((target) => /(?:^|\/)…$/.test(target));
  return ` and ${isCut ? 'at least ' : ''}${targets.length - shown} more`;
}
