import { LIMITS } from '../../limits.ts';
import { tooMany } from '../faults.ts';

/** Wider than any table meant to be read, and a bound on what a span can multiply. */
const MAX_SPAN = 64;

export interface Spanning {
  columnSpan?: number;
  rowSpan?: number;
}

/** Lays rows out on a grid, where a merged cell stands in every place that it covers. */
export function layOut<Cell extends Spanning>(rows: readonly (readonly Cell[])[]): (Cell | undefined)[][] {
  const grid = rows.map((): (Cell | undefined)[] => []);
  let placed = 0;
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left]) left++;
      const width = Math.min(Math.max(1, Math.floor(cell.columnSpan || 1)), MAX_SPAN);
      for (const row of grid.slice(top, top + Math.max(1, cell.rowSpan || 1))) {
        for (let column = left; column < left + width; column++) row[column] = cell;
        placed += width;
        if (Math.max(placed, row.length * grid.length) > LIMITS.tableCells)
          throw tooMany('table cells', LIMITS.tableCells);
      }
      left += width;
    }
  });
  return grid.map((row) => Array.from(row));
}
