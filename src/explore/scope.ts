import { LIMITS } from '../core/limits.js';
import type { ToolBan } from '../core/target.js';
import { matchesPattern } from '../core/text.js';
import { isReadOnlyTool } from '../core/tool-effect.js';
import type { SchemaValidator } from '../json-schema/validate.js';
import type { Permission } from '../protocol/connection.js';
import { objectionTo } from '../protocol/gate.js';
import { requiresTask, runsTasks } from '../session/task.js';
import { allDeclarations, type Declaration, isBulky, type Surface } from '../surface/surface.js';
import { dialectOf } from './dialect.js';
import { Operation, uriOf } from './operation.js';
import type { Coverage, Obstacle } from './record.js';

const MAX_RESOURCES = 20;

/** Which tools may be called. */
export interface Scope {
  /** Patterns of the tools that the user allows beside those that only read. */
  readonly tools: readonly string[];
  readonly neverCall: readonly ToolBan[];
}

export function permissionFor(name: string, { tools }: Scope): Permission {
  return tools.some((pattern) => matchesPattern(name, pattern)) ? 'named' : 'read-only';
}

function obstacleTo({ name, value }: Declaration, scope: Scope, surface: Surface): Obstacle | undefined {
  if (objectionTo({ name, permission: 'named' }, undefined, scope.neverCall)) return 'never-call';
  if (permissionFor(name, scope) !== 'named' && !isReadOnlyTool(value)) return 'not-allowed';
  return requiresTask(value) && !runsTasks(surface.capabilities) ? 'task' : undefined;
}

/** A web address is for the client to fetch, and media or archives can be of any size. */
function isCheapToRead(resource: Declaration): boolean {
  return /^(?!https?:)[a-z][\w+.-]*:/i.test(uriOf(resource)) && !isBulky(resource);
}

/** What may be called, and why each other tool may not. */
export function selectOperations(
  surface: Surface,
  scope: Scope,
  validator: SchemaValidator,
): { operations: Operation[]; leftOut: Coverage[] } {
  const operations: Operation[] = [];
  const leftOut: Coverage[] = [];
  const counts = { tool: 0, prompt: 0, resource: 0, template: 0 };
  const seen = new Set<string>();
  const dialect = dialectOf(surface);
  for (const subject of allDeclarations(surface)) {
    const { kind, name, value } = subject;
    const key = `${kind} ${name} ${uriOf(subject)}`;
    if (
      seen.has(key) ||
      (kind === 'tool' || kind === 'prompt' ? typeof value.name !== 'string' : !isCheapToRead(subject))
    )
      continue;
    seen.add(key);
    const isFull = counts[kind] >= (kind === 'resource' ? MAX_RESOURCES : LIMITS.exploredOperations);
    const obstacle = isFull ? 'limit' : kind === 'tool' ? obstacleTo(subject, scope, surface) : undefined;
    if (obstacle) {
      if (kind === 'tool') leftOut.push({ subject, obstacle });
      continue;
    }
    counts[kind]++;
    operations.push(
      new Operation(subject, kind === 'tool' ? permissionFor(name, scope) : 'read-only', validator, dialect),
    );
  }
  return { operations, leftOut };
}
