import { type Branch, namesIn } from '../shape/branches.js';
import { listedValues, shapesOfBranch } from '../shape/shape.js';
import { constantsOf } from './tags.js';

type Group = [before: Branch[], after: Branch[]];

/**
 * Pairs the branches of two unions by what they describe. Unpaired branches form a last group, in which one side may be
 * empty.
 */
export function pairAlternatives(before: readonly Branch[], after: readonly Branch[]): Group[] {
  if (before.length <= 1 && after.length <= 1) return [[[...before], [...after]]];
  const byProperties = groupBy(before, after, (branch) => [kindOf(branch), namesIn(branch, 'properties').sort()]);
  const [older = [], newer = []] = byProperties.pop() ?? [];
  const kindsLeft = new Set(newer.map((branch) => JSON.stringify(kindOf(branch))));
  // A dropped branch is compared with the remaining ones, so that its properties count as removed.
  const isAnyDropped = older.some((branch) => !kindsLeft.has(JSON.stringify(kindOf(branch))));
  return isAnyDropped ? groupBy(before, after, kindOf) : [...byProperties, ...groupBy(older, newer, kindOf)];
}

function kindOf(branch: Branch): unknown {
  return shapesOfBranch(branch).map((shape) => [
    shape.type,
    [...(listedValues(shape)?.keys() ?? [])].sort(),
    constantsOf(shape).sort(),
  ]);
}

function groupBy(before: readonly Branch[], after: readonly Branch[], labelOf: (branch: Branch) => unknown): Group[] {
  const groups = new Map<string, Group>();
  for (const [side, branches] of [before, after].entries()) {
    for (const branch of branches) {
      const label = JSON.stringify(labelOf(branch));
      const group = groups.get(label) ?? [[], []];
      groups.set(label, group);
      group[side]?.push(branch);
    }
  }
  const isEven = ([older, newer]: Group): boolean => older.length === newer.length;
  const rest = [...groups.values()].filter((group) => !isEven(group));
  return [
    ...[...groups.values()].filter(isEven),
    [rest.flatMap(([older]) => older), rest.flatMap(([, newer]) => newer)],
  ];
}
