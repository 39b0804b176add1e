import { within } from '../core/wait.js';
import { commandLine } from '../launch/failure.js';
import type { Sandbox } from '../launch/sandbox.js';
import { ChildServerProcess, outputOf } from '../launch/server-process.js';
import type { StepRun } from './record.js';
import type { Action, Step } from './suite.js';
import { fillText, type Variables } from './variables.js';

interface ProgramOptions {
  /** A contained server's files exist only in its sandbox, so the program runs there too. */
  readonly sandbox?: Sandbox;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

/** Runs a step's program with no shell, and ends whatever it leaves running. */
export async function runProgram(
  step: Step,
  action: Extract<Action, { kind: 'run' }>,
  variables: Variables,
  { timeoutMs, signal, sandbox }: ProgramOptions,
): Promise<StepRun> {
  const [command = '', ...args] = [action.name, ...action.args].map((word) => fillText(word, variables));
  const program = { command, args, cwd: step.folder };
  const child = sandbox
    ? await sandbox.startStep({ ...program, env: {}, inheritEnv: [] })
    : new ChildServerProcess({ ...program, env: process.env });
  const output = outputOf(child);
  child.stdin.end();
  const stop = (): Promise<void> => child.stop(0);
  signal?.addEventListener('abort', stop);
  const end = await within(timeoutMs, child.ended);
  signal?.removeEventListener('abort', stop);
  await stop();

  let ending = `did not end within ${timeoutMs} ms (timeouts.call_ms)`;
  if (end && 'launchFailure' in end) ending = `could not be started (${end.launchFailure})`;
  else if (end) ending = end.signal ? `was ended by ${end.signal}` : `exited with status ${end.code}`;
  const status = end && 'code' in end && end.code === 0 ? 'held' : 'broken';
  const statement = `\`${commandLine(program)}\` ${ending}`;
  return { step, stderr: output(), checks: [{ keyword: 'ending', source: step.source, status, statement }] };
}
