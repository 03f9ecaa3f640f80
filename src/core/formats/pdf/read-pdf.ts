import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { ProvisoError, throwIfCancelled, type Cancellation } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { damaged, locked, unreadable } from '../faults.ts';
import { writeMarkdown } from '../flow/write.ts';
import { describePages } from '../../documents/pages.ts';
import type { Conversion } from '../../documents/types.ts';
import { mendHyphens } from './hyphens.ts';
import { joinColumns } from './joining.ts';
import { columnsOf } from './layout.ts';
import { linesOf } from './lines.ts';
import { withoutMargins } from './margins.ts';
import { readPage } from './page.ts';
import { usualLeading } from './paragraphs.ts';
import { loadPdfjs } from './pdfjs.ts';
import { checkStreams } from './streams.ts';
import type { Page } from './types.ts';
import { isGarbled, isUnread } from './unread.ts';

const RECOGNISE = 'Run text recognition (OCR) on it, or add the file that it was made from.';
/** pdf.js works in promises alone, so without a pause a worker would hear no message until the last page. */
const PAGES_BETWEEN_PAUSES = 10;

function brokenPage(number: number): Page {
  return {
    number,
    width: 1,
    height: 1,
    pieces: [],
    stamps: [],
    dots: [],
    rules: [],
    pictures: [],
    shapeCount: 0,
    showsGlyphs: true,
  };
}

async function readPages(pdf: Pdfjs.PDFDocumentProxy, pdfjs: typeof Pdfjs, signal?: Cancellation): Promise<Page[]> {
  if (pdf.numPages > LIMITS.pdfPages) {
    const [count, limit] = [pdf.numPages, LIMITS.pdfPages].map((pages) => pages.toLocaleString('en'));
    throw new ProvisoError('limit', `Its ${count} pages are over the limit of ${limit} pages a PDF.`, 'Split it.');
  }
  const layers = await pdf.getOptionalContentConfig().catch(() => undefined);
  const pages: Page[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    if (number % PAGES_BETWEEN_PAUSES === 0) await new Promise<void>((resolve) => setTimeout(resolve));
    throwIfCancelled(signal);
    const page = await pdf
      .getPage(number)
      .then((proxy) => readPage(proxy, pdfjs, layers))
      .catch(() => undefined);
    pages.push(page && !isGarbled(page) ? page : brokenPage(number));
  }
  return pages;
}

function convert(wholePages: Page[], mayBeDamaged: boolean): Conversion {
  const { pages, margins } = withoutMargins(wholePages);
  const unreadPages = pages
    .filter((page, at) => isUnread(wholePages[at] as Page, page, mayBeDamaged))
    .map(({ number }) => number);
  const leading = usualLeading(pages.map(({ pieces }) => linesOf(pieces)));
  const flow = joinColumns(pages.flatMap((page) => columnsOf(page, leading)));
  if (!flow.length && mayBeDamaged) throw damaged('a PDF');
  if (!flow.length && unreadPages.length)
    throw unreadable('It has no text that can be read: its pages look scanned.', RECOGNISE);
  mendHyphens(flow);
  const hiding = pages.filter(({ hidesText }) => hidesText).map(({ number }) => number);
  const warnings = [
    ...(hiding.length
      ? [
          `Text on its ${describePages(hiding)} is covered or hidden, and was left out. Anyone with the file can still copy it, so delete it if it is secret.`,
        ]
      : []),
    ...(unreadPages.length
      ? [`Its ${describePages(unreadPages)} could not be read, being scanned or damaged. ${RECOGNISE}`]
      : []),
    ...(mayBeDamaged ? ['Part of it is damaged, so some text may be missing. Download or save it again.'] : []),
  ];
  return {
    format: 'pdf',
    ...writeMarkdown(flow, pages.length),
    unreadPages,
    margins,
    warnings,
    hidesText: hiding.length > 0,
  };
}

export async function readPdf(bytes: Uint8Array, signal?: Cancellation): Promise<Conversion> {
  const { hasBrokenStream } = checkStreams(bytes);
  const pdfjs = await loadPdfjs();
  const task = pdfjs.getDocument({
    // pdf.js takes the buffer that it is given, and the caller keeps the original.
    data: new Uint8Array(bytes),
    verbosity: pdfjs.VerbosityLevel.ERRORS,
    maxImageSize: 0,
    disableFontFace: true,
    // Only a font's name tells whether it is bold.
    fontExtraProperties: true,
    useSystemFonts: false,
    useWasm: false,
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
  });
  try {
    const pdf = await task.promise.catch((error: Error) => {
      throw error.name === 'PasswordException' ? locked() : damaged('a PDF');
    });
    const pages = await readPages(pdf, pdfjs, signal);
    const metadata = await pdf.getMetadata().catch(() => undefined);
    const title = (metadata?.info as { Title?: unknown } | undefined)?.Title;
    return { ...convert(pages, hasBrokenStream), fallbackTitle: typeof title === 'string' ? title : undefined };
  } finally {
    await task.destroy();
  }
}
