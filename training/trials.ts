// Puts held-out questions to the shipped search and reranker, as they are and with their answers taken out.
import { whileRemoved } from '../eval/sitting.ts';
import { retrieve, weigh } from '../src/core/answers/inquiry.ts';
import { planQuestion, type Part } from '../src/core/answers/plan/plan.ts';
import type { Document } from '../src/core/documents/types.ts';
import type { Library } from '../src/core/library/library.ts';
import type { Models } from '../src/core/models/types.ts';
import type { Evidence } from '../src/core/retrieval/rerank.ts';
import type { Question } from './corpus.ts';
import { libraryOf } from './workbench.ts';

export interface Trial {
  question: Question;
  role: 'answerable' | 'near miss' | 'twin';
  part: Part;
  evidence: Evidence[];
}

/** Nothing for a question that is split into parts, since its labels are for the whole. */
async function evidenceFor(
  { text, context }: Question,
  library: Library,
  models: Models,
): Promise<Pick<Trial, 'part' | 'evidence'>[]> {
  const { documents, glossary } = library;
  const history = context ? [context] : [];
  const { parts } = planQuestion({
    question: text,
    history,
    documents,
    glossary,
    tokenize: models.tokenize,
    without: [],
  });
  const [part, another] = parts;
  if (!part || another) return [];
  const scope = { files: documents.map(({ file }) => file), without: [] };
  const { candidates } = await retrieve(part, library, models.embedder, scope);
  const { evidence } = await weigh({ part, candidates }, library, models, scope);
  return [{ part, evidence }];
}

export async function heldOutTrials(documents: Document[], questions: Question[], models: Models): Promise<Trial[]> {
  if (!questions.length) return [];
  const library = await libraryOf(documents, models.embedder);
  const trials: Trial[] = [];
  for (const question of questions) {
    const { file, answeredBy, kind } = question;
    const record = async (role: Trial['role']): Promise<void> => {
      for (const found of await evidenceFor(question, library, models)) trials.push({ question, role, ...found });
    };
    await record(answeredBy.length ? 'answerable' : 'near miss');
    // Without its best clause, a section still answers a broad question in part.
    if (answeredBy.length && kind !== 'broad' && kind !== 'search')
      await whileRemoved(library, models, file, answeredBy, () => record('twin'));
  }
  return trials;
}
