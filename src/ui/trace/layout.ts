export interface Cell {
  row: number;
  column: number;
}

export interface Layout<Name extends string> {
  cells: Map<Name, Cell>;
  edges: [from: Name, to: Name][];
  rows: number;
  columns: number;
}

/** Puts a graph on a grid: a step's first successor goes below it, and its others beside it. */
export function layOut<Name extends string>(graph: Record<Name, { next: readonly Name[] }>, first: Name): Layout<Name> {
  const layout: Layout<Name> = { cells: new Map(), edges: [], rows: 0, columns: 0 };
  const isTaken = (row: number, column: number): boolean =>
    [...layout.cells.values()].some((cell) => cell.row === row && cell.column === column);

  const place = (name: Name, row: number, column: number): void => {
    if (layout.cells.has(name)) return;
    while (isTaken(row, column)) row++;
    layout.cells.set(name, { row, column });
    layout.rows = Math.max(layout.rows, row + 1);
    layout.columns = Math.max(layout.columns, column + 1);
    graph[name].next.forEach((successor, index) => {
      layout.edges.push([name, successor]);
      if (index) place(successor, row, column + 1);
      else place(successor, row + 1, column);
    });
  };
  place(first, 0, 0);
  return layout;
}
