// A passage or a sentence, taken apart as the checks read it.
import type { Excerpt, Line } from '../../answers/types.ts';
import { termsOf } from '../../english/words.ts';
import { bodyOf, headingOf } from '../numbered-excerpts.ts';
import { isGlue, synonymsOf } from './lexicon.ts';
import { plainWording } from './wording.ts';

/** One clause of a passage. */
export interface Statement {
  /** In plain wording. */
  text: string;
  /** The lead-in that it hangs from, such as "Not reimbursed:". */
  lead: string;
  heading: string;
  kind: Line['kind'];
}

export function statementsOf(excerpt: Excerpt): Statement[] {
  const headings = excerpt.lines.filter(({ kind }) => kind === 'heading').map(({ plain }) => plain);
  const lines = bodyOf(excerpt);
  return lines.map(({ plain, kind, depth }, at) => {
    const above =
      kind === 'item' ? lines.slice(0, at).findLast((line) => line.kind !== 'item' || line.depth < depth) : undefined;
    const lead = above?.plain.endsWith(':') ? above.plain : kind === 'item' ? (headings.at(-1) ?? '') : '';
    return {
      text: plainWording(plain),
      lead: plainWording(lead),
      heading: plainWording(headingOf(excerpt)),
      kind,
    };
  });
}

/** A row or a list item: one case among others. */
export const isCase = ({ kind }: Statement): boolean => kind === 'row' || kind === 'item';

/** The stems that say what a text is about. */
export function topicOf(text: string): string[] {
  return [...new Set(termsOf(text).filter((term) => !isGlue(term)))];
}

/** Those of `terms` that stand in `others`, themselves or as a synonym. */
export function sharedWith(terms: readonly string[], others: readonly string[]): string[] {
  return terms.filter((term) => synonymsOf(term).some((synonym) => others.includes(synonym)));
}

/** The clauses that a sentence has most words in common with. Those of its topic count most. */
export function nearestTo(sentence: string, statements: readonly Statement[]): Statement[] {
  const [topic, terms] = [topicOf(sentence), [...new Set(termsOf(sentence))]];
  const fits = statements.map(
    ({ text }) => 3 * sharedWith(topic, termsOf(text)).length + sharedWith(terms, termsOf(text)).length,
  );
  return statements.filter((_, at) => fits[at] === Math.max(...fits));
}
