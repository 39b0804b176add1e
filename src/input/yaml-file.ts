import {
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type YAMLMap,
} from 'yaml';
import { InputError, messageOf } from '../core/errors.js';
import { displayPath, readTextFile } from '../core/files.js';
import { nestsDeeperThan } from '../core/json.js';
import { LIMITS, mebibytes } from '../core/limits.js';
import type { SourceLocation } from '../core/report.js';
import { clip, preview } from '../core/text.js';

export type KeyPath = readonly PropertyKey[];

/** Where the parser's own message speaks to programmers. */
const PLAIN_WORDS: Partial<Record<ErrorCode, string>> = {
  MULTIPLE_DOCS: 'a second document starts here; remove the `---`',
  RESOURCE_EXHAUSTION: 'values nest too deeply',
};

/** What one value takes in memory beside its text, roughly. */
const BYTES_PER_VALUE = 64;

/** The usual causes of an error on a line, which the parser cannot name. */
function hintFor(line: string): string | undefined {
  if (line.includes('\u00a0')) return 'The line has a no-break space, as text from a web page may. Use plain spaces.';
  if (/"[^"]*\\[^"\\/nrtu][^"]*"/.test(line)) return 'Put single quotes around a value that holds a backslash.';
  const unquoted = line.replace(/"[^"]*"|'[^']*'/g, '');
  if (/\$\{|[\s[,][@*!]/.test(unquoted))
    return 'Put quotes around a value that holds ${NAME}, or that starts with @, * or !.';
  if (/[{,] *\$[^\s:]*\[/.test(unquoted) || /\{.*: \$\S*\[/.test(unquoted))
    return 'Within { }, put quotes around a path that holds [ ].';
  return /^[^{[#]*: [^{[#]*: /.test(unquoted) ? 'Put quotes around a value that holds a colon.' : undefined;
}

/** The parser holds over a hundred bytes for each token and line, so a few megabytes of them would fill the heap. */
function refuseTooManyTokens(text: string, path: string): void {
  if (text.length * 2 <= LIMITS.yamlTokens) return;
  let count = 0;
  for (const token of new Lexer().lex(text)) {
    count++;
    for (let at = token.indexOf('\n', 2); at >= 0; at = token.indexOf('\n', at + 1)) count++;
    if (count > LIMITS.yamlTokens) {
      throw new InputError(`${displayPath(path)} has more than the limit of ${LIMITS.yamlTokens} YAML tokens`, {
        hint: 'Split it into several files.',
      });
    }
  }
}

/** A parsed YAML or JSON file that can say where each of its values stands. */
export class YamlFile {
  readonly value: unknown;
  private readonly lines = new LineCounter();
  private readonly root: unknown;
  private readonly name: string;
  private readonly pairsByKey = new Map<YAMLMap, Map<string, Pair>>();

  constructor(
    readonly path: string,
    private readonly text: string = readTextFile(path),
  ) {
    this.name = displayPath(path);
    refuseTooManyTokens(text, path);
    const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;
    const document = parseDocument(text, { ...options, lineCounter: this.lines });
    // The parser only warns of a tag that it does not know, and reads `!not draft` as `draft`.
    const [problem] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    if (problem) throw this.invalid(PLAIN_WORDS[problem.code] ?? problem.message, problem.pos[0]);
    this.root = document.contents;
    this.link();
    try {
      this.value = document.toJS();
    } catch (error) {
      throw this.invalid(messageOf(error), 0);
    }
    if (nestsDeeperThan(this.value, LIMITS.nestingDepth)) {
      throw new InputError(`values nest deeper than ${LIMITS.nestingDepth} levels`, { source: this.at(0) });
    }
  }

  /** The place of the key or list item at `path`, or of its nearest ancestor that exists. */
  locate(path: KeyPath): SourceLocation {
    return this.at(offsetOf(this.find(path).place));
  }

  /** A plain scalar as it was typed: `1.10` and `0123` lose digits as numbers. */
  typedText(path: KeyPath): string | undefined {
    const { value } = this.find(path);
    return isScalar(value) ? value.source : undefined;
  }

  private at(offset: number): SourceLocation {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.name, line: Math.max(line, 1), column: Math.max(col, 1) };
  }

  private invalid(cause: string, offset: number): InputError {
    const source = this.at(offset);
    const line = this.text.split('\n')[source.line - 1] ?? '';
    const plainCause = /^(?:<{7}|={7}|>{7})/.test(line) ? 'a merge conflict is unresolved' : cause;
    return new InputError(`invalid YAML: ${plainCause}`, { source, hint: hintFor(clip(line, 1000)) });
  }

  /**
   * Replaces each alias with its anchor's node and indexes each map's keys, in one pass. The library takes quadratic
   * time both to resolve aliases and to find repeated keys.
   */
  private link(): void {
    const anchors = new Map<string, { node: Node; size: number }>();
    let size = 0;
    let repeatedSize = 0;
    const linked = (node: unknown): unknown => {
      if (isAlias(node)) {
        const anchor = anchors.get(node.source);
        if (!anchor) throw this.invalid(`no anchor &${node.source} is complete before this alias`, offsetOf(node));
        size += anchor.size;
        repeatedSize += anchor.size;
        if (repeatedSize <= LIMITS.fileBytes) return anchor.node;
        throw this.invalid(`aliases expand past the limit of ${mebibytes(LIMITS.fileBytes)}`, offsetOf(node));
      }
      const sizeBefore = size;
      size += BYTES_PER_VALUE + (isScalar(node) ? (node.source?.length ?? 0) : 0);
      if (isSeq(node)) node.items = node.items.map(linked);
      if (isMap(node)) {
        for (const pair of node.items) {
          pair.key = linked(pair.key);
          pair.value = linked(pair.value);
        }
        this.indexKeys(node);
      }
      if (isNode(node) && node.anchor) anchors.set(node.anchor, { node, size: size - sizeBefore });
      return node;
    };
    linked(this.root);
  }

  private indexKeys(map: YAMLMap): void {
    const own = new Map<string, Pair>();
    const bases: unknown[] = [];
    for (const pair of map.items) {
      const { key, value } = pair;
      if (!isScalar(key)) continue;
      const name = String(key.value);
      if (key.source === '<<') bases.push(...(isSeq(value) ? value.items : [value]));
      else if (own.has(name)) throw this.invalid(`the key ${preview(name)} is repeated`, offsetOf(key));
      else own.set(name, pair);
    }
    // A map's own keys win over merged ones, and an earlier merge over a later one.
    const pairsOf = (base: unknown): [string, Pair][] => [...((isMap(base) && this.pairsByKey.get(base)) || [])];
    this.pairsByKey.set(map, bases.length > 0 ? new Map([...bases.reverse().flatMap(pairsOf), ...own]) : own);
  }

  private find(path: KeyPath): { place: unknown; value?: unknown } {
    let found = { place: this.root, value: this.root };
    for (const key of path) {
      const parent = found.value;
      const pair = isMap(parent) ? this.pairsByKey.get(parent)?.get(String(key)) : undefined;
      const place = isSeq(parent) ? parent.items[Number(key)] : pair?.key;
      if (!place) return { place: found.place };
      found = { place, value: pair ? pair.value : place };
    }
    return found;
  }
}

function offsetOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}
