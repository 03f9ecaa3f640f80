import { fieldName } from '../../documents/fields.ts';
import { layOut } from './grid.ts';
import { paragraphsIn, type Cell, type Flow, type Table } from './types.ts';

const textIn = (cell?: Cell): string =>
  paragraphsIn(cell?.content ?? [])
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();

/** A label's value is in the next cell, or below it when the next is a label too. */
function fieldsIn({ rows }: Table): string[] {
  const grid = layOut(rows.map(({ cells }) => cells)).map((row) => [...new Set(row)].map(textIn));
  return grid.flatMap((row, at) => {
    const labels = row.map((text) => (fieldName(text.replace(/:$/, '')) ? text.replace(/:$/, '') : undefined));
    const isHeader =
      labels.some((label, column) => label && labels[column + 1]) || !row.some((text) => /\d/.test(text));
    const below =
      isHeader && !grid[at + 1]?.some((text) => fieldName(text.replace(/:$/, ''))) ? grid[at + 1] : undefined;
    return labels.flatMap((label, column) => {
      const value = below ? below[column] : !labels[column + 1] && row[column + 1];
      return label && value ? [`${label}: ${value}`] : [];
    });
  });
}

/** The lines of a page header or footer, with those of a control table as `Label: value`. */
export function marginLines(flow: Flow): string[] {
  return flow.flatMap((part) => [
    ...(part.type === 'table' ? fieldsIn(part) : []),
    ...paragraphsIn([part]).flatMap(({ text }) => text.split('\n')),
  ]);
}
