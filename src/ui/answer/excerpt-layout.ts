import type { Line } from '../../core/answers/types.ts';

/** A paragraph, heading or list item with its sentences, or a table with its rows. */
export interface ExcerptBlock {
  first: Line;
  lines: Line[];
}

function carriesOn(line: Line, block: ExcerptBlock): boolean {
  return line.cells ? Boolean(block.first.cells) && line.kind !== 'header' : line.continues && !block.first.cells;
}

export function blocksOf(lines: readonly Line[]): ExcerptBlock[] {
  const blocks: ExcerptBlock[] = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    if (last && carriesOn(line, last)) last.lines.push(line);
    else blocks.push({ first: line, lines: [line] });
  }
  return blocks;
}
