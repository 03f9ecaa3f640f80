import { raised } from '../../documents/raised.ts';
import { childAt, childTags, findTags, textOf, type Tag } from '../markup.ts';
import { isOn, property, valueAt, type Styles } from './styles.ts';

export interface Run {
  text: string;
  size: number;
  isBold: boolean;
  isItalic: boolean;
}

/** What a paragraph shows, and what hangs from it. */
export interface Inline {
  runs: Run[];
  textBoxes: Tag[];
  notes: { key: string; mark: string }[];
}

const CHARACTERS = new Map(Object.entries({ tab: ' ', ptab: ' ', br: '\n', cr: '\n', noBreakHyphen: '-' }));
/** The signs of Word's symbol fonts that can change what a rule means. */
const SYMBOLS = new Map(
  Object.entries({ A3: '≤', B3: '≥', B1: '±', B4: '×', B0: '°', FC: '✓', FE: '☑', FB: '✗', FD: '☒' }),
);
const UNSEEN = new Set(['del', 'moveFrom', 'pPr', 'rPr', 'sdtPr', 'sdtEndPr', 'Fallback', 'rt']);
/** Struck-out text is a change tracked by hand. */
const HIDING = ['vanish', 'strike', 'dstrike'];
const DEFAULT_HALF_POINTS = 20;

/** Whether a tag's content is no part of the document as it reads with every change accepted. */
export function isUnseen(tag: Tag): boolean {
  return UNSEEN.has(tag.name) || (tag.name === 'sdt' && isOn(childAt(tag, 'sdtPr', 'showingPlcHdr')));
}

/** The outermost tags with one of these names, less those that are unseen. */
export function seenTags(parent: Tag | undefined, ...names: string[]): Tag[] {
  return findTags(parent, (tag) => names.includes(tag.name) || isUnseen(tag)).filter((tag) => !isUnseen(tag));
}

export class RunReader {
  /** For each open field, whether its code is still running. Only its result is shown. */
  private readonly fields: boolean[] = [];
  private noteCount = 0;

  constructor(private readonly styles: Styles) {}

  /** The sets of properties that apply to a run, given its own and its paragraph's style. */
  propertiesOf(own: Tag | undefined, paragraphStyle?: string): (Tag | undefined)[] {
    const styles = [...this.styles.chain(valueAt(own, 'rStyle')), ...this.styles.chain(paragraphStyle)];
    return [own, ...styles.map((style) => childAt(style, 'rPr')), this.styles.runDefaults];
  }

  read(paragraph: Tag, style?: string): Inline {
    const inline: Inline = { runs: [], textBoxes: [], notes: [] };
    for (const run of seenTags(paragraph, 'r')) {
      const sets = this.propertiesOf(childAt(run, 'rPr'), style);
      const isHidden = HIDING.some((name) => isOn(property(sets, name)));
      const before = inline.runs.at(-1)?.text ?? '';
      let text = '';
      for (const part of childTags(run)) {
        if (part.name === 'fldChar') this.followField(part.attributes.fldCharType);
        else if (!isHidden && !this.fields.at(-1)) text += this.textOfPart(part, inline, text || before);
      }
      if (!text) continue;
      inline.runs.push({
        text: property(sets, 'vertAlign')?.attributes.val === 'superscript' ? raised(text, before) : text,
        size: (Number(property(sets, 'sz')?.attributes.val) || DEFAULT_HALF_POINTS) / 2,
        isBold: isOn(property(sets, 'b')),
        isItalic: isOn(property(sets, 'i')),
      });
    }
    // A field that is never closed must not swallow the rest of the document.
    this.fields.length = 0;
    return inline;
  }

  private followField(step?: string): void {
    if (step !== 'begin') this.fields.pop();
    if (step !== 'end') this.fields.push(step === 'begin' || !!this.fields.at(-1));
  }

  private textOfPart(part: Tag, inline: Inline, before: string): string {
    const { name, attributes } = part;
    if (name === 't') return textOf(part).replaceAll('\n', ' ');
    if (name === 'sym') return SYMBOLS.get(attributes.char?.slice(-2).toUpperCase() ?? '') ?? ' ';
    if (name === 'br' && attributes.type && attributes.type !== 'textWrapping') return ' ';
    if (name === 'footnoteReference' || name === 'endnoteReference') {
      const mark = raised(String(++this.noteCount), before);
      inline.notes.push({ key: `${name.replace('Reference', '')} ${attributes.id}`, mark: mark.trim() });
      return mark;
    }
    for (const box of seenTags(part, 'txbxContent')) inline.textBoxes.push(box);
    return CHARACTERS.get(name) ?? '';
  }
}
