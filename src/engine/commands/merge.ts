import { createHash } from 'node:crypto';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../core/errors.js';
import { jsonEqual } from '../../core/json.js';
import type { Report, ShardRecord } from '../../core/report.js';
import type { Registry } from '../../rules/registry.js';
import type { LiveCommand, RunOptions } from '../options.js';
import { selectRules } from '../plan/select.js';
import { assembleReport, describeRules } from '../results/assemble.js';
import type { ServerRecord, WholeRunInput } from '../results/server-record.js';

interface ReportFile {
  readonly file: string;
  readonly report: Report;
}

interface ShardFile extends ReportFile {
  readonly shard: ShardRecord;
}

export function selectionDigest(
  registry: Registry,
  command: LiveCommand,
  settings: Settings,
  options: RunOptions,
): string {
  const rules = selectRules(registry, command, settings, options).map(({ id }) => id);
  const { cases = [], tags = [], upTo, explore = [], probe = [], dryRun = false, failOn = settings.failOn } = options;
  const selection = [rules, ...[cases, tags, explore, probe].map((names) => names.toSorted()), upTo, dryRun, failOn];
  return createHash('sha256').update(JSON.stringify(selection)).digest('hex');
}

/** What the shards of one run have in common. */
const SHARED_BY_SHARDS: Readonly<Record<string, (file: ShardFile) => unknown>> = {
  'command, shards or servers': ({ report, shard }) => [report.command, shard.total, shard.servers],
  'versions of mcpward': ({ report }) => report.version,
  'selected rules, cases or levels of failure': ({ shard }) => [shard.selection, shard.isWhole],
};

/** Joins the reports of all the shards of one run into the report that an unsharded run gives. */
export function mergeReports(registry: Registry, files: readonly ReportFile[]): Report {
  const [first] = files;
  // One whole report is passed on as it is, which turns saved JSON into any other format.
  if (first && files.length === 1 && !first.report.shard) {
    const { report } = first;
    return { ...report, rules: describeRules(report.results, registry, report.rules) };
  }
  const shards = files.map(({ file, report }): ShardFile => {
    if (!report.shard) throw new InputError(`${file} is not a shard's report`, { hint: 'Write it with --shard I/N.' });
    return { file, report, shard: report.shard };
  });
  const { shard, report } = requireEveryShardOnce(shards);
  const records = new Map(shards.flatMap(recordsOf).map((record) => [record.wholeRun.name, record]));
  const inOrder = shard.servers.map((name) => records.get(name) ?? refuseLostServer(name));
  const described = shards.flatMap((each) => each.report.rules ?? []);
  return assembleReport({ registry, described, command: report.command, records: inOrder, isWhole: shard.isWhole });
}

function refuseLostServer(name: string): never {
  throw new InputError(`no shard holds the server ${name}`);
}

function requireEveryShardOnce(shards: readonly ShardFile[]): ShardFile {
  const [first] = shards;
  if (!first) throw new InputError('there is no report to merge');
  const { total } = first.shard;
  const seen = new Map<number, string>();
  for (const current of shards) {
    const { file, shard } = current;
    for (const [what, read] of Object.entries(SHARED_BY_SHARDS)) {
      if (jsonEqual(read(current), read(first))) continue;
      throw new InputError(`${first.file} and ${file} come from different runs: their ${what} differ`);
    }
    const twin = seen.get(shard.index);
    if (twin) throw new InputError(`shard ${shard.index}/${total} is repeated: in ${twin} and in ${file}`);
    seen.set(shard.index, file);
  }
  for (let index = 1; index <= total; index += 1) {
    if (!seen.has(index))
      throw new InputError(`shard ${index}/${total} is missing: only ${seen.size} of ${total} were given`);
  }
  return first;
}

function recordsOf({ report, shard }: ShardFile): ServerRecord[] {
  return (shard.members as unknown as WholeRunInput[]).flatMap((wholeRun) => {
    const server = report.servers.find(({ id }) => id === wholeRun.name);
    const results = report.results.filter((result) => result.server === wholeRun.name);
    return server ? [{ report: server, results, wholeRun }] : [];
  });
}
