import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../src/core/formats/build-document.ts';
import { judge, judgeTwin, type Response } from './judge.ts';
import { clearDrops, estimate, summarise } from './summary.ts';
import { clausesHolding, withoutClauses } from './twins.ts';

const TEXT = 'Claims are due in 30 days. The budget is $1,800 a year.';
const FACT = { file: 'a.md', quote: 'The budget is $1,800 a year', says: ['$1800'] };
const question = (facts) => ({ id: '1', kind: 'fact', question: 'Budget?', history: [], facts });
const quoting = (quote: string, status: Response['status'] = 'answered'): Response => ({
  status,
  answer: status === 'answered' ? quote : 'Not covered.',
  citations: status === 'answered' ? [{ file: 'a.md', quote }] : [],
  closest: status === 'answered' ? [] : [{ file: 'a.md', quote }],
  passages: [
    { file: 'b.md', text: 'Something else.' },
    { file: 'a.md', text: TEXT },
  ],
});
const marksFor = (response: Response, facts = [FACT]) => judge(question(facts), response, () => TEXT);

describe('judging', () => {
  it('marks the right clause right, with the precision of its rank', () => {
    expect(marksFor(quoting('The budget is $1,800 a year.'))).toMatchObject({
      right: [1],
      first: [1],
      misleading: [0],
      recall: [1],
      precision: [0.5],
    });
  });

  it('marks another clause, or any answer to the unanswerable, as misleading', () => {
    expect(marksFor(quoting('Claims are due in 30 days.'))).toMatchObject({ right: [0], misleading: [1] });
    expect(marksFor(quoting('Claims are due in 30 days.'), [])).toMatchObject({ refused: [0], misleading: [1] });
  });

  it('counts the clause under a refusal as shown but missed', () => {
    expect(marksFor(quoting('The budget is $1,800 a year.', 'refused'))).toMatchObject({ shown: [1], missed: [1] });
  });

  it('spots a quote that is not in the file', () => {
    expect(marksFor(quoting('The budget is $1,800 a month.')).realQuotes).toEqual([0]);
  });

  it('asks a twin without the answering clause, and wants a refusal', () => {
    const document = parseMarkdown('a.md', TEXT);
    const twin = withoutClauses(document, new Set(clausesHolding(document, FACT.quote)));
    expect(twin.clauses.map(({ plain }) => plain)).toEqual(['Claims are due in 30 days.']);
    expect(judgeTwin(question([FACT]), quoting('Claims are due in 30 days.'))).toEqual({ noticed: [0] });
  });
});

describe('summaries', () => {
  it("give Wilson's interval", () => {
    expect(estimate([1, 1, 1, 1, 1, 1, 1, 1, 0, 0])).toEqual({ value: 80, low: 49, high: 94.3, count: 10 });
  });

  it('find a clear drop in either direction, and any false quote', () => {
    const summary = summarise([{ right: [1, 0], misleading: [1, 0], realQuotes: [...Array(99).fill(1), 0] }]);
    expect(clearDrops(summary, { right: 53, misleading: 47 })).toEqual([]);
    expect(clearDrops(summary, { right: 60, misleading: 40, realQuotes: 100 })).toHaveLength(3);
  });
});
