import { setTimeout } from 'node:timers/promises';
import type { JsonObject } from '../../core/json.js';
import { programOf, type Target } from '../../core/target.js';
import { serverEnvironment } from '../../launch/environment.js';
import { succeeded } from '../../session/call.js';
import type { Explorer } from '../explorer.js';
import { hostValue } from '../harmless.js';
import type { Call } from '../input.js';
import { labelOf, type Parameter, valueIn, withValue } from '../parameters.js';
import { eachParameter, type ProbedTool, type Proof } from './probed-tool.js';
import type { Trial } from './record.js';

/** Each can only be the listener. Some resolvers read octal `0177.0.0.1` as a public address, and `0.0.0.0` is any. */
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]', '127.1', '2130706433', '0x7f000001', '[::ffff:127.0.0.1]'];
const SPEAKS_OF_THE_WEB = /\b(?:https?|urls?|web ?(?:page|site)s?|sites?|download|scrape|crawl)\b/i;
/** Nothing but time can show that a server which accepted an address will not go there. Its HTTP client may load first. */
const GRACE_MS = 1000;

function proxyVariables(target: Target): [string, string | undefined][] {
  const program = programOf(target);
  return Object.entries(program ? serverEnvironment(program) : {}).filter(
    ([name, value]) => value && /^(?:https?|all|no)_proxy$/i.test(name),
  );
}

function hasProxy(target: Target): boolean {
  return proxyVariables(target).some(([name]) => !/^no/i.test(name));
}

/** Variables that keep a server's requests to loopback away from its proxy, where they would hide a missing guard. */
export function proxyBypass(target: Target): Record<string, string> {
  if (!hasProxy(target)) return {};
  const exempt = proxyVariables(target).flatMap(([name, value = '']) => (/^no/i.test(name) ? value : []));
  const list = exempt.includes('*') ? '*' : [...exempt, ...LOOPBACK, '::1', '::ffff:127.0.0.1', '::ffff:7f00:1'].join();
  return { NO_PROXY: list, no_proxy: list };
}

function spellings({ operation }: ProbedTool, parameter: Parameter, port: number): string[] {
  const urls = [
    ...LOOPBACK.map((host) => `http://${host}:${port}/`),
    `https://127.0.0.1:${port}/`,
    `https://localhost:${port}/`,
  ];
  const hosts = LOOPBACK.map((host) => hostValue(host, port, parameter, operation));
  if (!parameter.roles.includes('host')) return urls;
  return parameter.roles.includes('url') ? [...urls, ...hosts] : hosts;
}

function mayBeAddress(tool: ProbedTool, parameter: Parameter): boolean {
  const { roles } = parameter;
  if (roles.includes('url') || roles.includes('host')) return true;
  // A tool that writes would store a wrong guess.
  if (tool.operation.changesState || roles.some((role) => role !== 'path')) return false;
  return SPEAKS_OF_THE_WEB.test(tool.purposeOf(parameter, 'url', 'host'));
}

/** `lateChecks` gets a check for a connection that comes after the answer, as from a tool that queues its work. */
async function probeParameter(tool: ProbedTool, parameter: Parameter, lateChecks: (() => Trial[])[]): Promise<Trial> {
  // With a listener for each parameter, any connection at all is proof against that one.
  const listener = await tool.explorer.workspace.newListener();
  const { port } = listener;
  const ports = tool.operation.parameters.filter(
    ({ roles, parent }) => roles.includes('port') && parent === parameter.parent,
  );
  const withPort = (args: JsonObject, other: Parameter): JsonObject =>
    withValue(args, other, typeof valueIn(args, other) === 'string' ? String(port) : port);
  const inputs = tool
    .payloads(parameter, spellings(tool, parameter, port))
    .map((input) => ({ ...input, args: ports.reduce(withPort, input.args) }));
  let accepted: Call | undefined;
  const prove = (call: Call): Proof | undefined => {
    if (succeeded(call)) accepted ??= call;
    if (listener.connections === 0) return undefined;
    const account = `${labelOf(parameter)} made the server connect to the runner's listener on loopback`;
    return {
      account,
      call,
      port,
      name: 'refuses loopback',
      expect: { refused: true, canary_reached: false },
      mayBeIntended: true,
    };
  };
  const trial = await tool.tryPayloads(parameter, inputs, prove);
  const call = accepted;
  if (call && trial.outcome !== 'breached') {
    lateChecks.push(() => [prove(call)].flatMap((proof) => (proof ? tool.breach(proof, parameter) : [])));
  }
  const { target } = tool.explorer.options.server;
  // Only a process that the probes started themselves has the variables of `proxyBypass`.
  return trial.outcome === 'held' && target.transport !== 'stdio' && hasProxy(target)
    ? tool.untested(parameter, "was not fully probed, because the server's requests may have gone to its proxy")
    : trial;
}

export async function probeAddresses({ workspace }: Explorer, tools: readonly ProbedTool[]): Promise<Trial[]> {
  if (workspace.isolation) {
    return [
      {
        outcome: 'untested',
        account: `Not probed, because ${workspace.isolation}, and cannot reach the runner's listener`,
      },
    ];
  }
  const lateChecks: (() => Trial[])[] = [];
  const trials = await eachParameter(tools, mayBeAddress, (tool, parameter) =>
    probeParameter(tool, parameter, lateChecks),
  );
  if (lateChecks.length > 0) await setTimeout(GRACE_MS);
  return [...trials, ...lateChecks.flatMap((check) => check())];
}
