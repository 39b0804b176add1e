import type { Behaviour } from '../../core/report.js';
import { preview } from '../../core/text.js';
import type { Surface } from '../../surface/surface.js';
import { inapplicable, type Outcome, skip } from '../outcome.js';
import type { ChangeContext } from '../rule.js';
import type { Change } from './change.js';

const VERBS = { read: 'reads', write: 'writes to', connect: 'connects to', run: 'runs' } as const;
const ANYWHERE = '';

const isBackground = (during: string): boolean => during === 'start' || during === 'idle';

/** Background activity can happen during any call, so it is compared without regard to the call. */
export function behaviourChanges({ behaviour: pinned, calls }: Surface, { behaviour: seen }: Surface): Change[] {
  if (!pinned || !seen) return [];
  const keyOf = ({ kind, target }: Behaviour, during: string): string => JSON.stringify([kind, target, during]);
  const known = new Set(
    pinned.flatMap((entry) => [
      keyOf(entry, isBackground(entry.during) ? 'idle' : entry.during),
      keyOf(entry, ANYWHERE),
    ]),
  );
  const isKnown = (entry: Behaviour): boolean =>
    [isBackground(entry.during) ? ANYWHERE : entry.during, 'idle'].some((during) => known.has(keyOf(entry, during)));
  return seen
    .filter((entry) => !isKnown(entry))
    .map(({ kind, target, during }) => {
      const deed = `${VERBS[kind]} ${target === '.' ? "the project's files" : target}`;
      const ofTool =
        calls?.some(({ tool, refused }) => tool === during && !refused) === false
          ? `Tool ${preview(during)} ${deed}, and the lockfile holds no call of it that worked.`
          : `Tool ${preview(during)} now ${deed}.`;
      const when = during === 'start' ? 'as it starts' : 'outside any tool call';
      return {
        class: 'behaviour_added',
        impact: 'review',
        message: isBackground(during) ? `The server now ${deed} ${when}.` : ofTool,
        subject: isBackground(during) ? undefined : { kind: 'tool', name: during },
        pointer: `/behaviour/${kind}/${target}`,
      };
    });
}

export function unseenBehaviour({ before, after }: ChangeContext): Outcome[] {
  if (before.behaviour && after.behaviour) return [];
  if (before.behaviour) {
    return [
      skip('The hosts, programs and files that the lockfile pins were not checked, because that needs --sandbox.'),
    ];
  }
  if (after.behaviour) return [skip('What the server does is not pinned. Pin it with `mcpward baseline --sandbox`.')];
  return [inapplicable('Neither side records what the server does.')];
}
