import { tool } from '../support/explored.js';
import { libraryConfig } from '../support/library.js';
import { scripted } from '../support/scripted.js';

const staged =
  (bugs, extra, only = 'explore,cost') =>
  () => ({ config: libraryConfig(bugs, extra), args: ['--only', only] });
const [good, buggy] = [staged(''), staged('*')];
const FAILING = [
  'unusable',
  'internal-error',
  'output-mismatch',
  'media-type',
  'pagination',
  'lost-write',
  'false-hint',
];
const also = FAILING.map((name) => `explore/${name}`);
const bug = (rule, message) => ({ rule, name: String(message), bad: buggy, good, also, message });

const probing = { checks: { probes: { tools: ['find_author', 'search_titles'], examples: 0 } } };
const [guarded, injectable] = [staged('', probing, 'probe'), staged('sql,pattern', probing, 'probe')];

/** Besides `uri`, it links to what a client opens itself. The server can read only one report, which it does not list. */
const linkingTo = (uri) =>
  scripted({
    uris: ['https://example.invalid/7', 'file:///reports/7.txt', uri],
    tools: [{ ...tool('get_report'), description: 'Reports sales.' }],
    resources: [],
    resourceTemplates: [],
    calls: {
      get_report: (_, { script }) => ({
        content: script.uris.map((each) => ({ type: 'resource_link', name: 'report', uri: each })),
      }),
    },
    methods: {
      'resources/read': ({ uri: asked }, peer) =>
        asked === 'report://7' ? { contents: [{ uri: asked, text: 'Sales rose' }] } : peer.fail(-32602, 'Not found'),
    },
  });

export default [
  {
    rule: 'explore/dead-link',
    bad: linkingTo('report://8'),
    good: linkingTo('report://7'),
    message: /link to "report:\/\/8", and reading that got error -32602/,
  },
  {
    rule: 'explore/reach',
    bad: staged('', { explore: { tools: ['craete_note'] } }, 'explore/reach'),
    good,
    message: /nearest is "create_note"/,
  },
  { rule: 'explore/crash', bad: staged('crash'), good, message: /\{"word":""\} got/ },
  {
    rule: 'explore/crash',
    name: 'on a hang',
    bad: staged('hang', { timeouts: { call_ms: 1500 } }),
    good,
    message: /no answer/,
  },
  {
    rule: 'explore/lost-write',
    name: 'on creation',
    bad: staged('create'),
    good,
    message: /cannot be read: "get_note"/,
  },
  bug('explore/unusable', /Unknown tool: list_loans/),
  bug('explore/internal-error', /"bk-7304"/),
  bug('explore/raw-exception', /O'Brien.*syntax error/),
  bug('explore/raw-exception', /Invalid regular expression/),
  bug('explore/error-as-success', /"Error: unknown currency" as a success/),
  bug('explore/garbage-value', /\{"values":\[\]\}.*"NaN"/),
  bug('explore/output-mismatch', /"bk-7304".*year must be integer/),
  bug('explore/error-content', /required property 'count'/),
  bug('explore/media-type', /"image\/png" but is image\/jpeg/),
  bug('explore/unsafe-integer', /9007199254740993/),
  bug('explore/secretly-required', /"word" is declared optional/),
  bug('explore/pagination', /Item 3 of the list is on none/),
  bug('explore/pagination', /Page 2 repeats/),
  bug('explore/lost-write', /update of "body" succeeded/),
  bug('explore/lost-write', /deletion succeeded/),
  bug('explore/false-hint', /A call with .* changed what "list_letters" returns/),
  bug('explore/false-hint', /Repeating the call/),
  bug('cost/result-tokens', /more than the 25,000/),
  {
    rule: 'probe/sql-injection',
    bad: injectable,
    good: guarded,
    message: /follows whether the condition in it is true/,
  },
  {
    rule: 'probe/pattern-injection',
    bad: injectable,
    good: guarded,
    also: ['probe/sql-injection'],
    message: /"query" becomes part of a regular/,
  },
];
