import { readDate } from '../english/dates.ts';
import type { Document, Span } from '../documents/types.ts';
import { quantitiesIn } from '../english/quantities.ts';
import { valueIn } from '../english/units.ts';
import type { Fault } from './faults.ts';

const LAST_REVIEW = /^\W*(?:date )?(?:of )?last[ _-]?review(?:ed)?(?:[ _-]?(?:on|date))?\W/i;
const CYCLE =
  /^\W*(?:this (?:\w+ ){0,4}(?:policy|document|standard|procedure|code) (?:is|will be|shall be|must be) reviewed|review[ _-](?:cycle|frequency|period|interval))\b(?<rest>.{0,60})/i;

const DEADLINE =
  /^this (?:\w+ ){0,4}(?:policy|document|standard|procedure|code) (?:(?:will|shall|must|should|is to) (?:next )?be reviewed(?: again| next)?|is (?:next )?due for review) (?:by|in|on|before|no later than) (\d.*|\w+ \d.*)/i;

/** Lines and not clauses, since front matter has none. */
function linesOf({ text }: Document, pattern: RegExp): (Span & { line: string })[] {
  return [...text.matchAll(/^.+$/gm)]
    .filter(([line]) => pattern.test(line))
    .map(({ 0: line, index: start }) => ({ line, start, end: start + line.length }));
}

function monthsIn(cycle: string): number | undefined {
  const [first] = quantitiesIn(cycle);
  if (first?.unit === 'year' || first?.unit === 'month') return valueIn('month', first);
  if (/(?<![\w-])(?:annual(?:ly)?|yearly|(?:every|each|once a) year)\b/i.test(cycle)) return 12;
  return /\bquarterly\b/i.test(cycle) ? 3 : undefined;
}

function afterMonths(day: string, months: number): string {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + Math.min(months, 1200));
  return date.toISOString().slice(0, 10);
}

/** For a document that gives its last review and how often it is reviewed, but not the date of the next. */
function overdueByCycle(document: Document, day: string): Fault[] {
  const reviews = linesOf(document, LAST_REVIEW);
  const last = reviews
    .flatMap(({ line }) => readDate(line))
    .sort()
    .at(-1);
  if (!last) return [];
  const sentences = document.clauses.map(({ plain, start, end }) => ({ line: plain, start, end }));
  const cycle = [...sentences, ...linesOf(document, CYCLE)].find(({ line }) => CYCLE.test(line));
  const months = monthsIn(CYCLE.exec(cycle?.line ?? '')?.groups?.rest ?? '');
  if (!cycle || !months || afterMonths(last, months) >= day) return [];
  const message = `"${document.title}" was last reviewed on ${last}, so its next review was due by ${afterMonths(last, months)}.`;
  return [...reviews, cycle].map((span) => ({ message, span }));
}

export function overdueReview(document: Document, day: string): Fault[] {
  const { title, clauses } = document;
  const deadline = clauses.flatMap(({ plain }) => readDate(DEADLINE.exec(plain)?.[1] ?? '').slice(-1));
  const reviewDate = document.reviewDate ?? deadline[0];
  if (!reviewDate) return overdueByCycle(document, day);
  if (reviewDate >= day) return [];
  const dated = linesOf(document, /\d/).filter(({ line }) =>
    readDate(line.slice(Math.max(0, line.search(/review/i)))).includes(reviewDate),
  );
  const span = dated.find(({ line }) => /review/i.test(line)) ?? dated[0] ?? clauses[0] ?? { start: 0, end: 0 };
  return [{ message: `The review of "${title}" was due on ${reviewDate}.`, span }];
}
