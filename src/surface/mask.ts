import { isObject } from '../core/json.js';
import { preview } from '../core/text.js';
import { allDeclarations, type Surface } from './surface.js';

export const MASK = '[masked]';

/** Members whose strings are syntax or name a key, so that masking them would change what a schema means. */
const SYNTAX = ['type', 'format', 'required', '$ref', '$schema'];

/** Replaces what the regular expressions match in the declared texts. Masking twice is the same as masking once. */
export function maskSurface(surface: Surface, patterns: readonly string[]): Surface {
  if (patterns.length === 0) return surface;
  const expressions = patterns.map((pattern) => new RegExp(pattern, 'gu'));
  const mask = (value: unknown, kept: readonly string[], key = ''): unknown => {
    if (typeof value === 'string') return kept.includes(key) ? value : expressions.reduce(maskText, value);
    if (Array.isArray(value)) return value.map((item) => mask(item, kept, key));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, mask(member, kept, name)]));
  };
  // Tools and prompts are called by name, but a resource's name is often its path.
  const keptWithName = [...SYNTAX, 'name'];
  return {
    ...surface,
    serverInfo: mask(surface.serverInfo, []),
    instructions: mask(surface.instructions, []),
    launch: surface.launch && expressions.reduce(maskText, surface.launch),
    behaviour: surface.behaviour?.map((entry) => ({ ...entry, target: expressions.reduce(maskText, entry.target) })),
    tools: surface.tools?.map((tool) => mask(tool, keptWithName)),
    prompts: surface.prompts?.map((prompt) => mask(prompt, keptWithName)),
    resources: surface.resources?.map((resource) => mask(resource, [])),
    resourceTemplates: surface.resourceTemplates?.map((template) => mask(template, [])),
  };
}

/** Names the server and each declaration whose instructions or description have no word left after masking. */
export function whollyMasked(surface: Surface): string[] {
  const isGone = (text: unknown): boolean =>
    typeof text === 'string' && text.includes(MASK) && !/[\p{L}\p{N}]/u.test(text.replaceAll(MASK, ''));
  const declarations = allDeclarations(surface).filter(({ value }) => isGone(value.description));
  return [
    ...(isGone(surface.instructions) ? ['the server'] : []),
    ...declarations.map(({ kind, name }) => `the ${kind} ${preview(name)}`),
  ];
}

function maskText(text: string, expression: RegExp): string {
  let masked = '';
  let position = 0;
  for (const { 0: match, index } of text.matchAll(expression)) {
    const end = index + match.length;
    const liesInMask = text.slice(Math.max(0, end - MASK.length), index + MASK.length).includes(MASK);
    if (match === '' || liesInMask) continue;
    masked += text.slice(position, index) + MASK;
    position = end;
  }
  return masked + text.slice(position);
}
