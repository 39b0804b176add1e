import { canonicalJson, entriesOf, jsonEqual, tryParseJson } from '../core/json.js';
import { plural } from '../core/text.js';
import { dataOf, jsonPathOf, type Path } from './answer.js';
import type { Call } from './input.js';
import { overlap, stemsOf } from './words.js';

export const PAGE_SIZE = 2;
/** Stands for the JSONPath of a list that a suite cannot check, such as one in prose. */
export const NO_PATH = '';
/** A member that tells of the request, and so differs each time that an item is returned. */
const OF_THE_REQUEST = /^(?:fetched|retrieved|generated|queried|served|checked|observed).?at$|^as.?of$/i;
/** A member that may number the items of one answer. */
const PLACE = /^(?:ref|rank|index|idx|position|pos|#)$/i;

export interface Page {
  readonly call: Call;
  /** Each list in the result by its JSONPath, with its items as canonical JSON. */
  readonly lists: ReadonlyMap<string, readonly string[]>;
  readonly next?: { readonly value: string | number; readonly path: Path };
}

export interface Fault {
  readonly account: string;
  /** The last of them shows it. */
  readonly pages: readonly Page[];
  /** The JSONPath of the list that is paged. */
  readonly list: string;
  /** One long page, and the position in it of the first item that the short ones get wrong. */
  readonly whole?: { readonly page: Page; readonly position: number };
  readonly isGuess?: boolean;
}

/** An item without its rank or time of fetching, which differ from one answer to the next. */
function identityOf(item: unknown): string {
  const isOwn = ([key, value]: [string, unknown]): boolean =>
    !OF_THE_REQUEST.test(key) && !(PLACE.test(key) && typeof value === 'number');
  const own = entriesOf(item).filter(isOwn);
  return canonicalJson(own.length > 0 ? Object.fromEntries(own) : item);
}

/** Whether the items have ids of their own. Two that only refer to one user may rightly be equal. */
export function hasOwnIds({ call, lists }: Page): boolean {
  const isOwnId = (key: string): boolean =>
    /^_?id$/.test(key) || (key.endsWith('_id') && overlap(stemsOf(key), call.input.operation.nouns));
  return [...lists.values()].some(([first]) => entriesOf(tryParseJson(first ?? '')).some(([key]) => isOwnId(key)));
}

export function listsIn(data: unknown, path: Path, depth = 0): [string, string[]][] {
  if (Array.isArray(data)) {
    const items = data.map(identityOf);
    // A suite compares whole items, so it cannot check a list whose items had a member removed.
    return [[items.length === 0 || items[0] === canonicalJson(data[0]) ? jsonPathOf(path) : NO_PATH, items]];
  }
  return depth < 2 ? entriesOf(data).flatMap(([key, member]) => listsIn(member, [...path, key], depth + 1)) : [];
}

export function contentOf({ lists }: Page): string {
  return [...lists.values()].flat().join();
}

/** The list that grows with the page size, or else the one with the most different items over all pages. */
export function pagedList(pages: readonly Page[], whole?: Page): string | undefined {
  const growth = (list: string): number => {
    const all = new Set([...pages, ...(whole ? [whole] : [])].flatMap(({ lists }) => lists.get(list) ?? []));
    return all.size - new Set(pages[0]?.lists.get(list)).size;
  };
  const [list] = [...(pages[0]?.lists.keys() ?? [])].sort((left, right) => growth(right) - growth(left));
  return list !== undefined && growth(list) > 0 ? list : undefined;
}

export function compare(pages: readonly Page[], whole: Page | undefined, isComplete: boolean): Fault | undefined {
  const list = pagedList(pages, whole);
  if (list === undefined) return undefined;
  const itemsOf = (...some: readonly Page[]): string[] => some.flatMap(({ lists }) => lists.get(list) ?? []);
  const [paged, all] = [itemsOf(...pages), whole ? itemsOf(whole) : []];
  const fault = (account: string, count: number, position: number): Fault => ({
    account,
    pages: pages.slice(0, count),
    list,
    whole: whole && { page: whole, position },
  });
  const movesOn = new Set(paged).size > itemsOf(...pages.slice(0, 1)).length;
  const isPinned = (item: string): boolean =>
    movesOn && pages.every((page) => itemsOf(page).indexOf(item) === paged.indexOf(item));
  // A list may really hold the same value twice.
  const isUnique = (item: string): boolean =>
    whole ? all.filter((each) => each === item).length === 1 : pages.some(hasOwnIds);
  const repeating = pages.findIndex((page, index) =>
    itemsOf(page).some((item) => itemsOf(...pages.slice(0, index)).includes(item) && isUnique(item) && !isPinned(item)),
  );
  if (repeating >= 0)
    return fault(`Page ${repeating + 1} repeats an item of an earlier page`, repeating + 1, repeating * PAGE_SIZE);

  // Pages may count back from the newest item. The long page then starts with items that they have not reached yet.
  const [firstAt, lastAt] = [all.indexOf(paged[0] ?? ''), all.indexOf(paged.at(-1) ?? '')];
  const countsBack = lastAt >= 0 && lastAt < firstAt;
  if (countsBack && !isComplete) return undefined;
  const covered = isComplete ? all : all.slice(0, new Set(paged).size);
  const position = covered.findIndex((item) => !paged.includes(item));
  // Items that differ from call to call, as by a rank or a time, would all seem to be missing.
  if (position < 0 || !all.some((item) => paged.includes(item))) return undefined;
  const account = `Item ${position + 1} of the list is on none of its ${plural(pages.length, 'page')} of ${PAGE_SIZE}`;
  return fault(account, Math.floor(position / PAGE_SIZE) + 1, position);
}

/** Whether two walks found the same items in another order, as when pages are cut from a hash map. */
export function isReshuffled(one: Fault, other: Fault): boolean {
  const [first = [], second = []] = [one, other].map(({ whole, list }) => whole?.page.lists.get(list));
  return !jsonEqual(first, second) && jsonEqual(first.toSorted(), second.toSorted());
}

/** Pages that lose an item at each turn, by the total that they state. Any other gap may be a filter or a cap. */
export function shortOfTotal(pages: readonly Page[], whole: Page | undefined): Fault | undefined {
  const list = pagedList(pages) ?? '';
  const count = pages.flatMap(({ lists }) => lists.get(list) ?? []).length;
  // One long page holds no more, so the total counts items that are never listed.
  if (whole?.lists.get(list)?.length === count) return undefined;
  const [total, another] = new Set(
    pages.map(({ call }) => entriesOf(dataOf(call).data).find(([key]) => /^total_?(?:count|items)?$/i.test(key))?.[1]),
  );
  const lost = typeof total === 'number' && another === undefined && count > 0 ? total - count : 0;
  return lost === pages.length - 1 || lost === pages.length
    ? { account: `The ${pages.length} pages hold ${count} items, but give the total as ${total}`, pages, list: NO_PATH }
    : undefined;
}
