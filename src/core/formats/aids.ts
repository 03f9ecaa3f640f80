// The core opens no file and no connection. The page and Node each lend it what a PDF may need beyond its own bytes.
import type { WorkerOptions } from 'tesseract.js';
import type { Cancellation } from '../errors.ts';

export type TesseractPaths = Partial<Pick<WorkerOptions, 'workerPath' | 'corePath' | 'langPath' | 'gzip'>>;

export interface ReadingAids {
  /** One of pdf.js's character maps or image decoders, by its name in that package. */
  pdfData(folder: 'cmaps' | 'wasm', name: string): Promise<Uint8Array>;
  /** Where tesseract.js finds its worker, its engine and its English data. It would otherwise ask another host. */
  tesseractPaths(): Promise<TesseractPaths>;
  /** For a caller that reads the same files at every start. */
  scanCache?: { get(key: string): string | undefined; set(key: string, value: string): void };
  onScanProgress?(donePages: number, totalPages: number): void;
}

export interface ReadOptions {
  signal?: Cancellation;
  /** Without them, scans and fonts that need a character map stay unread. */
  aids?: ReadingAids;
}
