// The models read English, and take all words of another script for much the same. Such a keyword is looked up as it is written.
import type { Document } from '../documents/types.ts';

export interface VerbatimMatch {
  document: Document;
  /** Indexes of clauses of one section. */
  clauses: number[];
}

const OTHER_SCRIPT = /(?![\p{sc=Latin}\p{sc=Common}])\p{L}/u;
const MAX_SECTIONS = 3;
const MAX_CLAUSES = 3;

/** Half-width and full-width forms are one, and a PDF may have a space wherever a line ended. */
const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s/g, '');

/** The clauses that hold every word of a message in another script, themselves or else in their headings. */
export function findVerbatim(message: string, documents: readonly Document[]): VerbatimMatch[] {
  if (!OTHER_SCRIPT.test(message)) return [];
  const words = (message.normalize('NFKC').match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map(folded);
  const holdsAll = (text: string): boolean => words.every((word) => text.includes(word));
  const matches = documents.flatMap((document) => {
    const headings = document.sections.map((section) => folded(section.headings.at(-1) ?? document.title));
    const bySection = new Map<number, { own: number[]; headed: number[] }>();
    document.clauses.forEach(({ plain, section }, at) => {
      const text = folded(plain);
      if (!holdsAll(`${headings[section]} ${text}`)) return;
      const found = bySection.get(section) ?? { own: [], headed: [] };
      bySection.set(section, found);
      (holdsAll(text) ? found.own : found.headed).push(at);
    });
    return [...bySection].map(([section, { own, headed }]) => ({
      document,
      clauses: (own.length ? own : headed).slice(0, MAX_CLAUSES),
      isHeaded: holdsAll(headings[section] ?? ''),
    }));
  });
  return matches.sort((a, b) => Number(b.isHeaded) - Number(a.isHeaded)).slice(0, MAX_SECTIONS);
}
