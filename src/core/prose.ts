/** Any run of whitespace but a single space between words, which is by far the commonest and stays as it is. */
const WHITESPACE = /(?:^|(?! [^\t-\r\p{Zs}]))[\t-\r\p{Zs}]+/gu;

/** Whitespace of this size pushes the text after it out of a reviewer's sight. */
const PADDING = { lineBreaks: 8, width: 80 } as const;
const TAB_WIDTH = 4;

function isPadding(whitespace: string): boolean {
  if (whitespace.length < PADDING.lineBreaks) return false;
  const lines = whitespace.split(/\r\n|[\n-\r]/, PADDING.lineBreaks + 1);
  const lastLine = (lines.at(-1) ?? '').slice(0, PADDING.width);
  return lines.length > PADDING.lineBreaks || lastLine.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length >= PADDING.width;
}

/**
 * Equal for texts that differ only in spacing, indentation, line breaks or Unicode composition. Invisible characters
 * stay, and so does the place of padding that hides what follows it.
 */
export function normaliseProse(text: string): string {
  const composed = text.normalize('NFC');
  return composed.replace(WHITESPACE, (whitespace: string, index: number) => {
    if (index + whitespace.length === composed.length) return '';
    if (isPadding(whitespace)) return '\n';
    return index === 0 ? '' : ' ';
  });
}
