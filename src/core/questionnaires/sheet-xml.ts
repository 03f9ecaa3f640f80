// Adds cells to a worksheet by splicing its XML, so that all else in it stays as it was, whatever program wrote it.
import { escapeUTF8 } from 'entities';
import { unreadable } from '../formats/faults.ts';
import { childAt, childTags, parseMarkup, type Tag } from '../formats/markup.ts';
import { MAX_COLUMNS, placeOf } from '../formats/sheets/read-workbook.ts';
import { columnLetters, type Addition } from './sheets.ts';

/** Excel calls a file with a longer cell damaged. */
const MAX_CELL_CHARACTERS = 32_767;

interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Rows and cells may leave their places unsaid, and then follow the one before. */
export function rowsOf(sheet: Tag | undefined): { number: number; tag: Tag; cells: Map<number, Tag> }[] {
  let number = 0;
  return childTags(childAt(sheet, 'sheetData'), 'row').map((tag) => {
    let column = 0;
    const cells = childTags(tag, 'c').map(
      (cell) => [(column = placeOf(cell.attribs.r)[0] || column + 1), cell] as const,
    );
    return { number: (number = Number(tag.attribs.r) || number + 1), tag, cells: new Map(cells) };
  });
}

/** The last column with a cell, a merged range or a drop-down. A range that runs to the sheet's edge marks no column. */
function lastColumnOf(sheet: Tag | undefined): number {
  const ranges = [...childTags(childAt(sheet, 'mergeCells')), ...childTags(childAt(sheet, 'dataValidations'))];
  const corners = ranges.flatMap(({ attribs }) => (attribs.ref ?? attribs.sqref ?? '').split(/[: ]/));
  return [
    ...rowsOf(sheet).flatMap(({ cells }) => [...cells.keys()]),
    ...corners.map((corner) => placeOf(corner)[0]).filter((column) => column < MAX_COLUMNS),
  ].reduce((last, column) => Math.max(last, column), 0);
}

function cellText(text: string): string {
  const legal = text.replace(/(?![\t\n])\p{Cc}|[\uFFFE\uFFFF]/gu, ' ');
  const cut = legal.length > MAX_CELL_CHARACTERS ? `${legal.slice(0, MAX_CELL_CHARACTERS - 1)}…` : legal;
  // Excel would read "_x000D_" as a character's code.
  return escapeUTF8(cut).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}

export function withCells(xml: string, { widths, like, rows }: Addition): string {
  const [sheet] = childTags(parseMarkup(xml, 'xml'));
  const first = lastColumnOf(sheet) + 1;
  const last = first + widths.length - 1;
  if (last > MAX_COLUMNS) throw unreadable('It has no room for more columns.', 'Delete its unused columns.');
  const spanOf = ({ startIndex, endIndex }: Tag): Omit<Splice, 'text'> => ({
    start: xml.indexOf('<', startIndex ?? 0),
    end: xml.indexOf('>', endIndex ?? 0) + 1,
  });
  const sourceOf = (tag: Tag): string => xml.slice(spanOf(tag).start, spanOf(tag).end);
  const withAttribute = (source: string, name: string, value: string | number): string =>
    source.replace(new RegExp(`(\\s${name}\\s*=\\s*)(["']).*?\\2`), `$1"${value}"`);
  const data = childAt(sheet, 'sheetData') as Tag;
  const prefix = /^<([\w.-]+:)?/.exec(sourceOf(data))?.[1] ?? '';
  const element = (name: string, attributes: string, content = ''): string =>
    `<${prefix}${name}${attributes}>${content}</${prefix}${name}>`;
  const splices: Splice[] = [];

  const dimension = childAt(sheet, 'dimension');
  const [corner, farCorner = corner] = dimension?.attribs.ref?.split(':') ?? [];
  if (dimension && corner) {
    const [right, bottom] = placeOf(farCorner);
    const range = `${corner}:${columnLetters(Math.max(right, last))}${bottom || 1}`;
    splices.push({ ...spanOf(dimension), text: withAttribute(sourceOf(dimension), 'ref', range) });
  }

  // A range of columns that covers the new ones, and may hide them, is cut in two.
  const columns = childAt(sheet, 'cols');
  const within = (from: number, to: number): string[] =>
    childTags(columns).flatMap((tag) => {
      const [min, max] = [Math.max(from, Number(tag.attribs.min)), Math.min(to, Number(tag.attribs.max))];
      return min <= max ? [withAttribute(withAttribute(sourceOf(tag), 'min', min), 'max', max)] : [];
    });
  const added = widths.map((width, at) =>
    element('col', ` min="${first + at}" max="${first + at}" width="${width}" customWidth="1"`),
  );
  splices.push({
    ...(columns ? spanOf(columns) : { start: spanOf(data).start, end: spanOf(data).start }),
    text: element('cols', '', [...within(1, first - 1), ...added, ...within(last + 1, MAX_COLUMNS)].join('')),
  });

  for (const { number, tag, cells } of rowsOf(sheet)) {
    const [texts, lastCell] = [rows.get(number), [...cells.values()].at(-1)];
    if (!texts || !lastCell) continue;
    const style = ` s="${Number(cells.get(like)?.attribs.s) || 0}"`;
    // An inline string is never read as a formula, and leaves the shared strings alone.
    const written = texts.map((text, at) => {
      const place = ` r="${columnLetters(first + at)}${number}"${style}`;
      const content = element('is', '', element('t', ' xml:space="preserve"', cellText(text)));
      return text ? element('c', `${place} t="inlineStr"`, content) : element('c', place);
    });
    const [start, end] = [spanOf(tag).start, spanOf(lastCell).end];
    // `spans` is an optional hint of which columns the row has.
    const own = xml.slice(start, end).replace(/^(<[^>]*?)\sspans=(["']).*?\2/, '$1');
    splices.push({ start, end, text: own + written.join('') });
  }

  splices.sort((a, b) => a.start - b.start);
  const pieces = splices.map(({ start, text }, at) => xml.slice(splices[at - 1]?.end ?? 0, start) + text);
  return pieces.join('') + xml.slice(splices.at(-1)?.end);
}
