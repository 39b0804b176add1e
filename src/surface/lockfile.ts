import { InputError } from '../core/errors.js';
import { asString, canonicalJson, compareText, dig, isObject, type JsonObject, sortKeys } from '../core/json.js';
import { nearest, preview, visibleJson } from '../core/text.js';
import { type Surface, toolsOf } from './surface.js';

export const LOCKFILE_VERSION = 2;

/** One surface gives one text, in whatever order the server sent its lists and keys. */
export function serializeLockfile(surface: Surface): string {
  return visibleJson(sortKeys(lockfileOf(surface)));
}

export function lockfileOf(surface: Surface): JsonObject {
  const { protocolVersion, serverInfo, capabilities, instructions, descriptionHashes, launch, outputShapes, calls } =
    surface;
  return {
    lockfileVersion: LOCKFILE_VERSION,
    protocolVersion,
    serverInfo,
    capabilities,
    instructions,
    tools: sorted(surface.tools, 'name'),
    prompts: sorted(surface.prompts, 'name'),
    resources: sorted(surface.resources?.map(withoutTimestamp), 'uri'),
    resourceTemplates: sorted(surface.resourceTemplates, 'uriTemplate'),
    descriptionHashes,
    launch,
    issuer: surface.issuer,
    outputShapes,
    calls,
    behaviour: sorted(surface.behaviour, 'during'),
  };
}

function sorted(entries: readonly unknown[] | undefined, key: string): unknown[] | undefined {
  const keyOf = (entry: unknown): string => asString(dig(entry, key)) ?? '';
  return entries?.toSorted(
    (left, right) => compareText(keyOf(left), keyOf(right)) || compareText(canonicalJson(left), canonicalJson(right)),
  );
}

function withoutTimestamp(resource: unknown): unknown {
  if (!isObject(resource) || !isObject(resource.annotations)) return resource;
  const annotations: JsonObject = { ...resource.annotations, lastModified: undefined };
  return { ...resource, annotations };
}

/** The pinned surface with the named tools as they are live: added, changed or gone. */
export function acceptTools(pinned: Surface, live: Surface, names: readonly string[]): Surface {
  if (pinned.recordedMembers) {
    throw new InputError('--tool cannot update this file, which holds only a part of each tool', {
      hint: 'Review the changes with `mcpward diff`, then run `mcpward baseline` once without --tool.',
    });
  }
  const known = new Set([...toolsOf(pinned), ...toolsOf(live)].map(({ name }) => name));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) {
    const similar = nearest(unknown, known);
    throw new InputError(`neither the lockfile nor the server has a tool named ${preview(unknown)}`, {
      hint: similar && `The nearest name is ${preview(similar)}.`,
    });
  }
  const isAccepted = (entry: unknown, key: string | number): boolean => names.some((name) => name === dig(entry, key));
  const merge = <Entry>(
    key: string | number,
    old?: readonly Entry[],
    now: readonly Entry[] = [],
  ): Entry[] | undefined =>
    old && [...old.filter((entry) => !isAccepted(entry, key)), ...now.filter((entry) => isAccepted(entry, key))];
  const mergeByName = <Value>(old?: Record<string, Value>, now: Record<string, Value> = {}): typeof old =>
    old && Object.fromEntries(merge(0, Object.entries(old), Object.entries(now)) ?? []);
  return {
    ...pinned,
    tools: merge('name', pinned.tools ?? [], live.tools),
    descriptionHashes: mergeByName(pinned.descriptionHashes),
    ...(live.outputShapes && { outputShapes: mergeByName(pinned.outputShapes ?? {}, live.outputShapes) }),
    ...(live.calls && { calls: merge('tool', pinned.calls, live.calls) }),
    ...(live.behaviour && { behaviour: merge('during', pinned.behaviour, live.behaviour) }),
  };
}
