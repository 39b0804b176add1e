import { isObject, type JsonObject } from '../../core/json.js';
import { dialectOf } from '../dialect.js';
import { LARGEST_SAMPLE } from '../sample/scalars.js';
import { samplesOf } from '../sample/values.js';
import { accepts } from '../shape/accepts.js';
import { memoized } from '../shape/memoized.js';
import { budgetOf, Part, type Schema } from '../shape/part.js';
import type { Loss } from './loss.js';

const STEPS_PER_LOSS = 120_000;
const STEPS_PER_REFUTER = 40_000;
const VALUES_PER_REFUTER = 40;

/**
 * Keywords on which Ajv and `accepts` may disagree, because they depend on the dialect or Ajv reads them more loosely.
 */
const DISPUTED =
  /"(?:\$(?:id|anchor|\w+Ref)|id":"|prefixItems|additionalItems|\w+Contains|dependen|unevaluated|u?int\d+")|900719925474099/;

export interface Proof {
  /** `to` is known to refuse a value that `from` accepts. */
  readonly isProven: boolean;
  /** Arguments that the old schema accepts and the new one refuses, as the schemas were declared. */
  readonly witness?: JsonObject;
}

/** Searches for a value that `from` accepts and `to` refuses. The first part of each is its document's root. */
export function prove(loss: Loss, from: Schema, to: Schema, wantsWitness: boolean): Proof {
  const budget = budgetOf(from);
  let isProven = isBeyondSampling(loss);
  const tryRefuter = (refuter: JsonObject): Proof | undefined => {
    let tried = 0;
    for (const value of samplesOf([...from, new Part(refuter, budget)])) {
      if (accepts(to, value) === false) {
        isProven = true;
        if (!wantsWitness) return { isProven };
        if (isObject(value) && isExact(from) && isExact(to) && accepts(from, value))
          return { isProven, witness: value };
        const [before, after] = [from, to].map(([root]) => budget.validator.validate(root?.raw, value).kind);
        if (before === 'valid' && after === 'invalid' && isObject(value)) return { isProven, witness: value };
        if (before === 'undecided' || after === 'undecided') return { isProven };
      }
      if (++tried === VALUES_PER_REFUTER) break;
    }
    return undefined;
  };
  const found = budget.within(STEPS_PER_LOSS, () => {
    for (const refuter of loss.refuters) {
      const proof = budget.within(STEPS_PER_REFUTER, () => tryRefuter(refuter));
      if (proof) return proof;
    }
    return undefined;
  });
  return found ?? { isProven };
}

/** Whether `accepts` gives Ajv's answer, which saves compiling two schemas for each changed tool. */
function isExact([root]: Schema): boolean {
  return root !== undefined && isUndisputed(root);
}

const isUndisputed = memoized(
  (root: Part): boolean => dialectOf(root.raw) !== undefined && !DISPUTED.test(JSON.stringify(root.raw)),
);

/** A reduced size limit certainly refuses some value, even if an example would be too large to generate. */
function isBeyondSampling({ to: { keyword = '', value } }: Loss): boolean {
  const largest = keyword === 'maxLength' ? LARGEST_SAMPLE.string : LARGEST_SAMPLE.container;
  return /^max(Length|Items|Properties)$/.test(keyword) && Number(value) >= largest;
}
