import { displayPath, writeFileToReread } from '../../core/files.js';
import { plural } from '../../core/text.js';
import { varyingText } from '../../rules/drift/server-rules.js';
import { baselineExists } from '../../rules/engine-rules.js';
import { finding, pass } from '../../rules/outcome.js';
import type { Session } from '../../session/session.js';
import { acceptTools } from '../../surface/lockfile.js';
import { redactSurface } from '../../surface/redact.js';
import { LISTS, SUBJECT_KINDS, type Surface, toolsOf } from '../../surface/surface.js';
import { checkDeclarations, declaresNothing, surfaceContext } from '../checks/declarations.js';
import { checkDrift, lockfileText } from '../checks/drift.js';
import { capture, comparisonOf } from './capture.js';
import type { Job } from './job.js';

/** What `baseline` does with one server. */
export async function baselineTask(job: Job, tools: readonly string[]): Promise<void> {
  const { server, ledger, lockfile, config } = job;
  const captured = await capture(job, undefined, (session) => warnOfVaryingText(job, session));
  // Only the sandbox can see behaviour, so without it what is pinned stays.
  const { calls, behaviour } = lockfile?.surface ?? {};
  const live = { calls, behaviour, ...captured, outputShapes: shapesToPin(captured, lockfile?.surface) };
  const accepted =
    lockfile && tools.length > 0 ? acceptTools(redactSurface(lockfile.surface, server.redactor), live, tools) : live;
  let text = '';
  server.tryCompute(() => {
    text = lockfileText(accepted, config.settings);
    if (lockfile)
      checkDrift(
        comparisonOf(job, lockfile.surface, { ...accepted, behaviour: captured.behaviour && accepted.behaviour }),
        ledger,
      );
    checkDeclarations(
      job.rules,
      surfaceContext(accepted, { settings: config.settings, validator: server.validator }, config.name),
      ledger,
    );
  });
  if (server.signal.aborted || ledger.error !== undefined) return;
  writeFileToReread(config.lockfile, text);
  const counts = SUBJECT_KINDS.flatMap((kind) => {
    const count = accepted[LISTS[kind].key]?.length ?? 0;
    return count > 0 || kind === 'tool' ? [plural(count, kind)] : [];
  });
  if (accepted.outputShapes) counts.push(plural(Object.keys(accepted.outputShapes).length, 'result shape'));
  if (captured.calls) counts.push(`the behaviour of ${plural(captured.calls.length, 'call')}`);
  ledger.record(baselineExists, [pass(`Pinned ${counts.join(', ')} in ${displayPath(config.lockfile)}`)]);
  if (!declaresNothing(accepted)) return;
  const message = `The server lists nothing with protocol ${accepted.protocolVersion}, so \`diff\` can only see additions.`;
  const fix =
    'Check the credentials and the backend of the server. If it speaks both eras, try the other with --protocol.';
  ledger.record(baselineExists, [
    finding(message, { status: 'warn', risk: 'medium', pointer: '/empty', evidence: { fix } }),
  ]);
}

/** A tool that gave no result this time keeps the shape that is pinned. */
function shapesToPin(live: Surface, pinned: Surface = {}): Surface['outputShapes'] {
  const names = new Set(toolsOf(live).map(({ name }) => name));
  const kept = Object.entries(pinned.outputShapes ?? {}).filter(([name]) => names.has(name));
  return live.outputShapes && { ...Object.fromEntries(kept), ...live.outputShapes };
}

async function warnOfVaryingText(job: Job, session: Session): Promise<void> {
  if (job.rules.includes(varyingText)) await (await import('../checks/varying-text.js')).checkVaryingText(job, session);
}
