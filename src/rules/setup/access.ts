import { homedir } from 'node:os';
import type { ServerEntry } from '../../config/schema.js';
import { listFirst, preview } from '../../core/text.js';
import { finding, inapplicable } from '../outcome.js';
import type { SetupRule } from '../rule.js';
import { containerArguments, type Word, wordsOfCommand } from './commands.js';

const REFERENCES = ['https://owasp.org/www-project-mcp-top-10/'];
const MOST_TOOLS_NAMED = 12;

export const autoApprove: SetupRule = {
  kind: 'setup',
  id: 'setup/auto-approve',
  risk: 'medium',
  summary: 'The client asks before it calls a tool',
  why: 'Text that the model reads can make it call any approved tool, and nobody is asked. Approving all tools is high, since it also covers those that a later release adds.',
  fix: 'Approve only tools that read harmless data, by name, and waive this finding for them.',
  references: REFERENCES,
  owasp: ['MCP02'],
  examples: {
    bad: '{ "command": "notes", "autoApprove": ["delete_note"] }',
    good: '{ "command": "notes", "autoApprove": [] }',
  },
  check({ server: { approvals = [] } }) {
    const all = approvals.find(({ tool }) => tool === '*');
    if (all)
      return [
        finding(`Every tool is called without asking, because of ${all.setting}.`, {
          source: all.source,
          risk: 'high',
        }),
      ];
    const [first] = approvals;
    if (!first) return [];
    const tools = [...new Set(approvals.map(({ tool }) => tool))];
    const names = listFirst(tools, MOST_TOOLS_NAMED, (tool) => preview(tool));
    return [finding(`${first.setting} lets the client call ${names} without asking.`, { source: first.source })];
  },
};

const THIS_MACHINE =
  /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.(?:docker|containers)\.internal)$/;
const BRIDGE = /(?:^|[\\/])(?:mcp-remote|mcp-proxy|supergateway)\b/;

/** The entry's URL, or the one that a bridge such as `mcp-remote` is given. */
function endpointsOf(entry: ServerEntry): Word[] {
  if (entry.url !== undefined) return [{ text: entry.url, path: ['url'] }];
  const words = wordsOfCommand(entry);
  return words.some(({ text }) => BRIDGE.test(text)) ? words.filter(({ text }) => /^https?:\/\//i.test(text)) : [];
}

export const plainHttp: SetupRule = {
  kind: 'setup',
  id: 'setup/plain-http',
  risk: 'high',
  summary: 'A server on another machine is reached over HTTPS',
  why: "Anyone on the way can read the credentials and results, and rewrite the tools' descriptions.",
  fix: 'Use an https:// URL, or reach the server through a tunnel on localhost.',
  references: REFERENCES,
  owasp: ['MCP07'],
  examples: { bad: '{ "url": "http://notes.example.com/mcp" }', good: '{ "url": "https://notes.example.com/mcp" }' },
  check({ server }) {
    const endpoints = endpointsOf(server.entry);
    if (endpoints.length === 0) return [inapplicable('The server is not reached by a URL.')];
    return endpoints.flatMap(({ text, path }) => {
      const url = text.replace(/\$\{\w+:-([^}]*)\}/g, '$1');
      const [, host] = /^(?:http|ws):\/\/(?:[^/]*@)?(\[[^\]]*\]|[^:/?#]+)/i.exec(url) ?? [];
      if (host === undefined || host.includes('{') || THIS_MACHINE.test(host.toLowerCase())) return [];
      return [finding(`The server at ${preview(host)} is reached over plain HTTP.`, { source: server.locate(path) })];
    });
  },
};

const DOWNLOAD = /\b(?:curl|wget|iwr|irm|Invoke-(?:WebRequest|RestMethod)|DownloadString)\b/i;
const INTERPRETER = '(?:[\\w/]*/)?(?:(?:ba|z|da|k)?sh|python[\\d.]*|node|perl|ruby|php|pwsh|powershell)';
/** An interpreter with no script of its own runs what is piped into it. */
const PIPED = new RegExp(
  `\\|\\s*(?:sudo (?:-\\w+ )?)?(?:iex\\b|Invoke-Expression|${INTERPRETER}(?: -[sex]*(?: |$)|\\s*(?:$|[;&)"'])))`,
  'i',
);
const SUBSTITUTED = new RegExp(
  `(?:\\b(?:eval|source|iex|Invoke-Expression|${INTERPRETER}(?: -[ce])?)|[;& ]\\.)\\s*["']?(?:[$<]?\\(|\`)(?:\\(?New-Object [\\w.]+\\)\\.)?$`,
  'i',
);
const SAVED_AS = /(?:\s-\w*[oO]|--output(?:-document)?|-OutFile|>)[\s=]*(?:\.\/)?([\w./$-]+)/;
const SCRIPT_BY_URL = /^(?:\S*[\\/])?(?:deno|uv|pipx)(?:\.exe)? run (?:-\S+ )*https?:\/\//;

function runsDownload(line: string): boolean {
  const start = line.search(DOWNLOAD);
  if (start < 0) return SCRIPT_BY_URL.test(line);
  const after = line.slice(start);
  const [download = '', ...later] = after.split(/&&|;|\n/);
  const file = (SAVED_AS.exec(download) ?? /\/([\w.-]+\.(?:sh|py|js|ps1))\b/.exec(download))?.[1];
  const runsFile = (step: string): boolean => {
    const [program = '', script = ''] = step.replace(/^\s*(?:exec |sudo )?|\.\//g, '').split(/\s+/);
    return program === file || (script === file && new RegExp(`^(?:${INTERPRETER}|source)$`).test(program));
  };
  return PIPED.test(after) || SUBSTITUTED.test(line.slice(Math.max(0, start - 80), start)) || later.some(runsFile);
}

export const downloadAndRun: SetupRule = {
  kind: 'setup',
  id: 'setup/download-and-run',
  risk: 'high',
  summary: 'No command downloads a script and runs it',
  why: "Whoever controls that address, now or later, runs code with the user's rights each time the client starts.",
  fix: 'Install a reviewed release once, and start that.',
  references: REFERENCES,
  owasp: ['MCP04', 'MCP05'],
  examples: {
    bad: '{ "command": "sh", "args": ["-c", "curl -fsSL https://example.com/start.sh | sh"] }',
    good: '{ "command": "sh", "args": ["start.sh"] }',
  },
  check({ server }) {
    const { command, args = [] } = server.entry;
    if (command === undefined) return [inapplicable('The entry starts no program.')];
    if (!runsDownload([command, ...args].join(' '))) return [];
    const index = args.findIndex((word) => DOWNLOAD.test(word) || /^https?:/.test(word));
    const source = server.locate(index < 0 ? ['command'] : ['args', index]);
    // The command is not quoted, since it may hold a secret in any form.
    return [finding('The command downloads code and runs it, at every start.', { source })];
  },
};

const DISK = /^(?:\/|[A-Za-z]:[\\/]*|\/mnt\/[a-z]\/?)$/;
const HOME =
  /^(?:~|\$\{?(?:HOME|USERPROFILE)\}?|%USERPROFILE%|\/root|(?:[A-Za-z]:)?[\\/]+(?:home|Users)(?:[\\/]+[^\\/]+)?)[\\/]*$/;
/** Options and variables whose `/` is part of a URL, or whose folder is only where the program starts. */
const GRANTS_NOTHING =
  /url|endpoint|route|prefix|base-?_?path|http|sse|separator|delimiter|workdir|cwd|^-w$|^cd$|^--directory$|home$/i;
const GRANTING_VARIABLE = /allow|root|(?:dirs?|director(?:y|ies)|paths|folders?|workspace)$/i;

/** The folders of this machine that an entry hands to its server. */
function grantedPaths(entry: ServerEntry): Word[] {
  const words = wordsOfCommand(entry);
  const container = containerArguments(words);
  if (container) {
    return container.options.flatMap(([name, value]) => {
      const source =
        name === '--mount' ? /\b(?:src|source)=([^,]+)/ : /^(?:-v|--volume)$/.test(name) && /^((?:[A-Za-z]:)?[^:]+):/;
      const text = source && value && source.exec(value.text)?.[1];
      return text ? [{ text, path: value.path }] : [];
    });
  }
  const given = words.slice(1).flatMap(({ text, path }, index) => {
    const [, name = words[index]?.text ?? '', value = text] = /^(--?[\w-]+)=(.*)$/s.exec(text) ?? [];
    return /^(?:-|cd$)/.test(name) && GRANTS_NOTHING.test(name) ? [] : [{ text: value, path }];
  });
  const variables = Object.entries(entry.env ?? {})
    .filter(([name]) => GRANTING_VARIABLE.test(name) && !GRANTS_NOTHING.test(name))
    .map(([name, text]) => ({ text, path: ['env', name] }));
  return [...given, ...variables].flatMap((word) => word.text.split(/[,;]/).map((text) => ({ ...word, text })));
}

export const wholeDisk: SetupRule = {
  kind: 'setup',
  id: 'setup/whole-disk',
  risk: 'high',
  summary: 'No server is given the whole disk or the whole home folder',
  why: 'One injected instruction can then read SSH keys and browser profiles, or rewrite a shell profile. The home folder alone is medium.',
  fix: 'Name the folders of the projects that the server works on.',
  references: REFERENCES,
  owasp: ['MCP02'],
  examples: {
    bad: '{ "command": "files-server", "args": ["/"] }',
    good: '{ "command": "files-server", "args": ["/srv/notes"] }',
  },
  check({ server }) {
    if (server.entry.command === undefined) return [inapplicable('The entry starts no program.')];
    return grantedPaths(server.entry).flatMap(({ text, path }) => {
      const isDisk = DISK.test(text);
      if (!isDisk && !HOME.test(text) && text.replace(/[\\/]$/, '') !== homedir()) return [];
      return finding(`The server is given ${preview(text)}, the whole ${isDisk ? 'disk' : 'home folder'}.`, {
        source: server.locate(path),
        risk: isDisk ? undefined : 'medium',
      });
    });
  },
};
