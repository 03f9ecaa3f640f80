// Pages are drawn here and not on a canvas, which Node lacks, so that the page and the command line read the same pixels.
import { boxOf, invert, place, type Matrix } from '../graphics.ts';
import { overlap } from '../painting.ts';
import type { Box } from '../types.ts';

/** Row by row, from 0 for black to 255 for white. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export interface Layer {
  grey: Bitmap;
  /** Of the same size, from 0 where the layers below show through. */
  opacity?: Bitmap;
  /** From the layer's unit square, with its first row at the top, to the page. */
  matrix: Matrix;
  clip?: Box;
}

export const WHITE = 255;

export function filled(width: number, height: number, grey = WHITE): Bitmap {
  return { width, height, pixels: new Uint8Array(width * height).fill(grey) };
}

export function fill({ width, height, pixels }: Bitmap, box: Box, grey = WHITE): void {
  const { left, right, top, bottom } = overlap(box, { left: 0, top: 0, right: width, bottom: height });
  for (let y = Math.floor(top); y < bottom && left < right; y++)
    pixels.fill(grey, y * width + Math.floor(left), y * width + Math.ceil(right));
}

function halved({ width, height, pixels }: Bitmap): Bitmap {
  const half = filled(width >> 1, height >> 1);
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0, at = 2 * y * width; x < half.width; x++, at += 2) {
      const above = (pixels[at] as number) + (pixels[at + 1] as number);
      half.pixels[to++] = (above + (pixels[at + width] as number) + (pixels[at + width + 1] as number) + 2) >> 2;
    }
  }
  return half;
}

function greyAt({ width, height, pixels }: Bitmap, across: number, down: number): number {
  const x = Math.max(0, across * width - 0.5);
  const y = Math.max(0, down * height - 0.5);
  const at = (y | 0) * width + (x | 0);
  const right = x < width - 1 ? 1 : 0;
  const below = y < height - 1 ? at + width : at;
  const share = x - (x | 0);
  const upper = (pixels[at] as number) * (1 - share) + (pixels[at + right] as number) * share;
  const lower = (pixels[below] as number) * (1 - share) + (pixels[below + right] as number) * share;
  return upper + (lower - upper) * (y - (y | 0));
}

const cornersOf = (matrix: Matrix, { left, right, top, bottom }: Box): Box =>
  boxOf([
    place(matrix, left, top),
    place(matrix, right, top),
    place(matrix, left, bottom),
    place(matrix, right, bottom),
  ]);

/** Paints a layer whose `matrix` and `clip` are in the target's pixels. */
export function paint(target: Bitmap, { grey, opacity, matrix, clip }: Layer): void {
  // Sampling would skip over the thin strokes of a much finer picture.
  const isFiner = ({ width, height }: Bitmap): boolean =>
    width > 1 &&
    height > 1 &&
    width > 2 * Math.hypot(matrix[0], matrix[1]) &&
    height > 2 * Math.hypot(matrix[2], matrix[3]);
  while (isFiner(grey)) [grey, opacity] = [halved(grey), opacity && halved(opacity)];
  const whole = { left: 0, top: 0, right: target.width, bottom: target.height };
  const box = overlap(overlap(cornersOf(matrix, { left: 0, top: 0, right: 1, bottom: 1 }), whole), clip ?? whole);
  const [a, b, c, d, e, f] = invert(matrix);
  for (let y = Math.floor(box.top); y < box.bottom; y++) {
    for (let x = Math.floor(box.left); x < box.right; x++) {
      const across = a * (x + 0.5) + c * (y + 0.5) + e;
      const down = b * (x + 0.5) + d * (y + 0.5) + f;
      if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) continue;
      const at = y * target.width + x;
      const share = opacity ? greyAt(opacity, across, down) / 255 : 1;
      target.pixels[at] = greyAt(grey, across, down) * share + (target.pixels[at] as number) * (1 - share) + 0.5;
    }
  }
}

/** `matrix` leads from the pixels of the given bitmap to those of the new one. */
export function redrawn(grey: Bitmap, [a, b, c, d, e, f]: Matrix, width: number, height: number): Bitmap {
  const target = filled(Math.round(width), Math.round(height));
  paint(target, { grey, matrix: [a * grey.width, b * grey.width, c * grey.height, d * grey.height, e, f] });
  return target;
}

export const scaled = (bitmap: Bitmap, scale: number): Bitmap =>
  redrawn(bitmap, [scale, 0, 0, scale, 0, 0], bitmap.width * scale, bitmap.height * scale);
