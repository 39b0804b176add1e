import { join } from 'node:path';
import { expect, it } from 'vitest';
import { officialServer, ROOT, runConfig } from '../support/cli.js';

async function findingsIn(...args) {
  const server = {
    command: join(ROOT, '.cache/fastmcp/bin/python'),
    args: [join(ROOT, 'test/system/tracker.py'), ...args],
  };
  const config = { server, timeouts: { connect_ms: 60_000 }, checks: { explore: { tools: ['*'], budget_ms: 60_000 } } };
  const { failed, warned } = await runConfig(config, { args: ['--only', 'explore'] });
  return [...failed, ...warned].map(({ location, id }) => `${location} ${id}`).sort();
}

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
