import { setFlagsFromString } from 'node:v8';

/** V8's defaults suit a server that runs for days. */
const FLAGS = [
  // The heap would grow fourfold between collections.
  '--heap-growing-percent=50',
  // The optimiser would inline so much that a run is over before it has finished.
  '--max-inlined-bytecode-size-cumulative=100',
  // A pattern would be compiled twice: to bytecode, which is the slower step, and on its next use to machine code.
  '--regexp-tier-up-ticks=0',
];

/**
 * Sets V8 up for a run of seconds. Node's own modules load more slowly afterwards, because their cached code is for the
 * default flags, so a command first imports what it needs to start its server.
 */
export function tuneV8(): void {
  setFlagsFromString(FLAGS.join(' '));
}
