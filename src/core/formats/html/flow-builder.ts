import { isCDATA, isTag, isText, type AnyNode } from 'domhandler';
import { raised } from '../../documents/raised.ts';
import { BULLET, hasTypedBullet } from '../flow/characters.ts';
import { asNote } from '../flow/notes.ts';
import type { Flow, Paragraph, Row } from '../flow/types.ts';
import { childTags, tagsNamed, textOf, type Tag } from '../markup.ts';
import { inFont } from '../office/symbols.ts';
import { flatDepth, isTitleParagraph } from './exports.ts';
import { isFootnoteMark, type Footnote } from './footnotes.ts';

const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4
  h5 h6 header hr legend li main ol p pre section summary table td th tr ul`.split(/\s+/),
);
const BOLD = new Set(['b', 'strong', 'summary']);
/** A tab's heading stands below every real one, and the headings in it lower still. */
const LEVELS_PER_TAB = 10;

/** What was taken out of the page, to be placed where it belongs. */
export interface Placements {
  tabs: Map<Tag, string>;
  notes: Map<Tag, Footnote>;
}

interface Setting extends Pick<Paragraph, 'level' | 'indent' | 'isBold'> {
  isPreformatted?: boolean;
  isRaised?: boolean;
  font?: string;
  /** The level of the tab that it stands in. */
  tabLevel?: number;
  /** How far a paragraph is indented, in levels, in case it opens with a typed bullet. */
  depth?: number;
}

const isNamed = (node: AnyNode | undefined, name: string): node is Tag => !!node && isTag(node) && node.name === name;

function itemLabel(list: Tag, number: number): string {
  const { type = '1', style = '' } = list.attribs;
  const isLettered = (/^a$/i.test(type) || /-(alpha|latin)/.test(style)) && number >= 1 && number <= 26;
  return `${isLettered ? String.fromCharCode((type === 'A' ? 64 : 96) + number) : number}. `;
}

class FlowBuilder {
  readonly flow: Flow = [];
  readonly depths = new Map<Paragraph, number>();
  private open?: Paragraph;
  /** What the next paragraph starts with: a list item's number, an empty string for its bullet, or a term. */
  private label?: string;

  constructor(private readonly placements: Placements) {}

  add(node: AnyNode, setting: Setting): void {
    if (isText(node) || isCDATA(node)) return this.addText(textOf(node), setting);
    if (!isTag(node)) return;
    const { name, attribs } = node;
    const [tab, note] = [this.placements.tabs.get(node), this.placements.notes.get(node)];
    if (name === 'br') return this.addBreak();
    if (note) return this.addNote(note, setting);
    if (BLOCKS.has(name) || tab) this.open = undefined;
    const tabLevel = (setting.tabLevel ?? 0) + (tab ? LEVELS_PER_TAB : 0);
    const level = Number(
      /^h([1-6])$/.exec(name)?.[1] ?? (attribs.role === 'heading' ? (attribs['aria-level'] ?? 2) : 0),
    );
    const inner = {
      ...setting,
      tabLevel,
      isBold: setting.isBold || BOLD.has(name) || /font-weight: ?(bold|[6-9]00)/.test(attribs.style ?? ''),
      isPreformatted: setting.isPreformatted || name === 'pre',
      isRaised: setting.isRaised || name === 'sup' || isFootnoteMark(node),
      font: /font-family: ?["']?([^"',;]+)/.exec(attribs.style ?? '')?.[1]?.trim() ?? attribs.face ?? setting.font,
      depth: name === 'p' ? flatDepth(node) : setting.depth,
      level: !this.flow.length && isTitleParagraph(node) ? 0 : level ? tabLevel + level : setting.level,
    };
    if (tab) this.flow.push({ type: 'paragraph', text: tab, level: tabLevel });
    if (name === 'table') this.addTable(node);
    else if (name === 'ul' || name === 'ol') this.addList(node, inner);
    else if (name === 'dl') this.addDefinitions(node, inner);
    else for (const child of node.children) this.add(child, inner);
    if (tab) this.flow.push({ type: 'paragraph', text: '', level: tabLevel, endsSection: true });
    if (BLOCKS.has(name) || tab) this.open = undefined;
  }

  /** The open paragraph goes on, and the note follows it. */
  private addNote({ mark, body }: Footnote, setting: Setting): void {
    const shown = /^[a-z]/.test(mark) ? `[${mark}]` : mark;
    // Set against a word, the mark could be taken for a power, as in "per km²".
    if (/\p{L}$/u.test(this.open?.text ?? '')) this.addText(' ', setting);
    this.addText(shown, { ...setting, isRaised: true });
    // A note's own links to notes are not followed, since two could lead to each other.
    const content = flowOf(body?.children ?? [], { ...this.placements, notes: new Map() });
    for (const part of asNote(content, raised(shown, ''), this.open?.indent)) this.flow.push(part);
  }

  private addText(source: string, setting: Setting): void {
    const { level, indent, isBold = false, isPreformatted, isRaised, font, depth = 0 } = setting;
    (isPreformatted ? source.split(/\n[ \t]*\n/) : [source]).forEach((piece, at) => {
      const shown = inFont(piece.replace(/\s+/g, ' '), font);
      const text = isRaised && shown.trim() ? raised(shown, this.open?.text ?? '') : shown;
      if (at) this.open = undefined;
      if (!this.open && text.trim()) {
        // The later paragraphs of a list item hang under its first.
        const nested = indent === undefined ? indent : indent + Number(this.label === undefined);
        this.open = {
          type: 'paragraph',
          text: this.label ?? '',
          level,
          indent: nested,
          isBulleted: this.label === '',
          isBold,
        };
        this.flow.push(this.open);
        this.depths.set(this.open, depth);
        this.label = undefined;
      }
      if (!this.open) return;
      this.open.text += text;
      if (!isRaised && /[\p{L}\p{N}]/u.test(text)) this.open.isBold &&= isBold;
    });
  }

  private addBreak(): void {
    if (!this.open) return;
    // A bold line above a break is a heading, and two breaks end a paragraph.
    const isApart = /\n\s?$/.test(this.open.text.slice(-2)) || (this.open.isBold && this.open.indent === undefined);
    if (isApart && this.open.level === undefined) this.open = undefined;
    else this.open.text += '\n';
  }

  private addList(list: Tag, setting: Setting): void {
    let number = Number(list.attribs.start) || 1;
    for (const node of list.children) {
      if (isNamed(node, 'li')) {
        number = Number(node.attribs.value) || number;
        this.label = list.name === 'ol' ? itemLabel(list, number++) : '';
      }
      const depth = (isNamed(node, 'li') && flatDepth(node)) || flatDepth(list);
      this.add(node, { ...setting, indent: (setting.indent ?? 0) + 2 * (1 + depth) });
      this.label = undefined;
    }
  }

  private addDefinitions(list: Tag, setting: Setting): void {
    const nodes = list.children
      .flatMap((node) => (isNamed(node, 'div') ? node.children : [node]))
      .filter((node) => isTag(node) || textOf(node).trim());
    nodes.forEach((node, at) => {
      const next = nodes[at + 1];
      const isDefined = isNamed(node, 'dt') && isNamed(next, 'dd') && textOf(next).trim();
      if (isDefined)
        this.label = `${textOf(node)
          .replace(/\s+/g, ' ')
          .trim()
          .replace(/(?<![:?])$/, ':')} `;
      else this.add(node, setting);
    });
  }

  private addTable(table: Tag): void {
    const rows: Row[] = [];
    const addRows = (parent: Tag): void => {
      for (const node of parent.children) {
        const tags = isNamed(node, 'tr') ? tagsNamed(node, 'td', 'th') : [];
        if (tags.length) {
          const cells = tags.map((tag) => ({
            content: flowOf([tag], this.placements),
            columnSpan: Number(tag.attribs.colspan),
            rowSpan: Number(tag.attribs.rowspan),
          }));
          rows.push({
            cells,
            isHeader: parent.name === 'thead' || tags.every((tag) => tag.name === 'th' || !textOf(tag).trim()),
          });
        } else if (isTag(node) && childTags(node, 'tr').length) addRows(node);
        else this.add(node, {});
      }
    };
    addRows(table);
    this.flow.push({ type: 'table', rows });
  }
}

export function flowOf(nodes: AnyNode[], placements: Placements): Flow {
  const builder = new FlowBuilder(placements);
  for (const node of nodes) builder.add(node, {});
  // Word saves a list as paragraphs that open with a bullet. Its second level has a letter o.
  return builder.flow.map((part) => {
    if (part.type === 'table' || part.level !== undefined || part.indent !== undefined) return part;
    const depth = builder.depths.get(part) ?? 0;
    const text = depth ? part.text.replace(/^\s*o (?=\s*\S)/, '• ').trimStart() : part.text.trimStart();
    return hasTypedBullet(text)
      ? { ...part, text: text.replace(BULLET, ''), indent: 1 + 2 * depth, isBulleted: true }
      : part;
  });
}
