import { groupBy } from '../core/group.js';
import { jsonEqual } from '../core/json.js';
import { effectOf } from '../core/tool-effect.js';
import { stringsIn } from './answer.js';
import type { Explorer } from './explorer.js';
import type { Input } from './input.js';
import type { Leftover } from './record.js';

/** What the run's calls have left on the server. A folder of the run's own is removed whole, and so is a sandbox. */
export function leftoversOf({ things, unsureCreations, workspace, candidates, workingInputs }: Explorer): Leftover[] {
  if (candidates.isContained) return [];
  const isInOwnFolder = ({ args }: Input): boolean => stringsIn(args).some(({ text }) => workspace.ownFolderOf(text));
  const created = things.flatMap(({ creation, names, isDeleted }) => {
    const isEmptyBatch = Object.values(creation.args).some((value) => jsonEqual(value, [])) && names.length === 0;
    if (isDeleted || isEmptyBatch || isInOwnFolder(creation)) return [];
    // It may or may not have gone with the thing that it belonged to.
    const isSure = !creation.uses.some(({ found }) => found.thing?.isDeleted);
    return { input: creation, name: names[0]?.value, isSure };
  });
  const untracked = workingInputs
    .filter((input) => input.operation.action === 'other' && effectOf(input.operation.subject.value) === 'changes')
    .concat(unsureCreations)
    .filter((input) => !isInOwnFolder(input))
    .map((input) => ({ input, name: undefined, isSure: false }));
  return groupBy([...created, ...untracked], ({ input }) => input.operation).map((group) => ({
    tool: group[0].input.operation.subject.name,
    names: [...new Set(group.map(({ input, name }) => String(name ?? JSON.stringify(input.args))))],
    isSure: group.every(({ isSure }) => isSure),
  }));
}
