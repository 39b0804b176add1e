import type { Settings } from '../../config/settings.js';
import { hasCaseBudget } from '../../suites/suite.js';

const SWITCHES = new Map<string, (settings: Settings) => unknown>([
  ['compliance', ({ checks }) => checks.compliance],
  ['schema', ({ checks }) => checks.schema],
  ['errors', ({ checks }) => checks.errors],
  ['security', ({ checks }) => checks.security],
  ['compat', ({ checks }) => checks.compat],
  ['collision', ({ checks }) => checks.collision],
  ['drift', ({ checks }) => checks.drift],
  ['behavioral', ({ suites }) => suites.length > 0],
  ['coverage', ({ checks }) => checks.coverage],
  ['latency', ({ checks, suites }) => checks.latency ?? hasCaseBudget(suites)],
  ['explore', ({ checks }) => checks.explore],
  ['cost', ({ checks }) => checks.cost],
  ['probe', ({ checks }) => checks.probes],
]);

/** Whether the settings turn a family of rules on, or `undefined` if they have no switch of that name. */
export function isFamilyOn(family: string, settings: Settings): boolean | undefined {
  const read = SWITCHES.get(family);
  return read && Boolean(read(settings));
}
