// Long scenarios against a script that makes the same calls, and a path into a very large result.
import { ratio, timeAndMemory } from '../measure.mjs';
import { entryOf, inProject, mcpward, nodeServer, times, write } from '../setup.mjs';

const ON_NODE = nodeServer(inProject('bench/store-server.mjs'));
const ON_FASTMCP = [inProject('.cache/fastmcp/bin/python'), inProject('bench/store-server.py')];

const pairOfSteps = (title) => `
      - { tool: create_item, args: { title: ${title} }, capture: { id: $.structuredContent.id } }
      - { tool: get_item, args: { id: "{{id}}" }, expect: { jsonpath: { $.structuredContent.title: ${title} } } }`;
const titles = (calls) => times(calls / 2, (pair) => `item ${pair}`);
const asSteps = (calls) => `steps:${titles(calls).map(pairOfSteps).join('')}`;
const asRows = (calls) =>
  `each: [${titles(calls).map((title) => `{ title: ${title} }`)}]\n    steps:${pairOfSteps('"{{title}}"')}`;

function runScenario(body, { file = 'mcpward.yaml', server = ON_NODE } = {}) {
  write(file, `server: ${JSON.stringify(entryOf(server))}\nsuites:\n  - scenario: store\n    ${body}\n`);
  // The script speaks this revision. Left to choose, a run would repeat the steps in each era that the server speaks.
  return mcpward('run', '--only', 'behavioral', '--protocol', '2025-11-25', '-c', file);
}

const againstScript = (server, shape, client) => () => {
  const script = [inProject('bench/store-script.mjs'), client, '1000', ...server];
  return ratio(runScenario(shape(1000), { server }), script, 'the script', 7);
};

function growth() {
  return ratio(runScenario(asSteps(10_000), { file: 'long.yaml' }), runScenario(asSteps(1000)), '1,000 steps', 3);
}

function everyId(bytes) {
  const step = { tool: 'export_items', args: { bytes }, expect: { jsonpath: { '$..id': { $contains: 7 } } } };
  return timeAndMemory(['--max-old-space-size=512', ...runScenario(`steps: ${JSON.stringify([step])}`)]);
}

function largeInParallel() {
  const step = { tool: 'export_items', args: { bytes: 2 ** 22 }, parallel: 64 };
  return timeAndMemory(['--max-old-space-size=512', ...runScenario(`steps: ${JSON.stringify([step])}`)]);
}

export const ROWS = [
  ['1,000 scenario steps, FastMCP server', '1.5 × the script', againstScript(ON_FASTMCP, asSteps, 'bare')],
  ['The same calls as 500 rows, FastMCP server', '1.5 × the script', againstScript(ON_FASTMCP, asRows, 'bare')],
  ['1,000 scenario steps, Node server', '1.5 × the script', againstScript(ON_NODE, asSteps, 'bare')],
  ['The same calls as 500 rows, Node server', '1.5 × the script', againstScript(ON_NODE, asRows, 'bare')],
  [
    "1,000 scenario steps, Node server, with the script on the SDK's client",
    '',
    againstScript(ON_NODE, asSteps, 'sdk'),
  ],
  ['10,000 scenario steps', '10 × 1,000 steps', growth],
  ['10,000 scenario steps, memory', '', () => timeAndMemory(runScenario(asSteps(10_000)))],
  ['`$..id` on a 16 MB result', 'within a 512 MB heap', () => everyId(16 * 2 ** 20)],
  ['64 parallel calls with results of 4 MB', 'within a 512 MB heap', largeInParallel],
];
