import { asArray, canonicalJson } from '../../core/json.js';
import { clip, listFirst, preview } from '../../core/text.js';
import type { Loss, Side, Step } from './loss.js';

export type Role = 'input' | 'output';

const ALL_TYPES = 6;
const LISTED_VALUES = 6;

/** `parameter "filter.tags[]"`, or the schema itself. */
export function nameOf(path: readonly Step[], role: Role): string {
  if (path.length === 0) return `the ${role} schema`;
  const spell = (step: Step): string => {
    if (typeof step === 'object') return step.any === 'item' ? '[]' : '.*';
    return typeof step === 'number' ? `[${step}]` : `.${step}`;
  };
  return `${role === 'input' ? 'parameter' : 'output field'} ${preview(path.map(spell).join('').replace(/^\./, ''), 120)}`;
}

/** What happened, as the rest of a sentence that `nameOf` begins. `isTighter`: the newer schema is the one that refuses. */
export function predicateOf(loss: Loss, isTighter: boolean, role: Role): string {
  const [before, after] = isTighter ? [loss.from, loss.to] : [loss.to, loss.from];
  const verb = role === 'input' ? 'accepts' : 'allows';
  const allows = isTighter ? `no longer ${verb}` : `now ${verb}`;
  const predicates: Record<Loss['kind'], () => string> = {
    type: () => `changed type from ${typeList(before)} to ${typeList(after)}`,
    values: () => valuesPredicate(loss, isTighter, verb),
    alternative: () => `${allows} the form ${formOf(loss.from)}`,
    keyword: () => keywordPredicate(before, after),
    required: () =>
      isTighter ? `is now required${role === 'input' ? defaultRemark(before, after) : ''}` : 'is no longer required',
    declaration: () => `${allows} ${isTighter ? 'values that were valid' : 'values that were invalid'}`,
    closed: () => `${allows} undeclared properties`,
    sealed: () => `${allows} undeclared properties${isTighter ? ', and declares none, so only {} is valid' : ''}`,
    exclusion: () =>
      loss.to.keyword === 'not'
        ? keywordPredicate(before, after)
        : `${allows} values that match several alternatives of a oneOf`,
    unknown: () =>
      `${isTighter ? 'has a' : 'lost a'} constraint that cannot be interpreted: ${clip(String(loss.to.value).split('\n')[0] ?? '', 80)}`,
  };
  return [predicates[loss.kind](), loss.condition ?? []].flat().join(' ');
}

/** An alternative, by its tags or else by the names that it requires. */
function formOf({ value }: Side): string {
  if (!Array.isArray(value)) return preview(value);
  return `that requires ${value.length > 0 ? valueList(value) : 'nothing'}`;
}

function typeList({ value }: Side): string {
  const names = asArray(value);
  if (names.length === 0) return 'nothing';
  return names.filter((name) => name !== 'integer').length === ALL_TYPES ? 'any' : names.join(' or ');
}

export function valueList(values: readonly unknown[]): string {
  return listFirst(values, LISTED_VALUES, (value) => preview(value, 40));
}

function valuesPredicate({ from, to, values = [] }: Loss, isTighter: boolean, verb: string): string {
  if (values.length === 0) {
    const limit = to.value === undefined ? 'a list of values' : valueList(asArray(to.value));
    return `is ${isTighter ? 'now' : 'no longer'} limited to ${limit}`;
  }
  const shared = new Set(asArray(from.value).map(canonicalJson));
  const exchanged = from.value ? asArray(to.value).filter((value) => !shared.has(canonicalJson(value))) : [];
  const [change, opposite] = isTighter ? ['no longer', 'now'] : ['now', 'no longer'];
  return `${change} ${verb} ${valueList(values)}${exchanged.length > 0 ? `, and ${opposite} ${verb} ${valueList(exchanged)}` : ''}`;
}

export function keywordPredicate(before: Side, after: Side): string {
  const spell = ({ keyword, value }: Side): string => `${keyword} ${preview(value)}`;
  if (before.value === undefined)
    return after.value === undefined ? `changed its ${after.keyword}` : `now has ${spell(after)}`;
  if (after.value === undefined) return `no longer has ${spell(before)}`;
  if (spell(before) === spell(after)) return `changed its ${after.keyword}`;
  return `changed from ${spell(before)} to ${before.keyword === after.keyword ? preview(after.value) : spell(after)}`;
}

export function defaultRemark(before: Pick<Side, 'value'>, after: Pick<Side, 'value'>): string {
  if (after.value !== undefined) return `, although it has the default ${preview(after.value)}`;
  return before.value === undefined ? '' : `, and no longer defaults to ${preview(before.value)}`;
}
