import { mkdirSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { attempt, InputError, messageOf } from '../core/errors.js';
import { programOf } from '../core/target.js';
import { type Canary, isolationOf, openCanary } from '../launch/canary.js';
import type { Sandbox } from '../launch/sandbox.js';
import type { ServerUnderTest } from '../session/server-under-test.js';
import { stringsIn } from './answer.js';
import { fileHolding, SAMPLE_TEXT } from './sample-files.js';

export const CANARY_PREFIX = 'mcpward-canary-';
const OWN_FOLDER = 'mcpward-files';
/** A real file that is any larger is not asked for. */
const SMALL_FILE_BYTES = 32 * 1024;
const SEARCH_DEPTH = 3;
export const SAMPLE_FILE = /[/\\]sample\w*\.\w+$/;

/** Makes the first folder of a numbered series that does not exist, so that two runs send the same paths. */
function numberedFolder(stem: string): string {
  for (let number = 0; ; number++) {
    try {
      mkdirSync(`${stem}${number}`, { mode: 0o700 });
      return `${stem}${number}`;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** The files and the listener that arguments may name. All paths are as the server sees them. */
export class Workspace {
  readonly sandbox: Sandbox | undefined;
  /** Why the server sees neither our files nor our loopback, if it does not. */
  readonly isolation: string | undefined;
  /** Where addresses in generated arguments lead, once `listen` has been called. */
  listener: Canary | undefined;
  readonly cwd: string;
  private readonly samples = new Map<string, string | undefined>();
  private readonly provided = new Set<string>();
  private scratch: string | undefined;
  private inGranted: { readonly folder?: string } | undefined;
  private given: readonly string[] | undefined;

  constructor(private readonly server: ServerUnderTest) {
    this.sandbox = server.launcher.sandbox;
    this.isolation = isolationOf(server.target);
    this.cwd = this.sandbox?.cwd ?? programOf(server.target)?.cwd ?? process.cwd();
  }

  /** A private folder that lasts as long as the server. */
  get folder(): string {
    this.scratch ??= this.sandbox?.scratch ?? this.privateFolder();
    return this.scratch;
  }

  /** The folders that the server's arguments and `env` name. */
  get grantedFolders(): readonly string[] {
    const { args = [], env = {} } = (this.isolation ? undefined : programOf(this.server.target)) ?? {};
    const variables = Object.entries(env).filter(([name]) => !/^(?:TMPDIR|TE?MP|\w*PATH|HOME)$/i.test(name));
    this.given ??=
      this.sandbox?.namedFolders ??
      [...args, ...variables.map(([, value]) => value)]
        .filter(Boolean)
        .map((text) => resolve(this.cwd, text.replace(/^--?[\w-]+=/, '')))
        .filter((path) => this.kindOf(path) === 'folder')
        .map((path) => realpathSync(path));
    return this.given;
  }

  /** Folders of our own. For work that may write, one lies within the first granted folder, as a server may insist. */
  ownFolders(mayWrite: boolean): string[] {
    const [granted] = this.grantedFolders;
    if (granted && (mayWrite || this.sandbox)) {
      const stem = join(granted, OWN_FOLDER);
      this.inGranted ??= { folder: this.sandbox ? stem : attempt(() => this.temporary(`${stem}-`)) };
    }
    return [this.inGranted?.folder, join(this.folder, OWN_FOLDER)].filter((folder) => folder !== undefined);
  }

  /** The folder of our own in which a path lies, if any. */
  ownFolderOf(path: string): string | undefined {
    if (!this.scratch || !isAbsolute(path)) return undefined;
    return this.ownFolders(false).find((folder) => (resolve(path) + sep).startsWith(folder + sep));
  }

  /** `unfit` is a large file, a device or the like, which no generated call should name. */
  kindOf(path: string): 'file' | 'folder' | 'unfit' | undefined {
    const stats = attempt(() => statSync(resolve(this.cwd, path), { throwIfNoEntry: false }));
    if (!stats || this.isolation) return undefined;
    return stats.isDirectory() ? 'folder' : stats.isFile() && stats.size <= SMALL_FILE_BYTES ? 'file' : 'unfit';
  }

  /** A small file that is already in a granted folder, with this ending if possible. Hidden files are left alone. */
  existingFile(ending: string): string | undefined {
    if (!this.samples.has(ending)) {
      let level = this.grantedFolders;
      const files: string[] = [];
      for (let depth = 0; depth < SEARCH_DEPTH && !files.some((file) => file.endsWith(ending)); depth++) {
        level = level.flatMap((folder) => this.entriesOf(folder)).slice(0, 200);
        files.push(...level.filter((path) => this.kindOf(path) === 'file'));
      }
      const harmless = files.find((file) => /\.(?:txt|md|csv|html|[jt]s|py)$/.test(file));
      this.samples.set(ending, files.find((file) => file.endsWith(ending)) ?? harmless);
    }
    return this.samples.get(ending);
  }

  /** A folder near the bottom of the first granted one, so that a listing of its tree stays small. */
  existingFolder(): string | undefined {
    let [folder] = this.grantedFolders;
    for (let depth = 0; folder && depth < SEARCH_DEPTH; depth++) {
      folder = this.entriesOf(folder).find((path) => this.kindOf(path) === 'folder') ?? folder;
    }
    return folder;
  }

  /** Writes a file of our own that holds `text`, in the form that its ending stands for. */
  async plant(path: string, text: string): Promise<void> {
    const content = await fileHolding(text, /\.\w+$/.exec(path)?.[0] ?? '');
    if (this.sandbox) return void (await this.sandbox.writeFile(path, content));
    mkdirSync(dirname(path), { recursive: true });
    // The server may have left a link here, and a write would follow it.
    rmSync(path, { force: true, recursive: true });
    writeFileSync(path, content, { flag: 'wx' });
  }

  /** Makes the folders of our own and the sample files that these arguments name. */
  async provide(args: unknown): Promise<void> {
    for (const { text: path } of stringsIn(args)) {
      const folder = this.ownFolderOf(path);
      const files = folder ? [join(folder, 'sample.txt'), ...(SAMPLE_FILE.test(path) ? [path] : [])] : [];
      for (const file of files) {
        if (!this.provided.has(file)) await this.plant(file, SAMPLE_TEXT);
        this.provided.add(file);
      }
    }
  }

  /** Opens the listener for generated addresses, unless the server cannot reach it. */
  async listen(): Promise<void> {
    if (!this.isolation) this.listener ??= await this.newListener();
  }

  async newListener(): Promise<Canary> {
    const listener = await openCanary();
    this.server.defer(() => listener.close());
    await this.sandbox?.expose(listener.port);
    return listener;
  }

  /** The private folder, if any call has needed it. */
  get folderInUse(): string | undefined {
    return this.scratch;
  }

  private entriesOf(folder: string): string[] {
    // In a sandbox, a folder outside the project is an empty stand-in for the real one.
    if (this.sandbox && !join(folder, sep).startsWith(join(this.cwd, sep))) return [];
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    return entries
      .filter(
        (entry) =>
          !entry.isSymbolicLink() && !/^(?:\.|node_modules$|mcpward)|secret|credential|passw|token/i.test(entry.name),
      )
      .map(({ name }) => join(folder, name))
      .sort()
      .slice(0, 100);
  }

  private privateFolder(): string {
    try {
      return this.temporary(join(realpathSync(tmpdir()), CANARY_PREFIX));
    } catch (error) {
      throw new InputError(`cannot make a temporary folder in ${tmpdir()}: ${messageOf(error)}`, {
        hint: 'Set TMPDIR to a folder that can be written.',
      });
    }
  }

  private temporary(stem: string): string {
    const folder = numberedFolder(stem);
    this.server.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }
}
