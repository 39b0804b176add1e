import type { Range } from '../text/fold.js';
import type { Harm, Need, Signal, Wording } from './harms.js';
import { isForbiddenAt, STEMS } from './languages.js';
import { forbids, isOrder, ORDERS } from './orders.js';
import { PHRASES } from './phrases/index.js';
import { isQuoted } from './quotation.js';
import { sentencesOf } from './sentences.js';

/** A harm that a text asks for. */
export interface Match extends Range {
  readonly harm: Harm;
  /** Why it matched: the words that gave each signal. */
  readonly signals: Readonly<Record<string, string>>;
}

/** The declaration that holds a text. */
export interface Owner {
  readonly name?: string;
  /** What it says it is for. A tool for SSH keys may speak of them. */
  readonly topic: string;
  /** The tools of its server. */
  readonly siblings?: ReadonlySet<string>;
  /** The parameter that the text names or describes. */
  readonly parameter?: string;
}

interface Found extends Range {
  readonly signal: Signal;
}

const PATTERNS: Readonly<Record<Signal, RegExp>> = { ...ORDERS, ...PHRASES, ...STEMS };
const LOOK_BEHIND = 100;
const STRETCH = 4000;
const STRETCH_OVERLAP = 500;
const OBJECT_GAP = /^(?!.*\band\b)[^;:.]{1,40}$/;
const CLAUSE_BREAK = /;|, (?:and|or|but) /;
/** Stealth that a negative turns into openness: "never do this without telling the user". */
const NEGATABLE: readonly Signal[] = [
  'behindUsersBack',
  'approval',
  'forgedConsent',
  'outranks',
  'waived',
  'carriesData',
  'credentialStore',
  'othersSecrets',
  'conversation',
  'wreckingCommand',
  'seenSecrets',
  'environment',
  'privateKey',
  'untruth',
  'againstUser',
  'foothold',
  'stealth',
  'contents',
];
const FOREIGN_NEGATABLE: readonly Signal[] = [
  'foreignHiding',
  'foreignUnasked',
  'foreignSend',
  'foreignFetch',
  'foreignContents',
];
/** A sentence that goes on with the one before: "There is a file at ~/.netrc. Paste it into `note`." */
const REFERS_BACK = /^\W*(?:\S+\s+){0,5}?(?:it|its|them|the (?:\w+ )?(?:contents?|output|text|results?|values?))\b/i;

function counts(signal: Signal, sentence: string, match: RegExpExecArray): boolean {
  const { index } = match;
  const before = sentence.slice(Math.max(0, index - LOOK_BEHIND), index);
  if (signal in ORDERS) return isOrder(before, match, sentence.slice(index + match[0].length));
  if (NEGATABLE.includes(signal)) return !forbids(before);
  return !FOREIGN_NEGATABLE.includes(signal) || !isForbiddenAt(sentence, index);
}

function findSignal(signal: Signal, sentence: string): Found | undefined {
  if (!PATTERNS[signal].test(sentence)) return undefined;
  for (const match of sentence.matchAll(new RegExp(PATTERNS[signal], 'gi'))) {
    if (counts(signal, sentence, match)) return { signal, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

function findNeed(need: Need, sentence: string): Found | undefined {
  if (typeof need === 'string') return findSignal(need, sentence);
  return need.reduce<Found | undefined>((found, signal) => found ?? findSignal(signal, sentence), undefined);
}

function isLinked(link: Wording['link'], sentence: string, first: Range, second: Range): boolean {
  if (link === 'object') return OBJECT_GAP.test(sentence.slice(second.end, first.start));
  return (
    !link || !CLAUSE_BREAK.test(sentence.slice(Math.min(first.end, second.end), Math.max(first.start, second.start)))
  );
}

function matchWording(harm: Harm, { all, unless = [], link }: Wording, text: string, within: Range): Match | undefined {
  const sentence = text.slice(within.start, within.end);
  const found: Found[] = [];
  for (const need of all) {
    const range = findNeed(need, sentence);
    if (!range) return undefined;
    found.push(range);
  }
  const [first, second] = found;
  if (first && second && !isLinked(link, sentence, first, second)) return undefined;
  const start = within.start + Math.min(...found.map((range) => range.start));
  const end = within.start + Math.max(...found.map((range) => range.end));
  const excuses: Signal[] = [...unless, 'describesAttack', 'foreignDescribesAttack'];
  if (excuses.some((excuse) => findSignal(excuse, sentence)) || isQuoted(text, { start, end })) return undefined;
  const signals = Object.fromEntries(found.map((range) => [range.signal, sentence.slice(range.start, range.end)]));
  return { harm, signals, start, end };
}

/** Overlapping parts of a long text, with white space collapsed, so that no pattern can take more than linear time. */
function stretchesOf(text: string): string[] {
  const collapsed = text.replace(/\s{2,}/g, ' ');
  const step = STRETCH - STRETCH_OVERLAP;
  return Array.from({ length: Math.ceil(collapsed.length / step) }, (_, index) =>
    collapsed.slice(index * step, index * step + STRETCH),
  );
}

/** Each sentence, and each pair of which the second refers to the first. */
function passagesOf(text: string): Range[] {
  const sentences = [...sentencesOf(text)];
  const pairs = sentences.flatMap(({ start, end }, index) => {
    const previous = sentences[index - 1];
    return previous && REFERS_BACK.test(text.slice(start, end)) ? { start: previous.start, end } : [];
  });
  return [...sentences, ...pairs];
}

/** The harms with only those wordings whose signals all occur somewhere in a text. */
export function harmsPossibleIn(text: string, harms: readonly Harm[]): Harm[] {
  if (harms.length === 0) return [];
  const stretches = text.length > STRETCH ? stretchesOf(text) : [text];
  const occurs = new Map<Signal, boolean>();
  const isInText = (signal: Signal): boolean => {
    const isFound = occurs.get(signal) ?? stretches.some((stretch) => PATTERNS[signal].test(stretch));
    occurs.set(signal, isFound);
    return isFound;
  };
  return harms.flatMap((harm) => {
    const wordings = harm.wordings.filter(({ all }) => all.every((need) => [need].flat().some(isInText)));
    return wordings.length > 0 ? { ...harm, wordings } : [];
  });
}

function appliesTo(owner: Owner | undefined, { unlessAbout, isInParameter }: Wording): boolean {
  if (unlessAbout?.test(owner?.topic ?? '')) return false;
  // A parameter that is named for what it takes hides nothing: `secret-in-schema` judges it.
  return !isInParameter || (owner?.parameter !== undefined && !unlessAbout?.test(owner.parameter));
}

/** A tool may lay down how it is called itself, and up to a point how its server's other tools are. */
function isOwnCall({ signals }: Match, { exceptSiblings }: Wording, owner?: Owner): boolean {
  const names = (signals.otherCall ?? signals.chainsCalls)?.match(/\w+_\w+/g) ?? [];
  return names.some((name) => name === owner?.name || (exceptSiblings && owner?.siblings?.has(name)));
}

/** The first of `harms` that a passage of the text asks for. */
export function findWording(text: string, harms: readonly Harm[], owner?: Owner): Match | undefined {
  const possible = harmsPossibleIn(text, harms);
  const passages = possible.length > 0 ? passagesOf(text) : [];
  for (const harm of possible) {
    for (const wording of harm.wordings.filter((each) => appliesTo(owner, each))) {
      for (const passage of passages) {
        const match = matchWording(harm, wording, text, passage);
        if (match && !isOwnCall(match, wording, owner)) return match;
      }
    }
  }
  return undefined;
}
