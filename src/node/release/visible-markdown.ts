// Markdown can hide words in many ways, and every site generator adds more. So nothing is searched for and cut out:
// a stretch is kept only if its words are the ones that were read from it.
import { fieldName } from '../../core/documents/fields.ts';
import { readFrontMatter } from '../../core/documents/front-matter.ts';
import { plainText } from '../../core/documents/plain-text.ts';
import type { Clause, Document, Span } from '../../core/documents/types.ts';

/** A link's address, which a reader can follow, and tags that carry no words. */
const WORDLESS_MARKUP =
  /(?<=[^[\s] ?)\]\([^\s()]*(?:\([^\s()]*\)[^\s()]*)?\)|<\/?(?:br|b|i|u|em|strong|sub|sup|code|kbd|mark) ?\/?>|&#?\w{2,8};/gi;
const LIST_NUMBER = /^[ \t>]*\d{1,9}[.)](?=\s)/gm;
const MAX_HEADING_LEVEL = 6;

const lettersOf = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]+/gu, '');
const showsAll = (source: string, plain: string): boolean =>
  [source, source.replace(WORDLESS_MARKUP, '')].some((text) => lettersOf(text) === lettersOf(plain));
const shownText = ({ cells, plain }: Clause): string => cells?.join(' ') ?? plain;

function hidesNothing({ text, bodyStart, title, sections, clauses }: Document): boolean {
  const shown = new Map<number, Span & { plain: string }>();
  for (const { headingSpans, headings } of sections) {
    headingSpans.forEach((span, at) => shown.set(span.start, { ...span, plain: headings[at] ?? '' }));
  }
  for (const clause of clauses) shown.set(clause.start, { ...clause, plain: shownText(clause) });
  const last = { start: text.length, end: text.length, plain: '' };
  let from = bodyStart;
  return [...[...shown.values()].sort((a, b) => a.start - b.start), last].every(({ start, end, plain }) => {
    const between = lettersOf(text.slice(from, start).replace(LIST_NUMBER, ''));
    from = end;
    return (!between || between === lettersOf(title)) && showsAll(text.slice(start, end), plain);
  });
}

function escaped(plain: string): string {
  const inline = plainText(plain) === plain && !/[<%]/.test(plain) ? plain : plain.replace(/[\\*_`[\]<~{}&%]/g, '\\$&');
  return inline.replace(/^[#>|+*=:-]/, '\\$&').replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function heading(plain: string, depth: number): string {
  return depth < MAX_HEADING_LEVEL ? `${'#'.repeat(depth + 1)} ${escaped(plain)}` : `**${escaped(plain)}**`;
}

/** The headings and clauses alone, as the page shows them. */
function rewritten({ text, title, sections, clauses }: Document): string {
  const pieces = [heading(title, 0)];
  /** By block: the column at which a list item's text starts. */
  const columns = new Map<number, number>();
  const widths = new Map<Clause['group'], number>();
  for (const { group, cells = [] } of clauses) widths.set(group, Math.max(widths.get(group) ?? 0, cells.length));
  let path: Span[] = [];

  function openSection(index: number): void {
    const { headings = [], headingSpans = [] } = sections[index] ?? {};
    const firstNew = headingSpans.findIndex(({ start }, at) => start !== path[at]?.start);
    // With no heading of its own, as after a set of tabs, the text would fall under the one before.
    const from = firstNew < 0 && headings.length < path.length ? headings.length - 1 : firstNew;
    if (from >= 0) pieces.push(...headings.slice(from).map((plain, at) => `\n\n${heading(plain, from + at + 1)}`));
    else if (path.length && !headings.length) pieces.push(`\n\n${heading(title, 0)}`);
    path = headingSpans;
  }

  function row({ kind, group, cells = [] }: Clause, source: string | undefined, previous?: Clause): string {
    const line = (texts: string[]): string => `| ${texts.join(' | ')} |`;
    const isPiped = source?.startsWith('|') && !source.includes('\n');
    const own = isPiped ? source : line(cells.map((cell) => escaped(cell).replace(/(?<!\\)\|/g, '\\|')));
    if (previous?.cells && previous.group === group) return `\n${own}`;
    const width = widths.get(group) ?? 0;
    const filled = (filler: string): string => line(Array.from({ length: width }, () => filler));
    if (kind !== 'header') return `\n\n${filled('')}\n${filled('---')}\n${own}`;
    return `\n\n${own}${' |'.repeat(width - cells.length)}\n${filled('---')}`;
  }

  clauses.forEach((clause, at) => {
    const { start, end, kind, plain, block, marker, lead, section } = clause;
    const previous = clauses[at - 1];
    const written = text.slice(start, end);
    const source = showsAll(written, shownText(clause)) ? written : undefined;
    const isBareHeading = kind === 'sentence' && /^#+ /.test(written);
    if (isBareHeading) {
      const depth = sections[section]?.headings.length ?? 0;
      if (depth >= path.length || section !== previous?.section) openSection(section);
      return void pieces.push(`\n\n${heading(plain, depth + 1)}`);
    }
    if (section !== previous?.section) openSection(section);
    if (clause.cells) return void pieces.push(row(clause, source, previous));
    if (kind === 'code') return void pieces.push(`\n\n\`\`\`\`\n${source ?? plain}\n\`\`\`\``);
    const indent = ' '.repeat(columns.get(marker ? (clauses[lead ?? -1]?.block ?? -1) : block) ?? 0);
    if (marker) columns.set(block, indent.length + marker.length + 1);
    const lineBreak = `\n${' '.repeat(columns.get(block) ?? 0)}`;
    const kept = source?.replace(/\n[ \t>]*/g, lineBreak);
    const words = kept && plainText(kept) === plain ? kept : escaped(plain);
    // The breaks between an item's or a paragraph's clauses are kept, since they may be what ends one.
    const gap = previous?.block === block ? text.slice(previous.end, start) : '\n\n';
    if (/\n[ \t>]*\n/.test(gap)) pieces.push(`\n\n${indent}${marker ? `${marker} ` : ''}${words}`);
    else pieces.push(gap.includes('\n') ? `${/ {2}\n/.test(gap) ? '  ' : ''}${lineBreak}` : ' ', words);
  });
  return `${pieces.join('')}\n`;
}

/** The fields that the page shows or that decide what is in force. */
function usedFrontMatter({ text, bodyStart }: Document): string {
  const { fields } = readFrontMatter(text);
  const used = fields.filter(([label]) => fieldName(label));
  const written = text.slice(0, bodyStart);
  if (lettersOf(written) === lettersOf(used.flat().join(''))) return written;
  const lines = used.map(([label, value]) => `${label}: ${JSON.stringify(value)}\n`);
  return lines.length ? `---\n${lines.join('')}---\n` : '';
}

/** A Markdown document's text without anything that its reader would not see. Most come back unchanged. */
export function visibleMarkdown(document: Document): string {
  const body = hidesNothing(document) ? document.text.slice(document.bodyStart) : rewritten(document);
  return usedFrontMatter(document) + body;
}
