// Puts held-out questions to the shipped search and reranker, as they are and with their answers taken out.
import { whileRemoved } from '../eval/sitting.ts';
import { retrieve } from '../src/core/answers/inquiry.ts';
import { planQuestion } from '../src/core/answers/plan/plan.ts';
import type { Library } from '../src/core/library/library.ts';
import type { Models } from '../src/core/models/types.ts';
import { rerank, type Evidence } from '../src/core/retrieval/rerank.ts';
import type { Collection, Question } from './corpus.ts';
import { libraryOf } from './workbench.ts';

export interface Trial {
  question: Question;
  role: 'answerable' | 'near miss' | 'twin';
  evidence: Evidence[];
}

/** Nothing for a question that is split into parts or names a place: the labels are for one graded part. */
async function evidenceFor({ text, context }: Question, library: Library, models: Models): Promise<Evidence[][]> {
  const { documents, glossary } = library;
  const history = context ? [context] : [];
  const { parts } = await planQuestion({ question: text, history, documents, glossary, models, without: [] });
  const [part, another] = parts;
  if (!part || another || part.places.length) return [];
  const scope = { files: documents.map(({ file }) => file), without: [] };
  const { candidates } = await retrieve(part, library, models.embedder, scope);
  return [await rerank(models.reranker, part.query, candidates)];
}

export async function heldOutTrials(
  { documents, questions, heldOutFiles }: Collection,
  models: Models,
  isChosen: (index: number) => boolean,
): Promise<Trial[]> {
  const chosen = questions.filter(({ file }) => heldOutFiles.has(file)).filter((_, index) => isChosen(index));
  if (!chosen.length) return [];
  const library = await libraryOf(documents, models.embedder);
  const trials: Trial[] = [];
  for (const question of chosen) {
    const { file, answeredBy, kind } = question;
    const record = async (role: Trial['role']): Promise<void> => {
      for (const evidence of await evidenceFor(question, library, models)) trials.push({ question, role, evidence });
    };
    await record(answeredBy.length ? 'answerable' : 'near miss');
    // Without its best clause, a section still answers a broad question in part.
    if (answeredBy.length && kind !== 'broad' && kind !== 'search')
      await whileRemoved(library, models, file, answeredBy, () => record('twin'));
  }
  return trials;
}

/** Whether this passage holds a clause that answers the trial's question. */
export function answers({ question, role }: Trial, { entry, clauses }: Evidence): boolean {
  return (
    role === 'answerable' &&
    entry.document.file === question.file &&
    clauses.some((index) => question.answeredBy.includes(index))
  );
}
