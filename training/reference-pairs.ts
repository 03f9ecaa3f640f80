// Writes questions and passages of the samples, with their tokens, for reference.py to score.
import { join } from 'node:path';
import { readQuestions } from '../eval/questions.ts';
import { literalPart } from '../src/core/answers/plan/plan.ts';
import { chunkText } from '../src/core/documents/chunks.ts';
import { encodePair } from '../src/core/models/reranker-input.ts';
import { chunkOf, search } from '../src/core/ranking/search.ts';
import type { Candidate } from '../src/core/ranking/types.ts';
import { readDocuments } from '../src/node/collection.ts';
import { libraryOf, trainingModels, writeWork } from './workbench.ts';

const ONE_QUESTION_IN = 4;

const { embedder, tokenize } = await trainingModels();
const library = await libraryOf(await readDocuments('data', console.warn), embedder);
const files = library.documents.map(({ file }) => file);
const questions = ['hard', 'unanswerable'].flatMap((name) => readQuestions(join('eval', 'questions', `${name}.jsonl`)));
const pairs: string[] = [];
for (const { question, history } of questions.filter((_, index) => index % ONE_QUESTION_IN === 0)) {
  const query = { text: question, context: history.at(-1) ?? '' };
  const best = (
    await search(literalPart(`${query.context} ${question}`), library, embedder, { files })
  )[0] as Candidate;
  const { heading, clauses } = chunkText(best.entry.document, chunkOf(best));
  const passage = { heading, clauses };
  const embedded = [question, clauses.join(' ')].map(tokenize);
  pairs.push(JSON.stringify({ query, passage, embedded, input: encodePair(tokenize, query, passage)[0] }));
}
writeWork('reference-pairs.jsonl', pairs);
