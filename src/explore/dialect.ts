import { asString, dig, jsonEqual } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { type Surface, toolsOf } from '../surface/surface.js';
import { endingsSpokenOf } from './sample-files.js';
import { stemsOf } from './words.js';

/** What a server's tools have in common, which helps to read each one's declaration. */
export interface Dialect {
  /** A word with which every name starts, as in `git_status` and `git_log`, and which so tells none apart. */
  readonly prefix?: string;
  /** The kinds of thing that it has tools to get or to list. */
  readonly things: ReadonlySet<string>;
  /** The ending of the type of file that the server is about, if there is one. */
  readonly ending?: string;
  /** Before 2025-06-18 an `outputSchema` promises nothing, since results have no structured content. */
  readonly hasOutputSchemas: boolean;
  /** Some tools are only for an app's view to call, so others may wait for a view that the runner does not show. */
  readonly talksToView: boolean;
}

/** A type that this share of the tools name is what the server is about. */
const MAIN_TYPE_SHARE = 0.25;
const GENERAL_TYPES = ['.json', '.md'];

export function dialectOf(surface: Surface): Dialect {
  const tools = toolsOf({ tools: surface.tools?.slice(0, LIMITS.exploredOperations) });
  const names = tools.map(({ name }) => stemsOf(name));
  const [prefix, another] = new Set(names.map(([first]) => first));
  const endings = tools.flatMap(({ value }, index) =>
    endingsSpokenOf(`${names[index]?.join(' ')} ${asString(value.description)?.slice(0, 300)}`),
  );
  const countOf = (ending: string): number => endings.filter((each) => each === ending).length;
  const [main] = [...new Set(endings)]
    .filter((ending) => !GENERAL_TYPES.includes(ending))
    .sort((left, right) => countOf(right) - countOf(left));
  return {
    hasOutputSchemas: String(surface.protocolVersion) >= '2025-06-18',
    talksToView: tools.some(({ value }) => jsonEqual(dig(value, '_meta', 'ui', 'visibility'), ['app'])),
    prefix: tools.length > 2 && another === undefined ? prefix : undefined,
    things: new Set(
      names
        .flatMap((words) => (words.includes('get') || words.includes('list') ? words.slice(-1) : []))
        .filter((word) => !/^(?:count|size|page|line|row|price|total|amount|day|year|limit|score|time)$/.test(word)),
    ),
    ending: main && countOf(main) >= Math.max(3, MAIN_TYPE_SHARE * tools.length) ? main : undefined,
  };
}
