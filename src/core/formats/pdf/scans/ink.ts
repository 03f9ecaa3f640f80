// What can be told of a scan without reading it. Lengths are in the pixels of a Letter page at 300 dpi.
import type { Matrix } from '../graphics.ts';
import type { Box } from '../types.ts';
import { fill, scaled, WHITE, type Bitmap } from './bitmap.ts';

/** Once the paper is white, anything darker than this is ink. */
const INK = 165;
/** The edges of strokes, and pale print. */
const PALE_INK = 205;
const FAINT_INK = 232;
/** Of a page's pixels: about two short words. */
const BLANK_SHARE = 0.0005;
const MAX_DARKENING = 2.2;
const TILE = 100;
/** Darker paper than this is a picture, or a band with white text on it. */
const DARKEST_PAPER = 120;
/** A full stop in small print has about twice as many pixels. */
const MAX_SPECK_PIXELS = 7;
const MAX_SKEW_DEGREES = 6;
const MIN_LEVEL_RULE = 110;
const MIN_UPRIGHT_RULE = 45;
const MAX_RULE_WIDTH = 12;

/** Makes the paper white throughout, whatever its colour and however it was lit. */
export function whitenPaper({ width, height, pixels }: Bitmap): void {
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const [right, bottom] = [Math.min(left + TILE, width), Math.min(top + TILE, height)];
      const samples: number[] = [];
      for (let y = top; y < bottom; y += 7)
        for (let x = left; x < right; x += 7) samples.push(pixels[y * width + x] as number);
      const paper = samples.sort((a, b) => a - b)[Math.floor(samples.length * 0.6)] as number;
      if (paper < DARKEST_PAPER) continue;
      // A little more than the paper needs, so that its grain goes too.
      const gain = WHITE / (paper - 12);
      for (let y = top; y < bottom; y++)
        for (let at = y * width + left; at < y * width + right; at++)
          pixels[at] = Math.min(WHITE, (pixels[at] as number) * gain);
    }
  }
}

/** Darkens the print of a faded copy. */
export function darkenFadedInk({ pixels }: Bitmap): void {
  const darkerThan = (limit: number): Uint8Array => pixels.filter((grey, at) => grey < limit && at % 3 === 0).sort();
  const pale = darkerThan(PALE_INK);
  const [marked, most] = pale.length ? [pale, MAX_DARKENING] : [darkerThan(FAINT_INK), 2 * MAX_DARKENING];
  const gain = Math.min(most, INK / (WHITE - (marked[Math.floor(marked.length / 5)] ?? 0)));
  if (gain > 1) pixels.forEach((grey, at) => (pixels[at] = Math.max(0, WHITE - (WHITE - grey) * gain)));
}

/** Even the faintest print counts, since a page must never pass for blank. Shrinking it first evens out the grain. */
export function isBlank(bitmap: Bitmap): boolean {
  const { pixels } = scaled(bitmap, 0.25);
  return pixels.filter((grey) => grey < FAINT_INK).length < BLANK_SHARE * pixels.length;
}

/** Dust would be read as full stops and commas, which change a figure. */
export function removeSpecks({ width, pixels }: Bitmap): void {
  const isSeen = new Uint8Array(pixels.length);
  const around = [-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1];
  for (let start = 0; start < pixels.length; start++) {
    if ((pixels[start] as number) >= INK || isSeen[start]) continue;
    const blot = [start];
    isSeen[start] = 1;
    for (const at of blot) {
      for (const step of around) {
        if (isSeen[at + step] !== 0 || (pixels[at + step] as number) >= PALE_INK) continue;
        isSeen[at + step] = 1;
        blot.push(at + step);
      }
    }
    if (
      blot.length > 3 * MAX_SPECK_PIXELS ||
      blot.filter((at) => (pixels[at] as number) < INK).length > MAX_SPECK_PIXELS
    )
      continue;
    for (const at of blot) for (const step of [0, ...around]) pixels[at + step] = WHITE;
  }
}

/** The angle, in degrees, at which the ink falls most sharply into lines. It is near 90 for a page on its side. */
export function skewOf(bitmap: Bitmap): number {
  const { width, height, pixels } = scaled(bitmap, 0.25);
  const inked: number[] = [];
  // The edges often show the scanner's lid, which is level however the page lay.
  const isInside = (at: number, length: number): boolean => at > length * 0.04 && at < length * 0.96;
  pixels.forEach(
    (grey, at) => grey < 200 && isInside(at % width, width) && isInside(at / width, height) && inked.push(at),
  );
  const sharpness = (degrees: number): number => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const rows = new Float64Array(2 * (width + height) + 2);
    for (const at of inked) {
      // Shifted by a fraction, or the grid of pixels would itself favour no skew at all.
      const row = Math.floor(at / width) * cos - (at % width) * sin + width + height + ((at * 0.618) % 1);
      rows[row | 0] = (rows[row | 0] as number) + 1;
    }
    return rows.reduce((sum, count, row) => sum + (count - (rows[row - 2] ?? 0)) ** 2, 0);
  };
  const best = (middle: number, reach: number, step: number): [degrees: number, sharpness: number] =>
    Array.from({ length: 1 + Math.round((2 * reach) / step) }, (_, at) => middle - reach + at * step)
      .map((degrees): [number, number] => [degrees, sharpness(degrees)])
      .reduce((most, next) => (next[1] > most[1] ? next : most), [middle, 0]);
  const [level, onSide] = [best(0, MAX_SKEW_DEGREES, 0.4), best(90, MAX_SKEW_DEGREES, 0.4)];
  return best((onSide[1] > 1.5 * level[1] ? onSide : level)[0], 0.4, 0.05)[0];
}

/** Undoes a skew about the middle of a bitmap, and gives the size of the result. */
export function straightening({ width, height }: Bitmap, degrees: number): [Matrix, width: number, height: number] {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const [across, down] = Math.abs(sin) > Math.abs(cos) ? [height, width] : [width, height];
  const [x, y] = [across / 2 - (cos * width + sin * height) / 2, down / 2 - (cos * height - sin * width) / 2];
  return [[cos, -sin, sin, cos, x, y], across, down];
}

/** Long thin runs of ink, along the rows or down the columns. */
function strokesOf({ width, height, pixels }: Bitmap, isLevel: boolean, minLength: number): Box[] {
  const [lines, length, lineStep, step] = isLevel ? [height, width, width, 1] : [width, height, 1, width];
  const strokes: { from: number; to: number; first: number; last: number }[] = [];
  let open: typeof strokes = [];
  for (let line = 0; line < lines; line++) {
    open = open.filter(({ last }) => last >= line - 1);
    for (let at = 0, from = 0; at <= length; at++) {
      if (at < length && (pixels[line * lineStep + at * step] as number) < PALE_INK) continue;
      if (at - from >= minLength) {
        let stroke = open.find((one) => one.from < at && one.to > from);
        if (!stroke) open.push((stroke = strokes[strokes.length] = { from, to: at, first: line, last: line }));
        Object.assign(stroke, { from: Math.min(stroke.from, from), to: Math.max(stroke.to, at), last: line });
      }
      from = at + 1;
    }
  }
  return strokes
    .filter(({ first, last }) => last - first < MAX_RULE_WIDTH)
    .map(({ from, to, first, last }) =>
      isLevel
        ? { left: from, right: to, top: first, bottom: last + 1 }
        : { left: first, right: last + 1, top: from, bottom: to },
    );
}

export const widened = ({ left, right, top, bottom }: Box, by: number): Box => ({
  left: left - by,
  right: right + by,
  top: top - by,
  bottom: bottom + by,
});

export const meet = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Finds the rules of tables and rubs them out, since they would be read as ones and brackets. */
export function takeRules(bitmap: Bitmap): Box[] {
  const level = strokesOf(bitmap, true, MIN_LEVEL_RULE);
  const touched = (rule: Box, others: Box[]): Box[] => others.filter((other) => meet(widened(rule, 4), other));
  // The stem of a large letter may stand on an underline, but does not join two.
  const upright = strokesOf(bitmap, false, MIN_UPRIGHT_RULE).filter((rule) => {
    const tops = touched(rule, level).map(({ top }) => top);
    return (
      rule.bottom - rule.top > 4 * MIN_UPRIGHT_RULE || Math.max(...tops) - Math.min(...tops) > MIN_UPRIGHT_RULE / 2
    );
  });
  const rules = [...upright, ...level.filter((rule) => touched(rule, upright).length)];
  for (const rule of rules) fill(bitmap, widened(rule, 2));
  return rules;
}

/** How many of a box's pixels are ink, and the usual width of its strokes. */
export function inkIn({ width, pixels }: Bitmap, { left, right, top, bottom }: Box): { area: number; weight: number } {
  let [area, edges] = [0, 0];
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      if (!((pixels[at] as number) < INK)) continue;
      area++;
      edges += Number((pixels[at - 1] as number) >= INK) + Number((pixels[at - width] as number) >= INK);
    }
  }
  return { area, weight: area / (edges || 1) };
}
