import { termsOf } from '../../english/words.ts';
import { nearestTo, topicOf, type Statement } from './statements.ts';

const isNumber = (term: string): boolean => /^\d/.test(term);

/** What can tell a row from the others: the topic of its cells, and any cell that is a single word. */
function marksOf({ text }: Statement): string[] {
  const cells = text.split('; ').map((cell) => cell.replace(/^[^:]*: /, ''));
  return cells.flatMap((cell) => (termsOf(cell).length === 1 ? termsOf(cell) : topicOf(cell)));
}

/** Whether each stretch of a sentence keeps to one row of a table. */
export function keepsToRows(sentence: string, statements: readonly Statement[], question: string): boolean {
  const rows = statements.filter(({ kind }) => kind === 'row');
  const marks = rows.flatMap(marksOf);
  const elsewhere = statements
    .map(({ kind, text, lead, heading }) => `${heading} ${lead} ${kind === 'row' ? '' : text}`)
    .join(' ');
  const general = [...termsOf(elsewhere).filter((term) => !isNumber(term)), ...termsOf(question).filter(isNumber)];
  return sentence.split(/;| (?:and|or|but|while|whereas) /).every((stretch) => {
    if (nearestTo(stretch, statements).some(({ kind }) => kind !== 'row')) return true;
    const terms = termsOf(stretch);
    const telling = terms.filter(
      (term) => marks.includes(term) && !general.includes(term) && !/^(?:dai|week|month|year|hour)$/.test(term),
    );
    return !telling.length || rows.some(({ text }) => telling.every((term) => termsOf(text).includes(term)));
  });
}
