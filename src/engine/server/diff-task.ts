import type { Surface } from '../../surface/surface.js';
import { checkDrift, screenNewText } from '../checks/drift.js';
import { Ledger } from '../results/ledger.js';
import { asPinned, capture, comparisonOf } from './capture.js';
import { recordOf } from './check-server.js';
import type { Job } from './job.js';

const REHEARSED_TOOLS = 20;

/** What `diff` does with one server. */
export async function diffTask(job: Job): Promise<void> {
  const pinned = job.lockfile?.surface ?? {};
  rehearse(job, { tools: pinned.tools?.slice(0, REHEARSED_TOOLS) });
  compare(job, pinned, await capture(job, pinned));
}

function compare(job: Job, pinned: Surface, live: Surface): void {
  const comparison = comparisonOf(job, pinned, live);
  job.server.tryCompute(() => {
    checkDrift(comparison, job.ledger);
    screenNewText(comparison, job.ledger);
  });
}

/** Code is slowest on its first run, so that run is made while the server starts, and its result is dropped. */
function rehearse(job: Job, surface: Surface): void {
  const scratch = { ...job, ledger: new Ledger(job.registry) };
  compare(scratch, surface, asPinned(scratch, surface));
  recordOf(scratch, [surface]);
}
