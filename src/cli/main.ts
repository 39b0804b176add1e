#!/usr/bin/env node
import { CommanderError } from 'commander';
import { runProgram } from './program.js';

async function exitCodeOfError(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  return (await import('./print.js')).printError(error);
}

function flush(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

// A reader that leaves early, such as `head`, is no fault. Any other failure to write is seen by the writer.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

async function main(): Promise<void> {
  const exitCode = await runProgram(process.argv.slice(2)).catch(exitCodeOfError);
  if (exitCode === undefined) return;
  await Promise.all([flush(process.stdout), flush(process.stderr)]);
  process.exit(exitCode);
}

void main();
