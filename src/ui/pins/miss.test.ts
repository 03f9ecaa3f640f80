import { expect, it } from 'vitest';
import { blankAnswer } from '../../core/answers/types.ts';
import { kindsOfMiss, mailLink } from './miss.ts';

const answer = (status, more = {}) => ({ ...blankAnswer('Q', status), parts: [{ excerpts: [] }], ...more });

it('offers no message for a disclosure, for what follows one, or for a greeting', () => {
  const disclosure = answer('refused', { help: { message: '', contact: null, excerpts: [] } });
  expect([kindsOfMiss([answer('refused')]), kindsOfMiss([answer('answered')])]).toEqual([['unanswered'], ['wrong']]);
  for (const thread of [[disclosure], [disclosure, answer('refused')], [blankAnswer('Hi', 'refused')]])
    expect(kindsOfMiss(thread)).toEqual([]);
});

it('links only to a mail address, with a message that can add no recipient', () => {
  expect(mailLink('Write to hr@example.com.', 'Hi', 'a&cc=b\nc')).toBe(
    'mailto:hr@example.com?subject=Hi&body=a%26cc%3Db%0D%0Ac',
  );
  expect(mailLink('See https://example.com/help', 'Hi', 'Q')).toBeUndefined();
  expect(mailLink('hr@example.com', 'Hi', 'Q'.repeat(3000))).toBeUndefined();
});
