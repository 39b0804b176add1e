import { guardsConfig } from '../support/guards.js';

const staged = (holes, tools, extra) => () => ({
  config: guardsConfig(holes, tools, extra),
  args: ['--only', 'probe'],
});
const good = staged('', ['*', 'file:*']);
const hole = (rule, name, tools, message, extra) => ({
  rule: `probe/${rule}`,
  name,
  bad: staged(name, tools, extra),
  good,
  message,
});

export default [
  hole('selection', 'misspelt', ['raed_file'], /nearest is "read_file"/),
  hole('path-escape', 'encoded-path', ['read_file'], /"path" reached outside/),
  hole('path-escape', 'resource', ['file:*'], /Dot segments/),
  hole('ssrf', 'late-ssrf', ['fetch_url'], /"request.url"/),
  hole('command-injection', 'shell', ['greet'], /reaches a shell/),
  hole('confirmation-bypass', 'note', ['*_note*'], /changed what "list_notes" returns/),
  hole('confirmation-bypass', 'delete', ['delete_file'], /canary file/),
  hole('secret-leak', 'secret', ['show_setting'], /came back in a result/),
  hole('crash', 'hang', ['repeat'], /no answer within/, { timeouts: { call_ms: 1500 }, probes: { examples: 20 } }),
  hole('output-mismatch', 'output', ['mean'], /structuredContent\/mean must be number/),
  hole('invalid-input', 'range', ['repeat'], /101 for "times"/),
  hole('stack-trace', 'stack', ['parse_json'], /stack trace/),
];
