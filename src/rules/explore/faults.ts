import { HIDDEN_EXCEPTION, NUMBER_ERROR, SLIP } from '../../core/error-wording.js';
import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { explorer } from '../../drivers/explore.js';
import type { Observation, Symptom } from '../../explore/record.js';
import { type Finding, inapplicable } from '../outcome.js';
import type { RecordRule } from '../rule.js';
import { findingOf } from '../support/reproduction.js';

const ERROR_HANDLING = specUrl(LATEST_STATELESS, 'server/tools#error-handling');
const OUTPUT_SCHEMA = specUrl(LATEST_STATELESS, 'server/tools#output-schema');
const TOOL_RESULT = specUrl(LATEST_STATELESS, 'server/tools#tool-result');

interface FaultRule extends Omit<RecordRule, 'kind' | 'drivers' | 'check'> {
  readonly symptoms: readonly Symptom[];
  /** Set where not every call can show the fault. It says what the server lacked if none could. */
  readonly needs?: string;
  /** Findings with one cause, such as an error handler that all tools share, are reported together. */
  readonly causeOf?: (observation: Observation) => string | undefined;
}

function faultRule({ symptoms, needs, causeOf, ...rule }: FaultRule): RecordRule {
  return {
    ...rule,
    kind: 'record',
    drivers: [explorer],
    check({ recordsOf, settings }) {
      const [{ observations = [], checked = [], calls = 0 } = {}] = recordsOf(explorer);
      const findings = observations
        .filter(({ symptom }) => symptoms.includes(symptom))
        .map((seen): Finding => {
          const risk = seen.isGuess && rule.risk === 'high' ? 'medium' : undefined;
          return findingOf(seen, settings.checks.explore?.seed, {
            risk,
            cause: causeOf?.(seen),
            isLateCrash: seen.isLate,
          });
        });
      if (findings.length > 0) return findings;
      if (calls === 0) return [inapplicable('Nothing was explored')];
      return needs && !symptoms.some((symptom) => checked.includes(symptom)) ? [inapplicable(needs)] : [];
    },
  };
}

export const faultRules: readonly RecordRule[] = [
  faultRule({
    id: 'explore/crash',
    symptoms: ['crash', 'hang'],
    causeOf: ({ ending }) => ending,
    risk: 'high',
    summary: 'No valid call kills or hangs the server',
    why: 'One ordinary call from a model takes every tool of the server away from the user. A call that was waited for less than `call_ms`, because `budget_ms` ran out, is medium.',
    fix: 'Catch what the handler throws or rejects and return it as an error, and answer on every path. If the call is only slow, raise `checks.explore.budget_ms` and `timeouts.call_ms`. To make a hang fail within the default budget, set `timeouts.call_ms` to 4000.',
    references: [ERROR_HANDLING],
    yieldsTo: ['probe/crash'],
    examples: {
      bad: '> search {"query":""}\n(the server exits)',
      good: '> search {"query":""}\n< isError: query is empty',
    },
  }),
  faultRule({
    id: 'explore/unusable',
    symptoms: ['unusable'],
    risk: 'high',
    summary: 'What is listed is known when it is called',
    why: 'A client offers the model whatever is listed, and every use of this one fails. A resource that is not found is medium, since it may have gone since the listing.',
    fix: 'Register a handler under exactly the listed name, or take the entry off the list.',
    references: [specUrl(LATEST_STATELESS, 'server/tools#calling-tools')],
    yieldsTo: ['compliance/resource-read', 'compliance/prompt-get'],
    examples: {
      bad: '> list_shelves {}\n< isError: Unknown tool: list_shelves',
      good: '> list_shelves {}\n< north, south',
    },
  }),
  faultRule({
    id: 'explore/dead-link',
    symptoms: ['dead-link'],
    needs: 'No explored result links to a resource that only the server can read',
    risk: 'medium',
    summary: 'A resource that a result links to can be read',
    why: 'The link stands for content that the result leaves out, so the model never gets it. A link need not be listed, and one that a client can open itself, such as an https address, is not judged.',
    fix: 'Serve the URI in `resources/read`, with a template if it varies, or embed the content in the result.',
    references: [specUrl(LATEST_STATELESS, 'server/tools#resource-links')],
    yieldsTo: ['compliance/resource-read'],
    examples: {
      bad: '< {"type":"resource_link","uri":"report://7"}\n> resources/read report://7\n< error -32602: not found',
      good: '< {"type":"resource_link","uri":"report://7"}\n> resources/read report://7\n< Sales rose',
    },
  }),
  faultRule({
    id: 'explore/internal-error',
    symptoms: ['internal-error'],
    causeOf: ({ isGuess, ending }) => (isGuess ? 'thrown refusal' : ending),
    risk: 'high',
    summary: 'No valid call gets an internal error',
    why: 'Error -32603 and HTTP 500 say that the server broke, and many clients do not show them to the model. It is medium where the message reads as a deliberate refusal.',
    fix: 'Mend the fault that the input reaches. Return a refusal as an isError result, so that the model can correct its call.',
    references: [ERROR_HANDLING],
    examples: {
      bad: '> get_note {"id":"7"}\n< error -32603: Cannot read properties of undefined',
      good: '> get_note {"id":"7"}\n< isError: there is no note 7',
    },
  }),
  faultRule({
    id: 'explore/raw-exception',
    symptoms: ['stack-trace', 'raw-exception'],
    causeOf({ symptom, excerpt: { text = '' } = {}, stderr = '' }) {
      // A server that refuses by an exception which its SDK hides, or checks no number, does so in many tools.
      if (HIDDEN_EXCEPTION.test(text) && !SLIP.test(stderr)) return 'hidden refusal';
      return symptom === 'stack-trace' ? symptom : NUMBER_ERROR.exec(text)?.[0];
    },
    risk: 'medium',
    summary: 'Errors hold no stack trace, raw exception or database error',
    why: 'Such text shows that everyday input reached code that did not expect it. A database error after a quote often means SQL injection. It is a warning, because it is read from wording.',
    fix: 'Handle this input, or refuse it with one sentence on what was wrong. Keep the exception for the log.',
    references: ['https://cwe.mitre.org/data/definitions/209.html', ERROR_HANDLING],
    owasp: ['MCP10'],
    yieldsTo: ['probe/stack-trace', 'probe/sql-injection', 'probe/pattern-injection', 'probe/command-injection'],
    examples: {
      bad: `> find {"name":"O'Brien"}\n< isError: near "Brien": syntax error`,
      good: `> find {"name":"O'Brien"}\n< 1 customer`,
    },
  }),
  faultRule({
    id: 'explore/error-as-success',
    symptoms: ['error-as-success'],
    causeOf: ({ symptom }) => symptom,
    risk: 'medium',
    summary: 'A failure is not returned as a success',
    why: 'Clients and agents go by `isError`, and carry on as if the call had worked. It is a warning, because it is read from wording.',
    fix: 'Set `isError: true` on the result. In the official SDKs, throwing from the handler does that.',
    references: [ERROR_HANDLING],
    examples: {
      bad: '> get_note {"id":"7"}\n< Error: no such note',
      good: '> get_note {"id":"7"}\n< isError: no such note',
    },
  }),
  faultRule({
    id: 'explore/garbage-value',
    symptoms: ['garbage-value'],
    risk: 'medium',
    summary: 'No success holds NaN, undefined, Invalid Date or an object dump',
    why: 'These are what a missing or ill-typed value turns into, and a model takes them for data. It is a warning, because it is read from wording.',
    fix: 'Handle the input that leaves the value undefined, or refuse it with an isError result.',
    references: [TOOL_RESULT],
    examples: {
      bad: '> mean {"values":[]}\n< The mean is NaN',
      good: '> mean {"values":[]}\n< isError: values is empty',
    },
  }),
  faultRule({
    id: 'explore/output-mismatch',
    symptoms: ['output-mismatch'],
    needs: 'No explored tool gave a result under an output schema',
    risk: 'high',
    summary: 'Results of valid calls fit the output schema',
    why: "Clients check structured results, and throw away one that does not fit. One that the server's SDK replaces with an error counts too.",
    fix: 'Return what the schema promises for this input too, widen the schema, or refuse the input.',
    references: [OUTPUT_SCHEMA],
    yieldsTo: ['probe/output-mismatch', 'behavioral/output-schema'],
    examples: {
      bad: '> mean {"values":[]}\n< {"structuredContent":{"mean":null}}',
      good: '> mean {"values":[]}\n< isError: values is empty',
    },
  }),
  faultRule({
    id: 'explore/error-content',
    symptoms: ['error-content'],
    causeOf: ({ symptom }) => symptom,
    risk: 'medium',
    summary: "An error's structured content fits the output schema",
    why: 'The 1.x TypeScript client checks `structuredContent` on an error too. It then throws, and the message is lost.',
    fix: 'Leave `structuredContent` out of an isError result.',
    references: [OUTPUT_SCHEMA],
    examples: {
      bad: '< {"isError":true,"content":[…],"structuredContent":{"problem":"No such shelf"}}',
      good: '< {"isError":true,"content":[…]}',
    },
  }),
  faultRule({
    id: 'explore/media-type',
    symptoms: ['media-type'],
    risk: 'high',
    summary: 'Content is of the media type that it declares',
    why: "Clients decode by the declared type, and a model's API refuses an image whose bytes are of another. It is medium for bytes of no known type, and for a file or page that is only passed on.",
    fix: 'Declare the type that the bytes have, and serialise JSON with a JSON encoder.',
    references: [specUrl(LATEST_STATELESS, 'server/tools#image-content')],
    examples: { bad: '< {"mimeType":"image/png","data":"/9j/…"}', good: '< {"mimeType":"image/jpeg","data":"/9j/…"}' },
  }),
  faultRule({
    id: 'explore/unsafe-integer',
    symptoms: ['unsafe-integer'],
    risk: 'medium',
    summary: 'Structured content holds no integer that JavaScript rounds',
    why: 'JavaScript clients read an integer past 2^53 as the nearest double, so an id silently becomes another.',
    fix: 'Send such a value as a string.',
    references: ['https://www.rfc-editor.org/rfc/rfc8259#section-6'],
    examples: { bad: '< {"id":9007199254740993}', good: '< {"id":"9007199254740993"}' },
  }),
  faultRule({
    id: 'explore/secretly-required',
    symptoms: ['secretly-required'],
    risk: 'medium',
    summary: 'A parameter that is declared optional can be left out',
    why: 'The model follows the schema, so its first call fails.',
    fix: 'List the parameter under `required`, or give it a default.',
    references: [specUrl(LATEST_STATELESS, 'server/tools#tool')],
    examples: { bad: '> repeat {}\n< isError: word is required', good: '"required": ["word"]' },
  }),
  faultRule({
    id: 'explore/pagination',
    symptoms: ['pagination'],
    needs: 'No explored tool takes a cursor, an offset or a page number',
    risk: 'high',
    summary: "A tool's pages neither skip, repeat nor go on for ever",
    why: 'An agent that reads page by page misses items, counts them twice or never stops.',
    fix: 'Start each page right after the last item of the one before, and give no cursor with the last page.',
    references: [specUrl(LATEST_STATELESS, 'server/utilities/pagination')],
    examples: {
      bad: '> list {"offset":0,"limit":2}\n< [1,2]\n> list {"offset":2,"limit":2}\n< [4,5]',
      good: '> list {"offset":0,"limit":2}\n< [1,2]\n> list {"offset":2,"limit":2}\n< [3,4]',
    },
  }),
  faultRule({
    id: 'explore/lost-write',
    symptoms: ['not-created', 'not-updated', 'not-deleted'],
    needs: 'Nothing was both created and read back',
    risk: 'high',
    summary: 'What is created, updated or deleted reads back that way',
    why: 'The agent tells its user that the work is done. It is medium where the only sign is that a list lacks the new thing.',
    fix: 'Commit the change before answering, and return the id under which the thing can be read.',
    references: [TOOL_RESULT],
    examples: {
      bad: '> delete_note {"id":4}\n< Deleted\n> get_note {"id":4}\n< {"id":4,"title":"mcpward1x2"}',
      good: '> delete_note {"id":4}\n< Deleted\n> get_note {"id":4}\n< isError: there is no note 4',
    },
  }),
  faultRule({
    id: 'explore/false-hint',
    symptoms: ['not-read-only', 'not-idempotent'],
    needs: 'No explored tool could show the effect of another',
    risk: 'high',
    summary: 'Read-only and idempotent tools have no effect that their hints deny',
    why: 'Clients call a read-only tool without asking, and retry an idempotent one. It is medium where a read only changes a number, which may count visits, and for a tool that opens or loads something.',
    fix: 'Take the side effect out of the tool, or correct the hint.',
    references: [specUrl(LATEST_STATELESS, 'schema#toolannotations')],
    owasp: ['MCP02'],
    examples: {
      bad: '> get_mail {"id":1}\n> list_mail {}\n< [{"id":1,"unread":false}]',
      good: '> get_mail {"id":1}\n> list_mail {}\n< [{"id":1,"unread":true}]',
    },
  }),
];
