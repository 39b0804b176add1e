// Commands on a small server, whose time is mostly that of starting processes.
import { ratio, runNode } from '../measure.mjs';
import { entryOf, floor, inProject, mcpward, officialServer, write } from '../setup.mjs';

const PAIRS = 21;
const FILESYSTEM = officialServer('filesystem', '.');

const FILES = { 'list.txt': 'tea\n', 'notes/plan.md': '# Plan\n' };

function againstFloor(args) {
  // With no file to read, the explorer could not reach the tools that read one.
  for (const [path, text] of Object.entries(FILES)) write(path, text);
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
];
