import { BULLET, commonest, hasTypedBullet } from '../flow/characters.ts';
import { asNote } from '../flow/notes.ts';
import type { Cell, Flow, Paragraph, Row, Table } from '../flow/types.ts';
import { childAt, findTags, textOf, type Tag } from '../markup.ts';
import { leftIndent, type Numbering } from './numbering.ts';
import { RunReader, seenTags, type Run } from './runs.ts';
import { isOn, property, valueAt, type Styles } from './styles.ts';

const CONTENTS_STYLE = /^(toc ?(\d|heading)|table of figures)$/;
const TYPED_ITEM = /^\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)] /;
const TWIPS_PER_LEVEL = 720;
const BODY_OUTLINE_LEVEL = 9;

function lookOf(runs: Run[]): Pick<Paragraph, 'size' | 'isBold' | 'isItalic'> {
  const worded = runs.filter(({ text }) => /\p{L}/u.test(text));
  return {
    size: commonest(runs.map(({ size, text }) => [size, text.trim().length])),
    isBold: worded.every(({ isBold }) => isBold) && runs.some(({ isBold }) => isBold),
    isItalic: worded.length > 0 && worded.every(({ isItalic }) => isItalic),
  };
}

/** A line that leads to a heading and ends in its page number. Google Docs gives these no style. */
function isContentsEntry(paragraph: Tag, runs: Run[]): boolean {
  if (
    !/\s(?:\d{1,4}|[ivx]{1,6})$/.test(
      runs
        .map(({ text }) => text)
        .join('')
        .trimEnd()
        .slice(-8),
    )
  )
    return false;
  const codeOf = (tag: Tag): string => (tag.name === 'instrText' ? textOf(tag) : (tag.attribs.instr ?? ''));
  const leadsInside = findTags(
    paragraph,
    (tag) =>
      (tag.name === 'hyperlink' && !!tag.attribs.anchor) || /^\s*(?:PAGEREF|TOC|HYPERLINK \\l)\b/.test(codeOf(tag)),
  );
  const printed = seenTags(paragraph, 'r').flatMap((run) => seenTags(run, 'tab', 'ptab', 't'));
  // Only the number follows the last tab, unlike in a sentence that ends "on page 4".
  const lastTab = printed.findLastIndex(({ name }) => name !== 't');
  return leadsInside.length > 0 && lastTab > 0 && /^\s*\w{1,6}\s*$/.test(printed.slice(lastTab).map(textOf).join(''));
}

export class BodyReader {
  private readonly runs: RunReader;

  /** `notes` holds the footnotes and endnotes, by kind and ID. Each is taken out as it is placed. */
  constructor(
    private readonly styles: Styles,
    private readonly numbering: Numbering,
    private readonly notes: Map<string, Tag>,
    private readonly diagrams: Map<Tag, Flow>,
  ) {
    this.runs = new RunReader(styles);
  }

  read(container?: Tag): Flow {
    const unfinished: Run[] = [];
    return seenTags(container, 'p', 'tbl').flatMap((tag, at, all) =>
      tag.name === 'tbl' ? [this.readTable(tag)] : this.readParagraph(tag, unfinished, all[at + 1]?.name === 'p'),
    );
  }

  private readParagraph(tag: Tag, unfinished: Run[], hasNext: boolean): Flow {
    const own = childAt(tag, 'pPr');
    const styleId = valueAt(own, 'pStyle') ?? this.styles.defaultId;
    const inline = this.runs.read(tag, styleId);
    if (CONTENTS_STYLE.test(this.styles.name(styleId)) || isContentsEntry(tag, inline.runs)) return [];
    for (const run of inline.runs) unfinished.push(run);
    const mark = childAt(own, 'rPr');
    const isHidden = isOn(property(this.runs.propertiesOf(mark, styleId), 'vanish'));
    // Without its closing mark, a paragraph takes no number and runs on into the next.
    const isGone = isHidden || childAt(mark, 'del') || childAt(mark, 'moveFrom');
    const paragraphs =
      isGone && (hasNext || !unfinished.length) ? [] : [this.describe(unfinished.splice(0), own, styleId)];
    return [
      ...paragraphs.filter(({ text }) => text.trim()),
      ...inline.notes.flatMap(({ key, mark }) => this.readNote(key, mark, paragraphs[0]?.indent)),
      ...inline.textBoxes.flatMap((box) => this.diagrams.get(box) ?? this.read(box)),
    ];
  }

  private describe(runs: Run[], own: Tag | undefined, styleId?: string): Paragraph {
    const chain = this.styles.chain(styleId);
    const sets = [own, ...chain.map((style) => childAt(style, 'pPr'))];
    const value = (...path: string[]): string | undefined => property(sets, ...path)?.attribs.val;
    const styleIds = [styleId, ...chain.map(({ attribs }) => attribs.styleId)];
    const list = this.numbering.next(value('numPr', 'numId'), value('numPr', 'ilvl'), styleIds);
    const typed = runs
      .map(({ text }) => text)
      .join('')
      .trim();
    const name = this.styles.name(styleId);
    const outline = Number(value('outlineLvl') ?? Number(/^heading ?([1-9])$/.exec(name)?.[1]) - 1);
    const isBulleted = list?.isBulleted ?? (hasTypedBullet(typed) || name.startsWith('list bullet'));
    const isItem = isBulleted || !!list?.label || TYPED_ITEM.test(typed) || name.startsWith('list number');
    const indent = leftIndent(childAt(own, 'ind')) ?? list?.indent ?? leftIndent(property(sets, 'ind'));
    return {
      type: 'paragraph',
      text: typed && list?.label ? `${list.label} ${typed}` : isBulleted ? typed.replace(BULLET, '') : typed,
      level: name === 'title' ? 0 : outline < BODY_OUTLINE_LEVEL ? outline + 1 : undefined,
      indent: isItem ? (indent ?? (list?.level ?? 0) * TWIPS_PER_LEVEL) + (list?.level ?? 0) : undefined,
      isBulleted,
      ...lookOf(runs),
    };
  }

  private readNote(key: string, mark: string, indent?: number): Flow {
    const note = this.notes.get(key);
    this.notes.delete(key);
    return asNote(this.read(note), mark, indent);
  }

  private readTable(table: Tag): Table {
    const above = new Map<number, Cell>();
    const rows = seenTags(table, 'tr').flatMap((row): Row[] => {
      if (childAt(row, 'trPr', 'del') || isOn(childAt(row, 'trPr', 'hidden'))) return [];
      let column = Number(valueAt(row, 'trPr', 'gridBefore')) || 0;
      const cells: Cell[] = column ? [{ content: [], columnSpan: column }] : [];
      for (const tag of seenTags(row, 'tc')) {
        const columnSpan = Number(valueAt(tag, 'tcPr', 'gridSpan')) || 1;
        const continues = (merge: string): boolean =>
          !!childAt(tag, 'tcPr', merge) && valueAt(tag, 'tcPr', merge) !== 'restart';
        const [upper, left] = [above.get(column), cells.at(-1)];
        if (upper && continues('vMerge')) upper.rowSpan = (upper.rowSpan ?? 1) + 1;
        else if (left && continues('hMerge')) left.columnSpan = (left.columnSpan ?? 1) + columnSpan;
        else {
          const cell = { content: childAt(tag, 'tcPr', 'cellDel') ? [] : this.read(tag), columnSpan };
          above.set(column, cell);
          cells.push(cell);
        }
        column += columnSpan;
      }
      return [{ cells, isHeader: isOn(childAt(row, 'trPr', 'tblHeader')) }];
    });
    return { type: 'table', rows };
  }
}
