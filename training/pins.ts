// Measures which questions a pin serves. The cut-offs are chosen on the first three organisations, and reported on the rest.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pinFinder } from '../src/core/answers/pinned.ts';
import { isSameClause } from '../src/core/documents/clause-at.ts';
import type { Pinned } from '../src/core/pins/locate.ts';
import { blindCollections } from './blind.ts';
import type { Collection } from './corpus.ts';
import { DATA, libraryOf, trainingModels } from './workbench.ts';

const TUNING_ORGANISATIONS = 3;

const { embedder } = await trainingModels();
const counts: Record<string, { served: number; asked: number }> = {};

function count(name: string, isServed: boolean): void {
  const row = (counts[name] ??= { served: 0, asked: 0 });
  row.asked++;
  if (isServed) row.served++;
}

/** A line is a blind question, its rewordings after ` | `, and a look-alike that asks something else after ` / `. */
async function measure({ documents, questions }: Collection, lines: string[], split: string): Promise<void> {
  const library = await libraryOf(documents, embedder);
  const files = documents.map(({ file }) => file);
  const pins = lines.flatMap((line) => {
    const [same = '', lookAlike = ''] = line.split(' / ');
    const wordings = same.split(' | ');
    const clause = questions.find(({ text }) => text === wordings[0])?.parts[0]?.[0];
    return clause ? [{ wordings, lookAlike, clause }] : [];
  });
  const others = questions.filter(
    ({ context, parts }) =>
      !context && parts.length === 1 && !parts.flat().some((at) => pins.some(({ clause }) => isSameClause(at, clause))),
  );
  for (const size of [1, 3]) {
    const title = `${split}, pins of ${size}`;
    const pinned = pins.flatMap(({ wordings, clause: { document, index } }) =>
      wordings.slice(0, size).map((question): Pinned => ({
        question,
        by: 'publisher',
        spot: { document, clauses: [index], isWhole: true },
      })),
    );
    const find = pinFinder(pinned, library, files, embedder);
    const pinFor = async (question: string): Promise<number> =>
      Math.floor(((await find(question))?.index ?? -1) / size);
    for (const [at, { wordings, lookAlike }] of pins.entries()) {
      for (const question of wordings.slice(size)) count(`${title}: rewordings`, (await pinFor(question)) === at);
      count(`${title}: look-alikes`, (await pinFor(lookAlike)) >= 0);
    }
    for (const { text } of others) count(`${title}: other questions`, (await pinFor(text)) >= 0);
  }
}

const collections = await blindCollections('held-out');
const blocks = readFileSync(join(DATA, 'rewordings.txt'), 'utf8').split(/^@/m).slice(1);
for (const [at, block] of blocks.entries()) {
  const [name, ...lines] = block.trim().split('\n');
  const collection = collections.find((one) => one.name === name);
  if (collection) await measure(collection, lines, at < TUNING_ORGANISATIONS ? 'tuning' : 'held out');
}
console.table(counts);
