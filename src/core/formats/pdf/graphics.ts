import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Box, Graphics } from './types.ts';

export type Matrix = readonly [number, number, number, number, number, number];
export type Point = [x: number, y: number];
export type Operators = Awaited<ReturnType<Pdfjs.PDFPageProxy['getOperatorList']>>;

const MAX_RULE_WIDTH = 3;
const MIN_RULE_LENGTH = 4;
const MIN_PICTURE_AREA = 400;
const MAX_FIGURE_POINTS = 30;
/** How many numbers follow each of a path's steps: move, line, curve, quadratic curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];
const [MOVE, LINE, CLOSE] = [0, 1, 4];

export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = outer;
  const { 0: g, 1: h, 2: i, 3: j, 4: k, 5: l } = inner;
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const scale = 1 / (a * d - b * c);
  return [d * scale, -b * scale, -c * scale, a * scale, (c * f - d * e) * scale, (b * e - a * f) * scale];
}

export const place = ([a, b, c, d, e, f]: Matrix, x = 0, y = 0): Point => [a * x + c * y + e, b * x + d * y + f];

export function boxAround(boxes: readonly Box[]): Box {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    top: Math.min(a.top, b.top),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

export const areaOf = ({ left, right, top, bottom }: Box): number => (right - left) * (bottom - top);
export const boxOf = (points: Point[]): Box =>
  boxAround(points.map(([x, y]) => ({ left: x, right: x, top: y, bottom: y })));

function isRule({ left, right, top, bottom }: Box): boolean {
  const sides = [right - left, bottom - top];
  return Math.min(...sides) <= MAX_RULE_WIDTH && Math.max(...sides) >= MIN_RULE_LENGTH;
}

function isDot({ left, right, top, bottom }: Box): boolean {
  const width = right - left;
  return width >= 1.8 && width <= 7 && Math.abs(bottom - top - width) < 0.5;
}

const isSmall = ({ left, right, top, bottom }: Box): boolean =>
  Math.max(right - left, bottom - top) <= MAX_FIGURE_POINTS;

/** A path's unbroken runs of straight lines. With `cutsCorners`, a curve counts as a line between its ends. */
export function polylines(path: ArrayLike<number>, matrix: Matrix, cutsCorners = false): Point[][] {
  const runs: Point[][] = [];
  let start: Point = [0, 0];
  for (let at = 0; at < path.length;) {
    const step = path[at] as number;
    at += 1 + (STEP_LENGTHS[step] ?? path.length);
    const end = step === CLOSE ? start : place(matrix, path[at - 2], path[at - 1]);
    if (step === MOVE) start = end;
    if (step === LINE || step === CLOSE || (cutsCorners && step !== MOVE)) runs.at(-1)?.push(end);
    else runs.push([end]);
  }
  return runs;
}

/**
 * pdf.js is told to drop images, since decoding them is most of the cost of a scan. Each leaves a trace: the
 * transform that placed it, undone before anything was drawn.
 */
export function readGraphics({ fnArray, argsArray }: Operators, OPS: typeof Pdfjs.OPS, toPage: Matrix): Graphics {
  const graphics: Graphics = { figures: [], dots: [], rules: [], pictures: [], shapeCount: 0, showsGlyphs: false };
  const strokes = [
    OPS.stroke,
    OPS.closeStroke,
    OPS.fillStroke,
    OPS.eoFillStroke,
    OPS.closeFillStroke,
    OPS.closeEOFillStroke,
  ];
  const saved: (typeof state)[] = [];
  let state = { matrix: toPage, isWhite: false };
  let isUnused = false;

  const addPath = (paint: number, path: ArrayLike<number>): void => {
    const isStroked = strokes.includes(paint);
    for (const points of polylines(path, state.matrix)) {
      const boxes = isStroked
        ? points.slice(1).map((point, at) => boxOf([point, points[at] as Point]))
        : [boxOf(points)];
      for (const box of boxes) {
        if (isRule(box)) graphics.rules.push(box);
        else if (isStroked || !state.isWhite) graphics.shapeCount++;
      }
    }
  };
  const addFigures = (paint: number, path: ArrayLike<number>): void => {
    const isFilled = paint !== OPS.stroke && paint !== OPS.closeStroke && !state.isWhite;
    const ink = isFilled ? 'solid' : strokes.includes(paint) ? 'line' : 'white';
    for (const outline of polylines(path, state.matrix, true)) {
      const box = boxOf(outline);
      const isFlat = Math.min(box.right - box.left, box.bottom - box.top) < 1.5;
      if (isSmall(box) && !isFlat) graphics.figures.push({ ...box, outline, ink });
    }
  };
  const addPicture = (): void => {
    const box = boxOf([place(state.matrix), place(state.matrix, 1, 1)]);
    if (isUnused && areaOf(box) >= MIN_PICTURE_AREA) graphics.pictures.push(box);
    if (isUnused && isSmall(box) && areaOf(box) > 25) graphics.figures.push({ ...box, outline: [], ink: 'solid' });
    isUnused = false;
  };

  fnArray.forEach((operator, at) => {
    const operands = argsArray[at];
    const opensForm = operator === OPS.paintFormXObjectBegin;
    if (operator === OPS.save || opensForm) saved.push(state);
    if (operator === OPS.transform || (opensForm && operands[0])) {
      state = { ...state, matrix: multiply(state.matrix, opensForm ? operands[0] : operands) };
      isUnused = true;
    } else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) {
      addPicture();
      state = saved.pop() ?? state;
    } else if (operator === OPS.setFillRGBColor) state = { ...state, isWhite: operands[0] === '#ffffff' };
    else if (operator === OPS.constructPath && operands[0] !== OPS.endPath) {
      isUnused = false;
      const [x1, y1, x2, y2] = operands[2] ?? [];
      const box = boxOf([place(state.matrix, x1, y1), place(state.matrix, x2, y2)]);
      addFigures(operands[0], operands[1][0] ?? []);
      if (isDot(box)) graphics.dots.push(box);
      else addPath(operands[0], operands[1][0] ?? []);
    } else if (operator === OPS.shadingFill) isUnused = false;
    else if (operator === OPS.showText) {
      const glyphs: (number | { unicode: string })[] = operands[0];
      isUnused = false;
      // A font that cannot be loaded shows an empty list.
      graphics.showsGlyphs ||=
        !glyphs.length || glyphs.some((glyph) => typeof glyph !== 'number' && !/^\s$/.test(glyph.unicode));
    }
  });
  addPicture();
  return graphics;
}
