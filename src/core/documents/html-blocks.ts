import { Parser } from 'htmlparser2';
import { MINOR_HEADING_LEVEL, trimSpan, type Block, type ListItem, type RowBlock } from './blocks.ts';
import { plainText } from './plain-text.ts';
import type { Span } from './types.ts';

const UNSEEN_TAGS = new Set(['script', 'style', 'template', 'iframe', 'svg']);
const INLINE_TAGS = new Set('a abbr b code del em i img ins kbd mark s small span strong sub sup u'.split(' '));

function headingLevel(tag: string): number | undefined {
  if (tag === 'summary') return MINOR_HEADING_LEVEL;
  return /^h[1-6]$/.test(tag) ? Number(tag[1]) : undefined;
}

/** The headings, text runs and table rows of an HTML block inside Markdown. */
export function htmlBlocks(text: string, within: Span, outerItem?: ListItem): Block[] {
  const blocks: Block[] = [];
  let run: Span | undefined;
  let row: RowBlock | undefined;
  let item = outerItem;
  let list = within.start;
  let table = within.start;
  let unseenDepth = 0;

  const here = (): Span => ({ start: within.start + parser.startIndex, end: within.start + parser.endIndex + 1 });
  const endRun = (level?: number): void => {
    if (!run) return;
    const span = trimSpan(text, run);
    const plain = plainText(text.slice(span.start, span.end));
    run = undefined;
    if (row?.cells.length) row.cells.push(`${row.cells.pop()} ${plain}`.trim());
    else if (level) blocks.push({ type: 'heading', ...span, level, plain });
    else blocks.push({ type: 'text', ...span, item });
  };

  const parser: Parser = new Parser(
    {
      onopentag(tag) {
        if (UNSEEN_TAGS.has(tag)) unseenDepth++;
        if (INLINE_TAGS.has(tag)) return;
        endRun();
        if (tag === 'table') table = here().start;
        if (tag === 'ul' || tag === 'ol') list = here().start;
        if (tag === 'li') item = { list, marker: '-', parent: item };
        if (tag === 'tr') row ??= { type: 'row', ...here(), table, isHeader: true, cells: [] };
        if (row && (tag === 'td' || tag === 'th')) row.cells.push('');
        if (row && tag === 'td') row.isHeader = false;
      },
      ontext() {
        if (unseenDepth) return;
        run = { start: run?.start ?? here().start, end: here().end };
        if (row) row.end = run.end;
      },
      oncomment: () => endRun(),
      onclosetag(tag) {
        if (UNSEEN_TAGS.has(tag)) unseenDepth--;
        if (INLINE_TAGS.has(tag)) return;
        endRun(headingLevel(tag));
        if (tag === 'li') item = item?.parent;
        if (tag === 'tr' && row) {
          blocks.push({ ...row, ...trimSpan(text, row) });
          row = undefined;
        }
      },
    },
    { decodeEntities: false },
  );
  parser.end(text.slice(within.start, within.end));
  endRun();
  return blocks;
}
