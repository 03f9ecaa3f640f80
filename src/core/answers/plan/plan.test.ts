import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../../formats/build-document.ts';
import { buildGlossary } from '../../library/glossary.ts';
import { planQuestion } from './plan.ts';
import { expandAbbreviations } from './rewording.ts';

const documents = [
  parseMarkdown(
    'leave.md',
    '---\nid: HR-004-v2\n---\n# Leave Policy\n\n## 1. Vacation\n\nPaid time off (PTO) accrues each year.\n\n## 2. Rental\n\nA co-working rental is paid.',
  ),
];
/** The real vocabulary holds common words whole, and breaks the rest into pieces. */
const tokenize = (word: string) => (/^(vacaton|yaer|coworking|pto)$/.test(word) ? [1, 2] : [1]);

const partsOf = (question: string, history: string[] = []) =>
  planQuestion({ question, history, documents, glossary: buildGlossary(documents), tokenize, without: [] }).parts;
const textsOf = (question: string) => partsOf(question).map(({ query }) => query.text);

describe('parts', () => {
  it('carry the situation and the subject', () => {
    const [first, second] = partsOf('I am adopting. How long is parental leave, and is it paid?');
    expect(first.query).toEqual({ text: 'I am adopting. How long is parental leave', context: '' });
    expect(second.query).toEqual({ text: 'I am adopting. is it paid?', context: 'How long is parental leave' });
  });

  it.each([
    ['short-term vs long-term disability', ['short-term disability', 'long-term disability']],
    ['What is the difference between leave in Spain and Italy?', ['leave in Spain', 'leave in Italy']],
    ['How does notice differ for managers and interns?', ['managers, notice', 'interns, notice']],
    [
      'Compare what I get for a move with what I get for a long trip',
      ['what I get for a move', 'what I get for a long trip'],
    ],
    ['How much leave is there and is sick time separate?', ['How much leave is there', 'is sick time separate?']],
    ['When is payday and is pay based on location?', ['When is payday', 'is pay based on location?']],
    ['What if my phone breaks and is not insured?', ['What if my phone breaks and is not insured?']],
    ['What about sick days, who do I tell?', ['What about sick days, who do I tell?']],
    ['Two things: who signs, and who pays?', ['who signs', 'who pays?']],
    ['Which is longer, the trial or the notice period?', ['the trial, longer', 'the notice period, longer']],
  ])('are the sides of "%s"', (question, sides) => expect(textsOf(question)).toEqual(sides));

  it('are not made of an "and" between nouns', () => {
    expect(textsOf('What are the rules on gifts and hospitality?')).toHaveLength(1);
  });

  it('reduce a chatty message to what it asks', () => {
    const message =
      'Hi all! Sorry to bother you. My bag was lost. I am so upset. Can I claim for it? Is that OK? Thanks!';
    expect(partsOf(message).map(({ label }) => label)).toEqual(['Can I claim for it?']);
  });

  it('stop at five, and the rest are named', () => {
    const question = ['pay', 'leave', 'rent', 'meals', 'taxis', 'gifts'].map((x) => `Who approves ${x}?`).join(' ');
    const plan = planQuestion({ question, history: [], documents, glossary: buildGlossary([]), tokenize, without: [] });
    expect([plan.parts.length, plan.skipped]).toEqual([5, ['Who approves gifts?']]);
  });
});

describe('a follow-up', () => {
  const contextOf = (question: string, history: string[]) => partsOf(question, history)[0].query.context;

  it('reaches back past other follow-ups and thanks for its subject', () => {
    expect(contextOf('and for interns?', ['How long is a sabbatical?', 'is it paid?', 'thanks'])).toBe(
      'How long is a sabbatical? is it paid?',
    );
  });

  it('reaches back five turns and no further', () => {
    expect(contextOf('why?', ['How long is a sabbatical?', ...Array(5).fill('is it paid?')])).toBe('is it paid?');
  });

  it('is not made of a question with a subject of its own', () => {
    expect(contextOf('What is the nightly hotel limit for trips to London?', ['How long is a sabbatical?'])).toBe('');
    expect(contextOf('What is the dental deductible?', ['What is the dental premium?'])).toBe('');
  });
});

describe('rewording', () => {
  it("mends typos and hyphens from the library's own words, and leaves real words alone", () => {
    expect(textsOf('Is vacaton or coworking paid each yaer?')).toEqual(['Is vacation or co-working paid each year?']);
    expect(textsOf('Is dental paid?')).toEqual(['Is dental paid?']);
  });

  it("puts a workplace term in the library's words, but only one that the library lacks", () => {
    expect(textsOf('Does Annual Leave expire?')).toEqual(['Does vacation expire?']);
    expect(textsOf('Does vacation expire?')).toEqual(['Does vacation expire?']);
    expect(textsOf('Is jury service paid?')).toEqual(['Is jury service paid?']);
  });

  it('leaves an abbreviation alone where it is the name in daily use', () => {
    const text = 'The Change Advisory Board (CAB) meets weekly. The CAB has five members. Ask the CAB first.';
    const glossary = buildGlossary([parseMarkdown('a.md', text)]);
    expect(expandAbbreviations('Who chairs the CAB?', glossary, tokenize)).toBe('Who chairs the CAB?');
  });

  it('spells out abbreviations and policy IDs', () => {
    expect(textsOf('Does pto expire?')).toEqual(['Does pto (paid time off) expire?']);
    expect(textsOf('Who owns hr 004?')).toEqual(['Who owns Leave Policy?']);
  });
});

describe('a place', () => {
  const headingsOf = (question: string) =>
    partsOf(question)[0].places.flatMap(({ document, sections }) =>
      sections.flatMap((at) => document.sections[at].headings),
    );

  it('is named by a title, an ID, a heading or a section number', () => {
    for (const question of ['What is the leave policy?', 'HR-004'])
      expect(headingsOf(question)).toEqual(['1. Vacation', '2. Rental']);
    for (const question of ['rental', 'section 2 of the leave policy'])
      expect(headingsOf(question)).toEqual(['2. Rental']);
  });

  it('is not named by a question about one of its details, which must be graded', () => {
    expect(headingsOf('How much vacation?')).toEqual([]);
    expect(headingsOf('rental deposit')).toEqual([]);
  });
});
