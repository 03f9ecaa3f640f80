import type { Cell, Flow, Table } from '../flow/types.ts';
import { boxAround } from './graphics.ts';
import { cutAt } from './lines.ts';
import type { Box, Piece } from './types.ts';

/** Rules this close, in points, touch or are one. */
const NEAR = 3;
/** A page with more is a drawing. */
const MAX_RULES = 4_000;
const MAX_GRID_CELLS = 10_000;

export interface PlacedTable extends Box {
  table: Table;
}

const isUpright = ({ left, right, top, bottom }: Box): boolean => bottom - top > right - left;
const touch = (a: Box, b: Box): boolean =>
  a.left <= b.right + NEAR && b.left <= a.right + NEAR && a.top <= b.bottom + NEAR && b.top <= a.bottom + NEAR;

function connected(rules: readonly Box[]): Box[][] {
  const left = new Set(rules);
  const groups: Box[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const rule of group) for (const other of left) if (touch(rule, other) && left.delete(other)) group.push(other);
    groups.push(group);
  }
  return groups;
}

function distinct(positions: number[]): number[] {
  return positions
    .sort((a, b) => a - b)
    .filter((position, at) => at === 0 || position - (positions[at - 1] as number) > NEAR * 1.5);
}

/** The cells between the rules. Where no rule divides two neighbours, they are one merged cell. */
function cellsOf(rules: Box[], frame: Box): (Box & Cell)[][] {
  const [upright, level] = [rules.filter(isUpright), rules.filter((rule) => !isUpright(rule))];
  const xs = distinct([frame.left, frame.right, ...upright.map(({ left }) => left)]);
  const ys = distinct([frame.top, frame.bottom, ...level.map(({ top }) => top)]);
  if (xs.length < 3 || xs.length * ys.length > MAX_GRID_CELLS) return [];
  const x = (at: number): number => xs[at] as number;
  const y = (at: number): number => ys[at] as number;
  const isRuled = (some: Box[], left: number, top: number): boolean =>
    some.some((rule) => touch(rule, { left, right: left, top, bottom: top }));
  const taken = new Set<string>();
  return ys.slice(1).map((_, row) =>
    xs.slice(1).flatMap((_, column) => {
      if (taken.has(`${row} ${column}`)) return [];
      let [right, bottom] = [column + 1, row + 1];
      while (
        right < xs.length - 1 &&
        !taken.has(`${row} ${right}`) &&
        !isRuled(upright, x(right), (y(row) + y(row + 1)) / 2)
      )
        right++;
      while (bottom < ys.length - 1 && !isRuled(level, (x(column) + x(column + 1)) / 2, y(bottom))) bottom++;
      for (let r = row; r < bottom; r++) for (let c = column; c < right; c++) taken.add(`${r} ${c}`);
      return [
        {
          left: x(column),
          right: x(right),
          top: y(row),
          bottom: y(bottom),
          columnSpan: right - column,
          rowSpan: bottom - row,
          content: [],
        },
      ];
    }),
  );
}

const holds = ({ left, right, top, bottom }: Box, piece: Piece): boolean => {
  const [x, y] = [(piece.left + piece.right) / 2, piece.baseline - piece.size / 3];
  return x >= left && x < right && y >= top && y < bottom;
};

function cutAtRules(piece: Piece, cells: Box[]): Piece[] {
  const { left, right, baseline, size } = piece;
  const crossed = cells.find(
    (cell) =>
      cell.top < baseline && baseline <= cell.bottom && cell.left > left + size / 2 && cell.left < right - size / 2,
  );
  const parts = crossed && cutAt(piece, crossed.left, 4);
  return parts ? [parts[0], ...cutAtRules(parts[1], cells)] : [piece];
}

/** Finds the tables that are drawn with rules, and gives the text outside them. */
export function ruledTables(
  rules: readonly Box[],
  pieces: Piece[],
  page: number,
  read: (pieces: Piece[]) => Flow,
): { tables: PlacedTable[]; outside: Piece[] } {
  const tables: PlacedTable[] = [];
  let outside = pieces;
  for (const group of rules.length <= MAX_RULES ? connected(rules) : []) {
    const frame = boxAround(group);
    const rows = cellsOf(group, frame);
    const cells = rows.flat();
    if (!rows.some(({ length }) => length > 1)) continue;
    const inside = outside.filter((piece) => holds(frame, piece));
    const held = new Map(cells.map((cell): [Box, Piece[]] => [cell, []]));
    const cut = inside.flatMap((piece) => cutAtRules(piece, cells));
    const homes = cut.map((piece) => cells.find((cell) => holds(cell, piece)));
    // One tall row is a frame around columns of text, or a table whose rows only spacing divides.
    const isUndivided = rows.length <= 2 && cells.some((cell) => cell.bottom - cell.top > 400);
    if (isUndivided || new Set(homes).size < 2 || homes.includes(undefined)) continue;
    cut.forEach((piece, at) => held.get(homes[at] as Box)?.push(piece));
    for (const cell of cells) cell.content = read(held.get(cell) ?? []);
    tables.push({ ...frame, table: { type: 'table', rows: rows.map((row) => ({ cells: row, page })) } });
    outside = outside.filter((piece) => !holds(frame, piece));
  }
  return { tables, outside };
}
