import { BULLET, commonest, LIST_NUMBER } from '../flow/characters.ts';
import type { Paragraph } from '../flow/types.ts';
import { DOT_LEADER, endsOpen, isCapitals, numberDepth } from '../flow/heading-shapes.ts';
import { MARK } from './lines.ts';
import { LINE_HYPHEN, type Line } from './types.ts';

export interface PlacedParagraph extends Paragraph {
  /** Whether its last line reaches the column's edge, as one that runs on in the next column does. */
  endsFull?: boolean;
}

export const SENTENCE_END = /[.:;!?。]["”’)⁰-⁹¹²³]{0,3}$/;
const LABELLED = /^\p{Lu}[\p{L} ]{1,24}: /u;
/** List items within this many points of each other stand at one depth. */
const INDENT_STEP = 9;

/** The usual distance between the lines of a paragraph, in ems. */
export function usualLeading(columns: readonly Line[][]): number {
  const steps = columns.flatMap((lines) =>
    lines.slice(1).flatMap((line, at) => {
      const above = lines[at] as Line;
      const step = Math.round(((line.baseline - above.baseline) / line.size) * 20) / 20;
      const runsOn = /^\p{Ll}/u.test(line.text) && !SENTENCE_END.test(above.text) && above.size === line.size;
      return runsOn && step >= 0.9 && step <= 2.6 ? [[step, 1] as const] : [];
    }),
  );
  return commonest(steps) ?? 1.3;
}

export function joinLines(above: string, below: string, turn = ''): string {
  const end = above.slice(-2);
  if (/^\p{L}[-‐\u00AD]$/u.test(end) && /^\p{Ll}/u.test(below) && !/^(and|or|to) /.test(below))
    return above.slice(0, -1) + LINE_HYPHEN + turn + below;
  const isUnspaced =
    (/^\S[-‐/–—]$/.test(end) && !/^(and|or|to) /.test(below)) ||
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。]$/u.test(end);
  return above + (isUnspaced ? '' : ' ') + turn + below;
}

/** Whether the next line's first word would have fitted on this one. */
function endsEarly(line: Line, next: Line, edge: number): boolean {
  const word = next.text.indexOf(' ') + 1 || next.text.length;
  return line.right + ((next.right - next.left) * word) / next.text.length + 1.5 * line.size < edge;
}

function opensParagraph(line: Line, open: Line[], edge: number): boolean {
  const [first, above] = [open[0] as Line, open.at(-1) as Line];
  const [hasEnded, isShort] = [SENTENCE_END.test(above.text), endsEarly(above, line, edge)];
  const runsOn = !hasEnded && (/^\p{Ll}/u.test(line.text) || endsOpen(above.text) || /[,-]$/.test(above.text));
  const isItem = (text: string): boolean => BULLET.test(text) || LIST_NUMBER.test(text);
  if (DOT_LEADER.test(above.text) || Math.abs(line.size - above.size) > above.size * 0.12) return true;
  if (MARK.test(line.text)) return true;
  if (BULLET.test(line.text)) return !/^[-–]/.test(line.text) || hasEnded || isShort || BULLET.test(first.text);
  if (LIST_NUMBER.test(line.text)) {
    const isNextItem =
      isItem(first.text) && line.left < first.left + line.size / 2 && (open.length === 1 || line.left < above.left - 2);
    if (hasEnded || isShort || isNextItem || (line.isBold && !above.isBold)) return true;
  }
  if (
    line.isBold !== above.isBold &&
    (hasEnded || isShort || (above.isBold && open.every(({ isBold }) => isBold) && numberDepth(first.text))) &&
    !(runsOn && !isShort)
  )
    return true;
  if (runsOn) return false;
  if (hasEnded) {
    const isIndented = line.left > above.left + line.size * 0.8 && (open.length > 1 || !isItem(first.text));
    const leavesItem = isItem(first.text) && open.length > 1 && line.left < above.left - line.size * 0.8;
    return isShort || isIndented || leavesItem;
  }
  if (LABELLED.test(line.text) && LABELLED.test(above.text)) return true;
  return isShort && (above.right - above.left < (edge - above.left) * 0.7 || isCapitals(above.text));
}

function paragraphOf(lines: Line[], page: number, edge: number): PlacedParagraph {
  const [first, last] = [lines[0] as Line, lines.at(-1) as Line];
  const text = lines.map((line) => line.text).reduce((above, below) => joinLines(above, below));
  // A dot that stands alone in a cell is what the cell says.
  const isBulleted = (BULLET.test(text) || MARK.test(text)) && text.length > 1;
  return {
    type: 'paragraph',
    text: isBulleted ? text.replace(BULLET, '') : text,
    indent: isBulleted || LIST_NUMBER.test(text) ? first.left : undefined,
    isBulleted,
    size: first.size,
    isBold: lines.every(({ isBold }) => isBold),
    isItalic: lines.every(({ isItalic }) => isItalic),
    page,
    endsFull: last.right - last.left > 15 * last.size && last.right > edge - 7 * last.size,
  };
}

const rightEdge = (lines: Line[]): number => lines.reduce((most, { right }) => Math.max(most, right), 0);

/** `edge` is the right edge of the column in which the lines stand. */
export function paragraphsOf(lines: Line[], page: number, leading: number, edge = rightEdge(lines)): PlacedParagraph[] {
  const blocks: Line[][] = [];
  lines.forEach((line, at) => {
    const above = lines[at - 1];
    const step = above ? (line.baseline - above.baseline) / Math.max(line.size, above.size) : Infinity;
    const runsOn =
      above &&
      /^\p{Ll}/u.test(line.text) &&
      !LIST_NUMBER.test(line.text) &&
      !SENTENCE_END.test(above.text) &&
      !endsEarly(above, line, edge);
    if (step > (runsOn ? Math.max(leading + 0.2, 1.7) : leading + 0.2)) blocks.push([line]);
    else blocks.at(-1)?.push(line);
  });
  return blocks.flatMap((block) => {
    // An inset block has an edge of its own, which shows once it has a few long lines.
    const own = rightEdge(block);
    const blockEdge = block.length > 2 && own > edge * 0.75 ? own : edge;
    const groups: Line[][] = [];
    for (const line of block) {
      const open = groups.at(-1);
      if (open && !opensParagraph(line, open, blockEdge)) open.push(line);
      else groups.push([line]);
    }
    return groups.map((group) => paragraphOf(group, page, blockEdge));
  });
}

/** Measures list items from their column's edge, and evens out the small shifts of numbers that are set flush right. */
export function alignItems(paragraphs: Paragraph[], columnLeft: number): void {
  let previous = -Infinity;
  for (const paragraph of paragraphs) {
    if (paragraph.indent === undefined) continue;
    const indent = Math.round(paragraph.indent - columnLeft);
    paragraph.indent = previous = Math.abs(indent - previous) < INDENT_STEP ? previous : indent;
  }
}
