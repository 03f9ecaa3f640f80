import { raised } from '../../documents/raised.ts';
import { decodeText } from '../encoding.ts';
import { BULLET } from '../flow/characters.ts';
import type { Flow, Paragraph, Row } from '../flow/types.ts';
import { writeMarkdown } from '../flow/write.ts';
import { childTags, findTags, parseMarkup, textOf, type Tag } from '../markup.ts';
import type { Conversion } from '../../documents/types.ts';
import { inlineTextStyles, isFootnoteMark, isTitleParagraph } from './exports.ts';
import { mainContent } from './main-content.ts';

const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4
  h5 h6 header hr legend li main ol p pre section summary table td th tr ul`.split(/\s+/),
);
const BOLD = new Set(['b', 'strong', 'summary']);
const CHARSET_REACH = 2_048;

interface Setting extends Pick<Paragraph, 'level' | 'indent' | 'isBold'> {
  isPreformatted?: boolean;
}

function itemLabel(list: Tag, number: number): string {
  const { type = '1', style = '' } = list.attributes;
  const isLettered = (/^a$/i.test(type) || /-(alpha|latin)/.test(style)) && number >= 1 && number <= 26;
  return `${isLettered ? String.fromCharCode((type === 'A' ? 64 : 96) + number) : number}. `;
}

class FlowBuilder {
  readonly flow: Flow = [];
  private open?: Paragraph;
  /** What the next paragraph starts with: a list item's number, an empty string for its bullet, or a term. */
  private label?: string;

  add(node: Tag | string, setting: Setting): void {
    if (typeof node === 'string') return this.addText(node, setting);
    const { name, attributes } = node;
    if (name === 'br') return this.addBreak();
    if (name === 'sup' || isFootnoteMark(node))
      return this.addText(raised(textOf(node), this.open?.text ?? ''), setting);
    if (name === 'img' && /^(yes|no|✓|✗)$/i.test(attributes.alt ?? ''))
      return this.addText(` ${attributes.alt} `, setting);
    if (BLOCKS.has(name)) this.open = undefined;
    const inner = {
      ...setting,
      isBold: setting.isBold || BOLD.has(name) || /font-weight: ?(bold|[6-9]00)/.test(attributes.style ?? ''),
      isPreformatted: setting.isPreformatted || name === 'pre',
      level: isTitleParagraph(node, !this.flow.length)
        ? 0
        : Number(
            /^h([1-6])$/.exec(name)?.[1] ?? (attributes.role === 'heading' ? (attributes['aria-level'] ?? 2) : 0),
          ) || setting.level,
    };
    if (name === 'table') this.addTable(node);
    else if (name === 'ul' || name === 'ol') this.addList(node, inner);
    else if (name === 'dl') this.addDefinitions(node, inner);
    else for (const child of node.children) this.add(child, inner);
    if (BLOCKS.has(name)) this.open = undefined;
  }

  private addText(source: string, { level, indent, isBold = false, isPreformatted }: Setting): void {
    (isPreformatted ? source.split(/\n[ \t]*\n/) : [source]).forEach((piece, at) => {
      const text = piece.replace(/\s+/g, ' ');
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
        this.label = undefined;
      }
      if (!this.open) return;
      this.open.text += text;
      if (/[\p{L}\p{N}]/u.test(text)) this.open.isBold &&= isBold;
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
    let number = Number(list.attributes.start) || 1;
    for (const node of list.children) {
      if (typeof node !== 'string' && node.name === 'li') {
        number = Number(node.attributes.value) || number;
        this.label = list.name === 'ol' ? itemLabel(list, number++) : '';
      }
      this.add(node, { ...setting, indent: (setting.indent ?? 0) + 2 });
      this.label = undefined;
    }
  }

  private addDefinitions(list: Tag, setting: Setting): void {
    const nodes = list.children
      .flatMap((node) => (typeof node !== 'string' && node.name === 'div' ? node.children : [node]))
      .filter((node) => typeof node !== 'string' || node.trim());
    nodes.forEach((node, at) => {
      const next = nodes[at + 1];
      const isDefined =
        typeof node !== 'string' &&
        node.name === 'dt' &&
        typeof next === 'object' &&
        next.name === 'dd' &&
        textOf(next).trim();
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
        const tags =
          typeof node === 'string' || node.name !== 'tr'
            ? []
            : findTags(node, ({ name }) => name === 'td' || name === 'th');
        if (tags.length) {
          const cells = tags.map((tag) => ({
            content: flowOf([tag]),
            columnSpan: Number(tag.attributes.colspan),
            rowSpan: Number(tag.attributes.rowspan),
          }));
          rows.push({
            cells,
            isHeader: parent.name === 'thead' || tags.every((tag) => tag.name === 'th' || !textOf(tag).trim()),
          });
        } else if (typeof node !== 'string' && childTags(node, 'tr').length) addRows(node);
        else this.add(node, {});
      }
    };
    addRows(table);
    this.flow.push({ type: 'table', rows });
  }
}

/** Word saves a list as paragraphs that open with a bullet. */
function withTypedBullet(part: Flow[number]): Flow[number] {
  if (part.type === 'table' || part.level !== undefined || part.indent !== undefined) return part;
  const text = part.text.trimStart();
  return BULLET.test(text) ? { ...part, text: text.replace(BULLET, ''), indent: 1, isBulleted: true } : part;
}

function flowOf(tags: Tag[]): Flow {
  const builder = new FlowBuilder();
  for (const tag of tags) builder.add(tag, {});
  return builder.flow.map(withTypedBullet);
}

export function readHtml(bytes: Uint8Array): Conversion {
  const charset = /<(?:meta|\?xml)[^>]{0,200}(?:charset|encoding)=["']?([\w-]+)/i.exec(
    decodeText(bytes.subarray(0, CHARSET_REACH)),
  )?.[1];
  const root = parseMarkup(decodeText(bytes, charset), 'html');
  inlineTextStyles(root);
  const flow = flowOf(mainContent(root));
  const first = flow.find((part) => part.type === 'paragraph' && part.level !== undefined);
  if (first?.type === 'paragraph' && first.level === 1 && flow.indexOf(first) === 0) first.level = 0;
  const [title] = findTags(root, ({ name }) => name === 'title' || name === 'svg').filter(
    ({ name }) => name === 'title',
  );
  return { format: 'html', text: writeMarkdown(flow).text, fallbackTitle: textOf(title) };
}
