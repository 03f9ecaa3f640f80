import { stemmer } from '@orama/stemmers/english';

const STOP_WORDS = new Set(
  `a about am an and any anything are as at be been being but by can could did do does doing for from get got had has have he
  her here him his how i if im in into is it its ive just many me much my of on or our ours please s she should so some
  something t than that the their them then there these they this those to us was we were what whats when where which who whom
  why will with would you your yours d ll m re ve`.split(/\s+/),
);

const NUMBER_WORDS = new Map([
  ...'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'
    .split(' ')
    .map((word, value): [string, number] => [word, value]),
  ...'twenty thirty forty fifty sixty seventy eighty ninety'
    .split(' ')
    .map((word, index): [string, number] => [word, 20 + 10 * index]),
]);

/** Numbers and section numbers stay whole. Scripts without spaces give one word a character. */
const WORD =
  /\d+(?:[.,]\d+)*|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}])+/gu;

/** Lower-case words without accents or punctuation. */
export function wordsOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return folded.match(WORD) ?? [];
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** The value of one of `wordsOf`: "seven", "7" and "7.00" are all 7. */
export function numberOf(word: string): number | undefined {
  if (/^\d+(,\d{3})*(\.\d+)?$/.test(word)) return Number(word.replaceAll(',', ''));
  return NUMBER_WORDS.get(word);
}

const MAX_REMEMBERED_TERMS = 100_000;
const MAX_STEMMED_LETTERS = 40;
const remembered = new Map<string, string>();

function termOf(word: string): string {
  let term = remembered.get(word);
  if (term === undefined) {
    // "4.10" is not "4.1" when it numbers a section.
    const number = /\.(?!00$)/.test(word) ? undefined : numberOf(word);
    term = number?.toString() ?? (word.length > MAX_STEMMED_LETTERS ? word : stemmer(word));
    if (remembered.size < MAX_REMEMBERED_TERMS) remembered.set(word, term);
  }
  return term;
}

/** What texts are matched by: the stems of their words, less those that say nothing of the topic. */
export function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !isStopWord(word))
    .map(termOf);
}
