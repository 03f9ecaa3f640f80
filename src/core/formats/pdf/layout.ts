import { BULLET } from '../flow/characters.ts';
import type { Flow, Table } from '../flow/types.ts';
import { piecesIn, regionFrom, rowsOf, sourcesIn, type Region } from './gutters.ts';
import { linesOf } from './lines.ts';
import { alignItems, paragraphsOf } from './paragraphs.ts';
import { ruledTables, type PlacedTable } from './ruled-tables.ts';
import type { Line, Page, Piece } from './types.ts';

/** No page that is meant to be read has more lines, and the search for columns is quadratic in them. */
const MAX_SEARCHED_LINES = 400;

/** Reads a page in the order that a person would: each of its columns is a flow of its own. */
export function columnsOf(page: Page, leading: number): Flow[] {
  const readCell = (pieces: Piece[]): Flow => paragraphsOf(linesOf(pieces), page.number, leading);
  const { tables, outside } = ruledTables(page.rules, page.pieces, page.number, readCell);
  // A ruled table takes its place among the lines as an empty piece of its width.
  const standIns = new Map<Piece, PlacedTable>(
    tables.map((placed) => [
      {
        text: '',
        left: placed.left,
        right: placed.right,
        baseline: placed.top + 1,
        size: 0.1,
        isBold: false,
        isItalic: false,
        order: -1,
      },
      placed,
    ]),
  );

  const alignedTable = (region: Region): Table => ({
    type: 'table',
    rows: rowsOf(region).map((lines) => ({
      cells: region.bands.map((band) => ({ content: readCell(piecesIn(lines, band)) })),
      page: page.number,
    })),
  });

  const read = (pieces: Piece[], isWholePage: boolean): Flow[] => {
    const tableLines = pieces
      .filter((piece) => standIns.has(piece))
      .map((piece): Line => ({ ...piece, pieces: [piece], sources: [piece] }));
    const textLines = linesOf(pieces.filter((piece) => !standIns.has(piece)));
    const lines = [...textLines, ...tableLines].sort((a, b) => a.baseline - b.baseline);
    const left = textLines.reduce((least, line) => Math.min(least, line.left), Infinity);
    const longest = textLines.reduce((most, line) => Math.max(most, line.right), 0);
    // On a page of short lines, the right margin is taken to be no wider than twice the left.
    const edge = isWholePage ? Math.max(longest, page.width - 2 * Math.min(left, page.width / 5)) : longest;
    const flows: Flow[] = [[]];
    let pending: Line[] = [];
    const flush = (): void => {
      const paragraphs = paragraphsOf(pending, page.number, leading, edge).filter(({ text }) =>
        text.replace(BULLET, ''),
      );
      alignItems(paragraphs, isWholePage ? 0 : left);
      flows.push([...(flows.pop() ?? []), ...paragraphs]);
      pending = [];
    };
    for (let at = 0; at < lines.length;) {
      const line = lines[at] as Line;
      const ruled = standIns.get(line.pieces[0] as Piece);
      const found = lines.length <= MAX_SEARCHED_LINES ? regionFrom(lines, at, isWholePage) : undefined;
      const region = found?.kind === 'table' && found.lines.some(({ text }) => !text) ? undefined : found;
      if (region || ruled) flush();
      if (region?.kind === 'prose')
        flows.push(...region.bands.flatMap((band) => read(sourcesIn(region.lines, band), false)), []);
      else if (region) flows.at(-1)?.push(alignedTable(region));
      else if (ruled) flows.at(-1)?.push(ruled.table);
      else pending.push(line);
      at += region?.lines.length ?? 1;
    }
    flush();
    return flows.filter(({ length }) => length);
  };
  return read([...outside, ...standIns.keys()], true);
}
