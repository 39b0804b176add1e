import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { render, reportOf, result } from './support.js';

const show = (results, options, fields) => render('console', reportOf(results, fields), options);
const many = (count, fieldsOf) => Array.from({ length: count }, (_, index) => result(fieldsOf(index)));

/** The text that stands over the carets, by terminal columns. */
function underlined(output) {
  const lines = output.split('\n');
  const over = (carets, line) => {
    let column = 0;
    const cells = [...new Intl.Segmenter().segment(line)].filter(({ segment }) => {
      const isMarked = carets[column] === '^';
      column += stringWidth(segment);
      return isMarked;
    });
    return cells.map(({ segment }) => segment).join('');
  };
  return lines.map((line, index) => (/│ +\^+$/.test(line) ? over(line, lines[index - 1]) : '')).join('');
}

describe('the console report', () => {
  it('is short when all is well', async () => {
    const results = [result({ status: 'pass' }), result({ status: 'skip', inapplicable: true })];
    expect(await show(results)).toBe(
      'mcpward run · file-server 1.2.0 · stdio · 2025-11-25\n\nPASSED 1 passed\n3 of 14 tools called\n',
    );
  });

  const failure = result({
    id: 'behavioral/jsonpath',
    location: 'read',
    case: 'reads a file',
    message: 'The text differs.',
    expected: 1,
    actual: '1',
    witness: { path: '' },
    source: { file: 'suite.yaml', line: 12, column: 5 },
    evidence: {
      sourceLine: { before: '    $.text: ', match: '1', after: '' },
      ...{ decoded: 'hidden', sent: '{"id":1}', received: '{"id":2}', stderr: 'one\ntwo\n', seed: 0, fix: 'Mend it.' },
    },
  });

  it('shows the whole proof of a failure', async () => {
    expect(await show([failure], { rerun: ({ id }) => `mcpward run --only ${id}` })).toMatchInlineSnapshot(`
      "mcpward run · file-server 1.2.0 · stdio · 2025-11-25

      FAIL behavioral/jsonpath · high · tool read · case "reads a file"
        The text differs.
              at │ suite.yaml:12:5
              12 │ $.text: 1
                 │         ^
      decodes to │ hidden
            sent │ {"id":1}
        received │ {"id":2}
        expected │ 1
          actual │ "1"
          stderr │ one
                 │ two
         witness │ {"path":""}
            seed │ 0
             fix │ Mend it.
           rerun │ mcpward run --only behavioral/jsonpath

      FAILED 1 failed
      0 of 1 suite case passed; 3 of 14 tools called
      "
    `);
  });

  it('leaves the exchange out of a warning unless verbose', async () => {
    const warning = { ...failure, status: 'warn' };
    expect(await show([warning])).not.toMatch(/sent|received|stderr/);
    expect(await show([warning], { verbose: true })).toMatch(/sent.*received.*stderr/s);
  });

  it('says the same with colour as without', async () => {
    const coloured = await show([failure], { color: true });
    expect(coloured).toContain('\x1b[31m');
    expect(stripVTControlCharacters(coloured)).toBe(await show([failure]));
  });

  it.each([
    ['wide characters', { before: '漢字 😀 👍🏽 🇯🇵 ', match: '悪い text', after: '。' }, '悪い text'],
    ['combining marks', { before: 'e\u0301e\u0301 ', match: 'here', after: '' }, 'here'],
    ['escapes', { before: 'a\tb\u200b', match: '\u{e0041}x', after: '\n' }, '\\u{e0041}x'],
    ['a defused command', { before: '##[a] #', match: '#[b', after: ']' }, '#\\u005bb'],
    ['a long line', { before: 'a'.repeat(500), match: 'here', after: 'b'.repeat(500) }, 'here'],
    ['a span longer than a row', { before: 'a ', match: '長x'.repeat(20), after: ' b' }, '長x'.repeat(20)],
  ])('underlines the span after %s', async (_, quote, expected) => {
    const output = await show([result({ evidence: { quote } })], { width: 60 });
    expect(underlined(output)).toBe(expected);
    expect(Math.max(...output.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(60);
  });

  it('marks diffs without colour, and cuts what did not change', async () => {
    const wordDiff = [
      { change: 'same', text: `${'far '.repeat(30)}near ` },
      { change: 'removed', text: 'old' },
      { change: 'added', text: 'new\u200b+}[-gone-]' },
    ];
    const lineDiff = [
      { change: 'same', text: 'same\n'.repeat(20) },
      { change: 'removed', text: 'a\n' },
      { change: 'added', text: 'b\u202e\n' },
    ];
    const output = await show([result({ evidence: { wordDiff, lineDiff } })]);
    expect(output).toMatch(/│ … (far )+near \[-old-\]\{\+new\\u200b\+\\u007d\[-gone-\]\+\}\n/);
    expect(output).toMatch(/… 17 unchanged lines\n(.*same\n){3}.*│ - a\n.*│ \+ b\\u202e\n/);
  });

  it('prints a suite that can be pasted as it stands', async () => {
    const text = `${'long '.repeat(30)}\u200b\u{e0041}##[x]`;
    const suite = `- tool: "read"\n  cases:\n    - args: { path: "${text}" }\n`;
    const output = await show([result({ evidence: { suite } })], { width: 60 });
    const pasted = output.match(/^ {13}.*\n/gm).join('');
    expect(parse(`suites:\n${pasted}`).suites).toEqual(parse(suite));
  });

  it('puts failures first, and the gravest of them first', async () => {
    const risks = [
      ['warn', 'medium'],
      ['fail', 'high'],
      ['warn', 'low'],
      ['fail', 'critical'],
    ];
    const findings = risks.map(([status, risk]) => result({ status, risk }));
    const risksIn = (output) => output.match(/critical|high|medium|low/g);
    expect(risksIn(await show(findings, { verbose: true }))).toEqual(['critical', 'high', 'medium', 'low']);
    // Beside a failure, a low-risk warning is only counted.
    expect(risksIn(await show(findings))).toEqual(['critical', 'high', 'medium']);
    expect(await show(findings)).toMatch(/1 more finding \(see --verbose\)\n +1 +WARN/);
  });

  it('folds repeats of a mild rule, but not of a high one, and not when verbose', async () => {
    const low = many(12, (index) => ({ status: 'warn', risk: 'medium', location: `tool_${index}` }));
    const high = many(3, (index) => ({ location: `bad_${index}` }));
    const output = await show([...low, ...high]);
    expect(output.match(/^WARN .*/gm)).toEqual([expect.stringContaining('11 more like it')]);
    expect(output).toMatch(/tool_1, .*tool_8 and 3 more/);
    expect(output.match(/^FAIL /gm)).toHaveLength(3);
    expect((await show(low, { verbose: true })).match(/^WARN /gm)).toHaveLength(12);
  });

  it('counts mild warnings past the tenth, but shows every change to review', async () => {
    const mild = many(14, (index) => ({ id: `schema/rule-${index}`, status: 'warn' }));
    const changes = many(14, (index) => ({
      status: 'warn',
      message: `Change ${index}.`,
      evidence: { impact: 'review' },
    }));
    const output = await show([...mild, ...changes]);
    expect([output.match(/^WARN schema/gm).length, output.match(/Change \d+/g).length]).toEqual([10, 14]);
    expect(output).toContain('4 more findings');
  });

  it('shows only the end of a long log, unless verbose', async () => {
    const stderr = Array.from({ length: 100 }, (_, index) => `line ${index + 1}.`).join('\n');
    const crash = [result({ status: 'fail', risk: 'high', evidence: { stderr } })];
    expect(await show(crash)).toMatch(
      /… 70 earlier lines are in the JSON report\n.*line 71\.\n(?:.*\n){28}.*line 100\./,
    );
    expect(await show(crash, { verbose: true })).toContain('line 1.');
  });

  it('tells notes in a line for each kind, and offers the probes that have not run', async () => {
    const note = (location, evidence) =>
      result({ status: 'pass', risk: 'low', location, message: 'A fact.', evidence });
    const results = [
      ...['read', 'fetch', 'probed'].map((name) => note(name, { canProbe: true })),
      ...['a', 'b'].map((name) => note(name, { sdk: 'an SDK' })),
      result({ id: 'probe/ssrf', status: 'pass', location: 'probed' }),
    ];
    expect((await show(results)).split('\n\n')[1].split('\n')).toEqual([
      'Notes (--verbose lists them)',
      '  - 2 tools take a path, a URL or a command. To test the guards, in the sandbox or on scratch data, give `run` these options:',
      '      --probe read --probe fetch',
      '  - 2 notes on what an SDK does by default.',
    ]);
    expect((await show(results, { verbose: true })).match(/A fact/g)).toHaveLength(5);
    expect(await show([note('$(reboot)', { canProbe: true })])).toContain(' --probe TOOL\n');
  });

  it.each(['console', 'markdown', 'html'])('names each tool of a finding with one cause once in %s', async (format) => {
    const message = 'It is open. The same goes for 2 more tools: second, third';
    const output = await render(
      format,
      reportOf([result({ location: 'one', locations: ['one', 'second', 'third'], message })]),
    );
    expect(output.match(/second|third|The same goes/g)).toEqual(['second', 'third']);
  });

  it('lists the servers in trouble, and counts most of the others', async () => {
    const servers = Array.from({ length: 24 }, (_, index) => ({ id: `s${index}` }));
    const skips = servers.map(({ id }) =>
      result({ status: 'skip', server: id, pointer: '/x', message: `Not reached: ${id}.` }),
    );
    const output = await show([result({ server: 's20' }), ...skips], {}, { servers });
    expect(output).toMatch(/Servers\n +FAIL +s20 .*\n(.*ok.*\n){7} +and 16 more, none with a finding/);
    expect(output.match(/Not reached.*/g)).toEqual([expect.stringMatching(/s0\. \(.*s7 and 16 more\)$/)]);
  });

  it('shows new text however much was removed before it', async () => {
    const wordDiff = [
      { change: 'removed', text: 'old '.repeat(2000) },
      { change: 'added', text: 'new' },
    ];
    expect(await show([result({ evidence: { wordDiff } })])).toContain('…-]{+new+}');
  });

  it('keeps the message of a repeat that has no place', async () => {
    const output = await show(['It expired.', 'It is stale.'].map((message) => result({ status: 'warn', message })));
    expect(output).toMatch(/It expired\.\n +also │ It is stale\./);
  });

  it.each(['console', 'markdown'])('tells one change to many tools once in %s, and names them all', async (format) => {
    const change = (location, actual) => ({
      ...{ id: 'drift/description_changed', location, pointer: '/description', actual },
      ...{ message: `The text of tool "${location}" changed.`, evidence: { impact: 'review' } },
    });
    const results = [...many(14, (index) => change(`tool_${index}`, 'alike')), result(change('odd', 'unlike'))];
    const output = await render(format, reportOf(results));
    expect(output.match(/The text of/g)).toHaveLength(2);
    for (const { location } of results) expect(output).toContain(location);
  });

  it('gives the same advice once to a run of findings', async () => {
    const results = ['Mend it.', 'Mend it.', 'Drop it.'].map((fix) => result({ evidence: { fix } }));
    expect((await show(results)).match(/(?<=fix │ ).*/g)).toEqual(['Mend it.', 'Drop it.']);
  });

  it('stays bounded with thousands of findings, and counts what it leaves out', async () => {
    const output = await show(many(5000, (index) => ({ location: `tool_${index}` })));
    expect(output.split('\n').length).toBeLessThan(600);
    expect(output).toMatch(/4900 more findings.*\n +4900 +FAIL +security\/injection-pattern/);
  });

  it('cuts off a very long diff, and says so', async () => {
    const parts = [{ change: 'added', text: 'a new line\n'.repeat(10_000) }];
    const results = [result({ evidence: { wordDiff: parts, lineDiff: parts } })];
    const output = await show(results);
    expect([output.length < 10_000, output.match(/the rest is in the JSON report/g).length]).toEqual([true, 2]);
    expect((await show(results, { verbose: true })).match(/a new line/g)).toHaveLength(20_000);
  });

  it('tells real skips, counts waivers, and keeps the rest for verbose', async () => {
    const results = [
      ...many(3, (index) => ({ id: `errors/rule-${index}`, status: 'skip', message: 'The server died.' })),
      result({ status: 'skip', message: 'It has no prompts.', inapplicable: true }),
      result({ status: 'skip', waived: 'It is a detector.' }),
    ];
    const output = await show(results);
    expect(output.match(/The server died.*/g)).toEqual(['The server died. (errors/rule-0 and 2 other rules)']);
    expect(output).toContain('3 skipped · 1 waived');
    expect(output).not.toMatch(/no prompts|detector/);
    expect(await show(results, { verbose: true })).toMatch(/no prompts.*detector/s);
  });

  it('lists all that a dry run would call', async () => {
    const skips = many(60, (index) => ({
      id: 'probe/ssrf',
      status: 'skip',
      location: `t${index}`,
      message: 'Would call.',
      evidence: { calls: ['{"a":1}', '{"a":2}'] },
    }));
    const output = await show(skips);
    expect(output.match(/Would call/g)).toHaveLength(60);
    expect(output).toContain('NOTHING CHECKED');
    expect((await show(skips, { verbose: true })).match(/\{"a":\d\}/g)).toHaveLength(120);
  });

  it('draws each tool against its budget', async () => {
    const timed = (location, timing) =>
      result({ id: 'latency/tool', status: 'pass', location, evidence: { timing: { samples: 5, ...timing } } });
    const output = await show([
      timed('quick', { p50Ms: 0.42, p95Ms: 25, p95BudgetMs: 100 }),
      timed('検索', { p50Ms: 60, p95Ms: 70, p50BudgetMs: 50, p95BudgetMs: 100 }),
      timed('free', { p50Ms: 1, p95Ms: 2 }),
      result({ id: 'latency/summary', status: 'pass', evidence: { startupMs: 412.3 } }),
    ]);
    expect(output.split('\n\n')[1]).toMatchInlineSnapshot(`
      "Latency
               calls     p50     p95  budget
        検索       5   60 ms   70 ms  ████████████  p50 ≤ 50 ms, over
        quick      5  0.4 ms   25 ms  ███░░░░░░░░░  p95 ≤ 100 ms
        free       5  1.0 ms  2.0 ms
        The server started in 412 ms."
    `);
  });

  it.each([
    ['/tmp/e', 'and 2 more'],
    ['/tmp/…', 'and at least 2 more'],
  ])('counts the files that a tool wrote, when the last is %s', async (last, rest) => {
    const behaviour = ['a', 'b', 'c', 'd', last].map((target) => ({ kind: 'write', target, during: 'save' }));
    expect(await show([], {}, { servers: [{ behaviour }] })).toContain(`a, b, c ${rest}`);
  });

  it('names the servers that were down, and never calls such a run passed', async () => {
    const servers = [{}, { id: 'mail', error: 'mail exited with code 3\nno token' }];
    const output = await show([result({ status: 'pass' })], {}, { servers });
    expect(output).toMatch(/ERROR mail could not be checked\n.*mail exited with code 3\n.*no token/);
    expect(output).toMatch(/INCOMPLETE 1 passed\n1 of 2 servers checked; 3 of 14 tools called\n$/);
  });
});
