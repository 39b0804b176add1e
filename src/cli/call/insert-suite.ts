import { isMap, isNode, isSeq, type Node, parseDocument, stringify, type ToStringOptions, type YAMLSeq } from 'yaml';
import { InputError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { escapeInvisible } from '../../core/text.js';

/** Adds a suite to the text of a suite file or a config. Only text is inserted, so comments and layout stay. */
export function withSuite(text: string, suite: JsonObject, fileName: string): string {
  const refuse = (cause: string): never => {
    throw new InputError(`no case was saved, because ${cause}`);
  };
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) refuse(`${fileName} is not valid YAML: ${error.message.split('\n')[0]}`);
  const extended =
    document.toJS() === null
      ? insertLines(text, text.length, blockItem(suite, 0))
      : (insertInto(text, document.contents, suite) ?? refuse(`${fileName} holds no list of suites`));
  return parseDocument(extended).errors.length === 0 ? extended : refuse(`it would not fit into ${fileName}`);
}

function insertInto(text: string, root: unknown, suite: JsonObject): string | undefined {
  const list = isMap(root) ? root.get('suites', true) : root;
  if (isSeq(list) && list.flow) return appendToFlowList(text, list, suite);
  if (isSeq(list)) return insertLines(text, endOf(list), blockItem(suite, columnOf(text, list)));
  if (!isMap(root) || root.flow || root.get('suites') !== undefined) return undefined;
  const column = columnOf(text, root);
  const item = blockItem(suite, column + 2);
  // The key may be there with no value yet.
  if (isNode(list)) return insertLines(text, startOf(list), item);
  return insertLines(text, endOf(root), `${' '.repeat(column)}suites:\n${item}`);
}

function appendToFlowList(text: string, list: YAMLSeq, suite: JsonObject): string {
  const last = list.items.at(-1) as Node | undefined;
  const offset = last ? endOf(last) : startOf(list) + 1;
  const item = toYaml(suite, { collectionStyle: 'flow', defaultStringType: 'QUOTE_DOUBLE' }).trim();
  return `${text.slice(0, offset)}${last ? ', ' : ''}${item}${text.slice(offset)}`;
}

function blockItem(suite: JsonObject, column: number): string {
  // An invisible character can be escaped only within quotes.
  const json = JSON.stringify(suite, (_, value) => (typeof value === 'bigint' ? 0 : value));
  const defaultStringType = escapeInvisible(json).includes('\\u') ? 'QUOTE_DOUBLE' : 'PLAIN';
  return toYaml([suite], { defaultStringType }).replace(/^(?=.)/gm, ' '.repeat(column));
}

function toYaml(value: unknown, options: ToStringOptions): string {
  return escapeInvisible(stringify(value, { lineWidth: 0, blockQuote: false, ...options }));
}

/** Puts whole lines at the first start of a line from `offset` on. */
function insertLines(text: string, offset: number, lines: string): string {
  const start = offset === 0 || text[offset - 1] === '\n' ? offset : text.indexOf('\n', offset) + 1 || text.length;
  return text.slice(0, start).replace(/(?<=[^\n])$/, '\n') + lines + text.slice(start);
}

function startOf({ range }: Node): number {
  return range?.[0] ?? 0;
}

function endOf({ range }: Node): number {
  return range?.[1] ?? 0;
}

function columnOf(text: string, node: Node): number {
  return startOf(node) - text.lastIndexOf('\n', startOf(node) - 1) - 1;
}
