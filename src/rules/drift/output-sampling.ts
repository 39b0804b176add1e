import { dig } from '../../core/json.js';
import { LATEST_HANDSHAKE, specUrl } from '../../core/revisions.js';
import { outputShapesDriver } from '../../drivers/output-shapes.js';
import { isPartial } from '../../suites/select.js';
import { stepsOf } from '../../suites/suite.js';
import { finding, skip } from '../outcome.js';
import type { RecordRule } from '../rule.js';

export const outputSampling: RecordRule = {
  kind: 'record',
  id: 'drift/output-sampling',
  risk: 'medium',
  summary: 'Every tool with a pinned result shape gave a result',
  why: 'Only a call that succeeds shows its shape, so a change in any other tool would go unseen.',
  fix: 'Give the tool a suite case, or arguments under `checks.drift.output.tools`.',
  references: [specUrl(LATEST_HANDSHAKE, 'server/tools#structured-content')],
  drivers: [outputShapesDriver],
  examples: {
    bad: 'output: { enabled: true, tools: [{ name: get_note, args: { id: 7 } }] }\n← isError: no such note',
    good: 'output: { enabled: true, tools: [{ name: get_note, args: { id: 1 } }] }\n← {"title":"Tea"}',
  },
  check({ recordsOf, pinned, settings, options }) {
    const named = new Set(settings.checks.drift?.output?.calls.map(({ name }) => name));
    const inSuites = new Set(stepsOf(settings.suites).map(({ action }) => action.name));
    return (recordsOf(outputShapesDriver)[0]?.unsampled ?? []).map(({ name, reason }) => {
      const subject = { kind: 'tool', name } as const;
      if (isPartial(options) && !named.has(name) && inSuites.has(name))
        return skip('The shape of the result was not seen, because only some of the cases were run', { subject });
      const isExpected = named.has(name) || dig(pinned?.outputShapes, name) !== undefined;
      const report = isExpected ? finding : skip;
      return report(`The shape of the result was not seen, because ${reason}`, { subject });
    });
  },
};
