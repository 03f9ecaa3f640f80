import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimsOf, withCitations } from './sentences.ts';

async function read(pieces: string[], isCut = false) {
  async function* replies() {
    for (let at = 1; at <= pieces.length; at++)
      yield { text: pieces.slice(0, at).join(''), isCut: isCut && at === pieces.length };
  }
  const claims = [];
  for await (const claim of claimsOf(replies())) claims.push(withCitations(claim));
  return claims;
}

const REPLIES: [string, string[]][] = [
  ['It is $1.50 a mile [1]. Book early [2][3].', ['It is $1.50 a mile [1].', 'Book early [2][3].']],
  ['It is 5 days. [1] Ask HR. [2]', ['It is 5 days [1].', 'Ask HR [2].']],
  ['Take food, e.g. Lunch [1, 2]. Ask Dr. Ames [Source 3].', ['Take food, e.g. Lunch [1][2].', 'Ask Dr. Ames [3].']],
  ['- **Five** days [1]\n- Ten days [2]', ['Five days [1].', 'Ten days [2].']],
  ['No. Wine is not paid for [1].', ['No. Wine is not paid for [1].']],
  ['Yes [1]. You may [2].', ['Yes. You may [1][2].']],
  [
    '[2] says that leave is paid.\nAnswer: Five days [1].',
    ['The passage says that leave is paid [2].', 'Five days [1].'],
  ],
  ['[1] Leave is paid.', ['Leave is paid [1].']],
  ['Yes. "Leave is paid." [1] "Ask HR" [1][2].', ['Yes. Leave is paid [1].', 'Ask HR [1][2].']],
  ['"Leave is paid. Ask for "the form"." [1]', ['Leave is paid [1].', 'Ask for "the form" [1].']],
  ['"Family" means a partner or child [1].', ['"Family" means a partner or child [1].']],
  ['Uncited. Cited [1].', ['Uncited .', 'Cited [1].']],
];

test.each(REPLIES)('splits %j the same way however it arrives', async (reply, expected) => {
  expect(await read([reply])).toEqual(expected);
  expect(await read([...reply])).toEqual(expected);
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(reply.length)), async (cuts) => {
      const ends = [0, ...cuts.sort((a, b) => a - b)];
      expect(await read(ends.map((start, at) => reply.slice(start, ends[at + 1])))).toEqual(expected);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('leaves out a sentence that was cut off, even after its citation', async () => {
  expect(await read(['Leave is paid [1]. You may fly first class [2] unless'], true)).toEqual(['Leave is paid [1].']);
});

test('removes control characters', async () => {
  expect(await read(['Leave\u001b is \u202epaid [1].'])).toEqual(['Leave is paid [1].']);
});
