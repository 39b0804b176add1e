import { FunctionExpressionType, JSONPathEnvironment, JSONPathNode, type JSONPathQuery, jsonpath } from 'json-p3';
import { messageOf } from '../../core/errors.js';
import { dig } from '../../core/json.js';
import { LIMITS } from '../../core/limits.js';
import { toUnitEscape } from '../../core/text.js';
import { type Document, mayBeRounded, parseExact } from '../exact.js';
import { fillText, type Variables } from '../variables.js';
import { isJsonInText, jsonInText, memberOf, PathError, patternTests } from './members.js';
import { compileScriptFilter, type ScriptFilter } from './script-filter.js';
import { isParenthesised, mapFilters } from './tokens.js';

const { NameSelector, FilterSelector } = jsonpath.selectors;
const { FilterExpression, FilterQuery } = jsonpath.expressions;

type Entries = ReturnType<JSONPathEnvironment['entries']>;
type Location = readonly (string | number)[];

/** Where a path that matches nothing went astray. */
export interface DeadEnd {
  /** The name that the failing segment asks for, if it is one. */
  readonly name?: string;
  /** The last value that the path reached. */
  readonly parent: unknown;
  readonly isLast: boolean;
}

/** Selects `json` and `length`, which a value need not have. */
class AddedMemberSelector extends NameSelector {
  override resolve({ value, location, root }: JSONPathNode): JSONPathNode[] {
    const member = memberOf(value, this.name) as JSONPathNode['value'];
    return member === undefined ? [] : [new JSONPathNode(member, [...location, this.name], root)];
  }

  override *lazyResolve(node: JSONPathNode): Generator<JSONPathNode> {
    yield* this.resolve(node);
  }
}

function descends({ token }: jsonpath.JSONPathSegment): boolean {
  return token.kind === jsonpath.TokenKind.DDOT;
}

function addMembers({ segments }: JSONPathQuery): void {
  const visit = (part: unknown): void => {
    if (part instanceof FilterQuery) addMembers(part.path);
    else if (part instanceof FilterExpression) Object.values(part).flat().forEach(visit);
  };
  for (const segment of segments) {
    for (const [index, selector] of segment.selectors.entries()) {
      if (selector instanceof FilterSelector) visit(selector.expression);
      if (!(selector instanceof NameSelector)) continue;
      // `..length` would match every string and array.
      if (selector.name === 'json' || (selector.name === 'length' && !descends(segment))) {
        segment.selectors[index] = new AddedMemberSelector(selector.environment, selector.token, selector.name);
      }
    }
  }
}

/** Makes a value literal between the quotes of a path. */
function quote(text: string): string {
  return [...text]
    .map((each) => (`'"`.includes(each) ? toUnitEscape(each) : JSON.stringify(each).slice(1, -1)))
    .join('');
}

/** RFC 9535, with JavaScript filters and the members `json` and `length`. Each method throws a `PathError`. */
export class Paths extends JSONPathEnvironment {
  private readonly queries = new Map<string, JSONPathQuery>();
  private entersText = false;

  constructor() {
    super({ maxRecursionDepth: 3 * LIMITS.nestingDepth });
    for (const [name, test] of Object.entries(patternTests())) this.register(name, test);
  }

  override entries(object: Parameters<JSONPathEnvironment['entries']>[0]): Entries {
    const json = this.entersText && isJsonInText(object, 'json') ? jsonInText(object) : undefined;
    return json === undefined ? super.entries(object) : ([...super.entries(object), ['json', json]] as Entries);
  }

  /** Compiles a path whose placeholders have been filled in. */
  override compile(path: string): JSONPathQuery {
    const known = this.queries.get(path);
    if (known) return known;
    try {
      const query = super.compile(mapFilters(path, (filter) => this.standardise(filter)));
      addMembers(query);
      this.queries.set(path, query);
      return query;
    } catch (error) {
      throw new PathError(messageOf(error));
    }
  }

  compileWith(path: string, variables: Variables): JSONPathQuery {
    return this.compile(fillText(path, variables, quote));
  }

  /** `..` looks inside text blocks only as a second try: they often repeat `structuredContent`. */
  values(query: JSONPathQuery, document: Document): unknown[] {
    const exactAt = exactReader(document);
    const read = ({ value, location }: JSONPathNode): unknown => (mayBeRounded(value) && exactAt(location)) || value;
    const outsideText = this.walk(query, document.value, false, read);
    return outsideText.length === 0 && query.segments.some(descends)
      ? this.walk(query, document.value, true, read)
      : outsideText;
  }

  /** Where every match stands, those that `..` finds inside text blocks included. */
  locations(query: JSONPathQuery, root: unknown): Location[] {
    return this.walk(query, root, query.segments.some(descends), ({ location }) => location);
  }

  deadEnd({ segments }: JSONPathQuery, root: unknown): DeadEnd {
    const reached = (count: number): unknown[] =>
      this.walk(new jsonpath.JSONPathQuery(this, segments.slice(0, count)), root, false, ({ value }) => value);
    const index = segments.findIndex((_, last) => reached(last + 1).length === 0);
    const segment = segments[index];
    const [selector] = segment && !descends(segment) ? segment.selectors : [];
    const name = selector instanceof NameSelector ? selector.name : undefined;
    return { name, parent: reached(index)[0], isLast: index === segments.length - 1 };
  }

  private walk<Value>(
    query: JSONPathQuery,
    root: unknown,
    entersText: boolean,
    read: (node: JSONPathNode) => Value,
  ): Value[] {
    this.entersText = entersText;
    try {
      const value = root as JSONPathNode['value'];
      // A lazy query holds little of a large result at a time, but is slow to start.
      return query.singularQuery() ? query.query(value).nodes.map(read) : Array.from(query.lazyQuery(value), read);
    } catch (error) {
      throw new PathError(messageOf(error));
    }
  }

  /** A standard filter as it is, and a JavaScript one as the call of a function that interprets it. */
  private standardise(filter: string): string {
    const isJavaScript = isParenthesised(filter);
    const asStandard = valueOrError(() => super.compile(`$[?${filter}]`));
    const script = valueOrError(() => compileScriptFilter(filter, !isJavaScript));
    if (!(script instanceof Error) && (isJavaScript || script.usesJavaScript)) return this.callOf(script);
    if (!(asStandard instanceof Error)) return filter;
    throw isJavaScript && script instanceof Error ? new Error(`the filter ${filter}: ${script.message}`) : asStandard;
  }

  private callOf({ test }: ScriptFilter): string {
    const name = `script_${this.functionRegister.size}`;
    this.register(name, test);
    return `${name}(@, $)`;
  }

  private register(name: string, call: (first: unknown, second: unknown) => boolean): void {
    const { ValueType, LogicalType } = FunctionExpressionType;
    this.functionRegister.set(name, { argTypes: [ValueType, ValueType], returnType: LogicalType, call });
  }
}

function valueOrError<Value>(work: () => Value): Value | Error {
  try {
    return work();
  } catch (error) {
    return error as Error;
  }
}

/** Reads the value at a location again, with its long integers. Each text is parsed once. */
function exactReader({ value, exact }: Document): (location: Location) => unknown {
  const parsed = new Map<unknown, unknown>();
  let root: unknown;
  const step = (parent: unknown, key: string | number): unknown => {
    if (!isJsonInText(parent, key)) return dig(parent, key);
    if (!parsed.has(parent)) parsed.set(parent, jsonInText(parent, parseExact));
    return parsed.get(parent);
  };
  return (location) => {
    root ??= exact?.() ?? value;
    return location.reduce(step, root);
  };
}
