import { LIST_NUMBER } from '../flow/characters.ts';
import { PAGE_TURN, paragraphsIn, type Cell, type Flow, type Paragraph, type Row, type Table } from '../flow/types.ts';
import { DOT_LEADER, endsOpen } from '../flow/heading-shapes.ts';
import { joinLines, SENTENCE_END, type PlacedParagraph } from './paragraphs.ts';

const MAX_FOOTNOTE_PARAGRAPHS = 10;

function continues(above: PlacedParagraph, below: Paragraph): boolean {
  const isAlike = Math.abs((above.size ?? 0) - (below.size ?? 0)) < 0.6 && above.isBold === below.isBold;
  if (!isAlike || below.isBulleted || SENTENCE_END.test(above.text.slice(-5)) || DOT_LEADER.test(above.text.slice(-40)))
    return false;
  if (LIST_NUMBER.test(below.text)) return endsOpen(above.text) && !/\b(and|or)$/.test(above.text.slice(-5));
  return /^\p{Ll}/u.test(below.text) || endsOpen(above.text) || (!!above.endsFull && !above.isBold);
}

const widthOf = (row?: Row): number => row?.cells.reduce((sum, { columnSpan = 1 }) => sum + columnSpan, 0) ?? 0;
const wordsIn = (cell?: Cell): string =>
  paragraphsIn(cell?.content ?? [])
    .map(({ text }) => text)
    .join(' ');
const wordsOfRow = (row?: Row): string => row?.cells.map(wordsIn).join('|') ?? '';

/** A table that runs on loses its repeated header, and a row that the page's end divided is made whole. */
function extend(above: Table, below: Table): boolean {
  if (widthOf(above.rows[0]) !== widthOf(below.rows[0])) return false;
  const repeated = below.rows.findIndex((row, at) => wordsOfRow(row) !== wordsOfRow(above.rows[at]));
  const rows = below.rows.slice(repeated < 0 ? below.rows.length : repeated);
  const [last, first] = [above.rows.at(-1), rows[0]];
  const isBold = (row?: Row): boolean =>
    paragraphsIn(row?.cells.flatMap(({ content }) => content) ?? []).every((part) => part.isBold);
  const runsOn = ({ cells }: Row): boolean => /^\p{Ll}/u.test(wordsIn(cells[0]));
  if (!repeated && isBold(first) && !isBold(last) && wordsIn(first?.cells[0])) return false;
  const isDivided =
    first &&
    last?.cells.length === first.cells.length &&
    (!wordsIn(first.cells[0]) || (runsOn(first) && !runsOn(last))) &&
    first.cells.every(({ rowSpan = 1 }) => rowSpan === 1);
  if (isDivided) first.cells.forEach(({ content }, at) => last.cells[at]?.content.push(...content));
  for (const row of rows.slice(isDivided ? 1 : 0)) above.rows.push(row);
  return true;
}

/** Joins the paragraphs and tables that the end of a column or a page divided. */
export function joinColumns(columns: Flow[]): Flow {
  const flow: Flow = [];
  const lastPages = new Map<Flow[number], number>();
  const pageOf = (part: Flow[number]): number =>
    lastPages.get(part) ?? (part.type === 'table' ? part.rows.at(-1)?.page : part.page) ?? 0;
  for (const [first, ...rest] of columns) {
    if (!first) continue;
    const bodySize = first.type === 'paragraph' ? (first.size ?? 0) : 0;
    const recent = flow.slice(-MAX_FOOTNOTE_PARAGRAPHS);
    const above = recent.findLast((part) => part.type === 'table' || (part.size ?? 0) >= bodySize * 0.92);
    const turns = above ? pageOf(first) - pageOf(above) : Infinity;
    if (above?.type === 'paragraph' && first.type === 'paragraph' && turns <= 1 && continues(above, first)) {
      Object.assign(above, {
        text: joinLines(above.text, first.text, turns ? PAGE_TURN : ''),
        endsFull: (first as PlacedParagraph).endsFull,
      });
      // Footnotes move ahead of the paragraph, so that they stay on their own page.
      if (!lastPages.has(above)) flow.push(...flow.splice(flow.lastIndexOf(above), 1));
      lastPages.set(above, pageOf(first));
    } else if (!(above?.type === 'table' && first.type === 'table' && turns <= 1 && extend(above, first)))
      flow.push(first);
    for (const part of rest) flow.push(part);
  }
  return flow;
}
