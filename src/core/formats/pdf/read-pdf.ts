import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { describeFailure, ProvisoError, throwIfCancelled, toFailure, type Cancellation } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { ReadOptions } from '../aids.ts';
import { damaged, locked, tooMany, unreadable } from '../faults.ts';
import { writeMarkdown } from '../flow/write.ts';
import { describePages } from '../../documents/pages.ts';
import type { Conversion } from '../../documents/types.ts';
import { mendHyphens } from './hyphens.ts';
import { joinColumns } from './joining.ts';
import { columnsOf } from './layout.ts';
import { withoutLineNumbers } from './line-numbers.ts';
import { linesOf } from './lines.ts';
import { withLostLetters } from './lost-letters.ts';
import { withoutMargins } from './margins.ts';
import { readPage } from './page.ts';
import { usualLeading } from './paragraphs.ts';
import { loadPdfjs, openPdf } from './pdfjs.ts';
import { recognisedPagesOf } from './scans/doubts.ts';
import type { ScanJob } from './scans/read-scans.ts';
import { checkStreams } from './streams.ts';
import type { Page } from './types.ts';
import { isGarbled, isUnread } from './unread.ts';
import { pageWarnings } from './warnings.ts';

const RESCAN = 'Scan it again more clearly, or add the file that it was made from.';
/** pdf.js works in promises alone, so without a pause a worker would hear no message until the last page. */
const PAGES_BETWEEN_PAUSES = 10;

function brokenPage(number: number): Page {
  return {
    number,
    width: 1,
    height: 1,
    rotation: 0,
    pieces: [],
    stamps: [],
    figures: [],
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

/** The pages without what is no part of their text, and those of them that show something and gave no words. */
function bodiesOf(wholePages: Page[], mayBeDamaged: boolean): { pages: Page[]; margins: string[]; unread: Page[] } {
  const { pages, margins } = withoutMargins(withoutLineNumbers(withLostLetters(wholePages)));
  const unread = wholePages.filter(
    (whole, at) => !whole.recognised && isUnread(whole, pages[at] as Page, mayBeDamaged),
  );
  return { pages, margins, unread };
}

function convert(
  { pages, margins, unread }: ReturnType<typeof bodiesOf>,
  mayBeDamaged: boolean,
  hindrance?: ProvisoError,
): Conversion {
  const unreadPages = unread.map(({ number }) => number);
  const leading = usualLeading(pages.map(({ pieces }) => linesOf(pieces)));
  const flow = joinColumns(pages.flatMap((page) => columnsOf(page, leading)));
  if (!flow.length && hindrance) throw hindrance;
  if (!flow.length && mayBeDamaged) throw damaged('a PDF');
  if (!flow.length && unreadPages.length)
    throw unreadable('Its pages look scanned, but text recognition (OCR) could not read them.', RESCAN);
  mendHyphens(flow);
  const cause = hindrance ? `. ${describeFailure(hindrance)}` : `, even by text recognition (OCR). ${RESCAN}`;
  const warnings = [
    ...pageWarnings(pages),
    ...(unreadPages.length ? [`Its ${describePages(unreadPages)} could not be read${cause}`] : []),
    ...(mayBeDamaged ? ['Part of it is damaged, so some text may be missing. Download or save it again.'] : []),
  ];
  const { text, pageStarts } = writeMarkdown(flow, pages.length);
  const recognisedPages = recognisedPagesOf(pages, text, pageStarts);
  return {
    format: 'pdf',
    ...{ text, pageStarts, unreadPages, margins, warnings },
    hidesText: pages.some(({ hidesText }) => hidesText),
    ...(recognisedPages.length ? { recognisedPages } : {}),
  };
}

async function withScans(pages: Page[], scans: Page[], pdfjs: typeof Pdfjs, job: ScanJob): Promise<Page[]> {
  if (scans.length > LIMITS.scannedPages) throw tooMany('scanned pages a PDF', LIMITS.scannedPages);
  const paths = await job.aids.tesseractPaths();
  const { readScans } = await import('./scans/read-scans.ts');
  const read = new Map((await readScans(scans, pdfjs, job, paths)).map((page) => [page.number, page]));
  return pages.map((page) => read.get(page.number) ?? page);
}

/** The typed pages are still worth reading when the others cannot be. */
function asHindrance(error: unknown): ProvisoError {
  if (!(error instanceof ProvisoError))
    return unreadable(`Reading it stopped: ${toFailure(error).message.replace(/\.?$/, '.')}`, 'Try again.');
  if (error.code === 'cancelled') throw error;
  return error;
}

export async function readPdf(bytes: Uint8Array, { signal, aids }: ReadOptions = {}): Promise<Conversion> {
  const { hasBrokenStream } = checkStreams(bytes);
  const pdfjs = await loadPdfjs();
  const { task, checkAids } = openPdf(pdfjs, bytes, { aids });
  try {
    const pdf = await task.promise.catch((error: Error) => {
      throw error.name === 'PasswordException' ? locked() : damaged('a PDF');
    });
    const pages = await readPages(pdf, pdfjs, signal);
    // Without its character map a font gives no text, even on a page that has other text.
    checkAids();
    let bodies = bodiesOf(pages, hasBrokenStream);
    const scans = bodies.unread.filter(({ pictures }) => pictures.length);
    let hindrance: ProvisoError | undefined;
    try {
      if (aids && scans.length)
        bodies = bodiesOf(await withScans(pages, scans, pdfjs, { bytes, aids, signal }), hasBrokenStream);
    } catch (error) {
      hindrance = asHindrance(error);
    }
    const metadata = await pdf.getMetadata().catch(() => undefined);
    const title = (metadata?.info as { Title?: unknown } | undefined)?.Title;
    return {
      ...convert(bodies, hasBrokenStream, hindrance),
      fallbackTitle: typeof title === 'string' ? title : undefined,
    };
  } finally {
    await task.destroy();
  }
}
