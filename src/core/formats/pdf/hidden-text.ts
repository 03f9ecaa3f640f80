import { multiply, place, type Matrix, type Point } from './graphics.ts';
import type { Glyph, Painting, Patch } from './painting.ts';
import type { Box } from './types.ts';

/** A stretch of text as pdf.js gives it. */
export interface TextItem {
  str: string;
  matrix: Matrix;
  width: number;
  fontName: string;
  isSpaced?: boolean;
}

type Fate = 'seen' | 'struck' | 'blacked out' | 'hidden';

interface Placed extends Glyph {
  /** The middle of a small letter, on the upright page. */
  centre: Point;
  size: number;
  fate: Fate;
}

/** Stands where a reader sees a black bar, so that the sentence around it does not read as whole. */
const BAR = '███';
// In ems.
const MIDDLE = 0.3;
const STRIKE_REACH = 0.17;
const MAX_STRIKE_WIDTH = 0.2;
const SPACE = 0.12;
/** A table's rule may graze a line too, but runs on well past its words. */
const MIN_STRUCK_SHARE = 0.6;
/** Of 255, in each of red, green and blue. */
const SAME_COLOUR = 8;
const DARK = 80;
const MIN_LEGIBLE_POINTS = 1.5;
const BAND_POINTS = 8;

const RED_GREEN_BLUE = [1, 3, 5];
const channel = (colour: string, at: number): number => parseInt(colour.slice(at, at + 2), 16);
const isDark = (colour?: string): boolean => !!colour && RED_GREEN_BLUE.every((at) => channel(colour, at) < DARK);
const areAlike = (a?: string, b?: string): boolean =>
  !!a && !!b && RED_GREEN_BLUE.every((at) => Math.abs(channel(a, at) - channel(b, at)) <= SAME_COLOUR);
const holds = ({ left, right, top, bottom }: Box, [x, y]: Point): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;
const lengthOf = ({ matrix: [a, b], width }: Glyph): number => width * Math.hypot(a, b);

/** Finds the glyphs near a box without trying all of the page's. */
function finderOf(glyphs: Placed[], height: number): (box: Box) => Placed[] {
  const bandOf = (y: number): number => Math.floor(Math.min(Math.max(y, 0), height) / BAND_POINTS);
  const bands: Placed[][] = [];
  for (const glyph of glyphs) (bands[bandOf(glyph.centre[1])] ??= []).push(glyph);
  return ({ left, right, top, bottom }) =>
    bands
      .slice(bandOf(top - BAND_POINTS), bandOf(bottom + BAND_POINTS) + 1)
      .flatMap((band) => band.filter(({ centre: [x] }) => x >= left && x <= right));
}

function struckBy(patch: Patch, near: Placed[]): Placed[] {
  const [level, thickness] = [(patch.top + patch.bottom) / 2, patch.bottom - patch.top];
  const crossed = near.filter(
    ({ centre: [, y], size }) =>
      thickness >= 0 && thickness <= MAX_STRIKE_WIDTH * size && Math.abs(y - level) <= STRIKE_REACH * size,
  );
  const inked = crossed.reduce((sum, glyph) => sum + lengthOf(glyph), 0);
  const isLine = patch.right - patch.left > 3 * thickness && patch.colour !== '#ffffff';
  return isLine && inked >= MIN_STRUCK_SHARE * (patch.right - patch.left) ? crossed : [];
}

function decideFates(glyphs: Placed[], patches: Patch[], page: Box, pictures: Box[]): void {
  const near = finderOf(glyphs, page.bottom);
  const backdrops = new Map<Placed, Patch>();
  for (const patch of patches) {
    const candidates = near(patch);
    const isThin = ({ size }: Placed): boolean =>
      Math.min(patch.bottom - patch.top, 2 * (patch.right - patch.left)) < size / 2;
    for (const glyph of patch.isSolid ? struckBy(patch, candidates) : []) glyph.fate = 'struck';
    for (const glyph of candidates.filter((one) => holds(patch, one.centre) && !isThin(one))) {
      if (patch.order < glyph.order) backdrops.set(glyph, patch);
      else if (patch.isSolid) glyph.fate = isDark(patch.colour) ? 'blacked out' : 'hidden';
    }
  }
  // Text recognition lays unpainted text over a scan, or over letters that are drawn as shapes.
  const isRecognised = glyphs.filter(({ isPainted }) => !isPainted).length > glyphs.length / 2;
  for (const glyph of glyphs) {
    const backdrop = backdrops.get(glyph);
    const behind = backdrop ? (backdrop.isSolid ? backdrop.colour : undefined) : '#ffffff';
    const isPictured = pictures.some((picture) => holds(picture, glyph.centre));
    if (glyph.isInHiddenLayer || !holds(page, glyph.centre)) glyph.fate = 'hidden';
    else if (!glyph.isPainted && (isPictured || isRecognised)) {
      // The scan is painted over its own white page, so only a dark box covers these.
      if (glyph.fate === 'hidden') glyph.fate = 'seen';
    } else if (!glyph.isPainted || glyph.size < MIN_LEGIBLE_POINTS) glyph.fate = 'hidden';
    else if (!isPictured && areAlike(glyph.colour, behind)) glyph.fate = isDark(behind) ? 'blacked out' : 'hidden';
  }
}

/** Where a glyph starts, in an item's own directions: along its baseline, and above it. */
function offsetIn({ matrix: [a, b, , , e, f] }: TextItem, { matrix }: Glyph): Point {
  const [x, y, unit] = [matrix[4] - e, matrix[5] - f, Math.hypot(a, b)];
  return [(x * a + y * b) / unit, (y * a - x * b) / unit];
}

/** What is left of an item. Its glyphs are in the order in which they were drawn. */
function remainsOf(item: TextItem, glyphs: Placed[]): TextItem[] {
  const remains: TextItem[] = [];
  let [start, end] = [0, -Infinity];
  for (const glyph of glyphs) {
    const [along] = offsetIn(item, glyph);
    const text = glyph.fate === 'seen' ? glyph.text.replace(/[\uFB00-\uFB06]/g, (tie) => tie.normalize('NFKC')) : BAR;
    const isDropped = glyph.fate === 'struck' || glyph.fate === 'hidden';
    let open = along > end - glyph.size / 2 ? remains.at(-1) : undefined;
    if (!open && !isDropped) {
      // What follows a dropped opening keeps the line's indent.
      const isOpening = !remains.length && along > 0 && end > -Infinity;
      remains.push((open = { ...item, str: '', matrix: isOpening ? item.matrix : glyph.matrix }));
      start = isOpening ? 0 : along;
    }
    if (open && along - end > (glyph.followsSpace ? 0 : SPACE * glyph.size) && /\S$/.test(open.str)) open.str += ' ';
    end = along + lengthOf(glyph);
    if (!open) continue;
    open.width = end - start;
    if (isDropped) continue;
    open.str = text === BAR && open.str.trimEnd().endsWith(BAR) ? open.str.trimEnd() : open.str + text;
  }
  return remains;
}

/** The page's text without what is struck out, covered, switched off or the colour of its background. */
export function withoutHiddenText(
  items: TextItem[],
  { glyphs, patches }: Painting,
  { toPage, page, pictures }: { toPage: Matrix; page: Box; pictures: Box[] },
): { items: TextItem[]; hidesText: boolean } {
  const placed = glyphs.map((glyph): Placed => {
    const matrix = multiply(toPage, glyph.matrix);
    const size = Math.hypot(matrix[2], matrix[3]);
    // Copying each glyph would slow every page.
    return Object.assign(glyph, { centre: place(matrix, glyph.width / 2, MIDDLE), size, fate: 'seen' as Fate });
  });
  decideFates(placed, patches, page, pictures);
  if (placed.every(({ fate }) => fate === 'seen')) return { items, hidesText: false };

  const near = finderOf(placed, page.bottom);
  const ranks = new Map(placed.map((glyph, at) => [glyph, at]));
  const glyphsOf = (item: TextItem): Placed[] => {
    const matrix = multiply(toPage, item.matrix);
    const ems = item.width / Math.hypot(item.matrix[0], item.matrix[1]);
    const ys = [place(matrix, 0, MIDDLE)[1], place(matrix, ems, MIDDLE)[1]];
    const box = { left: -Infinity, right: Infinity, top: Math.min(...ys), bottom: Math.max(...ys) };
    return near(box).filter((glyph) => {
      const [along, above] = offsetIn(item, glyph);
      const middle = along + lengthOf(glyph) / 2;
      return middle >= 0 && middle <= item.width && Math.abs(above) <= Math.max(0.5, glyph.size / 4);
    });
  };
  const owned = items.map(glyphsOf);
  const isTouched = owned.map((own) => own.some(({ fate }) => fate !== 'seen'));
  // Text that was typed over a covering box shares its place with the text below, and must be taken only once.
  const touchedOrders = new Set(placed.filter(({ fate }) => fate !== 'seen').map(({ order }) => order));
  const taken = new Set(
    owned.flatMap((own, at) => (isTouched[at] ? [] : own.filter(({ order }) => !touchedOrders.has(order)))),
  );
  const kept = items.flatMap((item, at) => {
    if (!isTouched[at]) return [item];
    const own = (owned[at] ?? []).filter((glyph) => !taken.has(glyph));
    for (const glyph of own) taken.add(glyph);
    return remainsOf(
      item,
      own.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)),
    );
  });
  return {
    items: kept,
    hidesText: placed.some(({ fate, text }) => fate !== 'seen' && fate !== 'struck' && /[\p{L}\p{N}]/u.test(text)),
  };
}
