import type { AST } from '@eslint-community/regexpp';
import { attempt } from '../core/errors.js';
import { preview } from '../core/text.js';

interface Matcher {
  test(text: string): boolean;
}

/** ECMAScript's `\s`, and the line ends that its `.` leaves out. RE2 means less by both. */
const SPACE = '\\t-\\r\\p{Zs}\\x{2028}\\x{2029}\\x{feff}';
const LINE_ENDS = '\\n\\r\\x{2028}\\x{2029}';
const SHORT_TEXT = 48;
const ANY = '\\x{0}-\\x{10ffff}';

/** A pattern as ECMAScript reads it: with Unicode rules as JSON Schema advises, or else without. */
export function nativePattern(pattern: string): RegExp | undefined {
  return attempt(() => new RegExp(pattern, 'u')) ?? attempt(() => new RegExp(pattern));
}

/** Gives ECMAScript's verdict, in linear time where RE2 can. The rest may backtrack, so callers set a time limit. */
export function compilePattern(pattern: string): Matcher {
  const native = nativePattern(pattern);
  let linear: Matcher | undefined;
  const matcher = {
    test(text: string): boolean {
      if (!native) throw new Error(`the pattern ${preview(pattern)} is not a regular expression`);
      if (isQuickMatch(pattern, text)) return native.test(text);
      linear ??= attempt(() => compileRe2(pattern, native.unicode)) ?? native;
      // Without Unicode rules a surrogate pair is two characters, and to RE2 it is always one.
      return (!native.unicode && /[\ud800-\udfff]/.test(text) ? native : linear).test(text);
    },
    // Ajv tells patterns apart by this.
    toString: (): string => pattern,
  };
  return matcher;
}

/** With at most three choices and no repeated group, a short text cannot make a pattern backtrack for long. */
export function isQuickMatch(pattern: string, text: string): boolean {
  return text.length <= SHORT_TEXT && pattern.split(/[*+?{|]/).length <= 4 && !/\)[*+{]/.test(pattern);
}

function compileRe2(pattern: string, unicode: boolean): Matcher {
  const { RE2JS } = require('re2js') as typeof import('re2js');
  return RE2JS.compile(toRe2(parsePattern(pattern, unicode)));
}

let regexpp: typeof import('@eslint-community/regexpp') | undefined;

/** Throws if the pattern is malformed. */
export function parsePattern(pattern: string, unicode: boolean): AST.Pattern {
  regexpp ??= require('@eslint-community/regexpp') as NonNullable<typeof regexpp>;
  return new regexpp.RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode });
}

/** Spells a parsed pattern for RE2, and throws on what it cannot match, such as lookaround or a backreference. */
function toRe2(node: AST.Node): string {
  if (node.type === 'Character') return `\\x{${node.value.toString(16)}}`;
  if (node.type === 'CharacterClassRange') return `${toRe2(node.min)}-${toRe2(node.max)}`;
  if (node.type === 'Alternative') return node.elements.map(toRe2).join('');
  if (node.type === 'Quantifier')
    return `(?:${toRe2(node.element)}){${node.min},${Number.isFinite(node.max) ? node.max : ''}}`;
  if (node.type === 'Pattern' || node.type === 'CapturingGroup' || (node.type === 'Group' && !node.modifiers)) {
    return `(?:${node.alternatives.map(toRe2).join('|')})`;
  }
  if (node.type === 'CharacterClass') {
    if (node.elements.length === 0) return node.negate ? `[${ANY}]` : `[^${ANY}]`;
    if (!node.elements.some(({ raw }) => raw === '\\S')) {
      return `[${node.negate ? '^' : ''}${node.elements.map((member) => (member.raw === '\\s' ? SPACE : toRe2(member))).join('')}]`;
    }
  }
  if (node.raw === '.') return `[^${LINE_ENDS}]`;
  if (node.raw === '\\s' || node.raw === '\\S') return `[${node.raw === '\\S' ? '^' : ''}${SPACE}]`;
  if (/^(?:[$^]|\\[bBdDwW])$/.test(node.raw)) return node.raw;
  throw new SyntaxError(`RE2 has no ${node.raw}`);
}
