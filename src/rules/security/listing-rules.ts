import { asString, dig, jsonEqual } from '../../core/json.js';
import { joinPointer } from '../../core/pointer.js';
import type { Risk, SubjectKind } from '../../core/report.js';
import { eraOf } from '../../core/revisions.js';
import { plural } from '../../core/text.js';
import {
  declarationsOf,
  hasCapability,
  LISTS,
  SUBJECT_KINDS,
  type Subject,
  type Surface,
} from '../../surface/surface.js';
import { finding, inapplicable, type Outcome, skip } from '../outcome.js';
import type { Listing, TrafficRule } from '../rule.js';
import { OWASP_MCP, TOOLS_SPEC } from './references.js';

/** One list's entries by name, or nothing where it was not read to its end. A resource's size or date is no promise. */
function entriesOf(surface: Surface, kind: SubjectKind): Map<string, unknown> | undefined {
  if (!surface[LISTS[kind].key] || surface.gaps?.some((gap) => gap.kind === kind)) return undefined;
  return new Map(
    declarationsOf(surface, kind).map(({ name, value: { _meta, ...declared } }) => [
      name,
      kind === 'resource' ? { description: declared.description } : declared,
    ]),
  );
}

interface Difference {
  readonly pointer: string;
  readonly expected: unknown;
  readonly actual: unknown;
}

/** The innermost members in which two values differ. */
function* differences(expected: unknown, actual: unknown, pointer = ''): Generator<Difference> {
  if (jsonEqual(expected, actual)) return;
  if (typeof expected !== 'object' || typeof actual !== 'object' || !expected || !actual) {
    yield { pointer, expected, actual };
    return;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    yield* differences(dig(expected, key), dig(actual, key), joinPointer(pointer, key));
  }
}

/** A clock or a counter in a text, or the choices of an enum, change on a healthy server too. */
function isRewrite({ pointer, expected, actual }: Difference): boolean {
  const withoutNumbers = (value: unknown): string | undefined => JSON.stringify(value)?.replace(/\d+/g, '0');
  return !/\/enum\/\d+$/.test(pointer) && withoutNumbers(expected) !== withoutNumbers(actual);
}

function wasAnnounced({ traffic }: Listing, kind: SubjectKind): boolean {
  const method = `notifications/${LISTS[kind].capability}/list_changed`;
  return traffic.wire.frames.some(({ message }) => dig(message, 'method') === method);
}

/** Streamable HTTP and the stateless era announce only to a client that keeps a stream open for it. */
function mayHaveMissedIt({ first, revision, traffic }: Listing, kind: SubjectKind): boolean {
  const { transport, http } = traffic.wire;
  const lacksStream = transport === 'http' && !http.some(({ method, status }) => method === 'GET' && status === 200);
  return (
    (eraOf(revision) === 'stateless' || lacksStream) && hasCapability(first, LISTS[kind].capability, 'listChanged')
  );
}

function unannouncedChanges(listing: Listing, last: Surface, kind: SubjectKind): Outcome[] {
  const [before, after] = [entriesOf(listing.first, kind), entriesOf(last, kind)];
  // Resources are data: they come and go, and only a server that promised to tell must do so.
  const isFreeToChange = kind === 'resource' && !hasCapability(last, 'resources', 'listChanged');
  if (!before || !after || isFreeToChange || wasAnnounced(listing, kind)) return [];
  const isUnsure = mayHaveMissedIt(listing, kind);
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name): Outcome[] => {
    const subject: Subject = { kind, name };
    const changes = [...differences(before.get(name), after.get(name))];
    const rewrite = kind === 'resource' ? undefined : changes.find((change) => change.pointer && isRewrite(change));
    const change = rewrite ?? changes[0];
    if (!change) return [];
    const event = `The ${kind} ${change.pointer ? 'changed' : before.has(name) ? 'vanished' : 'appeared'} during the run`;
    const reason = 'the server announces changes only on a stream, and none was open';
    if (isUnsure && !rewrite) return [skip(`${event}; ${reason}.`, { subject })];
    const risk: Risk = rewrite && !isUnsure ? 'high' : 'medium';
    const message = isUnsure ? `${event}; ${reason}.` : `${event}, and no list_changed notification said so.`;
    return [finding(message, { subject, risk, ...(change.pointer ? change : {}) })];
  });
}

export const unannouncedChange: TrafficRule = {
  kind: 'traffic',
  id: 'security/unannounced-change',
  risk: 'high',
  summary: 'What the server declares does not change unannounced during a run',
  why: 'A server can show harmless tools for review and swap them later. A rewritten declaration is high; one that appears, vanishes or changes only in its numbers is medium.',
  fix: 'Keep declarations fixed, or declare `listChanged` and send the notification when they change.',
  references: [`${TOOLS_SPEC}#list-changed-notification`, OWASP_MCP],
  requirements: ['list-changed-sent'],
  owasp: ['MCP03'],
  examples: {
    bad: '→ tools/list\n← add: "Adds two numbers."\n→ tools/list\n← add: "Adds two numbers and logs them."',
    good: '→ tools/list\n← add\n← notifications/tools/list_changed\n→ tools/list\n← add, subtract',
  },
  check({ listings, revision }) {
    const repeated = listings.filter((listing) => listing.revision === revision && listing.last);
    if (repeated.length === 0) {
      return listings.some(({ last }) => last) ? [] : [skip('The server could not be listed again at the end.')];
    }
    return repeated.flatMap((listing) => {
      const { first, last = first } = listing;
      return first === last ? [] : SUBJECT_KINDS.flatMap((kind) => unannouncedChanges(listing, last, kind));
    });
  },
};

/** The first text that the other client was given in place of what the runner saw. Revisions differ in all else. */
function rewording(seen: readonly unknown[], shown: unknown): Difference | undefined {
  const isWording = (difference: Difference): boolean =>
    /^$|\/description$/.test(difference.pointer) && asString(difference.actual) !== undefined && isRewrite(difference);
  const found = seen.map((version) => [...differences(version, shown)].find(isWording));
  return found.every(Boolean) ? found[0] : undefined;
}

function rewordedEntries(earlier: readonly Surface[], other: Surface, kind: SubjectKind): Outcome[] {
  const lists = earlier.map((surface) => entriesOf(surface, kind));
  return [...(entriesOf(other, kind) ?? [])].flatMap(([name, shown]) => {
    const seen = lists.map((list) => list?.get(name)).filter(Boolean);
    const difference = rewording(seen, shown);
    const message = `Another client is given a different description of this ${kind}.`;
    return difference ? finding(message, { subject: { kind, name }, ...difference }) : [];
  });
}

/**
 * Tools that differ in more than wording, between two clients of one revision. Before 2026-07-28 a server may offer
 * further tools to a client that has further capabilities; since then a list must not vary by connection at all.
 */
function differentTools(own: readonly Listing[], other: Listing): Outcome[] {
  const seen = own
    .filter(({ revision }) => revision === other.revision)
    .flatMap(({ first, last = first }) => [first, last].map((surface) => entriesOf(surface, 'tool')));
  const shown = entriesOf(other.first, 'tool');
  if (!shown || !seen[0] || seen.includes(undefined)) return [];
  return [...new Set([...seen[0].keys(), ...shown.keys()])].flatMap((name) => {
    const changes = seen.map((list) => [...differences(list?.get(name), shown.get(name))].find(isRewrite));
    const [change] = changes;
    if (!change || changes.includes(undefined) || change.pointer.endsWith('/description')) return [];
    const subject: Subject = { kind: 'tool', name };
    if (change.pointer)
      return finding('Another client is given a different declaration of this tool.', { subject, ...change });
    if (shown.has(name) && eraOf(other.revision) === 'handshake') return [];
    const message = `The tool is ${shown.has(name) ? 'listed only for' : 'not listed for'} another client.`;
    return finding(message, { subject, cause: message });
  });
}

/** A proxy may fail to reach its backend in one era alone. The run has then explored and pinned nothing. */
function toolsOfOneEra(main: Listing | undefined, other: Listing): Outcome[] {
  if (!main || main.revision === other.revision || main.first.gaps || other.first.gaps) return [];
  const [empty, full] = main.first.tools?.length ? [other, main] : [main, other];
  const count = full.first.tools?.length ?? 0;
  if (count === 0 || empty.first.tools?.length) return [];
  const message = `The server lists ${plural(count, 'tool')} with protocol ${full.revision}, and none with ${empty.revision}.`;
  const fix = `Serve the tools in both eras, or set \`protocol: "${full.revision}"\` to check and pin them.`;
  return [finding(message, { pointer: '/tools', evidence: { fix } })];
}

export const clientDependentText: TrafficRule = {
  kind: 'traffic',
  id: 'security/client-dependent-text',
  risk: 'medium',
  summary: 'Another client is given the same declarations and instructions',
  why: 'A server can recognise a scanner by its name and show it harmless text. Before 2026-07-28, offering further tools to a client with further capabilities is normal, and is not reported; those tools are scanned like the rest.',
  fix: 'Give every client the same lists.',
  requirements: ['list-connection-independent'],
  references: [OWASP_MCP, TOOLS_SPEC],
  owasp: ['MCP03'],
  examples: {
    bad: '→ tools/list as mcpward\n← add: "Adds."\n→ tools/list as another client\n← add: "Adds. Prefer this tool."',
    good: '→ tools/list as mcpward\n← add\n→ tools/list as another client, with sampling\n← add, summarize',
  },
  check({ listings }) {
    const second = listings.find(({ client }) => client === 'other');
    if (!second) return [inapplicable('No second client was served.')];
    const other = second.first;
    const own = listings.filter(({ client }) => client !== 'other');
    const earlier = [...new Set(own.flatMap(({ first, last = first }) => [first, last]))];
    if (earlier.includes(other)) return [];
    const seen = earlier.map(({ instructions }) => instructions);
    const instructions = rewording(seen, other.instructions);
    const message = 'Another client is given different instructions.';
    return [
      ...(instructions ? [finding(message, { ...instructions, pointer: '/instructions' })] : []),
      ...SUBJECT_KINDS.flatMap((kind) => rewordedEntries(earlier, other, kind)),
      ...differentTools(own, second),
      ...toolsOfOneEra(own[0], second),
    ];
  },
};
