// From the picture of a page to its words, each with its place and whether it can be trusted.
import { numberOf } from '../../../english/words.ts';
import { multiply, type Matrix } from '../graphics.ts';
import type { Box } from '../types.ts';
import { fill, redrawn, scaled, type Bitmap } from './bitmap.ts';
import {
  darkenFadedInk,
  inkIn,
  isBlank,
  meet,
  removeSpecks,
  skewOf,
  straightening,
  takeRules,
  whitenPaper,
  widened,
} from './ink.ts';
import type { Sheet } from './sheet.ts';
import type { Recogniser, SeenWord } from './tesseract.ts';

export interface ScannedWord extends Omit<SeenWord, 'confidence'> {
  isDoubtful: boolean;
  /** The width of its strokes. */
  weight: number;
}

/** In the pixels of the straightened page. Plain data, since it may be cached. */
export interface Scan extends Pick<Sheet, 'toPixels' | 'coversPicture'> {
  width: number;
  height: number;
  /** Whether the page lay on its side or upside down. */
  wasTurned: boolean;
  lines: ScannedWord[][];
  rules: Box[];
}

// Tesseract's confidence, from 0 to 100.
const SURE_OF_WORD = 70;
const SURE_OF_FIGURE = 85;
/** Photographs, handwriting and pages that are upside down get less on average. */
const LEGIBLE_PAGE = 65;
const LEGIBLE_LINE = 40;
/** Below this, what only the second reading found is a smudge, a logo or a signature. */
const WORTH_ADDING = 60;
const CLEARLY_SURER = 10;

const ILLEGIBLE = '(illegible)';
const SECOND_SCALE = 0.72;
/** About the ink of one small digit, in pixels. */
const CHARACTER_INK = 100;

const inkOf = (bitmap: Bitmap): number =>
  inkIn(bitmap, { left: 0, top: 0, right: bitmap.width, bottom: bitmap.height }).area;
const lettersOf = (text: string): string => text.replace(/^[^\p{L}\d$€£]+|[^\p{L}\d%]+$/gu, '');
const isFigure = ({ text }: SeenWord): boolean =>
  /[\d$€£%]/.test(text) || numberOf(lettersOf(text).toLowerCase()) !== undefined;
const isSure = (word: SeenWord): boolean => word.confidence >= (isFigure(word) ? SURE_OF_FIGURE : SURE_OF_WORD);

function confidenceOf(lines: SeenWord[][]): number {
  const words = lines.flat();
  const length = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (length || 1);
}

/** Whether the ink in a box is one small solid disc or square. */
function isBlot(bitmap: Bitmap, box: Box, size: number): boolean {
  const { area, weight } = inkIn(bitmap, box);
  return weight > 0.36 * Math.sqrt(area) && area > 0.04 * size ** 2 && area < 0.3 * size ** 2;
}

/** Tesseract has no bullets. It gives whichever small letter or sign is nearest, or passes over them. */
function withBullet(line: SeenWord[], all: SeenWord[], bitmap: Bitmap): SeenWord[] {
  const [first, second] = line;
  if (!first) return line;
  const { left, right, baseline, size, text } = first;
  const bullet = { ...first, text: '•', confidence: 100 };
  const standsApart = second && text.length <= 2 && second.left - right > size * 0.45;
  if (standsApart && (/^[oe«»°©®¢]$/.test(text) || isBlot(bitmap, first, size))) return [bullet, ...line.slice(1)];
  const [from, to, top, bottom] = [
    left - 2.2 * size,
    left - 0.4 * size,
    baseline - 0.8 * size,
    baseline + 0.1 * size,
  ].map(Math.round) as [number, number, number, number];
  const before = { left: from, right: to, top, bottom };
  const hasBullet = !all.some((word) => meet(word, before)) && isBlot(bitmap, before, size);
  return hasBullet
    ? [{ ...bullet, ...before, left: Math.round(left - 1.5 * size), right: Math.round(left - size) }, ...line]
    : line;
}

/** A signature or a smudge gives a row of made-up words. That something stands there is all that is known. */
function orIllegible(line: SeenWord[]): SeenWord[] {
  const [first, last] = [line[0], line.at(-1)];
  if (!first || !last || line.length < 3 || confidenceOf([line]) >= LEGIBLE_LINE) return line;
  return [{ ...first, right: last.right, text: ILLEGIBLE, confidence: 0 }];
}

/**
 * Tesseract can be sure of a wrong digit, and can pass over a short cell. So the lines with figures, and all ink that gave
 * no word, are read again at another size, at which its mistakes are other ones.
 */
async function readAgain(bitmap: Bitmap, lines: SeenWord[][], recogniser: Recogniser): Promise<SeenWord[][]> {
  const rest = { ...bitmap, pixels: bitmap.pixels.slice() };
  for (const line of lines.filter((words) => words.every((word) => !isFigure(word) && isSure(word))))
    for (const word of line) fill(rest, widened(word, 5));
  if (inkOf(rest) < CHARACTER_INK) return [];
  const seen = await recogniser.read(scaled(rest, SECOND_SCALE), 'lines');
  const sides = ['left', 'right', 'top', 'bottom', 'baseline', 'size'] as const;
  return seen.map((line) =>
    line.map((word) => ({
      ...word,
      ...Object.fromEntries(sides.map((side) => [side, Math.round(word[side] / SECOND_SCALE)])),
    })),
  );
}

const coreOf = ({ left, right, baseline, size }: SeenWord): Box => ({
  left: left + (right - left) * 0.2,
  right: right - (right - left) * 0.2,
  top: baseline - size * 0.5,
  bottom: baseline,
});

function merged(first: SeenWord[][], second: SeenWord[][], bitmap: Bitmap): ScannedWord[][] {
  const [firstWords, secondWords] = [first.flat(), second.flat()];
  const at = (word: SeenWord, others: SeenWord[]): SeenWord[] =>
    others.filter((other) => meet(coreOf(word), coreOf(other)));
  const settled = (word: SeenWord, isDoubtful: boolean): ScannedWord => ({
    ...word,
    isDoubtful,
    weight: inkIn(bitmap, word).weight,
  });
  const checked = (word: SeenWord): ScannedWord[] => {
    const others = word.text === '•' ? [] : at(word, secondWords);
    const agrees = lettersOf(others.map(({ text }) => text).join(' ')) === lettersOf(word.text);
    if (agrees || !(isFigure(word) || others.some(isFigure) || !isSure(word))) return [settled(word, !isSure(word))];
    const [other] = others;
    const rivals = other && others.length === 1 ? at(other, firstWords) : [];
    if (!other || !rivals.length || rivals.some(({ confidence }) => confidence + CLEARLY_SURER > other.confidence))
      return [settled(word, true)];
    return rivals[0] === word ? [settled({ ...word, text: other.text, right: other.right }, true)] : [];
  };
  const missed = second.map((line) =>
    line
      .filter((word) => /[\p{L}\d]/u.test(word.text) && word.confidence >= WORTH_ADDING && !at(word, firstWords).length)
      .map((word) => settled(word, isFigure(word) || !isSure(word))),
  );
  return [...first.map((line) => line.flatMap(checked)), ...missed].filter(({ length }) => length);
}

/** Nothing if the page shows something that cannot be read as text. A blank page has no lines. */
export async function recognise(sheet: Sheet, recogniser: Recogniser): Promise<Scan | undefined> {
  whitenPaper(sheet.bitmap);
  darkenFadedInk(sheet.bitmap);
  removeSpecks(sheet.bitmap);
  const isEmpty = isBlank(sheet.bitmap);
  const skew = isEmpty ? 0 : skewOf(sheet.bitmap);
  for (const degrees of [skew, skew + 180]) {
    const [turn, width, height]: [Matrix, number, number] = straightening(sheet.bitmap, degrees);
    const bitmap = redrawn(sheet.bitmap, turn, width, height);
    const rules = takeRules(bitmap);
    const { coversPicture, toPixels } = sheet;
    const scan = { width, height, rules, coversPicture, toPixels: multiply(turn, toPixels), wasTurned: degrees > 45 };
    if (isEmpty) return { ...scan, lines: [] };
    const seen = await recogniser.read(bitmap, 'page');
    if (confidenceOf(seen) < LEGIBLE_PAGE) continue;
    const words = seen.flat();
    const first = seen.map((line) => withBullet(orIllegible(line), words, bitmap));
    return { ...scan, lines: merged(first, await readAgain(bitmap, first, recogniser), bitmap) };
  }
  return undefined;
}
