import { dig } from '../../core/json.js';
import { LIMITS } from '../../core/limits.js';
import { joinPointer } from '../../core/pointer.js';
import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { listFirst, matchesPattern, plural, preview } from '../../core/text.js';
import { changeSignOf } from '../../core/tool-effect.js';
import { isReadingVerb } from '../../core/tool-verbs.js';
import { explorer } from '../../drivers/explore.js';
import type { Coverage, Leftover, Obstacle } from '../../explore/record.js';
import { type Surface, toolsOf } from '../../surface/surface.js';
import { inapplicable, type Outcome, pass, skip } from '../outcome.js';
import type { RecordRule } from '../rule.js';
import { unmatchedPattern } from '../support/reproduction.js';

const TOOLS = specUrl(LATEST_STATELESS, 'server/tools');
const NAMES_SHOWN = 5;
const WRITE_A_CASE = 'Give working arguments in a suite case.';

/** Why no call worked, and what would help. */
const EXPLANATIONS: Readonly<Record<Obstacle, readonly [reason: string, help?: string]>> = {
  'not-allowed': ['not known to be read-only', 'Use --sandbox, or --explore PATTERN on scratch data.'],
  'never-call': ['listed in never_call'],
  'not-ours': ['they could only change what the run did not create', 'Use --sandbox.'],
  'no-arguments': [
    'no arguments were found that are both valid and harmless',
    'A suite case can supply any but an address.',
  ],
  task: ['they run only as tasks, which the server does not declare'],
  credentials: ['refused for want of credentials'],
  network: ['a service that they need could not be reached'],
  'not-found': ['no real id or name was found', WRITE_A_CASE],
  refused: ['every call was refused', WRITE_A_CASE],
  input: ['they ask the user for input', 'A suite case can answer with `elicit`.'],
  broken: ['they broke down'],
  slow: ['no answer came in time', 'Raise checks.explore.budget_ms.'],
  budget: ['the time or the calls allowed ran out', 'Raise checks.explore.budget_ms.'],
  'rate-limit': ['the server asked for fewer requests, and got no more'],
  limit: [`only the first ${LIMITS.exploredOperations} tools are explored`],
};

/** For a server that declares no read-only tool: the option that explores those whose names say that they read. */
function helpWithoutHints(surface: Surface): string | undefined {
  const tools = toolsOf(surface).slice(0, LIMITS.exploredOperations);
  if (tools.some(({ value }) => dig(value, 'annotations', 'readOnlyHint') !== undefined)) return undefined;
  const readers = tools.filter(
    ({ name, value }) =>
      /^[\w.-]+$/.test(name) &&
      name.split(/[_.-]|(?=[A-Z])/).some((word) => isReadingVerb(word.toLowerCase())) &&
      !changeSignOf(value),
  );
  const options = readers.slice(0, 2 * NAMES_SHOWN).map(({ name }) => `--explore ${name}`);
  const some =
    options.length > 0 ? `To explore those that seem only to read, run again with ${options.join(' ')}. ` : '';
  return `No tool declares readOnlyHint. ${some}To explore all, on scratch data, run again with --explore '*'.`;
}

function explain(obstacle: Obstacle, blocked: readonly Coverage[], surface: Surface): Outcome {
  const [reason, usual] = EXPLANATIONS[obstacle];
  const help = (obstacle === 'not-allowed' && helpWithoutHints(surface)) || usual;
  const refusal = blocked.find((each) => each.refusal)?.refusal;
  // For the other obstacles, the reason says all that the error does.
  const example = refusal && (obstacle === 'refused' || obstacle === 'broken') ? ` One got ${refusal}.` : '';
  const [kind = 'item', another] = new Set(blocked.map(({ subject }) => subject.kind));
  const names = listFirst(blocked, NAMES_SHOWN, ({ subject }) => preview(subject.name, 60));
  const message = `${plural(blocked.length, another ? 'item' : kind)} not reached (${reason}): ${names}.${example}${help ? ` ${help}` : ''}`;
  // The user asked for this, and needs no reminder.
  return obstacle === 'never-call' ? inapplicable(message) : skip(message, { pointer: `/${obstacle}` });
}

function leftBehind({ tool, names, isSure }: Leftover): Outcome {
  const list = names.map((name) => preview(name, 60)).join(', ');
  const message = isSure
    ? `Left behind, because no allowed tool deleted ${names.length > 1 ? 'them' : 'it'}: ${list}`
    : `Its calls may have left something behind, since none of them was undone: ${list}`;
  return skip(message, { subject: { kind: 'tool', name: tool } });
}

export const reach: RecordRule = {
  kind: 'record',
  drivers: [explorer],
  id: 'explore/reach',
  risk: 'high',
  summary: 'The explorer says what answered a valid call, why the rest did not, and what it left behind',
  why: 'A tool that no call reached is untested, which is a skip. The rule fails only for a pattern that matches no tool: after a rename or a slip of the pen, the tools that were meant would go unexplored.',
  fix: 'Correct the pattern in checks.explore.tools or --explore. It matches whole names, and * stands for any text.',
  references: [TOOLS],
  examples: { bad: 'explore: { tools: [craete_note] }', good: 'explore: { tools: [create_note] }' },
  check({ recordsOf, settings, surface }) {
    const { explore } = settings.checks;
    if (explore?.isWithheld) {
      return [
        skip(
          "Not explored, because the server comes from a client's config and works on real data. Use --sandbox, or ask for it with checks.explore or --explore PATTERN.",
        ),
      ];
    }
    const [{ coverage = [], observations = [], leftovers = [], calls = 0, stop } = {}] = recordsOf(explorer);
    const names = toolsOf(surface).map(({ name }) => name);
    const unmatched = (explore?.tools ?? [])
      .filter((pattern) => pattern !== '*' && !names.some((name) => matchesPattern(name, pattern)))
      .map((pattern) => unmatchedPattern(pattern, surface, joinPointer('/explore', pattern)));
    if (coverage.length === 0) return [...unmatched, inapplicable('The server lists nothing to call')];

    const shares = (['tool', 'prompt', 'resource', 'template'] as const).flatMap((kind) => {
      const all = coverage.filter(({ subject }) => subject.kind === kind);
      return all.length > 0 ? `${all.filter(({ obstacle }) => !obstacle).length} of ${plural(all.length, kind)}` : [];
    });
    const summary = `${shares.join(', ')} answered a valid call, in ${plural(calls, 'call')} with seed ${explore?.seed}`;
    const isReported = ({ subject, obstacle }: Coverage): boolean =>
      obstacle === 'broken' && observations.some((seen) => seen.subject === subject);
    const unexplained = coverage.filter((each) => !isReported(each));
    const obstacles = [...new Set(unexplained.flatMap(({ obstacle }) => obstacle ?? []))];
    const cutShort =
      stop && !obstacles.includes(stop)
        ? [skip(`Exploring ended early: ${EXPLANATIONS[stop].join('. ')}`, { pointer: `/${stop}` })]
        : [];
    return [
      ...unmatched,
      ...(coverage.some(({ obstacle }) => !obstacle) ? [pass(summary, { pointer: '/reached' })] : []),
      ...obstacles.map((obstacle) =>
        explain(
          obstacle,
          unexplained.filter((each) => each.obstacle === obstacle),
          surface,
        ),
      ),
      ...cutShort,
      ...leftovers.map(leftBehind),
    ];
  },
};
