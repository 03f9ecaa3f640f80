// Apart from the registry, so that a script which only names formats is not built with a copy of every reader.
import type { Conversion, Format } from '../documents/types.ts';
import type { ReadOptions } from './aids.ts';
import { decodeProse } from './encoding.ts';

const MAY_HIDE_HTML = /<style|<[a-z][^<>]{0,500}(?:hidden|style=|d-none|sr-only)/i;

/** A reader is loaded with the first file that needs it. */
export const READERS: Record<Format, (bytes: Uint8Array, options?: ReadOptions) => Promise<Conversion>> = {
  async markdown(bytes) {
    const text = decodeProse(bytes);
    const { readMarkdown } = await import('./markdown/read-markdown.ts');
    return readMarkdown(
      MAY_HIDE_HTML.test(text) ? (await import('./markdown/hidden-html.ts')).withoutHiddenHtml(text) : text,
    );
  },
  text: async (bytes) => ({ format: 'text', text: decodeProse(bytes) }),
  html: async (bytes) => (await import('./html/read-html.ts')).readHtml(bytes),
  mhtml: async (bytes) => (await import('./html/read-mhtml.ts')).readMhtml(bytes),
  docx: async (bytes) => (await import('./word/read-word.ts')).readWord(bytes),
  odt: async (bytes) => (await import('./odt/read-odt.ts')).readOdt(bytes),
  pdf: async (bytes, options) => (await import('./pdf/read-pdf.ts')).readPdf(bytes, options),
  xlsx: async (bytes) => (await import('./sheets/read-workbook.ts')).readWorkbook(bytes),
  csv: async (bytes) => (await import('./sheets/read-csv.ts')).readCsv(bytes),
  pptx: async (bytes) => (await import('./slides/read-slides.ts')).readSlides(bytes),
};
