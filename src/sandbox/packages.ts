import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../core/errors.js';
import { makeTemporaryFolder } from '../core/files.js';
import { asString, dig, entriesOf } from '../core/json.js';
import type { Program } from '../core/target.js';
import { lastLines } from '../launch/failure.js';
import { jsonOf } from './package-files.js';
import { foldersUpFrom } from './paths.js';
import { sandboxError } from './requirements.js';

/** npm runs a git dependency's scripts even when told to run none, so it is left unable to start any program. */
const NO_CHILDREN = `import c from "node:child_process";
for (const name of ["spawn", "spawnSync", "exec", "execFile", "fork"]) c[name] = () => { throw new Error("this package would have to run code to be fetched"); };`;
const NPX_OPTIONS = {
  valued: ['-p', '--package', '--registry'],
  plain: /^(?:-y|-q|--yes|--quiet|--silent|--no|--no-install|--bun|--prefer-\w+)$/,
};
const UVX_OPTIONS = {
  valued: [
    '--from',
    '--with',
    '-w',
    '--python',
    '-p',
    '--index',
    '--index-url',
    '--default-index',
    '--extra-index-url',
    '--find-links',
    '--prerelease',
  ],
  plain: /^(?:-q|--quiet|--isolated|--refresh|--no-cache|--native-tls|--offline|--no-index)$/,
};
const FROM_A_REGISTRY = /^(?:@[\w.-]+\/)?\w[\w.-]*(?:\[[\w,-]+\])?(?:[@=<>~!][^/:\\]*)?$/;

/** A command such as `npx NAME`, replaced by the program that it would have run. */
export interface Resolved {
  readonly command: string;
  /** How many of the arguments were the package runner's. */
  readonly skipped: number;
  /** The folder of programs that the package runner would put on the PATH. */
  readonly bin: string;
  /** Where it was installed, unless the project has it. */
  readonly folder?: string;
  /** The installed packages that have install scripts. */
  readonly scripted?: readonly string[];
}

interface Invocation {
  readonly options: readonly (readonly [string, string?])[];
  readonly name: string;
  readonly skipped: number;
}

/** Fetches the package of an `npx` or `uvx` command into a temporary folder. None of the package's code runs. */
export async function fetchPackage(program: Program, signal: AbortSignal): Promise<Resolved | undefined> {
  const words = [basename(program.command), ...program.args].join(' ');
  const [, npm, uv] = /^(?:(npx|bunx|pnpx|npm exec|pnpm dlx|yarn dlx)|(uvx|uv tool run|pipx run)) /.exec(words) ?? [];
  const first = (npm ?? uv ?? '').split(' ').length - 1;
  if (npm) return fetchFromNpm(parse(program, first, NPX_OPTIONS), program, signal);
  return uv ? fetchFromPypi(parse(program, first, UVX_OPTIONS), program, signal) : undefined;
}

function parse({ command, args }: Program, first: number, known: typeof NPX_OPTIONS): Invocation {
  const options: [string, string?][] = [];
  let index = first;
  for (; args[index]?.startsWith('-'); index++) {
    const [, option = '', value] = /^([^=]+)(?:=(.*))?$/s.exec(args[index] ?? '') ?? [];
    if (known.valued.includes(option)) options.push([option, value ?? args[++index]]);
    else if (known.plain.test(option)) options.push([option]);
    else if (option !== '--')
      throw sandboxError(`it cannot fetch a package with \`${command} ${option}\`.`, INSTALL_IT);
  }
  return { options, name: args[index] ?? '', skipped: index + (args[index + 1] === '--' ? 2 : 1) };
}

const INSTALL_IT = 'Install the package yourself, and give its program as the command.';

const valuesOf = ({ options }: Invocation, ...names: string[]): string[] =>
  options.flatMap(([name, value]) => (names.includes(name) && value !== undefined ? [value] : []));
const manifestOf = (folder: string): unknown => jsonOf(join(folder, 'package.json'));

/** npx's own choice: the only program of a package, or the one with the package's name. */
function programOfPackage(folder: string): string | undefined {
  const manifest = manifestOf(folder);
  const bin = dig(manifest, 'bin');
  const files = new Set(entriesOf(bin).map(([, file]) => file));
  const file =
    asString(bin) ?? asString(files.size === 1 ? [...files][0] : dig(bin, basename(String(dig(manifest, 'name')))));
  return file && join(folder, join('/', file));
}

async function fetchFromNpm(invocation: Invocation, { cwd }: Program, signal: AbortSignal): Promise<Resolved> {
  const { name, skipped } = invocation;
  const packages = valuesOf(invocation, '-p', '--package');
  const stores = packages.length > 0 ? [] : foldersUpFrom(cwd).map((folder) => join(folder, 'node_modules'));
  const inProject = [
    ...(/^[./]/.test(name) ? [programOfPackage(resolve(cwd, name))] : []),
    ...stores.flatMap((store) => [programOfPackage(join(store, name)), join(store, '.bin', name)]),
  ].find((file) => file && existsSync(file));
  if (inProject) return { command: inProject, skipped, bin: join(cwd, 'node_modules/.bin') };

  const specs = (packages.length > 0 ? packages : [name]).map((spec) => specOf(spec, cwd, /\.tgz$/));
  const folder = temporaryFolder(signal);
  const registry = valuesOf(invocation, '--registry').map((url) => `--registry=${url}`);
  const options = [
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--no-update-notifier',
    // Under `npm run --silent` this npm would inherit the silent log level, and not say why a fetch failed.
    '--loglevel=error',
    '--save',
    '--package-lock',
    `--prefix=${folder}`,
  ];
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(NO_CHILDREN)}` };
  await install('npm', ['install', ...options, ...registry, '--', ...specs], { cwd: folder, env, signal });
  const [[installed = ''] = []] = entriesOf(dig(manifestOf(folder), 'dependencies'));
  const store = join(folder, 'node_modules');
  const command = packages.length > 0 ? join(store, '.bin', basename(name)) : programOfPackage(join(store, installed));
  if (!command || !existsSync(command))
    throw sandboxError(`the package ${specs[0]} has no program that npx would run.`);
  const locked = entriesOf(dig(jsonOf(join(folder, 'package-lock.json')), 'packages'));
  const scripted = locked.flatMap(([path, entry]) =>
    path.startsWith('node_modules/') && dig(entry, 'hasInstallScript') ? [join(folder, path)] : [],
  );
  return { command, skipped, folder, scripted, bin: join(store, '.bin') };
}

async function fetchFromPypi(invocation: Invocation, { cwd }: Program, signal: AbortSignal): Promise<Resolved> {
  const { name, skipped, options } = invocation;
  const [from = name.replace(/@latest$/, '').replace('@', '==')] = valuesOf(invocation, '--from');
  const specs = [from, ...valuesOf(invocation, '--with', '-w')].map((spec) => specOf(spec, cwd, /\.whl$/));
  const [version] = valuesOf(invocation, '--python', '-p');
  if (version?.includes('/'))
    throw sandboxError('`--python` must be a version, since uv would run that program.', INSTALL_IT);
  const passed = options.filter(([option]) => /index|find-links|prerelease|native-tls|offline|refresh/.test(option));
  const indexes = passed.map(([option, value]) =>
    value === undefined ? option : `${option}=${existsSync(resolve(cwd, value)) ? resolve(cwd, value) : value}`,
  );
  const folder = temporaryFolder(signal);
  const venv = join(folder, 'venv');
  // Building a package runs its code, and so would compiling it, through its `.pth` files.
  const context = { cwd: folder, env: { UV_COMPILE_BYTECODE: '0' }, signal };
  await install('uv', ['venv', '--no-project', ...(version ? [`--python=${version}`] : []), venv], context);
  await install('uv', ['pip', 'install', '--no-build', `--python=${venv}`, ...indexes, '--', ...specs], context);
  const program = /^[\w.-]*/.exec(basename(name))?.[0] ?? '';
  const command = join(venv, 'bin', program);
  if (!program || !existsSync(command)) throw sandboxError(`the package ${from} has no program named ${program}.`);
  return { command, skipped, folder, bin: join(venv, 'bin') };
}

function specOf(spec: string, cwd: string, archive: RegExp): string {
  const file = resolve(cwd, spec.replace(/^file:/, ''));
  if (archive.test(spec) && existsSync(file)) return file;
  if (FROM_A_REGISTRY.test(spec)) return spec;
  throw sandboxError(
    `fetching ${spec} could run its code, since it is neither in a registry nor a built archive.`,
    INSTALL_IT,
  );
}

/** The installer gets the user's own environment and not the server's, which a client's config may have chosen. */
async function install(
  command: string,
  args: string[],
  options: { cwd: string; env: object; signal: AbortSignal },
): Promise<void> {
  try {
    await promisify(execFile)(command, args, { ...options, env: { ...process.env, ...options.env } });
  } catch (error) {
    const lines = lastLines('standard error', String(dig(error, 'stderr') ?? '').split('\n'));
    throw sandboxError(
      [`${command} could not fetch the package.`, ...(lines.length > 0 ? lines : [messageOf(error)])].join('\n'),
      INSTALL_IT,
    );
  }
}

/** A shell removes the folder when its input closes, which happens even if the runner is killed. */
function temporaryFolder(signal: AbortSignal): string {
  const folder = makeTemporaryFolder('mcpward-');
  const remover = spawn('/bin/sh', ['-c', 'read -r _; rm -rf "$0" || { sleep 5; rm -rf "$0"; }', folder], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  signal.addEventListener('abort', () => remover.stdin.end());
  return folder;
}
