import { AnnotationMode, getDocument, PDFWorker, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { pdfData } from '../../../browser/pdf-data.ts';
import { startWorker } from '../../../browser/workers/start.ts';
import type { PlacedWord } from '../../../core/documents/types.ts';
import { dataFactory } from '../../../core/formats/pdf/data-factory.ts';
import { boxesOnScan } from './boxes-on-scan.ts';
import { findOnPage, type Box, type Sought } from './find-on-page.ts';
import workerUrl from './pdf.worker.ts?worker&url';

export interface DrawnPage {
  canvas: HTMLCanvasElement;
  boxes: Box[];
}

export interface PdfFile {
  /** `words` are those that were recognised on the page, if it is a scan. */
  draw(pageNumber: number, sought: Sought[], pixelWidth: number, words?: PlacedWord[]): Promise<DrawnPage>;
  close(): void;
}

/** Whatever size a page claims to be. */
const MAX_SIDE_PIXELS = 4000;

async function boxesOf(page: PDFPageProxy, sought: Sought[]): Promise<Box[]> {
  const viewport = page.getViewport({ scale: 1 });
  const items = (await page.getTextContent()).items.filter((item) => 'str' in item);
  const runs = items.map(({ str }) => str);
  const ruler = document.createElement('canvas').getContext('2d');
  const stretches = sought.flatMap(({ text, position }) => findOnPage(runs, text, position));
  return stretches.flatMap(({ run, from, to }) => {
    const item = items[run];
    if (!item) return [];
    // Letters differ in width. Any proportional font places them better than a count of them would.
    const measure = (share: number): number =>
      ruler?.measureText(item.str.slice(0, Math.round(share * item.str.length))).width ?? share;
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[];
    const corner = (share: number, rise: number): number[] => {
      const along = ((measure(share) / (measure(1) || 1)) * item.width) / (Math.hypot(a, b) || 1);
      return viewport.convertToViewportPoint(x + a * along + c * rise, y + b * along + d * rise);
    };
    const [[x1 = 0, y1 = 0], [x2 = 0, y2 = 0]] = [corner(from, -0.25), corner(to, 0.95)];
    return {
      left: Math.min(x1, x2) / viewport.width,
      top: Math.min(y1, y2) / viewport.height,
      width: Math.abs(x2 - x1) / viewport.width,
      height: Math.abs(y2 - y1) / viewport.height,
    };
  });
}

export function openPdf(data: Uint8Array): PdfFile {
  const port = startWorker(workerUrl);
  const died = new Promise<never>((_, reject) => port.addEventListener('error', reject));
  const loading = getDocument({
    data,
    worker: PDFWorker.create({ port, verbosity: 0 }),
    BinaryDataFactory: dataFactory(pdfData),
    verbosity: 0,
  });

  async function draw(
    pageNumber: number,
    sought: Sought[],
    pixelWidth: number,
    words: PlacedWord[] = [],
  ): Promise<DrawnPage> {
    const page = await (await loading.promise).getPage(pageNumber);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({
      scale: Math.min(pixelWidth / width, MAX_SIDE_PIXELS / Math.max(width, height)),
    });
    const canvas = Object.assign(document.createElement('canvas'), { width: viewport.width, height: viewport.height });
    // What was filled in on a form, and any box that covers text, is an annotation.
    await page.render({ canvas, viewport, annotationMode: AnnotationMode.ENABLE }).promise;
    return { canvas, boxes: [...(await boxesOf(page, sought)), ...boxesOnScan(words, sought)] };
  }

  return {
    draw: (...request) => Promise.race([draw(...request), died]),
    close: () => void loading.destroy().finally(() => port.terminate()),
  };
}
