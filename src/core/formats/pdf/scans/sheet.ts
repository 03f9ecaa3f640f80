// A scanned page as a reader sees it: its pictures, and any boxes that were drawn to cover parts of them.
import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { areaOf, boxOf, multiply, place, type Matrix } from '../graphics.ts';
import { paintingOf, type Layers } from '../page.ts';
import { overlap, type PaintedImage } from '../painting.ts';
import type { Box } from '../types.ts';
import { fill, filled, paint, type Bitmap, type Layer } from './bitmap.ts';

export interface Sheet {
  bitmap: Bitmap;
  /** From the page as it is stored to the bitmap's pixels. */
  toPixels: Matrix;
  /** Whether something lies over a picture, which may hold words that no reader sees. */
  coversPicture: boolean;
}

/** As pdf.js decodes it. `kind` is missing from a stencil, which has one bit a pixel. */
interface Decoded {
  width: number;
  height: number;
  kind?: number;
  data: Uint8Array;
}

/** A Letter page at 300 dpi. Phones give their scans any size in points, so every page is drawn this large. */
const PIXELS = 2550 * 3300;
const MAX_SIDE_PIXELS = 10_000;
/** Fewer hold no legible line of text. */
const MIN_PICTURE_PIXELS = 5_000;
const [RGB, RGBA] = [2, 3];
/** A picture's first row is at the top of its unit square. */
const FLIP: Matrix = [1, 0, 0, -1, 0, 1];

const brightness = (red = 0, green = 0, blue = 0): number => (77 * red + 150 * green + 29 * blue) >> 8;
const greyOf = (colour = '#000000'): number =>
  brightness(...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));

function layerOf({ width, height, kind, data }: Decoded, stencilGrey: number): Pick<Layer, 'grey' | 'opacity'> {
  const grey = filled(width, height, stencilGrey);
  const opacity = kind === RGBA || !kind ? filled(width, height) : undefined;
  const [step, rowBytes] = [kind === RGBA ? 4 : 3, (width + 7) >> 3];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (kind === RGB || kind === RGBA) {
        grey.pixels[at] = brightness(data[at * step], data[at * step + 1], data[at * step + 2]);
        if (opacity) opacity.pixels[at] = data[at * step + 3] as number;
      } else {
        const isSet = (data[y * rowBytes + (x >> 3)] as number) & (128 >> (x & 7));
        if (opacity) opacity.pixels[at] = isSet ? 0 : 255;
        else grey.pixels[at] = isSet ? 255 : 0;
      }
    }
  }
  return { grey, opacity };
}

async function decode(page: Pdfjs.PDFPageProxy, { source }: PaintedImage): Promise<Decoded | null> {
  const id = typeof source === 'string' ? source : (source as { data: unknown }).data;
  if (typeof id !== 'string') return source as Decoded;
  // Names that begin so are of pictures that several pages share.
  return new Promise((resolve) => (id.startsWith('g_') ? page.commonObjs : page.objs).get(id, resolve));
}

function coveredShare(picture: Box, cover: Box): number {
  const shared = overlap(picture, cover);
  const isThick = Math.min(shared.right - shared.left, shared.bottom - shared.top) > 10;
  return isThick ? areaOf(shared) / areaOf(picture) : 0;
}

/** Nothing if a picture cannot be decoded, or none could hold text. `rotation` is in degrees. */
export async function drawSheet(
  page: Pdfjs.PDFPageProxy,
  pdfjs: typeof Pdfjs,
  { rotation, layers }: { rotation: number; layers?: Layers },
): Promise<Sheet | undefined> {
  const size = page.getViewport({ scale: 1, rotation });
  const scale = Math.min(
    Math.sqrt(PIXELS / (size.width * size.height)),
    MAX_SIDE_PIXELS / Math.max(size.width, size.height),
  );
  const { width, height, transform } = page.getViewport({ scale, rotation });
  const toPixels = transform as unknown as Matrix;
  const operators = await page.getOperatorList({ annotationMode: pdfjs.AnnotationMode.ENABLE_FORMS });
  const { images, patches } = paintingOf(page, pdfjs, {
    operators,
    annotations: await page.getAnnotations(),
    toPage: toPixels,
    layers,
  });
  const bitmap = filled(Math.ceil(width), Math.ceil(height));
  const pictured: Box[] = [];
  let [pixelCount, coversPicture] = [0, false];
  for (const part of [...images, ...patches].sort((a, b) => a.order - b.order)) {
    if (!('source' in part)) {
      coversPicture ||= pictured.some((picture) => coveredShare(picture, part) > 0);
      if (part.isSolid) fill(bitmap, part, greyOf(part.colour));
      continue;
    }
    const decoded = await decode(page, part);
    if (!decoded?.data) return undefined;
    const layer = { ...layerOf(decoded, greyOf(part.colour)), matrix: multiply(part.matrix, FLIP), clip: part.clip };
    const box = boxOf([place(part.matrix), place(part.matrix, 1, 1)]);
    // Scanners lay the text over the whole of its background. Anything smaller was pasted on.
    coversPicture ||= pictured.some(
      (picture) => coveredShare(picture, box) > 0 && coveredShare(picture, box) < 0.9 && !!decoded.kind,
    );
    pixelCount += decoded.width * decoded.height;
    if (decoded.width * decoded.height >= MIN_PICTURE_PIXELS) pictured.push(box);
    paint(bitmap, layer);
  }
  return pixelCount >= MIN_PICTURE_PIXELS ? { bitmap, toPixels, coversPicture } : undefined;
}
