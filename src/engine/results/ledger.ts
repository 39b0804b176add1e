import { ConnectionError, InputError, messageOf } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { isAtLeast } from '../../core/report.js';
import { isRateLimitedOpening } from '../../protocol/failure.js';
import { RATE_LIMITED } from '../../protocol/rate-limit.js';
import { TooManyFindings, withinFindings } from '../../rules/findings-limit.js';
import { type Finding, type Outcome, type Place, pass, skip } from '../../rules/outcome.js';
import type { Registry } from '../../rules/registry.js';
import { familyOf, type Rule } from '../../rules/rule.js';

/** Of two outcomes with one identity, the later kind in this list is kept. */
const WEIGHTS: readonly Outcome['kind'][] = ['inapplicable', 'skip', 'pass', 'finding'];

/** Each rule may report this many findings, even after other rules have used up the limit for the server. */
const LEAST_FINDINGS = 1000;

/** Enough of a stack trace to tell one crash from another. */
const LAST_LINES = 8;

export function placeKey({ server, subject, pointer }: Place): string {
  return JSON.stringify([server, subject?.kind, subject?.name, pointer ?? '']);
}

function stderrTailOf({ evidence }: Finding): string {
  return (evidence?.stderr ?? '').trimEnd().split('\n').slice(-LAST_LINES).join('\n');
}

function isVerdict({ kind }: Outcome): boolean {
  return kind === 'finding' || kind === 'pass';
}

function outweighs(rule: Rule, later: Outcome, earlier: Outcome): boolean {
  if (later.kind === 'finding' && earlier.kind === 'finding') {
    if ((earlier.status === 'pass') !== (later.status === 'pass')) return earlier.status === 'pass';
    return !isAtLeast(earlier.risk ?? rule.risk, later.risk ?? rule.risk);
  }
  return WEIGHTS.indexOf(later.kind) > WEIGHTS.indexOf(earlier.kind);
}

/**
 * Collects the outcomes of all rules for one server. A rule may run in two eras or on two listings, so repeats are
 * merged.
 */
export class Ledger {
  /** Why the server could not be checked to the end. The first cause stays. */
  error: string | undefined;
  private readonly outcomes = new Map<Rule, Map<string, Outcome>>();
  /** Maps the end of the server's standard error at a late crash to the id of the rule that reported the crash. */
  private readonly lateCrashes = new Map<string, string>();
  private readonly passed = new Set<Rule>();

  constructor(private readonly registry: Registry) {}

  fail(reason: string): void {
    this.error ??= reason;
  }

  failOvertime(runMs: number): void {
    this.fail(`The run was stopped after ${runMs} ms. Raise timeouts.run_ms if it needs longer.`);
  }

  record(rule: Rule, outcomes: readonly Outcome[]): void {
    const kept = this.outcomes.get(rule) ?? new Map<string, Outcome>();
    this.outcomes.set(rule, kept);
    if (outcomes.length === 0) this.passed.add(rule);
    for (const outcome of outcomes) {
      if ('failsRun' in outcome && outcome.failsRun) this.fail(outcome.message);
      if (outcome.kind === 'finding' && outcome.isLateCrash && !this.lateCrashes.has(stderrTailOf(outcome))) {
        this.lateCrashes.set(stderrTailOf(outcome), rule.id);
      }
      const key = placeKey(outcome);
      const earlier = kept.get(key);
      if (!earlier || outweighs(rule, outcome, earlier)) kept.set(key, outcome);
    }
  }

  run(rule: Rule, check: () => readonly Outcome[]): void {
    const held = [...this.outcomes.values()].reduce((sum, { size }) => sum + size, 0);
    const allowed = Math.min(LIMITS.findingsPerRule, Math.max(LIMITS.findingsPerServer - held, LEAST_FINDINGS));
    try {
      this.record(rule, withinFindings(allowed, check));
    } catch (error) {
      this.recordThrown(rule, error);
    }
  }

  /** Records a rule that threw. The other rules still run and the report is still written, but the run fails. */
  recordThrown(rule: Rule, error: unknown): void {
    if (error instanceof InputError) throw error;
    if (error instanceof TooManyFindings) {
      this.fail(`${rule.id} was stopped, because ${error.message}.`);
      this.record(rule, [skip(`The rule was stopped, because ${error.message}.`)]);
      return;
    }
    if (isRateLimitedOpening(error)) {
      this.record(rule, [skip(`Not checked, because ${RATE_LIMITED}`)]);
      return;
    }
    const isLost = error instanceof ConnectionError;
    this.fail(isLost ? error.message : `${rule.id} broke down, which is a fault in mcpward: ${messageOf(error)}`);
    this.record(rule, [skip(isLost ? 'The server could not be reached again.' : 'The rule broke down.')]);
  }

  /** Records `reason` for each of these rules that has not run. */
  close(rules: readonly Rule[], reason: Outcome): void {
    for (const rule of rules) if (!this.outcomes.has(rule)) this.record(rule, [reason]);
  }

  entries(): [Rule, Outcome[]][] {
    return this.registry.rules.map((rule) => [rule, this.settle(rule)]);
  }

  /** Whether any rule came to a verdict. */
  isJudged(): boolean {
    return this.registry.rules.some((rule) => this.settle(rule).some(isVerdict));
  }

  /** A finding whose cause another rule has reported becomes a skip that names that rule. */
  private yielded(rule: Rule): Outcome[] {
    const reporters = new Map<string, string>();
    for (const [{ id }, kept] of rule.yieldsTo ? this.outcomes : []) {
      for (const outcome of rule.yieldsTo?.includes(id) ? kept.values() : []) {
        const key = placeKey({ subject: outcome.subject });
        if (outcome.kind === 'finding' && outcome.status !== 'pass' && !reporters.has(key)) reporters.set(key, id);
      }
    }
    return Array.from(this.outcomes.get(rule)?.values() ?? [], (outcome) => {
      const { kind, message, subject, pointer } = outcome;
      const reporter =
        kind === 'finding' && (this.lateCrashBehind(rule, outcome) ?? reporters.get(placeKey({ subject })));
      return reporter ? skip(`${message}; see ${reporter}`, { subject, pointer }) : outcome;
    });
  }

  /**
   * The id of the rule that has already traced this finding's crash to an earlier call. Crashes are matched by the end
   * of standard error.
   */
  private lateCrashBehind({ id }: Rule, found: Finding): string | undefined {
    const reply = found.exchange?.reply.kind;
    if (this.lateCrashes.size === 0 || familyOf(id) === 'behavioral' || reply === 'timeout') return undefined;
    const reporter =
      reply === 'closed' || found.evidence?.stderr ? this.lateCrashes.get(stderrTailOf(found)) : undefined;
    // `explore/crash` gives way to `probe/crash`, so the reverse would leave neither.
    return reporter === id || (familyOf(id) === 'probe' && reporter === 'explore/crash') ? undefined : reporter;
  }

  private settle(rule: Rule): Outcome[] {
    const all = this.yielded(rule);
    const isJudged = all.some(isVerdict);
    if (!isJudged && !this.passed.has(rule)) return all;
    const isWhole = (outcome: Outcome): boolean => !outcome.subject && !outcome.pointer;
    const rest = all.filter((outcome) => !(outcome.kind === 'inapplicable' && isWhole(outcome)));
    const hasFinding = all.some(({ kind }) => kind === 'finding');
    // A pass of the whole rule from one era cannot stand beside a finding from the other.
    if (hasFinding)
      return rest.filter((outcome) => !(outcome.kind === 'pass' && isWhole(outcome) && !outcome.evidence));
    return isJudged || rest.some(isWhole) ? rest : [pass(rule.summary), ...rest];
  }
}
