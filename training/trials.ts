// The held-out questions, planned as Proviso would plan them, as they are and with their answers taken out.
import { withoutClauses } from '../eval/twins.ts';
import { planQuestion, type Part } from '../src/core/answers/plan/plan.ts';
import type { Excerpt } from '../src/core/answers/types.ts';
import { clauseOf, type ClauseAt } from '../src/core/documents/clause-at.ts';
import { embedDocument, type Entry } from '../src/core/library/entry.ts';
import type { Library } from '../src/core/library/library.ts';
import type { Models } from '../src/core/models/types.ts';
import { search } from '../src/core/ranking/search.ts';
import type { Candidate } from '../src/core/ranking/types.ts';
import { blindCollections } from './blind.ts';
import { BROAD_KINDS, sightedCollections, type Question } from './corpus.ts';
import { flags, libraryOf } from './workbench.ts';

export interface Trial {
  /** A twin is an answerable question, asked of a library that lacks its answers. */
  role: 'blind' | 'sighted' | 'twin';
  part: Part;
  answers: ClauseAt[];
  candidates: Candidate[];
}

/** Sighted questions keep tables, siblings and near misses in the fit. A sample is enough. */
const COLLECTIONS_ONE_IN = 2;
const SIGHTED_ONE_IN = 3;
const TWINS_ONE_IN = 2;

export const shows = (excerpts: readonly Excerpt[], answers: readonly ClauseAt[]): boolean =>
  answers.some((answer) =>
    excerpts.some(
      ({ source, lines }) =>
        source.file === answer.document.file && lines.some(({ start }) => start === clauseOf(answer).start),
    ),
  );

/** Nothing for a question that is split otherwise than it was labelled. */
async function trialsOf(
  { text, context, parts: labels, near }: Question,
  library: Library,
  models: Models,
): Promise<Trial[]> {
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
  const trials: Trial[] = [];
  for (const [at, part] of parts.length === labels.length ? parts.entries() : []) {
    const candidates = await search(part, library, models.embedder, { files: documents.map(({ file }) => file) });
    trials.push({ role: near ? 'sighted' : 'blind', part, answers: labels[at] ?? [], candidates });
  }
  return trials;
}

async function twinsOf(question: Question, library: Library, models: Models): Promise<Trial[]> {
  const [answers = []] = question.parts;
  if (!question.near || !answers[0] || BROAD_KINDS.includes(question.kind)) return [];
  const entry = library.get(answers[0].document.file) as Entry;
  library.set(
    await embedDocument(withoutClauses(entry.document, new Set(answers.map(({ index }) => index))), models.embedder),
  );
  const trials = await trialsOf(question, library, models);
  library.set(entry);
  return trials.map((trial) => ({ ...trial, role: 'twin', answers: [] }));
}

export async function heldOutTrials(models: Models): Promise<Trial[]> {
  const sightedOneIn = SIGHTED_ONE_IN * Number(flags['one-in']);
  const trials: Trial[] = [];
  for (const { documents, questions } of [
    ...(await blindCollections('held-out')),
    ...sightedCollections('held-out').filter((_, at) => at % COLLECTIONS_ONE_IN === 0),
  ]) {
    const library = await libraryOf(documents, models.embedder);
    for (const [at, question] of questions.entries()) {
      if (question.near && at % sightedOneIn) continue;
      trials.push(...(await trialsOf(question, library, models)));
      if (at % (sightedOneIn * TWINS_ONE_IN) === 0) trials.push(...(await twinsOf(question, library, models)));
    }
  }
  return trials;
}
