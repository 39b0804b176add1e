import { jsonEqual } from '../../core/json.js';
import { type Branch, branchesOf, conditionsOf, namesIn, restOf } from '../shape/branches.js';
import { budgetOf, keyOf, type Part } from '../shape/part.js';
import { itemSchema, shapesOfBranch, tupleLength } from '../shape/shape.js';
import { subschemasOf } from '../walk.js';
import { pairAlternatives } from './alternatives.js';
import type { Step } from './loss.js';
import { type Note, type NoteChange, noteKey, notesOf } from './texts.js';
import { isSameText } from './unchanged.js';

/** A property that only one side declares. */
export interface Declared {
  readonly path: readonly Step[];
  readonly part: Part;
}

/** All that is said of one value, or of one alternative for it, on one side. */
interface View {
  readonly parts: readonly Part[];
  readonly types: ReadonlySet<string>;
}

/**
 * Walks two schemas side by side to find added and removed properties and changed notes. It does not compare validity.
 */
export class Outline {
  readonly notes = new Map<string, NoteChange>();
  /** By pointer. A property that several alternatives declare is found under each of them. */
  readonly added = new Map<string, Declared>();
  readonly removed = new Map<string, Declared>();
  /** The subschemas that were compared, and those that belong to something that only one side has. */
  readonly compared = new Set<unknown>();
  readonly oneSided = new Set<unknown>();
  private readonly queue = new Map<string, readonly [readonly Part[], readonly Part[], readonly Step[] | undefined]>();

  constructor(before: Part, after: Part) {
    this.visit([before], [after], []);
    // Breadth first, so that a shared definition is named by the shortest path to it.
    for (const [older, newer, path] of this.queue.values()) this.compare(older, newer, path);
  }

  /** Without a path, the parts are only marked as one-sided. */
  private visit(before: readonly Part[], after: readonly Part[], path?: readonly Step[]): void {
    (before[0] ?? after[0])?.budget.spend();
    const [older, newer] = [before[0], after[0]];
    if (older && newer && before.length + after.length === 2 && isSameText(older, newer)) {
      for (const { raw } of [older, newer]) for (const { schema } of subschemasOf(raw)) this.compared.add(schema);
      return;
    }
    const key = `${keyOf(before)}>${keyOf(after)}${path ? '' : '!'}`;
    if (!this.queue.has(key) && before.length + after.length > 0) this.queue.set(key, [before, after, path]);
  }

  private compare(before: readonly Part[], after: readonly Part[], path: readonly Step[] | undefined): void {
    const [older, newer] = [before, after].map((parts) => parts.flatMap((part) => branchesOf([part]))) as [
      Branch[],
      Branch[],
    ];
    const everywhere = [viewOf(older), viewOf(newer)] as const;
    const pairs = pairAlternatives(older, newer);
    for (const [oldBranches, newBranches] of pairs) {
      const [oldView, newView] = pairs.length === 1 ? everywhere : [viewOf(oldBranches), viewOf(newBranches)];
      const isUnpaired = older.length > 0 && newer.length > 0 && (oldBranches.length === 0 || newBranches.length === 0);
      const place = isUnpaired ? undefined : path;
      for (const { raw } of [...oldView.parts, ...newView.parts]) (place ? this.compared : this.oneSided).add(raw);
      if (place) this.compareNotes(oldView, newView, everywhere, place);
      const within = (type: string): readonly Step[] | undefined =>
        oldView.types.has(type) && newView.types.has(type) ? place : undefined;
      this.compareProperties(oldView, newView, within('object'));
      this.compareItems(oldView, newView, within('array'));
    }
  }

  private compareNotes(before: View, after: View, everywhere: readonly [View, View], path: readonly Step[]): void {
    const [oldNotes, newNotes] = [notesIn(before), notesIn(after)];
    if (jsonEqual(oldNotes, newNotes)) return;
    const [gone, come] = [lacking(oldNotes, after), lacking(newNotes, before)];
    const record = (older: Note | undefined, newer: Note | undefined, { pointer, keyword }: Note): void => {
      const key = `${older?.pointer}>${newer?.pointer}`;
      if (!this.notes.has(key))
        this.notes.set(key, { path, pointer, keyword, before: older?.value, after: newer?.value });
    };
    // A note that only moved between a union and its alternatives has not changed.
    const isNew = (note: Note, side: View): boolean => !keysOf(side).has(noteKey(note));
    for (const note of come) {
      const index = gone.findIndex(({ keyword }) => keyword === note.keyword);
      if (index >= 0) record(gone.splice(index, 1)[0], note, note);
      else if (isNew(note, everywhere[0])) record(undefined, note, note);
    }
    for (const note of gone) if (isNew(note, everywhere[1])) record(note, undefined, note);
  }

  private compareProperties(before: View, after: View, path: readonly Step[] | undefined): void {
    const childrenAt = (keyword: string, name?: string): [Part[], Part[]] => [
      before.parts.flatMap((part) => part.child(keyword, name)),
      after.parts.flatMap((part) => part.child(keyword, name)),
    ];
    const both = { parts: [...before.parts, ...after.parts] };
    for (const name of namesIn(both, 'properties')) {
      budgetOf(both.parts).spend(both.parts.length / 4);
      const [older, newer] = childrenAt('properties', name);
      const [part] = [...older, ...newer];
      const only = older.length === 0 ? this.added : newer.length === 0 ? this.removed : undefined;
      if (path && part && only) {
        const declared = only.get(part.pointer) ?? { path: [...path, name], part };
        for (const { pointer } of [...older, ...newer]) if (!only.has(pointer)) only.set(pointer, declared);
      }
      this.visit(older, newer, path && !only ? [...path, name] : undefined);
    }
    const anyProperty = path && [...path, { any: 'property' } as const];
    for (const pattern of namesIn(both, 'patternProperties'))
      this.visit(...childrenAt('patternProperties', pattern), anyProperty);
    this.visit(...childrenAt('additionalProperties'), anyProperty);
  }

  private compareItems(before: View, after: View, path: readonly Step[] | undefined): void {
    const named = Math.max(tupleLength(before), tupleLength(after));
    for (let index = 0; index < named; index++) {
      this.visit(itemSchema(before, index), itemSchema(after, index), path && [...path, index]);
    }
    const restIn = ({ parts }: View): Part[] => parts.flatMap((part) => restOf(part, 'items'));
    this.visit(restIn(before), restIn(after), path && [...path, { any: 'item' }]);
  }
}

function notesIn({ parts }: View): Note[] {
  parts[0]?.budget.spend(parts.length / 4);
  return parts.flatMap(({ raw, pointer }) => notesOf(raw, pointer));
}

function keysOf(view: View): Set<string> {
  return new Set(notesIn(view).map(noteKey));
}

function lacking(notes: readonly Note[], other: View): Note[] {
  const keys = keysOf(other);
  return notes.filter((note) => !keys.has(noteKey(note)));
}

function viewOf(branches: readonly Branch[]): View {
  const parts = new Set(branches.flatMap((branch) => branch.parts));
  for (const part of parts) {
    part.budget.spend();
    const consequences = conditionsOf({ parts: [part] }).flatMap(({ then, otherwise }) => [...then, ...otherwise]);
    for (const inner of consequences.flatMap((schema) => branchesOf([schema])))
      for (const more of inner.parts) parts.add(more);
  }
  return { parts: [...parts], types: new Set(branches.flatMap(shapesOfBranch).map(({ type }) => type)) };
}
