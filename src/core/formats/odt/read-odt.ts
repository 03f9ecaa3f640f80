import { isTag, isText } from 'domhandler';
import { raised } from '../../documents/raised.ts';
import { boxSign } from '../../documents/signs.ts';
import type { Conversion } from '../../documents/types.ts';
import { locked, otherFormat } from '../faults.ts';
import { BULLET, commonest, hasTypedBullet } from '../flow/characters.ts';
import { marginLines } from '../flow/margin-lines.ts';
import { asNote } from '../flow/notes.ts';
import type { Flow, Paragraph, Row, Table } from '../flow/types.ts';
import { writeMarkdown } from '../flow/write.ts';
import { childAt, childTags, findTags, tagsNamed, textOf, type Tag } from '../markup.ts';
import { equationText } from '../office/equations.ts';
import { Parts } from '../office/parts.ts';
import { inFont } from '../office/symbols.ts';
import { UNREAD_OBJECTS } from '../warnings.ts';
import { Counter, Styles } from './styles.ts';

const UNSEEN =
  /^(?:annotation|tracked-changes|table-of-content|.*-index|forms|hidden-text|ruby-text|number|script|binary-data)$/;
const SPACES: Record<string, string> = { s: ' ', tab: ' ', 'line-break': '\n' };
const MAX_LEVEL = 10;
const MAX_REPEATS = 64;
const USUAL_POINTS = 12;

type Look = Record<string, string>;

interface ListPlace {
  counter: Counter;
  level: number;
}

function isUnseen({ name, attribs }: Tag): boolean {
  const isSwitchedOff = attribs.display === 'none' || /^(?:collapse|filter)$/.test(attribs.visibility ?? '');
  return name === 'hidden-text' ? attribs['is-hidden'] !== 'false' : UNSEEN.test(name) || isSwitchedOff;
}

const isHidden = (look: Look): boolean =>
  look.display === 'none' || (look['text-line-through-style'] ?? 'none') !== 'none';

class BodyReader {
  private readonly headings: Counter;
  private readonly lists = new Map<string | undefined, Counter>();

  constructor(
    private readonly styles: Styles,
    /** The sign of each of the form's tick boxes, by its ID. */
    private readonly boxes: Map<string | undefined, string>,
    /** The text of each equation, by the frame that holds it. */
    private readonly equations = new Map<Tag, string>(),
  ) {
    this.headings = new Counter(styles.outline);
  }

  read(container: Tag | undefined, place?: ListPlace): Flow {
    return findTags(container, (tag) => isUnseen(tag) || /^(?:p|h|list|table)$/.test(tag.name)).flatMap((tag): Flow => {
      if (isUnseen(tag)) return [];
      if (tag.name === 'table') return [this.readTable(tag)];
      return tag.name === 'list' ? this.readList(tag, place) : this.readParagraph(tag, place && 2 * place.level + 1);
    });
  }

  private readList(list: Tag, outer?: ListPlace): Flow {
    const { 'style-name': style, 'continue-numbering': goesOn, 'continue-list': earlier } = list.attribs;
    const continued = earlier ? this.lists.get(`#${earlier}`) : goesOn === 'true' ? this.lists.get(style) : undefined;
    const counter = outer?.counter ?? continued ?? new Counter(this.styles.chain(list)[0]);
    if (!outer) this.lists.set(style, counter).set(`#${list.attribs.id}`, counter);
    const place = { counter, level: (outer?.level ?? 0) + 1 };
    return childTags(list).flatMap((item) => {
      const isLabelled = item.name === 'list-item' && childTags(item)[0]?.name !== 'list';
      const label = isLabelled ? counter.next(place.level, item.attribs['start-value']) : undefined;
      const [first, ...rest] = this.read(item, place);
      if (first?.type !== 'paragraph' || !isLabelled) return first ? [first, ...rest] : [];
      const text = label ? `${label} ${first.text}` : first.text;
      return [{ ...first, text, indent: 2 * place.level, isBulleted: label === undefined }, ...rest];
    });
  }

  private readParagraph(tag: Tag, indent?: number): Flow {
    if (tagsNamed(tag, 'hidden-paragraph').some(({ attribs }) => attribs['is-hidden'] === 'true')) return [];
    const runs: { text: string; look: Look }[] = [];
    const after: Flow[] = [];
    const visit = (parent: Tag, look: Look): void => {
      for (const node of parent.children) {
        const add = (text: string): unknown => isHidden(look) || runs.push({ text, look });
        const before = runs.at(-1)?.text ?? '';
        if (isText(node)) {
          const shown = inFont(node.data.replace(/\s+/g, ' '), look['font-name']);
          add(/^(?:super|[1-9])/.test(look['text-position'] ?? '') ? raised(shown, before) : shown);
        } else if (!isTag(node) || isUnseen(node)) continue;
        else if (Object.hasOwn(SPACES, node.name)) add(SPACES[node.name] ?? '');
        else if (this.equations.has(node)) add(this.equations.get(node) ?? '');
        else if (node.name === 'control') add(this.boxes.get(node.attribs.control) ?? '');
        else if (node.name === 'note' && !isHidden(look)) {
          const mark = raised(textOf(childAt(node, 'note-citation')), before);
          add(mark);
          after.push(asNote(this.read(childAt(node, 'note-body')), mark.trim(), indent));
        } else if (/^(?:frame|custom-shape|rect|g)$/.test(node.name)) after.push(isHidden(look) ? [] : this.read(node));
        else if (node.name !== 'note') visit(node, this.styles.look(node, look));
      }
    };
    visit(tag, this.styles.look(tag));
    const typed = runs
      .map(({ text }) => text)
      .join('')
      .trim();
    const worded = runs.filter(({ text }) => /\p{L}/u.test(text));
    const level =
      tag.name === 'h'
        ? Math.min(Math.max(Math.trunc(Number(tag.attribs['outline-level'])) || 1, 1), MAX_LEVEL)
        : undefined;
    const number =
      level && indent === undefined && tag.attribs['is-list-header'] !== 'true' && this.headings.next(level);
    const isBulleted = hasTypedBullet(typed);
    const paragraph: Paragraph = {
      type: 'paragraph',
      text: number ? `${number} ${typed}` : isBulleted ? typed.replace(BULLET, '') : typed,
      level: [tag.attribs['style-name'], ...this.styles.chain(tag).map(({ attribs }) => attribs.name)].includes('Title')
        ? 0
        : level,
      indent: indent ?? (isBulleted ? 1 : undefined),
      isBulleted,
      size: commonest(
        runs.map(({ text, look }) => [
          Number(/^([\d.]+)pt$/.exec(look['font-size'] ?? '')?.[1] ?? USUAL_POINTS),
          text.length,
        ]),
      ),
      isBold: worded.length > 0 && worded.every(({ look }) => /bold|[6-9]00/.test(look['font-weight'] ?? '')),
    };
    return [...(typed ? [paragraph] : []), ...after.flat()];
  }

  private readTable(table: Tag): Table {
    const headers = new Set(childTags(childAt(table, 'table-header-rows')));
    const rows = tagsNamed(table, 'table-row')
      .filter((row) => !isUnseen(row))
      .map((row): Row => ({
        isHeader: headers.has(row),
        cells: childTags(row, 'table-cell').flatMap((cell) => {
          const {
            'number-columns-spanned': across,
            'number-rows-spanned': down,
            'number-columns-repeated': repeats,
          } = cell.attribs;
          const content = this.read(cell);
          // A repeated table could multiply at every level of its nesting.
          const length = content.some(({ type }) => type === 'table') ? 1 : Math.min(Number(repeats) || 1, MAX_REPEATS);
          return Array.from({ length }, () => ({ content, columnSpan: Number(across), rowSpan: Number(down) }));
        }),
      }));
    return { type: 'table', rows };
  }
}

export async function readOdt(bytes: Uint8Array): Promise<Conversion> {
  const parts = await Parts.open(bytes, 'an OpenDocument text');
  if (tagsNamed(await parts.read('META-INF/manifest.xml'), 'encryption-data').length) throw locked();
  const [content, shared] = [await parts.read('content.xml'), await parts.read('styles.xml')];
  const body = childAt(content, 'body', 'text');
  if (!body) throw otherFormat('It is not an OpenDocument text, despite its name.');
  const boxes = new Map(
    tagsNamed(body, 'checkbox').map(({ attribs }) => [attribs.id, boxSign(attribs['current-state'] === 'checked')]),
  );
  const objects = tagsNamed(body, 'object', 'object-ole');
  const equations = new Map<Tag, string>();
  for (const {
    attribs: { href = '' },
    parent,
  } of objects) {
    const part = await parts.read(`${href.replace(/^\.\/|\/$/g, '')}/content.xml`);
    if (part?.name === 'math') equations.set(parent as Tag, equationText(part).trim());
  }
  const { text } = writeMarkdown(new BodyReader(new Styles(shared, content), boxes, equations).read(body));
  const [usualPage] = tagsNamed(shared, 'master-page');
  return {
    format: 'odt',
    text,
    margins: marginLines(new BodyReader(new Styles(shared), boxes).read(usualPage)),
    fallbackTitle: textOf(childAt(await parts.read('meta.xml'), 'meta', 'title')),
    warnings: objects.length > equations.size ? [UNREAD_OBJECTS] : [],
  };
}
