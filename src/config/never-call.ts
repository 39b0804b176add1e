import { InputError } from '../core/errors.js';
import type { SourceLocation } from '../core/report.js';
import { preview } from '../core/text.js';

/** Signs that a pattern was written in another syntax, and so would match no tool and forbid nothing. */
const MISTAKES: readonly (readonly [sign: RegExp, cause: string])[] = [
  [/["'`“”‘’„«»]/, 'has a quotation mark in it'],
  [/^\s|\s$|[^\S ]|[\p{Cc}\p{Cf}]/u, 'has a stray space or an invisible character'],
  [/[,;]|\* | \*|^- /, 'looks like a list, and each pattern needs an entry of its own'],
  [/[{}[\]()|^$\\]|^!|^\/.*\/$|(?:^|[_-])\.\*|\.\+/, 'looks like a regular expression or a shell pattern'],
];

export function checkedPattern(pattern: string, source: SourceLocation): string {
  const [, cause] = MISTAKES.find(([sign]) => sign.test(pattern)) ?? [];
  if (cause === undefined) return pattern;
  throw new InputError(`the never_call pattern ${preview(pattern)} ${cause}`, {
    source,
    hint: 'Write it as in ["delete_*", "drop_*"]. Only * (any text) and ? (any one character) are special.',
  });
}
