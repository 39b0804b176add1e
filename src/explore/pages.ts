import { entriesOf, isObject } from '../core/json.js';
import { plural, preview } from '../core/text.js';
import { describeCall } from '../session/call.js';
import { dataOf, findInText, isShutOut, jsonPathOf, obstacleOf, type Path, textsOf, worked } from './answer.js';
import type { Explorer } from './explorer.js';
import { changed } from './generator.js';
import type { Call, Input } from './input.js';
import { meaningOf } from './meanings.js';
import type { Operation } from './operation.js';
import {
  compare,
  contentOf,
  type Fault,
  hasOwnIds,
  isReshuffled,
  listsIn,
  NO_PATH,
  PAGE_SIZE,
  type Page,
  pagedList,
  shortOfTotal,
} from './page-faults.js';
import { hasType, type Parameter } from './parameters.js';
import { type Step, variable } from './scenario.js';

const MAX_PAGES = 30;
const NUMBERED_PAGES = 3;
const NEXT_CURSOR = /^(?:next_?(?:page_?)?(?:cursor|token)?|end_?cursor|continuation_?token)$/i;
export const PAGE_NUMBER = /^(?:offset|skip|page(?:_?n(?:o|um|umber))?)$/i;
const COUNTS_FROM_ONE =
  /\b(?:1|one)[- ](?:based|indexed)|\b(?:at|from) (?:1|one)\b|^(?!.*\b(?:0|zero)\b).*\b(?:line|row) number/i;
/** An item of a list in prose, without its bullet or number. */
const BULLETED = /(?<=^(?:[-*•]|\d+[.)]) ).+/gm;

function cursorIn(data: unknown, path: Path): Page['next'] {
  const holders = [
    { holder: data, path },
    ...entriesOf(data).map(([key, holder]) => ({ holder, path: [...path, key] })),
  ];
  const members = holders.flatMap(({ holder, path }) =>
    entriesOf(holder).map(([key, value]) => ({ key, value, path: [...path, key] })),
  );
  if (members.some(({ key, value }) => /^has_?(?:more|next)/i.test(key) && value === false)) return undefined;
  const { value, path: at = [] } = members.find(({ key, value }) => NEXT_CURSOR.test(key) && !isObject(value)) ?? {};
  return typeof value === 'number' || (typeof value === 'string' && /^(?!.*:\/\/)./.test(value))
    ? { value, path: at }
    : undefined;
}

/** Reads one tool's list page by page. */
class Pager {
  readonly cursor: Parameter | undefined;
  readonly number: Parameter | undefined;
  private readonly size: Parameter | undefined;
  /** The last call, if it did not work. */
  private refusal: Call | undefined;

  constructor(
    private readonly explorer: Explorer,
    private readonly base: Input,
  ) {
    const parameters = base.operation.parameters.filter((each) => !each.parent && each.schema.type !== 'null');
    const ofSort = (sort: string): Parameter[] =>
      parameters.filter((each) => meaningOf(each, base.operation)?.sort === sort);
    // Beside a cursor, `after` is a filter by date.
    this.cursor = ofSort('cursor').find(({ name }, _, all) => name !== 'after' || all.length === 1);
    this.number = parameters.find((each) => PAGE_NUMBER.test(each.name) && hasType(each, 'integer', 'number'));
    this.size = ofSort('size').find(({ name }) => /limit|page|count|first|results|items/i.test(name));
  }

  walk(): Promise<Fault | undefined> | undefined {
    return this.cursor ? this.byCursor(this.cursor) : this.number && this.byNumber(this.number);
  }

  private async read(size: number, position?: Parameter, value?: unknown): Promise<Page | undefined> {
    const { explorer } = this;
    const sized = this.size?.accepts(size) ? changed(this.base, this.size, { value: size }) : this.base;
    const placed = position ? changed(sized, position, { value: explorer.candidates.approve(value) }) : sized;
    const input = explorer.mayCall(placed.operation) ? explorer.generator.verified(placed) : undefined;
    const call = input && (await explorer.call(input));
    this.refusal = call && !worked(call) ? call : undefined;
    if (!call || this.refusal) return undefined;
    const { data, path } = dataOf(call);
    const lines = data === undefined && textsOf(call)[0]?.text.match(BULLETED);
    return { call, lists: new Map(lines ? [[NO_PATH, lines]] : listsIn(data, path)), next: cursorIn(data, path) };
  }

  private async compareWithWhole(pages: readonly Page[], isComplete: boolean): Promise<Fault | undefined> {
    const size = (pages.length + 1) * PAGE_SIZE;
    const whole = this.size?.accepts(size) ? await this.read(size) : undefined;
    return compare(pages, whole, isComplete) ?? (isComplete ? shortOfTotal(pages, whole) : undefined);
  }

  private async byCursor(cursor: Parameter): Promise<Fault | undefined> {
    const pages: Page[] = [];
    for (let page = await this.read(PAGE_SIZE); page && pages.length < MAX_PAGES; ) {
      const [content, next] = [contentOf(page), page.next?.value];
      const isStuck =
        next !== undefined && pages.some((each) => each.next?.value === next && contentOf(each) === content);
      pages.push(page);
      if (next === undefined) return pages.length > 1 ? this.compareWithWhole(pages, true) : undefined;
      // A feed's cursor stays where it is until there is more, and its empty page is the end.
      if (isStuck && content === '') return undefined;
      const [list = ''] = [...page.lists].find(([, items]) => items.length > 0) ?? [];
      if (isStuck)
        return {
          account: `The pages never end: page ${pages.length} gives the cursor ${preview(next)} again`,
          pages,
          list,
        };
      const before = pages.at(-2);
      if (before && contentOf(before) === content && hasOwnIds(page))
        return { account: `Page ${pages.length} is the page before it again, with a new cursor`, pages, list };
      page = await this.read(PAGE_SIZE, cursor, cursor.accepts(next) ? next : String(next));
      const { refusal } = this;
      if (refusal && !isShutOut(obstacleOf(refusal)) && /cursor|token/i.test(describeCall(refusal))) {
        const account = `The cursor that page ${pages.length} gives is refused`;
        return { account, pages: [...pages, { call: refusal, lists: new Map() }], list };
      }
    }
    const tail = pages.slice(-MAX_PAGES / 2);
    const hasRunDry = pages.length === MAX_PAGES && tail.every((page) => page.lists.size > 0 && contentOf(page) === '');
    // A scan with a filter may pass many empty pages on its way.
    if (hasRunDry && Object.keys(this.base.args).length === 0) {
      return {
        account: `The pages never end: ${tail.length} empty ones in a row each give a further cursor`,
        pages,
        list: NO_PATH,
        // A feed may put the time of each poll into its cursor.
        isGuess: !tail.every(({ call }) => findInText(call, /"has_?(?:more|next)\w*": ?true/i)),
      };
    }
    return pages.length > 1 ? this.compareWithWhole(pages, false) : undefined;
  }

  private async byNumber(position: Parameter): Promise<Fault | undefined> {
    const isOffset = !/^page/i.test(position.name);
    const isSized = this.size?.accepts(PAGE_SIZE) === true;
    if (isOffset && !isSized) return undefined;
    const stated = [position.examples.at(-1), position.schema.minimum].find((value) => value === 0 || value === 1);
    const { description } = position;
    const countsFromOne = isOffset ? COUNTS_FROM_ONE.test(description) : !/\b(?:0|zero)\b/.test(description);
    const first = isOffset && countsFromOne && position.accepts(1) ? 1 : Number(stated ?? countsFromOne);
    const pages: Page[] = [];
    for (let index = 0; index < NUMBERED_PAGES; index++) {
      const page = await this.read(PAGE_SIZE, position, first + index * (isOffset ? PAGE_SIZE : 1));
      // With pages of its own size, a server may answer a number past the end with the last page.
      if (!page || (!isSized && pages.some((each) => contentOf(each) === contentOf(page)))) break;
      pages.push(page);
    }
    const fault = pages.length > 1 ? await this.compareWithWhole(pages, false) : undefined;
    if (!fault && !isOffset && isSized && stated === 1) return this.lostFirstPage(pages, position);
    // A server with a smallest page size gives more than was asked for, and then its pages rightly overlap.
    const isClamped = isSized && fault && (pages[0]?.lists.get(fault.list)?.length ?? 0) > PAGE_SIZE + 1;
    // Where the schema does not say whether pages count from 0, starting at 1 may leave out the first.
    const isOffByGuess = stated !== first && first === 1 && fault?.whole?.position === 0;
    return isClamped || isOffByGuess ? undefined : fault;
  }

  /** Where pages count from 1 and the code counts from 0, the first page starts further on the longer it is. */
  private async lostFirstPage(pages: readonly Page[], position: Parameter): Promise<Fault | undefined> {
    const list = pagedList(pages);
    const page = list === undefined ? undefined : await this.read(2 * PAGE_SIZE, position, 1);
    if (list === undefined || !page) return undefined;
    const [longer, first, second] = [page, ...pages].map(({ lists }) => lists.get(list)?.[0]);
    if (longer === undefined || longer === first || longer !== second) return undefined;
    const account = `Page 1 of ${2 * PAGE_SIZE} items starts where page 2 of ${PAGE_SIZE} does, so the first items are on no page`;
    return { account, pages: pages.slice(0, 1), list, whole: { page, position: 0 } };
  }
}

/** Reads the pages again, and expects the last to go on where it should. The items are captured, so none is shown. */
function stepsOf({ pages, list, whole }: Fault, cursor: Parameter | undefined): Step[] {
  if (list === NO_PATH) return [];
  const item = variable('item');
  const steps = pages.map(({ call: { input }, next }, index): Step => {
    const isLast = index === pages.length - 1;
    const onLast = whole
      ? { [`${list}[${whole.position % PAGE_SIZE}]`]: item }
      : { [list]: { $not: { $contains: item } } };
    const jsonpath = { ...(whole && { [list]: { $length: { $lte: PAGE_SIZE } } }), ...(isLast && onLast) };
    return {
      input:
        cursor && index > 0 ? { ...input, args: { ...input.args, [cursor.name]: variable(`cursor${index}`) } } : input,
      capture: {
        ...(cursor && next && !isLast && { [`cursor${index + 1}`]: jsonPathOf(next.path) }),
        ...(!whole && index === pages.length - 2 && { item: `${list}[-1]` }),
      },
      expect: Object.keys(jsonpath).length > 0 ? { jsonpath } : 'success',
    };
  });
  if (!whole) return steps;
  return [
    { input: whole.page.call.input, capture: { item: `${list}[${whole.position}]` }, expect: 'success' },
    ...steps,
  ];
}

/** Walks a tool's pages, and records pages that skip, repeat or never end. */
export async function checkPages(explorer: Explorer, operation: Operation): Promise<void> {
  const { good } = explorer.historyOf(operation);
  if (!good || operation.action !== 'read' || explorer.isSparing(operation)) return;
  const pager = new Pager(explorer, good);
  if (pager.cursor ?? pager.number) explorer.checked.add('pagination');
  const fault = await pager.walk();
  const again = fault && (await pager.walk());
  const call = again?.pages.at(-1)?.call;
  const itemsOf = ({ pages, list }: Fault): string => String(pages.map(({ lists }) => lists.get(list)));
  if (!again || !call) return;
  // A list that changes by itself gives other pages the second time, and is at no fault.
  const isRepeated = again.account === fault.account && itemsOf(again) === itemsOf(fault);
  if (!isRepeated && !isReshuffled(fault, again)) return;
  const account = isRepeated ? again.account : `${again.account}, and the order of the list differs from call to call`;
  const least = again.whole ? again.whole.position + 1 : again.pages.length * PAGE_SIZE;
  const reproduction = explorer.reproduce(call, account, isRepeated ? stepsOf(again, pager.cursor) : [], {
    name: 'pages without gaps or repeats',
    // What the run created is deleted again, and the list may then be too short.
    notes: explorer.things.length > 0 ? [`First give the list at least ${plural(least, 'item')}.`] : [],
  });
  explorer.observations.push({ ...reproduction, symptom: 'pagination', isGuess: again.isGuess || !isRepeated });
}
