import { Command, type Option } from 'commander';
import { VERSION } from '../core/version.js';
import type { Flags } from './flags.js';
import {
  CALL_OPTIONS,
  FORCE_OPTION,
  GLOBAL_OPTIONS,
  LAB_OPTIONS,
  LIST_OPTIONS,
  LOGIN_OPTIONS,
  LOGOUT_OPTIONS,
  RUN_OPTIONS,
  SERVER_OPTIONS,
  SHARD_OPTION,
  TARGET_OPTIONS,
  TOOL_OPTION,
} from './options.js';

/** Resolves to the exit code, or to nothing when the process is to keep serving. */
type Action = (flags: Flags, operands: readonly string[]) => Promise<number | undefined>;

interface CommandSpec {
  readonly usage: string;
  readonly summary: string;
  /** It has the options of a target, and what follows `--` is a server's command. */
  readonly takesTarget?: boolean;
  readonly options?: readonly Option[];
  /** Imports the command's code, so that each command loads only what it uses. */
  readonly action: Action;
}

const COMMANDS: readonly CommandSpec[] = [
  {
    usage: 'init',
    summary: 'write a config for the target, or for the bundled lab',
    takesTarget: true,
    options: [FORCE_OPTION],
    action: async (flags) => (await import('./commands/init.js')).initCommand(flags),
  },
  {
    usage: 'run',
    summary: 'run every configured check',
    takesTarget: true,
    options: [...SERVER_OPTIONS, SHARD_OPTION, ...RUN_OPTIONS],
    action: async (flags) => (await import('./commands/live.js')).liveCommand('run', flags),
  },
  {
    usage: 'list',
    summary: 'show what the server declares; --json gives a list that audit and diff read',
    takesTarget: true,
    options: LIST_OPTIONS,
    action: async (flags) => (await import('./commands/list.js')).listCommand(flags),
  },
  {
    usage: 'call <tool> [name=value...]',
    summary: 'make one call, and show the answer',
    takesTarget: true,
    options: CALL_OPTIONS,
    action: async (flags, words) => (await import('./commands/call.js')).callCommand(flags, words),
  },
  {
    usage: 'baseline',
    summary: 'pin what the server declares in a lockfile',
    takesTarget: true,
    options: [...SERVER_OPTIONS, TOOL_OPTION],
    action: async (flags) => (await import('./commands/live.js')).liveCommand('baseline', flags),
  },
  {
    usage: 'diff [old] [new]',
    summary: 'compare the server with its lockfile, or two saved files',
    takesTarget: true,
    options: [...SERVER_OPTIONS, SHARD_OPTION],
    action: async (flags, files) =>
      files.length === 0
        ? (await import('./commands/live.js')).liveCommand('diff', flags)
        : (await fileCommands()).diffFilesCommand(flags, files),
  },
  {
    usage: 'audit <file...>',
    summary: 'check saved tool lists with no server; - is standard input',
    action: async (flags, files) => (await fileCommands()).auditCommand(flags, files),
  },
  {
    usage: 'login',
    summary: "sign in to --url, or to the config's servers, in a browser",
    options: LOGIN_OPTIONS,
    action: async (flags) => (await import('./commands/login.js')).loginCommand(flags),
  },
  {
    usage: 'logout',
    summary: 'revoke and delete what login stored',
    options: LOGOUT_OPTIONS,
    action: async (flags) => (await import('./commands/login.js')).logoutCommand(flags),
  },
  {
    usage: 'scan [file...]',
    summary: "review MCP clients' configs, by default all of this user and folder; starts nothing",
    action: async (flags, files) => (await import('./commands/scan.js')).scanCommand(flags, files),
  },
  {
    usage: 'rules',
    summary: 'list the rules',
    action: async (flags) => (await import('./commands/catalogue.js')).rulesCommand(flags),
  },
  {
    usage: 'explain <rule>',
    summary: 'say what a rule checks, why, and how to fix it',
    action: async (flags, [rule = '']) => (await import('./commands/catalogue.js')).explainCommand(flags, rule),
  },
  {
    usage: 'merge <report...>',
    summary: 'join the JSON reports of shards into one report',
    action: async (flags, files) => (await import('./commands/merge.js')).mergeCommand(flags, files),
  },
  {
    usage: 'lab',
    summary: 'serve the guarded lab server',
    options: LAB_OPTIONS,
    action: async ({ http, confirm, temporary }) => {
      await (await import('../lab/index.js')).serveLab({ httpPort: http, confirm, temporary });
      return undefined;
    },
  },
];

/** V8 is tuned before the rules are loaded, because a regular expression keeps the flags under which it was created. */
async function fileCommands(): Promise<typeof import('./commands/files.js')> {
  (await import('./tune-v8.js')).tuneV8();
  return import('./commands/files.js');
}

const TARGET_HELP = `
A target is "-- COMMAND ARGS...", --url URL or --from CLIENT_CONFIG. With one, no config file is needed:
  mcpward run -- node server.js

Exit codes: 0 nothing failed, 1 a check failed, 2 bad config, input or connection, 130 interrupted.`;

/** Parses the arguments and runs the command. A usage error is thrown as a `CommanderError`. */
export async function runProgram(argv: readonly string[]): Promise<number | undefined> {
  const program = new Command('mcpward')
    .description('Contract and security tests for MCP servers')
    .version(VERSION)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('`mcpward --help` shows the usage. A server command goes after --.')
    .addHelpText('afterAll', TARGET_HELP);
  for (const option of GLOBAL_OPTIONS) program.addOption(option);

  const { own, rest } = splitArguments(argv);
  const takesTarget = COMMANDS.find(({ usage }) => nameOf(usage) === own[0])?.takesTarget;
  let exitCode: number | undefined;
  for (const spec of COMMANDS) {
    const command = program.command(spec.usage).description(spec.summary);
    for (const option of optionsOf(spec)) command.addOption(option);
    command.action(async () => {
      exitCode = await spec.action({ ...command.optsWithGlobals(), command: takesTarget ? rest : [] }, command.args);
    });
  }
  await program.parseAsync(takesTarget || rest.length === 0 ? own : [...own, '--', ...rest], { from: 'user' });
  return exitCode;
}

function optionsOf({ takesTarget, options = [] }: CommandSpec): readonly Option[] {
  return takesTarget ? [...TARGET_OPTIONS, ...options] : options;
}

function nameOf(usage: string): string {
  return usage.replace(/ .*/, '');
}

/** Splits at `--`, and moves the command's name to the front so that its options may stand before it. */
function splitArguments(argv: readonly string[]): { own: string[]; rest: string[] } {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const own = argv.slice(0, end);
  const options = [...GLOBAL_OPTIONS, ...COMMANDS.flatMap(optionsOf)];
  const takingValue = new Set(options.flatMap(({ required, short, long }) => (required ? [short ?? long, long] : [])));
  const position = own.findIndex((word, index) => !word.startsWith('-') && !takingValue.has(own[index - 1]));
  if (position > 0) own.unshift(...own.splice(position, 1));
  return { own, rest: argv.slice(end + 1) };
}
