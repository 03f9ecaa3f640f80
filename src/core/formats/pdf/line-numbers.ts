// Bylaws, bills and drafts number their lines in the margin. Those numbers would land inside the sentences.
import { linesOf } from './lines.ts';
import type { Line, Page, Piece } from './types.ts';

/** Numbers at one side of a page, from top to bottom, and the page's lines without them. */
interface Column {
  numbers: Piece[];
  lines: Line[];
}

const NUMBER = /^\s*\d{1,4}\s*$/;
const MIN_FULL_CHARACTERS = 35;
/** Paper for courts has about 28 numbers a page, whatever stands beside them. */
const MIN_PRINTED_NUMBERS = 20;

const stepsOf = (numbers: Piece[]): number[] =>
  numbers.slice(1).map(({ text }, at) => Number(text) - Number(numbers[at]?.text));
const lineAt = (lines: Line[], { baseline, size }: Piece): number =>
  lines.findIndex((line) => Math.abs(line.baseline - baseline) < size * 0.6);

function columnOf({ pieces }: Page, side: 'left' | 'right'): Column | undefined {
  const sign = side === 'left' ? 1 : -1;
  const edge = pieces.reduce(
    (most, piece) => (NUMBER.test(piece.text) ? most : Math.min(most, sign * piece[side])),
    Infinity,
  );
  const numbers = pieces
    .filter((piece) => NUMBER.test(piece.text) && sign * piece[side === 'left' ? 'right' : 'left'] < edge)
    .sort((a, b) => a.baseline - b.baseline);
  const steps = stepsOf(numbers);
  // The count may start again with each section, and blank lines may be counted without being numbered.
  const counts = steps.filter((step, at) => (step > 0 ? step <= 10 : Number(numbers[at + 1]?.text) <= 5));
  if (!numbers.length || counts.length < 0.85 * steps.length) return undefined;
  const taken = new Set(numbers);
  return { numbers, lines: linesOf(pieces.filter((piece) => !taken.has(piece))) };
}

/** The numbers of paragraphs or of a table's rows never stand beside the middle of a sentence. */
function countsLines({ numbers, lines }: Column): boolean {
  const [places, steps] = [numbers.map((number) => lineAt(lines, number)), stepsOf(numbers)];
  const runOn = places.filter((at) => {
    const [above, line] = [lines[at - 1], lines[at]];
    if (!above || !line || above.pieces.length > 1 || line.pieces.length > 1) return false;
    const isFull = above.text.length >= MIN_FULL_CHARACTERS && above.right > line.right - 12 * line.size;
    return isFull && /^\p{Ll}/u.test(line.text) && !/[.:;]$|[,;] (?:and|or)$/.test(above.text);
  });
  const inStep = steps.filter((step, at) => step === (places[at + 1] ?? 0) - (places[at] ?? 0));
  const skipsLines =
    steps.length > 0 && steps.every((step) => step > 1 && step === steps[0]) && inStep.length > steps.length / 2;
  const isPrinted = numbers.length >= MIN_PRINTED_NUMBERS && places.filter((at) => at < 0).length > numbers.length / 10;
  return skipsLines || isPrinted || (numbers.length > 1 && runOn.length >= Math.max(1, numbers.length / 8));
}

export function withoutLineNumbers(pages: Page[]): Page[] {
  const dropped = new Set<Piece>();
  for (const side of ['left', 'right'] as const) {
    const columns = pages.flatMap((page) => columnOf(page, side) ?? []);
    const placeOf = ({ numbers }: Column): number => Math.round((numbers.at(-1)?.right ?? 0) / 10);
    const places = new Set(columns.filter(countsLines).map(placeOf));
    // A page of short lines proves nothing itself, but is numbered like the others.
    for (const column of columns.filter((one) => [-1, 0, 1].some((shift) => places.has(placeOf(one) + shift))))
      for (const number of column.numbers) dropped.add(number);
  }
  return dropped.size
    ? pages.map((page) => ({ ...page, pieces: page.pieces.filter((piece) => !dropped.has(piece)) }))
    : pages;
}
