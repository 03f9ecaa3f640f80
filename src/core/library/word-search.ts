// Search as the user types. It scans the text itself, and so needs neither a model nor an index that takes time to fill.
import { headingPath } from '../documents/heading-path.ts';
import type { Chunk, Document, Span } from '../documents/types.ts';
import { today } from '../english/dates.ts';
import { isStopWord, termsOf, wordsOf } from '../english/words.ts';
import { chooseVersions } from '../versions/choice.ts';
import type { Versions } from '../versions/versions.ts';
import { inverseFrequency } from './inverse-frequency.ts';
import { inScope, type Scope } from './scope.ts';

export interface SearchScope extends Scope {
  asOf?: string;
}

export interface SearchResult {
  file: string;
  title: string;
  section: string;
  /** Of the clause that has most of the words. */
  span: Span;
  /** That clause, after its lead-in. Every second run, from the second, is a word that was searched for. */
  runs: string[];
}

const MAX_RESULTS = 4;
/** Each has a bit of one integer. */
const MAX_TERMS = 30;
const LEAST_UNFINISHED_LETTERS = 3;
const MAX_SHOWN_CHARACTERS = 500;
const HEADING_WEIGHT = 0.5;
/** A result far weaker than the best shares only some common word. */
const LEAST_SHARE_OF_BEST = 0.4;

/** Gives the terms that a text holds, as bits. */
type Matcher = (text: string) => number;

/** How all the words begin that have this stem: "polic" for "polici", since "policy" has it too. */
function openingOf(term: string): string {
  return (/^[a-z]{3,}$/.test(term) ? term.replace(/[ie]$/, '') : term).replaceAll('.', '\\.');
}

function matcherFor(text: string): { match: Matcher; termCount: number } {
  const words = wordsOf(text).filter((word) => !isStopWord(word));
  const terms = [...new Set(words.flatMap(termsOf))].slice(-MAX_TERMS);
  const last = wordsOf(text).at(-1) ?? '';
  const isUnfinished = /\p{L}$/u.test(text) && last.length >= LEAST_UNFINISHED_LETTERS && !isStopWord(last);
  const unfinishedBit = isUnfinished ? 1 << terms.indexOf(termsOf(last)[0] ?? '') : 0;
  // Stemming every word of a library would take seconds, so only those that begin rightly are stemmed.
  const openings = [...new Set([...terms, ...words.slice(-MAX_TERMS)].map(openingOf))];
  const starts = openings.map((opening) => (/^\w/.test(opening) ? `\\b${opening}` : opening));
  const candidates = new RegExp(`(?:${starts.join('|')})(?:[a-z\\u0370-\\u052f]+|\\d*(?:[.,]\\d+)*)`, 'gi');
  const known = new Map<string, number>();
  const bitsOf = (word: string): number => {
    const at = terms.indexOf(termsOf(word)[0] ?? '');
    return (at < 0 ? 0 : 1 << at) | (word.toLowerCase().startsWith(last) ? unfinishedBit : 0);
  };
  const match: Matcher = (passage) => {
    const folded = /[\u00c0-\u1fff]/.test(passage) ? wordsOf(passage).join(' ') : passage;
    let bits = 0;
    for (const word of folded.match(candidates) ?? []) {
      if (!known.has(word)) known.set(word, bitsOf(word));
      bits |= known.get(word) ?? 0;
    }
    return bits;
  };
  return { match, termCount: terms.length };
}

interface Match {
  document: Document;
  chunk: Chunk;
  inHeading: number;
  /** One for each of the chunk's own clauses. */
  inClauses: number[];
  anywhere: number;
}

function matchesIn(document: Document, match: Matcher): Match[] {
  const inTitle = match(`${document.title} ${document.documentId ?? ''}`);
  const inHeadings = document.sections.map(({ headings }) => inTitle | match(headings.join(' ')));
  return document.chunks.flatMap((chunk) => {
    const inHeading = inHeadings[chunk.section] ?? 0;
    const inClauses = document.clauses
      .slice(chunk.from, chunk.to)
      .map(({ kind, plain }) => (kind === 'header' ? 0 : match(plain)));
    const anywhere = inClauses.reduce((all, bits) => all | bits, inHeading);
    return anywhere ? [{ document, chunk, inHeading, inClauses, anywhere }] : [];
  });
}

function runsOf(text: string, match: Matcher): string[] {
  const runs: string[] = [];
  let from = 0;
  for (const { 0: word, index } of text.matchAll(/\d+(?:[.,]\d+)*|[\p{L}\p{M}]+/gu)) {
    if (!match(word)) continue;
    runs.push(text.slice(from, index), word);
    from = index + word.length;
  }
  return [...runs, text.slice(from)];
}

function resultOf({ document, chunk }: Match, clauseIndex: number, match: Matcher): SearchResult {
  const { file, title, clauses } = document;
  const { start = 0, end = 0, plain = '', lead = -1, cells } = clauses[clauseIndex] ?? {};
  const leadIn = cells ? undefined : clauses[lead]?.plain;
  const whole = leadIn ? `${leadIn} … ${plain}` : plain;
  const text =
    whole.length > MAX_SHOWN_CHARACTERS
      ? `${whole.slice(0, whole.lastIndexOf(' ', MAX_SHOWN_CHARACTERS) + 1 || MAX_SHOWN_CHARACTERS)}…`
      : whole;
  return {
    file,
    title,
    section: headingPath(document, chunk.section),
    span: { start, end },
    runs: runsOf(text, match),
  };
}

/** The clauses in force that share the rarest words with `text`, whose last word may be unfinished. */
export function searchWords(versions: Versions, text: string, scope: SearchScope = {}): SearchResult[] {
  const { match, termCount } = matcherFor(text);
  if (!termCount) return [];
  const documents = inScope(chooseVersions(versions, text, scope.asOf ?? today()).documents, scope);
  const matches = documents.flatMap((document) => matchesIn(document, match));
  const chunkCount = documents.reduce((sum, { chunks }) => sum + chunks.length, 0);
  const rarities = Array.from({ length: termCount }, (_, at) => {
    const count = matches.reduce((sum, { anywhere }) => sum + ((anywhere >> at) & 1), 0);
    return inverseFrequency(count, chunkCount);
  });
  const weightOf = (bits: number): number =>
    bits && rarities.reduce((sum, rarity, at) => sum + ((bits >> at) & 1) * rarity, 0);
  const ranked = matches
    .map((found) => {
      const weights = found.inClauses.map(weightOf);
      const best = Math.max(0, ...weights);
      const score = weightOf(found.anywhere) + best + HEADING_WEIGHT * weightOf(found.inHeading);
      return { found, score, clause: found.chunk.from + Math.max(0, weights.indexOf(best)) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RESULTS);
  return ranked
    .filter(({ score }) => score >= LEAST_SHARE_OF_BEST * (ranked[0]?.score ?? 0))
    .map(({ found, clause }) => resultOf(found, clause, match));
}
