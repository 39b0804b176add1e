import type { OutputSettings } from '../config/settings.js';
import { groupBy } from '../core/group.js';
import { asArray, dig, type JsonObject, jsonEqual } from '../core/json.js';
import { expandedSize } from '../core/json-size.js';
import { isReadOnlyTool } from '../core/tool-effect.js';
import type { Coverage, Exploration } from '../explore/record.js';
import { sampleValue } from '../json-schema/sample.js';
import { type CallRequest, describeCall, succeeded } from '../session/call.js';
import type { SuccessfulCall } from '../suites/record.js';
import type { OutputShape } from '../surface/observations.js';
import { compareOutputShapes } from '../surface/output-shape/compare.js';
import { inferOutputShape } from '../surface/output-shape/infer.js';
import { toolsOf } from '../surface/surface.js';
import type { Driver, DriverContext } from './driver.js';
import { explorer } from './explore.js';
import { suitesDriver } from './suites.js';

export interface OutputSamples {
  readonly shapes: Readonly<Record<string, OutputShape>>;
  /** `reason` completes "because …". */
  readonly unsampled: readonly { readonly name: string; readonly reason: string }[];
}

/** A call of a tool. It has a result if it was made already, and a request if it may be made again. */
interface Source {
  readonly name: string;
  readonly result?: JsonObject;
  readonly request?: CallRequest;
  /** The config spells it out. */
  readonly isNamed?: boolean;
  /** It leaves the machine, so other values alone are no reason to repeat it. */
  readonly isSparing?: boolean;
}

/** What the suites and the explorer have found out. */
interface EarlierCalls {
  readonly successes: readonly SuccessfulCall[];
  readonly exploration?: Exploration;
  /** By the tool's name. */
  readonly coverage: ReadonlyMap<string, Coverage>;
}

/** A field that half of all results lack is then missed, or taken for required, once in a million times. */
const MOST_ROUNDS = 20;
const REPEATED_CALLS_PER_TOOL = 2;
/** A tool is not called again once its distinct results take this many characters. */
const MOST_KEPT_SIZE = 16_000_000;

export async function sampleOutputs(context: DriverContext): Promise<OutputSamples> {
  const settings = context.settings.checks.drift?.output;
  if (!settings) return { shapes: {}, unsampled: [] };
  const tools = new Map(toolsOf(context.session.surface).map(({ name, value }) => [name, value]));
  const recordOf = async <Record>(driver: Driver<Record>): Promise<Record> =>
    context.recordsOf(driver)[0] ?? driver.run(context);
  const { successes } = await recordOf(suitesDriver);
  const exploration = settings.callReadOnly ? await recordOf(explorer) : undefined;
  const ofTools = exploration?.coverage.filter(({ subject }) => subject.kind === 'tool');
  const coverage = new Map(ofTools?.map((each) => [each.subject.name, each]));
  const allSources = sourcesOf(context, settings, tools, { successes, exploration, coverage });
  const sources = new Map(groupBy(allSources, ({ name }) => name).map((group) => [group[0].name, group]));
  const shapes = new Map<string, OutputShape>();
  const unsampled: { name: string; reason: string }[] = [];
  for (const name of new Set([...tools.keys(), ...sources.keys()])) {
    const sampled = tools.has(name)
      ? await sampleTool(context, settings, tools.get(name), sources.get(name) ?? [], coverage.get(name)?.refusal)
      : 'the server has no such tool';
    if (typeof sampled === 'string') unsampled.push({ name, reason: sampled });
    else shapes.set(name, sampled);
  }
  return { shapes: Object.fromEntries(shapes), unsampled };
}

function sourcesOf(
  context: DriverContext,
  settings: OutputSettings,
  tools: ReadonlyMap<string, JsonObject>,
  { successes, exploration, coverage }: EarlierCalls,
): Source[] {
  const mayRead = settings.callReadOnly && exploration?.stop !== 'rate-limit';
  const reading = (name: string, args: unknown): CallRequest | undefined =>
    mayRead && isReadOnlyTool(tools.get(name)) ? { kind: 'tool', name, args, permission: 'read-only' } : undefined;
  const explored = (exploration?.reached ?? []).flatMap(({ request, result, isSparing, ...reached }): Source[] => {
    if (request.kind !== 'tool' || request.name === undefined) return [];
    const mayRepeat = mayRead && reached.onlyReads && reached.isRepeatable;
    return [{ name: request.name, result, isSparing, request: mayRepeat ? request : undefined }];
  });
  const known = [
    ...settings.calls.map(
      ({ name, args }): Source => ({ name, isNamed: true, request: { kind: 'tool', name, args, permission: 'named' } }),
    ),
    ...explored,
    ...successes.map(({ tool, args, result }) => ({ name: tool, result, request: reading(tool, args) })),
  ];
  // The explorer stops at a time limit, and what is compared must not depend on the speed of the machine.
  const covered = new Set(known.map(({ name }) => name));
  const leftOver = [...tools].flatMap(([name, tool]): Source[] => {
    const obstacle = coverage.get(name)?.obstacle;
    if (covered.has(name) || !reading(name, {}) || (obstacle && obstacle !== 'budget')) return [];
    const needsArguments = asArray(dig(tool, 'inputSchema', 'required')).length > 0;
    const args = needsArguments ? obstacle && sampleValue(tool.inputSchema, context.server.validator)?.value : {};
    return args ? [{ name, request: reading(name, args) }] : [];
  });
  return [...known, ...leftOver];
}

/** The shape of a tool's results, or why there is none. */
async function sampleTool(
  { session, server, pinned }: DriverContext,
  { samples }: OutputSettings,
  tool: JsonObject | undefined,
  sources: readonly Source[],
  refusal: string | undefined,
): Promise<OutputShape | string> {
  const expected = dig(pinned?.outputShapes, String(tool?.name)) as OutputShape | undefined;
  const results = sources.flatMap(({ result }) => (result ? [result] : []));
  const repeated = new Set(
    sources.filter(({ request }) => request).filter(({ isNamed }, index) => isNamed || index < REPEATED_CALLS_PER_TOOL),
  );
  const firstResults = new Map(sources.map((source) => [source, source.result]));
  const whyUncalled = isReadOnlyTool(tool)
    ? 'no valid call of it was found'
    : 'it may change state, and neither a suite nor the config calls it';
  let obstacle = refusal === undefined ? whyUncalled : `its call got ${refusal}`;
  let varies = false;
  let keptSize = 0;

  // Chance must not decide: a pin is taken from more results where they vary, and a difference must outlast more.
  const isUnsettled = (): boolean => {
    const shape = inferOutputShape(results, expected?.source);
    if (expected) return !shape || compareOutputShapes(expected, shape).length > 0;
    const isSparing = sources.some((source) => source.isSparing);
    return varies && (!isSparing || results.some((result) => !jsonEqual(inferOutputShape([result]), shape)));
  };
  for (let round = 0; repeated.size > 0 && keptSize < MOST_KEPT_SIZE && !server.signal.aborted; round++) {
    if (round >= samples && (round >= MOST_ROUNDS || !isReadOnlyTool(tool) || !isUnsettled())) break;
    for (const source of repeated) {
      if (!source.request || (round === 0 && source.result)) continue;
      const call = await session.call(source.request, { keep: false, checkAlive: false });
      if (call.outcome === 'blocked' || !call.result || !succeeded(call)) {
        obstacle = call.outcome === 'blocked' ? call.reason : `its call got ${describeCall(call)}`;
        repeated.delete(source);
        continue;
      }
      const first = firstResults.get(source);
      if (!first) firstResults.set(source, call.result);
      else if (jsonEqual(first, call.result)) continue;
      varies ||= first !== undefined;
      keptSize += expandedSize(call.result);
      results.push(call.result);
    }
  }
  return inferOutputShape(results, expected?.source) ?? (results.length > 0 ? 'its results were empty' : obstacle);
}
