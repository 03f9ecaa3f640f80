import { expect, test } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { ask } from '../answers/ask.ts';
import type { SecondLook } from '../answers/options.ts';

const FILES = {
  'rules.md': '# Rules\n\n## Travel\n\nThe mileage rate is $0.68.\n\n## Sickness\n\nSick leave is paid.',
};
const QUESTION = 'What is the mileage rate? Is sick leave paid?';

async function partsOf(secondLooks?: SecondLook[]) {
  const read = new Set<string>();
  const reranker: typeof fakeModels.reranker = {
    read: (query, ...rest) => (read.add(query.text), fakeModels.reranker.read(query, ...rest)),
  };
  const { parts } = await ask(await fakeLibrary(FILES), { ...fakeModels, reranker }, QUESTION, { secondLooks });
  return { parts, read: [...read] };
}

test('only the parts that are looked at again are read, and the grader reads the asker’s words', async () => {
  const first = await partsOf();
  const second = await partsOf([{ position: 1, wordings: ['sickness pay'], isAccepted: true }]);
  expect(first.parts).toHaveLength(2);
  expect(second.read).toEqual(first.read.slice(1));
  expect(second.parts).toMatchObject([
    { question: first.parts[1]!.question, excerpts: [{ source: { section: 'Sickness' } }] },
  ]);
});
