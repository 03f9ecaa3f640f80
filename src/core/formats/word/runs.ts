import { raised } from '../../documents/raised.ts';
import { boxSign, iconSign } from '../../documents/signs.ts';
import { childAt, childTags, findTags, tagsNamed, textOf, type Tag } from '../markup.ts';
import { equationText } from '../office/equations.ts';
import { inFont } from '../office/symbols.ts';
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
  /** Text boxes and diagrams. */
  textBoxes: Tag[];
  notes: { key: string; mark: string }[];
}

const CHARACTERS = new Map(Object.entries({ tab: ' ', ptab: ' ', br: '\n', cr: '\n', noBreakHyphen: '-' }));
const UNSEEN = new Set(['del', 'moveFrom', 'pPr', 'rPr', 'sdtPr', 'sdtEndPr', 'Fallback', 'rt']);
/** Struck-out text is a change tracked by hand. */
const HIDING = ['vanish', 'strike', 'dstrike'];
const DEFAULT_HALF_POINTS = 20;
/** Half an inch. */
const MAX_ICON_HEIGHT = 457_200;

/** Whether a tag's content is no part of the document as it reads with every change accepted. */
export function isUnseen(tag: Tag): boolean {
  if (tag.name !== 'sdt') return UNSEEN.has(tag.name);
  const isContents = valueAt(tag, 'sdtPr', 'docPartObj', 'docPartGallery') === 'Table of Contents';
  // People type on past the end of a table of contents without leaving its frame, so only a pure one goes whole.
  const isPure = (): boolean =>
    tagsNamed(tag, 'p')
      .slice(1)
      .every((line) => /(?:^|[\divx])$/.test(textOf(line).trim()));
  return (isContents && isPure()) || isOn(childAt(tag, 'sdtPr', 'showingPlcHdr'));
}

/** The outermost tags with one of these names, less those that are unseen. */
export function seenTags(parent: Tag | undefined, ...names: string[]): Tag[] {
  return findTags(parent, (tag) => names.includes(tag.name) || isUnseen(tag)).filter((tag) => !isUnseen(tag));
}

/** What a form's tick box or drop-down list shows, which the file does not spell out. */
function choiceOf(field: Tag): string {
  const [box, list] = [childAt(field, 'ffData', 'checkBox'), childAt(field, 'ffData', 'ddList')];
  if (box) return boxSign(isOn(childAt(box, 'checked') ?? childAt(box, 'default')));
  const chosen = Number(valueAt(list, 'result') ?? valueAt(list, 'default') ?? 0);
  return childTags(list, 'listEntry')[chosen]?.attribs.val ?? '';
}

/** Whether a picture is small enough to stand for a word, as a tick in a table does. */
export const isIcon = (drawing: Tag): boolean =>
  Number(childAt(drawing, 'inline', 'extent')?.attribs.cy) <= MAX_ICON_HEIGHT;

export function iconText(drawing: Tag): string {
  return (isIcon(drawing) && iconSign(childAt(drawing, 'inline', 'docPr')?.attribs.descr ?? '')) || '';
}

export class RunReader {
  /** For each open field, whether its code is still running. Only its result is shown. */
  private readonly fields: boolean[] = [];
  private isChoice = false;
  private noteCount = 0;

  constructor(private readonly styles: Styles) {}

  /** The sets of properties that apply to a run, given its own and its paragraph's style. */
  propertiesOf(own: Tag | undefined, paragraphStyle?: string): (Tag | undefined)[] {
    const styles = [...this.styles.chain(valueAt(own, 'rStyle')), ...this.styles.chain(paragraphStyle)];
    return [own, ...styles.map((style) => childAt(style, 'rPr')), this.styles.runDefaults];
  }

  read(paragraph: Tag, style?: string): Inline {
    const inline: Inline = { runs: [], textBoxes: [], notes: [] };
    for (const run of seenTags(paragraph, 'r', 'oMath')) {
      const sets = this.propertiesOf(childAt(run, 'rPr'), style);
      const isHidden = HIDING.some((name) => isOn(property(sets, name)));
      const before = inline.runs.at(-1)?.text ?? '';
      const font = property(sets, 'rFonts')?.attribs.ascii;
      let text = run.name === 'oMath' ? equationText(run).replace(/ +/g, ' ').trim() : '';
      for (const part of run.name === 'r' ? childTags(run) : []) {
        if (!isHidden && !this.fields.at(-1)) text += this.textOfPart(part, inline, text || before, font);
        if (part.name === 'fldChar') this.followField(part);
      }
      if (!text) continue;
      inline.runs.push({
        text: property(sets, 'vertAlign')?.attribs.val === 'superscript' ? raised(text, before) : text,
        size: (Number(property(sets, 'sz')?.attribs.val) || DEFAULT_HALF_POINTS) / 2,
        isBold: isOn(property(sets, 'b')),
        isItalic: isOn(property(sets, 'i')),
      });
    }
    // A field that is never closed must not swallow the rest of the document.
    this.fields.length = 0;
    return inline;
  }

  private followField(mark: Tag): void {
    const step = mark.attribs.fldCharType;
    if (step === 'begin') this.isChoice = !!choiceOf(mark);
    else this.fields.pop();
    // Some programs also write out a choice as the field's result.
    if (step !== 'end') this.fields.push(step === 'begin' || this.isChoice || !!this.fields.at(-1));
  }

  private textOfPart(part: Tag, inline: Inline, before: string, font?: string): string {
    const { name, attribs } = part;
    if (name === 't') return inFont(textOf(part).replaceAll('\n', ' '), font);
    if (name === 'fldChar') return choiceOf(part);
    if (name === 'sym') {
      const sign = inFont(String.fromCharCode(parseInt(attribs.char ?? '', 16) || 32), attribs.font ?? font);
      return sign.replace(/\p{Co}/u, ' ');
    }
    if (name === 'br' && attribs.type && attribs.type !== 'textWrapping') return ' ';
    if (name === 'footnoteReference' || name === 'endnoteReference') {
      const mark = raised(String(++this.noteCount), before.slice(-1).normalize('NFKC'));
      inline.notes.push({ key: `${name.replace('Reference', '')} ${attribs.id}`, mark: mark.trim() });
      return mark;
    }
    for (const box of seenTags(part, 'txbxContent', 'relIds')) inline.textBoxes.push(box);
    return name === 'drawing' ? iconText(part) : (CHARACTERS.get(name) ?? '');
  }
}
