import { asArray, dig } from '../core/json.js';
import { preview } from '../core/text.js';
import { CODES } from '../protocol/constants.js';
import { type CallResult, describeCall } from '../session/call.js';
import { obstacleOf } from './answer.js';
import type { Explorer } from './explorer.js';
import { type Operation, uriOf } from './operation.js';
import type { Symptom } from './record.js';
import { completionText } from './scenario.js';
import { stemsOf } from './words.js';

const MAX_ARGUMENTS = 4;
const MAX_VALUES = 3;

function symptomOf(call: CallResult | undefined): Symptom | undefined {
  if (!call) return undefined;
  if (call.outcome === 'timeout') return 'hang';
  if (call.outcome === 'crash' && !call.wasCut) return 'crash';
  return call.error?.code === CODES.internalError && obstacleOf(call) === 'refused' ? 'internal-error' : undefined;
}

/** Asks the server which values a prompt's arguments or a template's variables can take. */
export async function complete(explorer: Explorer, operation: Operation): Promise<void> {
  const { subject } = operation;
  const ref =
    subject.kind === 'prompt'
      ? { type: 'ref/prompt', name: subject.name }
      : { type: 'ref/resource', uri: subject.value.uriTemplate };
  const chosen = new Map<string, string>();
  for (const { name } of operation.parameters.slice(0, MAX_ARGUMENTS)) {
    const args = { ref, argument: { name, value: '' }, context: { arguments: Object.fromEntries(chosen) } };
    const send = (): Promise<CallResult | undefined> =>
      explorer.caller.send({ kind: 'complete', args, permission: 'read-only' }, { timeoutMs: explorer.patienceMs });
    const call = await send();
    const symptom = symptomOf(call);
    if (call && symptom && symptom === symptomOf(await send())) {
      const account = `Completing ${preview(name)} got ${describeCall(call)}`;
      const { stderr, exchange } = call;
      const target = subject.kind === 'prompt' ? { prompt: subject.name } : { resource: uriOf(subject) };
      explorer.observations.push({
        symptom,
        subject,
        pointer: '/completion',
        account,
        args,
        sent: exchange.sent,
        stderr,
        suite: completionText({ ...target, argument: name, value: '' }, args.context.arguments),
        isGuess: symptom === 'hang' && explorer.patienceMs < explorer.options.callMs,
      });
    }
    if (!call?.result) return;
    const values = asArray(dig(call.result, 'completion', 'values'))
      .filter((value): value is string => typeof value === 'string' && !value.includes('://'))
      .slice(0, MAX_VALUES);
    const key = stemsOf(name);
    explorer.candidates.pool.add(
      values.map((value) => ({ value, key, about: [...key, ...operation.nouns], offeredFor: operation })),
    );
    if (values[0] !== undefined) chosen.set(name, values[0]);
  }
}
