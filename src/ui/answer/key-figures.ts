import { MONTH } from '../../core/english/dates.ts';
import { quantitiesIn } from '../../core/english/quantities.ts';
import { areEqual, unitNamed } from '../../core/english/units.ts';

export interface StressedText {
  text: string;
  isKey: boolean;
}

const DAY = new RegExp(String.raw`\b(?:\d{1,2} ${MONTH}|${MONTH} \d{1,2})\b(?:,? \d{4})?`, 'gi');

/** The spans of a clause's quantities and days. A bare number may be an ID, so it needs a unit or a thing counted. */
function figuresIn(clause: string, question: string): { start: number; end: number; measure: string }[] {
  const given = quantitiesIn(question);
  const quantities = quantitiesIn(clause).flatMap((quantity, at, all) => {
    const { start, unit, counted, upTo } = quantity;
    const isGiven = upTo === undefined && given.some((other) => areEqual(quantity, other));
    if (isGiven || !(unit || counted) || all[at - 1]?.upTo !== undefined) return [];
    return [{ start, end: (upTo === undefined ? quantity : (all[at + 1] ?? quantity)).end, measure: unit || counted }];
  });
  const days = [...clause.matchAll(DAY)]
    .filter(([day]) => !question.toLowerCase().includes(day.toLowerCase()))
    .map(({ 0: day, index: start }) => ({ start, end: start + day.length, measure: 'date' }));
  return [...quantities, ...days].sort((a, b) => a.start - b.start);
}

/**
 * Cuts a clause around the figures that the question asks for. A figure that the asker gave is no news.
 * When several remain and the question names no unit, all are stressed: picking one could mislead.
 */
export function stressFigures(clause: string, question: string): StressedText[] {
  const figures = figuresIn(clause, question);
  const asked = /how many((?: \w+){1,4})/.exec(question.toLowerCase())?.[1]?.split(' ') ?? [];
  const inUnit = figures.filter(({ measure }) => asked.some((word) => (unitNamed(word) ?? word) === measure));

  const texts: StressedText[] = [];
  let cursor = 0;
  for (const { start, end } of inUnit.length ? inUnit : figures) {
    if (start < cursor) continue;
    texts.push({ text: clause.slice(cursor, start), isKey: false }, { text: clause.slice(start, end), isKey: true });
    cursor = end;
  }
  return [...texts, { text: clause.slice(cursor), isKey: false }].filter(({ text }) => text);
}
