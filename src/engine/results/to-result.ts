import type { Redactor } from '../../core/redact.js';
import type { CheckResult, Status } from '../../core/report.js';
import { clip } from '../../core/text.js';
import type { Details, Finding, Outcome } from '../../rules/outcome.js';
import { familyOf, type Rule } from '../../rules/rule.js';
import { evidenceOf, redactQuote, reportedValue } from './evidence.js';
import type { Placer } from './placement.js';
import { covers, isExpired, judge, type Policy } from './policy.js';

const MESSAGE_LENGTH = 4000;
const NAME_LENGTH = 1000;

const SEVERITIES: Readonly<Record<Status, CheckResult['severity']>> = {
  fail: 'error',
  warn: 'warning',
  pass: 'info',
  skip: 'info',
};

/** What it takes to turn one server's outcomes into results. */
export interface ResultContext {
  readonly server: string;
  readonly policy: Policy;
  readonly place: Placer;
  readonly redactor: Redactor;
}

export function withStatus(result: CheckResult, status: Status): CheckResult {
  return { ...result, status, severity: SEVERITIES[status] };
}

export function toResult(rule: Rule, outcome: Outcome, context: ResultContext): CheckResult {
  const { redactor } = context;
  const name = (text: string | undefined): string | undefined => text && clip(redactor.name(text), NAME_LENGTH);
  const status = outcome.kind === 'pass' ? 'pass' : 'skip';
  const result: CheckResult = {
    id: rule.id,
    family: familyOf(rule.id),
    status,
    severity: SEVERITIES[status],
    message: clip(redactor.text(outcome.message), MESSAGE_LENGTH),
    server: context.server,
    location: name(outcome.subject?.name),
    subject: outcome.subject?.kind,
    case: name(outcome.case),
    pointer: name(outcome.pointer),
    source: outcome.source,
    ...(outcome.kind === 'inapplicable' && { inapplicable: true }),
    ...proofOf(outcome, redactor),
  };
  return withoutUndefined(outcome.kind === 'finding' ? judgeFinding(rule, outcome, result, context) : result);
}

function proofOf(details: Details, redactor: Redactor): Partial<CheckResult> {
  return {
    expected: reportedValue(details.expected, redactor),
    actual: reportedValue(details.actual, redactor),
    evidence: evidenceOf(details, redactor),
    witness: redactor.value(details.witness) as CheckResult['witness'],
  };
}

function judgeFinding(rule: Rule, found: Finding, result: CheckResult, context: ResultContext): CheckResult {
  const { risk, status } = judge(rule, found, context.policy);
  const { source, line } = context.place(rule, found);
  const evidence = line ? { ...result.evidence, sourceLine: redactQuote(line, context.redactor) } : result.evidence;
  const waiver = context.policy.waivers.find((candidate) => covers(candidate, result) && !isExpired(candidate));
  return withStatus({ ...result, source, evidence, risk, waived: waiver?.reason }, waiver ? 'skip' : status);
}

export function withoutUndefined<Value extends object>(value: Value): Value {
  const defined = {} as Value;
  for (const key in value) if (value[key] !== undefined) defined[key] = value[key];
  return defined;
}
