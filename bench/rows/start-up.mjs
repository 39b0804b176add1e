// Commands on a small server, whose time is mostly that of starting processes.
import { readFileSync, rmSync } from 'node:fs';
import { ratio, runNode } from '../measure.mjs';
import { entryOf, floor, inProject, mcpward, officialServer, write } from '../setup.mjs';

const PAIRS = 21;
const FILESYSTEM = officialServer('filesystem', '.');

const FILES = { 'list.txt': 'tea\n', 'notes/plan.md': '# Plan\n' };

/** With no file to read, the explorer could not reach the tools that read one. */
function writeFiles() {
  for (const [path, text] of Object.entries(FILES)) write(path, text);
}

function againstFloor(args) {
  writeFiles();
  return ratio(args, floor(FILESYSTEM), 'floor', PAIRS);
}

const asTarget = (...args) => mcpward(...args, '--', ...FILESYSTEM);

function fromConfig(command) {
  write('mcpward.yaml', { server: entryOf(FILESYSTEM) });
  return mcpward(command);
}

function diff(commandOf) {
  runNode(commandOf('baseline'));
  return againstFloor(commandOf('diff'));
}

/** Cancelled calls are left out, since they are answered only sometimes. The files lie where no tool lists them. */
function replayedRun() {
  writeFiles();
  const [trace, messages] = ['trace.jsonl', 'messages.json'].map((name) => `${process.cwd()}-${name}`);
  runNode(asTarget('run', '--trace', trace));
  const events = readFileSync(trace, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const cancelled = new Set(events.flatMap(({ message }) => message?.params?.requestId ?? []));
  const steps = events
    .filter(({ kind, message }) => /^(?:sent|received)$/.test(kind) && !cancelled.has(message?.id))
    .map(({ connection, kind, message, text }) => ({
      connection,
      line: kind === 'sent' ? (text ?? JSON.stringify(message)) : undefined,
    }));
  write(messages, steps);
  const measured = againstFloor([inProject('bench/replay.mjs'), messages, ...FILESYSTEM]);
  for (const file of [trace, messages]) rmSync(file);
  return measured;
}

export const ROWS = [
  ['`--version`', '2 × `node -e 0`', () => ratio(mcpward('--version'), ['-e', '0'], '`node -e 0`', PAIRS)],
  [
    "The floor's job through the SDK's client",
    '',
    () => againstFloor([inProject('bench/sdk-client.mjs'), ...FILESYSTEM]),
  ],
  ['`list`, filesystem server', '1.2 × floor', () => againstFloor(asTarget('list'))],
  ['`call`, filesystem server', '1.2 × floor', () => againstFloor(asTarget('call', 'list_directory', 'path=.'))],
  ['`diff`, filesystem server as the target', '1.2 × floor', () => diff(asTarget)],
  ['`diff`, filesystem server from a config', '1.2 × floor', () => diff(fromConfig)],
  ['`run`, filesystem server as the target', '2.5 × floor', () => againstFloor(asTarget('run'))],
  ['`run`, filesystem server from a config', '2.5 × floor', () => againstFloor(fromConfig('run'))],
  ['The messages of that `run`, sent by a bare script', '', replayedRun],
];
