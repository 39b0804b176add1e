import { existsSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { attempt } from '../core/errors.js';
import { dig, entriesOf } from '../core/json.js';
import type { Program } from '../core/target.js';
import { findProgram } from '../launch/find-program.js';
import type { Copy, Layout } from './messages.js';
import { headOf, isFolder, isPackage, jsonOf, sitePackages } from './package-files.js';
import { foldersUpFrom, followLinks, HOME, isWithin, linkTarget, namesIn, SOURCE_FILE, textOf } from './paths.js';

const list = (words: string): string[] => words.split(/\s+/);

const SYSTEM = list(`/usr /bin /sbin /lib /lib32 /lib64 /nix/store /snap /opt/hostedtoolcache /home/linuxbrew/.linuxbrew
  /sys/devices/system/cpu /etc/ssl/certs /etc/ssl/openssl.cnf /etc/pki/ca-trust /etc/pki/tls/certs /etc/pki/java`);
const SYSTEM_CONFIG =
  /^(?:alternatives|ld\.so\.cache|ld-musl.*|java.*|python.*|php|fonts|crypto-policies|mime\.types|os-release|protocols|services)$/;
/** The parts of version managers, in a home folder, that hold programs and no credentials. */
const TOOLCHAINS =
  list(`.pyenv .rbenv .nvm/versions .volta/bin .volta/tools .asdf .tool-versions .fnm .bun/bin .deno/bin
  .bun/install/global .sdkman/candidates .rustup .cargo/bin .local/pipx .local/lib
  .local/share/pipx .local/share/fnm .local/share/mise .local/share/uv/python .local/share/uv/tools .local/share/pnpm/global`);
/** By the build tool that uses each. They may hold private source code, so only a command that needs one sees it. */
const PACKAGE_STORES = { cargo: '.cargo/registry', go: 'go/pkg/mod', mvn: '.m2/repository' };
const TOOLCHAIN_VARIABLES = list('PYENV_ROOT ASDF_DATA_DIR VOLTA_HOME JAVA_HOME DOTNET_ROOT GOROOT RUSTUP_HOME');
/** What lies beside an installation's `bin`. */
const INSTALLED_FOLDERS = list('lib lib64 libexec conf');
const CODE_OPTIONS = list('--directory --project --prefix -C -cp -classpath --class-path');
const CODE_VARIABLES = list('PYTHONPATH NODE_PATH CLASSPATH');
/** Variables that name a folder which is not the server's data. */
const NO_DATA = /^(?:HOME|TE?MP|TMPDIR|XDG_\w+|PATH|PYTHONPATH|NODE_PATH|CLASSPATH)$/;
const LOOSE_CODE_DEPTH = 3;
/** Folders that hold much that is no part of any one project. */
const COMMON_FOLDERS = list('/ /home /root /tmp /var /var/tmp /etc /usr /opt /run /mnt /media /srv');

export function realHomes(): string[] {
  return [homedir(), attempt(() => userInfo().homedir) ?? '']
    .filter(Boolean)
    .map((home) => followLinks(home, linkTarget));
}

/** Works out what a program needs of the machine, from its command line and from the files that it names. */
export function planLayout(program: Program, read: readonly string[], fetched?: string): Layout {
  return new Planner(program, fetched).plan(read);
}

class Planner {
  private readonly runtime = new Set<string>();
  private readonly copies = new Map<string, Copy>();
  private readonly links = new Map<string, string>();
  private readonly homes = realHomes();
  private readonly env: NodeJS.ProcessEnv;
  private readonly cwd: string;

  /** `fetched` is the folder of a package from a registry, whose links and metadata are not trusted. */
  constructor(
    private readonly program: Program,
    private readonly fetched: string | undefined,
  ) {
    this.env = { ...process.env, ...program.env };
    this.cwd = this.reach(program.cwd);
  }

  plan(read: readonly string[]): Layout {
    const { cwd, program } = this;
    this.addToolchains();
    if (this.fetched) this.addRuntime(this.fetched);
    if (!this.isCommon(cwd)) this.addCopy({ path: cwd, kind: 'project' });
    const command = findProgram(program.command, this.env.PATH, cwd);
    if (command) this.addProgram(command);
    for (const name of CODE_VARIABLES)
      for (const path of program.env[name]?.split(':') ?? []) this.addCode(resolve(cwd, path));
    const namedFolders = this.addArguments();
    const shared = read.map((path) => this.reach(path));
    for (const path of read) this.linkFromHome(path);
    // A server that is told to keep a file somewhere expects the folder to be there.
    const named = [...program.args, ...Object.values(program.env)].flatMap(
      (text) => /^(?:[^=/]*=)?(\/.+)$/.exec(text)?.[1] ?? [],
    );
    const emptyFolders = named
      .map(dirname)
      .filter(isFolder)
      .map((folder) => this.reach(folder));
    return {
      cwd,
      runtime: [...this.runtime],
      shared,
      copies: [...this.copies.values()],
      namedFolders,
      emptyFolders,
      links: [...this.links],
    };
  }

  private addToolchains(): void {
    const config = namesIn('/etc').filter((name) => SYSTEM_CONFIG.test(name));
    for (const path of [...SYSTEM, ...config.map((name) => `/etc/${name}`)]) this.addRuntime(path);
    const [home = HOME] = this.homes;
    const { command, args, env } = this.program;
    const given = [findProgram(command, this.env.PATH, this.cwd), ...args, ...CODE_VARIABLES.map((name) => env[name])];
    const stores = Object.entries(PACKAGE_STORES)
      .filter(([tool, store]) => basename(command) === tool || given.some((text) => text?.includes(join(home, store))))
      .map(([, store]) => store);
    for (const path of [...TOOLCHAINS, ...stores].map((name) => join(home, name)))
      if (this.addRuntime(path)) this.linkFromHome(path);
    for (const name of TOOLCHAIN_VARIABLES) {
      const root = this.env[name];
      if (root && namesIn(root).some((entry) => /^(?:bin|shims|sdk|toolchains)$/.test(entry))) this.addRuntime(root);
    }
    for (const folder of this.env.PATH?.split(':') ?? []) if (folder.startsWith('/')) this.addInstallation(folder);
  }

  /** What is visible of the real home folder is at its usual place in the server's too. */
  private linkFromHome(path: string): void {
    const [home = HOME] = this.homes;
    if (home !== HOME && path !== home && isWithin(path, home)) this.links.set(join(HOME, relative(home, path)), path);
  }

  /** A `bin` folder with its libraries. One that stands alone in the home folder holds the user's own scripts. */
  private addInstallation(bin: string): void {
    if (!/^s?bin$/.test(basename(bin)) || this.isRuntime(this.reach(bin))) return;
    const prefix = dirname(this.reach(bin));
    const beside = namesIn(prefix);
    if (this.homes.includes(prefix) || isWithin(this.cwd, prefix)) return;
    if (beside.includes('pyvenv.cfg')) this.addVirtualEnvironment(prefix);
    else if (beside.includes('conda-meta')) this.addRuntime(prefix);
    else for (const name of [basename(bin), ...INSTALLED_FOLDERS]) this.addRuntime(join(prefix, name));
  }

  private addVirtualEnvironment(folder: string): void {
    if (!existsSync(join(folder, 'pyvenv.cfg'))) return;
    this.addRuntime(folder);
    const python = this.reach(join(folder, 'bin/python'));
    if (/^(?:python|pypy)/.test(basename(python))) this.addInstallation(dirname(python));
    this.reach(/^home\s*=\s*(\/.*)$/m.exec(textOf(join(folder, 'pyvenv.cfg')))?.[1] ?? '/');
    if (this.isFetched(folder)) return;
    for (const packages of sitePackages(folder)) {
      for (const name of namesIn(packages).filter((entry) => entry.endsWith('.dist-info'))) {
        const origin = jsonOf(join(packages, name, 'direct_url.json'));
        const source = dig(origin, 'dir_info', 'editable') && attempt(() => fileURLToPath(String(dig(origin, 'url'))));
        if (typeof source === 'string' && isPackage(source)) this.addCode(source);
      }
    }
  }

  private addProgram(file: string): void {
    const real = this.reach(file);
    const prefix = dirname(dirname(file));
    this.addVirtualEnvironment(prefix);
    const head = headOf(real);
    const [, interpreter, argument] = /^#!\s*(\S+)(?:[ \t]+(?:-S\s+)?(\S+))?/.exec(head) ?? [];
    const next =
      interpreter && findProgram(basename(interpreter) === 'env' ? (argument ?? '') : interpreter, this.env.PATH);
    if (next && !headOf(next).startsWith('#!')) this.addProgram(next);
    if (INSTALLED_FOLDERS.some((name) => existsSync(join(real, '../..', name))) && !interpreter)
      this.addInstallation(dirname(real));
    // pnpm starts a package's program from a shell script.
    const wrapped = this.isFetched(real) ? undefined : /"\$basedir\/(\.\.\/[^"]+)" "\$@"/.exec(head)?.[1];
    if (interpreter) this.addCode(wrapped ? resolve(dirname(real), wrapped) : real);
    else if (!isWithin(real, this.cwd) || this.isCommon(this.cwd)) this.addRuntime(real);

    // A server may store data in its own package, so that is copied.
    const { args } = this.program;
    const versions = basename(dirname(file)) === 'shims' ? namesIn(join(prefix, 'versions')) : [];
    for (const root of [prefix, dirname(dirname(real)), ...versions.map((name) => join(prefix, 'versions', name))]) {
      const imported = /^from (\w+)[\w.]* import/m.exec(headOf(join(root, 'bin', basename(file))))?.[1];
      const name = imported ?? (args.includes('-m') ? /^\w+/.exec(args[args.indexOf('-m') + 1] ?? '')?.[0] : undefined);
      for (const packages of name ? sitePackages(root) : []) {
        const path = this.reach(join(packages, name ?? ''));
        if (isFolder(path) && this.isRuntime(path)) this.copies.set(path, { path, kind: 'package' });
      }
    }
  }

  /** Returns the folders of data that the arguments and the variables name. */
  private addArguments(): string[] {
    const { args, command } = this.program;
    const folders = args.flatMap((argument, index) => {
      const [, option = args[index - 1] ?? '', value = ''] = /^(?:(--?[\w-]+)=)?(.*)$/s.exec(argument) ?? [];
      const path = resolve(this.cwd, value);
      const isEntryPoint = index === 0 && /^(?:node|bun|python[\d.]*)$/.test(basename(command));
      if (value === '' || value.includes('{{')) return [];
      if (CODE_OPTIONS.includes(option))
        for (const part of value.split(':')) this.addCode(resolve(this.cwd, part.replace(/\*$/, '')));
      else if (isEntryPoint || (SOURCE_FILE.test(value) && !isFolder(path))) this.addCode(path);
      // A bare word such as `test` is more often a subcommand than the folder of that name.
      else if (isFolder(path) && (value.includes('/') || value.startsWith('.') || index === args.length - 1))
        return [this.reach(path)];
      return [];
    });
    const given = Object.entries(this.program.env).flatMap(([name, value]) =>
      !NO_DATA.test(name) && /^[./]/.test(value) ? [resolve(this.cwd, value)] : [],
    );
    folders.push(...given.filter(isFolder).map((folder) => this.reach(folder)));
    return [...new Set(folders)].filter((folder) => !this.isRuntime(folder) || isWithin(folder, this.cwd));
  }

  /** A script or a folder of code, with the package that it belongs to. */
  private addCode(given: string): void {
    if (!existsSync(given)) return;
    const path = this.reach(given);
    if (this.isFetched(given) && !this.isFetched(path)) return;
    const installed = /^.*\/node_modules\/(?:@[^/]+\/)?[^/.][^/]*(?=\/|$)/.exec(path)?.[0];
    const isVisible = this.isRuntime(path) || (isWithin(path, this.cwd) && !this.isCommon(this.cwd));
    if (isVisible && !installed) return;
    const folder = isFolder(path) ? path : dirname(path);
    const root = installed ?? foldersUpFrom(folder).find((each) => this.isCommon(each) || isPackage(each)) ?? '/';
    const isLoose = this.isCommon(root);
    const depth = this.isCommon(folder) ? 0 : LOOSE_CODE_DEPTH;
    this.addCopy(isLoose ? { path: folder, kind: 'loose-code', depth } : { path: root, kind: 'package' });
    if (isLoose && path !== folder && headOf(path).startsWith('#!')) this.addRuntime(path);
  }

  private addCopy(copy: Copy): void {
    const { path } = copy;
    if (this.copies.has(path)) return;
    this.copies.set(path, copy);
    for (const name of ['.venv', 'venv']) this.addVirtualEnvironment(join(path, name));
    const stores = foldersUpFrom(path).flatMap((folder) => {
      const store = join(folder, 'node_modules');
      return existsSync(store) && basename(this.reach(store)) === 'node_modules' && this.addRuntime(store)
        ? [store]
        : [];
    });
    // Node reads the kind of a script from the nearest manifest above it.
    const manifest = foldersUpFrom(path)
      .map((folder) => join(folder, 'package.json'))
      .find(existsSync);
    if (manifest && dirname(manifest) !== path && !linkTarget(manifest) && !isWithin(manifest, this.cwd))
      this.addRuntime(manifest);
    if (!manifest || this.isFetched(path)) return;
    // The packages of a workspace are links to folders elsewhere.
    const declared = ['dependencies', 'devDependencies'].flatMap((key) => entriesOf(dig(jsonOf(manifest), key)));
    for (const [name] of declared) {
      const link = stores.map((store) => join(store, name)).find(existsSync);
      const source = link && linkTarget(link) && this.reach(link);
      if (source && !source.includes('/node_modules/') && isPackage(source)) this.addCode(source);
    }
  }

  private addRuntime(path: string): boolean {
    if (!existsSync(path)) return false;
    const real = this.reach(path);
    if (real !== '/usr' && (this.isCommon(real) || this.homes.some((home) => isWithin(home, real)))) return false;
    if (!this.isRuntime(real)) this.runtime.add(real);
    return true;
  }

  /** The path without links. Those on the way are made in the sandbox too. */
  private reach(path: string): string {
    return followLinks(path, (step) => {
      const target = linkTarget(step);
      if (target !== undefined && !this.isRuntime(step)) this.links.set(step, target);
      return target;
    });
  }

  private isFetched(path: string): boolean {
    return this.fetched !== undefined && isWithin(path, this.fetched);
  }

  private isRuntime(path: string): boolean {
    return [...this.runtime].some((folder) => isWithin(path, folder));
  }

  /** The folders directly in a home folder that start with a dot hold the settings and secrets of other programs. */
  private isCommon(folder: string): boolean {
    const isPrivate = (home: string): boolean => /^(?:\.[^./][^/]*|\.local\/share)?$/.test(relative(home, folder));
    return COMMON_FOLDERS.includes(folder) || folder === tmpdir() || this.homes.some(isPrivate);
  }
}
