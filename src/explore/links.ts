import { asString, dig, isObject } from '../core/json.js';
import { preview } from '../core/text.js';
import { describeCall } from '../session/call.js';
import { allDeclarations, type Declaration, isBulky, type Surface } from '../surface/surface.js';
import { blocksOf, isShutOut, jsonPathOf, obstacleOf, type Path } from './answer.js';
import type { Explorer } from './explorer.js';
import { type Call, phraseOf } from './input.js';
import { Operation, uriOf } from './operation.js';
import { BARE_ADDRESS } from './roles.js';
import { variable } from './scenario.js';

const MAX_PER_TOOL = 3;
/** A client may open these itself, or hand them to another program. */
const COMMON_SCHEME =
  /^(?:file|data|blob|mailto|tel|sms|geo|s?ftps?|wss?|git|ssh|s3|gs|smb|ipfs|urn|doi|vscode[\w-]*|cursor|obsidian|slack|spotify)$/;

interface Link {
  readonly path: Path;
  readonly resource: Declaration;
}

function schemeOf(uri: string): string | undefined {
  return /^[a-z][\w+.-]*(?=:)/i.exec(uri)?.[0].toLowerCase();
}

/** Whether only the server can read it. It is never asked for what may be an address elsewhere. */
function isServersOwn(uri: string, surface: Surface): boolean {
  const scheme = schemeOf(uri);
  if (!scheme || /^https?$/.test(scheme) || BARE_ADDRESS.test(uri.replace(/^[^/]*\/\/(?:[^/]*@)?/, ''))) return false;
  // A server that lists some files may still leave others for the client to open.
  const templates = allDeclarations(surface).filter(({ kind }) => kind === 'template');
  return !COMMON_SCHEME.test(scheme) || templates.some((each) => uri.startsWith(uriOf(each).split('{', 1)[0] || '\0'));
}

function linksIn(call: Call, surface: Surface): Link[] {
  return blocksOf(call)
    .filter(({ block }) => dig(block, 'type') === 'resource_link')
    .slice(0, MAX_PER_TOOL)
    .flatMap(({ path, block }) => {
      const name = asString(dig(block, 'uri')) ?? '';
      const resource = { kind: 'resource', name, index: 0, value: isObject(block) ? block : {} } as const;
      return isServersOwn(name, surface) && !isBulky(resource) ? [{ path, resource }] : [];
    });
}

/** Reads the first resources that a tool's results link to, and records one that a second try cannot read either. */
export async function followLinks(explorer: Explorer, call: Call): Promise<void> {
  const { operation } = call.input;
  const { linksRead } = explorer.historyOf(operation);
  const readingOf = (resource: Declaration): Operation =>
    new Operation(resource, 'read-only', operation.validator, operation.dialect);

  for (const { path, resource } of linksIn(call, explorer.options.session.surface)) {
    if (linksRead.has(resource.name) || linksRead.size === MAX_PER_TOOL) continue;
    if (explorer.hasObserved(operation, 'dead-link')) return;
    linksRead.add(resource.name);
    const failureToRead = async (): Promise<string | undefined> => {
      const read = await explorer.caller.send(readingOf(resource).request({}), { timeoutMs: explorer.patienceMs });
      const isDead = read && (read.outcome === 'crash' || (read.error && !isShutOut(obstacleOf(read))));
      return isDead ? describeCall(read) : undefined;
    };
    explorer.checked.add('dead-link');
    if (!(await failureToRead())) continue;
    // What it links to may still be being written.
    await explorer.caller.pause(250);
    const failure = await failureToRead();
    if (!failure) continue;
    const captured = readingOf({ ...resource, value: { uri: variable('link') } });
    const steps = [
      { input: call.input, expect: 'success', capture: { link: jsonPathOf([...path, 'uri']) } },
      { input: { operation: captured, kind: 'valid', args: {}, uses: [] }, expect: 'success' },
    ] as const;
    const account = `${phraseOf(call.input)} got a link to ${preview(resource.name, 120)}, and reading that got ${failure}`;
    const name = `${operation.subject.name} links to what can be read`;
    explorer.observations.push({ ...explorer.reproduce(call, account, steps, { name }), symptom: 'dead-link' });
  }
}
