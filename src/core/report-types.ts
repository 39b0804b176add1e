// Written by `npm run generate` from src/report/schema.ts. Edit that file, not this one.
import type { JsonObject } from './json.js';

export interface Report {
  /** The version of mcpward. */
  version: string;
  reportVersion: 1;
  /** For programs of the older mcpward. Absent in a report of 1.0.0. */
  schemaVersion?: 1;
  command: 'run' | 'diff' | 'audit' | 'baseline' | 'scan';
  timestamp: string;
  /** The first of `servers`. */
  server: ServerIdentity;
  servers: ServerReport[];
  summary: Summary;
  coverage: Coverage;
  results: CheckResult[];
  /** Each rule that has a finding or a note. Absent in a report of 1.0.0. */
  rules?: RuleInfo[];
  shard?: ShardRecord;
}

/** What a server says of itself, and the revision that it agreed to; `unknown` where it said nothing. */
export interface ServerIdentity {
  name: string;
  version: string;
  protocolVersion: string;
}

export interface ServerReport {
  name: string;
  version: string;
  protocolVersion: string;
  /** The server's name in the config, or the audited file. */
  id: string;
  transport?: 'stdio' | 'http' | 'sse';
  /** Every revision that was checked: two for a server that speaks both eras. */
  protocolVersions: string[];
  /** The server's line in the config, or the first line of a saved file. */
  source?: SourceLocation;
  /** In a scan: the client whose config has the server. */
  client?: string;
  /** In a scan: why the client does not start it, as in "is disabled". */
  leftOut?: string;
  /** Why the server could not be checked to the end. It makes the exit code 2. */
  error?: string;
  summary: Summary;
  coverage: Coverage;
  /** Absent in a scan, and in a report of 1.0.0. */
  tools?: ToolReport[];
  /** Present if the server ran in the sandbox. */
  behaviour?: Behaviour[];
}

/** A place in a file. Line and column count from 1. */
export interface SourceLocation {
  /** Relative to the working directory, with forward slashes. */
  file: string;
  line: number;
  column: number;
}

export interface Summary {
  total: number;
  passed: number;
  failed: number;
  warnings: number;
  skipped: number;
}

export interface Coverage {
  tools: number;
  toolsCalled: number;
  prompts: number;
  resources: number;
  resourceTemplates: number;
  requests: number;
}

export interface ToolReport {
  name: string;
  effect: 'reads' | 'changes' | 'unknown';
  calls: number;
  successes: number;
  /** An estimate for its declaration. */
  tokens: number;
}

/** One thing that a server did in the sandbox. */
export interface Behaviour {
  kind: 'read' | 'write' | 'connect' | 'run';
  /** A path, a host or a program. */
  target: string;
  /** A tool's name, `start` or `idle`. */
  during: string;
}

export interface CheckResult {
  /** The rule, as `family/name`. */
  id: string;
  family: string;
  status: Status;
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** The tool's, prompt's or resource's name. */
  location?: string;
  /** Every subject of a finding with one cause on several, `location` first. */
  locations?: string[];
  /** What `location` names. */
  subject?: SubjectKind;
  expected?: unknown;
  actual?: unknown;
  /** Present on findings, waived ones included, and on notes, which pass. */
  risk?: Risk;
  /** The `id` of one of the servers. */
  server: string;
  /** A JSON pointer into the subject's declaration, or another stable path. */
  pointer?: string;
  source?: SourceLocation;
  evidence?: Evidence;
  /** Arguments that prove the finding. */
  witness?: JsonObject;
  /** The suite case that this result belongs to. */
  case?: string;
  /** On a skip: the reason for which an `ignore` entry waived this finding. */
  waived?: string;
  /** On a skip: the server has nothing that the rule applies to. */
  inapplicable?: true;
}

export type Status = 'pass' | 'fail' | 'warn' | 'skip';

export type SubjectKind = 'tool' | 'prompt' | 'resource' | 'template';

export type Risk = 'critical' | 'high' | 'medium' | 'low';

/** The proof of a finding. All text is raw: a reporter escapes it. */
export interface Evidence {
  /** The span within the declared or returned text. */
  quote?: Quote;
  /** The span within the line of the file that `source` names. */
  sourceLine?: Quote;
  /** What hidden or encoded text decodes to. */
  decoded?: string;
  sent?: string;
  received?: string;
  /** The last lines that the server wrote to standard error. */
  stderr?: string;
  wordDiff?: DiffPart[];
  /** Each part holds whole lines. */
  lineDiff?: DiffPart[];
  /** A YAML suite that repeats the failure. */
  suite?: string;
  seed?: number;
  /** Under `--dry-run`, the arguments of each call that was not made, as JSON text. */
  calls?: string[];
  timing?: Timing;
  /** How long the server took from launch to its first answer. */
  startupMs?: number;
  /** How a change bears on callers. */
  impact?: 'breaking' | 'review' | 'safe';
  /** A fix for this finding in particular, shown in place of the rule's. */
  fix?: string;
  /** The official SDKs that behave this way by default. */
  sdk?: string;
  /** The tool takes a path, a URL or a command, which `--probe` can test. */
  canProbe?: true;
  /** The case's expectation held, and the finding only doubts what that proves. */
  isCaveat?: true;
}

/** The offending text, with some of what surrounds it. */
export interface Quote {
  before: string;
  match: string;
  after: string;
}

export interface DiffPart {
  change: 'same' | 'added' | 'removed';
  text: string;
}

export interface Timing {
  samples: number;
  p50Ms: number;
  p95Ms: number;
  p50BudgetMs?: number;
  p95BudgetMs?: number;
}

/** What a reporter needs to know of a rule. */
export interface RuleInfo {
  id: string;
  kind: string;
  risk: Risk;
  summary: string;
  why: string;
  fix: string;
  references: string[];
  owasp: string[];
}

/** What `merge` needs of one shard. */
export interface ShardRecord {
  index: number;
  total: number;
  /** Every server of the whole run, in order. */
  servers: string[];
  /** No server or case was left out of the run as a whole. */
  isWhole: boolean;
  /** A digest of the selected rules and cases, the same in every shard. */
  selection?: string;
  /** This shard's declarations and policies, for the rules that compare servers. */
  members: JsonObject[];
}
