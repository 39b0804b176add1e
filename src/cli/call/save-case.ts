import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { InputError } from '../../core/errors.js';
import { decodeText, displayPath, readBytes, writeFileAtomic } from '../../core/files.js';
import { isObject, type JsonObject, mapStrings } from '../../core/json.js';
import type { Redactor } from '../../core/redact.js';
import { clip } from '../../core/text.js';
import { escapeVariables } from '../../input/env.js';
import type { SchemaValidator } from '../../json-schema/validate.js';
import { type CallRequest, type CallResult, describeCall, succeeded } from '../../session/call.js';
import { escapeReferences } from '../../suites/variables.js';
import { withSuite } from './insert-suite.js';

interface Observed {
  readonly request: CallRequest;
  readonly call: CallResult;
  readonly outputSchema: unknown;
  readonly validator: SchemaValidator;
  readonly redactor: Redactor;
}

/** The expectations to save: what this call showed, as far as it is likely to hold on the next run too. */
function expectationsOf({ request, call, outputSchema, validator }: Observed): JsonObject | undefined {
  const { outcome, error, result } = call;
  // The code for a missing resource differs between the eras, and a case runs in each.
  if (outcome === 'error' && request.kind === 'resource') return { refused: true };
  if (outcome === 'error') return { protocol_error_code: error?.code };
  if (outcome !== 'result') throw new InputError(`no case was saved, because none passes on ${describeCall(call)}`);
  if (request.kind !== 'tool') return undefined;
  if (!succeeded(call)) return { tool_is_error: true };
  const fits = isObject(outputSchema) && validator.validate(outputSchema, result?.structuredContent).kind === 'valid';
  return { tool_is_error: false, ...(fits && { output_matches_schema: true }) };
}

function suiteOf(observed: Observed): JsonObject {
  const { request, call, redactor } = observed;
  const { kind, name, args = {} } = request;
  if (!isObject(args)) throw new InputError("no case was saved, because a case's arguments must be a JSON object");
  const flow = stringify(args, { collectionStyle: 'flow', lineWidth: 0 }).trim();
  if (redactor.text(`${name} ${flow}`) !== `${name} ${flow}`) {
    throw new InputError('no case was saved, because its arguments hold a secret', {
      hint: 'Write the case by hand, with "${NAME}" in place of the secret.',
    });
  }
  const hasArguments = Object.keys(args).length > 0;
  const asked = `${name} ${hasArguments ? `with ${flow}` : ''}`.replace(/["'{}$*?]/g, '').replace(/\s+/g, ' ');
  const title = `${clip(asked.trim(), 80)} ${succeeded(call) ? 'succeeds' : 'is refused'}`;
  const literal = <Value>(value: Value): Value => escapeVariables(mapStrings(value, escapeReferences));
  const saved = { name: title, args: hasArguments ? literal(args) : undefined, expect: expectationsOf(observed) };
  return { [kind]: kind === 'resource' ? literal(name) : escapeVariables(name), cases: [saved] };
}

/** A config that does not exist yet is started with `suites`, since a bare list would be no config. */
export function saveCase(path: string, observed: Observed, isConfig: boolean): void {
  const name = displayPath(path);
  const bytes = existsSync(path) ? readBytes(path) : Buffer.from(isConfig ? 'suites:\n' : '');
  const text = withSuite(decodeText(bytes, name), suiteOf(observed), name);
  writeFileAtomic(path, bytes.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}
