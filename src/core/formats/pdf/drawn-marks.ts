// Ticks, crosses and boxes that are drawn or pasted in, and so are missing from a page's text.
import { CROSS, TICK, TICKED_BOX, UNTICKED_BOX } from '../../documents/signs.ts';
import { boxAround, boxOf, type Point } from './graphics.ts';
import type { Box, Figure, Page, Piece } from './types.ts';

/** Stands for a mark whose meaning its shape does not give, so that its cell does not read as empty. */
export const UNKNOWN_MARK = '(symbol)';

interface Mark extends Box {
  figures: Figure[];
}

/** A page with more is a drawing, or has letters turned into outlines. */
const MAX_FIGURES = 1_500;
const MIN_MARK_POINTS = 3;
const MAX_MARK_POINTS = 30;
const STEPS = [0, 0.25, 0.5, 0.75, 1];

/** Figures that touch are one mark. So letters that are outlines make words, which are too wide to be marks. */
function marksOf(figures: Figure[]): Mark[] {
  let marks: Mark[] = [];
  for (const figure of figures) {
    const touches = ({ left, right, top, bottom }: Box): boolean =>
      left < figure.right + 2 && figure.left < right + 2 && top < figure.bottom && figure.top < bottom;
    const touched = marks.filter(touches);
    marks = marks.filter((mark) => !touched.includes(mark));
    const { left, right, top, bottom } = boxAround([figure, ...touched]);
    marks.push({ left, right, top, bottom, figures: [...touched.flatMap((mark) => mark.figures), figure] });
  }
  return marks.filter(({ left, right, top, bottom }) => {
    const [short = 0, long = 0] = [right - left, bottom - top].sort((a, b) => a - b);
    return short >= MIN_MARK_POINTS && long <= MAX_MARK_POINTS && long < 2 * short;
  });
}

/** Points along an outline, in shares of a box's width and height. */
function traceOf({ outline }: Figure, { left, right, top, bottom }: Box): Point[] {
  return outline.slice(1).flatMap(([x, y], at) => {
    const [fromX, fromY] = outline[at] as Point;
    return STEPS.map((step): Point => [
      (fromX + (x - fromX) * step - left) / (right - left),
      (fromY + (y - fromY) * step - top) / (bottom - top),
    ]);
  });
}

function shapeOf(figures: Figure[]): string {
  const box = boxOf(figures.flatMap(({ outline }) => outline));
  const trace = figures.flatMap((figure) => traceOf(figure, box));
  const isNear = (x: number, y: number, reach: number): boolean =>
    trace.some(([atX, atY]) => Math.hypot(atX - x, atY - y) < reach);
  const corners = [isNear(0, 0, 0.22), isNear(1, 0, 0.25), isNear(0, 1, 0.22), isNear(1, 1, 0.3)];
  const isDiagonal = trace.every(([x, y]) => Math.min(Math.abs(x - y), Math.abs(x + y - 1)) < 0.3);
  if (corners.every(Boolean) && isDiagonal) return CROSS;
  const hasFoot = trace.some(([x, y]) => y > 0.95 && x > 0.15 && x < 0.5);
  const hasArm = trace.some(([x, y]) => x < 0.05 && y > 0.3 && y < 0.85);
  const isOpen = !corners[0] && !corners[3] && !isNear(0.35, 0.1, 0.2) && !isNear(0.9, 0.75, 0.2);
  return corners[1] && hasFoot && hasArm && isOpen ? TICK : UNKNOWN_MARK;
}

function signOf(mark: Mark): string | undefined {
  if (mark.figures.some(({ outline }) => !outline.length)) return UNKNOWN_MARK;
  const isFrame = (figure: Figure): boolean => {
    const trace = traceOf(figure, figure);
    const fillsMark = figure.right - figure.left > 0.7 * (mark.right - mark.left);
    return fillsMark && trace.every(([x, y]) => Math.abs(x - 0.5) + Math.abs(y - 0.5) > 0.42);
  };
  const frames = mark.figures.filter(isFrame);
  const inner = mark.figures.filter((figure) => !frames.includes(figure));
  const isBox = frames.some((frame) => traceOf(frame, frame).some(([x, y]) => x + y < 0.1));
  const isEmpty = frames.length > 1 || frames.every(({ ink }) => ink !== 'solid');
  if (inner.length) {
    const shape = shapeOf(inner);
    return isBox && isEmpty && shape !== UNKNOWN_MARK ? (shape === TICK ? TICKED_BOX : '☒') : shape;
  }
  if (frames.every(({ ink }) => ink === 'white')) return undefined;
  return isBox && isEmpty ? UNTICKED_BOX : UNKNOWN_MARK;
}

/** The marks that say something: those in a row and a column of text, and the ticks, crosses and boxes beside text. */
export function drawnMarks({ figures }: Pick<Page, 'figures'>, pieces: Piece[]): Piece[] {
  const found = marksOf(figures.length <= MAX_FIGURES ? figures : []).flatMap((mark) => {
    const { left, right, top, bottom } = mark;
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const offset = ({ baseline, size }: Piece): number => Math.abs(baseline - size / 3 - y) / size;
    const row = pieces.filter((piece) => offset(piece) < 1.2).sort((a, b) => offset(a) - offset(b));
    const level = row.filter((piece) => offset(piece) < 0.6);
    const text = signOf(mark);
    if (!text || level.some((piece) => piece.left < x && piece.right > x)) return [];
    const isUnder = (piece: Piece): boolean =>
      piece.baseline < top && piece.left < right + 3 * piece.size && piece.right > left - 3 * piece.size;
    const isClear = row.every((piece) => piece.right < left - piece.size / 2 || piece.left > right + piece.size / 2);
    const isInCell = isClear && row.some((piece) => piece.right < left) && pieces.some(isUnder);
    const label = level.find(
      (piece) => Math.min(Math.abs(piece.left - right), Math.abs(piece.right - left)) < 2.5 * piece.size,
    );
    const neighbour = label ?? row[0];
    if (!neighbour || !(isInCell || (label && text !== UNKNOWN_MARK))) return [];
    const baseline = offset(neighbour) < 0.6 ? neighbour.baseline : y + neighbour.size / 3;
    return [{ ...neighbour, text, left, right, baseline, isSpaced: true, standsAlone: false }];
  });
  const count = (fits: (text: string) => boolean): number => found.filter(({ text }) => fits(text)).length;
  // One alone is a logo or an arrow, and boxes of which none is ticked are bullets or a blank form.
  const unwanted = [
    found.length < 2 && UNKNOWN_MARK,
    !count((text) => text !== UNTICKED_BOX && text !== UNKNOWN_MARK) && UNTICKED_BOX,
  ];
  return found.filter(({ text }) => !unwanted.includes(text));
}
