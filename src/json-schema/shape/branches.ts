import { entriesOf, sortKeys } from '../../core/json.js';
import { joinPointer } from '../../core/pointer.js';
import type { Budget } from './budget.js';
import { memoized } from './memoized.js';
import { budgetOf, having, Part, type Schema } from './part.js';

/** One path through a schema's references and unions. A value matches it if it meets every part and no exclusion. */
export interface Branch {
  /** Only their own keywords count: what they refer to or combine is in the list too. */
  readonly parts: readonly Part[];
  /** From `not`, and the other alternatives of a `oneOf`. */
  readonly exclusions: readonly Part[];
  readonly budget: Budget;
}

/** An `if`, or a dependent keyword rewritten as one. */
export interface Condition {
  readonly when: Part;
  readonly then: Schema;
  readonly otherwise: Schema;
  /** The property whose presence sets off a dependent keyword. */
  readonly trigger?: string;
}

export function branchesOf(schema: Schema): readonly Branch[] {
  const [first] = schema;
  if (!first) return [{ parts: [], exclusions: [], budget: budgetOf(schema) }];
  return schema.length === 1 ? branchesOfPart(first) : schema.map(branchesOfPart).reduce(product);
}

export function product(left: readonly Branch[], right: readonly Branch[]): Branch[] {
  return left.flatMap((one) =>
    right.map((other) => {
      const { budget } = one.parts.length > 0 ? one : other;
      budget.spend(1 + (one.parts.length + other.parts.length + one.exclusions.length + other.exclusions.length) / 8);
      return {
        parts: [...new Set([...one.parts, ...other.parts])],
        exclusions: [...new Set([...one.exclusions, ...other.exclusions])],
        budget,
      };
    }),
  );
}

/** The keywords that bring other parts into a branch. Most schemas have none. */
const JOINING = /^(?:\$|(?:all|any|one)Of$|unevaluated)/;

const branchesOfPart = memoized((part: Part): readonly Branch[] => {
  const own = [{ parts: [part], exclusions: part.child('not'), budget: part.budget }];
  if (!Object.keys(part.schema).some((keyword) => JOINING.test(keyword))) return own;
  const factors = [...part.targets(), ...part.list('allOf')].map(branchesOfPart);
  if (part.schema.anyOf) factors.push(part.list('anyOf').flatMap(branchesOfPart));
  if (part.schema.oneOf) factors.push(exclusiveBranches(part.list('oneOf')));
  const branches = factors.reduce(product, own);
  return branches.map((branch) => ({ ...branch, parts: [...branch.parts, ...unevaluatedParts(part, branch.parts)] }));
});

function exclusiveBranches(alternatives: readonly Part[]): Branch[] {
  return alternatives.flatMap((alternative, index) =>
    product(branchesOfPart(alternative), [
      { parts: [], exclusions: alternatives.toSpliced(index, 1), budget: alternative.budget },
    ]),
  );
}

/** Rewrites `unevaluatedProperties` and `unevaluatedItems` as ordinary keywords, given the parts in their scope. */
function unevaluatedParts(holder: Part, scope: readonly Part[]): Part[] {
  const [properties] = holder.child('unevaluatedProperties');
  const [items] = holder.child('unevaluatedItems');
  if (!properties && !items) return [];
  const has = (...keywords: string[]): boolean =>
    scope.some((part) => keywords.some((keyword) => keyword in part.schema));
  if (has('anyOf', 'if', 'dependentSchemas', 'dependencies', 'contains')) {
    // What counts as evaluated then depends on the value, so any change within reach may matter.
    const own = withoutProse(holder.raw, holder.budget);
    const opaque = new Part(true, holder.budget, holder.pointer);
    const reach = /"\$\w*ref":/i.test(own) ? withoutProse(holder.root, holder.budget) : own;
    opaque.unknowns.push(`an "unevaluated" keyword beside a union or a condition\n${reach}`);
    return [opaque];
  }
  const coversAll = (rest: string, unevaluated: string): boolean =>
    scope.some((part) => restOf(part, rest).length > 0 || (part !== holder && unevaluated in part.schema));
  const allowed = (keyword: string): object =>
    Object.fromEntries(scope.flatMap((part) => entriesOf(part.schema[keyword])).map(([name]) => [name, true]));
  const forProperties = !coversAll('additionalProperties', 'unevaluatedProperties') && {
    properties: allowed('properties'),
    patternProperties: allowed('patternProperties'),
    additionalProperties: properties ?? true,
  };
  const forItems = !coversAll('items', 'unevaluatedItems') && {
    prefixItems: Array(Math.max(...scope.map((part) => tupleOf(part).length))).fill(true),
    items: items ?? true,
  };
  return [new Part({ ...forProperties, ...forItems }, holder.budget, holder.pointer)];
}

function withoutProse(root: unknown, budget: Budget): string {
  const isProse = (key: string, value: unknown): boolean =>
    typeof value === 'string' && ['description', 'title', '$comment', '$schema'].includes(key);
  const text = JSON.stringify(sortKeys(root), (key, value) => (isProse(key, value) ? undefined : value));
  budget.spend(text.length / 16);
  return text;
}

/** The schemas of an array's first items, in either spelling. */
export const tupleOf = memoized((part: Part): Part[] =>
  part.list(Array.isArray(part.schema.items) ? 'items' : 'prefixItems'),
);

/** The schema of the members that a part does not name. */
export function restOf(part: Part, keyword: string): Part[] {
  return part.child(keyword === 'items' && Array.isArray(part.schema.items) ? 'additionalItems' : keyword);
}

const DEPENDENT_KEYWORDS = ['dependentRequired', 'dependentSchemas', 'dependencies'];

const conditionsOfPart = memoized((part: Part): Condition[] => {
  const dependent = DEPENDENT_KEYWORDS.flatMap((keyword) =>
    entriesOf(part.schema[keyword]).map(([trigger, value]): Condition => {
      const pointer = joinPointer(part.pointer, keyword, trigger);
      const then = Array.isArray(value)
        ? [new Part({ required: value }, part.budget, pointer)]
        : part.child(keyword, trigger);
      return {
        when: new Part({ type: 'object', required: [trigger] }, part.budget, pointer),
        then,
        otherwise: [],
        trigger,
      };
    }),
  );
  const conditional = part
    .child('if')
    .map((when) => ({ when, then: part.child('then'), otherwise: part.child('else') }));
  return [...conditional, ...dependent];
});

const isConditional = memoized(
  ({ schema }: Part): boolean => 'if' in schema || DEPENDENT_KEYWORDS.some((keyword) => keyword in schema),
);

export function conditionsOf({ parts }: Pick<Branch, 'parts'>): Condition[] {
  return parts.some(isConditional) ? parts.flatMap(conditionsOfPart) : [];
}

export function namesIn({ parts }: Pick<Branch, 'parts'>, keyword: 'properties' | 'patternProperties'): string[] {
  const names = new Set<string>();
  for (const { schema, budget } of having(parts, keyword)) {
    const own = Object.keys(schema[keyword] as object);
    budget.spend(own.length / 8);
    for (const name of own) names.add(name);
  }
  return [...names];
}
