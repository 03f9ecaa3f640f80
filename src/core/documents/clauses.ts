import {
  END_OF_SECTION,
  type Block,
  type HeadingBlock,
  type ListItem,
  type RowBlock,
  type TextBlock,
} from './blocks.ts';
import { opensWithMark, withoutClosingMarks } from './notes.ts';
import { hasContent, plainText } from './plain-text.ts';
import { cutToLength, splitSentences } from './sentences.ts';
import { withoutDittos } from './signs.ts';
import type { Clause, Section } from './types.ts';

/** Whether a clause is unfinished without what follows it. */
export function introduces({ plain: marked, kind }: Pick<Clause, 'plain' | 'kind'>): boolean {
  const plain = withoutClosingMarks(marked);
  return kind === 'header' || !/[.!;]["'”’)]*$/.test(plain) || /\b(the following|as follows|below)\b/i.test(plain);
}

function rowText(cells: string[], columns: string[] = []): string {
  const labelled = cells.map((cell, index) => (cell && columns[index] ? `${columns[index]}: ${cell}` : cell));
  return labelled.filter(Boolean).join('; ');
}

class Outline {
  readonly sections: Section[] = [];
  readonly clauses: Clause[] = [];
  private path: HeadingBlock[] = [];
  /** The latest clause of each list item, which a list nested in it hangs from. */
  private readonly itemEnds = new Map<ListItem, number>();
  private readonly itemBlocks = new Map<ListItem, number>();
  private readonly groupLeads = new Map<number, number | undefined>();
  private blockCount = 0;
  /** A footnote may stand between a lead-in and its list. */
  private lastOutsideNotes = -1;
  private noteBlock?: number;

  constructor(
    private readonly text: string,
    start: number,
  ) {
    this.openSection(start);
  }

  /** The title, and the end of a section, close sections and name none. */
  addHeading(heading: HeadingBlock, isNameless: boolean): void {
    this.path = this.path.filter(({ level }) => level < heading.level);
    if (!isNameless) this.path.push(heading);
    this.openSection(heading.start);
  }

  /** A heading with nothing under it may be a rule in itself, so it must be citable. */
  addBareHeading({ start, end, plain, level }: HeadingBlock): void {
    if (this.path.some((open) => open.level >= level)) {
      this.path = this.path.filter((open) => open.level < level);
      this.openSection(start);
    }
    this.add({ start, end, plain, kind: 'sentence', block: this.blockCount++ });
  }

  addText(span: TextBlock): void {
    const { type, item } = span;
    const block = (item && this.itemBlocks.get(item)) ?? this.blockCount++;
    const lead = item ? this.leadOfItem(item) : this.leadOfParagraph();
    for (const { start, end } of type === 'code' ? cutToLength(this.text, span) : splitSentences(this.text, span)) {
      const source = this.text.slice(start, end);
      const plain = type === 'code' ? source.replace(/\s+/g, ' ') : plainText(source);
      const kind = type === 'code' ? 'code' : item ? 'item' : 'sentence';
      const marker = item && !this.itemBlocks.has(item) ? item.marker : undefined;
      if (this.add({ start, end, plain, kind, block, lead, group: item?.list, marker }) && item) {
        this.itemBlocks.set(item, block);
        this.itemEnds.set(item, this.clauses.length - 1);
      }
    }
  }

  addRow({ start, end, cells: written, table, isHeader }: RowBlock): void {
    const above = this.clauses.at(-1);
    const cells = withoutDittos(written, above?.kind === 'row' && above.group === table ? above.cells : []);
    const opensTable = !this.groupLeads.has(table);
    const lead = this.leadOfGroup(table);
    const header = this.clauses[lead ?? -1];
    const plain = rowText(cells, header?.group === table ? header.cells : undefined);
    const kind = isHeader && opensTable ? 'header' : 'row';
    const isAdded = this.add({ start, end, plain, kind, block: this.blockCount++, lead, group: table, cells });
    if (isAdded && kind === 'header') this.groupLeads.set(table, this.clauses.length - 1);
  }

  private add(clause: Omit<Clause, 'section'>): boolean {
    if (!hasContent(clause.plain)) return false;
    const section = this.sections.length - 1;
    const { start, end, kind, plain, block, lead, group, marker, cells } = clause;
    const added: Clause = { start, end, kind, plain, block, section };
    if (lead !== undefined && this.clauses[lead]?.section === section) added.lead = lead;
    if (group !== undefined) added.group = group;
    if (marker) added.marker = marker;
    if (cells) added.cells = cells;
    if (kind === 'sentence' && block !== this.clauses.at(-1)?.block && opensWithMark(plain)) this.noteBlock = block;
    if (block !== this.noteBlock) this.lastOutsideNotes = this.clauses.length;
    this.clauses.push(added);
    return true;
  }

  private openSection(start: number): void {
    const previous = this.sections.at(-1);
    if (previous) previous.end = start;
    const headings = this.path.map(({ plain }) => plain);
    const headingSpans = this.path.map((heading) => ({ start: heading.start, end: heading.end }));
    this.sections.push({ start, end: this.text.length, headings, headingSpans });
  }

  private leadOfItem({ parent, list }: ListItem): number | undefined {
    return (parent && this.itemEnds.get(parent)) ?? this.leadOfGroup(list);
  }

  private leadOfGroup(group: number): number | undefined {
    if (!this.groupLeads.has(group)) {
      const last = this.clauses[this.lastOutsideNotes];
      const isLeadIn =
        last && (last.kind === 'sentence' ? introduces(last) : withoutClosingMarks(last.plain).endsWith(':'));
      this.groupLeads.set(group, isLeadIn ? this.lastOutsideNotes : undefined);
    }
    return this.groupLeads.get(group);
  }

  private leadOfParagraph(): number | undefined {
    const last = this.clauses[this.lastOutsideNotes];
    return last?.kind === 'sentence' && withoutClosingMarks(last.plain).endsWith(':')
      ? this.lastOutsideNotes
      : undefined;
  }
}

/** Arranges blocks into sections and clauses. `title` is the heading, if any, that names the document. */
export function outline(
  text: string,
  bodyStart: number,
  blocks: Block[],
  title?: HeadingBlock,
): { sections: Section[]; clauses: Clause[] } {
  const built = new Outline(text, bodyStart);
  const worded = blocks.filter((block) => block.type !== 'text' || hasContent(text.slice(block.start, block.end)));
  worded.forEach((block, index) => {
    if (block.type === 'row') return built.addRow(block);
    if (block.type !== 'heading') return built.addText(block);
    if (block.plain === END_OF_SECTION) return built.addHeading(block, true);
    if (!hasContent(block.plain)) return;
    const next = worded[index + 1];
    const isBare = !next || (next.type === 'heading' && next.level <= block.level);
    if (isBare && (block !== title || worded.length === 1)) built.addBareHeading(block);
    else built.addHeading(block, block === title);
  });
  return { sections: built.sections, clauses: built.clauses };
}
