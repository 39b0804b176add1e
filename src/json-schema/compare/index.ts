import { jsonEqual } from '../../core/json.js';
import { expandedSize } from '../../core/json-size.js';
import type { Budget } from '../shape/budget.js';
import { Part } from '../shape/part.js';
import { assertionChanges, noteChanges, type SchemaChange } from './changes.js';
import { differencesOf } from './differences.js';
import { Outline } from './outline.js';
import { holdsText, type NoteChange, strayNotes } from './texts.js';
import { withoutUnchangedProperties } from './unchanged.js';
import { nameOf, type Role } from './wording.js';

interface TextChange extends Omit<NoteChange, 'path'> {
  /** What the text describes: `parameter "path"`. */
  readonly owner: string;
}

interface SchemaComparison {
  readonly changes: readonly SchemaChange[];
  readonly texts: readonly TextChange[];
}

/** A comparison that exceeds either limit is reported as needing review. */
const STEPS_PER_SCHEMA = 2_500_000;
const EXPANDED_SIZE_OF_PAIR = 32_000_000;

/** What differs between two versions of a tool's input or output schema, in meaning and in the text that a model reads. */
export function compareSchemas(before: unknown, after: unknown, role: Role, budget: Budget): SchemaComparison {
  if (jsonEqual(before, after)) return { changes: [], texts: [] };
  const isHuge = expandedSize([before, after]) > EXPANDED_SIZE_OF_PAIR;
  const [oldSchema, newSchema] = isHuge ? [before, after] : withoutUnchangedProperties(before, after);
  const [older, newer] = [new Part(oldSchema, budget), new Part(newSchema, budget)];
  const compared = budget.within(STEPS_PER_SCHEMA, () => {
    if (isHuge) return undefined;
    const outline = new Outline(older, newer);
    return { outline, changes: assertionChanges(differencesOf(older, newer, outline, role), outline, role) };
  });
  const { outline, changes = [undecided(role)] } = compared ?? {};
  // The text of a new property or alternative is not listed separately if the addition itself is reported.
  const isSettled = (schema: unknown): boolean =>
    Boolean(outline?.compared.has(schema) || (changes.length > 0 && outline?.oneSided.has(schema)));
  const stray = strayNotes(older.raw, newer.raw, isSettled).filter(({ keyword }) => outline || keyword !== 'default');
  const notes = [...(outline?.notes.values() ?? []), ...stray];
  const isText = (note: NoteChange): boolean => note.keyword !== 'default' && holdsText([note.before, note.after]);
  return {
    changes: [
      ...changes,
      ...noteChanges(
        notes.filter((note) => !isText(note)),
        changes,
        role,
      ),
    ],
    texts: notes.filter(isText).map(({ path, ...note }) => ({ ...note, owner: nameOf(path, role) })),
  };
}

function undecided(role: Role): SchemaChange {
  const predicate = 'changed, and is too intricate to compare or has a cycle of references';
  return { impact: 'review', owner: nameOf([], role), predicate, pointer: '' };
}
