import { specUrl } from '../../core/revisions.js';
import { clip, plural } from '../../core/text.js';
import { suitesDriver } from '../../drivers/suites.js';
import { objectionTo } from '../../protocol/gate.js';
import { succeeded } from '../../session/call.js';
import { hasFailed, type StepRun } from '../../suites/record.js';
import { isPartial } from '../../suites/select.js';
import { toolsOf } from '../../surface/surface.js';
import { finding, inapplicable, pass, skip } from '../outcome.js';
import type { RecordRule, Rule } from '../rule.js';

const tools: RecordRule = {
  kind: 'record',
  drivers: [suitesDriver],
  id: 'coverage/tools',
  risk: 'high',
  summary: 'The suites call enough of the tools with success',
  why: 'A tool that no suite calls, or that suites only see refuse, can break unnoticed.',
  fix: 'Add a case that succeeds for each tool that is named, or lower `checks.coverage.tools`.',
  references: [specUrl('2025-11-25', 'server/tools#calling-tools')],
  examples: {
    bad: 'coverage: { tools: 100 }\n← tools: get_item, delete_item\nThe suites call get_item',
    good: 'coverage: { tools: 100 }\n← tools: get_item, delete_item\nThe suites call both',
  },
  check({ recordsOf, surface, settings, options, isSelected }) {
    const runs = recordsOf(suitesDriver)[0]?.runs ?? [];
    if (isPartial(options)) return [skip('Only some of the cases ran')];
    const toolsOfSteps = (counts: (run: StepRun) => boolean): Set<string> =>
      new Set(
        runs
          .flatMap(({ steps }) => steps.filter(counts))
          .flatMap(({ step: { action } }) => (action.kind === 'tool' ? action.name : [])),
      );
    const called = toolsOfSteps(({ call }) => call !== undefined && succeeded(call));
    const callable = [...new Set(toolsOf(surface).map(({ name }) => name))].filter(
      (name) => !objectionTo({ name, permission: 'named' }, undefined, settings.neverCall),
    );
    if (callable.length === 0) return [inapplicable('The server lists no tool that may be called')];
    const missed = callable.filter((name) => !called.has(name));
    const covered = callable.length - missed.length;
    const percentOf = (count: number): number => (100 * count) / callable.length;
    const [expected, percent] = [settings.checks.coverage?.tools ?? 0, percentOf(covered)];
    const actual = Math.floor(percent * 10) / 10;
    const share = `The suites call ${covered} of ${plural(callable.length, 'tool')} with success (${actual}%)`;
    const rest = missed.length > 0 ? `. Left: ${clip(missed.join(', '), 2000)}` : '';
    if (percent >= expected) return [pass(share + rest)];
    const isFailureShown = runs.some(hasFailed) && isSelected('behavioral/tool-is-error');
    const expectedToSucceed = toolsOfSteps(({ step }) => step.ending?.value === 'success');
    const coveredIfAllPassed = covered + missed.filter((name) => expectedToSucceed.has(name)).length;
    if (isFailureShown && percentOf(coveredIfAllPassed) >= expected)
      return [skip(`${share}, but a failed case may account for that${rest}`)];
    return [finding(`${share}, below ${expected}%${rest}`, { expected, actual })];
  },
};

export const coverageRules: readonly Rule[] = [tools];
