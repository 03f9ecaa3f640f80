// Recognised words take their place on the page as typed ones do, so the same rules find its columns, tables and headings.
import type { PlacedWord } from '../../../documents/types.ts';
import { commonest } from '../../flow/characters.ts';
import { boxOf, invert, multiply, place, type Matrix } from '../graphics.ts';
import type { Box, Page, Piece } from '../types.ts';
import { hasOwnText } from '../unread.ts';
import type { Scan, ScannedWord } from './recognise.ts';

/** The size and the width of stroke of a document's body text, in pixels. */
export interface BodyType {
  size: number;
  weight: number;
}

/** Measured sizes vary from line to line, so they are rounded to steps this far apart. */
const SIZE_STEP = 1.22;
/** Most lines are body text, so it is given the benefit of the doubt. */
const BODY_STEPS = 0.75;
const BOLDER = 1.2;
/** Places on a page are kept to this fraction of its width and height. */
const PLACE_STEPS = 1_000;

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 1;

export function bodyTypeOf(scans: Scan[]): BodyType {
  const words = scans.flatMap(({ lines }) => lines.flat());
  return { size: median(words.map(({ size }) => size)), weight: median(words.map(({ weight }) => weight)) };
}

/** A line, cut at its wide gaps. One word is too little to tell bold by. */
function stretchesOf(line: ScannedWord[]): ScannedWord[][] {
  const stretches: ScannedWord[][] = [];
  line.forEach((word, at) => {
    if (word.left - (line[at - 1]?.right ?? -Infinity) > 3 * word.size) stretches.push([]);
    stretches.at(-1)?.push(word);
  });
  return stretches;
}

function piecesOf({ lines }: Scan, body: BodyType, points: number): Piece[] {
  let order = 0;
  return lines.flatMap(stretchesOf).flatMap((words) => {
    const measured = Math.log(median(words.map(({ size }) => size)) / body.size) / Math.log(SIZE_STEP);
    const steps = Math.abs(measured) < BODY_STEPS ? 0 : Math.round(measured);
    const size = Math.round(body.size * SIZE_STEP ** steps * points * 10) / 10;
    const isHeavy = ({ weight }: ScannedWord): boolean =>
      weight > body.weight * BOLDER * Math.sqrt(SIZE_STEP ** Math.max(0, steps));
    const isBold = commonest(words.map((word) => [isHeavy(word), word.text.length * (isHeavy(word) ? 1 : 3)])) ?? false;
    return words.map(({ text, left, right, baseline }) => ({
      text,
      left: left * points,
      right: right * points,
      baseline: baseline * points,
      ...{ size, isBold, isItalic: false, isSpaced: true, order: order++ },
    }));
  });
}

/** `toView` leads from the page as it is stored to shares of the page as it is shown. */
function placedWords({ lines, toPixels }: Scan, toView: Matrix): PlacedWord[] {
  const matrix = multiply(toView, invert(toPixels));
  return lines.flat().map(({ text, left, right, baseline, size }) => {
    const box = boxOf([
      place(matrix, left - size / 6, baseline - size * 0.9),
      place(matrix, right + size / 6, baseline + size / 4),
    ]);
    const steps = (share: number): number => Math.round(share * PLACE_STEPS) / PLACE_STEPS;
    return [text, steps(box.left), steps(box.top), steps(box.right - box.left), steps(box.bottom - box.top)];
  });
}

/** The page with what was recognised on it, beside any text that was typed there. */
export function withScan(page: Page, scan: Scan, body: BodyType, toView: Matrix): Page {
  if (scan.wasTurned && hasOwnText(page)) return page;
  const points = Math.hypot(page.width, page.height) / Math.hypot(scan.width, scan.height);
  const inPoints = (box: Box): Box => ({
    left: box.left * points,
    right: box.right * points,
    top: box.top * points,
    bottom: box.bottom * points,
  });
  const typed = scan.wasTurned ? [] : page.pieces;
  // A scanner may have laid a few of the same words over its picture.
  const isTyped = ({ text, left, right, baseline, size }: Piece): boolean =>
    typed.some(
      (piece) =>
        Math.abs(piece.baseline - baseline) < size &&
        piece.left < right &&
        piece.right > left &&
        piece.text.includes(text),
    );
  const words = scan.lines.flat();
  return {
    ...page,
    width: scan.width * points,
    height: scan.height * points,
    pieces: [...typed, ...piecesOf(scan, body, points).filter((piece) => !isTyped(piece))],
    stamps: [...page.stamps, ...(scan.wasTurned ? page.pieces.map(({ text }) => text) : [])],
    rules: [...(scan.wasTurned ? [] : page.rules), ...scan.rules.map(inPoints)],
    hidesText: page.hidesText || scan.coversPicture,
    recognised: {
      words: placedWords(scan, toView),
      doubtful: words.flatMap(({ isDoubtful }, at) => (isDoubtful ? [at] : [])),
    },
  };
}
