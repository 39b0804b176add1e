import type { Settings } from '../../config/settings.js';
import { InputError } from '../../core/errors.js';
import type { Report } from '../../core/report.js';
import { nearest, preview } from '../../core/text.js';
import { outputSampling } from '../../rules/drift/output-sampling.js';
import { baselineExists, idleNeverCall, staleWaiver } from '../../rules/engine-rules.js';
import type { Registry } from '../../rules/registry.js';
import { familyOf, type Rule } from '../../rules/rule.js';
import type { CheckOptions } from '../options.js';
import { isFamilyOn } from './families.js';

type Command = Report['command'];

function matcherOf(registry: Registry, names: readonly string[]): (rule: Rule) => boolean {
  const { families } = registry;
  const wanted = new Set(
    names.map((name) => (families.includes(name) ? name : registry.require(name, undefined, families).id)),
  );
  return ({ id }) => wanted.has(id) || wanted.has(familyOf(id));
}

/** Security rules that read declarations. A comparison with a lockfile runs them on new text, whatever is switched on. */
export function screensText(rule: Rule): boolean {
  return rule.kind === 'surface' && familyOf(rule.id) === 'security';
}

function isConfigured(rule: Rule, command: Command, settings: Settings): boolean {
  const family = familyOf(rule.id);
  if (rule === outputSampling && !settings.checks.drift?.output) return false;
  if (command === 'diff' || command === 'baseline')
    return family === 'drift' || family === 'sandbox' || screensText(rule);
  if (rule === staleWaiver) return settings.ignore.length > 0;
  if (rule === idleNeverCall) return command === 'run' && settings.ownNeverCall.length > 0;
  if (command === 'scan' || rule.kind === 'setup') return command === 'scan' && rule.kind === 'setup';
  // A plugin's own family has no switch.
  const isOn = isFamilyOn(family, settings) ?? true;
  if (command === 'audit') return isOn && (rule.kind === 'surface' || rule.kind === 'fleet');
  return isOn || (screensText(rule) && settings.checks.drift !== undefined);
}

/** The rules that `--only` and `--skip` leave, in the registry's order. */
export function matchingRules(registry: Registry, { only = [], skip = [] }: CheckOptions): Rule[] {
  const [isWanted, isSkipped] = [matcherOf(registry, only), matcherOf(registry, skip)];
  return registry.rules.filter((rule) => (only.length === 0 || isWanted(rule)) && !isSkipped(rule));
}

/** The rules that a command runs for one server. */
export function selectRules(registry: Registry, command: Command, settings: Settings, options: CheckOptions): Rule[] {
  checkDriftClasses(registry, settings);
  const levels = new Map(settings.rules.map(({ rule, level, source }) => [registry.require(rule, source).id, level]));
  // Any rule may call tools, so a `never_call` pattern that matches nothing is reported even under `--only`.
  const only = options.only?.length && command === 'run' ? [...options.only, idleNeverCall.id] : options.only;
  // Coverage is measured by running the suites.
  const skip = options.skip?.includes('behavioral') ? [...options.skip, 'coverage'] : options.skip;
  const rules = matchingRules(registry, { only, skip }).filter(
    (rule) => isConfigured(rule, command, settings) && levels.get(rule.id) !== 'off',
  );
  // If any drift rule runs, a missing lockfile must be reported.
  const needsBaseline = rules.some(({ kind }) => kind === 'change') && !rules.includes(baselineExists);
  const needsSamples =
    settings.checks.drift?.output &&
    rules.some(({ id }) => id.endsWith('_output_shape_change')) &&
    !rules.includes(outputSampling);
  return [...rules, ...(needsBaseline ? [baselineExists] : []), ...(needsSamples ? [outputSampling] : [])];
}

/**
 * When `--only` names a traffic rule, these harmless live rules run to give it traffic to read. They are not reported.
 */
export function selectTrafficSources(
  registry: Registry,
  selected: readonly Rule[],
  settings: Settings,
  { only = [], skip }: CheckOptions,
): Rule[] {
  if (!only.some((name) => registry.find(name)?.kind === 'traffic')) return [];
  const harmless = selectRules(registry, 'run', settings, { only: ['compliance', 'errors'], skip });
  return harmless.filter((rule) => rule.kind === 'live' && !selected.includes(rule));
}

/** A run that would test nothing, or nothing of what `--only` asks for, must not pass. */
export function refuseEmptySelection(
  registry: Registry,
  selections: readonly (readonly Rule[])[],
  { only = [] }: CheckOptions,
): void {
  const selected = selections.flat();
  const idle = only.find((name) => !selected.some(matcherOf(registry, [name])));
  if (idle !== undefined) {
    throw new InputError(`--only ${idle} selects nothing: it is off, not configured, or no part of this command`);
  }
  if (selected.every((rule) => rule === staleWaiver || rule === idleNeverCall))
    throw new InputError('nothing to check: every rule is off');
}

function checkDriftClasses(registry: Registry, { checks: { drift } }: Settings): void {
  const classes = registry.rules
    .filter(({ kind, id }) => kind === 'change' && id !== 'drift/incomplete')
    .map(({ id }) => id.slice('drift/'.length));
  const unknown = drift?.namedClasses?.find(({ name }) => !classes.includes(name));
  if (unknown === undefined) return;
  throw new InputError(`unknown class of change ${preview(unknown.name)}`, {
    source: unknown.source,
    hint: `Did you mean "${nearest(unknown.name, classes)}"? The classes are: ${classes.join(', ')}`,
  });
}
