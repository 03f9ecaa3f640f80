// Text that runs sideways or at a slant: the heading of a narrow column, or a stamp that is no part of the body.
import { boxAround, boxOf, place, type Matrix } from './graphics.ts';
import { joinLines } from './paragraphs.ts';
import type { Box, Piece } from './types.ts';

/** Its matrix leads from its own em square to the upright page. */
export interface TurnedText extends Piece {
  matrix: Matrix;
  /** In ems. */
  length: number;
}

interface Block extends Box {
  first: TurnedText;
  last: TurnedText;
  text: string;
}

const MAX_SLANT_DEGREES = 8;
/** In ems. Any further apart, and two lines head two columns. */
const MAX_LEADING = 1.45;
const MAX_HEADING_POINTS = 16;
/** The share of a page's width, at either side, in which stamps stand. */
const SIDE_ZONE = 0.18;
/** A page with more is a drawing, and the search for neighbours is quadratic. */
const MAX_TURNED = 500;

export const angleOf = ([a, b]: Matrix): number => ((Math.atan2(b, a) * 180) / Math.PI + 360) % 360;
export const quarterTurn = (matrix: Matrix): number => (Math.round(angleOf(matrix) / 90) * 90) % 360;
export const slantOf = (matrix: Matrix): number => Math.abs(((angleOf(matrix) + 45) % 90) - 45);
export const isSlanted = (matrix: Matrix): boolean => slantOf(matrix) > MAX_SLANT_DEGREES;

const extentOf = ({ matrix, length }: TurnedText): Box => boxOf([place(matrix), place(matrix, length, 0.7)]);

/** Where `next` starts, in ems along the baseline of `text` and below it. */
function offsetFrom({ matrix: [a, b, , , e, f], size }: TurnedText, next: TurnedText): [number, number] {
  const [x, y, unit] = [next.matrix[4] - e, next.matrix[5] - f, Math.hypot(a, b) * size];
  return [(x * a + y * b) / unit, (y * a - x * b) / unit];
}

/** Joins what was drawn in turn into lines, and the lines of one cell or stamp into a block. */
function blocksOf(texts: TurnedText[], rules: Box[]): Block[] {
  const blocks: Block[] = [];
  for (const text of texts) {
    const [block, box] = [blocks.at(-1), extentOf(text)];
    if (block && Math.abs(angleOf(block.last.matrix) - angleOf(text.matrix)) < 1) {
      const [along, below] = offsetFrom(block.last, text);
      const both = boxAround([block, box]);
      const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
      const isDivided = rules.some(
        ({ left, top, bottom }) => top < y && bottom > y && (left - x) * (left - (block.left + block.right) / 2) < 0,
      );
      const gap = along - block.last.length;
      const runsOn = Math.abs(below) < 0.5 && gap > -0.5 && gap < 1;
      // Slanted headings stand side by side on one level, and so start further along than a second line would.
      const isBeside = isSlanted(text.matrix)
        ? Math.abs(along) < 0.3
        : box.top < block.bottom && box.bottom > block.top;
      if (runsOn || (below >= 0.5 && below <= MAX_LEADING && isBeside && !isDivided)) {
        const joined = runsOn ? block.text + (gap > 0.1 ? ' ' : '') + text.text : joinLines(block.text, text.text);
        Object.assign(block, both, { last: text, text: joined });
        continue;
      }
    }
    blocks.push({ ...box, first: text, last: text, text: text.text });
  }
  return blocks;
}

/** A watermark is large, alone or repeated. Slanted headings differ, share a level, and each stand over a column. */
function headsColumn(block: Block, blocks: Block[], upright: Piece[]): boolean {
  const { size, left } = block.first;
  const peers = blocks.filter(({ bottom }) => Math.abs(bottom - block.bottom) < size);
  const isOver = (piece: Piece): boolean =>
    piece.baseline > block.bottom &&
    piece.baseline < block.bottom + 10 * size &&
    Math.abs(piece.left - left) < 5 * size;
  return size <= MAX_HEADING_POINTS && new Set(peers.map(({ text }) => text)).size > 1 && upright.some(isOver);
}

function isInMargin(block: Block, upright: Piece[], rules: Box[], width: number): boolean {
  const { size } = block.first;
  const x = (block.left + block.right) / 2;
  if (Math.min(x, width - x) > SIDE_ZONE * width) return false;
  const near = upright.filter(({ baseline }) => baseline > block.top - 4 * size && baseline < block.bottom + 4 * size);
  const isOutside =
    near.every(({ left }) => left > block.right) || near.every(({ right }) => right < block.left - size);
  // The first or last column of a table lies between the table's rules.
  const across = rules.filter(({ left, right }) => left < x && right > x && right - left < 0.88 * width);
  const ends = across.filter(({ left, right }) => near.some((piece) => piece.left > left && piece.left < right));
  const isInCell = across.some(({ left, right }) =>
    rules.some((rule) => Math.abs(rule.left - right) < 3 && rule.right > right + right - left),
  );
  return isOutside && ends.length < 2 && !isInCell;
}

/** Gives headings and labels as upright pieces in their cells, and the rest as stamps. */
export function settleTurnedText(
  texts: TurnedText[],
  upright: Piece[],
  { rules, width }: { rules: Box[]; width: number },
): { pieces: Piece[]; stamps: string[] } {
  const isDrawing = texts.length > MAX_TURNED;
  const blocks = blocksOf(texts, isDrawing ? [] : rules);
  const kept = blocks.filter((block) =>
    slantOf(block.first.matrix) > 1
      ? !isDrawing && headsColumn(block, blocks, upright)
      : isDrawing || !isInMargin(block, upright, rules, width),
  );
  const pieces = kept.map((block): Piece => {
    const { size, isBold, isItalic, order } = block.first;
    // The headings of one row differ in length, and must still come to one line with the row's upright cells.
    const row = boxAround(
      isDrawing ? [block] : kept.filter(({ top, bottom }) => top <= block.bottom && bottom >= block.top),
    );
    const level = upright.findLast(({ baseline }) => baseline > row.top && baseline <= row.bottom + size / 3);
    const left = isSlanted(block.first.matrix) ? block.first.left : (block.left + block.right - size) / 2;
    const baseline = level?.baseline ?? row.bottom;
    return {
      text: block.text,
      left,
      right: left + size / 2,
      baseline,
      size,
      isBold,
      isItalic,
      order,
      standsAlone: true,
    };
  });
  const isKept = new Set(kept);
  return { pieces, stamps: blocks.filter((block) => !isKept.has(block)).map(({ text }) => text) };
}
