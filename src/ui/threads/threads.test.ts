import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { blankAnswer } from '../../core/answers/types.ts';
import { threadFileName, threadMarkdown } from './markdown.ts';
import { matchIn } from './search.ts';
import { statisticsOf } from './statistics.ts';

const turn = (status, milliseconds, fields = {}) => ({
  answer: { ...blankAnswer('Why?', status), ...fields },
  milliseconds,
  askedAt: 0,
  scope: {},
});

test('counts partial answers as answers, and leaves greetings and failures out of the median', () => {
  const turns = [
    turn('answered', 100),
    turn('partial', 900),
    turn('refused', 300),
    turn('refused', 400),
    turn('refused', 1, { reason: 'greeting' }),
    turn('failed', 2),
  ];
  expect(statisticsOf(turns)).toEqual({ questions: 5, answered: 2, refused: 2, medianMilliseconds: 350 });
  expect(statisticsOf([]).medianMilliseconds).toBeNull();
});

test('an export renders no tag, image or disguised link, whatever the thread holds', () => {
  const pieces = [
    '<img src=x onerror=alert(1)>',
    '![a](//x/a.png)',
    '[a]',
    '[a]: //x',
    '(javascript:a)',
    '\\',
    '`',
    '\n',
    '\n\n',
    '# ',
    '> ',
    '---',
    '===',
    '&lt;',
  ];
  const hostile = fc.array(fc.constantFrom(...pieces)).map((parts) => `x ${parts.join('')}`);
  fc.assert(
    fc.property(hostile, (text) => {
      const markdown = threadMarkdown({ title: text, turns: [turn('refused', 1, { question: text, message: text })] });
      const tags = marked.parse(markdown).match(/(?<=<)\w+/g);
      expect(tags.filter((tag) => !['p', 'br', 'ul', 'li'].includes(tag))).toEqual(['h1', 'h2']);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('names the export after the thread, in characters that every system takes', () => {
  expect(threadFileName({ title: '../Per diem: Zürich?' })).toBe('per-diem-zürich.md');
  expect(threadFileName({ title: '???' })).toBe('thread.md');
});

test('an exported table renders as one, with every cell, and its source outside it', () => {
  const message = 'Limits\n| City | Limit |\n| London | $310 | a | b |\n[1] Travel';
  const html = marked.parse(threadMarkdown({ title: 'Hotels', turns: [turn('answered', 1, { message })] }));
  expect(html.match(/(?<=<t[hd]>)[^<]+/g)).toEqual(['City', 'Limit', 'London', '$310', 'a', 'b']);
  expect(html).toContain('<p>[1] Travel</p>');
});

test('a search leads to the question whose answer matches', () => {
  const turns = ['Hotels cost $310.', 'Meals cost $60.\nKeep the receipt.'].map((message, at) => ({
    ...turn('answered', 1, { message }),
    id: `turn ${at}`,
  }));
  expect(matchIn({ title: 'Trip', turns }, 'cost meals')).toEqual({ turnId: 'turn 1', line: 'Meals cost $60.' });
  expect(matchIn({ title: 'Trip', turns }, 'trip')).toEqual({});
  expect(matchIn({ title: 'Trip', turns }, 'meals parrots')).toBeUndefined();
});
