import { expect, it } from 'vitest';
import { runConfig } from './cli.js';
import { runInProcess } from './in-process.js';

/**
 * Stages rules against real servers. A scenario is `{ rule, name?, bad, good, also?, message?, isNote? }`.
 *
 * `bad` and `good` are functions that return `{ config, args?, files?, env?, command?, close? }`. The rule must fire on
 * `bad` and pass on `good`. Nothing else may fail on `bad` but the rules listed in `also`: one cause gives
 * one finding. Scenarios that share a function share its run.
 */
export function stageScenarios(scenarios) {
  for (const { rule, name = '', bad, good, also = [], message, isNote } of scenarios) {
    it.concurrent(`${rule} fires ${name}`, async () => {
      const { failed, warned, report } = await runOf(bad);
      const all = isNote
        ? report.results.filter(({ status, risk }) => status === 'pass' && risk)
        : [...failed, ...warned];
      const findings = all.filter(({ id }) => id === rule);
      expect(findings, JSON.stringify(all, null, 1)).not.toEqual([]);
      if (message) expect(findings.map((found) => found.message).join('\n')).toMatch(message);
      const others = failed.filter(({ id }) => id !== rule && !also.includes(id));
      expect(others, JSON.stringify(others, null, 1)).toEqual([]);
    });

    it.concurrent(`${rule} stays quiet ${name}`, async () => {
      const results = (await runOf(good)).report.results.filter(({ id }) => id === rule);
      expect(results.filter(({ status, risk }) => status === 'fail' || status === 'warn' || risk)).toEqual([]);
      expect(results.map(({ status }) => status)).toContain('pass');
    });
  }
}

const runs = new Map();

function runOf(setUp) {
  if (!runs.has(setUp)) runs.set(setUp, stage(setUp));
  return runs.get(setUp);
}

async function stage(setUp) {
  const { config, close, ...options } = await setUp();
  try {
    const needsCommand = Object.keys(options).some((key) => key !== 'good');
    return await (needsCommand ? runConfig(config, options) : runInProcess(config));
  } finally {
    await close?.();
  }
}
