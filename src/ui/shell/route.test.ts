import { expect, test } from 'vitest';
import { clauseLink, parseRoute } from './route.ts';

test('a link to a clause survives any file name', () => {
  const file = 'hr/50% & more #1?.md';
  const { hash } = new URL(clauseLink(file, '0123456789ab', { start: 4, end: 90 }), 'https://example.com/site/');
  expect(parseRoute(hash)).toEqual({
    view: 'library',
    bookmark: { file, highlights: [{ start: 4, end: 90 }], hash: '01234567' },
  });
});

test.each(['', '#', '#/constructor', '#/nowhere', '#%'])('the address "%s" opens the questions', (hash) => {
  expect(parseRoute(hash)).toEqual({ view: 'questions' });
});
