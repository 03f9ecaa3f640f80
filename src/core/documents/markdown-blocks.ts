import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { LIMITS } from '../limits.ts';
import { MINOR_HEADING_LEVEL, trimSpan, type Block, type ListItem } from './blocks.ts';
import { tooDeep } from './faults.ts';
import { htmlBlocks } from './html-blocks.ts';
import { countWords, plainText } from './plain-text.ts';
import type { Span } from './types.ts';

const BOLD_LINE = /^(\*\*|__)(?:(?!\1)[^\n]){1,120}\1:?$/;
const MAX_BOLD_HEADING_WORDS = 14;

function lex(markdown: string): Token[] {
  try {
    // Only the blocks are needed here, and inline lexing is most of marked's work.
    return new Lexer().blockTokens(markdown, []);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

/**
 * marked reports no positions, and strips indentation and `>` from nested tokens. Their words still
 * stand in the source in the same order, so a cursor that only moves forward finds each one.
 */
class BlockScanner {
  readonly blocks: Block[] = [];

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
      else if (token.type === 'heading') this.addHeading(this.locate(token.raw), token.depth, token.text);
      else if (token.type === 'html') this.scanHtml(token, item);
      else if (token.type === 'paragraph' || token.type === 'text') this.scanParagraph(token.text, item);
      else if (token.type === 'hr' || token.type === 'def') this.locate(token.raw);
    }
  }

  private locate(raw: string): Span {
    let start: number | undefined;
    for (const [word] of raw.matchAll(/\S+/g)) {
      const at = this.text.indexOf(word, this.cursor);
      if (at < 0) continue;
      start ??= at;
      this.cursor = at + word.length;
    }
    return { start: start ?? this.cursor, end: this.cursor };
  }

  private addHeading(span: Span, level: number, markdown: string): void {
    this.blocks.push({ type: 'heading', ...span, level, plain: plainText(markdown) });
  }

  private scanParagraph(raw: string, item?: ListItem): void {
    const span = this.locate(raw);
    const line = raw.trim();
    const isHeading = !item && BOLD_LINE.test(line) && countWords(line) <= MAX_BOLD_HEADING_WORDS;
    if (isHeading && !/[.!][*_]+$/.test(line)) this.addHeading(span, MINOR_HEADING_LEVEL, line);
    else this.blocks.push({ type: 'text', ...span, item });
  }

  private scanList(list: Tokens.List, depth: number, parent?: ListItem): void {
    let start: number | undefined;
    list.items.forEach((entry, index) => {
      const bullet = this.locate(/\d+[.)]|[-+*]/.exec(entry.raw)?.[0] ?? '');
      start ??= bullet.start;
      const marker = list.ordered ? `${Number(list.start) + index}.` : '-';
      this.scan(entry.tokens, depth, { list: start, marker, parent });
    });
  }

  private scanTable(table: Tokens.Table): void {
    const [header, , ...rows] = table.raw.split('\n').map((line) => this.locate(line));
    if (!header) return;
    const add = (span: Span, cells: Tokens.TableCell[], isHeader: boolean): void => {
      const texts = cells.map((cell) => plainText(cell.text));
      this.blocks.push({ type: 'row', ...span, table: header.start, isHeader, cells: texts });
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
    this.blocks.push({ type: isFenced ? 'code' : 'text', ...span, item });
  }

  private scanHtml(html: Tokens.HTML | Tokens.Tag, item?: ListItem): void {
    for (const block of htmlBlocks(this.text, trimSpan(this.text, this.locate(html.raw)), item))
      this.blocks.push(block);
  }
}

export function markdownBlocks(text: string, bodyStart: number): Block[] {
  const scanner = new BlockScanner(text, bodyStart);
  scanner.scan(lex(text.slice(bodyStart)), 0);
  return scanner.blocks;
}
