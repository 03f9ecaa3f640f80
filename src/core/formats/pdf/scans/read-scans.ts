import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { throwIfCancelled } from '../../../errors.ts';
import { hashOf } from '../../../hash.ts';
import type { ReadingAids, ReadOptions, TesseractPaths } from '../../aids.ts';
import { multiply, type Matrix } from '../graphics.ts';
import { openPdf } from '../pdfjs.ts';
import type { Page } from '../types.ts';
import { recognise, type Scan } from './recognise.ts';
import { bodyTypeOf, withScan } from './scanned-page.ts';
import { drawSheet } from './sheet.ts';
import { startTesseract, type Recogniser } from './tesseract.ts';

/** Raise this when the same picture would give another `Scan`: cached ones are then passed over. */
const SCAN_VERSION = 1;
/** An A4 page at 800 dpi. A small file can claim a picture that would fill the memory. */
const MAX_PICTURE_PIXELS = 64_000_000;

export interface ScanJob extends ReadOptions {
  aids: ReadingAids;
  bytes: Uint8Array;
}

/** From the page as it is stored to shares of the page as it is shown. */
function viewOf(page: Pdfjs.PDFPageProxy): Matrix {
  const { width, height, transform } = page.getViewport({ scale: 1 });
  return multiply([1 / width, 0, 0, 1 / height, 0, 0], transform as unknown as Matrix);
}

/** Gives the pages back, each with its recognised text if it had any that could be read. */
export async function readScans(
  pages: Page[],
  pdfjs: typeof Pdfjs,
  job: ScanJob,
  paths: TesseractPaths,
): Promise<Page[]> {
  const { bytes, aids, signal } = job;
  const { task, checkAids } = openPdf(pdfjs, bytes, { aids, maxImageSize: MAX_PICTURE_PIXELS });
  let starting: Promise<Recogniser> | undefined;
  const recogniser: Recogniser = {
    async read(...request) {
      throwIfCancelled(signal);
      return (await (starting ??= startTesseract(paths))).read(...request);
    },
    close: async () => (await starting?.catch(() => undefined))?.close(),
  };
  try {
    const pdf = await task.promise;
    const layers = await pdf.getOptionalContentConfig().catch(() => undefined);
    const hash = aids.scanCache && hashOf(bytes);
    const found: { page: Page; scan: Scan | null; view: Matrix }[] = [];
    let hasBegun = false;
    const tell = (): void => aids.onScanProgress?.(found.length, pages.length);
    for (const page of pages) {
      throwIfCancelled(signal);
      const proxy = await pdf.getPage(page.number);
      const key = `${hash}-${page.number}-${SCAN_VERSION}`;
      const cached = aids.scanCache?.get(key);
      let scan = cached === undefined ? undefined : (JSON.parse(cached) as Scan | null);
      if (scan === undefined) {
        hasBegun = true;
        tell();
        const sheet = await drawSheet(proxy, pdfjs, { rotation: page.rotation, layers }).catch(() => undefined);
        checkAids();
        scan = (sheet && (await recognise(sheet, recogniser))) ?? null;
        if (sheet) aids.scanCache?.set(key, JSON.stringify(scan));
      }
      found.push({ page, scan, view: viewOf(proxy) });
      proxy.cleanup();
    }
    if (hasBegun) tell();
    const body = bodyTypeOf(found.flatMap(({ scan }) => scan ?? []));
    return found.map(({ page, scan, view }) => (scan ? withScan(page, scan, body, view) : page));
  } finally {
    await Promise.all([recogniser.close(), task.destroy()]);
  }
}
