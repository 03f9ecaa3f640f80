// A font may draw "ti" or "ft" as one shape without saying which letters it stands for.
import { ligatureBetween } from '../../english/ligatures.ts';
import type { Page } from './types.ts';

/** Shows where a letter is missing, so that the word does not pass for another. */
const LOST = '\uFFFD';
/** What such a shape is then read as: a control code, a private character, or one of the letters that Calibri gives. */
const UNMAPPED = /(?!\s)[\p{Cc}\uFFFDƟƩƫƞ]|(?<=\p{Ll})Ō|(?![\uF020-\uF0FF])(?:(?<=\p{L})\p{Co}|\p{Co}(?=\p{L}))/gu;
/** Or it is read as whichever sign has its number in the font, as in "no6ce". */
const STRAY_SIGN = /(?<=\p{Ll})[^\p{Ll}\p{M}\s'’‐–—\u00AD\uFFFD-](?=\p{Ll})/gu;
const MIN_MENDED_WORDS = 2;

function mend(text: string, at: number): string | undefined {
  const before = /\p{L}*$/u.exec(text.slice(Math.max(0, at - 12), at))?.[0] ?? '';
  const after = /^\p{L}*/u.exec(text.slice(at + 1, at + 13))?.[0] ?? '';
  return ligatureBetween(before, after);
}

/** The signs that, inside words, nearly always stand where a ligature would make sense. */
function straySigns(pages: Page[]): Set<string> {
  const uses = new Map<string, Map<string, boolean>>();
  for (const { text } of pages.flatMap(({ pieces }) => pieces)) {
    for (const { 0: sign, index } of text.matchAll(STRAY_SIGN)) {
      const words = uses.get(sign) ?? new Map<string, boolean>();
      uses.set(sign, words.set(text.slice(Math.max(0, index - 2), index + 3), !!mend(text, index)));
    }
  }
  const isStray = (words: boolean[]): boolean =>
    words.filter(Boolean).length >= Math.max(MIN_MENDED_WORDS, 0.6 * words.length);
  return new Set([...uses].filter(([, words]) => isStray([...words.values()])).map(([sign]) => sign));
}

/** Restores the letters where a common word shows them, marks the rest, and notes both on the page. */
export function withLostLetters(pages: Page[]): Page[] {
  const strays = straySigns(pages);
  return pages.map((page) => {
    let { losesLetters } = page;
    const pieces = page.pieces.map((piece) => {
      const marked = piece.text.replace(STRAY_SIGN, (sign) => (strays.has(sign) ? LOST : sign)).replace(UNMAPPED, LOST);
      if (!marked.includes(LOST)) return piece;
      losesLetters = true;
      return { ...piece, text: marked.replaceAll(LOST, (_, at: number) => mend(marked, at) ?? LOST) };
    });
    return { ...page, pieces, losesLetters };
  });
}
