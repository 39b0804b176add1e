import { messageOf } from '../core/errors.js';
import { entriesOf, isObject } from '../core/json.js';
import { nearest, preview } from '../core/text.js';
import { compileRegExp, isMatcher, MATCHERS, VALUE_TYPES } from './matcher.js';
import type { Paths } from './path/paths.js';
import { fillText, isWholeReference, type Variables } from './variables.js';
import type { YamlCursor } from './yaml-cursor.js';

/** A stand-in for each `{{name}}`, which fits wherever a number or plain text does. */
const STAND_INS: Variables = { get: () => 0 };

export function checkPath(path: string, cursor: YamlCursor, paths: Paths): void {
  try {
    // A placeholder after a dot stands for a name.
    paths.compileWith(path.replaceAll('.{{', '._{{'), STAND_INS);
  } catch (error) {
    const hint =
      "A path starts with $. A name with other signs than letters, digits, _ and - is written as in $['@type'].";
    cursor.refuse(`malformed JSONPath ${path}: ${messageOf(error)}`, path.includes('?') ? undefined : hint);
  }
}

export function checkExpected(expected: unknown, cursor: YamlCursor): void {
  if (!isMatcher(expected)) {
    refuseNestedMatchers(expected, cursor);
    return;
  }
  for (const [name, operand] of Object.entries(expected)) checkOperand(name, operand, cursor.at(name));
  if (expected.$exists === false && Object.keys(expected).length > 1) {
    cursor.refuse('$exists: false leaves no value for the other matchers to check');
  }
}

function refuseNestedMatchers(value: unknown, cursor: YamlCursor): void {
  for (const [key, item] of Array.isArray(value) ? value.entries() : entriesOf(value)) {
    if (Object.hasOwn(MATCHERS, key)) {
      const hint = 'Give that member a path of its own, or put the whole value under $eq to compare it as it is.';
      cursor.at(key).refuse(`the matcher ${key} cannot stand inside a plain value`, hint);
    }
    refuseNestedMatchers(item, cursor.at(key));
  }
}

/** `$not: { contains: x }` would compare with an object, and so hold for nearly any value. */
function refuseBareMatchers(operand: unknown, cursor: YamlCursor): void {
  const names = entriesOf(operand).map(([key]) => `$${key}`);
  if (names.length > 0 && names.every((name) => Object.hasOwn(MATCHERS, name))) {
    cursor.refuse(
      `a matcher starts with $; did you mean "${names[0]}"?`,
      'To compare with that object, put it under $eq.',
    );
  }
}

function checkOperand(name: string, operand: unknown, cursor: YamlCursor): void {
  const demand = (holds: boolean, what: string): void => {
    if (!holds) cursor.refuse(`${name} takes ${what}, not ${preview(operand)}`);
  };
  const isNumber = typeof operand === 'number' || isWholeReference(operand);
  switch (name) {
    case '$eq':
      break;
    case '$contains':
      refuseNestedMatchers(operand, cursor);
      break;
    case '$matches':
      demand(typeof operand === 'string', 'a regular expression in quotes');
      try {
        compileRegExp(fillText(String(operand), STAND_INS));
      } catch (error) {
        cursor.refuse(`$matches: ${messageOf(error)}`);
      }
      break;
    case '$gt':
    case '$gte':
    case '$lt':
    case '$lte':
      demand(isNumber, 'a number');
      break;
    case '$length':
      demand(isNumber || isMatcher(operand), 'a number or a matcher');
      checkExpected(operand, cursor);
      break;
    case '$type':
      demand(
        VALUE_TYPES.some((type) => type === (operand ?? 'null')),
        `one of ${VALUE_TYPES.join(', ')}`,
      );
      break;
    case '$exists':
      demand(typeof operand === 'boolean', 'true or false');
      break;
    case '$not':
      if (isObject(operand) && '$exists' in operand) cursor.refuse('write $exists: true or false without $not');
      refuseBareMatchers(operand, cursor);
      checkExpected(operand, cursor);
      break;
    default:
      cursor.refuse(
        `unknown matcher "${name}"; did you mean "${nearest(name, Object.keys(MATCHERS))}"?`,
        'To compare with an object that has keys starting with $, put it under $eq.',
      );
  }
}
