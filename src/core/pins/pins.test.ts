import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { parseSettings, withAnswers } from '../library/settings.ts';
import { Versions } from '../versions/versions.ts';
import { pinOf, spotsOf } from './locate.ts';
import { messageOf, missesIn } from './misses.ts';
import { brokenPins } from './standing.ts';

const DAY = '2025-06-01';
const pinning = (quote, files, more = {}) => ({
  pins: [{ questions: ['How much?'], file: 'leave.md', quote, ...more }],
  versions: new Versions(Object.entries(files).map(([file, text]) => parseMarkdown(file, text))),
});
const leave = (text) => ({ 'leave.md': `# Leave\n\n## Days\n\nAsk your manager first. ${text}` });

describe('a pin', () => {
  const text = `# Leave\n\n## UK\n\nIt’s **25 days** a year. Ask first.\n\n## US\n\nAsk first.\n\n| City | Limit |\n|---|---|\n| Oslo | $5,000 |`;
  const document = parseMarkdown('leave.md', text);
  const found = (quote) => spotsOf({ quote }, document).map(({ clauses }) => clauses);

  it('finds its quote as it is read or written, and never inside a word or figure', () => {
    expect(found("it's 25  days a year.")).toEqual([[0]]);
    expect(found('It’s **25 days** a year.')).toEqual([[0]]);
    expect(found('a year. Ask first.')).toEqual([[0, 1]]);
    expect([found('5 days'), found('$5')]).toEqual([[], []]);
  });

  it('can be made of any clause, and leads back to it', () => {
    for (const index of document.clauses.keys())
      expect(spotsOf(pinOf({ document, index }, ['Q']), document)).toMatchObject([{ clauses: [index], isWhole: true }]);
    expect(brokenPins(pinning('Ask first.', { 'leave.md': text }), DAY)[0].problem).toContain('several places');
  });

  it('breaks when its clause changes, moves or goes, and names what took its place', () => {
    const quote = 'You get 25 days of holiday.';
    const successor = (files) => brokenPins(pinning(quote, files), DAY).map((broken) => broken.successor);
    expect(successor(leave(quote))).toEqual([]);
    expect(successor(leave('You get 28 days of holiday.'))).toEqual([
      { file: 'leave.md', section: 'Days', quote: 'You get 28 days of holiday.' },
    ]);
    expect(successor({ 'renamed.md': `# Leave\n\n${quote}` })).toMatchObject([{ file: 'renamed.md', quote }]);
    expect(successor(leave(''))).toEqual([null]);
  });

  it('breaks when the rest of a partly quoted clause has changed since the release before', () => {
    const [before, after] = [leave('You get 25 days.'), leave('Only managers get 25 days.')];
    expect(brokenPins(pinning('25 days', before), DAY, pinning('25 days', before))).toEqual([]);
    expect(brokenPins(pinning('25 days', after), DAY, pinning('25 days', before))).toMatchObject([
      { successor: { quote: 'Only managers get 25 days.' } },
    ]);
  });

  it('joins the settings without disturbing them, and takes no answer of its own', () => {
    const pin = (quote, ...questions) => ({ questions, file: 'a.md', quote });
    const json = JSON.stringify({ exclude: ['HR/'], answers: [pin('Old.', 'A'), pin('Kept.', 'B')] });
    expect(JSON.parse(withAnswers(json, [pin('New.', 'a'), pin('Kept.', 'C')]))).toEqual({
      exclude: ['HR/'],
      answers: [pin('Kept.', 'B', 'C'), pin('New.', 'a')],
    });
    expect(() => parseSettings(JSON.stringify({ answers: [{ ...pin('X', 'A'), answer: 'Yes' }] }))).toThrow(
      'unknown key "answer"',
    );
    expect(() => parseSettings(JSON.stringify({ answers: [pin(' ', 'A')] }))).toThrow('must not be empty');
  });
});

it('reads misses back from mail that was wrapped, quoted and signed', () => {
  const misses = [
    { kind: 'unanswered', question: 'Can I bring my dog to the office on a Friday?', shown: 'Not covered.' },
    { kind: 'wrong', question: 'What is the rate?', shown: 'It is $5. [1] Travel (travel.md)' },
  ];
  const mail = misses.map((miss) => `Hello,\n\n${messageOf(miss)}\nThanks, Sam`).join('\n');
  const forwarded = mail
    .replace(/(.{15,}?) /g, '$1\n')
    .replace(/^/gm, '> ')
    .replaceAll('\n', '\r\n');
  expect([missesIn(mail), missesIn(forwarded), missesIn('Hello')]).toEqual([misses, misses, []]);
});
