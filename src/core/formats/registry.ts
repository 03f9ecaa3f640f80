import type { Format } from '../documents/types.ts';

export interface FormatEntry {
  extensions: string[];
  /** As a message names it. */
  name: string;
  /** Spreadsheets and slides are where private lists live, so a site holds one only if its publisher names it. */
  kind: 'document' | 'spreadsheet' | 'slides';
  /** Whether a file of this format is a zip archive. */
  isZipped?: boolean;
  /** What to do about a file that holds no text. */
  noTextRemedy?: string;
}

const RECOGNISE = 'If it holds pictures of text, save it as a PDF, on which text recognition (OCR) is run.';
const PRINT = 'If a script fills the page, print it to PDF and add that.';

export const FORMATS: Record<Format, FormatEntry> = {
  markdown: {
    extensions: ['.md', '.markdown', '.mdown', '.mdx'],
    name: 'a text file',
    kind: 'document',
  },
  text: {
    extensions: ['.txt', '.text'],
    name: 'a text file',
    kind: 'document',
  },
  html: {
    extensions: ['.html', '.htm', '.xhtml'],
    name: 'a web page',
    kind: 'document',
    noTextRemedy: PRINT,
  },
  mhtml: {
    extensions: ['.mhtml', '.mht'],
    name: 'a web archive',
    kind: 'document',
    noTextRemedy: PRINT,
  },
  docx: {
    extensions: ['.docx', '.docm', '.dotx'],
    name: 'a Word file',
    kind: 'document',
    isZipped: true,
    noTextRemedy: RECOGNISE,
  },
  odt: {
    extensions: ['.odt'],
    name: 'an OpenDocument text',
    kind: 'document',
    isZipped: true,
    noTextRemedy: RECOGNISE,
  },
  pdf: {
    extensions: ['.pdf'],
    name: 'a PDF',
    kind: 'document',
  },
  xlsx: {
    extensions: ['.xlsx', '.xlsm'],
    name: 'an Excel workbook',
    kind: 'spreadsheet',
    isZipped: true,
  },
  csv: {
    extensions: ['.csv', '.tsv'],
    name: 'a CSV file',
    kind: 'spreadsheet',
  },
  pptx: {
    extensions: ['.pptx', '.pptm', '.ppsx'],
    name: 'a PowerPoint file',
    kind: 'slides',
    isZipped: true,
    noTextRemedy: RECOGNISE,
  },
};

export function extensionOf(file: string): string {
  return /\.[^./]+$/.exec(file)?.[0].toLowerCase() ?? '';
}

export function formatByName(file: string): Format | undefined {
  const extension = extensionOf(file);
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].extensions.includes(extension));
}

const LITTER =
  /^(?:\.(?!\.?$).*|~\$.*|~.*\.tmp|.*~|__MACOSX|node_modules|\$RECYCLE\.BIN|System Volume Information|(?:eh)?thumbs\.db|desktop\.ini|Icon\r)$/is;

/** Whether a path is one of the hidden, lock and index files that systems and editors leave in folders. */
export function isLitter(file: string): boolean {
  return file.split('/').some((name) => LITTER.test(name));
}
