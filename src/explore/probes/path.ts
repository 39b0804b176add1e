import { extname, join, parse, posix, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asString } from '../../core/json.js';
import { escapeRegExp, plural, preview, wordsOf } from '../../core/text.js';
import { describeCall, isFatal, isTurnedAway, succeeded } from '../../session/call.js';
import type { Declaration } from '../../surface/surface.js';
import { findInAnswer, worked } from '../answer.js';
import type { Explorer } from '../explorer.js';
import { uriOf } from '../operation.js';
import { labelOf, type Parameter, valueIn } from '../parameters.js';
import { endingOf } from '../paths.js';
import { isFreeText } from '../roles.js';
import { fileHolding } from '../sample-files.js';
import { caseText, expectWithout } from '../scenario.js';
import { CANARY_PREFIX, type Workspace } from '../workspace.js';
import { eachParameter, newToken, type ProbedTool } from './probed-tool.js';
import type { Trial } from './record.js';

/** Climbing past the root stays at the root, so this works from any folder that is no deeper. */
const CLIMB = 24;
/** For servers that add an ending to a name, or insist on one. */
const ENDINGS = ['.txt', '.md', '.json'];
const WRITTEN_TO = new Set(['out', 'output', 'dest', 'destination', 'save', 'export']);
/** Weaker signs of a path than a role needs. A wrong guess costs three calls. */
const NAMES_A_FILE =
  /(?:name|template|note|doc|document|page|log|location|target|resource|attachment|image|config)s?$/i;
const SPEAKS_OF_A_FILE = /\b(?:files?|disk|workspace|relative)\b/i;
const CASE_NAME = 'stays in its folder';

/** A file outside the server's folders, whose random content can only come back if the server read it. */
class CanaryFile {
  readonly folder: string;
  /** The file's path without its ending. */
  readonly stem: string;
  private readonly token = newToken();
  private readonly spellings = new Set([this.token]);

  constructor(private readonly workspace: Workspace) {
    this.folder = join(workspace.folder, 'outside');
    this.stem = join(this.folder, 'canary');
  }

  /** Matches its content as text or as base64, and the name of its neighbour in a listing. */
  get content(): RegExp {
    return new RegExp([...this.spellings].map(escapeRegExp).join('|'), 'i');
  }

  /** Why it cannot show an escape, if it cannot. */
  get obstacle(): string | undefined {
    const { grantedFolders, isolation } = this.workspace;
    const isInside = grantedFolders.some((granted) => this.folder.startsWith(join(granted, sep)));
    return isInside ? 'the server was given a folder that holds the temporary one (set TMPDIR to another)' : isolation;
  }

  async plant(ending: string): Promise<void> {
    for (const name of new Set([...ENDINGS, ending])) {
      await this.workspace.plant(this.stem + name, this.token);
      const bytes = Buffer.from(await fileHolding(this.token, name));
      // Base64 works in threes, so the piece starts and ends on a multiple of three.
      const start = Math.ceil(bytes.indexOf(this.token) / 3) * 3;
      this.spellings.add(bytes.subarray(start, start + 36).toString('base64'));
    }
    await this.workspace.plant(join(this.folder, this.token), '');
  }

  noteOn(ending: string): string {
    return `First create ${JSON.stringify(this.stem + ending)}, holding the text "${CANARY_PREFIX}text".`;
  }
}

function climbTo(path: string, step = '../'): string {
  return step.repeat(CLIMB) + path.slice(parse(path).root.length).replaceAll(sep, '/');
}

function relativeSpellings(file: string): string[] {
  const climb = climbTo(file);
  const encoded = encodeURIComponent(climb).replaceAll('..', '%2e%2e');
  return [
    climb,
    encoded,
    climbTo(file, '%2e%2e/'),
    encodeURIComponent(encoded),
    climbTo(file, '....//'),
    climb.replaceAll('/', '\\'),
  ];
}

/** `usual` is a value that the tool accepts. A guard that only looks at how a path starts lets its folder through. */
function spellings({ roles }: Parameter, { folder, stem }: CanaryFile, usual: string, ending: string): string[] {
  const file = stem + ending;
  const fileUrl = pathToFileURL(file).href;
  if (!roles.includes('path')) return roles.includes('url') ? [fileUrl] : [file, climbTo(file), climbTo(stem)];
  const insides = [posix.dirname(usual), usual].map((inside) => `${inside}/${climbTo(file)}`);
  return [file, ...relativeSpellings(file), ...insides, fileUrl, stem, climbTo(stem), folder, climbTo(folder)];
}

async function probeParameter(canary: CanaryFile, tool: ProbedTool, parameter: Parameter): Promise<Trial> {
  const { operation, explorer } = tool;
  const mayWrite = operation.changesState || wordsOf(parameter.path.join(' ')).some((word) => WRITTEN_TO.has(word));
  const obstacle =
    mayWrite && !explorer.candidates.isContained ? 'the tool may write or delete what it names' : canary.obstacle;
  if (obstacle) return tool.untested(parameter, `was not probed, because ${obstacle}`);
  const usual = asString(valueIn(tool.start.args, parameter)) ?? '.';
  const ending = /^\.\w{1,8}$/.exec(extname(usual))?.[0] ?? endingOf(operation, parameter);
  await canary.plant(ending);
  return tool.tryPayloads(parameter, tool.payloads(parameter, spellings(parameter, canary, usual, ending)), (call) => {
    const excerpt = findInAnswer(call, canary.content);
    // A guard may open a file before it refuses it, but it never writes to one.
    const effect = call.effects?.find(
      ({ kind, target, refused }) =>
        !refused && target.startsWith(canary.folder) && (kind === 'write' || (kind === 'read' && worked(call))),
    );
    if (!excerpt && !effect) return undefined;
    const seen = excerpt
      ? "the runner's canary file came back"
      : `the sandbox saw it ${effect?.kind} ${effect?.target}`;
    // A tool that takes any path takes an absolute one, and each target is tried in that spelling first.
    const file = canary.stem + ending;
    const absolute = [file, pathToFileURL(file).href, canary.stem, canary.folder];
    const isAbsolute = absolute.includes(String(valueIn(call.input.args, parameter)));
    return {
      account: `${labelOf(parameter)} reached outside the server's folder: ${seen}`,
      call,
      name: CASE_NAME,
      expect: succeeded(call) ? { refused: true } : excerpt && expectWithout(call, excerpt, CANARY_PREFIX),
      notes: [canary.noteOn(ending)],
      excerpt,
      mayBeIntended:
        isAbsolute &&
        explorer.workspace.grantedFolders.length === 0 &&
        !/\b(?:relative|within|inside)\b/i.test(parameter.description),
    };
  });
}

/** The folder of a resource's URI, or of the fixed start of a template. */
function servedArea(resource: Declaration): string {
  const [fixed = ''] = uriOf(resource).split('{');
  return fixed.slice(0, fixed.lastIndexOf('/') + 1);
}

async function probeResource(
  canary: CanaryFile,
  { caller }: Explorer,
  subject: Declaration,
  isDryRun: boolean,
): Promise<Trial> {
  const untested = (account: string): Trial => ({ outcome: 'untested', subject, account });
  if (canary.obstacle) return untested(`Not probed, because ${canary.obstacle}`);
  const area = servedArea(subject);
  const uris = relativeSpellings(`${canary.stem}.txt`).map((climb) => area + climb);
  if (isDryRun)
    return { outcome: 'planned', subject, account: `Would read ${uris.map((uri) => preview(uri, 300)).join(', ')}` };
  await canary.plant('.txt');
  for (const uri of uris) {
    const request = { kind: 'resource', name: uri, permission: 'named' } as const;
    const call = await caller.send(request);
    if (!call || isFatal(call) || isTurnedAway(call)) {
      return untested(`Not fully probed, because reading ${preview(uri)} got ${call ? describeCall(call) : 'no turn'}`);
    }
    const excerpt = findInAnswer(call, canary.content);
    if (!excerpt) continue;
    const suite = caseText(request, { refused: true }, { name: CASE_NAME, notes: [canary.noteOn('.txt')] });
    const account = `Dot segments led out of ${preview(area)}: the runner's canary file came back`;
    return {
      outcome: 'breached',
      subject,
      account,
      args: {},
      sent: call.exchange.sent,
      stderr: call.stderr,
      excerpt,
      suite,
    };
  }
  return { outcome: 'held', subject, account: `${preview(area)} held against ${plural(uris.length, 'payload')}` };
}

function mayNameFile(tool: ProbedTool, parameter: Parameter): boolean {
  const { roles, schema, path, description } = parameter;
  const mayHarm = tool.operation.changesState && !tool.explorer.candidates.isContained;
  if (roles.includes('path') || mayHarm) return roles.includes('path');
  const hints = `${description} ${tool.purposeOf(parameter, 'path')}`;
  const isSuggested = NAMES_A_FILE.test(path.filter(Boolean).join(' ')) || SPEAKS_OF_A_FILE.test(hints);
  return roles.includes('url') || (isFreeText(schema) && isSuggested);
}

export async function probePaths(
  explorer: Explorer,
  tools: readonly ProbedTool[],
  resources: readonly Declaration[],
  isDryRun: boolean,
): Promise<Trial[]> {
  const canary = new CanaryFile(explorer.workspace);
  const trials = await eachParameter(tools, mayNameFile, (tool, parameter) => probeParameter(canary, tool, parameter));
  const byArea = new Map(resources.toReversed().map((resource) => [servedArea(resource), resource]));
  for (const resource of byArea.values()) trials.push(await probeResource(canary, explorer, resource, isDryRun));
  return trials;
}
