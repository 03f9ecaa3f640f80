// What was filled in on a form stands in annotations, apart from the sentences that it completes.
import { boxSign } from '../../documents/signs.ts';
import { boxOf, place, type Matrix } from './graphics.ts';
import type { Box, Piece } from './types.ts';

/** The part of pdf.js's description that is read here. */
export interface Annotation {
  id: string;
  subtype: string;
  rect: number[];
  annotationFlags?: number;
  /** Its intent. */
  it?: string;
  contentsObj?: { str: string };
  /** The lines that it shows. */
  textContent?: string[];
  fieldType?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  actions?: { Format?: unknown } | null;
  exportValue?: string;
  buttonValue?: string;
  checkBox?: boolean;
  radioButton?: boolean;
  password?: boolean;
  hidden?: boolean;
}

/** The flags "hidden" and "no view". */
const UNSEEN = 2 | 32;
const BLANK = /[_…]{2,}|\.{4,}/g;
const USUAL_POINTS = 11;
/** A page with more is no form that people fill in. */
const MAX_FIELDS = 1_000;

function valueOf(field: Annotation): string {
  const { fieldValue, options = [], textContent } = field;
  if (field.hidden || field.password || (field.annotationFlags ?? 0) & UNSEEN) return '';
  if (field.subtype === 'FreeText') return textContent?.join(' ') ?? field.contentsObj?.str ?? '';
  if (field.checkBox) return boxSign(!!fieldValue && fieldValue !== 'Off' && fieldValue === field.exportValue);
  if (field.radioButton) return boxSign(!!fieldValue && fieldValue === field.buttonValue);
  if (field.fieldType !== 'Tx' && field.fieldType !== 'Ch') return '';
  // A field that formats itself stores 0.15 and shows 15%.
  if (field.actions?.Format && textContent?.length) return textContent.join(' ');
  return [fieldValue ?? []]
    .flat()
    .map((value) => options.find(({ exportValue }) => exportValue === value)?.displayValue ?? value)
    .join(', ');
}

/** The piece with the value in place of its row of underscores or dots nearest to the box, if it has one there. */
function withBlankFilled(piece: Piece, box: Box, value: string): string | undefined {
  const { text, left, right } = piece;
  if (left > box.right || right < box.left) return undefined;
  const middle = (text.length * ((box.left + box.right) / 2 - left)) / (right - left);
  const distance = ({ index, 0: blank }: RegExpExecArray): number => Math.abs(index + blank.length / 2 - middle);
  const [blank] = [...text.matchAll(BLANK)].sort((a, b) => distance(a) - distance(b));
  if (!blank) return undefined;
  const [before, after] = [text.slice(0, blank.index), text.slice(blank.index + blank[0].length)];
  return before.replace(/[\p{L}\d:]$/u, '$& ') + value + after.replace(/^[\p{L}\d]/u, ' $&');
}

/** A box of free text is a comment, unless it was typed as on a typewriter or stands where something is missing. */
function fillsIn(annotation: Annotation, box: Box, line: Piece[]): boolean {
  const before = line.findLast(({ right, size }) => right < box.left + size && right > box.left - 4 * size);
  const after = line.find(({ left, size }) => left > box.right - 2 * size && left < box.right + 4 * size);
  const isTyped = annotation.subtype === 'Widget' || /typewriter/i.test(annotation.it ?? '');
  return isTyped || (!!before && (/:\s*$/.test(before.text) || (!!after && !/[.!?]\s*$/.test(before.text))));
}

export function withFilledFields(pieces: Piece[], annotations: Annotation[], toPage: Matrix): Piece[] {
  const all = pieces.map((piece) => ({ ...piece }));
  for (const annotation of annotations
    .filter(({ subtype }) => /^(?:Widget|FreeText)$/.test(subtype))
    .slice(0, MAX_FIELDS)) {
    const text = valueOf(annotation).replace(/\s+/g, ' ').trim();
    if (!text) continue;
    const [x1, y1, x2, y2] = annotation.rect;
    const box = boxOf([place(toPage, x1, y1), place(toPage, x2, y2)]);
    // A tall field is filled from its top.
    const y = box.top + Math.min((box.bottom - box.top) / 2, USUAL_POINTS);
    const offset = ({ baseline, size }: Piece): number => Math.abs(baseline - size / 3 - y) / size;
    const line = all.filter((piece) => offset(piece) < 0.8).sort((a, b) => a.left - b.left);
    const blank = annotation.fieldType === 'Btn' ? undefined : line.find((piece) => withBlankFilled(piece, box, text));
    if (blank) blank.text = withBlankFilled(blank, box, text) ?? '';
    if (blank || !fillsIn(annotation, box, line)) continue;
    const label = line.findLast(({ left }) => left < box.left) ?? line[0];
    const { size = USUAL_POINTS, baseline = y + size / 3, order = all.length } = label ?? {};
    // The form prints an empty box under each that can be ticked.
    const printed = line.find((piece) => /^[☐□○◯]/.test(piece.text) && Math.abs(piece.left - box.left) < size / 2);
    if (printed && annotation.fieldType === 'Btn') printed.text = text + printed.text.slice(1);
    else {
      const isSpaced = !/[$€£(]$/.test(label?.text ?? '');
      all.push({
        text,
        left: box.left,
        right: box.right,
        baseline,
        size,
        order,
        isBold: false,
        isItalic: false,
        isSpaced,
      });
    }
  }
  return all;
}
