import type { Settings } from '../../config/settings.js';
import { type JsonObject, jsonEqual } from '../../core/json.js';
import { normaliseProse } from '../../core/prose.js';
import type { Redactor } from '../../core/redact.js';
import { clip } from '../../core/text.js';
import type { SchemaValidator } from '../../json-schema/validate.js';
import { baselineExists } from '../../rules/engine-rules.js';
import { inapplicable, type Outcome, skip } from '../../rules/outcome.js';
import { type ChangeContext, type Rule, sharing } from '../../rules/rule.js';
import { hashDescriptions, restoreDescriptions } from '../../surface/description-hashes.js';
import { lockfileOf, serializeLockfile } from '../../surface/lockfile.js';
import { maskSurface, whollyMasked } from '../../surface/mask.js';
import { hiddenPlaces } from '../../surface/redact.js';
import type { Surface } from '../../surface/surface.js';
import { screensText } from '../plan/select.js';
import { type Ledger, placeKey } from '../results/ledger.js';
import { surfaceContext } from './declarations.js';

export interface Comparison {
  readonly before: Surface;
  readonly after: Surface;
  readonly settings: Settings;
  readonly validator: SchemaValidator;
  readonly rules: readonly Rule[];
  /**
   * A live server's surface before redaction. It is screened in this form, so that an attack cannot hide by looking
   * like a credential.
   */
  readonly live?: { readonly surface: Surface; readonly redactor: Redactor };
}

/** A surface without the text that differs between machines. */
export function masked(surface: Surface, { checks }: Settings): Surface {
  return maskSurface(surface, checks.drift?.mask ?? []);
}

/** The lockfile that pins a surface. */
export function lockfileText(surface: Surface, settings: Settings): string {
  const pinned = masked(surface, settings);
  return serializeLockfile(settings.checks.drift?.hashesDescriptions ? hashDescriptions(pinned) : pinned);
}

export function checkDrift({ before, after, settings, validator, rules }: Comparison, ledger: Ledger): void {
  const context = sharing<ChangeContext>({
    before: masked(before, settings),
    after: masked(after, settings),
    settings,
    validator,
  });
  for (const rule of rules) if (rule.kind === 'change') ledger.run(rule, () => rule.check(context));
  const noteUncompared = (pointer: string, lead: string, places: readonly string[]): void => {
    if (places.length > 0)
      ledger.record(baselineExists, [skip(`${lead} ${clip(places.join(', '), 400)}.`, { pointer })]);
  };
  noteUncompared('/hidden', 'A secret is hidden, and so is not compared, in', hiddenPlaces(after));
  if (settings.checks.drift?.mask.length)
    noteUncompared('/masked', 'A mask leaves no word to compare in the description of', whollyMasked(context.after));
}

/** Runs the security rules on both surfaces and keeps only the new findings, so that a poisoned addition fails. */
export function screenNewText(comparison: Comparison, ledger: Ledger): void {
  const { before, settings, rules, live } = comparison;
  const after = live?.surface ?? comparison.after;
  const screens = rules.filter(screensText);
  const pinned = restoreDescriptions(before, comparison.after);
  if (jsonEqual(declaredPart(pinned), declaredPart(after)) && !after.repeatedKeys) {
    ledger.close(screens, inapplicable('No text is new or changed.'));
    return;
  }
  const [oldContext, newContext] = [surfaceContext(pinned, comparison), surfaceContext(after, comparison)];
  const keyOf = (outcome: Outcome): string => {
    const text = outcome.kind === 'finding' ? (outcome.span?.text ?? outcome.message) : '';
    return (
      placeKey(outcome) +
      masked({ instructions: normaliseProse(live?.redactor.text(text) ?? text) }, settings).instructions
    );
  };
  for (const rule of screens) {
    if (rule.kind !== 'surface') continue;
    ledger.run(rule, () => {
      const outcomes = rule.check(newContext);
      const known = new Set(outcomes.length > 0 ? rule.check(oldContext).map(keyOf) : []);
      return outcomes.filter((outcome) => !known.has(keyOf(outcome)));
    });
  }
}

function declaredPart({ serverInfo, instructions, tools, prompts, resources, resourceTemplates }: Surface): JsonObject {
  return lockfileOf({ serverInfo, instructions, tools, prompts, resources, resourceTemplates });
}
