import { commonest } from '../flow/characters.ts';
import { linesOf } from './lines.ts';
import type { Line, Page, Piece } from './types.ts';

/** The share of a page's height, at its top and bottom, in which headers and footers stand. */
const ZONE = 0.14;
const MAX_LINES = 4;
const PAGE_NUMBER = /^(?:[-–—] ?)?(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|\/) ?\d{1,4})?(?: ?[-–—])?$/i;
/** The time of printing and the count of pages that a browser adds, which on a single page have no repeat to give them away. */
const PRINT_STAMP = /^[\d/.-]{6,10},? \d\d?:\d\d|^\d+\/\d+$/;
const NUMBER_OF_PAGE = /(?<=^|\bpage )\d{1,4}\b|\b\d{1,4}(?=$| ?(?:of|\/) ?\d+$)/gi;
const OUTER_NUMBER =
  /\b(?:page|p\.) ?\d{1,4}(?:[-–.]\d{1,3})?\b|^\W{0,2}\d{1,4}(?:[-–]\d{1,3})?\b|\b(?:\d{1,3}[-–])?\d{1,4}\W{0,2}$/i;
/** In ems. The last row of a table is never this far from the row above. */
const REMOTE = 3.2;

/** The lines at one edge, outermost first, that a gap sets apart from the body. */
function setApart(lines: Line[], isInZone: (line: Line) => boolean): Line[] {
  const outer = lines.slice(0, MAX_LINES).filter(isInZone);
  const last = outer.findLastIndex((line, at) => {
    const next = lines[at + 1];
    return (
      !next || Math.abs(next.baseline - line.baseline) > 1.7 * line.size || (at === 0 && PAGE_NUMBER.test(line.text))
    );
  });
  return outer.slice(0, last + 1);
}

/** No two sheets lie in a scanner alike, so on a scan only the top and the bottom are told apart. */
function placeOf({ baseline, size }: Line, { height, recognised }: Page): string {
  const exact = `${Math.round(Math.min(baseline, height - baseline) / 6)} ${Math.round(size)}`;
  return `${baseline < height / 2} ${recognised ? '' : exact}`;
}

/** What a line has in common with its repeats: its place, and its text with or without a number that follows the page's. */
function keysOf(line: Line, page: Page): string[] {
  const [{ pieces }, { number }, place] = [line, page, placeOf(line, page)];
  const texts = pieces.map(({ text }) => text);
  const counted = texts.map((text) => text.replace(NUMBER_OF_PAGE, (digits) => `#${Number(digits) - number}`));
  const uncounted = texts.map((text) => text.replace(/\bpage \d+/i, 'page')).filter((text) => !PAGE_NUMBER.test(text));
  return [
    ...new Set(
      [counted, uncounted].filter(({ length }) => length).map((some) => `${place} ${some.toSorted().join(' ')}`),
    ),
  ];
}

/** Pages taken from a longer document keep its numbers, which follow no rule. This is a line without its one number. */
function looseKeyOf(line: Line, page: Page): string {
  const rest = line.text.replace(OUTER_NUMBER, '').replace(/[^\p{L}\d]+/gu, ' ');
  return `${placeOf(line, page)} loose ${rest.trim()}`;
}

/** Takes running headers, footers and page numbers off the pages. */
export function withoutMargins(pages: Page[]): { pages: Page[]; margins: string[] } {
  const bodySize =
    commonest(pages.flatMap(({ pieces }) => pieces.map(({ size, text }) => [size, text.length] as const))) ?? 0;
  const counts = new Map<string, number>();
  const edges = pages.map((page) => {
    const lines = linesOf(page.pieces);
    const top = setApart(lines, ({ baseline }) => baseline < page.height * ZONE);
    const bottom = setApart(lines.toReversed(), ({ baseline }) => baseline > page.height * (1 - ZONE));
    const isRemote = (line: Line, side: Line[]): boolean =>
      line.size <= bodySize * 1.05 &&
      (line.size < bodySize * 0.95 || side === bottom || line.baseline < page.height * 0.075) &&
      lines.every((other) => side.includes(other) || Math.abs(other.baseline - line.baseline) > REMOTE * line.size);
    const keys = new Map(
      [top, bottom].flatMap((side) =>
        side.map((line) => [line, [...keysOf(line, page), ...(isRemote(line, side) ? [looseKeyOf(line, page)] : [])]]),
      ),
    );
    for (const key of new Set([...keys.values()].flat())) counts.set(key, (counts.get(key) ?? 0) + 1);
    return { page, keys, sides: [top, bottom], lineCount: lines.length };
  });
  const margins = new Set<string>();
  const stripped = edges.map(({ page, keys, sides, lineCount }) => {
    const isRunning = (line: Line): boolean => {
      const distance = Math.min(line.baseline, page.height - line.baseline) / page.height;
      if (/\bpage \d+ of \d+\b/i.test(line.text) && line.size <= bodySize) return true;
      if (distance < 0.04 && line.pieces.some(({ text }) => PRINT_STAMP.test(text))) return true;
      // A lone number may be the last word of the page's text, unless it counts the pages.
      if (PAGE_NUMBER.test(line.text) && (!/^\d+$/.test(line.text) || Math.abs(Number(line.text) - page.number) <= 1))
        return true;
      const repeats = Math.max(...(keys.get(line) ?? []).map((key) => counts.get(key) ?? 0));
      const isFarOut = distance < 0.075;
      const isSmall = line.size < bodySize * 0.95;
      // "Chapter 3" may well open page 3, and a sentence may be all that a page holds.
      const mayBeBody =
        !isFarOut && !isSmall && (lineCount === 1 || (line.size > bodySize * 1.1 && /\d$|^\d/.test(line.text)));
      return (
        !mayBeBody &&
        repeats >= (isFarOut || isSmall || PAGE_NUMBER.test(line.text) ? 2 : Math.max(2, pages.length * 0.45))
      );
    };
    const running = sides.flatMap((side) => {
      const end = side.findIndex((line) => !isRunning(line) && line.size >= bodySize * 0.95);
      return side.slice(0, end < 0 ? undefined : end).filter(isRunning);
    });
    for (const text of [...page.stamps, ...running.flatMap(({ pieces }) => pieces.map((piece) => piece.text))])
      margins.add(text);
    const isIn = (piece: Piece): boolean =>
      running.some(({ baseline, size }) => Math.abs(piece.baseline - baseline) < size * 0.55);
    return { ...page, pieces: page.pieces.filter((piece) => !isIn(piece)) };
  });
  return { pages: stripped, margins: [...margins].filter((text) => !PAGE_NUMBER.test(text)) };
}
