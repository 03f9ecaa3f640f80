import { findDate, MONTH } from './dates.ts';
import { quantitiesIn } from './quantities.ts';

/** A year, month or day that a question asks about. */
export interface TimeAsked {
  /** Its first and last days, as YYYY-MM-DD. */
  from: string;
  to: string;
  /** As in "the rule in March 2023" or "the rule on 2023-03-14". */
  phrase: string;
}

const YEAR = String.raw`(?:19|20)\d\d`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const TIME = new RegExp(
  String.raw`\b(?:${YEAR}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]${YEAR}|(?:${DAY} (?:of )?)?${MONTH}\.?(?: ${DAY})?,? (?:of )?${YEAR}|(?:FY ?)?${YEAR})\b`,
  'gi',
);
/** A limit, or the year of a law or a standard. */
const NOT_A_TIME_ASKED =
  /(?:\b(?:since|before|after|until|till|by|into|to|than|over|under|above|below|about|around|at(?<!as at)|of(?<!as of)|act|regulations?|form|room|extension|office|windows)|[:#/\d-]) ?$/i;
/** The asker's own history, which says how long they have been here and not which rule they want. */
const OWN_HISTORY =
  /\b(?:join(?:ed)?|start(?:ed)?|began|hired|employed|born|married|divorced|died|graduated|promoted|moved|bought|got|had|took|used|signed|granted|retir(?:e|ed|ing)|been|last|my (?:\w+ )?(?:date|birthday|anniversary))\b[^.,;?!]{0,40}$|\bmy $|\b(?:is|was|are) from $/i;

function timeOf(written: string): TimeAsked | undefined {
  const { readings } = findDate(written.replace(/ of (?=\d{4})/, ' ')) ?? {};
  const year = written.slice(-4);
  if (!readings) return { from: `${year}-01-01`, to: `${year}-12-31`, phrase: `in ${year}` };
  const [from, to] = [readings[0], readings.at(-1)];
  if (!from || !to) return undefined;
  if (/\d/.test(written.slice(0, -4))) return { from, to, phrase: `on ${written}` };
  const lastDay = new Date(Date.UTC(Number(year), Number(from.slice(5, 7)), 0));
  return { from, to: lastDay.toISOString().slice(0, 10), phrase: `in ${written}` };
}

/** The time whose rule a question wants: "What was the rate in 2024?", but not "I joined in 2019". Two times are none. */
export function timeAskedAbout(question: string): TimeAsked | undefined {
  const amounts = quantitiesIn(question).filter(({ unit }) => unit);
  const times = [...question.matchAll(TIME)].flatMap(({ 0: written, index }) => {
    const before = question.slice(Math.max(0, index - 80), index);
    const isAmount = amounts.some(({ start, end }) => start <= index && index < end);
    const isOutright = /\bas (?:of|at) $/i.test(before);
    const isBareAmount =
      /\b(?:spend|spent|claim|expense|pay|paid|costs?|worth|is|was) $/i.test(before) && /^\d+$/.test(written);
    const isOther = isAmount || isBareAmount || NOT_A_TIME_ASKED.test(before) || OWN_HISTORY.test(before);
    return isOutright || !isOther ? (timeOf(written) ?? []) : [];
  });
  return new Set(times.map(({ from, to }) => from + to)).size === 1 ? times[0] : undefined;
}
