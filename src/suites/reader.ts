import type { JsonObject } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import type { SourceLocation } from '../core/report.js';
import { clip, isTypoOf, nearest } from '../core/text.js';
import type { KeyPath, YamlFile } from '../input/yaml-file.js';
import { Paths } from './path/paths.js';
import { RANDOM_VALUES } from './random.js';
import { checkName, readStep, type StepContext } from './read-step.js';
import type { CaseEntry, ScenarioEntry, StepEntry, SuiteEntry } from './schema.js';
import { type Callee, capturedBy, PHASES, type Scenario, type Stated, type Step, type Suite } from './suite.js';
import { CANARY_PORT, CANARY_URL, fillText, referencesIn, SERVER_VALUES, textOf } from './variables.js';
import { YamlCursor } from './yaml-cursor.js';

const KINDS = ['tool', 'prompt', 'resource'] as const;
const ROW_VALUES = [...SERVER_VALUES, ...Object.keys(RANDOM_VALUES)];
const BUILT_IN = [CANARY_URL, CANARY_PORT, ...ROW_VALUES];
const ROW_LABEL_LENGTH = 80;

/** A scenario or a plain case, before its rows are laid out. */
interface Outline extends Pick<ScenarioEntry, 'tags' | 'isolate' | 'each'> {
  readonly title: string;
  readonly suite?: Stated<Callee>;
  readonly steps: readonly { entry: StepEntry; cursor: YamlCursor; phase: Step['phase']; position: number }[];
  readonly cursor: YamlCursor;
}

/** Reads one server's suites in the order in which they run, so that it knows what has been captured so far. */
export class SuiteReader {
  private readonly captured = new Set<string>();
  private readonly capturedInScenarios = new Set<string>();
  private readonly timesNamed = new Map<string, number>();
  private readonly paths = new Paths();
  private stepCount = 0;

  constructor(earlier: readonly Suite[]) {
    for (const scenario of earlier.flatMap(({ scenarios }) => scenarios)) {
      this.keyOf(scenario.name, scenario.suite);
      this.keepCaptures(scenario);
    }
  }

  read(entry: SuiteEntry | ScenarioEntry, file: YamlFile, path: KeyPath): Suite {
    const cursor: YamlCursor = new YamlCursor(file, path);
    if ('scenario' in entry) {
      const steps = PHASES.flatMap((phase) =>
        (entry[phase] ?? []).map((step, index) => ({
          entry: step,
          cursor: cursor.at(phase, index),
          phase,
          position: index + 1,
        })),
      );
      return { scenarios: this.readRows({ ...entry, title: entry.scenario, steps, cursor }), source: cursor.source };
    }
    const [kind, other] = KINDS.filter((each) => entry[each] !== undefined);
    if (!kind || other) cursor.refuse('a suite needs exactly one of "tool", "prompt" and "resource"');
    const suite = cursor.at(kind).state({ kind, name: entry[kind] ?? '' });
    const scenarios = entry.cases.flatMap((each, index) =>
      this.readCase(each, suite, entry.tags, cursor.at('cases', index)),
    );
    return { callee: suite.value, scenarios, source: suite.source };
  }

  private readCase(plain: CaseEntry, suite: Stated<Callee>, tags: string[] = [], cursor: YamlCursor): Scenario[] {
    const entry = { ...plain, name: undefined, [suite.value.kind]: suite.value.name };
    const steps = [{ entry, cursor, phase: 'steps', position: 1 } as const];
    return this.readRows({ ...plain, title: plain.name, tags: [...tags, ...(plain.tags ?? [])], suite, steps, cursor });
  }

  private readRows(outline: Outline): Scenario[] {
    const { each = [{}], steps, cursor } = outline;
    this.stepCount += each.length * steps.length;
    if (this.stepCount > LIMITS.suiteSteps) cursor.refuse(`the suites pass the limit of ${LIMITS.suiteSteps} steps`);
    const scenarios = each.map((row, index) => this.readScenario(outline, row, cursor.at('each', index)));
    for (const scenario of scenarios) this.keepCaptures(scenario);
    return scenarios;
  }

  private readScenario(outline: Outline, written: JsonObject, rowSpot: YamlCursor): Scenario {
    const { title, suite, tags = [], isolate = false, cursor } = outline;
    const needs = new Map<string, SourceLocation>();
    const local = new Set<string>();
    const use = (name: string, at: YamlCursor, builtIn = BUILT_IN): void => {
      if (local.has(name) || needs.has(name)) return;
      if (!this.captured.has(name) && !builtIn.includes(name)) {
        const closest = nearest(name, [...local, ...this.captured, ...builtIn]);
        const row = outline.each && builtIn === BUILT_IN ? `the row on line ${rowSpot.source.line} lacks it, and ` : '';
        const [holder = ''] = name.split('.');
        if (local.has(holder) || this.captured.has(holder))
          at.refuse(
            `{{${name}}} is unknown: a placeholder cannot reach into {{${holder}}}`,
            'Capture that member by a path of its own.',
          );
        const isMeant = closest !== undefined && (isTypoOf(name, closest) || name.includes('.'));
        const guess = isMeant ? `; did you mean {{${closest}}}?` : '';
        at.refuse(
          `{{${name}}} is unknown: ${row}no earlier ${suite ? 'case' : 'step'} captures it${guess}`,
          this.capturedInScenarios.has(name)
            ? "A scenario's captures end with it. Capture the value again, or in a plain case."
            : `For the text itself, write {{{{${name}}}}}.`,
        );
      }
      needs.set(name, at.source);
    };
    const row = rowSpot.read(written, (text, at) => {
      for (const name of referencesIn(text)) use(name, at, ROW_VALUES);
    });
    for (const name of Object.keys(row)) local.add(checkName(name, 'a column', rowSpot.at(name)));

    const context: StepContext = { paths: this.paths, row, use };
    const steps = outline.steps.map(({ entry, cursor: at, phase, position }) => {
      const step = { ...readStep(entry, at, context), phase, position };
      for (const name of capturedBy(step)) local.add(name);
      return step;
    });
    const name = outline.each ? nameOfRow(title, row) : title;
    return {
      name,
      title,
      key: this.keyOf(name, suite),
      suite,
      tags,
      isolate,
      row,
      steps,
      needs,
      source: cursor.source,
    };
  }

  private keepCaptures({ suite, steps }: Scenario): void {
    for (const name of steps.flatMap(capturedBy)) (suite ? this.captured : this.capturedInScenarios).add(name);
  }

  private keyOf(name: string, suite: Scenario['suite']): string {
    const fullName = JSON.stringify([suite?.value, name]);
    const times = (this.timesNamed.get(fullName) ?? 0) + 1;
    this.timesNamed.set(fullName, times);
    return times === 1 ? name : `${name} (${times})`;
  }
}

/** The title with the row's values in place of its placeholders, or else after it. */
function nameOfRow(title: string, row: JsonObject): string {
  const names = referencesIn(title);
  if (names.length > 0 && names.every((name) => Object.hasOwn(row, name))) {
    return fillText(title, new Map(Object.entries(row)), (text) => clip(text, ROW_LABEL_LENGTH));
  }
  const cells = Object.entries(row).map(([name, value]) => `${name}=${textOf(value)}`);
  return `${title} [${clip(cells.join(', '), ROW_LABEL_LENGTH)}]`;
}
