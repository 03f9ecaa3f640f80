// A spreadsheet as it was sent. Rows and columns count from 1.

export interface Cell {
  text: string;
  isBold?: boolean;
  /** It is merged with cells to its right, as titles are. */
  isWide?: boolean;
}

export interface SheetRow {
  number: number;
  /** Those that hold text, by column. */
  cells: Map<number, Cell>;
  isHidden?: boolean;
}

export interface Sheet {
  /** Empty in a CSV file. */
  name: string;
  rows: SheetRow[];
}

/** Cells to put to the right of all that a sheet has. */
export interface Addition {
  /** Of each new column, in characters. */
  widths: number[];
  /** The column whose look the new cells take. */
  like: number;
  /** By row number. */
  rows: Map<number, string[]>;
}

export interface Spreadsheet {
  sheets: Sheet[];
  /** The same file with more cells. `additions` runs parallel to `sheets`. */
  withAdditions(additions: readonly (Addition | undefined)[]): Promise<Uint8Array>;
}

export function columnLetters(column: number): string {
  return column < 1 ? '' : columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}
