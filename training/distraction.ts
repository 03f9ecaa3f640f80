// Measures how often a harmless opening remark turns the grader against a chunk that answers.
import { chunkText } from '../src/core/documents/chunks.ts';
import { chunkIndexOf } from '../src/core/documents/clause-at.ts';
import type { Chunk } from '../src/core/documents/types.ts';
import { RERANKER } from '../src/core/models/manifest.ts';
import { blindCollections } from './blind.ts';
import { remarks } from './remarks.ts';
import { trainingModels } from './workbench.ts';

const { reranker } = await trainingModels();
const REMARKS = remarks('held-out');
const falls: number[] = [];
let rejected = 0;
for (const { questions } of await blindCollections('held-out')) {
  for (const { text, context, parts } of questions) {
    const best = parts.length === 1 && parts[0]?.[0];
    if (!best) continue;
    const { document, index } = best;
    const { heading, clauses } = chunkText(document, document.chunks[chunkIndexOf(document, index)] as Chunk);
    const logitOf = async (asked: string): Promise<number> =>
      (await reranker.read({ text: asked, context }, { heading, clauses })).logit;
    const plain = await logitOf(text);
    if (plain < RERANKER.likelyAt) continue;
    const distracted = await logitOf(`${REMARKS[falls.length % REMARKS.length]} ${text}`);
    falls.push(plain - distracted);
    rejected += Number(distracted < RERANKER.likelyAt);
  }
}
const meanFall = falls.reduce((sum, fall) => sum + fall, 0) / falls.length;
console.log(
  `Of ${falls.length} accepted chunks, ${((100 * rejected) / falls.length).toFixed(1)}% are rejected after a remark. ` +
    `Their logits fall by ${meanFall.toFixed(2)} on average.`,
);
