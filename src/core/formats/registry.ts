import type { Conversion, Format } from '../documents/types.ts';
import type { ReadOptions } from './aids.ts';
import { decodeProse } from './encoding.ts';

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
  /** A reader is loaded with the first file that needs it. */
  read(bytes: Uint8Array, options?: ReadOptions): Promise<Conversion>;
}

const RECOGNISE = 'If it holds pictures of text, save it as a PDF, on which text recognition (OCR) is run.';
const PRINT = 'If a script fills the page, print it to PDF and add that.';
const MAY_HIDE_HTML = /<style|<[a-z][^<>]{0,500}(?:hidden|style=|d-none|sr-only)/i;

export const FORMATS: Record<Format, FormatEntry> = {
  markdown: {
    extensions: ['.md', '.markdown', '.mdown', '.mdx'],
    name: 'a text file',
    kind: 'document',
    async read(bytes) {
      const text = decodeProse(bytes);
      const { readMarkdown } = await import('./markdown/read-markdown.ts');
      return readMarkdown(
        MAY_HIDE_HTML.test(text) ? (await import('./markdown/hidden-html.ts')).withoutHiddenHtml(text) : text,
      );
    },
  },
  text: {
    extensions: ['.txt', '.text'],
    name: 'a text file',
    kind: 'document',
    read: async (bytes) => ({ format: 'text', text: decodeProse(bytes) }),
  },
  html: {
    extensions: ['.html', '.htm', '.xhtml'],
    name: 'a web page',
    kind: 'document',
    noTextRemedy: PRINT,
    read: async (bytes) => (await import('./html/read-html.ts')).readHtml(bytes),
  },
  mhtml: {
    extensions: ['.mhtml', '.mht'],
    name: 'a web archive',
    kind: 'document',
    noTextRemedy: PRINT,
    read: async (bytes) => (await import('./html/read-mhtml.ts')).readMhtml(bytes),
  },
  docx: {
    extensions: ['.docx', '.docm', '.dotx'],
    name: 'a Word file',
    kind: 'document',
    isZipped: true,
    noTextRemedy: RECOGNISE,
    read: async (bytes) => (await import('./word/read-word.ts')).readWord(bytes),
  },
  odt: {
    extensions: ['.odt'],
    name: 'an OpenDocument text',
    kind: 'document',
    isZipped: true,
    noTextRemedy: RECOGNISE,
    read: async (bytes) => (await import('./odt/read-odt.ts')).readOdt(bytes),
  },
  pdf: {
    extensions: ['.pdf'],
    name: 'a PDF',
    kind: 'document',
    read: async (bytes, options) => (await import('./pdf/read-pdf.ts')).readPdf(bytes, options),
  },
  xlsx: {
    extensions: ['.xlsx', '.xlsm'],
    name: 'an Excel workbook',
    kind: 'spreadsheet',
    isZipped: true,
    read: async (bytes) => (await import('./sheets/read-workbook.ts')).readWorkbook(bytes),
  },
  csv: {
    extensions: ['.csv', '.tsv'],
    name: 'a CSV file',
    kind: 'spreadsheet',
    read: async (bytes) => (await import('./sheets/read-csv.ts')).readCsv(bytes),
  },
  pptx: {
    extensions: ['.pptx', '.pptm', '.ppsx'],
    name: 'a PowerPoint file',
    kind: 'slides',
    isZipped: true,
    noTextRemedy: RECOGNISE,
    read: async (bytes) => (await import('./slides/read-slides.ts')).readSlides(bytes),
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
