import { wordsOf } from '../core/text.js';
import type { Operation } from './operation.js';
import { hasType, type Parameter } from './parameters.js';
import { remarkOn, valuesDescribed } from './prose.js';
import { csv, SAMPLE_COLUMN, SAMPLE_TEXT } from './sample-files.js';

/** What a parameter's name or description says about the values that make sense for it. */
interface Meaning {
  /** Tested on the name's words, joined by spaces. */
  readonly name: RegExp;
  readonly description?: RegExp;
  /** Those that the schema refuses are dropped. */
  readonly values: readonly unknown[];
  /** `code` is parsed by the tool, so a parser's error is a fair answer. `wait` makes the tool take that long. */
  readonly sort?: 'code' | 'wait' | 'cursor' | 'size';
}

const SQL: Meaning = {
  name: /\bsql\b|^statement$/,
  description: /\b(?:SQL|SELECT)\b/,
  values: ['SELECT 1'],
  sort: 'code',
};

/** The first that fits is taken, by name before by description. */
const MEANINGS: readonly Meaning[] = [
  SQL,
  { name: /\bregexp?$/, description: /\bregular expression|\bregexp?\b/i, values: ['a', '.'], sort: 'code' },
  { name: /\bglob$/, description: /\bglob\b/i, values: ['*'], sort: 'code' },
  { name: /^pattern$/, values: ['a', '*'], sort: 'code' },
  { name: /\b(?:expression|expr|formula|equation)$/, values: ['1 + 2', 'x + 1'], sort: 'code' },
  { name: /\b(?:json ?path|jq|xpath|selector)$/, values: ['$', '.', 'p'], sort: 'code' },
  { name: /\bjson\b/, description: /\bJSON\b/, values: ['{"a":1}', '[1,2]'], sort: 'code' },
  { name: /\bcsv\b/, description: /\bCSV (?:content|data|string|text)/, values: [csv(SAMPLE_TEXT)], sort: 'code' },
  {
    name: /\b(?:xml|html)\b/,
    description: /\b(?:XML|HTML) (?:content|string|text)/,
    values: ['<p>a</p>'],
    sort: 'code',
  },
  {
    name: /\b(?:yaml|toml|markdown)\b/,
    description: /\b(?:YAML|TOML) (?:content|string|text)/,
    values: ['a: 1', 'a = 1'],
    sort: 'code',
  },
  { name: /\bjwt\b/, description: /\bJWT\b/, values: ['eyJhbGciOiJub25lIn0.e30.'], sort: 'code' },
  { name: /^(?:code|snippet|source code)$/, values: ['1'], sort: 'code' },
  { name: /\bcron\b/, description: /\bcron\b/i, values: ['0 0 1 1 *'], sort: 'code' },
  // What is created has to outlast the calls that read it back.
  { name: /\b(?:ttl|time to live|lifetime|expires? (?:in|after))\b/, values: [60_000, 3600, 60] },
  { name: /^(?:duration|delay|sleep|wait|seconds|secs|ms|milliseconds)\b/, values: [0, 1], sort: 'wait' },
  { name: /\b(?:cursor|(?:page|next|continuation|pagination) token)$|^after$/, values: [], sort: 'cursor' },
  { name: /\b(?:limit|per page|page size|max \w+|top k|count|first)$/, values: [100, 10, 5], sort: 'size' },
  { name: /^(?:offset|skip|start)$|\b(?:index|idx)$/, values: [0, 1] },
  { name: /\b(?:columns?|cols?|fields?|headers?)(?: name)?$|^(?:group|sort|order) by$/, values: [SAMPLE_COLUMN, 'A'] },
  { name: /\b(?:time ?zone|tz)$/, description: /\bIANA\b/, values: ['UTC', 'Europe/London'] },
  {
    name: /\b(?:end|to|until|due)\b.*\b(?:date|time|timestamp)$|^until$/,
    values: ['2030-01-03', '2030-01-03T04:05:06Z', '13:30'],
  },
  {
    name: /\b(?:timestamp|date ?time|since)$| at$/,
    description: /\bISO.?8601\b/i,
    values: ['2020-01-02T03:04:05Z', '2020-01-02', 1_577_934_245],
  },
  {
    name: /\b(?:date|day|birthday|deadline|due)$/,
    description: /\bYYYY-MM-DD\b|\binvalid date\b/i,
    values: ['2020-01-02', '2020-01-02T03:04:05Z', 2],
  },
  { name: /\btime$/, description: /\bHH:MM\b/i, values: ['12:30', '2020-01-02T03:04:05Z'] },
  { name: /\byear$/, values: [2020, '2020'] },
  { name: /\be?mail(?: address)?$|^recipients?$/, values: ['mcpward@example.invalid'] },
  {
    name: /\b(?:revision|rev|ref|commit|commits|commitish|branch|upstream|target)$/,
    description: /\bcommit (?:hash|ref)/i,
    values: ['HEAD', 'main', 'master'],
  },
  { name: /^branch type$/, values: ['local'] },
  { name: /\bunits?$/, values: ['meter', 'm', 'celsius'] },
  { name: /^(?:end|stop|max|upper|right|bottom)\b/, values: [2] },
  { name: /\bcurrency\b/, values: ['USD', 'EUR'] },
  { name: /\bcountry(?: code)?$/, values: ['US', 'France'] },
  { name: /\b(?:lang|language|locale)$/, values: ['en', 'en-US', 'python'] },
  { name: /\b(?:city|location|place)$/, values: ['London', 'New York'] },
  { name: /\b(?:lat|latitude|lon|lng|longitude)$/, values: [45, '45'] },
  { name: /\bcolou?rs?$/, description: /\bcolou?r\b/i, values: ['#336699', 'blue', '336699'] },
  { name: /\b(?:version|semver)$/, description: /\bsemver\b|\bsemantic version/i, values: ['1.0.0'] },
  { name: /\bencoding$/, values: ['utf-8'] },
  { name: /\bbase ?64\b/, description: /\bbase.?64\b/i, values: ['ZXhhbXBsZQ=='], sort: 'code' },
  { name: /\brange$/, description: /\bcell range\b/, values: ['A1:B3', 'A1'] },
  { name: /\bcell$/, description: /\bcell\b/, values: ['A1', 'E6', 'A1:B3'] },
  {
    name: /\b(?:digits|number|num)$/,
    description: /\b(?:digits?|numeric|numbers?|integer|int|float)\b/i,
    values: ['1', '10'],
  },
  { name: /\bmatri(?:x|ces)\b/, values: ['[[1,2],[3,4]]'], sort: 'code' },
];

/** Names that leave it to the description, or to the tool's name, to say what a value is. */
const VAGUE_NAME = /^(?:input|value|text|data|content|string|str|expression|expr|token|source)(?: ?\w)?$/;

export function meaningOf({ name, description }: Parameter, operation: Operation): Meaning | undefined {
  const words = wordsOf(name.slice(0, 128)).join(' ');
  if (words === 'query' && SQL.description?.test(operation.purpose)) return SQL;
  return (
    MEANINGS.find((meaning) => meaning.name.test(words)) ??
    MEANINGS.find((meaning) => meaning.description?.test(description))
  );
}

export function isSql(parameter: Parameter, operation: Operation): boolean {
  return meaningOf(parameter, operation) === SQL;
}

/** Values of the kinds that a text speaks of, such as a date or JSON. */
export function valuesSpokenOf(text: string): unknown[] {
  return MEANINGS.filter(({ description }) => description?.test(text)).flatMap(({ values }) => values);
}

/** The values that a parameter's declaration suggests, the most promising first. */
export function valuesMeantFor(parameter: Parameter, operation: Operation): unknown[] {
  const { name, description, examples } = parameter;
  const texts = valuesDescribed(description || remarkOn(name, operation.description));
  const described = hasType(parameter, 'number', 'integer') ? texts.map(Number).filter(Number.isFinite) : texts;
  const spoken = valuesSpokenOf(description);
  const own = meaningOf(parameter, operation)?.values ?? [];
  if (!VAGUE_NAME.test(wordsOf(name.slice(0, 128)).join(' '))) return [...examples, ...described, ...own, ...spoken];
  const ofTool = MEANINGS.filter((each) => each.description && operation.words.some((word) => each.name.test(word)));
  return [...examples, ...described, ...spoken, ...ofTool.flatMap(({ values }) => values), ...own];
}
