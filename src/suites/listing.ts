import { asString, type JsonObject } from '../core/json.js';
import { clip, isTypoOf, nearest } from '../core/text.js';
import { declarationsOf, type Surface } from '../surface/surface.js';
import type { Verdict } from './record.js';
import type { Callee } from './suite.js';

/** What one listing holds, by the names that a suite uses. */
export class Listing {
  private readonly byKind = new Map<Callee['kind'], Map<string, JsonObject>>();

  constructor(private readonly surface: Surface) {}

  find({ kind, name }: Callee): JsonObject | undefined {
    return this.declarations(kind).get(name);
  }

  /** A list that broke off may hold the name further on. */
  isWhole(kind: Callee['kind']): boolean {
    return !this.surface.gaps?.some((gap) => gap.kind === kind);
  }

  /** A resource may come from a template. */
  lacks(callee: Callee): boolean {
    return callee.kind !== 'resource' && this.isWhole(callee.kind) && !this.find(callee);
  }

  looksMisspelt(callee: Callee): boolean {
    const closest = this.nearestTo(callee);
    return closest !== undefined && isTypoOf(callee.name, closest);
  }

  missing(callee: Callee): Verdict {
    const { kind, name } = callee;
    const closest = this.nearestTo(callee);
    const others = closest === undefined ? `it lists no ${kind}s at all` : `the nearest is "${clip(closest, 128)}"`;
    return {
      status: 'broken',
      statement: `the server lists no ${kind} "${name}"; ${others}`,
      expected: name,
      actual: closest,
    };
  }

  private nearestTo({ kind, name }: Callee): string | undefined {
    return nearest(name, this.declarations(kind).keys());
  }

  private declarations(kind: Callee['kind']): Map<string, JsonObject> {
    const keyed = (): [string, JsonObject][] =>
      declarationsOf(this.surface, kind).map(({ name, value }) => [
        (kind === 'resource' && asString(value.uri)) || name,
        value,
      ]);
    const declarations = this.byKind.get(kind) ?? new Map(keyed());
    this.byKind.set(kind, declarations);
    return declarations;
  }
}
