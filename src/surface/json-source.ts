import { endOfString } from '../core/json-size.js';
import type { Quote, SourceLocation } from '../core/report.js';
import { LineIndex } from '../input/line-index.js';

/** A range of a decoded string, in UTF-16 code units. */
export interface TextRange {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface SourcePlace {
  readonly source: SourceLocation;
  readonly line: Quote;
}

/** The offsets of a member's key, or of an item itself, and of its value. */
interface Member {
  readonly head: number;
  readonly value: number;
}

const SHOWN_AROUND = 60;
const SHOWN_MATCH = 240;

/** Finds places in JSON text. Only the containers on the way to a place are indexed, and each of them once. */
export class JsonSource {
  private readonly membersAt = new Map<number, Map<string, Member>>();
  private lines: LineIndex | undefined;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {}

  /** The place of `path`, or of its nearest ancestor that exists; within it, of `span` if that text stands there. */
  locate(path: readonly string[], span?: TextRange): SourcePlace {
    const root = this.skipSpace(0);
    let member: Member = { head: root, value: root };
    for (const key of path) {
      const child = this.members(member.value).get(key);
      if (!child) break;
      member = child;
    }
    const holder = span && [member.value, member.head].find((offset) => this.isString(offset, span.text));
    if (span && holder !== undefined) {
      const start = this.skipUnits(holder + 1, span.start);
      return this.place(start, this.skipUnits(start, span.end - span.start));
    }
    // A bare `{` would tell a reader nothing, so an object in an array is shown by its name.
    const named = member.head === member.value ? this.members(member.value).get('name') : undefined;
    if (named) return this.place(named.head, this.tokenEnd(named.value));
    const isContainer = '{['.includes(this.text.charAt(member.value));
    return this.place(member.head, this.tokenEnd(isContainer ? member.head : member.value));
  }

  private place(start: number, end: number): SourcePlace {
    this.lines ??= new LineIndex(this.file, this.text);
    const source = this.lines.at(start);
    const lineStart = start - source.column + 1;
    const lineEnd = this.lines.endOf(source.line);
    const matchEnd = this.wholeCharacter(Math.min(end, lineEnd, start + SHOWN_MATCH));
    const from = this.wholeCharacter(Math.max(lineStart, start - SHOWN_AROUND));
    const to = matchEnd < end ? matchEnd : this.wholeCharacter(Math.min(lineEnd, end + SHOWN_AROUND));
    const line = {
      before: `${from > lineStart ? '…' : ''}${this.text.slice(from, start)}`,
      match: this.text.slice(start, matchEnd),
      after: `${this.text.slice(matchEnd, to)}${to < lineEnd ? '…' : ''}`,
    };
    return { source, line };
  }

  private wholeCharacter(offset: number): number {
    return /[\udc00-\udfff]/.test(this.text.charAt(offset)) ? offset - 1 : offset;
  }

  /** The end of the string, number, literal or bracket that starts at `offset`. */
  private tokenEnd(offset: number): number {
    if (this.text[offset] === '"') return endOfString(this.text, offset) + 1;
    return offset + Math.max(1, this.text.slice(offset).search(/[^\w.+-]|$/));
  }

  private stringAt(offset: number): string {
    return JSON.parse(this.text.slice(offset, this.tokenEnd(offset)));
  }

  private isString(offset: number, expected: string): boolean {
    return this.text[offset] === '"' && this.stringAt(offset) === expected;
  }

  /** The raw offset that lies `count` decoded code units further into a string. */
  private skipUnits(offset: number, count: number): number {
    let position = offset;
    for (let unit = 0; unit < count; unit++) {
      if (this.text[position] !== '\\') position += 1;
      else position += this.text[position + 1] === 'u' ? 6 : 2;
    }
    return position;
  }

  private members(start: number): Map<string, Member> {
    const known = this.membersAt.get(start);
    if (known) return known;
    const members = new Map<string, Member>();
    for (const head of this.headsIn(start)) {
      const hasKey = this.text[start] === '{';
      const value = hasKey ? this.skipSpace(this.text.indexOf(':', this.tokenEnd(head)) + 1) : head;
      members.set(hasKey ? this.stringAt(head) : `${members.size}`, { head, value });
    }
    this.membersAt.set(start, members);
    return members;
  }

  /** Where each member or item of a container starts. The text is valid JSON, so what they hold is skipped unparsed. */
  private headsIn(start: number): number[] {
    const { text } = this;
    const first = this.skipSpace(start + 1);
    if (!'{['.includes(text.charAt(start)) || '}]'.includes(text.charAt(first))) return [];
    const heads = [first];
    for (let index = first, depth = 1; depth > 0 && index < text.length; index++) {
      const character = text[index];
      if (character === '"') index = endOfString(text, index);
      else if (character === '{' || character === '[') depth++;
      else if (character === '}' || character === ']') depth--;
      else if (character === ',' && depth === 1) heads.push(this.skipSpace(index + 1));
    }
    return heads;
  }

  private skipSpace(offset: number): number {
    return offset + this.text.slice(offset).search(/\S|$/);
  }
}
