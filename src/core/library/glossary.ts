import type { Document } from '../documents/types.ts';
import { workplaceTermsIn } from '../english/synonyms.ts';
import { isStopWord, termsOf, wordsOf } from '../english/words.ts';

export interface Abbreviation {
  short: string;
  long: string;
}

/** The library's own words: what a misspelling may have meant, and what an abbreviation stands for. */
export interface Glossary {
  wordCounts: Map<string, number>;
  abbreviations: Abbreviation[];
  /** Hyphenated words by their spelling without the hyphen. */
  compounds: Map<string, string>;
  /** Which of the terms that have synonyms it uses. */
  workplaceTerms: Set<string>;
  /** The commonest terms, such as the organisation's name, which tell no policy from another. */
  commonTerms: Set<string>;
}

const COMMON_WORDS = 5;
const COMPOUND = /\b[a-z]+-[a-z]+\b/gi;

const LONG_THEN_SHORT = /\((?:the )?["“]?([A-Z][A-Za-z]?[A-Z]{1,5})s?["”]?\)/g;
const SHORT_THEN_LONG = /\b([A-Z]{2,6}) \(([A-Za-z][A-Za-z -]{5,60})\)/g;

/** The words at the end of `text` whose initials spell `short`; small words may be passed over. */
function spelledOut(short: string, text: string): string | undefined {
  const words = wordsOf(text);
  const letters = [...short.toLowerCase()];
  let start = words.length;
  while (letters.length && start > 0) {
    const word = words[--start] ?? '';
    if (word[0] === letters.at(-1)) letters.pop();
    else if (!isStopWord(word)) return undefined;
  }
  return letters.length ? undefined : words.slice(start).join(' ');
}

function abbreviationsIn(text: string): Abbreviation[] {
  if (!text.includes('(')) return [];
  const candidates = [
    ...[...text.matchAll(LONG_THEN_SHORT)].map(({ 1: short = '', index }) => ({
      short,
      long: spelledOut(short, text.slice(Math.max(0, index - 100), index)),
    })),
    ...[...text.matchAll(SHORT_THEN_LONG)].map(([, short = '', long = '']) => ({
      short,
      long: spelledOut(short, long),
    })),
  ];
  return candidates.flatMap(({ short, long }) => (long ? [{ short, long }] : []));
}

export function buildGlossary(documents: readonly Document[]): Glossary {
  const wordCounts = new Map<string, number>();
  const abbreviations = new Map<string, Abbreviation>();
  const compounds = new Map<string, string>();
  const workplaceTerms = new Set<string>();
  for (const { title, sections, clauses } of documents) {
    const texts = [
      title,
      ...sections.map(({ headings }) => headings.at(-1) ?? ''),
      ...clauses.map(({ plain }) => plain),
    ];
    const whole = texts.join(' ').toLowerCase();
    for (const word of wordsOf(whole)) wordCounts.set(word, (wordCounts.get(word) ?? 0) + 1);
    for (const compound of whole.match(COMPOUND) ?? []) compounds.set(compound.replace('-', ''), compound);
    for (const term of workplaceTermsIn(whole)) workplaceTerms.add(term);
    for (const found of texts.flatMap(abbreviationsIn)) abbreviations.set(`${found.short} ${found.long}`, found);
  }
  const commonest = [...wordCounts].filter(([word]) => !isStopWord(word)).sort(([, a], [, b]) => b - a);
  const commonTerms = new Set(commonest.slice(0, COMMON_WORDS).flatMap(([word]) => termsOf(word)));
  return { wordCounts, abbreviations: [...abbreviations.values()], compounds, workplaceTerms, commonTerms };
}
