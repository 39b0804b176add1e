import { existsSync } from 'node:fs';
import { ConnectionError } from '../core/errors.js';
import type { Program } from '../core/target.js';
import { clip } from '../core/text.js';

export const SHOWN_LINES = 12;

export function commandLine({ command, args }: Pick<Program, 'command' | 'args'>): string {
  return [command, ...args].map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ');
}

/** Says why the system started no process. `code` is its error code. */
export function launchFailure(program: Program, code: string): ConnectionError {
  const { cwd, command } = program;
  const explain = (cause: string, hint: string): ConnectionError =>
    new ConnectionError(`Could not start \`${commandLine(program)}\`: ${cause} (${code}).`, { hint });
  if (!existsSync(`${cwd}/.`)) return explain(`its working folder ${cwd} does not exist`, 'Check `cwd`.');
  if (code !== 'ENOENT') return explain('the system refused to run it', `Check that ${command} is an executable file.`);
  const hint = /\s/.test(command)
    ? '`command` is the program alone and no shell reads it; put its arguments in `args`.'
    : 'Check the spelling, and that it is installed and on PATH.';
  return explain(`${command} was not found`, hint);
}

/** The end of a stream's output, as lines of an error message. */
export function lastLines(stream: string, lines: readonly string[]): string[] {
  // A stack trace would push the line that names the cause out of sight.
  const shown = lines.filter((line) => line.trim() !== '' && !/^\s+at\s/.test(line)).slice(-SHOWN_LINES);
  return shown.length === 0 ? [] : [`Its last lines on ${stream}:`, ...shown.map((line) => `  ${clip(line, 300)}`)];
}
