import type { Behaviour, Report } from '../../core/report.js';
import { clip, clipStart, visible } from '../../core/text.js';
import { activitiesOf, describeRest, NO_BEHAVIOUR } from '../behaviour.js';
import { hasSeveralServers } from '../results.js';
import { bounded, table } from './layout.js';
import type { Style } from './style.js';

const MOST_ROWS = { alone: 30, inFleet: 8 } as const;
const MOST_TARGETS = 3;
const NAME_LENGTH = 36;
const TARGET_LENGTH = 48;

function rowsOf(entries: readonly Behaviour[], { verbose, colors }: Style): string[][] {
  return activitiesOf(entries, verbose).map(({ during, verb, targets }, index, all) => {
    const shown = verbose ? targets : targets.slice(0, MOST_TARGETS).map((target) => clipStart(target, TARGET_LENGTH));
    const rest = describeRest(targets, shown.length);
    const name = during === all[index - 1]?.during ? '' : visible(clip(during, NAME_LENGTH));
    return [name, colors.dim(verb), visible(shown.join(', ')) + (rest && colors.dim(rest))];
  });
}

/** What each tool did in the sandbox. */
export function behaviourBlock(report: Report, style: Style): string[] {
  return report.servers.flatMap(({ id, behaviour }) => {
    if (!behaviour) return [];
    const title = style.colors.bold(hasSeveralServers(report) ? `In the sandbox: ${visible(id)}` : 'In the sandbox');
    if (behaviour.length === 0) return [title, `  ${NO_BEHAVIOUR}`];
    return [
      title,
      ...bounded(rowsOf(behaviour, style), MOST_ROWS[hasSeveralServers(report) ? 'inFleet' : 'alone'], style, (rows) =>
        table(rows),
      ),
    ];
  });
}
