import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { isLoopback } from '../core/destinations.js';
import { ConnectionError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { type Program, programOf, type SandboxSettings, type Target } from '../core/target.js';
import { commandLine, lastLines, launchFailure } from '../launch/failure.js';
import { findProgram } from '../launch/find-program.js';
import type { Launcher } from '../launch/launcher.js';
import type { Effect, Sandbox, SandboxRecord, WatchedCall } from '../launch/sandbox.js';
import { describeExit, outputOf, type ServerProcess } from '../launch/server-process.js';
import { makeDecoys } from './decoys.js';
import { sandboxEnvironment, systemFiles } from './environment.js';
import { JailedProcess } from './jailed-process.js';
import { planLayout, realHomes } from './layout.js';
import type { Layout, Notice } from './messages.js';
import { Network } from './network.js';
import type { Resolved } from './packages.js';
import { isWithin, textOf } from './paths.js';
import { Recorder } from './recorder.js';
import { findRequirements, sandboxError } from './requirements.js';
import { SupervisorLink } from './supervisor-link.js';

const SETTLE_MS = 10;
const PACKAGE_RUNNERS = /^(?:npx|bunx|pnpx|npm|pnpm|yarn|uvx|uv|pipx)$/;
/** These only ask a daemon or another machine to start the server. */
const REMOTE_LAUNCHERS = /^(?:docker|podman|nerdctl|kubectl|ssh)$/;

/** Runs a server where it can harm nothing, and records what it does. `docs/sandbox.md` has the design. */
export class SandboxLauncher implements Launcher, Sandbox {
  readonly sandbox: Sandbox = this;
  readonly scratch = '/tmp/scratch';
  private readonly decoys = makeDecoys();
  private readonly processes = new Map<number, JailedProcess>();
  private readonly closing = new AbortController();
  private readonly link: SupervisorLink;
  private readonly programs = findRequirements();
  private layout!: Layout;
  private recorder!: Recorder;
  private network: Network | undefined;
  private resolved: Resolved | undefined;
  private made = 0;
  private folders = 0;

  /** Rejects with a `ConnectionError` if the server cannot be contained. `signal` ends the preparation. */
  static async open(target: Target, settings: SandboxSettings, signal: AbortSignal): Promise<SandboxLauncher> {
    const launcher = new SandboxLauncher(containableProgram(target, settings), settings);
    const abandon = (): void => void launcher.close();
    signal.addEventListener('abort', abandon);
    try {
      if (signal.aborted) throw sandboxError('the run was stopped.');
      await launcher.prepare(target);
      return launcher;
    } catch (error) {
      await launcher.close();
      throw error;
    } finally {
      signal.removeEventListener('abort', abandon);
    }
  }

  private constructor(
    private readonly program: Program,
    private readonly settings: SandboxSettings,
  ) {
    this.link = new SupervisorLink(this.programs.bwrap, (notice) => this.receive(notice));
    void this.link.gone.then(() => {
      if (this.recorder && !this.closing.signal.aborted)
        this.recorder.failure ??= 'The sandbox ended before the run did.';
      for (const jailed of this.processes.values()) jailed.onExit({ code: null, signal: 'SIGKILL' });
    });
  }

  get isClosed(): boolean {
    return this.settings.hosts.length === 0;
  }

  get cwd(): string {
    return this.layout.cwd;
  }

  get namedFolders(): readonly string[] {
    return this.layout.namedFolders.filter((folder) => !this.layout.shared.some((path) => isWithin(folder, path)));
  }

  get record(): SandboxRecord {
    return this.recorder.record;
  }

  async freePort(): Promise<number> {
    return (this.network as Network).publish(0);
  }

  async emptyFolder(): Promise<string> {
    const folder = `/tmp/folder-${++this.folders}`;
    await this.link.ask('makeFolder', folder);
    return folder;
  }

  async start(program: Program): Promise<ServerProcess> {
    this.recorder.started();
    return this.jail(this.installed(program), true);
  }

  startStep(program: Program): Promise<ServerProcess> {
    return this.jail(program, false);
  }

  async expose(port: number): Promise<void> {
    await this.network?.expose(port);
  }

  writeFile(path: string, content: string | Uint8Array): Promise<boolean> {
    return this.link.ask('writeFile', path, content);
  }

  exists(path: string): Promise<boolean> {
    return this.link.ask('exists', path);
  }

  async settle(quietMs = SETTLE_MS): Promise<void> {
    // A supervisor that has gone shows as a server that has died.
    await this.link.ask('flush', quietMs).catch(() => {});
  }

  async watch<Value>(
    watched: WatchedCall,
    send: () => Promise<Value>,
  ): Promise<{ value: Value; effects: readonly Effect[] }> {
    await this.settle(0);
    const call = this.recorder.begin(watched);
    try {
      return { value: await send(), effects: call.effects };
    } finally {
      await this.settle(0);
      this.recorder.end(call);
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.network?.close();
    await this.link.close();
  }

  private async prepare(target: Target): Promise<void> {
    const { link, decoys, settings } = this;
    const isFetched = PACKAGE_RUNNERS.test(basename(this.program.command));
    if (isFetched)
      this.resolved = await (await import('./packages.js')).fetchPackage(this.program, this.closing.signal);
    const { folder, scripted = [] } = this.resolved ?? {};
    const program = this.installed(this.program);
    const cwd = program.cwd.startsWith('{{') ? this.scratch : program.cwd;
    const planned = planLayout({ ...program, cwd }, settings.read, folder);
    const unplanned = scripted.filter((path) => !planned.copies.some((copy) => copy.path === path));
    this.layout = {
      ...planned,
      copies: [...planned.copies, ...unplanned.map((path) => ({ path, kind: 'package' as const }))],
    };
    this.recorder = new Recorder(this.layout, program, decoys);
    const network = new Network(link, this.recorder, settings.hosts);
    this.network = network;

    // Where `sandbox.read` opens the real file, there is no decoy.
    const isFree = ({ path }: { path: string }): boolean => !this.layout.links.some(([link]) => isWithin(path, link));
    const decoyFiles = decoys.flatMap(({ file }) => file ?? []).filter(isFree);
    const files = {
      ...systemFiles(network.authority.certificate, !this.isClosed),
      ...emptyEnvFiles(program),
      ...Object.fromEntries(decoyFiles.map(({ path, text }) => [path, text])),
    };
    const sockets = textOf('/proc/net/unix').match(/(?<= )\/.*$/gm) ?? [];
    const tripwires = decoyFiles.map(({ path }) => path);
    const preparation = { ...this.programs, layout: this.layout, homes: realHomes(), sockets, files, tripwires };
    await Promise.all([
      link.ask('prepare', preparation).then(() => link.ask('makeFolder', this.scratch)),
      network.open(),
      publishFixedPort(network, target),
    ]);
    // They run as they would under npx, and are recorded. One that needs the network fails, which the server may survive.
    if (folder && scripted.length > 0)
      await this.runStep({ ...program, command: 'npm', args: ['rebuild', '--no-bin-links'], cwd: folder }, true);
    for (const [command = '', ...args] of settings.setup) {
      const failure = await this.runStep({ ...program, command, args, cwd }, false);
      if (failure) throw sandboxError(failure);
    }
  }

  private installed(program: Program): Program {
    if (!this.resolved) return program;
    const { command, skipped, bin } = this.resolved;
    const PATH = `${bin}:${program.env.PATH ?? process.env.PATH}`;
    return { ...program, command, args: program.args.slice(skipped), env: { ...program.env, PATH } };
  }

  private async jail(program: Program, isRecorded: boolean): Promise<JailedProcess> {
    const jailed = new JailedProcess(this.link, ++this.made);
    this.processes.set(this.made, jailed);
    const { command, args, cwd } = program;
    await jailed.start({ argv: [command, ...args], cwd, env: sandboxEnvironment(program, this.decoys), isRecorded });
    return jailed;
  }

  /** Runs a program to its end, and says what went wrong, if anything. */
  private async runStep(program: Program, isRecorded: boolean): Promise<string | undefined> {
    const step = await this.jail(program, isRecorded);
    const output = outputOf(step);
    await step.stop(LIMITS.sandboxStepMs);
    const exit = await step.ended;
    const ending = describeExit(exit).replace('the server', `the step \`${commandLine(program)}\``);
    return exit.code === 0 ? undefined : [`${ending}.`, ...lastLines('its output', output().split('\n'))].join('\n');
  }

  private receive(notice: Notice): void {
    const { recorder, processes } = this;
    if (notice.kind === 'effects') {
      for (const effect of notice.effects) {
        const named = effect.kind === 'connect' ? this.network?.named(effect) : effect;
        if (named) recorder.traced(named);
      }
      for (const change of notice.changes) recorder.changed(change);
    } else if (notice.kind === 'exit') {
      processes.get(notice.id)?.onExit(notice);
      processes.delete(notice.id);
    } else {
      recorder.failure ??= `The sandbox ended the server, which used ${notice.reason}.`;
      for (const { stderr } of processes.values()) stderr.write(`\n${recorder.failure}\n`);
    }
  }
}

function containableProgram(target: Target, { read, setup }: SandboxSettings): Program {
  const program = programOf(target);
  if (!program || (target.transport !== 'stdio' && !isLoopback(new URL(target.url.replace(/\{\{.*?\}\}/g, '1'))))) {
    throw new ConnectionError(
      'The sandbox holds only a server that mcpward starts on this machine, so this one was not contacted.',
      {
        hint: 'Give the `command` that starts it, or check it without the sandbox.',
      },
    );
  }
  const { command, env, cwd } = program;
  if (REMOTE_LAUNCHERS.test(basename(command))) {
    throw sandboxError(`${basename(command)} would start it outside the sandbox.`, "Give the server's own command.");
  }
  const missing = read.find((path) => !existsSync(path));
  if (missing) throw sandboxError(`\`sandbox.read\` names ${missing}, which does not exist.`);
  const isMadeLater = setup.length > 0 || `${command}${cwd}`.includes('{{') || PACKAGE_RUNNERS.test(command);
  const isFound = isMadeLater || findProgram(command, env.PATH ?? process.env.PATH, cwd);
  if (!isFound || !(cwd.includes('{{') || existsSync(cwd))) throw launchFailure(program, 'ENOENT');
  return program;
}

/** Node does not start without the file of its `--env-file`, which is a secret and is left out. */
function emptyEnvFiles({ args, cwd }: Program): Record<string, string> {
  const [, file] = /(?:^|\n)--env-file[=\n](.+)/.exec(args.join('\n')) ?? [];
  return file ? { [resolve(cwd, file)]: '' } : {};
}

async function publishFixedPort(network: Network, target: Target): Promise<void> {
  if (target.transport === 'stdio' || /\{\{\s*server\.port/.test(target.url)) return;
  const { port, protocol, hostname } = new URL(target.url);
  const address = hostname === 'localhost' ? '127.0.0.1' : hostname.replace(/[[\]]/g, '');
  await network.publish(Number(port) || (protocol === 'https:' ? 443 : 80), address).catch(({ code }) => {
    throw sandboxError(
      `the port of ${target.url} could not be opened (${code}).`,
      'Stop the program that has it, or use {{server.port}}.',
    );
  });
}
