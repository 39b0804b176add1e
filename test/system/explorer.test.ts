import { join } from 'node:path';
import { expect, it } from 'vitest';
import { officialServer, ROOT, runConfig, scratch } from '../support/cli.js';
import { findingsOf, messagesOf, text, tool } from '../support/explored.js';
import { scriptedServer } from '../support/scripted.js';

async function findingsOfScript(script, ...args) {
  const server = {
    command: join(ROOT, '.cache/fastmcp/bin/python'),
    args: [script, ...args],
  };
  const config = { server, timeouts: { connect_ms: 60_000 }, checks: { explore: { tools: ['*'], budget_ms: 60_000 } } };
  return findingsOf(await runConfig(config, { args: ['--only', 'explore'] }));
}

async function findingsIn(...args) {
  const findings = await findingsOfScript(join(ROOT, 'test/system/tracker.py'), ...args);
  return findings.map(({ location, id }) => `${location} ${id}`).sort();
}

it("only warns, and once for all tools, of refusals that Python's official SDK hides", async () => {
  const source = `
from mcp.server.mcpserver import MCPServer
server = MCPServer("desk")

@server.prompt()
def review(language: str) -> str:
    raise ValueError("language must be go or rust")

@server.tool()
def get_size(shelf: str) -> int:
    raise ValueError("no such shelf")

@server.tool()
def get_colour(shelf: str) -> str:
    raise ValueError("no such shelf")

server.run()
`;
  const findings = await findingsOfScript(join(scratch({ 'desk.py': source }), 'desk.py'));
  expect(findings.map(({ status, location }) => `${status} ${location}`).sort()).toEqual([
    'warn get_size',
    'warn review',
  ]);
});

it('finds the everyday bugs of a FastMCP server with no tests written', async () => {
  expect(await findingsIn()).toEqual([
    'average_hours explore/raw-exception',
    'delete_ticket explore/lost-write',
    'find_by_owner explore/raw-exception',
    'get_label_colour explore/raw-exception',
    'get_owner explore/raw-exception',
    'get_project explore/error-as-success',
    'get_summary explore/garbage-value',
    'labels explore/media-type',
    'list_tickets explore/pagination',
    'search_titles explore/raw-exception',
    'triage explore/internal-error',
    'update_ticket explore/lost-write',
  ]);
});

it('finds nothing in its healthy twin', async () => {
  expect(await findingsIn('--healthy')).toEqual([]);
});

it("calls the official server's tool that runs only as a task", async () => {
  const suites = [
    {
      tool: 'simulate-research-query',
      cases: [
        {
          name: 'reports',
          args: { topic: 'tea' },
          expect: { jsonpath: { '$.content[0].text': { $contains: 'Research Report: tea' } } },
        },
      ],
    },
  ];
  const server = { command: process.execPath, args: [officialServer('everything')] };
  const { code, report } = await runConfig({ server, suites }, { args: ['--only', 'behavioral'] });
  expect(code).toBe(0);
  expect(report.servers[0].tools).toContainEqual(expect.objectContaining({ name: suites[0].tool, successes: 1 }));
});

it('opens first, links two things and closes last in a sandbox', async () => {
  const changing = (name, properties) => tool(name, properties, { readOnlyHint: false });
  const tools = [
    changing('close_board'),
    changing('delete_link', { source: text, target: text }),
    changing('add_link', { source: text, target: text }),
    changing('add_card', { title: text }),
    changing('open_board'),
  ];
  const call = ({ name, arguments: { source, target } = {} }, { session }) => {
    const { cards = [], links = [] } = session.board ?? {};
    const link = `${source} ${target}`;
    const effects = {
      open_board: () => Object.assign(session, { board: { cards: [], links: [] } }),
      close_board: () => delete session.board,
      add_card: () => cards.push(`c${cards.length}`),
      add_link: () => source !== target && cards.includes(source) && cards.includes(target) && links.push(link),
      delete_link: () => links.includes(link),
    };
    const isError = !((session.board || name === 'open_board') && effects[name]());
    return { isError, content: [{ type: 'text', text: name === 'add_card' ? `{"id":"${cards.at(-1)}"}` : 'Over' }] };
  };
  const { server } = await scriptedServer({ tools, methods: { 'tools/call': call } });
  const run = await runConfig(
    { server: { ...server, sandbox: { read: [join(ROOT, 'test')] } } },
    { args: ['--only', 'explore'] },
  );
  expect(messagesOf(run)).toMatch(/^5 of 5 tools/);
  expect(findingsOf(run)).toEqual([]);
});
