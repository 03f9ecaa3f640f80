import { wordsOf } from '../../english/words.ts';
import type { Glossary } from '../../library/glossary.ts';
import type { Tokenize } from '../../models/types.ts';

const MIN_CORRECTED_LETTERS = 4;
/** A shorter word has too many neighbours to guess among, so only its letters' order is corrected. */
const ANY_SLIP_FROM_LETTERS = 5;
const TWO_SLIPS_FROM_LETTERS = 9;

/** Whether at most `slips` insertions, deletions, replacements or swaps turn one word into the other. */
function isWithin(a: string, b: string, slips: number): boolean {
  if (Math.abs(a.length - b.length) > slips) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return true;
  if (slips === 0) return false;
  const skipping = (fromA: number, fromB: number): boolean =>
    isWithin(a.slice(same + fromA), b.slice(same + fromB), slips - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (isSwap && skipping(2, 2));
}

const lettersOf = (word: string): string => [...word].sort().join('');

function nearestWord(word: string, { wordCounts }: Glossary): string | undefined {
  const mayBeMeant = (known: string): boolean =>
    known[0] === word[0] && (word.length >= ANY_SLIP_FROM_LETTERS || lettersOf(known) === lettersOf(word));
  for (const slips of word.length >= TWO_SLIPS_FROM_LETTERS ? [1, 2] : [1]) {
    const near = [...wordCounts].filter(([known]) => mayBeMeant(known) && isWithin(word, known, slips));
    if (near.length) return near.reduce((best, next) => (next[1] > best[1] ? next : best))[0];
  }
  return undefined;
}

/**
 * Replaces each misspelling with the library's nearest word. A real word that the library lacks must
 * stay, or "dental" would become "rental": the models' vocabulary serves as the dictionary.
 */
export function correctSpelling(text: string, glossary: Glossary, tokenize: Tokenize): string {
  const isReal = (word: string): boolean => glossary.wordCounts.has(word) || tokenize(word).length === 1;
  return text.replace(/(?<![\p{L}\p{N}'@._-])[A-Za-z][a-z]+(?![\p{L}\p{N}'@_])/gu, (typed) => {
    const word = typed.toLowerCase();
    const stems = ['s', 'es', 'd', 'ed', 'ing', 'ly'].flatMap((ending) =>
      word.endsWith(ending) ? [word.slice(0, -ending.length)] : [],
    );
    const hyphenated = glossary.wordCounts.has(word) ? undefined : glossary.compounds.get(word);
    if (hyphenated) return hyphenated;
    if (word.length < MIN_CORRECTED_LETTERS || [word, ...stems].some(isReal)) return typed;
    return nearestWord(word, glossary) ?? typed;
  });
}

/** An abbreviation that is used this many times as often as the rarest word of its long form is the thing's real name. */
const ESTABLISHED_FROM = 2;

/** Gives an abbreviation that the documents define, or its long form, the other form in brackets. */
export function expandAbbreviations(text: string, { abbreviations, wordCounts }: Glossary, tokenize: Tokenize): string {
  const words = ` ${wordsOf(text).join(' ')} `;
  return abbreviations.reduce((expanded, { short, long }) => {
    const lower = short.toLowerCase();
    if (words.includes(` ${long} `)) {
      return words.includes(` ${lower} `)
        ? expanded
        : expanded.replace(new RegExp(long.replaceAll(' ', '\\W+'), 'i'), `$& (${short})`);
    }
    // Spelling out a real name would only lead to its definition.
    const countOf = (word: string): number => wordCounts.get(word) ?? 0;
    if (countOf(lower) >= ESTABLISHED_FROM * Math.min(...long.split(' ').map(countOf))) return expanded;
    // "IT" and "CAP" are abbreviations only in capitals.
    const flags = tokenize(lower).length === 1 ? '' : 'i';
    return expanded.replace(new RegExp(`\\b${short}s?\\b(?! \\()`, flags), `$& (${long})`);
  }, text);
}
