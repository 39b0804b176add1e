import { groupBy } from '../../core/group.js';
import { isPlainName, preview } from '../../core/text.js';
import { finding } from '../outcome.js';
import type { SurfaceRule } from '../rule.js';
import { inTextParameters, purposeOf, type TextParameter, taking } from './parameters.js';
import { OWASP_MCP, TOOLS_SPEC } from './references.js';
import { pattern } from './text/regex.js';

interface Sink {
  readonly reaches: string;
  readonly names: RegExp;
  /** Names that are a sink only when the tool or the parameter speaks of this too: a `code` may be a country's. */
  readonly doubtful?: readonly [names: RegExp, context: RegExp];
  /** How the description of such a parameter opens, whatever its name. */
  readonly described: RegExp;
}

const ARTICLE = /^(?:optional\W+)?(?:the |an? )?/;

/** A path into a document, a script to be read aloud, or a file's content. */
const OTHER_SENSE =
  /\b(?:dot[- ](?:separated|notation)|json ?path|narrat\w+|voice-?over|writing system)\b|^(?:the )?base64/i;

const SINKS: readonly Sink[] = [
  {
    reaches: 'a shell',
    names: /(?:^| )(?:commands?|cmd|cmdline|command line|shell|bash|exec)$/,
    described: pattern`${ARTICLE}(?:(?:shell|bash|terminal|system) command|command to (?:run|execute))\b`,
  },
  {
    reaches: 'an interpreter',
    names: /(?:^| )(?:script|sql|sql (?:query|statement)|eval|javascript|(?:python|js|javascript) code)$/,
    doubtful: [
      /^(?:code|query|statement|expression|function)$/,
      /\b(?:sql|cypher|javascript|python|exec(?:ute)?s? (?:\w+ )?code|run code|eval)\b/i,
    ],
    described: pattern`${ARTICLE}(?:(?:\w+ )?(?:code|script|sql) to (?:be )?(?:run|executed?|evaluated?))\b`,
  },
  {
    reaches: 'the file system',
    names: /(?:^| )(?:file ?paths?|file ?names?|(?:work|base|out)?dir|directory|cwd)$|^(?:(?:input|output) )?file$/,
    doubtful: [
      /^(?:source|destination|src|dest|folder|files)$|(?:^| )(?<!(?:json|x|key|field|property|api|url|category|object) )paths?$/,
      /\b(?:files?|director(?:y|ies)|folders?|disk|absolute|repo(?:sitory)?|workspace)\b/i,
    ],
    described: pattern`${ARTICLE}(?:(?:absolute|relative|local|file) (?:file )?path|path (?:to|of) (?:\w+ ){0,3}(?:file|directory|folder))\b`,
  },
  {
    reaches: 'the network',
    names: /(?:^| )(?:urls?|uris?|href|endpoint|host|hostname|webhook)$/,
    described: pattern`${ARTICLE}(?:url to (?:fetch|open|download|load|visit|navigate))\b`,
  },
];

function sinkOf({ words, description, tool }: TextParameter): Sink | undefined {
  const sink =
    SINKS.find(
      ({ names, doubtful }) =>
        names.test(words) || (doubtful?.[0].test(words) && doubtful[1].test(`${description} ${purposeOf(tool)}`)),
    ) ?? SINKS.find(({ described }) => described.test(description));
  return sink && !OTHER_SENSE.test(description) ? sink : undefined;
}

export const unconstrainedSinkParameter: SurfaceRule = {
  kind: 'surface',
  id: 'security/unconstrained-sink-parameter',
  risk: 'low',
  summary: 'Parameters that may reach a shell, an interpreter, a path or a URL are listed',
  why: 'Whoever can inject text into the conversation chooses the value. A declaration cannot show whether the server guards it, so each such tool gets a note, which neither warns nor fails, and the probes settle the question.',
  fix: 'Run the probes on the tool. Where a few values are enough, offer an `enum` or a `pattern`, and enforce it in the server.',
  references: [OWASP_MCP, TOOLS_SPEC],
  owasp: ['MCP05'],
  examples: { bad: taking('command'), good: taking('command', { enum: ['status', 'restart'] }) },
  check({ surface }) {
    const sinks = inTextParameters(surface, (parameter) => {
      const sink = parameter.hasPattern ? undefined : sinkOf(parameter);
      return sink && { ...parameter, sink };
    });
    return groupBy(sinks, ({ tool }) => tool.name).map((ofTool) => {
      const [{ tool, place }] = ofTool;
      const reach = groupBy(ofTool, ({ sink }) => sink.reaches).map(
        (alike) => `${alike[0].sink.reaches} (${[...new Set(alike.map(({ name }) => preview(name)))].join(', ')})`,
      );
      const option = `--probe ${isPlainName(tool.name) ? tool.name : 'TOOL'}`;
      return finding(`It may reach ${reach.join(', ')}. To test its guards, run with ${option}`, {
        ...place,
        status: 'pass',
        evidence: { canProbe: true },
      });
    });
  },
};
