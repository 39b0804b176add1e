import { asString, dig, entriesOf, isObject, type JsonObject } from '../core/json.js';
import type { Client } from './client.js';
import { META } from './constants.js';

const NAMED_BY: Readonly<Record<string, string>> = {
  'tools/call': 'name',
  'prompts/get': 'name',
  'resources/read': 'uri',
  'tasks/get': 'taskId',
  'tasks/update': 'taskId',
  'tasks/cancel': 'taskId',
};
const HEADER_TOKEN = /^[!#$%&'*+.^_`|~\w-]+$/;

/** What every request of the stateless era carries in `_meta`. */
export function statelessMeta(version: string, { info, capabilities }: Client): JsonObject {
  return {
    [META.protocolVersion]: version,
    [META.clientInfo]: info,
    [META.clientCapabilities]: capabilities,
  };
}

/** The headers that mirror a request's body. `tool` is the declaration of the tool that it calls, if any. */
export function mirrorHeaders(method: string, params: JsonObject | undefined, tool?: unknown): Record<string, string> {
  const version = asString(dig(params, '_meta', META.protocolVersion));
  const name = asString(dig(params, NAMED_BY[method] ?? ''));
  return {
    ...(version !== undefined && { 'MCP-Protocol-Version': version }),
    'Mcp-Method': method,
    ...(name !== undefined && { 'Mcp-Name': headerValue(name) }),
    ...Object.fromEntries(parameterHeaders(dig(tool, 'inputSchema'), params?.arguments)),
  };
}

function parameterHeaders(schema: unknown, values: unknown): [string, string][] {
  if (!isObject(values)) return [];
  return entriesOf(dig(schema, 'properties')).flatMap(([key, property]): [string, string][] => {
    const value = dig(values, key);
    if (typeof value === 'object' || value === undefined) return parameterHeaders(property, value);
    const name = asString(dig(property, 'x-mcp-header'));
    return name !== undefined && HEADER_TOKEN.test(name) ? [[`Mcp-Param-${name}`, headerValue(String(value))]] : [];
  });
}

function headerValue(text: string): string {
  const isPlain = /^[\x20-\x7e]+$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
