import { asArray, dig, jsonEqual } from '../core/json.js';
import { escapeRegExp, preview } from '../core/text.js';
import { take } from '../json-schema/sample/values.js';
import { succeeded } from '../session/call.js';
import {
  answerOf,
  dataOf,
  describeRefusal,
  findInAnswer,
  findInText,
  jsonPathOf,
  NOT_FOUND,
  obstacleOf,
  worked,
} from './answer.js';
import { examine } from './examine.js';
import type { Explorer } from './explorer.js';
import { changed } from './generator.js';
import type { Call, Found, Input, Thing } from './input.js';
import { valuesMeantFor } from './meanings.js';
import { isMarked, MADE_UP_NAME } from './names.js';
import { DEFERRED, type Operation } from './operation.js';
import { hasType, type Parameter, valueIn } from './parameters.js';
import type { Symptom } from './record.js';
import { isFreeText } from './roles.js';
import { expectWithout, type Step } from './scenario.js';
import { stemsOf } from './words.js';

/** Before each further read of the second try, for a store that catches up later. A search index takes a second. */
const CATCH_UP_MS = [250, 1000];
const MAX_TRIES = 3;

interface Fault {
  readonly symptom: Symptom;
  readonly culprit: Operation;
  readonly account: string;
  readonly read: Call;
  readonly steps: readonly Step[];
  readonly isGuess?: boolean;
}

/** The first inputs by which an operation can name a thing. */
export function inputsNaming(explorer: Explorer, operation: Operation, thing: Thing, count = MAX_TRIES): Input[] {
  return explorer.compute(() => take(explorer.generator.attempts(operation, thing), count)) ?? [];
}

function shows(call: Call, text: string): boolean {
  return findInAnswer(call, new RegExp(`${text}(?!\\d)`, 'i')) !== undefined;
}

function holding(text: string, isWanted: boolean): Step['expect'] {
  const holds = { $contains: text };
  return { jsonpath: { '$.content[0].text': isWanted ? holds : { $not: holds } } };
}

function lostUpdate({ name }: Parameter, reader: Input): string {
  return `The update of ${preview(name)} succeeded, but ${preview(reader.operation.subject.name)} still returns the old value`;
}

function isPlainText({ schema, roles }: Parameter): boolean {
  return isFreeText(schema) && roles.length === 0;
}

/** Other values for a field that is a switch, a choice or a plain number. */
function valuesInPlaceOf(old: unknown, operation: Operation, parameter: Parameter): unknown[] {
  const choices = hasType(parameter, 'boolean') ? [true, false] : asArray(parameter.schema.enum);
  if (choices.length > 0) return choices.includes(old) ? choices.filter((choice) => choice !== old).slice(0, 1) : [];
  // A version or a position is the server's to decide.
  if (
    operation.isHandle(parameter) ||
    parameter.roles.length > 0 ||
    /version|position|order|rank/i.test(parameter.name)
  )
    return [];
  // A server may quietly hold a number within bounds, so it has to stay against a move in each direction.
  return typeof old === 'number' ? [old - 1, old + 1] : old === null ? [2] : [];
}

/** A rehearsal changes nothing, and rightly so. */
function mayOnlyRehearse({ operation, args }: Input): boolean {
  return operation.parameters.some(
    (each) =>
      (each.roles.includes('confirmation') && valueIn(args, each) !== true) ||
      (/^(?:dry|preview)/i.test(each.name) && each.examples.includes(true)),
  );
}

/** One thing's way through the tools that create, read, update and delete its kind. */
class Life {
  readonly faults: Fault[] = [];

  constructor(
    private readonly explorer: Explorer,
    private readonly creator: Operation,
    private readonly relatives: readonly Operation[],
    private readonly pausesMs: readonly number[],
  ) {}

  async run(): Promise<void> {
    const { explorer, creator } = this;
    const { good } = explorer.historyOf(creator);
    const usual =
      good &&
      !mayOnlyRehearse(good) &&
      explorer.generator.verified(explorer.generator.renamed(await explorer.refreshed(good)));
    const thing = usual && (await this.create(usual));
    if (!thing || thing.names.length === 0) return;
    const { creation } = thing;
    const given = creator.parameters.filter((each) => !creation.uses.some((use) => use.parameter === each));
    const [mark] =
      given
        .map((each) => valueIn(creation.args, each))
        .filter(isMarked)
        .join()
        .match(MADE_UP_NAME) ?? [];
    const created: Step = { input: creation, expect: 'success', thing };
    const reader = await this.findReader(thing, mark, created);
    if (!reader) return;
    for (const updater of this.inputsFor((each) => each.setsFields, thing))
      await this.checkUpdate(updater, reader, created);
    const [deleter] = this.inputsFor((each) => each.deletesWhatIsMadeBy(creator), thing);
    if (deleter) await this.checkDelete(deleter, reader, created, mark);
  }

  /** Also gives each optional text that an update can set, since only a text that was there can be seen to stay. */
  private async create(usual: Input): Promise<Thing | undefined> {
    const { explorer, creator } = this;
    const updated = this.relatives.flatMap(({ setsFields, parameters }) => (setsFields ? parameters : []));
    const texts = creator.parameters.filter(
      (each) =>
        !each.parent &&
        valueIn(usual.args, each) === undefined &&
        isPlainText(each) &&
        !creator.isHandle(each) &&
        valuesMeantFor(each, creator).every((value) => value === '' || value === null) &&
        updated.some(({ name }) => name === each.name),
    );
    const draft = texts.reduce(
      (input, each) => changed(input, each, { value: explorer.candidates.names.next() }),
      usual,
    );
    const fuller = texts.length > 0 ? explorer.generator.verified(draft) : undefined;
    return (fuller && (await explorer.call(fuller))?.thing) ?? (await explorer.call(usual))?.thing;
  }

  private inputsFor(isWanted: (operation: Operation) => boolean, thing: Thing): Input[] {
    return this.relatives
      .filter((operation) => isWanted(operation) && this.explorer.mayCall(operation))
      .flatMap((operation) => inputsNaming(this.explorer, operation, thing, 1))
      .filter((input) => !mayOnlyRehearse(input))
      .slice(0, MAX_TRIES);
  }

  /** Reads until the answer is no longer behind, or the pauses are used up. */
  private async read(input: Input, isBehind: (call: Call) => boolean): Promise<Call | undefined> {
    let call = await this.explorer.call(input);
    for (const ms of this.pausesMs) {
      if (!call || !isBehind(call)) break;
      await this.explorer.caller.pause(ms);
      call = await this.explorer.call(input);
    }
    return call;
  }

  /** A call that takes the thing's id or name and shows it. Where all are refused, the first refusal is given. */
  private async findGetter(thing: Thing): Promise<{ getter?: Input; refusal?: Call }> {
    const { explorer, creator } = this;
    const isOwn = (found: Found): boolean =>
      found.thing !== undefined && (found.path !== undefined || creator.namesNewThing(found.key));
    // A refusal says nothing where the getter also needs a thing that we do not have.
    const isComplete = ({ operation, uses }: Input): boolean =>
      operation.nouns.length <= creator.nouns.length &&
      operation.parameters.every(
        (each) =>
          !each.required || !operation.isHandle(each) || uses.some((use) => use.parameter === each && isOwn(use.found)),
      );
    const getters = this.relatives
      .filter((each) => each.action === 'read' && explorer.mayCall(each))
      .flatMap((each) => inputsNaming(explorer, each, thing));
    const isMissed = (call: Call): boolean =>
      !worked(call) && obstacleOf(call) === 'not-found' && isComplete(call.input);
    let refusal: Call | undefined;
    for (const getter of getters.slice(0, 2 * MAX_TRIES)) {
      const call = await this.read(getter, (answer) => !refusal && isMissed(answer));
      if (worked(call)) return { getter };
      if (call && isMissed(call)) refusal ??= call;
    }
    return { refusal };
  }

  /** A call that shows the thing: one that takes its id or name, or else a list. */
  private async findReader(thing: Thing, mark: string | undefined, created: Step): Promise<Input | undefined> {
    const { explorer, creator } = this;
    const fault = (read: Call, account: string, expect: Step['expect'], isGuess: boolean): undefined => {
      const steps = [created, { input: read.input, expect }];
      this.faults.push({ symptom: 'not-created', culprit: creator, account, read, steps, isGuess });
    };
    const nameOf = ({ input }: Call): string => preview(input.operation.subject.name);
    const { getter, refusal } = await this.findGetter(thing);
    if (getter || refusal) explorer.checked.add('not-created');
    if (refusal) {
      const inSuccess = succeeded(refusal) && findInText(refusal, NOT_FOUND);
      const account = `What it created cannot be read: ${nameOf(refusal)} got ${describeRefusal(refusal)}`;
      return fault(refusal, account, inSuccess ? expectWithout(refusal, inSuccess) : 'success', false);
    }
    if (getter || !mark) return getter;

    const lists = this.relatives
      .filter(({ action, subject }) => action === 'read' && subject.kind === 'tool')
      .flatMap((each) => explorer.historyOf(each).good ?? [])
      .filter(({ args }) => Object.keys(args).length === 0);
    let lacking: Call | undefined;
    for (const list of lists.slice(0, MAX_TRIES)) {
      const call = await this.read(list, (answer) => !lacking && !shows(answer, mark));
      if (!call || !worked(call)) continue;
      if (shows(call, mark)) return list;
      const { parameters, words, nouns } = list.operation;
      // A long list may be cut short, and one with parameters may be filtered.
      const isWhole =
        parameters.length === 0 &&
        words.includes('list') &&
        nouns.length > 0 &&
        creator.nouns.length > 0 &&
        JSON.stringify(answerOf(call)).length < 1000;
      if (isWhole && !thing.names.some(({ value }) => shows(call, `\\b${escapeRegExp(String(value))}`)))
        lacking ??= call;
    }
    return (
      lacking &&
      fault(lacking, `What it created is missing from what ${nameOf(lacking)} returns`, holding(mark, true), true)
    );
  }

  /** Sets each text that the thing was created with to a new one, and reads it back. */
  private async checkUpdate(usual: Input, reader: Input, created: Step): Promise<void> {
    const { explorer } = this;
    const { operation } = usual;
    const fieldOf = (name: string): string => stemsOf(name).join();
    for (const parameter of operation.parameters.filter(isPlainText)) {
      const original = this.creator.parameters.find(({ name }) => fieldOf(name) === fieldOf(parameter.name));
      // A name picks out the thing unless an id does.
      const isHandle =
        usual.uses.every((use) => use.parameter === parameter || !use.found.path) &&
        usual.uses.some((use) => use.parameter === parameter && parameter.required && operation.isHandle(parameter));
      const old = original && valueIn(created.input.args, original);
      const before = !isHandle && isMarked(old) ? await explorer.call(reader) : undefined;
      // Only a field that the reader is seen to show can be missed.
      if (!before || !shows(before, String(old)) || reader.uses.some(({ found }) => found.value === old)) continue;
      const value = explorer.candidates.names.next();
      const input = explorer.generator.verified(changed(usual, parameter, { value }));
      const isOld = (call: Call): boolean => worked(call) && !shows(call, value) && shows(call, String(old));
      const read = input && worked(await examine(explorer, input)) ? await this.read(reader, isOld) : undefined;
      if (!input || !read) continue;
      explorer.checked.add('not-updated');
      if (!isOld(read)) continue;
      const account = lostUpdate(parameter, reader);
      const steps = [created, { input, expect: 'success' } as const, { input: reader, expect: holding(value, true) }];
      this.faults.push({ symptom: 'not-updated', culprit: operation, account, read, steps });
      return;
    }
    await this.checkChoices(usual, reader, created);
  }

  /** Sets each choice or number that the reader shows, such as a status, to another, and reads it back. */
  private async checkChoices(usual: Input, reader: Input, created: Step): Promise<void> {
    const { explorer } = this;
    const { operation } = usual;
    const isChoice = (each: Parameter): boolean => !!each.schema.enum || hasType(each, 'boolean', 'integer', 'number');
    const isHandle = (each: Parameter): boolean => usual.uses.some((use) => use.parameter === each);
    for (const parameter of operation.parameters.filter((each) => !each.parent && isChoice(each) && !isHandle(each))) {
      const before = await explorer.call(reader);
      const { data, path = [] } = before ? dataOf(before) : {};
      const old = dig(data, parameter.name);
      const isOld = (call: Call): boolean => dig(dataOf(call).data, parameter.name) === old;
      let fault: Fault | undefined;
      for (const value of valuesInPlaceOf(old, operation, parameter)) {
        const input = explorer.generator.verified(changed(usual, parameter, { value }));
        const isSet = input && valueIn(input.args, parameter) === value && worked(await examine(explorer, input));
        if (!isSet) continue;
        const read = await this.read(reader, isOld);
        fault = undefined;
        if (!read || !isOld(read)) break;
        const expect = { jsonpath: { [jsonPathOf([...path, parameter.name])]: value } };
        const steps = [created, { input, expect: 'success' } as const, { input: reader, expect }];
        fault = { symptom: 'not-updated', culprit: operation, account: lostUpdate(parameter, reader), read, steps };
      }
      if (fault) return void this.faults.push(fault);
    }
  }

  private async checkDelete(input: Input, reader: Input, created: Step, mark: string | undefined): Promise<void> {
    const { explorer } = this;
    const before = await explorer.call(reader);
    const deletion = before && (await examine(explorer, input));
    const isDone =
      deletion && worked(deletion) && !DEFERRED.test(JSON.stringify(dataOf(deletion).data ?? answerOf(deletion)));
    if (!before || !isDone || input.operation.isDeferred || reader.operation.mayLag) return;
    // A thing that is only marked as deleted reads differently afterwards.
    const isUnchanged = (call: Call): boolean =>
      worked(call) && jsonEqual(answerOf(call), answerOf(before)) && shows(call, MADE_UP_NAME.source);
    const read = await this.read(reader, isUnchanged);
    if (read) explorer.checked.add('not-deleted');
    if (!read || !isUnchanged(read)) return;
    const account = `The deletion succeeded, but ${preview(reader.operation.subject.name)} still returns the thing unchanged`;
    const expect = reader.uses.length > 0 ? { refused: true } : holding(mark ?? '', false);
    const steps = [created, { input, expect: 'success' } as const, { input: reader, expect }];
    this.faults.push({ symptom: 'not-deleted', culprit: input.operation, account, read, steps });
    if (created.thing) created.thing.isDeleted = false;
  }
}

/** Creates a thing, reads, updates and deletes it, and records what did not take effect in two such rounds. */
export async function checkLifecycle(
  explorer: Explorer,
  creator: Operation,
  operations: readonly Operation[],
): Promise<void> {
  const relatives = operations.filter((operation) => operation !== creator && operation.worksOn(creator));
  // What is sent goes elsewhere, and a reader may show only what came in.
  const isKept = !creator.words.includes('send');
  if (!isKept || !relatives.some(({ action }) => action === 'read') || !explorer.mayCall(creator)) return;
  const faultsAfter = async (pausesMs: readonly number[]): Promise<Fault[]> => {
    const life = new Life(explorer, creator, relatives, pausesMs);
    await life.run();
    return life.faults.filter(({ culprit, read }) => !culprit.isDeferred && !read.input.operation.mayLag);
  };
  const first = await faultsAfter([]);
  for (const { symptom, culprit, account, read, steps, isGuess } of first.length > 0
    ? await faultsAfter(CATCH_UP_MS)
    : []) {
    if (!first.some((fault) => fault.symptom === symptom && fault.culprit === culprit)) continue;
    const reproduction = explorer.reproduce(read, account, steps, { name: `${culprit.subject.name} takes effect` });
    explorer.observations.push({ ...reproduction, subject: culprit.subject, symptom, isGuess });
  }
}

/** Deletes what the run created, the newest first, with the tools that it may call. */
export async function cleanUp(explorer: Explorer, operations: readonly Operation[]): Promise<void> {
  const deleters = operations.filter((each) => each.action === 'delete' && !explorer.hasObserved(each, 'not-deleted'));
  for (const thing of explorer.things.toReversed()) {
    for (const deleter of deleters.filter((each) => each.worksOn(thing.creation.operation))) {
      const [input] = !thing.isDeleted && explorer.caller.mayCleanUp ? inputsNaming(explorer, deleter, thing, 1) : [];
      const call = input && (await explorer.call(input, { cleansUp: true }));
      const wasLostInRestart = thing.restarts !== explorer.caller.restarts;
      if (call && !worked(call) && obstacleOf(call) === 'not-found' && wasLostInRestart) thing.isDeleted = true;
    }
  }
}
