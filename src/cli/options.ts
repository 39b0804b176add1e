import { InvalidArgumentError, Option } from 'commander';
import type { Shard } from '../config/settings.js';
import { RISKS } from '../core/report.js';
import { REVISIONS } from '../core/revisions.js';
import { DEFAULT_CONFIG } from './flags.js';

function repeatable(flags: string, description: string, split = (text: string): string[] => [text]): Option {
  return new Option(flags, description).argParser((text, earlier: string[] = []) => [...earlier, ...split(text)]);
}

function wholeNumber(flags: string, description: string, least: number, most: number): Option {
  return new Option(flags, description).argParser((text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  });
}

function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^\d{1,4}\/\d{1,4}$/.test(text) ? text.split('/').map(Number) : [];
  if (index < 1 || index > total) throw new InvalidArgumentError('It must be I/N with I from 1 to N, as in 2/4.');
  return { index, total };
}

const commaSeparated = (text: string): string[] => text.split(',').map((name) => name.trim());

export const GLOBAL_OPTIONS = [
  new Option('-c, --config <file>', `the config file (default: ${DEFAULT_CONFIG})`),
  repeatable(
    '-r, --reporter <name[=file]>',
    'console, json, junit, sarif, markdown, github or html; may repeat with =file',
  ),
  new Option('-o, --out <file>', 'write the report to this file in place of standard output'),
  new Option('--json', 'the same as --reporter json'),
  new Option('--pr-comment', 'keep the report as one comment on the GitHub pull request'),
  new Option('-v, --verbose', 'show every result'),
  new Option('--fail-on <risk>', 'the lowest risk that fails').choices(RISKS),
  repeatable('--only <family|rule>', 'run only these', commaSeparated),
  repeatable('--skip <family|rule>', 'leave these out', commaSeparated),
];

export const TARGET_OPTIONS = [
  repeatable('--env <name[=value]>', 'give the command after -- this environment variable'),
  new Option('--url <url>', 'a server reached over HTTP').conflicts('from'),
  repeatable('--header <name:value>', 'send this header to --url; ${NAME} reads the environment'),
  new Option('--transport <kind>', 'the transport of --url (default: detected)').choices(['http', 'sse']),
  new Option('--from <file>', "the servers of a client's config, a server.json or a .mcpb bundle"),
  new Option('--protocol <revision>', 'speak this revision (default: detected)').choices(['auto', ...REVISIONS]),
  new Option('--sandbox', 'contain the server and record what it does (Linux)'),
  new Option('--trace <file>', 'write every message to this file, as JSON Lines'),
];

const SERVER_OPTION = repeatable('--server <name>', 'only these servers of the config; * matches any text');

export const SERVER_OPTIONS = [
  SERVER_OPTION,
  wholeNumber('--concurrency <count>', 'servers checked side by side (default: the cores, at most 8)', 1, 1000),
  new Option('--lockfile <file>', "the lockfile, in place of the config's"),
];

export const SHARD_OPTION = new Option('--shard <i/n>', 'check one of n parts of the servers').argParser(parseShard);

export const RUN_OPTIONS = [
  repeatable('--case <pattern>', 'run only these suite cases and scenarios'),
  repeatable('--tag <tag>', 'run only the cases and scenarios that have one of these tags'),
  new Option('--up-to <pattern>', 'run the cases in order, and stop after this one'),
  new Option('--bail', 'start no further case on a server once one has failed there'),
  new Option('--update-golden', 'write the golden files anew'),
  repeatable('--explore <pattern>', 'explore these tools too, though they may change state'),
  repeatable('--probe <pattern>', 'probe these tools; they are really called'),
  wholeNumber('--seed <number>', 'the seed of generated inputs and of {{random.…}} values', -(2 ** 31), 2 ** 31 - 1),
  new Option('--dry-run', 'list what the probes would call, and call no tool'),
];

export const LIST_OPTIONS = [SERVER_OPTION, new Option('--as <identity>', "one of the server's identities")];

export const CALL_OPTIONS = [
  ...LIST_OPTIONS,
  new Option('--args <json>', 'the arguments whole, sent as they are'),
  new Option('--prompt', 'get the prompt of this name').conflicts('resource'),
  new Option('--resource', 'read the resource with this URI'),
  new Option('--save-case <file>', 'append a case that passes to this suite file or config'),
];

export const TOOL_OPTION = repeatable('--tool <name>', "accept this tool's change alone");

export const FORCE_OPTION = new Option('--force', 'overwrite the file');

export const LAB_OPTIONS = [
  wholeNumber('--http <port>', 'serve Streamable HTTP on 127.0.0.1; 0 picks a free port', 0, 65_535),
  new Option('--confirm <by>', 'what confirms a write (default: argument)').choices(['argument', 'host']),
  new Option('--temporary', 'keep the sample, its notes and the audit log only until exit'),
];

export const LOGOUT_OPTIONS = [...TARGET_OPTIONS, ...SERVER_OPTIONS].filter(({ long = '' }) =>
  ['--url', '--header', '--transport', '--from', '--server'].includes(long),
);

export const LOGIN_OPTIONS = [
  ...LOGOUT_OPTIONS,
  new Option('--scope <scopes>', 'the scopes to ask for (default: those that the server asks for)'),
  new Option('--issuer <url>', 'the authorization server to use (default: the first that the server lists)'),
  new Option('--client-id <id>', 'a client that is registered already (default: register one)'),
  new Option('--client-secret <secret>', "that client's secret, if it has one; ${NAME} reads the environment"),
  new Option('--client-metadata-url <url>', 'a client ID metadata document that you host'),
  new Option('--redirect-uri <url>', "the client's address on this machine (default: a free port of 127.0.0.1)"),
  new Option('--no-browser', 'only print the address to visit'),
];
