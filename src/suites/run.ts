import { ConnectionError } from '../core/errors.js';
import { programOf } from '../core/target.js';
import { type Canary, isolationOf, openCanary } from '../launch/canary.js';
import { fillStartValues } from '../launch/placeholders.js';
import type { Traffic } from '../protocol/exchange.js';
import { succeeded } from '../session/call.js';
import type { ServerUnderTest } from '../session/server-under-test.js';
import type { Session } from '../session/session.js';
import { Actors } from './actor.js';
import { checkCanary } from './evaluate.js';
import { checkGolden, type GoldenPolicy } from './golden.js';
import { KeptAnswers } from './kept-answers.js';
import { Paths } from './path/paths.js';
import { runProgram } from './program.js';
import { RANDOM_VALUES, randomValues } from './random.js';
import {
  isBroken,
  type ScenarioRun,
  type StepRun,
  type SuccessfulCall,
  type SuitesRecord,
  unchecked,
} from './record.js';
import { OWNER } from './request.js';
import { runCallStep, type StepContext } from './run-step.js';
import { capturedBy, expectationOf, type Scenario, type Step } from './suite.js';
import { CANARY_PORT, CANARY_URL, SERVER_VALUES, substitute, type Variables } from './variables.js';

export interface RunOptions extends Pick<StepContext, 'measure'> {
  readonly server: ServerUnderTest;
  readonly seed: number;
  /** No case starts after one that fails the run. */
  readonly bails: boolean;
  /** False if every failure is waived, lowered to a warning or of a rule that is off. */
  failsRun(run: ScenarioRun): boolean;
  readonly programMs: number;
  /** Absent when goldens are left out of the run. */
  readonly goldens?: Omit<GoldenPolicy, 'written'>;
}

/** A capture that has no value, and the case that should have given it one. */
class Uncaptured {
  constructor(readonly source: string) {}
}

/** What the steps of one scenario share. */
interface ScenarioState {
  readonly scenario: Scenario;
  readonly actors: Actors;
  /** The row, the captures, and the random value that each name last stood for. */
  readonly values: Map<string, unknown>;
  readonly variables: Variables;
  readonly drawing: Variables;
}

/** Runs scenarios in order. A crash costs the scenario that caused it and no other. */
export function runScenarios(
  scenarios: readonly Scenario[],
  session: Session,
  options: RunOptions,
): Promise<SuitesRecord> {
  return options.server.finishing(new Runner(session, options).run(scenarios));
}

class Runner {
  private readonly paths = new Paths();
  /** The captures of plain cases. */
  private readonly shared = new Map<string, unknown>();
  private readonly canaries = new Map<StepRun, Canary>();
  private readonly writtenGoldens = new Set<string>();
  private readonly lastSteps = new Map<StepRun, Traffic>();
  private readonly answers = new KeptAnswers();
  private error: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly options: RunOptions,
  ) {}

  private get isStopped(): boolean {
    return this.options.server.signal.aborted || this.error !== undefined;
  }

  async run(scenarios: readonly Scenario[]): Promise<SuitesRecord> {
    const { session, options, lastSteps } = this;
    const actors = new Actors(session, lastSteps);
    const runs: ScenarioRun[] = [];
    // If the liveness request itself crashes the server, no case is to blame. Another request is used from then on.
    await session.state(OWNER);
    for (const scenario of scenarios) {
      const previous = runs.at(-1);
      if (this.isStopped || (previous && options.bails && options.failsRun(previous))) break;
      await this.guarded(async () => {
        const own = scenario.isolate ? new Actors(await session.open({ isolated: true }), lastSteps) : undefined;
        runs.push(await this.runScenario(scenario, own ?? actors));
        if (own) await this.leave(own).finally(() => own.main.session.close());
      });
    }
    await this.guarded(() => this.leave(actors));
    for (const [run, canary] of this.canaries) judgeCanary(run, canary);
    const reason = `not run, because ${this.isStopped ? 'the run was stopped' : 'a case has failed and --bail is set'}`;
    for (const scenario of scenarios.slice(runs.length)) {
      runs.push({
        scenario,
        steps: scenario.steps.map((step) => ({ step, checks: unchecked(step, 'skipped', reason) })),
      });
    }
    const isRandom = scenarios.some(({ needs }) => Object.keys(RANDOM_VALUES).some((name) => needs.has(name)));
    const seed = isRandom ? options.seed : undefined;
    return {
      revision: session.connection.revision,
      seed,
      runs,
      successes: runs.flatMap(successesOf),
      error: this.error,
      wasStopped: options.server.signal.aborted,
      lastSteps,
    };
  }

  /** Work that a lost server or the end of the run may cut short. What has been seen so far is kept. */
  private async guarded<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      if (this.options.server.signal.aborted) return undefined;
      if (!(error instanceof ConnectionError)) throw error;
      this.error ??= error.message;
      return undefined;
    }
  }

  private async leave(actors: Actors): Promise<void> {
    const hasProcess = programOf(this.options.server.target) !== undefined;
    if (hasProcess && !this.isStopped) for (const actor of actors.all) await actor.settle();
    await actors.closeOthers();
  }

  private async runScenario(scenario: Scenario, actors: Actors): Promise<ScenarioRun> {
    // A crash since the last scenario is blamed on that scenario.
    for (const actor of actors.all) await actor.survived(false);
    const connection = await actors.main.session.revive();
    const state = this.stateOf(scenario, actors);
    const runs = new Map<Step, StepRun>();
    const run = async (step: Step): Promise<StepRun> => {
      const stopped = (): StepRun => ({
        step,
        checks: unchecked(step, 'skipped', 'not finished, because the run was stopped'),
      });
      const finished = (await this.guarded(() => this.runStep(step, state))) ?? stopped();
      runs.set(step, finished);
      return finished;
    };
    const blameDeaths = async (asks: boolean): Promise<void> => {
      for (const actor of actors.all) await this.guarded(() => actor.survived(asks));
    };
    // A process that dies takes with it what this scenario has done there, or has put into its folder.
    const used = new Set(SERVER_VALUES.some((name) => scenario.needs.has(name)) ? [connection] : []);
    const hasLostState = (): boolean => [...used].some(({ alive }) => !alive);
    try {
      for (const step of scenario.steps.filter(({ phase }) => phase !== 'after')) {
        const finished = await run(step);
        if (finished.connection) used.add(finished.connection);
        await blameDeaths(false);
        const wasMade = finished.checks.every(({ status }) => status !== 'skipped');
        if (hasLostState() || this.endsScenario(finished, scenario) || !wasMade || this.isStopped) break;
      }
    } finally {
      for (const step of scenario.steps.filter(({ phase }) => phase === 'after')) {
        await blameDeaths(false);
        await run(step);
      }
    }
    if (!this.isStopped) await blameDeaths(true);

    for (const name of scenario.suite ? scenario.steps.flatMap(capturedBy) : []) {
      this.shared.set(name, state.values.has(name) ? state.values.get(name) : new Uncaptured(scenario.name));
    }
    const hasFailure = [...runs.values()].some((each) => this.endsScenario(each, scenario));
    const otherCause = hasLostState() && !this.isStopped ? 'the server died' : 'an earlier one was not run';
    const reason = `the later steps were not run, because ${hasFailure ? 'an earlier one failed' : otherCause}`;
    const left = (step: Step): StepRun => ({
      step,
      checks: unchecked(step, hasFailure ? 'blocked' : 'skipped', reason),
    });
    return { scenario, steps: scenario.steps.map((step) => runs.get(step) ?? left(step)) };
  }

  /**
   * A failed assertion ends its scenario only if it fails the run, so that a waiver does not hide the later steps. A
   * failed call or capture always does, since the later steps depend on it.
   */
  private endsScenario(run: StepRun, scenario: Scenario): boolean {
    const checks = run.checks.filter(
      ({ keyword }) => keyword === 'exists' || keyword === 'ending' || keyword === 'capture',
    );
    return isBroken({ checks }) || this.options.failsRun({ scenario, steps: [run] });
  }

  private stateOf(scenario: Scenario, actors: Actors): ScenarioState {
    const values = new Map<string, unknown>();
    const stream = JSON.stringify([this.session.connection.era, scenario.suite?.value, scenario.key]);
    const draw = randomValues(this.options.seed, stream);
    const get = (name: string, isFresh: boolean): unknown => {
      if (Object.hasOwn(RANDOM_VALUES, name) && (isFresh || !values.has(name))) values.set(name, draw(name));
      if (name === 'server.port') return actors.main.session.connection.startValues.port;
      if (name === 'server.tmpdir') return actors.main.session.connection.startValues.tmpdir;
      return values.has(name) ? values.get(name) : this.shared.get(name);
    };
    const [variables, drawing] = [
      { get: (name: string) => get(name, false) },
      { get: (name: string) => get(name, true) },
    ];
    for (const [name, value] of Object.entries(scenario.row)) values.set(name, substitute(value, drawing));
    return { scenario, actors, values, variables, drawing };
  }

  private async runStep(step: Step, { scenario, actors, values, variables, drawing }: ScenarioState): Promise<StepRun> {
    const { server, goldens, programMs, measure } = this.options;
    const notRun = (reason: string): StepRun => ({
      step,
      checks: unchecked(step, 'skipped', `not run, because ${reason}`),
    });
    const ofRow = [...scenario.needs.keys()].filter((name) => this.shared.get(name) instanceof Uncaptured);
    for (const name of [...ofRow, ...step.needs.filter((each) => !each.includes('.'))]) {
      const value = variables.get(name);
      if (value instanceof Uncaptured) return notRun(`it needs {{${name}}}, which "${value.source}" failed to capture`);
      if (value === undefined) return notRun(`it needs {{${name}}}, which no step has captured`);
    }
    const signal = step.phase === 'after' ? undefined : server.signal;
    const { startValues } = actors.main.session.connection;
    const usesCanary = expectationOf(step, 'canary_reached');
    const isolation = usesCanary && isolationOf(fillStartValues(server.target, startValues));
    if (isolation) return notRun(`${isolation}, and cannot reach the canary`);
    const canary = usesCanary && (await openCanary());
    if (canary) {
      server.defer(canary.close);
      await server.launcher.sandbox?.expose(canary.port);
      values.set(CANARY_URL, canary.url).set(CANARY_PORT, canary.port);
    }
    const { action } = step;
    if (action.kind === 'run') {
      const run = await runProgram(step, action, drawing, {
        timeoutMs: programMs,
        signal,
        sandbox: server.launcher.sandbox,
      });
      signal?.throwIfAborted();
      return run;
    }
    const stabilise = (text: string): string => {
      const stable = startValues.tmpdir ? text.replaceAll(startValues.tmpdir, '{{server.tmpdir}}') : text;
      return canary ? stable.replace(new RegExp(`\\b${canary.port}\\b`, 'g'), `{{${CANARY_PORT}}}`) : stable;
    };
    const scope = { paths: this.paths, variables };
    const policy = goldens && { ...goldens, written: this.writtenGoldens };
    const run = await runCallStep(step, action, {
      ...scope,
      actors,
      drawing,
      signal,
      validator: server.validator,
      measure: this.isStopped ? undefined : measure,
      capture: (name, value) => values.set(name, value),
      checkGolden:
        policy &&
        ((document, golden) =>
          checkGolden(document, golden, { ...scope, redactor: server.redactor, stabilise }, policy)),
    });
    if (canary) this.canaries.set(run, canary);
    this.answers.admit(run);
    return run;
  }
}

/** A canary stays open, so that a request made after the answer counts too. A hit is proof however the call ended. */
function judgeCanary(run: StepRun, canary: Canary): void {
  const verdict = checkCanary(canary, expectationOf(run.step, 'canary_reached')?.value ?? false);
  const isProof = canary.connections > 0 && verdict.status === 'broken';
  const checks = run.checks.map((check) =>
    check.keyword === 'canary_reached' && (check.status === 'held' || isProof) ? { ...check, ...verdict } : check,
  );
  Object.assign(run, { checks });
}

function successesOf({ steps }: ScenarioRun): SuccessfulCall[] {
  return steps.flatMap(({ step: { action, identity }, args = {}, call, isAnswerDropped }) =>
    action.kind === 'tool' && !identity && !isAnswerDropped && call?.result && succeeded(call)
      ? [{ tool: action.name, args, result: call.result }]
      : [],
  );
}
