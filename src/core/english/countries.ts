import { wordsOf } from './words.ts';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const REGIONS = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const SHORT_NAMES = { uk: 'GB', britain: 'GB', england: 'GB', usa: 'US', america: 'US', korea: 'KR', uae: 'AE' };
const LONGEST_NAME_WORDS = 3;

const NAMES = new Map<string, string>([
  ...LETTERS.flatMap((first) => LETTERS.map((second) => REGIONS.of(first + second) ?? ''))
    .filter(Boolean)
    .map((name): [string, string] => [wordsOf(name).join(' '), name]),
  ...Object.entries(SHORT_NAMES).map(([short, code]): [string, string] => [short, REGIONS.of(code) ?? '']),
]);

/** The countries that a text names. Only in capitals is "US" one. */
export function countriesIn(text: string): string[] {
  const words = wordsOf(text.replace(/\bU\.?S\b/g, 'USA'));
  const phrases = words.flatMap((_, at) =>
    Array.from({ length: LONGEST_NAME_WORDS }, (_, more) => words.slice(at, at + more + 1).join(' ')),
  );
  return [...new Set(phrases.flatMap((phrase) => NAMES.get(phrase) ?? []))];
}
