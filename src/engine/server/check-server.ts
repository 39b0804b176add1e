import { ConnectionError } from '../../core/errors.js';
import type { CheckResult } from '../../core/report.js';
import { OpeningError } from '../../protocol/failure.js';
import { type Details, finding, inapplicable, skip } from '../../rules/outcome.js';
import type { Rule } from '../../rules/rule.js';
import type { Surface } from '../../surface/surface.js';
import { appliesTo } from '../checks/declarations.js';
import { checkSandbox, reportedBehaviour } from '../checks/sandbox.js';
import { placeLive } from '../results/placement.js';
import { recordServer, type ServerRecord } from '../results/server-record.js';
import { withStatus } from '../results/to-result.js';
import type { Job } from './job.js';

/**
 * The statuses with which servers refuse a client without a token: 401 as specified, 403, or a redirect to a login
 * page.
 */
const REFUSALS = [401, 403, 302, 303];

/** Does one command's task on one server. Whatever the server does, it ends with a record and no process left. */
export async function checkServer(job: Job, task: (job: Job) => Promise<void>): Promise<ServerRecord> {
  const { ledger, server, config } = job;
  let proof: Details = {};
  try {
    job.announce('connecting');
    await task(job);
  } catch (error) {
    if (!(error instanceof ConnectionError)) throw error;
    if (error instanceof OpeningError) proof = error.proof;
    if (!server.signal.aborted) ledger.fail(error.message);
    if (proof.http && job.listings.length === 0 && REFUSALS.includes(proof.http.status ?? 0)) {
      await (await import('../checks/refused.js')).checkRefusedServer(job, proof.http);
    }
  } finally {
    if (server.signal.aborted) ledger.failOvertime(config.settings.timeouts.runMs);
    await server.close();
  }
  checkSandbox(job);
  accountForIdleRules(job, proof);
  return recordOf(
    job,
    job.listings.map(({ first }) => first),
  );
}

function accountForIdleRules(job: Job, proof: Details): void {
  const { ledger, registry, rules, listings, lockfile, isDryRun, mayBeIdle } = job;
  if (ledger.error !== undefined && listings.length === 0) {
    // A server that asks for a token is at no fault, though the run has not checked it.
    const outcome =
      proof.http?.status === 401
        ? skip('The server did not let the runner in (HTTP 401).')
        : finding(ledger.error, { ...proof, status: 'fail' });
    ledger.record(registry.require('compliance/handshake'), [outcome]);
    return;
  }
  // A missing lockfile is one cause, which `drift/baseline` reports for all the classes.
  const idle = rules.filter(({ kind }) => kind !== 'fleet' && kind !== 'engine' && (kind !== 'change' || lockfile));
  const applies = (rule: Rule): boolean =>
    listings.some(({ revision, traffic }) => appliesTo(rule, revision, traffic.wire.transport));
  if (ledger.error !== undefined) ledger.close(idle.filter(applies), skip('The run ended before this rule.'));
  ledger.close(idle, inapplicable("It does not apply to the server's revision or transport."));
  if (!ledger.isJudged() && !isDryRun && !mayBeIdle)
    ledger.fail('Nothing was checked: every selected rule was skipped or does not apply.');
}

export function recordOf(job: Job, surfaces: readonly Surface[]): ServerRecord {
  const { server, listings, config } = job;
  const record = recordServer({
    server: config.name,
    source: config.source,
    transport: listings[0]?.traffic.wire.transport ?? server.target.transport,
    surfaces,
    counts: server.counts,
    behaviour: reportedBehaviour(job),
    requests: server.dialer.requests,
    rules: job.rules,
    ledger: job.ledger,
    policy: job.policy,
    place: placeLive(config.source, job.lockfile),
    redactor: server.redactor,
  });
  // No waiver or lowered risk can make a server that never answered look checked.
  const isOutage = ({ id, status }: CheckResult): boolean => id === 'compliance/handshake' && status !== 'skip';
  if (listings.length > 0) return record;
  return {
    ...record,
    results: record.results.map((result) => (isOutage(result) ? withStatus(result, 'fail') : result)),
  };
}
