import { trimSpan } from './blocks.ts';
import type { Span } from './types.ts';

// Intl.Segmenter is not used: it breaks after "e.g." and differs between browsers and Node.
const SENTENCE_END =
  /[.!?]["'”’)\]*_¹²³⁰⁴-⁹†‡]{0,4}(?:\[\^[^\]\s]{1,50}\]){0,4}(?=\s+(?:>\s*)?["'“‘([*_`]{0,4}[\p{Lu}\p{N}$€£])|[。！？]/gu;
/** A hard break, or a new line that opens with a label, a bullet, a note's mark, a clause number or a template tag. */
const LINE_END =
  /(?<= {2}|\\|%\}\}|>\}\})\n|<br\s?\/?>|\n(?=[ \t>]*(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[•▪◦†‡☐☑☒]|\\\*|\[\^[^\]\s]{1,50}\]:|[^\n.]{1,60}\.{4}|\(?[a-z]\) |\d+\.\d+[\d.]* [A-Z]|[A-Z][\w ]{1,24}: |\{\{))/g;
const ABBREVIATION =
  /(?:^|[\s(*_])(?:e\.g|i\.e|vs?|cf|[Nn]os?|Mrs?|Ms|Dr|Prof|St|Inc|Ltd|Co|Corp|[Ss]ec|[Aa]rt|[Pp]ara|approx|incl|[Ee]xt?|Fig|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec|(?:[A-Z]\.)+[A-Z])$/;
const CLAUSE_NUMBER = /^[\s*_(]*(?:[\d.]+|[A-Za-z]|[ivxIVX]+)$/;
const UNBREAKABLE =
  /`[^`\n]{1,300}`|\[[^[\]\n]{1,300}\]\([^()\n]{0,500}\)|\{\{[^{}]{1,500}\}\}|<!--[^]{0,2000}?-->|~~[^~]{1,800}~~/g;

/** Longer sentences are cut at a semicolon, a comma or a space, so that a clause stays quotable. */
const MAX_CLAUSE_CHARACTERS = 900;

function breaksIn(paragraph: string): number[] {
  const masked = paragraph.replace(UNBREAKABLE, (match) => match.charAt(0).padEnd(match.length, 'X'));
  const lineEnds = [...masked.matchAll(LINE_END)].map((match) => match.index + match[0].length);
  const sentenceEnds = [...masked.matchAll(SENTENCE_END)]
    .filter(({ index }) => {
      const before = masked.slice(Math.max(0, index - 16), index);
      const isNumbering = (index <= 16 || before.includes('\n')) && CLAUSE_NUMBER.test(before.split('\n').at(-1) ?? '');
      return masked[index] !== '.' || !(ABBREVIATION.test(before) || isNumbering || before.endsWith('...'));
    })
    .map((match) => match.index + match[0].length);
  return [...lineEnds, ...sentenceEnds, paragraph.length].sort((a, b) => a - b);
}

/** Cuts a span into pieces no longer than a clause may be. */
export function cutToLength(text: string, span: Span): Span[] {
  const pieces: Span[] = [];
  let { start } = span;
  while (span.end - start > MAX_CLAUSE_CHARACTERS) {
    const window = text.slice(start, start + MAX_CLAUSE_CHARACTERS);
    const gap = ['\n\n', '; ', ', ', '\n', ' ']
      .map((mark) => window.lastIndexOf(mark))
      .find((at) => at > window.length / 3);
    const splitsCharacter = /[\uD800-\uDBFF]$/.test(window);
    const end = start + (gap === undefined ? window.length - Number(splitsCharacter) : gap + 1);
    pieces.push({ start, end });
    start = end;
  }
  return [...pieces, { start, end: span.end }].map((piece) => trimSpan(text, piece));
}

export function splitSentences(text: string, paragraph: Span): Span[] {
  let start = paragraph.start;
  return breaksIn(text.slice(paragraph.start, paragraph.end)).flatMap((offset) => {
    const end = paragraph.start + offset;
    while (start < end && /[\s>]/.test(text.charAt(start))) start++;
    const pieces = start < end ? cutToLength(text, { start, end }) : [];
    start = end;
    return pieces;
  });
}
