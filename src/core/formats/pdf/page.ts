import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import { commonest } from '../flow/characters.ts';
import { multiply, readGraphics, type Matrix } from './graphics.ts';
import { withoutHiddenText } from './hidden-text.ts';
import { replay } from './painting.ts';
import type { Box, Page, Piece } from './types.ts';

type Look = Pick<Piece, 'isBold' | 'isItalic'>;

const BOLD = /bold|black|heavy|demi|[-,](?:bd|blk|hv)|CMBX|Medi\b|MediItal/i;
const ITALIC = /italic|oblique|[-a-z](?:It|Obl?)$|CMTI/;
const MAX_SLANT_DEGREES = 8;
const MAX_BULLETS = 300;
/** The annotations with which people strike out or cover text. */
const MARKS_TEXT = /^(?:StrikeOut|Square|Polygon|Line|Ink|Highlight|FreeText|Redact)$/;

export type Layers = Awaited<ReturnType<Pdfjs.PDFDocumentProxy['getOptionalContentConfig']>>;

const angleOf = ([a, b]: Matrix): number => ((Math.atan2(b, a) * 180) / Math.PI + 360) % 360;
const quarterTurn = (angle: number): number => (Math.round(angle / 90) * 90) % 360;

/** A font's name reaches the page a little after the operators that use it. */
async function lookOf(page: Pdfjs.PDFPageProxy, id: string): Promise<Look> {
  for (let turns = 0; turns < 50 && !page.commonObjs.has(id); turns++) await Promise.resolve();
  const name = String((page.commonObjs.has(id) && page.commonObjs.get(id)?.name) || '');
  return { isBold: BOLD.test(name), isItalic: ITALIC.test(name) || /italic|oblique/i.test(name) };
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

export async function readPage(page: Pdfjs.PDFPageProxy, pdfjs: typeof Pdfjs, layers?: Layers): Promise<Page> {
  const operators = await page.getOperatorList({ annotationMode: pdfjs.AnnotationMode.ENABLE_FORMS });
  const annotations: { id: string; subtype: string }[] = await page.getAnnotations();
  const content = await page.getTextContent();
  const all = content.items.flatMap((item) =>
    'str' in item && item.str.trim() ? [{ ...item, matrix: item.transform as unknown as Matrix }] : [],
  );
  const looks = new Map<string, Look>();
  for (const id of Object.keys(content.styles)) looks.set(id, await lookOf(page, id));

  const isSlanted = (matrix: Matrix): boolean => Math.abs(((angleOf(matrix) + 45) % 90) - 45) > MAX_SLANT_DEGREES;
  const rotation =
    commonest(
      all
        .filter(({ matrix }) => !isSlanted(matrix))
        .map(({ matrix, str }) => [quarterTurn(angleOf(matrix)), str.length]),
    ) ?? 0;
  const { width, height, transform } = page.getViewport({ scale: 1, rotation });
  const toPage = transform as unknown as Matrix;
  const annotated = operators.fnArray.indexOf(pdfjs.OPS.beginAnnotation);
  const graphics = readGraphics(
    { ...operators, fnArray: operators.fnArray.slice(0, annotated < 0 ? undefined : annotated) },
    pdfjs.OPS,
    toPage,
  );
  const marks = new Set(annotations.filter(({ subtype }) => MARKS_TEXT.test(subtype)).map(({ id }) => id));
  const painting = replay(operators, {
    OPS: pdfjs.OPS,
    toPage,
    fontScale: (font) => (page.commonObjs.has(font) && page.commonObjs.get(font)?.fontMatrix?.[0]) || 0.001,
    isLayerShown: (layer) => layers?.isVisible(layer) ?? true,
    marksText: (id) => marks.has(id),
  });
  const bounds = { left: 0, top: 0, right: width, bottom: height };
  const { items, hidesText } = withoutHiddenText(all, painting, { toPage, page: bounds, pictures: graphics.pictures });
  const upright = items.filter(({ matrix }) => !isSlanted(matrix));
  const pieces = upright.map(({ str, matrix, width: length, fontName }, order): Piece => {
    const placed = multiply(toPage, matrix);
    const [, b, c, d, left, baseline] = placed;
    const isSideways = quarterTurn(angleOf(placed)) !== 0;
    const size = Math.round(Math.abs(isSideways ? c : d) * 10) / 10 || 1;
    const look = { isBold: false, isItalic: false, ...looks.get(fontName), order };
    // Sideways text, as in a narrow cell, counts as a point at its middle.
    if (isSideways)
      return {
        text: `${str} `,
        left,
        right: left + 1,
        baseline: baseline + (Math.sign(b) * length) / 2,
        size,
        ...look,
      };
    return { text: str, left, right: left + length, baseline, size, ...look };
  });
  const stamps = [
    items
      .filter(({ matrix }) => isSlanted(matrix))
      .map(({ str }) => str)
      .join(''),
  ].filter(Boolean);
  page.cleanup();
  return {
    number: page.pageNumber,
    width,
    height,
    pieces: [...pieces, ...bulletsOf(graphics.dots, pieces)],
    stamps,
    hidesText,
    ...graphics,
  };
}
