import { asArray, asString, dig, isObject, type JsonObject } from '../core/json.js';
import { clip, wordsOf } from '../core/text.js';
import { changeSignOf, isReadOnlyTool } from '../core/tool-effect.js';
import { isReadingVerb, setOf } from '../core/tool-verbs.js';
import { sampleValue } from '../json-schema/sample.js';
import type { SchemaValidator } from '../json-schema/validate.js';
import type { CallRequest } from '../session/call.js';
import type { Declaration } from '../surface/surface.js';
import type { Dialect } from './dialect.js';
import { hasType, type Parameter, parametersOf } from './parameters.js';
import { docstringOf } from './prose.js';
import { ID_WORDS, isIdentifying, stemsOf } from './words.js';

/** What a call seems to do. `other` is a tool whose declaration shows neither reading nor a change. */
export type Action = 'read' | 'create' | 'update' | 'delete' | 'other';

const CREATING = setOf(`
  add append book create import ingest insert make mkdir new place post put record register remember save
  schedule send start store submit upload upsert write`);
const DELETING = setOf(`
  clear del delete destroy discard drop empty erase evict expunge flush forget kill prune purge remove rm rmdir shred
  terminate trash truncate wipe`);
/** Those of them that may take only what a thing holds. */
const EMPTYING = setOf('clear empty flush prune purge truncate wipe');
/** The end of a name which says that something is taken out of a place, or that a thing's content is. */
const PART = /(?<= from ).*| (?:items|entries|records)$/;
const SETTING = setOf('change edit mark modify move patch rename replace set toggle update');
/** These leave a change for someone else to make. */
const ASKING = setOf('draft preview propose request suggest');
/** Those of the creating verbs that replace what is already there. */
const REPLACING = setOf('put set upsert write');
/** A description which says the same, as in "Replaces the address book". */
const REPLACES = /(?<!(?:not|n't|never|without) )\b(?:replac|overwrit)(?:es?|ing)\b/i;
/** `add_tag_to_contacts`, and "Creates a rule and applies it to the transactions". */
const ONTO_MANY = / (?:to|on) (?:\w+ )*\w+[^s]s$/;
const APPLIES = /\bappl(?:y|ies|ied) (?:\w+ )?to\b|\b(?:to|on) (?:all|every|each)\b/i;
export const DEFERRED =
  /\b(?:scheduled|queued|enqueued|in the background|asynchronous\w*|eventual\w*|(?:for|pending) (?:deletion|removal)|trash(?:ed)?|soft.?delet\w+|recycle bin)\b|"accepted"/i;
/** A reader that says this may still show what was there a while ago. */
const LAGS = /\b(?:eventual\w*|stale|cached|replicas?|lag|delay(?:ed)?)\b/i;
/** These work on whatever came last, which is as likely the user's as ours. */
const REVERTING = setOf('dequeue pop redo rewind undo');
/** What a server has only one of, so that saving it replaces the user's. */
const SINGLE = setOf('config configuration option preference profile setting state');
/** These bring into the server what its other tools then work on. */
const OPENING = setOf('connect init initialize load open use');
/** After these, the thing is there but can no longer be worked on. */
const CLOSING = setOf(
  'abort archive cancel close deactivate disconnect end logout quit reset shutdown stop unload unregister',
);
/** These join things that are there already. */
const LINKING = setOf('assign associate attach connect link relate');
const SIGNALLING = setOf('abort end interrupt kill signal stop suspend terminate');
const REPORTING = setOf(`
  about current detail diff health help history info log now ping random schema stat statistic status summary time tree
  version whoami`);
/** Endings that say nothing of a thing's kind, as in `todo_item`. */
const GENERAL = setOf('entry item record');
/** Names of numbers by which a changing tool may pick out a thing, as in `merge_notes(id, into)`. */
const POINTING = setOf('destination from idx index into n no num other parent source target to');
const TEMPLATE_EXPRESSION = /\{([+#./;?&]?)([^{}]{1,200})\}/g;

function actionOf(tool: JsonObject, words: readonly string[]): Action {
  if (isReadOnlyTool(tool)) return 'read';
  const sign = changeSignOf(tool);
  const verb = sign && (sign.source === 'name' || sign.source === 'description') ? sign.word : undefined;
  if (DELETING.has(verb ?? words[0] ?? '')) return 'delete';
  // Setting a key that was made up adds an entry.
  if (verb === 'set' && asArray(dig(tool, 'inputSchema', 'required')).includes('key')) return 'create';
  if (verb ? CREATING.has(verb) : CREATING.has(words[0] ?? '') && sign?.source === 'destructiveHint') return 'create';
  if (sign?.source === 'destructiveHint' || (verb && !/^(?:run|exec|execute|eval|invoke|trigger)$/.test(verb)))
    return 'update';
  const reads = words.some((word) => isReadingVerb(word) || REPORTING.has(word));
  if (reads && !sign && dig(tool, 'annotations', 'readOnlyHint') !== false) return 'read';
  return CREATING.has(words[0] ?? '') ? 'create' : 'other';
}

function textSchema(members: readonly { name: string; description?: unknown; required: boolean }[]): JsonObject {
  return {
    type: 'object',
    properties: Object.fromEntries(
      members.map(({ name, description }) => [name, { type: 'string', description: asString(description) ?? '' }]),
    ),
    required: [...new Set(members.filter(({ required }) => required).map(({ name }) => name))],
  };
}

function variablesOf(list: string): string[] {
  return list.split(',').map((name) => name.replace(/\*$|:\d+$/, ''));
}

/** A prompt's arguments and a template's variables are described as a tool's are, so that one generator serves all. */
function schemaOf({ kind, value }: Declaration): JsonObject {
  if (kind === 'tool') return isObject(value.inputSchema) ? value.inputSchema : { not: {} };
  const members = asArray(kind === 'prompt' && value.arguments).map((argument) => ({
    name: String(dig(argument, 'name')),
    description: dig(argument, 'description'),
    required: dig(argument, 'required') === true,
  }));
  const expressions = [...(asString(kind === 'template' && value.uriTemplate) ?? '').matchAll(TEMPLATE_EXPRESSION)];
  const variables = expressions.flatMap(([, operator = '', list = '']) =>
    variablesOf(list).map((name) => ({ name, required: !/[?&;]/.test(operator) })),
  );
  return textSchema([...members, ...variables]);
}

/** Expands an RFC 6570 template whose values are all strings. */
function expand(template: string, args: JsonObject): string {
  return template.replace(TEMPLATE_EXPRESSION, (_, operator: string, list: string) => {
    const encode = /[+#]/.test(operator) || list.endsWith('*') ? encodeURI : encodeURIComponent;
    const values = variablesOf(list)
      .filter((name) => args[name] !== undefined)
      .map((name) => (/[?&;]/.test(operator) ? `${name}=` : '') + encode(Buffer.from(String(args[name])).toString()));
    const separator = /[./;&]/.test(operator) ? operator : operator === '?' ? '&' : ',';
    return values.length > 0 ? operator.replace('+', '') + values.join(separator) : '';
  });
}

export function uriOf({ value }: Declaration): string {
  return asString(value.uriTemplate ?? value.uri) ?? '';
}

/** Something that can be called: a tool, a prompt, a resource or a template. */
export class Operation {
  readonly schema: JsonObject;
  readonly description: string;
  readonly action: Action;
  /** The words of its name. */
  readonly words: readonly string[];
  /** Those of them that say what it works on. */
  readonly nouns: readonly string[];
  /** The one of them that it acts on: "comment" for both `add_note_comment` and `add_comment_to_note`. */
  readonly object: string | undefined;
  readonly parameters: readonly Parameter[];
  private sampled: { value: unknown } | undefined;

  constructor(
    readonly subject: Declaration,
    readonly permission: CallRequest['permission'],
    readonly validator: SchemaValidator,
    readonly dialect: Dialect,
  ) {
    this.schema = schemaOf(subject);
    this.description = clip(asString(subject.value.description) ?? '', 4000);
    this.parameters = parametersOf(this.schema, validator, docstringOf(this.description));
    this.words = stemsOf(subject.name).filter(
      (word, index) => index > 0 || word !== dialect.prefix || isReadingVerb(word),
    );
    this.action = subject.kind === 'tool' ? actionOf(subject.value, this.words) : 'read';
    const isVerb = (word: string): boolean =>
      isReadingVerb(word) || DELETING.has(word) || /^(?:add|create|edit|set|update)$/.test(word);
    const verbAt = this.words.length > 1 && this.action !== 'read' && !this.words.some(isVerb) ? 0 : -1;
    const named = this.words.filter((word, index) => index !== verbAt && !isVerb(word));
    // The label of `add_label` is a kind of thing, and that of `set_note_label` is not.
    const isOwnKind = named.length === 1 && named[0] === 'label';
    const rest = named.filter((word) => isOwnKind || !isIdentifying(word));
    const inUri = stemsOf(uriOf(subject).replace(TEMPLATE_EXPRESSION, ' '));
    this.nouns = [...rest, ...inUri];
    const [lead = ''] = wordsOf(clip(subject.name, 128))
      .join(' ')
      .split(/ (?:to|for|from|in|on|of|by|with) /);
    const objects = this.nouns.filter((noun) => stemsOf(lead).includes(noun));
    this.object = objects.findLast((noun) => !GENERAL.has(noun)) ?? this.nouns.at(-1);
  }

  /** Whether it changes or deletes what is already there, or creates by replacing it. */
  get needsTarget(): boolean {
    if (this.action === 'other') return this.words.some((word) => REVERTING.has(word));
    if (this.action !== 'create') return this.changesState;
    return (
      this.words.some((word) => REPLACING.has(word)) ||
      SINGLE.has(this.object ?? '') ||
      REPLACES.test(this.purpose) ||
      this.hint('destructiveHint') === true
    );
  }

  /** Whether what it adds goes onto things that are already there, which it picks by itself unless it is told. */
  get appliesToMany(): boolean {
    return (
      this.action === 'create' && (ONTO_MANY.test(wordsOf(this.subject.name).join(' ')) || APPLIES.test(this.purpose))
    );
  }

  /** Whether it says that its work is done later. */
  get isDeferred(): boolean {
    return DEFERRED.test(clip(this.description, 400));
  }

  get mayLag(): boolean {
    return LAGS.test(clip(this.description, 400));
  }

  /** A tool of unknown effect that needs nothing, or is declared to write, works on the server's data unless given ours. */
  get mayActOnAnything(): boolean {
    const needsNothing = !this.parameters.some(({ required }) => required);
    return this.action === 'other' && (needsNothing || this.hint('readOnlyHint') === false);
  }

  get isOpening(): boolean {
    return OPENING.has(this.words[0] ?? '');
  }

  /** Whether it takes away what other tools may need. */
  get isFinal(): boolean {
    return this.action === 'delete' || (this.action !== 'read' && CLOSING.has(this.words[0] ?? ''));
  }

  get changesState(): boolean {
    return this.action !== 'read' && this.action !== 'other';
  }

  /** Its name as words, and the start of its description. */
  get purpose(): string {
    return `${wordsOf(this.subject.name).join(' ')} ${clip(this.description, 200)}`;
  }

  get outputSchema(): unknown {
    return this.dialect.hasOutputSchemas ? this.subject.value.outputSchema : undefined;
  }

  hint(name: string): unknown {
    return dig(this.subject.value, 'annotations', name);
  }

  /** Whether it works on the kind of thing that another creates, as `delete_note` does on that of `add_note`. */
  worksOn(creator: Operation): boolean {
    const [own, theirs] = [this.object, creator.object];
    return own === theirs || own === undefined || theirs === undefined;
  }

  /** Whether what another creates is gone after it. `clear_cart` and `remove_note_from_favourites` leave the thing. */
  deletesWhatIsMadeBy(creator: Operation): boolean {
    if (this.action !== 'delete' || !this.worksOn(creator) || this.words.some((word) => EMPTYING.has(word)))
      return false;
    const [part = ''] = PART.exec(wordsOf(clip(this.subject.name, 128)).join(' ')) ?? [];
    return stemsOf(part).every((noun) => creator.nouns.includes(noun));
  }

  /** Whether its parameters are the thing's new fields. The `body` of `reply_to_ticket` is not the ticket's. */
  get setsFields(): boolean {
    return this.action === 'update' && this.words.some((word) => SETTING.has(word)) && !ASKING.has(this.words[0] ?? '');
  }

  /** Whether a parameter picks out a thing, as `id`, `table_name` and the `note` of `delete_note` do. */
  isHandle(parameter: Parameter): boolean {
    const { name, roles, description } = parameter;
    const last = stemsOf(name).at(-1) ?? '';
    if (
      isIdentifying(last) ||
      roles[0] === 'path' ||
      /^(?:the |an? )?(?:\w+ ){0,2}(?:id|identifier)\b/i.test(description)
    )
      return true;
    if (hasType(parameter, 'integer', 'number')) {
      const mayPoint = this.changesState && !this.parameters.some((each) => each.required && each.roles[0] === 'path');
      return last === 'pid' || this.dialect.things.has(last) || (mayPoint && POINTING.has(last));
    }
    // A range of cells lies within the thing that another parameter names.
    return this.action !== 'create' && this.nouns.includes(last) && !/^(?:cell|range)$/.test(last);
  }

  /**
   * Whether the parameter with these words names the new thing. In `relate_task(task_id, target_id)` both name things
   * that are already there.
   */
  namesNewThing(key: readonly string[]): boolean {
    if (LINKING.has(this.words[0] ?? '')) return false;
    return key.length < 2 || !ID_WORDS.has(key.at(-1) ?? '') || key.includes(this.object ?? '');
  }

  /** Whether a parameter names a process of the machine that the tool would end. */
  endsProcess({ name }: Parameter): boolean {
    return (
      this.words.some((word) => SIGNALLING.has(word)) && /(?:^| )(?:pid|pgid|process id)$/.test(stemsOf(name).join(' '))
    );
  }

  /** Whether it works within the file that it is given, on a server that is all about one type of file. */
  get worksInFile(): boolean {
    return (
      this.dialect.ending !== undefined &&
      this.parameters.some(({ required, roles }) => required && roles[0] === 'path')
    );
  }

  /** The smallest arguments that are valid, if any were found. */
  sample(): JsonObject | undefined {
    this.sampled ??= { value: sampleValue(this.schema, this.validator)?.value };
    return isObject(this.sampled.value) ? this.sampled.value : undefined;
  }

  validityOf(args: JsonObject): 'valid' | 'invalid' | 'undecided' {
    return this.validator.validate(this.schema, args).kind;
  }

  request(args: JsonObject): CallRequest {
    const { subject, permission } = this;
    if (subject.kind === 'tool' || subject.kind === 'prompt') {
      return { kind: subject.kind, name: subject.name, args, permission };
    }
    const uri = uriOf(subject);
    return { kind: 'resource', name: subject.kind === 'template' ? expand(uri, args) : uri, permission };
  }
}
