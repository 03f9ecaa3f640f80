// Makes of a PDF what an office scanner would: a picture of each page, a little askew and grainy, and no text.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import { createCanvas } from '@napi-rs/canvas';
import { loadPdfjs } from '../../src/core/formats/pdf/pdfjs.ts';

const DPI = 200;
/** In degrees, for one page after another. */
const SKEWS = [0.8, -1.2, 0.4, -0.6, 1.5];
/** The standard deviation of the grain, in levels of 255, and the share of pixels that are dust. */
const GRAIN = 14;
const DUST = 0.0003;
const PAPER = 0.94;
const JPEG_QUALITY = 70;

function addNoise(pixels: Uint8ClampedArray, seed: number): void {
  const random = (): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  for (let at = 0; at < pixels.length; at += 4) {
    const grey =
      ((pixels[at] as number) * 0.3 + (pixels[at + 1] as number) * 0.59 + (pixels[at + 2] as number) * 0.11) * PAPER;
    pixels.fill(random() < DUST ? 40 : grey + (random() + random() + random() - 1.5) * 2 * GRAIN, at, at + 3);
  }
}

/** `turn` is in degrees, for a sheet that was fed in upside down. */
export async function scanned(bytes: Uint8Array, { turn = 0 } = {}): Promise<Uint8Array> {
  const standardFontDataUrl = join(
    dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')),
    'standard_fonts/',
  );
  const task = (await loadPdfjs()).getDocument({ data: new Uint8Array(bytes), standardFontDataUrl, verbosity: 0 });
  const [source, scan] = await Promise.all([task.promise, PDFDocument.create({ updateMetadata: false })]);
  for (let number = 1; number <= source.numPages; number++) {
    const page = await source.getPage(number);
    const viewport = page.getViewport({ scale: DPI / 72, rotation: page.rotate + turn });
    const [width, height] = [Math.round(viewport.width), Math.round(viewport.height)];
    const [drawn, sheet] = [createCanvas(width, height), createCanvas(width, height)];
    await page.render({ canvas: drawn as never, viewport }).promise;
    const context = sheet.getContext('2d');
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
    context.translate(width / 2, height / 2);
    context.rotate(((SKEWS[(number - 1) % SKEWS.length] ?? 0) * Math.PI) / 180);
    context.drawImage(drawn, -width / 2, -height / 2);
    const image = context.getImageData(0, 0, width, height);
    addNoise(image.data, number);
    context.putImageData(image, 0, 0);
    const size = { width: (width * 72) / DPI, height: (height * 72) / DPI };
    const jpeg = new Uint8Array(sheet.toBuffer('image/jpeg', JPEG_QUALITY));
    scan.addPage([size.width, size.height]).drawImage(await scan.embedJpg(jpeg), size);
  }
  await task.destroy();
  return scan.save();
}
