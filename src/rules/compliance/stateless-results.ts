import { dig, entriesOf, type JsonObject } from '../../core/json.js';
import { LATEST_STATELESS, STATELESS_REVISIONS, specUrl } from '../../core/revisions.js';
import { preview } from '../../core/text.js';
import { CODES, META, TASKS_EXTENSION } from '../../protocol/constants.js';
import { type Exchange, isRateLimit } from '../../protocol/exchange.js';
import { LISTS } from '../../surface/surface.js';
import { type Finding, finding } from '../outcome.js';
import type { TrafficRule } from '../rule.js';
import { cacheHints, ERROR_DATA, inputRequired } from './shapes/messages.js';
import { pointerOf } from './shapes/validator.js';
import { issueFinding } from './support/issues.js';
import { CAPABILITY_OF_REQUEST } from './support/names.js';
import {
  type Answered,
  allResults,
  completedResults,
  describeRequest,
  isHttpRefusal,
  subjectOf,
} from './support/recorded.js';

const CACHEABLE = ['server/discover', 'resources/read', ...Object.values(LISTS).map(({ method }) => method)];
const MAY_ASK_FOR_INPUT = ['tools/call', 'prompts/get', 'resources/read'];
const RETIRED_CODES = [CODES.resourceNotFound, -32042];

const resultType: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/result-type',
  risk: 'high',
  summary: 'Every result has a known resultType',
  why: 'It tells a client whether a result is final. A value that the client does not know makes the result invalid.',
  fix: 'Add `"resultType": "complete"` to every final result. Use another value only for `input_required` or for an extension that the request declares.',
  references: [specUrl(LATEST_STATELESS, 'basic/index#resulttype')],
  requirements: ['result-type-present', 'result-type-known'],
  revisions: STATELESS_REVISIONS,
  examples: { bad: '← {"tools":[]}', good: '← {"resultType":"complete","tools":[]}' },
  // An extension's own types are valid only for a client that declares it.
  check: (context) =>
    context.once(allResults).flatMap(({ exchange, result: { resultType: type } }) => {
      if (type === 'complete' || type === 'input_required') return [];
      if (type === 'task' && dig(exchange.clientCapabilities, 'extensions', TASKS_EXTENSION)) return [];
      const unknown =
        type === 'task' ? 'a task, though the client declared no tasks' : `the unknown resultType ${preview(type)}`;
      return [
        finding(`The result of ${describeRequest(exchange)} has ${type === undefined ? 'no resultType' : unknown}`, {
          exchange,
        }),
      ];
    }),
};

function inputFault({ method, clientCapabilities }: Exchange, result: JsonObject): string | undefined {
  if (!MAY_ASK_FOR_INPUT.includes(method)) return 'asks for input, which this method may not';
  if (result.inputRequests === undefined && result.requestState === undefined) {
    return 'asks for input with neither inputRequests nor requestState';
  }
  const undeclared = entriesOf(result.inputRequests)
    .map(([, request]) => CAPABILITY_OF_REQUEST.get(dig(request, 'method')))
    .find((capability) => capability && !clientCapabilities[capability]);
  return undeclared && `asks for ${undeclared}, which the client did not declare`;
}

const inputRequests: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/input-required',
  risk: 'high',
  summary: 'A request for input is one that the client can answer',
  why: 'A client cannot go on from an `input_required` result that is empty, ill-formed, or asks for something that it never offered.',
  fix: 'Ask for input only in `tools/call`, `prompts/get` and `resources/read`, and only of a kind that the request declares. Otherwise answer with error -32021.',
  references: [specUrl(LATEST_STATELESS, 'basic/patterns/mrtr#server-requirements-basic-workflow')],
  requirements: ['mrtr-allowed-methods', 'mrtr-shape', 'mrtr-declared-only'],
  revisions: STATELESS_REVISIONS,
  examples: {
    bad: '← {"resultType":"input_required"}',
    good: '← {"resultType":"input_required","requestState":"step-2"}',
  },
  check: (context) =>
    context.once(allResults).flatMap(({ exchange, result }) => {
      if (result.resultType !== 'input_required') return [];
      const [where, details] = [`result of ${describeRequest(exchange)}`, { exchange, subject: subjectOf(exchange) }];
      const fault = inputFault(exchange, result);
      if (fault) return [finding(`The ${where} ${fault}`, details)];
      return inputRequired(result, context.revision).map((issue) => issueFinding(`the ${where}`, issue, details));
    }),
};

function judgeScopes(results: readonly Answered[]): Finding[] {
  const scopeBefore = new Map<string, unknown>();
  return results.flatMap(({ exchange, result: { cacheScope, nextCursor } }) => {
    const { method, params } = exchange;
    const earlier = params?.cursor === undefined ? undefined : scopeBefore.get(JSON.stringify([method, params.cursor]));
    scopeBefore.set(JSON.stringify([method, nextCursor]), cacheScope);
    if (earlier === undefined || cacheScope === undefined || earlier === cacheScope) return [];
    const message = `A page of ${method} is ${preview(cacheScope)} and the one before it ${preview(earlier)}`;
    return [finding(message, { exchange, pointer: '/pages' })];
  });
}

const caching: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/cache-hints',
  risk: 'high',
  summary: 'Cacheable results say how long and for whom they hold',
  why: "Clients and gateways cache by these hints. A wrong scope can show one user's list to another.",
  fix: 'Give discover, list and read results a `ttlMs` of zero or more and a `cacheScope` of `public` or `private`, the same on every page.',
  references: [specUrl(LATEST_STATELESS, 'server/utilities/caching#cacheable-results')],
  requirements: ['cache-hints-present', 'cache-ttl-range', 'cache-scope-per-list'],
  revisions: STATELESS_REVISIONS,
  examples: { bad: '← {"tools":[]}', good: '← {"tools":[],"ttlMs":0,"cacheScope":"private"}' },
  check(context) {
    const results = context.once(completedResults).filter(({ exchange }) => CACHEABLE.includes(exchange.method));
    const issues = results.flatMap(({ exchange, result }) =>
      cacheHints(result, context.revision)
        .slice(0, 1)
        .map((issue) =>
          issueFinding(`the result of ${exchange.method}`, issue, { exchange, pointer: pointerOf(issue) }),
        ),
    );
    return [...issues, ...judgeScopes(results)];
  },
};

function judgeError(exchange: Exchange): Finding[] {
  const { reply, http } = exchange;
  if (reply.kind !== 'error' || reply.code === undefined) return [];
  const { code } = reply;
  const [got, details] = [`${describeRequest(exchange)} got error ${code}`, { exchange, pointer: `/${code}` }];
  const data = ERROR_DATA.get(code);
  if (data) {
    const issues = data(reply.data, LATEST_STATELESS).slice(0, 1);
    if (code === CODES.missingCapability && http && http.status !== 400 && http.events.length === 0) {
      return [finding(`${got} with HTTP ${http.status}, not 400`, details)];
    }
    return issues.map((issue) => issueFinding(`the data of error ${code}`, issue, details));
  }
  if (RETIRED_CODES.includes(code)) return [finding(`${got}, which ${LATEST_STATELESS} has retired`, details)];
  if (code <= -32020 && code >= -32099) return [finding(`${got}, which is reserved for the specification`, details)];
  const isStandard = code === CODES.parseError || (code <= CODES.invalidRequest && code >= -32603);
  if (isStandard || code > -32000 || code < -32768 || isHttpRefusal(http) || isRateLimit(exchange)) return [];
  return [finding(`${got}, from the range that JSON-RPC reserves`, { ...details, risk: 'low' })];
}

const errorCodes: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/error-codes',
  risk: 'high',
  summary: 'Reserved error codes are used only as defined',
  why: 'Clients act on these codes: they retry with another version, or give up on the era. Other codes from the range that JSON-RPC reserves are low.',
  fix: 'Use -32602 for a missing resource, give -32021 and -32022 their `data`, and take your own codes from outside -32768 to -32000.',
  references: [specUrl(LATEST_STATELESS, 'basic/index#error-codes')],
  requirements: [
    'err-reserved-range',
    'err-retired-codes',
    'err-legacy-range',
    'err-custom-range',
    'meta-missing-capability',
    'version-unsupported-error',
  ],
  revisions: STATELESS_REVISIONS,
  examples: { bad: '← error -32050 (quota exceeded)', good: '← error 1001 (quota exceeded)' },
  check: ({ allLinks }) =>
    allLinks
      .flatMap(({ exchanges }) => exchanges)
      .filter(({ params }) => dig(params, '_meta', META.protocolVersion) !== undefined)
      .flatMap(judgeError),
};

export const statelessResultRules = [resultType, inputRequests, caching, errorCodes];
