// pdf.js gives a page's text without saying what was painted over or under it. This replays the page to find out.
import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { areaOf, boxOf, multiply, place, polylines, type Matrix, type Operators, type Point } from './graphics.ts';
import type { Box } from './types.ts';

export interface Glyph {
  text: string;
  /** From its own em square to the page as it is stored, like the matrix of one of pdf.js's text items. */
  matrix: Matrix;
  /** In ems. */
  width: number;
  /** Undefined for a pattern, or for letters that are outlined. */
  colour?: string;
  isPainted: boolean;
  isInHiddenLayer: boolean;
  followsSpace: boolean;
  order: number;
}

/** A painted area, or a straight stroke at its full width. */
export interface Patch extends Box {
  colour?: string;
  /** Whether it fills its box, and lets nothing show through. */
  isSolid: boolean;
  order: number;
}

/** Only where pdf.js was told to keep images. */
export interface PaintedImage {
  /** pdf.js's name for it, or the image itself. */
  source: unknown;
  /** From its unit square to the page. */
  matrix: Matrix;
  clip: Box;
  /** What it paints, if it is a stencil. */
  colour?: string;
  order: number;
}

export interface Painting {
  images: PaintedImage[];
  glyphs: Glyph[];
  patches: Patch[];
  /** Whether a shape as wide as a letter is read as a tab or a line's end, which is only its number in the font. */
  losesLetters: boolean;
}

export interface Replay {
  OPS: typeof Pdfjs.OPS;
  toPage: Matrix;
  fontScale(font: string): number;
  isLayerShown(layer: unknown): boolean;
  /** Whether an annotation is drawn to mark the text, unlike a note's icon that only happens to lie on it. */
  marksText(annotation: string): boolean;
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const EVERYWHERE: Box = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
/** A rectangle with rounded corners still fills this much of its box. */
const BOXLIKE = 0.9;
const OPAQUE = 0.95;
const INITIAL = {
  matrix: IDENTITY,
  clip: EVERYWHERE,
  fill: '#000000' as string | undefined,
  stroke: '#000000' as string | undefined,
  lineWidth: 1,
  fillAlpha: 1,
  strokeAlpha: 1,
  blend: 'source-over',
  isMasked: false,
  /** Set by a clip that is no rectangle, or by an enclosing form that is see-through. */
  isVeiled: false,
  font: '',
  size: 0,
  letterSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
  textMode: 0,
};

export const overlap = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  right: Math.min(a.right, b.right),
  top: Math.max(a.top, b.top),
  bottom: Math.min(a.bottom, b.bottom),
});

const shifted = (matrix: Matrix, x: number, y: number): Matrix => multiply(matrix, [1, 0, 0, 1, x, y]);
const cornersOf = (matrix: Matrix, [x1, y1, x2, y2]: number[]): Box =>
  boxOf([place(matrix, x1, y1), place(matrix, x2, y2)]);

function fillsItsBox(points: Point[]): boolean {
  const doubleArea = points.reduce((sum, [x, y], at) => {
    const [nextX, nextY] = points[(at + 1) % points.length] as Point;
    return sum + x * nextY - nextX * y;
  }, 0);
  return Math.abs(doubleArea) / 2 >= BOXLIKE * areaOf(boxOf(points));
}

/** A path's closed figures. One that overlaps the next is a frame with a hole. */
function figuresOf(runs: Point[][]): { box: Box; isBox: boolean }[] {
  const boxes = runs.map(boxOf);
  const meet = (a?: Box, b?: Box): boolean => {
    const shared = a && b && overlap(a, b);
    return !!shared && shared.right - shared.left > 3 && shared.bottom - shared.top > 3;
  };
  const hasHole = boxes.some((box, at) => meet(box, boxes[at + 1]));
  return runs.map((points, at) => ({ box: boxes[at] as Box, isBox: !hasHole && fillsItsBox(points) }));
}

export function replay({ fnArray, argsArray }: Operators, setting: Replay): Painting {
  const { OPS, toPage } = setting;
  const painting: Painting = { images: [], glyphs: [], patches: [], losesLetters: false };
  const saved: (typeof INITIAL)[] = [];
  const layers: boolean[] = [];
  let state = { ...INITIAL };
  let [lineStart, pen] = [IDENTITY, IDENTITY];
  let isClipping = false;
  let followsSpace = false;
  let annotation: string | undefined;

  const onPage = (): Matrix => multiply(toPage, state.matrix);
  const isClear = (alpha: number, colour?: string): boolean =>
    alpha < OPAQUE || state.isMasked || state.isVeiled || (state.blend !== 'source-over' && colour !== '#000000');
  const newLine = (x: number, y: number): void => void (pen = lineStart = shifted(lineStart, x, y));
  const addPatch = (box: Box, colour: string | undefined, isSolid: boolean, order: number): void => {
    if (layers.includes(false) || (annotation !== undefined && !setting.marksText(annotation))) return;
    painting.patches.push({ ...overlap(box, state.clip), colour, isSolid: isSolid && !!colour, order });
  };

  const addPath = (paint: number, path: ArrayLike<number>, order: number): void => {
    const figures = figuresOf(polylines(path, onPage(), true));
    if (isClipping && figures.length) {
      const corners = figures.flatMap(({ box }): Point[] => [
        [box.left, box.top],
        [box.right, box.bottom],
      ]);
      state.clip = overlap(state.clip, boxOf(corners));
      state.isVeiled ||= figures.length > 1 || !figures[0]?.isBox;
    }
    isClipping = false;
    if (paint === OPS.endPath) return;
    if (paint !== OPS.stroke && paint !== OPS.closeStroke) {
      for (const { box, isBox } of figures)
        addPatch(box, state.fill, isBox && !isClear(state.fillAlpha, state.fill), order);
      return;
    }
    const half = (state.lineWidth * Math.hypot(state.matrix[2], state.matrix[3])) / 2;
    for (const { box } of figures.filter(({ box }) => box.bottom - box.top < 1)) {
      const stroked = { ...box, top: box.top - half, bottom: box.bottom + half };
      addPatch(stroked, state.stroke, !isClear(state.strokeAlpha, state.stroke), order);
    }
  };

  const addText = (shown: (number | { unicode: string; width: number; isSpace: boolean })[], order: number): void => {
    const { size, stretch, textMode } = state;
    const scale = setting.fontScale(state.font);
    const isFilled = textMode % 4 === 0;
    const isPainted = textMode !== 3 && (!isFilled || state.fillAlpha > 0);
    const [colour, isInHiddenLayer] = [isFilled ? state.fill : undefined, layers.includes(false)];
    for (const glyph of shown) {
      if (typeof glyph === 'number') {
        pen = shifted(pen, (-glyph / 1000) * size * stretch, 0);
        continue;
      }
      const width = glyph.width * scale;
      const matrix = multiply(state.matrix, multiply(pen, [size * stretch, 0, 0, size, 0, state.rise]));
      const text = glyph.unicode;
      if (annotation === undefined && text.trim())
        painting.glyphs.push({ text, matrix, width, order, colour, isPainted, isInHiddenLayer, followsSpace });
      followsSpace = !text.trim();
      painting.losesLetters ||=
        followsSpace &&
        /[\t-\r]/.test(text) &&
        width > 0.45 &&
        width < 0.95 &&
        glyph !== shown.at(-1) &&
        glyph !== shown[0];
      pen = shifted(pen, (width * size + state.letterSpacing + (glyph.isSpace ? state.wordSpacing : 0)) * stretch, 0);
    }
  };

  const paintsImage = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];
  const addImage = (source: unknown, order: number): void => {
    if (!layers.includes(false))
      painting.images.push({ source, matrix: onPage(), clip: state.clip, colour: state.fill, order });
  };

  fnArray.forEach((operator, order) => {
    const operands = argsArray[order] ?? [];
    const [first, second] = operands;
    if (operator === OPS.showText) addText(first, order);
    else if (operator === OPS.constructPath) addPath(first, second[0] ?? [], order);
    else if (paintsImage.includes(operator)) addImage(first, order);
    else if (operator === OPS.save) saved.push({ ...state });
    else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (operator === OPS.transform) state.matrix = multiply(state.matrix, operands);
    else if (operator === OPS.paintFormXObjectBegin) {
      saved.push({ ...state });
      state.matrix = multiply(state.matrix, first ?? IDENTITY);
      state.isVeiled = isClear(state.fillAlpha);
      if (second) state.clip = overlap(state.clip, cornersOf(onPage(), second));
    } else if (operator === OPS.beginAnnotation) {
      annotation = first;
      state = { ...INITIAL, matrix: multiply(operands[2], operands[3]), clip: cornersOf(toPage, second) };
    } else if (operator === OPS.clip || operator === OPS.eoClip) isClipping = true;
    else if (operator === OPS.shadingFill) addPatch(EVERYWHERE, undefined, false, order);
    else if (operator === OPS.setFillRGBColor) state.fill = first;
    else if (operator === OPS.setStrokeRGBColor) state.stroke = first;
    else if (operator === OPS.setFillColorN || operator === OPS.setFillTransparent) state.fill = undefined;
    else if (operator === OPS.setStrokeColorN || operator === OPS.setStrokeTransparent) state.stroke = undefined;
    else if (operator === OPS.setLineWidth) state.lineWidth = first;
    else if (operator === OPS.setGState) {
      for (const [key, value] of first) {
        if (key === 'ca') state.fillAlpha = value;
        else if (key === 'CA') state.strokeAlpha = value;
        else if (key === 'BM') state.blend = value;
        else if (key === 'SMask') state.isMasked = !!value;
        else if (key === 'LW') state.lineWidth = value;
        else if (key === 'Font') [state.font, state.size] = value;
      }
    } else if (operator === OPS.beginMarkedContent) layers.push(true);
    else if (operator === OPS.beginMarkedContentProps) layers.push(first !== 'OC' || setting.isLayerShown(second));
    else if (operator === OPS.endMarkedContent) layers.pop();
    else if (operator === OPS.beginText) pen = lineStart = IDENTITY;
    else if (operator === OPS.setTextMatrix) pen = lineStart = first;
    else if (operator === OPS.moveText) newLine(first, second);
    else if (operator === OPS.setLeadingMoveText) newLine(first, -(state.leading = -second));
    else if (operator === OPS.nextLine) newLine(0, -state.leading);
    else if (operator === OPS.setLeading) state.leading = first;
    else if (operator === OPS.setFont) [state.font, state.size] = [first, second];
    else if (operator === OPS.setCharSpacing) state.letterSpacing = first;
    else if (operator === OPS.setWordSpacing) state.wordSpacing = first;
    else if (operator === OPS.setHScale) state.stretch = first / 100;
    else if (operator === OPS.setTextRise) state.rise = first;
    else if (operator === OPS.setTextRenderingMode) state.textMode = first;
  });
  return painting;
}
