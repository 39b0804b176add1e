import { InputError } from '../core/errors.js';
import type { SourceLocation } from '../core/report.js';
import { preview } from '../core/text.js';
import { type DeclaredServer, isReachedAlike } from './servers.js';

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

/** The `never_call` list of one of a config's `servers`, with what tells that server from the others. */
export interface ServerGuard {
  readonly name: string;
  /** As written: neither validated nor expanded. */
  readonly written: unknown;
  readonly neverCall: readonly string[];
}

/**
 * Keeps the `never_call` lists of a config's `servers` when other servers take their place, as those of `--from` do.
 * One program can be started in many ways, so a server that is not plainly one of them gets the lists of all.
 */
export function guarded(declared: readonly DeclaredServer[], guards: readonly ServerGuard[]): DeclaredServer[] {
  return declared.map((server) => {
    const twins = guards.filter(({ written }) => isReachedAlike(written, server.entry)).map(({ name }) => name);
    const kept = guards.filter(({ name }) => twins.length === 0 || name === server.name || twins.includes(name));
    const neverCall = [...server.settings.neverCall, ...kept.flatMap((guard) => guard.neverCall)];
    return { ...server, settings: { ...server.settings, neverCall } };
  });
}
