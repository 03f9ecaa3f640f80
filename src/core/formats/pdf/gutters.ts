import { countWords } from '../../documents/plain-text.ts';
import { cutAt, NARROW_GAP } from './lines.ts';
import type { Line, Piece } from './types.ts';

export interface Band {
  left: number;
  right: number;
}

/** Lines that empty vertical strips divide into bands: columns of prose, or of a table without rules. */
export interface Region {
  kind: 'prose' | 'table';
  lines: Line[];
  bands: Band[];
  /** The rows of a table whose cells are centred from top to bottom, by each of their lines. */
  centred?: Map<Line, Line[]>;
}

const MAX_BANDS = 40;
const MAX_CENTRED_LINES = 16;

function withLine(bands: Band[], { pieces, size }: Line): Band[] {
  const merged: Band[] = [];
  for (const { left, right } of [...bands, ...pieces].sort((a, b) => a.left - b.left)) {
    const last = merged.at(-1);
    if (last && left - last.right < NARROW_GAP * Math.min(size, 10)) last.right = Math.max(last.right, right);
    else merged.push({ left, right });
  }
  return merged;
}

export const piecesIn = (lines: Line[], { left, right }: Band): Piece[] =>
  lines.flatMap(({ pieces }) => pieces.filter((piece) => piece.left >= left && piece.left <= right));

/** Lines that were found across the page may mix those of a column, so a column is read afresh from these. */
export const sourcesIn = (lines: Line[], { left, right }: Band): Piece[] =>
  lines.flatMap(({ sources }) => sources.filter((piece) => piece.left >= left && piece.left <= right));

const fills = ({ right, text }: Piece, band: Band): boolean =>
  right > band.left + (band.right - band.left) * 0.7 && (countWords(text) >= 4 || text.length > 22);

/** Prose fills its column and runs on from line to line. Cells are short, or start afresh. */
function isProse(lines: Line[], band: Band, minLines: number): boolean {
  const pieces = piecesIn(lines, band);
  const share = (fits: (piece: Piece) => boolean): number => pieces.filter(fits).length / pieces.length;
  const isFlowing =
    share(({ text }) => /^\p{Ll}/u.test(text)) >= 0.2 || share(({ text }) => /[.。]$/.test(text)) >= 0.6;
  return pieces.length >= minLines && share((piece) => fills(piece, band)) >= 0.45 && isFlowing;
}

/** Nearly every program draws columns one after the other, and tables row by row. */
function isDrawnInTurn(lines: Line[], bands: Band[]): boolean {
  const drawn = bands.flatMap((band, at) =>
    piecesIn(lines, band).flatMap(({ order }) => (order < 0 ? [] : [{ order, at }])),
  );
  const turns = drawn.sort((a, b) => a.order - b.order).filter(({ at }, index) => at !== drawn[index - 1]?.at).length;
  const hasProse = (band: Band): boolean => piecesIn(lines, band).some((piece) => fills(piece, band));
  return lines.length >= 3 && turns <= bands.length + Number(lines.length > 10) && bands.every(hasProse);
}

/** In a table, a gap above a line runs across every column, and each starts afresh below it. */
function hasRows(lines: Line[], bands: Band[]): boolean {
  const starts = lines.filter(
    (line, at) => at > 0 && line.baseline - (lines[at - 1] as Line).baseline > 1.7 * line.size,
  );
  const rows = starts.filter(
    ({ pieces }) => pieces.length === bands.length && pieces.every(({ text }) => !/^\p{Ll}/u.test(text)),
  );
  return rows.length >= 3 && rows.length === starts.length && rows.length < lines.length - 1;
}

function isColumns(lines: Line[], bands: Band[]): boolean {
  const widths = bands.map(({ left, right }) => right - left);
  const size = lines.at(-1)?.size ?? 0;
  const isEven = Math.max(...widths) < 2.3 * Math.min(...widths) && Math.min(...widths) > 9 * size;
  if (!isEven) return false;
  return (
    isDrawnInTurn(lines, bands) ||
    (bands.every((band, at) => isProse(lines, band, at ? 2 : 3)) && !hasRows(lines, bands))
  );
}

function columnsFrom(lines: Line[], start: number): Region | undefined {
  let bands: Band[] = [];
  let end = start;
  for (; end < lines.length; end++) {
    const next = withLine(bands, lines[end] as Line);
    // The columns' baselines need not agree, so the first lines may all stand in one.
    if (next.length < 2 && (bands.length > 1 || end - start >= 3)) break;
    bands = next;
  }
  const taken = lines.slice(start, end);
  return bands.length > 1 && bands.length <= 4 && isColumns(taken, bands)
    ? { kind: 'prose', lines: taken, bands }
    : undefined;
}

/** A row whose cells nearly touch, cut where the rows above have their columns. */
function asRow(line: Line, bands: Band[]): Line {
  if (line.right > (bands.at(-1)?.right ?? 0) + line.size || /[.:]$/.test(line.text)) return line;
  const pieces = line.pieces.flatMap((piece) => {
    const crossed = bands.find(({ left }, at) => piece.left < (bands[at - 1]?.right ?? 0) && piece.right > left + 1);
    const parts = crossed && cutAt(piece, crossed.left, 2);
    return parts ? [{ ...parts[0], right: Math.min(parts[0].right, crossed.left - line.size) }, parts[1]] : [piece];
  });
  return { ...line, pieces };
}

/** The lines from `start` on, if they are one row whose cells differ in length and share their middle. */
function centredRowFrom(lines: Line[], start: number, known: Band[]): Line[] | undefined {
  const stepTo = (at: number): number => (lines[at]?.baseline ?? Infinity) - (lines[at - 1]?.baseline ?? -Infinity);
  const first = lines[start] as Line;
  let bands = withLine(known, first);
  for (let end = start + 1; end < start + MAX_CENTRED_LINES && stepTo(end) < 1.7 * first.size; end++) {
    const next = withLine(bands, lines[end] as Line);
    if (next.length < bands.length) return undefined;
    bands = next;
    const row = lines.slice(start, end + 1);
    const cells = bands
      .map((band) => piecesIn(row, band).map(({ baseline }) => baseline))
      .filter(({ length }) => length);
    const middle = (first.baseline + (lines[end] as Line).baseline) / 2;
    const isCentred = (cell: number[]): boolean =>
      Math.abs(((cell[0] ?? 0) + (cell.at(-1) ?? 0)) / 2 - middle) < 0.2 * first.size;
    const counts = cells.map(({ length }) => length);
    const leading = (2 * (middle - first.baseline)) / (Math.max(...counts) - 1);
    // Where all cells share baselines, only a gap around them tells the row from the wrapped end of the one above.
    const gap = leading + (row.length > Math.max(...counts) ? -0.1 : 0.1) * first.size;
    const isUnbroken = (cell: number[]): boolean => (cell.at(-1) ?? 0) - (cell[0] ?? 0) < leading * (cell.length - 0.5);
    if (
      new Set(counts).size > 1 &&
      cells.every(isCentred) &&
      cells.every(isUnbroken) &&
      stepTo(start) > gap &&
      stepTo(end + 1) > gap
    )
      return row;
  }
  return undefined;
}

function tableFrom(lines: Line[], start: number): Region | undefined {
  const first = lines[start] as Line;
  const opening = centredRowFrom(lines, start, []);
  if ((!opening && first.pieces.length < 2) || first.pieces.length > MAX_BANDS) return undefined;
  const taken = [...(opening ?? [first])];
  const centred = new Map(opening?.map((line) => [line, opening]));
  let bands = taken.reduce(withLine, []);
  let lastStep = 0;
  while (start + taken.length < lines.length) {
    const at = start + taken.length;
    const whole = lines[at] as Line;
    const step = (whole.baseline - (lines[at - 1] as Line).baseline) / whole.size;
    const row = centredRowFrom(lines, at, bands);
    const line = !row && Math.abs(step - lastStep) < 0.15 && step > 1.3 ? asRow(whole, bands) : whole;
    const next = (row ?? [line]).reduce(withLine, bands);
    const isAlone = !row && line.pieces.length === 1 && line.left < (bands[0]?.right ?? 0);
    const isWrapped = step < 1.5 && (/^[\p{Ll}(]/u.test(line.text) || (lines[at + 1]?.pieces.length ?? 0) > 1);
    if (next.length < Math.max(2, bands.length) || step > 4 || line.size > first.size * 1.2 || (isAlone && !isWrapped))
      break;
    taken.push(...(row ?? [line]));
    row?.forEach((part) => centred.set(part, row));
    [bands, lastStep] = [next, step];
  }
  const rows = taken.filter((line) => (centred.has(line) ? centred.get(line)?.[0] === line : line.pieces.length > 1));
  // The gaps of two justified lines can meet by chance, but are narrow.
  const isClear =
    rows.length > 2 || bands.slice(1).every(({ left }, at) => left - (bands[at] as Band).right > 1.5 * first.size);
  const isNumbering =
    bands.length === 2 &&
    rows.every(
      ({ pieces: [number, text] }) => /^\d+$/.test(number?.text ?? '') && !/\d/.test(text?.text.slice(0, 2) ?? ''),
    );
  return rows.length > 1 && isClear && !isNumbering ? { kind: 'table', lines: taken, bands, centred } : undefined;
}

/** The region, if any, that begins at a line. */
export function regionFrom(lines: Line[], start: number, mayHaveColumns: boolean): Region | undefined {
  return (mayHaveColumns ? columnsFrom(lines, start) : undefined) ?? tableFrom(lines, start);
}

/** Divides a table's lines into rows: by their spacing where that varies, and else by what starts in the first column. */
export function rowsOf({ lines, bands, centred }: Region): Line[][] {
  const steps = lines.map((line, at) => (line.baseline - (lines[at - 1]?.baseline ?? -Infinity)) / line.size);
  const isInside = (line: Line): boolean => (centred?.get(line)?.indexOf(line) ?? 0) > 0;
  const outer = steps.filter((_, at) => !isInside(lines[at] as Line));
  const tightest = Math.min(...outer);
  const spaced = outer.filter((step) => step > tightest + 0.25).length;
  const rows: Line[][] = [];
  lines.forEach((line, at) => {
    const isSpaced = (steps[at] as number) > Math.min(tightest + 0.25, 1.6);
    const startsAfresh =
      line.left <= (bands[0]?.right ?? 0) &&
      line.pieces.length > 1 &&
      !line.pieces.every(({ text }) => /^\p{Ll}/u.test(text));
    const isWrapped = /^\p{Ll}/u.test(line.text) && !/^\p{Ll}/u.test(lines[1]?.text ?? '');
    const bordersCentred = centred?.has(line) || centred?.has(lines[at - 1] as Line);
    if (!isInside(line) && (bordersCentred || isSpaced || (spaced < 3 && startsAfresh && !isWrapped)))
      rows.push([line]);
    else rows.at(-1)?.push(line);
  });
  return rows;
}
