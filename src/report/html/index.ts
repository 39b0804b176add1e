import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../core/group.js';
import type { Report } from '../../core/report.js';
import { visible } from '../../core/text.js';
import { describeCoverage } from '../coverage.js';
import { defuseCommands } from '../inert.js';
import { type Content, Markup, markup } from '../markup.js';
import { summariseNotes } from '../notes.js';
import type { RenderOptions } from '../options.js';
import { besideOutages, findingsOf, isSafeChange } from '../results.js';
import { countsOf, describeRun, outagesOf, VERDICT_STATUS, verdictOf } from '../wording.js';
import { casesSection } from './cases.js';
import { filterForm } from './filters.js';
import { latencySection } from './latency.js';
import { badge, code } from './parts.js';
import { kindOf, ResultWriter } from './results.js';
import { serversSection, toolsSection } from './servers.js';

const COUNT_TONES = { failed: 'fail', warnings: 'warn', passed: 'pass', skipped: 'skip', waived: 'skip' } as const;
const OTHER_KINDS = ['safe', 'missed', 'note', 'waived', 'pass', 'inapplicable'] as const;
/** A longer list of what was not checked, or of safe changes, starts folded. */
const FEW_RESULTS = 10;
/** Proofs fill a page up to this size, so that a huge report still opens at once and can be mailed. */
const PAGE_BYTES = 4_400_000;
const LEAST_PROOF_BYTES = 300_000;

/** A file of the page, with the source expression that lets it, and nothing else, run. The build puts it beside us. */
function inlined(file: string): { content: Markup; hash: string } {
  const text = readFileSync(join(import.meta.dirname, file), 'utf8');
  return { content: new Markup(text), hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
}

function header(report: Report, links: Content): Markup {
  const verdict = verdictOf(report);
  const counts = countsOf(report.summary, report.results).map(({ kind, text }) => [
    badge(COUNT_TONES[kind], text),
    ' ',
  ]);
  return markup`<header class="card ${VERDICT_STATUS[verdict]}">
<button data-theme-switch>Light or dark</button>
<p>${code(`mcpward ${report.command}`)} · ${visible(describeRun(report).join(' · '))}</p>
<h1>${verdict}</h1>
<p>${counts}</p>
<p>${visible(describeCoverage(report))}</p>
<nav aria-label="Sections">${links}</nav>
</header>\n`;
}

function outageCards(report: Report): Markup[] {
  return outagesOf(report).map(({ id, title, error }) => {
    const index = report.servers.findIndex((server) => server.id === id);
    return markup`<article class="group card fail" data-kind="fail"><h3>${badge('fail', 'Error')} ${visible(title)}</h3><pre data-server="${index}">${error}</pre></article>\n`;
  });
}

function findingsSection(report: Report, writer: ResultWriter): Content {
  const findings = findingsOf(besideOutages(report)).filter((finding) => !isSafeChange(finding));
  const cards = [...outageCards(report), ...writer.findings(findings)];
  return cards.length > 0 ? cards : markup`<p class="card">Nothing failed, and there is no warning to act on.</p>`;
}

function othersSection(report: Report, writer: ResultWriter): Content {
  const kinds = new Map(groupBy(report.results, kindOf).map((group) => [kindOf(group[0]), group]));
  const notes = summariseNotes(report).map(({ text, options }) => markup`<p>${text} ${options && code(options)}</p>`);
  const folds = OTHER_KINDS.flatMap((kind) => {
    const results = kinds.get(kind);
    if (!results) return [];
    const isOpen = (kind === 'safe' || kind === 'missed') && results.length <= FEW_RESULTS;
    return writer.fold(kind, results, isOpen, kind === 'note' && notes);
  });
  return folds.length > 0 && folds;
}

function body(report: Report, options: RenderOptions, proofRoom: number): Markup {
  const writer = new ResultWriter(report, options, proofRoom);
  const candidates: [id: string, title: string, content: Content][] = [
    ['findings', 'What to act on', findingsSection(report, writer)],
    ['servers', report.command === 'audit' ? 'Files' : 'Servers', serversSection(report)],
    ['cases', 'Suites', casesSection(report)],
    ['latency', 'Latency', latencySection(report)],
    ['tools', 'Tools', toolsSection(report)],
    ['others', 'Other results', othersSection(report, writer)],
  ];
  const sections = candidates.filter(([, , content]) => content);
  const notice = writer.isFull && markup`<p>This page has no room for every proof. The JSON report has them all.</p>`;
  const links = sections.map(([id, title]) => markup`<a href="#${id}">${title}</a> `);
  const main = sections.map(
    ([id, title, content]) => markup`<section id="${id}"><h2>${title}</h2>\n${content}</section>\n`,
  );
  return markup`${header(report, links)}${filterForm(report)}
<main>${notice}${main}</main>
<footer>Written by mcpward ${visible(report.version)} at ${visible(report.timestamp)}</footer>`;
}

export function render(report: Report, options: RenderOptions): string {
  const [style, script] = [inlined('page.css'), inlined('page.js')];
  const proofRoom = Math.max(PAGE_BYTES - Buffer.byteLength(body(report, options, 0).source), LEAST_PROOF_BYTES);
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${style.hash}; script-src ${script.hash}`;
  const title = visible([`mcpward ${report.command}: ${verdictOf(report)}`, ...describeRun(report)].join(' · '));
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${defuseCommands(title)}</title>
<style>${style.content}</style>
</head>
<body>
${new Markup(defuseCommands(body(report, options, proofRoom).source))}
<script type="module">${script.content}</script>
</body>
</html>
`.source;
}
