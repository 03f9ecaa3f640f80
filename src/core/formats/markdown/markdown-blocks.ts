import type { MarkedToken, Token, Tokens } from 'marked';
import { LIMITS } from '../../limits.ts';
import { trimSpan, type Block, type ListItem } from '../../documents/blocks.ts';
import { tooDeep } from '../faults.ts';
import { htmlBlocks } from './html-blocks.ts';
import { lexBlocks } from './lexing.ts';
import { isPlaceholder, plainText } from '../../documents/plain-text.ts';
import type { Span } from '../../documents/types.ts';

const TABLE_END = /<\/table\s*>/gi;
const MDX_IMPORT = /^import [^\n]{1,200} from ['"][^\n]{1,200}['"];?(?:\n|$)/;
/** Longer text above a rule is a paragraph, though Markdown makes it a heading. */
const MAX_HEADING_CHARACTERS = 300;
/** How far beyond the cursor a word is looked for, so that one that marked altered costs little. */
const SEARCH_REACH = 20_000;

/**
 * marked reports no positions, and strips indentation and `>` from nested tokens. Their words still
 * stand in the source in the same order, so a cursor that only moves forward finds each one.
 */
class BlockScanner {
  readonly blocks: Block[] = [];
  /** The end of an HTML table that was dealt with whole, whatever tokens marked made of it. */
  private doneUntil = 0;
  private hasTableEnds = true;

  constructor(
    private readonly text: string,
    private cursor: number,
  ) {}

  scan(tokens: Token[], depth: number, item?: ListItem): void {
    if (depth > LIMITS.nesting) throw tooDeep();
    for (const token of tokens as MarkedToken[]) {
      if (token.type === 'blockquote') this.scan(token.tokens, depth + 1, item);
      else if (token.type === 'list') this.scanList(token, depth + 1, item);
      else if (token.type === 'table') this.scanTable(token);
      else if (token.type === 'code') this.scanCode(token, item);
      else if (token.type === 'heading') this.scanHeading(token);
      else if (token.type === 'html') this.scanHtml(token, item);
      else if (token.type === 'paragraph' || token.type === 'text') this.scanParagraph(token.text, item);
      else if (token.type === 'def' && token.tag.startsWith('^')) this.scanParagraph(token.raw, item);
      else if (token.type === 'hr' || token.type === 'def') this.locate(token.raw);
    }
  }

  private locate(raw: string): Span {
    let start: number | undefined;
    for (const [word] of raw.matchAll(/\S+/g)) {
      while (/\s/.test(this.text.charAt(this.cursor))) this.cursor++;
      const ahead = this.text.slice(this.cursor, this.cursor + word.length + SEARCH_REACH).indexOf(word);
      if (ahead < 0) continue;
      const at = this.cursor + ahead;
      start ??= at;
      this.cursor = at + word.length;
    }
    return { start: start ?? this.cursor, end: this.cursor };
  }

  private add(block: Block): void {
    if (block.start >= this.doneUntil) this.blocks.push(block);
    else if (block.type === 'text' && block.end > this.doneUntil) this.blocks.push({ ...block, start: this.doneUntil });
  }

  private scanHeading({ raw, text, depth }: Tokens.Heading): void {
    const span = this.locate(raw);
    const plain = plainText(text);
    if (plain.length <= MAX_HEADING_CHARACTERS) this.add({ type: 'heading', ...span, level: depth, plain });
    else this.add({ type: 'text', ...span, start: span.start + (/^ *(#* *)/.exec(raw)?.[1]?.length ?? 0) });
  }

  private scanParagraph(raw: string, item?: ListItem): void {
    const span = this.locate(raw);
    // marked takes a task's box off its text.
    const box =
      item && /^\S+\s+(?=\[[ xX]\]\s+$)/.exec(this.text.slice(item.start, Math.min(span.start, item.start + 24)));
    if (item && box && span.start <= item.start + 24) span.start = item.start + box[0].length;
    if (!MDX_IMPORT.test(raw)) this.add({ type: 'text', ...span, item });
  }

  /** Where the next table ends. Once there is none, it is not looked for again. */
  private endOfTable(from: number): number | undefined {
    TABLE_END.lastIndex = from;
    this.hasTableEnds &&= TABLE_END.test(this.text);
    return this.hasTableEnds ? TABLE_END.lastIndex : undefined;
  }

  private scanList(list: Tokens.List, depth: number, parent?: ListItem): void {
    const written = list.items.map(({ raw }) => /\d+[.)]|[-+*]/.exec(raw)?.[0] ?? '');
    let start: number | undefined;
    let number = 0;
    list.items.forEach((entry, index) => {
      const bullet = this.locate(written[index] ?? '');
      start ??= bullet.start;
      // Cross-references go by the numbers as written, unless one is repeated to let Markdown count.
      number = written[index] === written[index - 1] ? number + 1 : parseInt(written[index] ?? '');
      this.scan(entry.tokens, depth, {
        list: start,
        start: bullet.start,
        marker: list.ordered ? `${number}.` : '-',
        parent,
      });
    });
  }

  private scanTable(table: Tokens.Table): void {
    const [header, , ...rows] = table.raw.split('\n').map((line) => this.locate(line));
    if (!header) return;
    const add = (span: Span, cells: Tokens.TableCell[], isHeader: boolean): void => {
      const texts = cells.map((cell) => plainText(cell.text));
      this.add({ type: 'row', ...span, table: header.start, isHeader, cells: texts });
    };
    add(header, table.header, true);
    table.rows.forEach((cells, index) => add(rows[index] ?? header, cells, false));
  }

  private scanCode(code: Tokens.Code, item?: ListItem): void {
    const isFenced = code.codeBlockStyle !== 'indented';
    const lines = code.raw.trimEnd().split('\n');
    if (isFenced) this.locate(lines.shift() ?? '');
    const fence = isFenced && /^\s*(`{3,}|~{3,})$/.test(lines.at(-1) ?? '') ? lines.pop() : undefined;
    const span = this.locate(lines.join('\n'));
    this.locate(fence ?? '');
    // In policies, indented text is nearly always prose that was indented too far.
    this.add({ type: isFenced ? 'code' : 'text', ...span, item });
  }

  private scanHtml(html: Tokens.HTML | Tokens.Tag, item?: ListItem): void {
    const span = trimSpan(this.text, this.locate(html.raw));
    const [opening = ''] = /^<[^<>]{1,80}>/.exec(html.raw) ?? [];
    if (span.start < this.doneUntil || (isPlaceholder(opening) && opening.includes(' ')))
      return this.add({ type: 'text', ...span, item });
    // A blank line ends an HTML block, even in the middle of a table.
    const isOpen =
      html.raw.toLowerCase().lastIndexOf('<table') > html.raw.toLowerCase().lastIndexOf('</table') &&
      !html.raw.trimStart().startsWith('<!--');
    const end = (isOpen ? this.endOfTable(span.end) : undefined) ?? span.end;
    for (const block of htmlBlocks(this.text, { start: span.start, end }, item)) this.add(block);
    this.doneUntil = end;
  }
}

export function markdownBlocks(text: string, bodyStart: number): Block[] {
  const scanner = new BlockScanner(text, bodyStart);
  scanner.scan(lexBlocks(text.slice(bodyStart)), 0);
  return scanner.blocks;
}
