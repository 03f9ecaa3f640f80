import { Parser } from 'htmlparser2';
import { LIMITS } from '../../limits.ts';
import { MINOR_HEADING_LEVEL, trimSpan, type Block, type ListItem } from '../../documents/blocks.ts';
import { tooDeep } from '../faults.ts';
import { layOut, type Spanning } from '../flow/grid.ts';
import { isInvisible } from '../html/visibility.ts';
import { plainText } from '../../documents/plain-text.ts';
import { readsAsHeader } from '../flow/table-header.ts';
import type { Span } from '../../documents/types.ts';

const INLINE_TAGS = new Set('a abbr b code del em i img ins kbd mark s small span strike strong sub sup u'.split(' '));
/** Unclosed tags and a site generator's components pile up without nesting anything. */
const MAX_OPEN_TAGS = 10 * LIMITS.nesting;

interface HtmlRow extends Span {
  isHeader: boolean;
  cells: (Spanning & { text: string; isBold?: boolean })[];
}

function headingLevel(tag: string): number | undefined {
  if (tag === 'summary') return MINOR_HEADING_LEVEL;
  return /^h[1-6]$/.test(tag) ? Number(tag[1]) : undefined;
}

/** A merged cell is repeated in the rows and columns that it covers, and the tiers of a header become one. */
function rowBlocks(text: string, table: number, rows: HtmlRow[]): Block[] {
  const grid = layOut(rows.map(({ cells }) => cells));
  const texts = grid.map((row) => row.map((cell, at) => (at > 0 && cell === row[0] ? '' : (cell?.text ?? ''))));
  const tiers = Math.max(
    0,
    rows.findIndex(({ isHeader }) => !isHeader),
  );
  const [isFirstBold, isSecondBold] = rows
    .slice(0, 2)
    .map(({ cells }) => cells.every(({ text, isBold }) => !text || isBold));
  const hasUndeclaredHeader = rows.length > 1 && ((isFirstBold && !isSecondBold) || readsAsHeader(texts));
  const blocks = rows.map((row, at): Block => ({
    type: 'row',
    ...trimSpan(text, row),
    table,
    isHeader: row.isHeader || (at === 0 && hasUndeclaredHeader),
    cells: texts[at] ?? [],
  }));
  const [first, last] = [blocks[0], blocks[tiers - 1]];
  if (tiers < 2 || !first || !last) return blocks;
  const cells = (grid[tiers - 1] ?? []).map((_, at) =>
    [...new Set(grid.slice(0, tiers).map((row) => row[at]?.text))].filter(Boolean).join(' – '),
  );
  return [{ type: 'row', start: first.start, end: last.end, table, isHeader: true, cells }, ...blocks.slice(tiers)];
}

/** The headings, text runs and table rows of an HTML block inside Markdown. */
export function htmlBlocks(text: string, within: Span, outerItem?: ListItem): Block[] {
  const blocks: Block[] = [];
  const open: { tag: string; isUnseen: boolean; list?: number }[] = [];
  let run: Span | undefined;
  let rows: HtmlRow[] = [];
  let row: HtmlRow | undefined;
  let item = outerItem;
  let tableDepth = 0;

  const here = (): Span => ({ start: within.start + parser.startIndex, end: within.start + parser.endIndex + 1 });
  const endTable = (): void => {
    for (const block of rowBlocks(text, rows[0]?.start ?? 0, rows)) blocks.push(block);
    rows = [];
  };
  const endRun = (level?: number): void => {
    if (!run) return;
    const span = trimSpan(text, run);
    const cell = row?.cells.at(-1);
    run = undefined;
    if (span.start === span.end) return;
    if (cell) return void (cell.text = `${cell.text} ${plainText(text.slice(span.start, span.end))}`.trim());
    if (row) return void row.cells.push({ text: plainText(text.slice(span.start, span.end)) });
    endTable();
    if (level) blocks.push({ type: 'heading', ...span, level, plain: plainText(text.slice(span.start, span.end)) });
    else blocks.push({ type: 'text', ...span, item });
  };

  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const outer = open.at(-1);
        const isUnseen = !!outer?.isUnseen || (tag !== 'button' && isInvisible(tag, attributes));
        if (
          open.push({ tag, isUnseen, list: tag === 'ul' || tag === 'ol' ? here().start : outer?.list }) > MAX_OPEN_TAGS
        )
          throw tooDeep();
        if (INLINE_TAGS.has(tag)) return;
        endRun();
        if (tag === 'table') tableDepth++;
        if (tag === 'li') item = { list: outer?.list ?? within.start, start: here().start, marker: '-', parent: item };
        if (tableDepth > 1 || isUnseen) return;
        if (tag === 'tr') row ??= { ...here(), isHeader: true, cells: [] };
        if (tag === 'td' || tag === 'th')
          row?.cells.push({ text: '', columnSpan: Number(attributes.colspan), rowSpan: Number(attributes.rowspan) });
        if (row && tag === 'td' && open.at(-3)?.tag !== 'thead') row.isHeader = false;
      },
      ontext(data) {
        if (open.at(-1)?.isUnseen) return;
        run = { start: run?.start ?? here().start, end: here().end };
        if (row) row.end = run.end;
        const cell = row?.cells.at(-1);
        if (cell && data.trim())
          cell.isBold = cell.isBold !== false && open.slice(-3).some(({ tag }) => tag === 'b' || tag === 'strong');
      },
      oncomment: () => endRun(),
      onclosetag(tag) {
        open.pop();
        if (INLINE_TAGS.has(tag)) return;
        endRun(headingLevel(tag));
        if (tag === 'li') item = item?.parent;
        if (tag === 'tr' && row && tableDepth <= 1) {
          rows.push(row);
          row = undefined;
        }
        if (tag === 'table' && --tableDepth === 0) endTable();
      },
    },
    { decodeEntities: false, recognizeSelfClosing: true },
  );
  parser.end(text.slice(within.start, within.end));
  endRun();
  endTable();
  return blocks;
}
