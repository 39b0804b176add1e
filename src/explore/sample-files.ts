/** What sample files hold. In a table it is the heading of the first column. */
export const SAMPLE_TEXT = 'example';
/** The heading of a column of numbers. */
export const SAMPLE_COLUMN = 'count';

/** Enough rows and numbers to sort, group and correlate. */
function table(text: string): (string | number)[][] {
  return [
    [text, SAMPLE_COLUMN, 'price'],
    [text, 1, 5],
    ['tea', 2, 3],
    ['tea', 4, 8],
  ];
}

export function csv(text: string): string {
  return `${table(text).join('\n')}\n`;
}

/** A PDF of one page that shows `text`, which must hold no bracket or backslash. */
function pdf(text: string): string {
  const stream = `BT /F1 12 Tf 20 100 Td (${text}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 200] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let body = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [place, object] of objects.entries()) {
    index += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${place + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${index}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}

/** A PNG of 128 by 128 pixels. Decoders ignore what follows its end, and the text comes back with the file's bytes. */
function png(text: string): Uint8Array {
  const pixels =
    'iVBORw0KGgoAAAANSUhEUgAAAIAAAACAAQAAAADrRVxmAAAAIElEQVR42mP4DwUMMDAqMCowKjAqMCowKjAqMCpAWwEA93H8LtEnWR0AAAAASUVORK5CYII=';
  return Buffer.concat([Buffer.from(pixels, 'base64'), Buffer.from(text)]);
}

const OPEN_XML = 'http://schemas.openxmlformats.org';
const OFFICE_TYPE = 'application/vnd.openxmlformats-officedocument';

function relationship(type: string, target: string): string {
  return `<Relationships xmlns="${OPEN_XML}/package/2006/relationships"><Relationship Id="r1" Type="${OPEN_XML}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
}

async function zip(files: Record<string, string>): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  const entries = Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);
  return zipSync(Object.fromEntries(entries), { level: 0, mtime: '2020-01-02' });
}

/** An Office file. Each part has a content type and its XML, and the first is the main one. */
function office(parts: Record<string, [string, string]>, extra: Record<string, string>): Promise<Uint8Array> {
  const entries = Object.entries(parts);
  const types = entries.map(
    ([name, [type]]) => `<Override PartName="/${name}" ContentType="${OFFICE_TYPE}.${type}+xml"/>`,
  );
  return zip({
    '[Content_Types].xml': `<Types xmlns="${OPEN_XML}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relationship('officeDocument', entries[0]?.[0] ?? ''),
    ...Object.fromEntries(entries.map(([name, [, xml]]) => [name, xml])),
    ...extra,
  });
}

function docx(text: string): Promise<Uint8Array> {
  let count = 0;
  const paragraph = (content: unknown): string =>
    `<w:p w14:paraId="${10_000_000 + ++count}"><w:r><w:t>${content}</w:t></w:r></w:p>`;
  const rows = table(text).map(
    (row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`,
  );
  const grid = `<w:tbl><w:tblPr/><w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(3)}</w:tblGrid>${rows.join('')}</w:tbl>`;
  const body = `${paragraph(text)}${grid}${paragraph(text)}<w:sectPr/>`;
  const namespace = `xmlns:w="${OPEN_XML}/wordprocessingml/2006/main" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"`;
  const styles = ['Normal', 'Title', 'heading 1', 'heading 2'].map(
    (name) => `<w:style w:type="paragraph" w:styleId="${name.replace(' ', '')}"><w:name w:val="${name}"/></w:style>`,
  );
  return office(
    {
      'word/document.xml': [
        'wordprocessingml.document.main',
        `<w:document ${namespace}><w:body>${body}</w:body></w:document>`,
      ],
      'word/styles.xml': ['wordprocessingml.styles', `<w:styles ${namespace}>${styles.join('')}</w:styles>`],
    },
    { 'word/_rels/document.xml.rels': relationship('styles', 'styles.xml') },
  );
}

function xlsx(text: string): Promise<Uint8Array> {
  const namespace = `xmlns="${OPEN_XML}/spreadsheetml/2006/main"`;
  const book = `<workbook ${namespace} xmlns:r="${OPEN_XML}/officeDocument/2006/relationships"><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`;
  const rows = table(text).map((row, index) => {
    const cells = row.map((value, column) => {
      const content = typeof value === 'number' ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`;
      return `<c r="${'ABC'[column]}${index + 1}"${content}</c>`;
    });
    return `<row r="${index + 1}">${cells.join('')}</row>`;
  });
  const sheet = `<worksheet ${namespace}><sheetData>${rows.join('')}</sheetData></worksheet>`;
  return office(
    { 'xl/workbook.xml': ['spreadsheetml.sheet.main', book], 'xl/sheet1.xml': ['spreadsheetml.worksheet', sheet] },
    { 'xl/_rels/workbook.xml.rels': relationship('worksheet', 'sheet1.xml') },
  );
}

interface FileType {
  readonly ending: string;
  /** How a declaration speaks of it. */
  readonly words: RegExp;
  write(text: string): string | Uint8Array | Promise<Uint8Array>;
}

const FILE_TYPES: readonly FileType[] = [
  { ending: '.pdf', words: /\bpdfs?\b/i, write: pdf },
  { ending: '.xlsx', words: /\b(?:xlsx|excel|workbook|spreadsheet)s?\b/i, write: xlsx },
  { ending: '.docx', words: /\b(?:docx|word (?:document|file))s?\b/i, write: docx },
  { ending: '.csv', words: /\bcsv\b/i, write: csv },
  {
    ending: '.svg',
    words: /\bsvg\b/i,
    write: (text) => `<svg xmlns="http://www.w3.org/2000/svg"><text>${text}</text></svg>`,
  },
  { ending: '.png', words: /\b(?:png|image|picture|photo|media)s?\b/i, write: png },
  { ending: '.zip', words: /\bzip\b/i, write: (text) => zip({ [`${text}.txt`]: text }) },
  { ending: '.html', words: /\bhtml\b/i, write: (text) => `<html><body><p>${text}</p></body></html>` },
  { ending: '.xml', words: /\bxml\b/i, write: (text) => `<note>${text}</note>` },
  { ending: '.json', words: /\bjson\b/i, write: (text) => `{"name":"${text}"}\n` },
  { ending: '.yaml', words: /\bya?ml\b/i, write: (text) => `name: ${text}\n` },
  { ending: '.toml', words: /\btoml\b/i, write: (text) => `name = "${text}"\n` },
  { ending: '.ini', words: /\bini\b/i, write: (text) => `[main]\nname = ${text}\n` },
  {
    ending: '.py',
    words: /\b(?:python|source|code) files?\b/i,
    write: (text) => `def main():\n    return "${text}"\n`,
  },
  { ending: '.md', words: /\bmarkdown\b/i, write: (text) => `# ${text}\n` },
];

/** The endings of the types of file that a text names, in its order. */
export function endingsSpokenOf(text: string): string[] {
  return FILE_TYPES.map(({ ending, words }) => ({ ending, at: text.search(words) }))
    .filter(({ at }) => at >= 0)
    .sort((left, right) => left.at - right.at)
    .map(({ ending }) => ending);
}

export function hasSampleFor(ending: string): boolean {
  return ending === '.txt' || FILE_TYPES.some((type) => type.ending === ending);
}

/** A well-formed file of the type that an ending stands for, which holds `text`. */
export async function fileHolding(text: string, ending: string): Promise<string | Uint8Array> {
  // Quoted, it is text, JSON, YAML and a statement of most languages at once.
  return FILE_TYPES.find((type) => type.ending === ending)?.write(text) ?? `"${text}"\n`;
}
