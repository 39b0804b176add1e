// The one description of a report. `npm run generate` derives core/report-types.ts and schemas/report.schema.json from
// it, so that neither a run nor a user of the library's types needs zod. Each `id` is the name of a type.
import * as z from 'zod';
import type { JsonObject } from '../core/json.js';
import { REPORT_VERSION, RISKS } from '../core/report.js';

const count = z.int().min(0);
const position = z.int().min(1);
const duration = z.number().min(0);
const strings = z.array(z.string());

const risk = z.enum(RISKS).meta({ id: 'Risk' });
const status = z.enum(['pass', 'fail', 'warn', 'skip']).meta({ id: 'Status' });
const subjectKind = z.enum(['tool', 'prompt', 'resource', 'template']).meta({ id: 'SubjectKind' });

const source = z
  .looseObject({
    file: z.string().describe('Relative to the working directory, with forward slashes.'),
    line: position,
    column: position,
  })
  .meta({ id: 'SourceLocation', description: 'A place in a file. Line and column count from 1.' });

const quote = z
  .looseObject({ before: z.string(), match: z.string(), after: z.string() })
  .meta({ id: 'Quote', description: 'The offending text, with some of what surrounds it.' });

const diffPart = z
  .looseObject({ change: z.enum(['same', 'added', 'removed']), text: z.string() })
  .meta({ id: 'DiffPart' });

const timing = z
  .looseObject({
    samples: count,
    p50Ms: duration,
    p95Ms: duration,
    p50BudgetMs: duration.optional(),
    p95BudgetMs: duration.optional(),
  })
  .meta({ id: 'Timing' });

const evidence = z
  .looseObject({
    quote: quote.describe('The span within the declared or returned text.'),
    sourceLine: quote.describe('The span within the line of the file that `source` names.'),
    decoded: z.string().describe('What hidden or encoded text decodes to.'),
    sent: z.string(),
    received: z.string(),
    stderr: z.string().describe('The last lines that the server wrote to standard error.'),
    wordDiff: z.array(diffPart),
    lineDiff: z.array(diffPart).describe('Each part holds whole lines.'),
    suite: z.string().describe('A YAML suite that repeats the failure.'),
    seed: z.number(),
    calls: strings.describe('Under `--dry-run`, the arguments of each call that was not made, as JSON text.'),
    timing,
    startupMs: duration.describe('How long the server took from launch to its first answer.'),
    impact: z.enum(['breaking', 'review', 'safe']).describe('How a change bears on callers.'),
    fix: z.string().describe("A fix for this finding in particular, shown in place of the rule's."),
    sdk: z.string().describe('The official SDKs that behave this way by default.'),
    canProbe: z.literal(true).describe('The tool takes a path, a URL or a command, which `--probe` can test.'),
    isCaveat: z.literal(true).describe("The case's expectation held, and the finding only doubts what that proves."),
  })
  .partial()
  .meta({ id: 'Evidence', description: 'The proof of a finding. All text is raw: a reporter escapes it.' });

const result = z
  .looseObject({
    id: z
      .string()
      .regex(/^[a-z][a-z\d-]*\/[\w.-]+$/)
      .describe('The rule, as `family/name`.'),
    family: z.string(),
    status,
    severity: z.enum(['error', 'warning', 'info']),
    message: z.string(),
    location: z.string().optional().describe("The tool's, prompt's or resource's name."),
    locations: strings.optional().describe('Every subject of a finding with one cause on several, `location` first.'),
    subject: subjectKind.optional().describe('What `location` names.'),
    expected: z.unknown().optional(),
    actual: z.unknown().optional(),
    risk: risk.optional().describe('Present on findings, waived ones included, and on notes, which pass.'),
    server: z.string().describe('The `id` of one of the servers.'),
    pointer: z.string().optional().describe("A JSON pointer into the subject's declaration, or another stable path."),
    source: source.optional(),
    evidence: evidence.optional(),
    witness: z.record(z.string(), z.unknown()).optional().describe('Arguments that prove the finding.'),
    case: z.string().optional().describe('The suite case that this result belongs to.'),
    waived: z.string().optional().describe('On a skip: the reason for which an `ignore` entry waived this finding.'),
    inapplicable: z.literal(true).optional().describe('On a skip: the server has nothing that the rule applies to.'),
  })
  .meta({ id: 'CheckResult' });

const summary = z
  .looseObject({ total: count, passed: count, failed: count, warnings: count, skipped: count })
  .meta({ id: 'Summary' });

const coverage = z
  .looseObject({
    tools: count,
    toolsCalled: count,
    prompts: count,
    resources: count,
    resourceTemplates: count,
    requests: count,
  })
  .meta({ id: 'Coverage' });

const identity = z.looseObject({ name: z.string(), version: z.string(), protocolVersion: z.string() }).meta({
  id: 'ServerIdentity',
  description: 'What a server says of itself, and the revision that it agreed to; `unknown` where it said nothing.',
});

const tool = z
  .looseObject({
    name: z.string(),
    effect: z.enum(['reads', 'changes', 'unknown']),
    calls: count,
    successes: count,
    tokens: count.describe('An estimate for its declaration.'),
  })
  .meta({ id: 'ToolReport' });

const behaviour = z
  .looseObject({
    kind: z.enum(['read', 'write', 'connect', 'run']),
    target: z.string().describe('A path, a host or a program.'),
    during: z.string().describe("A tool's name, `start` or `idle`."),
  })
  .meta({ id: 'Behaviour', description: 'One thing that a server did in the sandbox.' });

const rule = z
  .looseObject({
    id: z.string(),
    kind: z.string(),
    risk,
    summary: z.string(),
    why: z.string(),
    fix: z.string(),
    references: strings,
    owasp: strings,
  })
  .meta({ id: 'RuleInfo', description: 'What a reporter needs to know of a rule.' });

const server = identity
  .extend({
    id: z.string().describe("The server's name in the config, or the audited file."),
    transport: z.enum(['stdio', 'http', 'sse']).optional(),
    protocolVersions: strings.describe('Every revision that was checked: two for a server that speaks both eras.'),
    source: source.optional().describe("The server's line in the config, or the first line of a saved file."),
    client: z.string().optional().describe('In a scan: the client whose config has the server.'),
    leftOut: z.string().optional().describe('In a scan: why the client does not start it, as in "is disabled".'),
    error: z.string().optional().describe('Why the server could not be checked to the end. It makes the exit code 2.'),
    summary,
    coverage,
    tools: z.array(tool).optional().describe('Absent in a scan, and in a report of 1.0.0.'),
    behaviour: z.array(behaviour).optional().describe('Present if the server ran in the sandbox.'),
  })
  .meta({ id: 'ServerReport' });

const list = z.array(z.unknown()).optional();

const member = z.looseObject({
  name: z.string(),
  rules: strings,
  surface: z.looseObject({ tools: list, prompts: list, resources: list, resourceTemplates: list }).optional(),
  policy: z.looseObject({
    failOn: risk,
    risks: z.record(z.string(), risk),
    waivers: z.array(z.looseObject({ rule: z.string(), reason: z.string() })),
  }),
});

const shard = z
  .looseObject({
    index: position,
    total: position,
    servers: strings.describe('Every server of the whole run, in order.'),
    isWhole: z.boolean().describe('No server or case was left out of the run as a whole.'),
    selection: z.string().optional().describe('A digest of the selected rules and cases, the same in every shard.'),
    members: z.array(member).describe("This shard's declarations and policies, for the rules that compare servers."),
  })
  .meta({ id: 'ShardRecord', description: 'What `merge` needs of one shard.' });

export const reportSchema = z
  .looseObject({
    version: z.string().describe('The version of mcpward.'),
    reportVersion: z.literal(REPORT_VERSION),
    schemaVersion: z.literal(1).optional().describe('For programs of the older mcpward. Absent in a report of 1.0.0.'),
    command: z.enum(['run', 'diff', 'audit', 'baseline', 'scan']),
    timestamp: z.string(),
    server: identity.describe('The first of `servers`.'),
    servers: z.array(server),
    summary,
    coverage,
    results: z.array(result),
    rules: z.array(rule).optional().describe('Each rule that has a finding or a note. Absent in a report of 1.0.0.'),
    shard: shard.optional(),
  })
  .meta({ title: 'mcpward report' });

export function reportJsonSchema(): JsonObject {
  return z.toJSONSchema(reportSchema);
}
