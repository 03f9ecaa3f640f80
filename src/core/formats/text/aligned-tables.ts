import { trimSpan, type Block } from '../../documents/blocks.ts';
import { plainText } from '../../documents/plain-text.ts';

const CELL_GAP = /\t+| {2,}/;

function cellsOf(line: string): string[] {
  const isBoxed = line.startsWith('|') && line.endsWith('|');
  return isBoxed ? line.slice(1, -1).split('|') : line.split(CELL_GAP);
}

/** In plain text, lines whose cells are set apart by tabs, runs of spaces or drawn boxes are a table. */
export function withAlignedTables(text: string, blocks: Block[]): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.type !== 'text' || block.item) return [block];
    const lines = [...text.slice(block.start, block.end).matchAll(/[^\n]+/g)].filter(
      ([line]) => !/^[-=+|\s]+$/.test(line),
    );
    const rows = lines.map(([line]) => cellsOf(line.trim()));
    const [header = []] = rows;
    // Typists put two spaces after a full stop, and a tab after a clause's number.
    const isProse = rows.some((cells) =>
      cells.slice(0, -1).some((cell) => /[.?!]$|^\(?\w\)$|^\d+(\.\d+)+$/.test(cell) && cells.length === 2),
    );
    if (rows.length < 2 || header.length < 2 || isProse || rows.some(({ length }) => length !== header.length))
      return [block];
    const hasHeader = !header.some((cell) => /\d|:$/.test(cell)) && rows.length > 2;
    return lines.map(({ index, 0: line }, at) => ({
      type: 'row',
      ...trimSpan(text, { start: block.start + index, end: block.start + index + line.length }),
      table: block.start,
      isHeader: hasHeader && at === 0,
      cells: rows[at]?.map(plainText) ?? [],
    }));
  });
}
