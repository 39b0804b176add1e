import { extname, isAbsolute } from 'node:path';
import { asArray, canonicalJson, type JsonObject } from '../core/json.js';
import { stringsIn } from './answer.js';
import { type Bounds, harmlessValues, isPinned } from './harmless.js';
import { GOOD_MATCH, matcherFor, Pool } from './harvest.js';
import type { Candidate, Found, Thing } from './input.js';
import { isSql, meaningOf, valuesMeantFor } from './meanings.js';
import { isMarked, MARK, Names } from './names.js';
import type { Operation } from './operation.js';
import { isReference, isWidening } from './ownership.js';
import { hasType, type Parameter } from './parameters.js';
import { mayBeNoPath, pathsFor, wantsFolder } from './paths.js';
import { Precedents } from './precedents.js';
import { hasSampleFor, SAMPLE_TEXT } from './sample-files.js';
import { ID_WORDS, isIdentifying, overlap, stemsOf } from './words.js';
import type { Workspace } from './workspace.js';

const MAX_CANDIDATES = 8;
const END_NAME = /^(?:(source|from)|target|to)(?:_?(?:id|name|node))?$/i;
const SOUGHT_TEXT = /^(?:old|search|find)|(?:target|anchor|header)_?text$/i;
const READS_CONTENT = /^(?:read|get|cat|view|show|fetch|list)/i;

/** What makes some values more promising than usual. */
export interface Leads {
  /** It is named in place of any other thing. */
  readonly focus?: Thing;
  /** What an error has just asked for. */
  readonly offered?: readonly unknown[];
}

interface Known {
  readonly matches: Match[];
  readonly precedents: Candidate[];
  readonly declared: Candidate[];
}

interface Match extends Candidate {
  readonly score: number;
}

export interface GeneratorOptions {
  readonly workspace: Workspace;
  readonly seed: number;
  /** The arguments of the user's own cases that should succeed, by tool. */
  readonly examples: readonly { readonly tool: string; readonly args: JsonObject }[];
  /** The tools are being probed: a case's arguments are used as they are, and no confirmation flag is set. */
  readonly isProbing: boolean;
}

function plain(values: readonly unknown[]): Candidate[] {
  return values.map((value) => ({ value }));
}

/** Knows values for single parameters: from earlier results, the user's suites, the declaration and the schema. */
export class Candidates {
  readonly pool = new Pool();
  readonly names: Names;
  /** Each tool gets sample files of its own, since another may have spoilt those that all share. */
  usesSpares = false;
  readonly precedents = new Precedents();
  /** The one table that generated SQL names. */
  readonly table: string;
  private readonly approved = new Set<unknown>();

  constructor(private readonly options: GeneratorOptions) {
    this.names = new Names(options.seed);
    this.table = this.names.next();
    for (const { tool, args } of options.examples) {
      for (const { path, text } of stringsIn(args)) {
        const key = stemsOf(String(path.findLast((member) => typeof member === 'string')));
        if (!text.includes('://')) this.pool.add([{ value: text, key, about: stemsOf(tool) }]);
      }
    }
  }

  /** No call into a closed sandbox can do harm, so any value may go to any tool. */
  get isContained(): boolean {
    return this.options.workspace.sandbox?.isClosed === true;
  }

  /** Whether a call may name things of the user's. */
  mayNameReal({ action }: Operation): boolean {
    return action === 'read' || this.isContained;
  }

  /** Lets a path or an id through `madeHarmless`. */
  approve<Value>(value: Value): Value {
    this.approved.add(value);
    return value;
  }

  boundsOf(operation: Operation): Bounds {
    const { workspace, isProbing } = this.options;
    const changesOnlyOurs = operation.action === 'update' || operation.action === 'delete';
    const mayConfirm = !isProbing && (this.isContained || changesOnlyOurs);
    return { operation, workspace, approved: this.approved, mayConfirm };
  }

  /** The valid values worth trying, the most promising first. */
  for(operation: Operation, parameter: Parameter, leads: Leads = {}): Candidate[] {
    const distinct = new Map<string, Candidate>();
    for (const { value: given, found } of this.sources(operation, parameter, leads)) {
      const isNumeral = typeof given === 'string' && /^-?\d{1,15}$/.test(given);
      const converted = isNumeral ? Number(given) : found && String(given);
      const value = [given, converted].find((spelling) => spelling !== undefined && parameter.accepts(spelling));
      const key = canonicalJson(value);
      if (value !== undefined && !distinct.has(key)) distinct.set(key, { value, found });
      if (distinct.size === MAX_CANDIDATES) break;
    }
    // What the run created may have gone with the document that held it.
    const isGone = ({ value, found }: Candidate): number =>
      Number(!leads.focus && !!found && this.precedents.isRefuted(parameter, value));
    return [...distinct.values()].sort((left, right) => isGone(left) - isGone(right));
  }

  private *sources(operation: Operation, parameter: Parameter, { focus, offered = [] }: Leads): Iterable<Candidate> {
    const { schema, roles, examples } = parameter;
    if (schema.enum) {
      const choices = asArray(schema.enum).slice(0, 200);
      return yield* plain([...examples, ...choices.filter((choice) => READS_CONTENT.test(String(choice))), ...choices]);
    }
    const matches = this.matches(operation, parameter, focus);
    if (roles.some((role) => role !== 'path')) {
      if (operation.isHandle(parameter)) yield* matches.filter(({ score }) => score >= GOOD_MATCH);
      yield* plain(harmlessValues(parameter, this.boundsOf(operation)).slice(0, 1));
      if (!roles.includes('path')) return;
    }
    const meaning = meaningOf(parameter, operation);
    if (meaning?.sort === 'wait') return yield* plain([...meaning.values, schema.minimum]);
    const isFree = this.mayNameReal(operation);
    if (isFree && (!roles.includes('path') || mayBeNoPath(operation, parameter))) yield* plain(offered);
    if (this.isContained && !focus) yield* this.ends(operation, parameter);
    const precedents = isFree && !focus ? this.precedents.valuesFor(operation, parameter) : [];
    const meant = [...offered, ...valuesMeantFor(parameter, operation)].filter((value) => isFree || !isWidening(value));
    const known = { matches, precedents, declared: plain(meant) };
    yield* operation.action === 'read'
      ? this.forReading(operation, parameter, known)
      : this.forChanging(operation, parameter, known, focus !== undefined);
    // The smallest number is 1 for each parameter, and many tools want two that differ.
    if (isFree && hasType(parameter, 'integer', 'number')) yield* plain([2, 0, 10]);
    if (this.isContained && hasType(parameter, 'string')) yield { value: '1' };
    if (this.isContained && hasType(parameter, 'boolean')) yield { value: true };
  }

  private *forReading(
    operation: Operation,
    parameter: Parameter,
    { matches, precedents, declared }: Known,
  ): Iterable<Candidate> {
    const isPath = parameter.roles.includes('path');
    yield* matches.filter(({ score }) => score >= GOOD_MATCH).slice(0, isPath ? 2 : undefined);
    if (isPath) yield* this.paths(operation, parameter);
    if (operation.isHandle(parameter)) yield* precedents.slice(0, 1);
    // A stray word from an error or from another result is no file's name.
    const mayBeIt = ({ value }: Candidate): boolean =>
      !isPath ||
      mayBeNoPath(operation, parameter) ||
      /[./\\]/.test(String(value)) ||
      parameter.examples.includes(value) ||
      this.options.workspace.kindOf(String(value)) !== undefined;
    yield* declared.filter(mayBeIt).slice(0, 4);
    yield* precedents.slice(0, 1);
    yield* matches.filter(mayBeIt).slice(0, 3);
    // A prompt's or a template's id is a string, though the server may want a number in it.
    if (ID_WORDS.has(stemsOf(parameter.name).at(-1) ?? '')) yield { value: '1' };
    if (isPath) yield* this.paths(operation, parameter, !wantsFolder(operation, parameter));
    yield { value: parameter.sample() };
  }

  private *forChanging(
    operation: Operation,
    parameter: Parameter,
    { matches, precedents, declared }: Known,
    hasFocus: boolean,
  ): Iterable<Candidate> {
    if (isSql(parameter, operation)) return yield* plain(this.statements(operation));
    const words = stemsOf(parameter.name);
    const topic = words.filter((word) => !isIdentifying(word));
    const isHandle = operation.isHandle(parameter);
    const namesNewThing =
      operation.action === 'create' && (topic.length === 0 || topic.includes(operation.object ?? ''));
    const isNew = namesNewThing || /^(?:new|out|de?st|target)/i.test(parameter.name);
    const good = matches.filter(({ score }) => score >= GOOD_MATCH);
    const isPath = parameter.roles.includes('path');
    // Text that is to be replaced has to occur in the sample file.
    if (SOUGHT_TEXT.test(parameter.name) && !isHandle && operation.parameters.some(({ roles }) => roles[0] === 'path'))
      yield { value: SAMPLE_TEXT };
    const triesPathLast = isPath && this.isContained && mayBeNoPath(operation, parameter);
    // A sample file has known content and can be spared, so it comes before a file of its type that the run created.
    const takesSample =
      isPath && !triesPathLast && !hasFocus && hasSampleFor(extname(String(good[0]?.value)) || '.txt');
    if (!isNew && !takesSample)
      yield* good.filter(({ found }) => isHandle || found?.isInOwnFile || (this.isContained && found?.thing));
    if (!isNew && !isPath && (isHandle || declared.length === 0)) yield* precedents.slice(0, 1);
    if (triesPathLast) yield* [...declared.slice(0, 1), { value: this.names.next() }];
    if (isPath) yield* this.paths(operation, parameter);
    if (isPinned(parameter, operation)) return yield* [...good, ...precedents.slice(0, 1)];

    const isRestricted = !this.isContained && !this.options.isProbing && isReference(operation, parameter);
    if (isHandle && isNew) yield { value: this.names.next() };
    yield* declared.filter(({ value }) => !isRestricted || isMarked(value)).slice(0, 4);
    yield { value: this.names.next() };
    yield* precedents.slice(0, 2);
    yield* matches.slice(0, 3);
    if (!isRestricted) yield { value: parameter.sample() };
    else if (namesNewThing) yield { value: this.names.nextNumber() };
  }

  /** For the two ends of a link, such as `source` and `target`, different things that the run created. */
  private ends({ parameters, purpose, nouns }: Operation, { name, parent }: Parameter): Candidate[] {
    const end = END_NAME.exec(name);
    const hasBoth = end && parameters.filter((each) => each.parent === parent && END_NAME.test(each.name)).length > 1;
    if (!hasBoth || !/\b(?:relat|link|edge|depend|connect|merge|path between)/i.test(purpose)) return [];
    const all = this.pool.created.filter(({ key }) => isIdentifying(key.at(-1)));
    const akin = all.filter(({ about }) => overlap(about, nouns));
    const created = akin.length > 1 ? akin : all;
    const ids = created.filter(({ path }) => path);
    const named = (ids.length > 0 ? ids : created).slice(0, 2).map((found) => ({ value: found.value, found }));
    return end[1] ? named : named.reverse();
  }

  private paths(operation: Operation, parameter: Parameter, isFolder?: boolean): Candidate[] {
    const { workspace, isProbing } = this.options;
    const mayWrite = operation.action !== 'read' && !isProbing;
    const options = {
      workspace,
      names: this.names,
      mayNameReal: this.mayNameReal(operation),
      mayWrite,
      isFolder,
      isSpare: this.usesSpares,
    };
    return plain(pathsFor(operation, parameter, options).map((path) => this.approve(path)));
  }

  /** The harvested values that a parameter may take. A tool that may change state gets only the run's own. */
  private matches(operation: Operation, parameter: Parameter, focus?: Thing): Match[] {
    const scoreOf = matcherFor(operation, parameter);
    const focused = (focus?.names ?? [])
      .map((found) => ({ found, score: scoreOf(found) }))
      .filter(({ score }) => score >= GOOD_MATCH)
      .sort((left, right) => right.score - left.score);
    const isPath = parameter.roles.includes('path');
    const isOpenWorld = operation.hint('openWorldHint') === true && !this.isContained;
    const isUsable = ({ thing, value, isInOwnFile }: Found, score: number): boolean => {
      if (!this.mayNameReal(operation)) {
        // Note 3 is ours, but user 3 is not.
        return thing
          ? score >= GOOD_MATCH || isMarked(value)
          : isInOwnFile === true && !isPath && operation.worksInFile;
      }
      // It would pass a private name on to a third party, and on a mere guess.
      if (isOpenWorld && score < GOOD_MATCH && !thing) return false;
      const kind = isPath || isAbsolute(String(value)) ? this.options.workspace.kindOf(String(value)) : undefined;
      if (!isPath) return kind === undefined;
      const isHidden = /(?:^|[/\\])\./.test(String(value));
      // What is in a sandbox cannot be looked at from here, so its name has to tell.
      const seeming =
        kind ??
        (this.isContained && isAbsolute(String(value)) ? (extname(String(value)) ? 'file' : 'folder') : undefined);
      return (
        !isHidden && (seeming === undefined || seeming === (wantsFolder(operation, parameter) ? 'folder' : 'file'))
      );
    };
    return (focused.length > 0 ? focused : this.pool.matching(operation, parameter))
      .slice(0, 4 * MAX_CANDIDATES)
      .filter(({ found, score }) => isUsable(found, score))
      .map(({ found, score }) => ({ value: this.approve(found.value), found, score }));
  }

  /** Statements that touch only a table of the run's own. */
  private statements({ nouns }: Operation): string[] {
    const create = `CREATE TABLE IF NOT EXISTS ${this.table} (id INTEGER PRIMARY KEY, name TEXT)`;
    return nouns.includes('table') ? [create] : ['SELECT 1', `INSERT INTO ${this.table} (name) VALUES ('${MARK}')`];
  }
}
