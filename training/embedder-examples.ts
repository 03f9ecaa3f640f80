// Writes each collection's chunks, clauses and questions as the token sequences that the embedder reads.
import { embeddedText } from '../src/core/documents/chunks.ts';
import { chunkIndexOf, embeddedClause, type ClauseAt } from '../src/core/documents/clause-at.ts';
import { blindCollections } from './blind.ts';
import { sightedCollections, type Collection } from './corpus.ts';
import { trainingModels, writeWork } from './workbench.ts';

const { tokenize } = await trainingModels();

function exported({ name, documents, questions }: Collection): string {
  const firsts = (countOf: (at: number) => number): number[] => {
    let total = 0;
    return documents.map((_, at) => (total += countOf(at)) - countOf(at));
  };
  const firstChunks = firsts((at) => documents[at]?.chunks.length ?? 0);
  const firstClauses = firsts((at) => documents[at]?.clauses.length ?? 0);
  const chunkOf = ({ document, index }: ClauseAt): number =>
    (firstChunks[documents.indexOf(document)] ?? 0) + chunkIndexOf(document, index);
  const clauseOf = ({ document, index }: ClauseAt): number => (firstClauses[documents.indexOf(document)] ?? 0) + index;
  return JSON.stringify({
    name,
    chunks: documents.flatMap((document) => document.chunks.map((chunk) => tokenize(embeddedText(document, chunk)))),
    clauses: documents.flatMap((document) =>
      document.clauses.map((_, index) => ({
        ids: tokenize(embeddedClause({ document, index })),
        chunk: chunkOf({ document, index }),
      })),
    ),
    questions: questions.map(({ kind, text, context, parts }) => ({
      kind,
      ids: tokenize(`${context} ${text}`),
      chunks: [...new Set(parts.flat().map(chunkOf))],
      clauses: parts.flat().map(clauseOf),
    })),
  });
}

writeWork('embedder-sighted.jsonl', sightedCollections('trained').map(exported));
for (const split of ['trained', 'held-out'] as const)
  writeWork(`embedder-${split}.jsonl`, (await blindCollections(split)).map(exported));
