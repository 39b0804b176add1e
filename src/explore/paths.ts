import { join } from 'node:path';
import type { Names } from './names.js';
import type { Operation } from './operation.js';
import type { Parameter } from './parameters.js';
import { endingAskedFor } from './roles.js';
import { endingsSpokenOf } from './sample-files.js';
import { overlap, stemsOf } from './words.js';
import type { Workspace } from './workspace.js';

const NAMES_A_FOLDER = /\b(?:dir|directory|folder|root|cwd|repo|repository|workspace|project|tree)\b/;
const NAMES_AN_OUTPUT = /\b(?:out|output|dest|destination|target|new|save)\b/;

export function wantsFolder({ words, dialect }: Operation, { name, description }: Parameter): boolean {
  const own = stemsOf(name).join(' ');
  if (/\bfile/.test(own) || endingsSpokenOf(own).length > 0) return false;
  if (NAMES_A_FOLDER.test(own) || NAMES_A_FOLDER.test(words.join(' '))) return true;
  const isDescribed = /\b(?:director(?:y|ies)|folders?)\b/i.test(description) && !/\bfile\b/i.test(description);
  return isDescribed || (overlap(words, ['list', 'ls', 'search', 'find']) && !dialect.ending);
}

/** It has the role only by a word such as "source", or by a passing remark, and may well be a name or a range. */
export function mayBeNoPath({ purpose }: Operation, { name, description, roles }: Parameter): boolean {
  if (roles[0] !== 'path') return true;
  const words = stemsOf(name).join(' ');
  if (/path|file/.test(words) || NAMES_A_FOLDER.test(words.replace('project', '')) || /\bpath/i.test(description))
    return false;
  return /\b(?:name|id)$/.test(words) || !/\b(?:file|director|folder|image|document)/i.test(description || purpose);
}

/** The endings of the types of file that a parameter may take, the most likely first. */
function endingsOf(
  { purpose, dialect, words, parameters }: Operation,
  { schema, name, description }: Parameter,
): string[] {
  const own = [endingAskedFor(schema, description), ...endingsSpokenOf(`${stemsOf(name).join(' ')} ${description}`)];
  // The one path of `csv_head` is a CSV file, whatever the other tools take. That of `delete_image` is the image's document.
  const isAlone = parameters.filter(({ required, roles }) => required && roles[0] === 'path').length === 1;
  const named = isAlone ? endingsSpokenOf(words[0] ?? '') : [];
  return [...new Set([...own, ...named, dialect.ending, ...endingsSpokenOf(purpose)])].filter(
    (each) => each !== undefined,
  );
}

export function endingOf(operation: Operation, parameter: Parameter): string {
  return endingsOf(operation, parameter)[0] ?? '.txt';
}

/** Whether the call is likely to make the file or folder. `create_sheet` needs one that exists, and `write_file` not. */
function namesNewPath({ action, object = '', dialect, parameters }: Operation, { name }: Parameter): boolean {
  const words = stemsOf(name).join(' ');
  const makesFile =
    !dialect.ending || /^(?:file|document)$/.test(object) || endingsSpokenOf(object)[0] === dialect.ending;
  if (NAMES_AN_OUTPUT.test(words)) return true;
  const hasOutput = parameters.some(
    (each) => each.roles[0] === 'path' && NAMES_AN_OUTPUT.test(stemsOf(each.name).join(' ')),
  );
  return action === 'create' && makesFile && !hasOutput && !/^(?:repo|source|src|input|template)/.test(words);
}

/** Whether what a call names is no longer there afterwards. */
function usesUp({ action, words }: Operation): boolean {
  return action === 'delete' || overlap(words, ['move', 'rename']);
}

export interface PathOptions {
  readonly workspace: Workspace;
  readonly names: Names;
  /** Whether files and folders of the user's may be named. */
  readonly mayNameReal: boolean;
  /** Whether a folder may be made within the server's own. */
  readonly mayWrite: boolean;
  /** A sample file that no other tool has had. */
  readonly isSpare: boolean;
  /** In place of what the declaration suggests. */
  readonly isFolder?: boolean;
}

/** Paths that may be worth naming, the most promising first. Sample files are written when a call first names them. */
export function pathsFor(operation: Operation, parameter: Parameter, options: PathOptions): string[] {
  const { workspace, names, mayWrite, isFolder = wantsFolder(operation, parameter) } = options;
  const isNew = namesNewPath(operation, parameter);
  const mayNameReal = options.mayNameReal && !isNew;
  const here = mayNameReal && isFolder ? ['.'] : [];
  if (workspace.isolation) return here;

  const ending = isFolder ? '' : endingOf(operation, parameter);
  const own = workspace.ownFolders(mayWrite).flatMap((folder) => {
    const copy = usesUp(operation) ? names.next() : options.isSpare ? operation.subject.index : '';
    const existing = isFolder ? folder : join(folder, `sample${copy}${ending}`);
    const fresh = join(folder, names.next() + ending);
    const others = isFolder
      ? []
      : endingsOf(operation, parameter)
          .slice(1, 2)
          .map((other) => join(folder, `sample${copy}${other}`));
    return isNew ? [fresh, existing] : [existing, ...others, ...(operation.action === 'read' ? [] : [fresh])];
  });
  if (!mayNameReal) return isNew && mayWrite ? [...own, names.next() + ending] : own;
  if (isFolder) {
    const inner = /\brepo|project/i.test(`${stemsOf(parameter.name).join(' ')} ${parameter.description}`)
      ? undefined
      : workspace.existingFolder();
    return [...(inner ? [inner] : []), ...workspace.grantedFolders, ...own, ...here];
  }
  const real = workspace.existingFile(ending);
  if (!real) return own;
  return operation.action === 'read' && real.endsWith(ending) ? [real, ...own] : [...own, real];
}
