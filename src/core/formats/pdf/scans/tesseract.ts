import { strToU8 } from 'fflate';
import type { Line, PSM, Worker } from 'tesseract.js';
import type { TesseractPaths } from '../../aids.ts';
import type { Box } from '../types.ts';
import type { Bitmap } from './bitmap.ts';

/** In the pixels of the bitmap that it was read from. */
export interface SeenWord extends Box {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  baseline: number;
  /** The size of its line's type. */
  size: number;
}

export interface Recogniser {
  /** The words of each line. `page` looks for columns and pictures, and `lines` takes all ink for text. */
  read(bitmap: Bitmap, layout: 'page' | 'lines'): Promise<SeenWord[][]>;
  close(): Promise<void>;
}

const LAYOUTS = { page: '3' as PSM, lines: '6' as PSM };
/** Capitals, digits and the tall small letters rise about this far, in ems. */
const TALL = 0.7;

/** The simplest format that Tesseract reads. */
function asPgm({ width, height, pixels }: Bitmap): Uint8Array {
  const header = strToU8(`P5 ${width} ${height} 255\n`);
  const file = new Uint8Array(header.length + pixels.length);
  file.set(header);
  file.set(pixels, header.length);
  return file;
}

function wordsOf({ words, baseline: { x0, y0, x1, y1 }, rowAttributes }: Line): SeenWord[] {
  const baselineAt = (x: number): number => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0 || 1);
  const heights = words
    .filter(({ text }) => /[A-Z\dbdfhkl]/.test(text))
    .map(({ bbox }) => (baselineAt(bbox.x0) - bbox.y0) / TALL)
    .sort((a, b) => a - b);
  const size = Math.max(1, heights[(heights.length - 1) >> 1] ?? rowAttributes.rowHeight);
  return words.flatMap(({ text, confidence, bbox: { x0: left, x1: right, y0: top, y1: bottom } }) =>
    text.trim() ? [{ text: text.trim(), confidence, left, right, top, bottom, size, baseline: baselineAt(left) }] : [],
  );
}

export async function startTesseract(paths: TesseractPaths): Promise<Recogniser> {
  const { createWorker, OEM } = (await import('tesseract.js')).default;
  // A failure to load the English data reaches only `errorHandler`, and would leave `createWorker` waiting.
  const worker = await new Promise<Worker>((resolve, errorHandler) => {
    createWorker('eng', OEM.LSTM_ONLY, { ...paths, cacheMethod: 'none', errorHandler }).then(resolve, errorHandler);
  });
  return {
    async read(bitmap, layout) {
      await worker.setParameters({
        tessedit_pageseg_mode: LAYOUTS[layout],
        user_defined_dpi: '300',
        debug_file: '/dev/null',
      });
      const { data } = await worker.recognize(asPgm(bitmap) as never, {}, { text: false, blocks: true });
      return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.map(wordsOf)));
    },
    close: async () => void (await worker.terminate()),
  };
}
