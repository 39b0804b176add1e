import { isMultiple } from '../multiple.js';
import { LARGEST_SAMPLE } from '../sample/scalars.js';
import { namesIn } from '../shape/branches.js';
import { isImpossible } from '../shape/emptiness.js';
import { FORMAT_SAMPLES, LOOSE_FORMATS } from '../shape/formats.js';
import type { Part } from '../shape/part.js';
import {
  type Bound,
  isInteger,
  isTighter,
  itemSchema,
  RANGE_KEYWORDS,
  type Range,
  rangeOf,
  requiredOf,
  type Shape,
  tupleLength,
  valuesOf,
} from '../shape/shape.js';
import { keywordLoss, type Loss, type Pair, type Side, sideOf } from './loss.js';

/** Bounds on a number, or on the size of a string, an array or an object. */
export function rangeLosses({ from, to }: Pair): Loss[] {
  const keywords = RANGE_KEYWORDS[from.type];
  if (!keywords) return [];
  const [lowKeyword, highKeyword] = keywords;
  const [reach, allowed] = [reachOf(from), rangeOf(to)];
  const loss = (end: keyof Range, keyword: string, refuting: string, limit: number): Loss => ({
    kind: 'keyword',
    path: [],
    from: boundSide(from, rangeOf(from)[end], keyword),
    to: boundSide(to, allowed[end], keyword),
    refuters: [{ [refuting]: limit }],
  });
  const { low, high } = allowed;
  const isNumber = from.type === 'number';
  const below = isNumber && !low.isExclusive ? 'exclusiveMaximum' : highKeyword;
  const above = isNumber && !high.isExclusive ? 'exclusiveMinimum' : lowKeyword;
  const step = isNumber ? 0 : 1;
  return [
    ...(isTighter(low, reach.low, -1) ? [loss('low', lowKeyword, below, low.limit - step)] : []),
    ...(isTighter(high, reach.high, 1) ? [loss('high', highKeyword, above, high.limit + step)] : []),
  ];
}

function boundSide(shape: Shape, { part, keyword }: Bound, usual: string): Side {
  const side = sideOf(shape, keyword ?? usual, part);
  if (!part) return { ...side, value: undefined };
  const isFlagged = part.schema[usual === 'minimum' ? 'exclusiveMinimum' : 'exclusiveMaximum'] === true;
  return isFlagged ? { ...side, keyword: `exclusive ${side.keyword}` } : side;
}

/** The range that a shape's values can reach, which its members may make smaller than the declared one. */
export function reachOf(shape: Shape): Range {
  const { low, high } = rangeOf(shape);
  const capped = (limit: number): Bound => (limit < high.limit ? { limit } : high);
  if (shape.type === 'array') {
    const positions = Array.from({ length: tupleLength(shape) + 1 }, (_, index) => index);
    return { low, high: capped(positions.find((index) => isImpossible(itemSchema(shape, index))) ?? high.limit) };
  }
  if (shape.type !== 'object') return { low, high };
  const closed = shape.parts.filter(({ schema }) => schema.additionalProperties === false && !schema.patternProperties);
  return {
    low: { limit: Math.max(low.limit, requiredOf(shape).size) },
    high: capped(Math.min(...closed.map((part) => namesIn({ parts: [part] }, 'properties').length))),
  };
}

export function numberLosses(pair: Pair): Loss[] {
  const held = [...valuesOf<number>(pair.from, 'multipleOf'), ...(isInteger(pair.from) ? [1] : [])];
  const isKept = (step: number): boolean => held.some((unit) => unit >= step && isMultiple(unit, step));
  const lost = pair.to.parts.filter(({ schema }) => 'multipleOf' in schema && !isKept(schema.multipleOf as number));
  return lost.map((part) => keywordLoss(pair, 'multipleOf', [{ not: { multipleOf: part.schema.multipleOf } }], part));
}

export function stringLosses(pair: Pair): Loss[] {
  return pair.to.parts.flatMap((part) => [...patternLosses(pair, part), ...formatLosses(pair, part)]);
}

/** Patterns are not compared for their meaning, so a changed one needs review unless a sample shows a loss. */
function patternLosses(pair: Pair, part: Part): Loss[] {
  const { pattern } = part.schema;
  if (typeof pattern !== 'string' || valuesOf(pair.from, 'pattern').includes(pattern)) return [];
  // Where the pattern counts characters, a long text is likely to be lost.
  const lengths = [0, ...Array.from(pattern.matchAll(/(\d+)\}/g), ([, count]) => Number(count) + 1)].slice(0, 4);
  const { low, high } = rangeOf(pair.from);
  const excluded = [...(/\[\^([^\\\]]+)/.exec(pattern)?.[1] ?? '')].map((character) =>
    character.padStart(Math.min(low.limit, LARGEST_SAMPLE.string), 'a'),
  );
  const refuters = [
    { enum: excluded },
    ...lengths.map((length) => ({ not: { pattern }, minLength: Math.min(length, high.limit) })),
  ];
  return [keywordLoss(pair, 'pattern', refuters, part)];
}

function formatLosses(pair: Pair, part: Part): Loss[] {
  const { format } = part.schema;
  const held = valuesOf<string>(pair.from, 'format');
  if (typeof format !== 'string' || held.includes(format) || LOOSE_FORMATS.includes(format)) return [];
  return [keywordLoss(pair, 'format', FORMAT_SAMPLES.has(format) ? [{ not: { format } }] : [], part)];
}
