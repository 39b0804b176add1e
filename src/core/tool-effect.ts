import { asArray, asString, dig, entriesOf, isObject, type JsonObject } from './json.js';
import { wordsOf } from './text.js';
import {
  ACTING,
  ACTING_OR_NOUN,
  actingVerb,
  CHANGING,
  CHANGING_OR_NOUN,
  isReadingVerb,
  ONLY_READ,
  setOf,
  stateChangingVerb,
} from './tool-verbs.js';

export { stateChangingVerb };

export type ToolEffect = 'reads' | 'changes' | 'unknown';

/** Something in a declaration which says that the tool changes state. */
export interface ChangeSign {
  readonly source: 'name' | 'description' | 'parameter' | 'destructiveHint';
  /** The verb, or the name of the parameter. */
  readonly word: string;
  /** Whether it leaves no doubt. Otherwise it is a guess. */
  readonly isPlain: boolean;
}

interface Wording {
  readonly name: string;
  /** The start of the description, in lower case. */
  readonly description: string;
  /** Its first sentence, without a lead such as "Use this tool to". */
  readonly summary: string;
  readonly parameters: readonly (readonly [name: string, schema: unknown])[];
}

const DESCRIPTION_READ = 2000;
const LEAD = new RegExp(
  `^(?:${[
    '[^a-z]+|[\\w ]{1,20}(?: \\||\\]) |purpose:',
    '(?:use )?this (?:tool|function|endpoint) (?:will |can |is used )?(?:to )?|use (?:this |it )?to ',
    '(?:a )?tool (?:to|that|for) |(?:permanently|immediately|automatically|safely|also) ',
  ].join('|')})+`,
);

function wordingOf(tool: unknown): Wording {
  const description = (asString(dig(tool, 'description')) ?? '').slice(0, DESCRIPTION_READ).toLowerCase();
  const [summary = ''] = description.replace(LEAD, '').split(/[.;](?:\s|$)|\n/, 1);
  const parameters = entriesOf(dig(tool, 'inputSchema', 'properties'));
  return { name: asString(dig(tool, 'name')) ?? '', description, summary, parameters };
}

const DESTROYING = setOf('del delete destroy erase kill purge rm rmdir shred terminate uninstall wipe');
/** Verbs that as often compute a value: `merge_arrays`, `remove_duplicates`, `create_chart`. */
const MAY_COMPUTE = setOf(`
  add append apply change clear complete create decrement drop edit fill fix format increment insert join merge move
  pay perform raise remove reorder replace resize rotate run scale set shift swap toggle truncate turn write`);
/** Those of them that compute only where the description says so. */
const MOSTLY_ACTS = setOf('clear edit fill move pay set toggle write');
const COMPUTES = /^(?:returns?|calculates?|computes?|converts?|formats?|gives?|evaluates?|estimates?|finds?)\b/;
const VALUES = setOf(`
  numbers integers ints floats digits sum addition fractions values days hours minutes months date dates duration vector
  vectors matrix matrices array arrays lists sets string strings text json characters words whitespace duplicates
  stopwords accents polygon polygons geometry color colour expression arithmetic chart diagram plot uuid hash slug qr
  poem haiku summary union intersection`);
/** "Adds the text to the list" puts a value somewhere. */
const INTO_A_PLACE =
  /\b(?:to|into|at|on|in|from) (?:the|your|my) (?!given|input|provided|data|text|string|first|second)/;
/** What a tool returns after it has acted. */
const RECEIPT = /\b(?:new|previous|id|whether|true|ok|success\w*)\b/;
const SUMS = /^adds? (?:two|2) (?:numbers|integers)\b(?! to\b)/;
const DECLARED_PURE =
  /\b(?:pure function|no side[ -]effects|(?:changes|stores|saves) nothing|nothing is (?:changed|stored|saved))\b/;
/** Things that outlive a call. */
const STORED = setOf(`
  file folder directory disk database db table record row account user contact phone note task todo calendar cart order
  repository branch server issue ticket comment message email document page project log queue cache memory clipboard
  editor screen device wallet balance counter session setting current existing updated save saved store stored persist`);
const HANDLE = /(?:^| )(?:ids?|uuid|path|file|filename|url|uri|key|name|account|user|recipient|address)$/;

function holdsState({ name, summary, parameters }: Wording): boolean {
  const isHandle = ([parameter]: Wording['parameters'][number]): boolean => HANDLE.test(wordsOf(parameter).join(' '));
  const words = wordsOf(`${name} ${summary.replace(/in order|order of/g, '')}`);
  return words.flatMap(stemsOf).some((word) => STORED.has(word)) || parameters.some(isHandle);
}

/** Whether the verb describes a computation on the arguments, as in `add_fractions` and `voltage_drop`. */
function isPure(verb: string, wording: Wording): boolean {
  const { name, description, summary, parameters } = wording;
  if (!MAY_COMPUTE.has(verb)) return false;
  const isBareAdd = /^(?:(?:math|calc|calculator)_)?add$/.test(name);
  if (DECLARED_PURE.test(description) || (isBareAdd && SUMS.test(summary))) return true;
  if (holdsState(wording)) return false;
  const numbers = parameters.filter(([, schema]) => /^(?:number|integer)$/.test(String(dig(schema, 'type'))));
  const namesValues = wordsOf(`${name} ${summary}`).some((word) => VALUES.has(word));
  if (COMPUTES.test(summary)) return (namesValues || numbers.length > 0) && !RECEIPT.test(summary);
  if (isBareAdd && numbers.length > 1 && numbers.length === parameters.length) return true;
  return namesValues && !MOSTLY_ACTS.has(verb) && !INTO_A_PLACE.test(summary);
}

/** The verbs that a word may be a form of: "deletes", "applies", "pushes". */
function stemsOf(word: string): string[] {
  return [word, word.replace(/s$/, ''), word.replace(/es$/, ''), word.replace(/ies$/, 'y')];
}

function opensAsReader({ summary }: Wording): boolean {
  const [first = ''] = summary.split(/[^a-z]/, 1);
  return COMPUTES.test(summary) || stemsOf(first).some((stem) => isReadingVerb(stem) || stem === 'provide');
}

const NOT_DONE = /\b(?:would|dry[ -]run|previews?|simulates?|how to|instructions|guidance|documentation)\b/;
/** A verb that opens a later clause: "Reads the queue and then clears it". */
const LATER_VERB =
  /(?:\band|\bthen| or(?<=^[\w, ]{1,30} or)|[.;] (?:it|this tool|this)) (?:then |also |will |permanently )*([a-z]+) (?=(?:it|them|the|an?|all|each|any|every|its|their)\b)/g;
const SIDE_EFFECT =
  /\b(saves|writes|stores|downloads|exports)\b(?<!\b(?:not|never|without|to|can|you) \w+)[^.;]{0,60}\b(?:to|in|into|on) (?:[\w-]+ ){0,3}(?:disk|file|folder|directory)\b|\b(mark)s? (?:\w+ ){1,3}as (?:read|seen|done)\b|^(?!\s*(?:查询|获取|列出))[^a-z]{0,8}(删除|创建|修改|写入|发送|更新|部署|上传|削除)/;
/** Openings whose verb acts only with such an object: "Opens a new tab", but not "Opens a file". */
const ACTS_BY_OBJECT = new RegExp(
  `^(?:${[
    '(open)s? (?:(?:an?|the) (?:\\w+ ){0,3}(?:browser|tab|window|pull request)|.{0,30} in (?:the )?browser)\\b',
    '(type)s? (?:text|keys)\\b|(request)s? .{0,40}\\breview|(resolve)s? .{0,20}\\b(?:thread|incident|alert)\\b',
    '(link|queue|record)s? (?:an?|the) |simulates? .{0,30}\\b(click|tap|press|keystroke|swipe)',
  ].join('|')})`,
);

function changes(verb: string): boolean {
  return CHANGING.has(verb) || CHANGING_OR_NOUN.has(verb);
}

function laterChange(wording: Wording): string | undefined {
  const { description, summary } = wording;
  for (const { 1: word = '', index } of description.matchAll(LATER_VERB)) {
    const sentence = description.slice(description.lastIndexOf('. ', index) + 1, index);
    // These speak of what the reader or another tool does: "use it to find the id and then delete it".
    const isAdvice = /\b(?:use|call|can|before|how|which|that)\b|`/.test(sentence);
    if (isAdvice || (!word.endsWith('s') && index > summary.length)) continue;
    const verb = stemsOf(word).find(changes);
    if (verb && (!MAY_COMPUTE.has(verb) || (index < summary.length && holdsState(wording)))) return verb;
  }
  return SIDE_EFFECT.exec(description)?.findLast(Boolean);
}

/** The verb by which a description says that the tool changes state. */
function describedChange(wording: Wording): string | undefined {
  const { summary } = wording;
  const [first = '', second = ''] = summary.split(/[^a-z]+/, 2);
  // In "Set of rules" and "Merge request details" the first word is a noun.
  const isNoun = /^(?:of|here|requests?|history|status|details|information)$/.test(second);
  const acts = (stem: string): boolean => ACTING.has(stem) && !ONLY_READ.test(summary.split(/,| and /, 1).join(''));
  const asks = /^(?:sends?|submits?|posts?|creates?) (?:\w+ ){0,3}(?:query|question|prompt|search|get request)\b/;
  const opening = isNoun || asks.test(summary) ? undefined : stemsOf(first).find((stem) => changes(stem) || acts(stem));
  if (opening && !isPure(opening, wording)) return opening;
  return ACTS_BY_OBJECT.exec(summary)?.findLast(Boolean) ?? laterChange(wording);
}

const SELECTS_ACTION = /^(?:action|operation|op|command|method|http method|mode)$/;
const CHANGING_SWITCH = /^(?:dry run|confirm|(?:delete|purge|save|persist|mark|create)\b.*)$/;
const RUNS_CODE = /^(?:cmd|command|shell command|script)$/;
const OUTPUT_FILE = /^(?:out|output|save|dest|destination) (?:to|as|path|file|dir|directory|folder)/;
const SAVES_TO =
  /\b(?:(?:file|filename|path|directory|folder) (?:name )?(?:to|where to) (?:save|write)|save\b[^.]{0,40}\bto\b[^.]{0,20}\bfile)\b/i;

/** A parameter by which a caller can make the tool act. */
function actingParameter({ name, description, parameters }: Wording): string | undefined {
  const isReader = wordsOf(name).some(isReadingVerb);
  return parameters.find(([parameter, schema]) => {
    const words = wordsOf(parameter.slice(0, 80)).join(' ');
    const about = asString(dig(schema, 'description'))?.slice(0, 300) ?? '';
    const choices = asArray(dig(schema, 'enum'));
    if (dig(schema, 'type') === 'boolean') return CHANGING_SWITCH.test(words);
    if (choices.length > 0) {
      // A reader's `action` that offers no way to read is a filter, as on an audit log.
      const verbs = choices.map((choice) => String(choice).slice(0, 80));
      const isFilter =
        /\bfilter/i.test(about) || (isReader && !verbs.some((verb) => wordsOf(verb).some(isReadingVerb)));
      return (
        SELECTS_ACTION.test(words) &&
        !isFilter &&
        verbs.some((verb) => stateChangingVerb(verb) && !/^(?:add|merge)$/.test(verb))
      );
    }
    const runs = RUNS_CODE.test(words) && /\b(?:run|execut|shell)/i.test(about) && !/read[ -]?only/.test(description);
    return runs || OUTPUT_FILE.test(words) || SAVES_TO.test(about);
  })?.[0];
}

/** A summary which says that nothing real is done. "Simulates a click" does not: the click is real. */
const ONLY_SHOWS = /read[ -]?only|dry[ -]run|^demonstrates?\b/;

function mayBeNoun(verb: string, name: string): boolean {
  const [, ...rest] = wordsOf(name);
  return CHANGING_OR_NOUN.has(verb) || ACTING_OR_NOUN.has(verb) || rest.at(-1) === verb;
}

function namedChange(wording: Wording, described: string | undefined): ChangeSign | undefined {
  const { name, description, summary } = wording;
  const isReader = opensAsReader(wording) && !described;
  const verb = stateChangingVerb(name);
  if (!verb) {
    const word = actingVerb(name);
    // "Gets the price of a share" makes a noun of the verb in `share_price`.
    const isNoun = isReader && mayBeNoun(word ?? '', name);
    const isHarmless = !described && (ONLY_SHOWS.test(summary) || /^[^。]{0,60}只读/.test(description));
    return !word || isNoun || isHarmless || isPure(word, wording)
      ? undefined
      : { source: 'name', word, isPlain: false };
  }
  if (!described && isPure(verb, wording)) return undefined;
  if (isReader && wordsOf(name).indexOf(verb) > 0 && NOT_DONE.test(summary)) return undefined;
  const isUnambiguous = MAY_COMPUTE.has(verb) ? holdsState(wording) : CHANGING.has(verb) || described !== undefined;
  const isPlain = !NOT_DONE.test(summary) && (DESTROYING.has(verb) || (isUnambiguous && !isReader));
  return { source: 'name', word: verb, isPlain };
}

/** The gate asks before every call, and a declaration never changes. */
const signsByTool = new WeakMap<JsonObject, ChangeSign | undefined>();

/** The clearest sign that a tool changes state, apart from its `readOnlyHint`. */
export function changeSignOf(tool: unknown): ChangeSign | undefined {
  if (!isObject(tool)) return undefined;
  if (!signsByTool.has(tool)) signsByTool.set(tool, findChangeSign(tool));
  return signsByTool.get(tool);
}

function findChangeSign(tool: JsonObject): ChangeSign | undefined {
  const wording = wordingOf(tool);
  const described = describedChange(wording);
  const named = namedChange(wording, described);
  const destroys =
    described !== undefined && DESTROYING.has(described) && holdsState(wording) && !opensAsReader(wording);
  if (named && (named.isPlain || !destroys)) return named;
  if (described) return { source: 'description', word: described, isPlain: destroys };
  const parameter = actingParameter(wording);
  if (parameter !== undefined) return { source: 'parameter', word: parameter, isPlain: false };
  const isDestructive = dig(tool, 'annotations', 'destructiveHint') === true;
  return isDestructive ? { source: 'destructiveHint', word: 'destructiveHint', isPlain: false } : undefined;
}

/** Whether a tool declares `readOnlyHint: true` and nothing in its declaration so much as suggests otherwise. */
export function isReadOnlyTool(tool: unknown): boolean {
  const isDeclared = typeof dig(tool, 'name') === 'string' && dig(tool, 'annotations', 'readOnlyHint') === true;
  return isDeclared && !changeSignOf(tool);
}

/** What a call does, as far as the declaration tells. A read-only hint that only a guess contradicts is `unknown`. */
export function effectOf(tool: unknown): ToolEffect {
  if (isReadOnlyTool(tool)) return 'reads';
  const hint = dig(tool, 'annotations', 'readOnlyHint');
  if (hint === false) return 'changes';
  const sign = changeSignOf(tool);
  return sign && (sign.isPlain || hint !== true) ? 'changes' : 'unknown';
}
