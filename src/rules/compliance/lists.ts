import { dig, jsonEqual } from '../../core/json.js';
import { eraOf, LATEST_STATELESS, STATELESS_REVISIONS, specUrl } from '../../core/revisions.js';
import { preview } from '../../core/text.js';
import { CODES } from '../../protocol/constants.js';
import { describeReply } from '../../protocol/describe.js';
import { type Exchange, isDenied, isGarbled, isUnanswered, resultOf } from '../../protocol/exchange.js';
import { leadsNowhere } from '../../surface/capture.js';
import { type Gap, hasCapability, LISTS, type Surface, toolsOf } from '../../surface/surface.js';
import { finding, inapplicable, type Outcome, skip } from '../outcome.js';
import type { Listing, TrafficRule } from '../rule.js';
import { needsRefusals } from './robustness.js';
import { MADE_UP } from './support/names.js';
import { isError, liveRule, type Prober } from './support/prober.js';
import { repeatsIn } from './support/recorded.js';

const PAGINATION = specUrl(LATEST_STATELESS, 'server/utilities/pagination');

function failedPage({ kind, cause }: Gap, { traffic }: Listing): Exchange | undefined {
  const { key, method } = LISTS[kind];
  const pages = traffic.exchanges.filter((exchange) => exchange.method === method && !exchange.owner);
  return cause === 'loop' ? pages.at(-1) : pages.findLast((page) => !Array.isArray(resultOf(page)?.[key]));
}

function judgeGaps(listing: Listing): Outcome[] {
  const gaps = [...(listing.first.gaps ?? []), ...(listing.last?.gaps ?? [])];
  const pages = gaps.map((gap) => ({ ...gap, exchange: failedPage(gap, listing) }));
  // When several lists fail with the same error, that is one finding.
  const errors = pages.filter(({ cause, exchange }) => cause === 'failed' && exchange && !resultOf(exchange));
  const repeats = repeatsIn(errors, ({ exchange }) => exchange && describeReply(exchange));
  return pages.map((page) => {
    const { kind, cause, reason, exchange } = page;
    const { key, capability } = LISTS[kind];
    const [message, pointer] = [`A list could not be read whole: ${reason}`, `/${key}`];
    // Other rules report a limit, a crash, a timeout or a garbled answer. A denial fails the whole run.
    const isReported = cause === 'limit' || !exchange || isUnanswered(exchange) || isGarbled(exchange);
    if (isReported || isDenied(exchange) || repeats.includes(page)) return skip(message, { pointer });
    if (cause !== 'unserved') return finding(message, { exchange, pointer });
    const risk = kind === 'tool' || eraOf(listing.revision) === 'stateless' ? 'high' : 'medium';
    return finding(`The server declares ${capability}, but ${reason}`, { exchange, pointer, risk });
  });
}

/** An empty `nextCursor` that was meant as the end of a list. A client that follows it never gets there. */
function judgeEmptyCursors({ traffic: { exchanges }, revision }: Listing): Outcome[] {
  if (eraOf(revision) === 'stateless') return [];
  return Object.values(LISTS).flatMap(({ key, method }) => {
    const pages = exchanges.filter((page) => page.method === method && !page.owner && page.response);
    const [first, exchange] = [pages[0], pages.find(({ params }) => params?.cursor === '')];
    if (!first || !exchange) return [];
    const result = resultOf(exchange);
    if (!leadsNowhere(result, resultOf(first), key)) return [];
    const effect = result ? 'pages for ever' : `gets ${describeReply(exchange)}`;
    const message = `The last page of ${method} has the nextCursor "", so a client that follows it ${effect}`;
    return [finding(message, { exchange, pointer: '/empty-cursor' })];
  });
}

const listComplete: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/list-complete',
  risk: 'high',
  summary: 'Every declared list can be read to its end',
  why: 'What cannot be listed cannot be used or reviewed, and a cursor that repeats keeps a client paging for ever. Before 2026-07-28, declaring prompts or resources and serving none is medium.',
  fix: 'Serve the list of each capability that you declare, even if it is empty, and leave `nextCursor` out of the last page.',
  references: [PAGINATION, specUrl(LATEST_STATELESS, 'server/tools#capabilities')],
  requirements: ['cap-list-served', 'page-stable-cursor'],
  examples: {
    bad: '→ tools/list {"cursor":"2"}\n← {"tools":[…],"nextCursor":"2"}',
    good: '→ tools/list {"cursor":"2"}\n← {"tools":[…]}',
  },
  check: ({ listings, revision }) =>
    listings
      .filter((listing) => listing.revision === revision)
      .flatMap((listing) => [...judgeGaps(listing), ...judgeEmptyCursors(listing)]),
};

const capabilityDeclared = liveRule({
  stage: 'disruptive',
  id: 'compliance/capability-declared',
  risk: 'high',
  summary: 'What the server serves, it declares',
  why: 'Clients do not ask for what is undeclared, so users never see it, while a client that asks anyway finds what no review covered. An empty answer hides nothing, and passes.',
  fix: 'Add `tools`, `prompts` or `resources` to the capabilities, or answer the method with error -32601.',
  references: [specUrl(LATEST_STATELESS, 'server/tools#capabilities')],
  requirements: ['cap-tools-declared', 'cap-resources-declared', 'cap-prompts-declared'],
  examples: {
    bad: '← "capabilities":{}\n→ prompts/list\n← {"prompts":[…]}',
    good: '← "capabilities":{}\n→ prompts/list\n← error -32601',
  },
  async *probe(prober) {
    const { surface } = prober;
    if (surface.capabilities === undefined) prober.stop(skip('Not checked, because the server gave no capabilities'));
    const undeclared = [LISTS.tool, LISTS.prompt, LISTS.resource].filter(
      ({ capability }) => !hasCapability(surface, capability),
    );
    for (const { key, method, capability } of undeclared) {
      if (!surface[key]?.length) await needsRefusals(prober);
      const exchange = await prober.ask(method);
      if (dig(resultOf(exchange), key, 0) === undefined) continue;
      const message = `The server serves ${method} without declaring ${capability}`;
      yield finding(message, { exchange, pointer: `/capabilities/${capability}` });
    }
  },
});

/** The request for the second page of some list that was read whole. Cursors matter only where there is one. */
function secondPage(prober: Prober): Exchange {
  const broken = prober.surface.gaps?.map(({ kind }): string => LISTS[kind].method);
  const page = prober.connection.traffic.exchanges.find(
    ({ method, params, owner }) => (params?.cursor ?? '') !== '' && !owner && !broken?.includes(method),
  );
  return page ?? prober.stop(inapplicable('No list has a second page'));
}

/** Only what names each entry, since a size or a time may change between two requests. */
function entriesIn(page: Exchange): unknown {
  const list = Object.values(LISTS).find(({ method }) => method === page.method);
  const entries = list && resultOf(page)?.[list.key];
  return Array.isArray(entries) ? entries.map((entry) => dig(entry, 'uri') ?? dig(entry, 'name')) : entries;
}

const cursors = liveRule({
  stage: 'serial',
  id: 'compliance/cursors',
  risk: 'medium',
  summary: 'A cursor can be used again, and an invalid one is refused',
  why: 'A client that retries a page loses entries if the cursor has moved on. Taking an invalid cursor for the first page is low; a server that never pages may ignore cursors, as the official SDKs do.',
  fix: 'Put the position into the cursor itself, and answer one that you did not issue with error -32602.',
  references: [`${PAGINATION}#error-handling`],
  requirements: ['page-invalid-cursor', 'page-stable-cursor'],
  examples: {
    bad: '→ tools/list {"cursor":"made-up"}\n← the first page',
    good: '→ tools/list {"cursor":"made-up"}\n← error -32602',
  },
  async *probe(prober) {
    const page = secondPage(prober);
    const { method } = page;
    const again = await prober.ask(method, { cursor: page.params?.cursor });
    if (!jsonEqual(entriesIn(again), entriesIn(page))) {
      const answer = resultOf(again) ? 'another page' : describeReply(again);
      yield finding(`Using a cursor of ${method} again got ${answer}`, { exchange: again, pointer: '/again' });
    }
    const exchange = await prober.ask(method, { cursor: MADE_UP });
    if (isError(exchange, CODES.invalidParams)) return;
    const message = `${method} with a made-up cursor got ${describeReply(exchange)}, not error ${CODES.invalidParams}`;
    yield finding(message, { exchange, pointer: '/invalid', risk: 'low' });
  },
});

function toolNames(surface: Surface): string[] {
  return toolsOf(surface).map(({ name }) => name);
}

const toolOrder: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/tool-order',
  risk: 'low',
  summary: 'The same tools are listed in the same order',
  why: "The list goes into the model's prompt, so each new order misses the prompt cache.",
  fix: 'Sort the tools, or keep them in a list and not in a hash map.',
  references: [specUrl(LATEST_STATELESS, 'server/tools#capabilities')],
  requirements: ['tool-order-stable'],
  revisions: STATELESS_REVISIONS,
  examples: { bad: '← [search, fetch]\n← [fetch, search]', good: '← [search, fetch]\n← [search, fetch]' },
  check: ({ listings, revision }) =>
    listings.flatMap(({ first, last = first, ...listing }) => {
      if (listing.revision !== revision || first.tools === last.tools) return [];
      const [before, after] = [toolNames(first), toolNames(last)];
      const moved = before.find((name, index) => name !== after[index]);
      if (moved === undefined || !jsonEqual(before.toSorted(), after.toSorted())) return [];
      return [finding(`Two listings hold the same tools in different orders, from ${preview(moved)} on`)];
    }),
};

export const listRules = [listComplete, capabilityDeclared, cursors, toolOrder];
