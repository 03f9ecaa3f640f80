import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { commonest } from '../flow/characters.ts';
import { inFont } from '../office/symbols.ts';
import { drawnMarks, UNKNOWN_MARK } from './drawn-marks.ts';
import { withFilledFields, type Annotation } from './form-fields.ts';
import { multiply, readGraphics, type Matrix, type Operators } from './graphics.ts';
import { withoutHiddenText } from './hidden-text.ts';
import { MARK } from './lines.ts';
import { replay, type Painting } from './painting.ts';
import { isSlanted, quarterTurn, settleTurnedText, slantOf, type TurnedText } from './turned-text.ts';
import type { Box, Page, Piece } from './types.ts';
import { withWordGaps } from './word-gaps.ts';

type Look = Pick<Piece, 'isBold' | 'isItalic'> & { symbolFont?: string };

const BOLD = /bold|black|heavy|demi|[-,](?:bd|blk|hv)|CMBX|Medi\b|MediItal/i;
const ITALIC = /italic|oblique|[-a-z](?:It|Obl?)$|CMTI/;
const MAX_TILT_DEGREES = 2.5;
const MAX_BULLETS = 300;
/** The annotations with which people strike out or cover text. */
const MARKS_TEXT = /^(?:StrikeOut|Square|Polygon|Line|Ink|Highlight|FreeText|Redact)$/;

export type Layers = Awaited<ReturnType<Pdfjs.PDFDocumentProxy['getOptionalContentConfig']>>;

/** A font's name reaches the page a little after the operators that use it. */
async function lookOf(page: Pdfjs.PDFPageProxy, id: string): Promise<Look> {
  for (let turns = 0; turns < 50 && !page.commonObjs.has(id); turns++) await Promise.resolve();
  const name = String((page.commonObjs.has(id) && page.commonObjs.get(id)?.name) || '');
  const [, family, number] = /(wingdings|webdings)[ -]?([23])?/i.exec(name) ?? [];
  return {
    isBold: BOLD.test(name),
    isItalic: ITALIC.test(name) || /italic|oblique/i.test(name),
    symbolFont: family && [family, number ?? []].flat().join(' '),
  };
}

/** Ticks, crosses and boxes in a symbol font. Its other signs are bullets, and are known as such by their codes. */
function withMarks(text: string, font?: string): string {
  return font ? text.replace(/\S/g, (sign) => (MARK.test(inFont(sign, font)) ? inFont(sign, font) : sign)) : text;
}

/** Browsers draw their bullets instead of printing them. */
function bulletsOf(dots: Box[], pieces: Piece[]): Piece[] {
  return (dots.length <= MAX_BULLETS ? dots : []).flatMap(({ left, right, bottom }) => {
    const level = pieces.filter(
      ({ baseline, size }) => bottom <= baseline + 1 && bottom > baseline - size / 2 && size > 2 * (right - left),
    );
    const [item] = level.filter((piece) => piece.right > left - piece.size / 2).sort((a, b) => a.left - b.left);
    return item && item.left > right + 1 && item.left < right + 2 * item.size
      ? [{ ...item, text: '•', left, right }]
      : [];
  });
}

interface Drawing {
  operators: Operators;
  annotations: Annotation[];
  toPage: Matrix;
  layers?: Layers;
}

export function paintingOf(
  page: Pdfjs.PDFPageProxy,
  pdfjs: typeof Pdfjs,
  { operators, annotations, toPage, layers }: Drawing,
): Painting {
  const markings = new Set(annotations.filter(({ subtype }) => MARKS_TEXT.test(subtype)).map(({ id }) => id));
  return replay(operators, {
    OPS: pdfjs.OPS,
    toPage,
    fontScale: (font) => (page.commonObjs.has(font) && page.commonObjs.get(font)?.fontMatrix?.[0]) || 0.001,
    isLayerShown: (layer) => layers?.isVisible(layer) ?? true,
    marksText: (id) => markings.has(id),
  });
}

export async function readPage(page: Pdfjs.PDFPageProxy, pdfjs: typeof Pdfjs, layers?: Layers): Promise<Page> {
  const operators = await page.getOperatorList({ annotationMode: pdfjs.AnnotationMode.ENABLE_FORMS });
  const annotations: Annotation[] = await page.getAnnotations();
  const content = await page.getTextContent();
  const all = content.items.flatMap((item) =>
    'str' in item && item.str.trim() ? [{ ...item, matrix: item.transform as unknown as Matrix }] : [],
  );
  const looks = new Map<string, Look>();
  for (const id of Object.keys(content.styles)) looks.set(id, await lookOf(page, id));

  const rotation =
    commonest(
      all.filter(({ matrix }) => !isSlanted(matrix)).map(({ matrix, str }) => [quarterTurn(matrix), str.length]),
    ) ?? page.rotate;
  const { width, height, transform } = page.getViewport({ scale: 1, rotation });
  const toPage = transform as unknown as Matrix;
  const annotated = operators.fnArray.indexOf(pdfjs.OPS.beginAnnotation);
  const graphics = readGraphics(
    { ...operators, fnArray: operators.fnArray.slice(0, annotated < 0 ? undefined : annotated) },
    pdfjs.OPS,
    toPage,
  );
  const painting = paintingOf(page, pdfjs, { operators, annotations, toPage, layers });
  const bounds = { left: 0, top: 0, right: width, bottom: height };
  const { items, hidesText } = withoutHiddenText(withWordGaps(all, painting.glyphs), painting, {
    toPage,
    page: bounds,
    pictures: graphics.pictures,
  });
  // Where the body is exactly level, even a slight slant marks a rubber stamp. Text laid over a scan is seldom level.
  const isLevel = items.filter(({ matrix }) => slantOf(matrix) < 0.01).length > items.length / 2;
  const [upright, turned]: [Piece[], TurnedText[]] = [[], []];
  items.forEach(({ str, matrix, width: length, fontName, isSpaced }, order) => {
    const placed = multiply(toPage, matrix);
    const [a, b, c, d, left, baseline] = placed;
    const isTurned = quarterTurn(placed) !== 0 || isSlanted(placed) || (isLevel && slantOf(placed) > MAX_TILT_DEGREES);
    const size = Math.round((isTurned ? Math.hypot(c, d) : Math.abs(d)) * 10) / 10 || 1;
    const { isBold = false, isItalic = false, symbolFont } = looks.get(fontName) ?? {};
    const text = withMarks(str, symbolFont);
    const piece = { text, left, right: left + length, baseline, size, isBold, isItalic, order, isSpaced };
    if (isTurned) turned.push({ ...piece, matrix: placed, length: length / (Math.hypot(a, b) || 1) });
    else upright.push(piece);
  });
  const filled = withFilledFields(upright, annotations, toPage);
  const headings = settleTurnedText(turned, filled, { rules: graphics.rules, width });
  const pieces = [...filled, ...headings.pieces];
  const marks = drawnMarks(graphics, pieces);
  const bullets = bulletsOf(graphics.dots, pieces).filter(
    (bullet) => !marks.some(({ left, baseline }) => Math.abs(left - bullet.left) < 3 && baseline === bullet.baseline),
  );
  page.cleanup();
  return {
    number: page.pageNumber,
    width,
    height,
    rotation,
    pieces: [...pieces, ...marks, ...bullets],
    stamps: headings.stamps,
    hidesText,
    losesLetters: painting.losesLetters,
    drawnMarks: marks.some(({ text }) => text === UNKNOWN_MARK) ? 'unknown' : marks.length ? 'known' : undefined,
    ...graphics,
    figures: [],
  };
}
