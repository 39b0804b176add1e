import { InputError } from '../../core/errors.js';
import { dig, isObject, type JsonObject } from '../../core/json.js';
import { preview } from '../../core/text.js';
import { isHash } from '../description-hashes.js';
import { LOCKFILE_VERSION } from '../lockfile.js';
import { damaged, type SavedForm, surfaceOf, unrelated } from './form.js';

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const oneOf =
  (...names: unknown[]): Test =>
  (value) =>
    names.includes(value);
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const mapOf =
  (test: Test): Test =>
  (value) =>
    isObject(value) && Object.values(value).every(test);
const objectOf =
  (tests: Record<string, Test>): Test =>
  (value) =>
    isObject(value) && Object.entries(tests).every(([key, test]) => test(dig(value, key)));

const isShape: Test = (value) =>
  objectOf({
    type: listOf(isText),
    properties: optional(mapOf(isShape)),
    required: optional(listOf(isText)),
    additionalProperties: optional(isShape),
    items: optional(isShape),
    contentSchema: optional(isShape),
  })(value);

export const isOutputShape = objectOf({
  source: oneOf('structured', 'json-text', 'content'),
  shape: optional(isShape),
});

/** What version 2 added. Each may be absent, so one reader serves both versions. */
const ADDED_KEYS: Readonly<Record<string, Test>> = {
  descriptionHashes: mapOf(isHash),
  launch: isText,
  issuer: isText,
  outputShapes: mapOf(isOutputShape),
  calls: listOf(objectOf({ tool: isText, args: isObject, refused: optional((value) => typeof value === 'boolean') })),
  behaviour: listOf(objectOf({ kind: oneOf('read', 'write', 'connect', 'run'), target: isText, during: isText })),
};

export function readLockfile(json: JsonObject, file: string): SavedForm {
  const version = json.lockfileVersion;
  if ('packages' in json || 'dependencies' in json) throw unrelated(file, "it is a package manager's lockfile");
  if (typeof version === 'number' && version > LOCKFILE_VERSION) {
    throw new InputError(
      `${file} is a lockfile of a newer version (${version}); this mcpward reads up to version ${LOCKFILE_VERSION}`,
      { hint: 'Upgrade mcpward.' },
    );
  }
  if (version !== 1 && version !== LOCKFILE_VERSION) throw damaged(file, `its lockfileVersion is ${preview(version)}`);
  const added = Object.entries(ADDED_KEYS).flatMap(([key, isWellFormed]) => {
    if (json[key] === undefined) return [];
    if (!isWellFormed(json[key])) throw damaged(file, `"${key}" is malformed`);
    return [[key, json[key]]];
  });
  const surface = { ...surfaceOf(json, file, damaged), ...Object.fromEntries(added) };
  return { kind: 'lockfile', surface, pathInFile: (path) => path };
}
