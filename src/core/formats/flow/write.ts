import { LIMITS } from '../../limits.ts';
import { tooMany } from '../faults.ts';
import { numberDepth } from './heading-shapes.ts';
import { END_OF_SECTION } from '../../documents/blocks.ts';
import { plainText } from '../../documents/plain-text.ts';
import { withHeadings } from './headings.ts';
import { plainTable, withoutLayoutTables } from './tables.ts';
import { PAGE_TURN, type Flow, type Paragraph, type Table } from './types.ts';

/** Deeper lists are written at this depth, which keeps their indentation small. */
const MAX_LIST_DEPTH = 12;
const MAX_INSPECTED_CHARACTERS = 2_000;

/** People end long lines by hand to fit the page. */
const BREAK_WITHIN_SENTENCE = /\n(?<=[^\n]{50}[\p{L}\d,]\n)(?=\p{Ll}(?![.)]))/gu;

function tidy(text: string): string {
  return text
    .replace(/[^\S\n\f]+/g, ' ')
    .replace(/(?![\n\f])[\p{Cc}\u00AD\u200B\uFEFF]/gu, '')
    .replace(/[ \n]+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .replace(BREAK_WITHIN_SENTENCE, ' ')
    .trim();
}

/** Escapes only text that Markdown would alter, since quotes are taken from what is written here. */
function inline(text: string): string {
  const read = text.replaceAll(PAGE_TURN, '');
  const isSafe = read.length <= MAX_INSPECTED_CHARACTERS && !/[<`\\]|\*\*|~~/.test(read) && plainText(read) === read;
  return isSafe ? text : text.replace(/[\\*_`[\]<~{}]|&(?=#?\w+;)|:(?=[\w-]{1,60}:)/g, '\\$&');
}

function line(text: string): string {
  return inline(text)
    .replace(/^(?:[#>|]|[-+*=_:](?=[-=*_:| ]|$)|!(?=!!)|\[(?=[^\]]*\]:|[ xX]\] ))/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

class MarkdownWriter {
  readonly pageStarts: number[] = [];
  private readonly pieces: string[] = [];
  private length = 0;
  /** The list items that are open, each with the column at which its text starts. */
  private items: { indent: number; column: number }[] = [];

  get text(): string {
    return this.pieces.join('');
  }

  turnTo(page = 0): void {
    while (this.pageStarts.length < page) this.pageStarts.push(this.length);
  }

  addParagraph(paragraph: Paragraph): void {
    const { text, level, indent, isBulleted, page } = paragraph;
    // A clause numbered "4.2" reads as a paragraph, whatever list gave it the number.
    if (level === undefined && indent !== undefined && (isBulleted || numberDepth(text) < 2))
      return this.addItem(paragraph, indent);
    this.items = [];
    if (level === undefined) return this.write(text.split('\n').map(line).join('  \n'), page);
    const name = paragraph.endsSection ? END_OF_SECTION : inline(text.replaceAll('\n', ' ')).replace(/#$/, '\\#');
    this.write(`${'#'.repeat(Math.min(level + 1, 6))} ${name}`, page);
  }

  addTable(table: Table): void {
    const { header, rows } = plainTable(table);
    const row = (cells: string[]): string =>
      `| ${cells.map((cell) => inline(tidy(cell)).replaceAll('|', '\\|')).join(' | ')} |`;
    this.items = [];
    if (!header.length) return;
    this.write(`${row(header)}\n|${' --- |'.repeat(header.length)}`, table.rows[0]?.page);
    for (const { cells, page } of rows) this.write(row(cells), page, '\n');
  }

  private addItem({ text, isBulleted, page }: Paragraph, indent: number): void {
    const followsItem = this.items.length > 0;
    this.items = this.items.filter((item) => item.indent < indent).slice(0, MAX_LIST_DEPTH);
    const number = isBulleted ? undefined : /^\d{1,9}[.)] /.exec(text)?.[0];
    const opening = ' '.repeat(this.items.at(-1)?.column ?? 0) + (number ?? '- ');
    const lines = text.slice(number?.length).split('\n').map(line);
    this.items.push({ indent, column: opening.length });
    this.write(opening + lines.join(`  \n${' '.repeat(opening.length)}`), page, followsItem && !number ? '\n' : '\n\n');
  }

  private write(markdown: string, page?: number, gap = '\n\n'): void {
    if (this.length) this.append(gap);
    this.turnTo(page);
    markdown.split(PAGE_TURN).forEach((piece, turns) => {
      if (page) this.turnTo(page + turns);
      this.append(piece);
    });
  }

  private append(text: string): void {
    this.pieces.push(text);
    this.length += text.length;
    if (this.length > LIMITS.fileBytes) throw tooMany('characters a file', LIMITS.fileBytes);
  }
}

/** Lines that open with an asterisk are a list if there are several or a lead-in. One alone is a note. */
function withStarredLists(flow: Flow): Flow {
  const textAt = (at: number): string => (flow[at]?.type === 'paragraph' ? flow[at].text : '');
  const isStarred = (at: number): boolean => textAt(at).startsWith('* ');
  return flow.map((part, at) =>
    part.type === 'paragraph' &&
    isStarred(at) &&
    (isStarred(at - 1) || isStarred(at + 1) || textAt(at - 1).endsWith(':'))
      ? { ...part, text: part.text.slice(2), indent: part.indent ?? 1, isBulleted: true }
      : part,
  );
}

function tidied(flow: Flow): Flow {
  const parts = withoutLayoutTables(flow).flatMap((part): Flow => {
    if (part.type === 'table') return [part];
    const text = tidy(part.text);
    return text || part.endsSection ? [{ ...part, text }] : [];
  });
  return withStarredLists(parts);
}

/** For formats whose headings are all declared, as sheets and slides are. */
export function writeOutlined(flow: Flow): string {
  return write(tidied(flow), 0).text;
}

/** Also finds the title, and the headings that a file only shows by their look. */
export function writeMarkdown(flow: Flow, pageCount = 0): { text: string; pageStarts: number[] } {
  return write(withHeadings(tidied(flow)), pageCount);
}

function write(flow: Flow, pageCount: number): { text: string; pageStarts: number[] } {
  const writer = new MarkdownWriter();
  for (const part of flow) {
    if (part.type === 'table') writer.addTable(part);
    else writer.addParagraph(part);
  }
  writer.turnTo(pageCount);
  return { text: writer.text, pageStarts: writer.pageStarts };
}
