import { tooMany } from '../faults.ts';
import { fieldName } from '../../documents/fields.ts';
import { splitSentences } from '../../documents/sentences.ts';
import { withoutDittos } from '../../documents/signs.ts';
import { readsAsHeader } from './table-header.ts';
import { layOut } from './grid.ts';
import { paragraphsIn, type Cell, type Flow, type Row, type Table } from './types.ts';

export interface PlainTable {
  /** Empty strings when the table has no header. */
  header: string[];
  rows: { cells: string[]; page?: number }[];
}

type GridRow = (Cell | undefined)[];

/** A row is cited whole, so a cell longer than this is spread over several. */
const MAX_CELL_CHARACTERS = 700;
const MAX_LABEL_CHARACTERS = 150;
const MAX_HEADER_ROWS = 4;
/** Repeating merged cells can make a huge table of a small file. */
const MAX_TABLE_CHARACTERS = 10_000_000;

function textIn(cell?: Cell): string {
  const texts = (cell?.content ?? []).flatMap((part) =>
    part.type === 'table'
      ? part.rows.map(({ cells }) => cells.map(textIn).filter(Boolean).join(': '))
      : part.text.split('\n'),
  );
  const lines = texts.map((text) => text.replace(/\s+/g, ' ').trim()).filter(Boolean);
  const isList = cell?.content.some((part) => part.type === 'table' || part.indent !== undefined);
  return lines
    .map((line, at) => (isList && at < lines.length - 1 && !/[.,;:!?]$/.test(line) ? `${line};` : line))
    .join(' ');
}

const filled = (row: GridRow): Cell[] =>
  [...new Set(row)].filter((cell): cell is Cell => !!cell && textIn(cell) !== '');
const isBold = (row: GridRow = []): boolean =>
  filled(row).every(({ content }) => paragraphsIn(content).every((part) => part.isBold));
const isBanner = ({ cells }: Row): boolean => cells.length === 1;

/** Tables that only place text on the page give way to the text, and a row that spans the table's top is its caption. */
export function withoutLayoutTables(flow: Flow): Flow {
  return flow.flatMap((part): Flow => {
    if (part.type === 'paragraph') return [part];
    const rows = part.rows.filter(({ cells }) => cells.length);
    const contents = (some: Row[]): Flow =>
      withoutLayoutTables(some.flatMap(({ cells }) => cells.flatMap(({ content }) => content)));
    const holdsSections = rows.some(({ cells }) =>
      cells.some(
        ({ content }) =>
          content.length > 2 && content.some((inner) => inner.type === 'paragraph' && inner.level !== undefined),
      ),
    );
    if (holdsSections || rows.every(({ cells }) => filled(cells).length < 2)) return contents(rows);
    const captions = rows.findIndex((row) => !isBanner(row));
    return [...contents(rows.slice(0, captions)), { type: 'table', rows: rows.slice(captions) }];
  });
}

/** How many rows the header takes, where each divides the merged cells of the one above. */
function tierCount(grid: GridRow[], texts: string[][]): number {
  const divides = (at: number): boolean => {
    const [above = [], row = []] = [grid[at - 1], grid[at]];
    const isGrouped = above.some(
      (cell, column) => cell && cell === above[column + 1] && row[column] !== row[column + 1],
    );
    return isGrouped && (row[0] === above[0] || !texts[at]?.[0] || (isBold(row) && !isBold(grid.at(-1))));
  };
  let tiers = 1;
  while (tiers < Math.min(MAX_HEADER_ROWS, grid.length - 1) && divides(tiers)) tiers++;
  return tiers;
}

function headerRowCount(rows: Row[], grid: GridRow[], texts: string[][]): number {
  if (grid.length < 2) return 0;
  const declared = rows.findIndex(({ isHeader }) => !isHeader);
  const tiers = tierCount(grid, texts);
  if (declared > 0 && declared <= MAX_HEADER_ROWS) return Math.max(declared, tiers);
  if (tiers > 1) return tiers;
  const isLabelled = !!fieldName(texts[0]?.[0]) && texts[0]?.length === 2 && !fieldName(texts[0][1]);
  const standsOut = isBold(grid[0]) && !grid.slice(1, 4).every(isBold);
  return Number(!isLabelled && (standsOut || readsAsHeader(texts)));
}

function piecesOf(text: string): string[] {
  if (text.length <= MAX_CELL_CHARACTERS) return [text];
  const spans: { start: number; end: number }[] = [];
  for (const { start, end } of splitSentences(text, { start: 0, end: text.length })) {
    const open = spans.at(-1);
    if (open && end - open.start <= MAX_CELL_CHARACTERS) open.end = end;
    else spans.push({ start, end });
  }
  return spans.map(({ start, end }) => text.slice(start, end));
}

function spread(cells: string[]): string[][] {
  const pieces = cells.map(piecesOf);
  const length = pieces.reduce((most, { length }) => Math.max(most, length), 1);
  return Array.from({ length }, (_, at) =>
    cells.map((cell, column) => (cell.length <= MAX_LABEL_CHARACTERS ? cell : (pieces[column]?.[at] ?? ''))),
  );
}

/** Each row can then be read alone: a merged cell is repeated in the rows and columns that it covers. */
export function plainTable({ rows }: Table): PlainTable {
  const laidOut = layOut(rows.map(({ cells }) => cells));
  const width = laidOut.reduce((most, { length }) => Math.max(most, length), 0);
  const columns = [...Array(width).keys()].filter((at) =>
    laidOut.some((row) => row[at] !== row[at - 1] && textIn(row[at])),
  );
  const grid = laidOut.map((row) => columns.map((at) => row[at]));
  const known = new Map<Cell | undefined, string>();
  const cached = (cell?: Cell): string => known.get(cell) ?? (known.set(cell, textIn(cell)).get(cell) as string);
  const texts = grid.map((row) => row.map(cached));
  const length = texts.flat().reduce((sum, text) => sum + Math.min(text.length, MAX_CELL_CHARACTERS), 0);
  if (length > MAX_TABLE_CHARACTERS) throw tooMany('characters a table', MAX_TABLE_CHARACTERS);
  const headerRows = headerRowCount(rows, grid, texts);
  const header = columns.map((_, at) =>
    [...new Set(texts.slice(0, headerRows).map((row) => row[at]))].filter(Boolean).join(' – '),
  );
  let above: string[] = [];
  const body = grid.slice(headerRows).flatMap((row, index) => {
    const cells = row.map((cell, at) => {
      const text = cached(cell);
      const isRepeat =
        at > 0 && cell === row[at - 1] && (cell === row[0] || !header[at] || header[at] === header[at - 1]);
      const isTooLongToRepeat =
        text.length > MAX_CELL_CHARACTERS && (cell === row[at - 1] || cell === grid[headerRows + index - 1]?.[at]);
      return isRepeat || isTooLongToRepeat ? '' : text;
    });
    if (!cells.some(Boolean) || cells.every((cell, at) => cell === header[at])) return [];
    above = withoutDittos(cells, above);
    return spread(above).map((part) => ({ cells: part, page: rows[headerRows + index]?.page }));
  });
  return { header, rows: body };
}
