import { today } from '../english/dates.ts';
import type { Document } from '../documents/types.ts';
import { ProvisoError, throwIfCancelled, toFailure } from '../errors.ts';
import type { Library } from '../library/library.ts';
import { LIMITS } from '../limits.ts';
import type { Embedder, Models } from '../models/types.ts';
import { chooseVersions, type VersionChoice } from '../versions/choice.ts';
import { acrossVersions } from './across-versions.ts';
import { disclosureIn, helpPart } from './disclosure.ts';
import { isSureEnough } from './grade.ts';
import { runGraph, type Steps } from './graph.ts';
import { openInquiry, passagesOf, retrieve, weigh } from './inquiry.ts';
import type { AskOptions } from './options.ts';
import { quote, refuse, reply, unchecked } from './outcomes.ts';
import { planQuestion } from './plan/plan.ts';
import { smallTalkOf } from './plan/small-talk.ts';
import { allInquiries, evidenceOf, scopeOf, secondLookAt, type Run } from './run.ts';
import type { Answer } from './types.ts';

const STEPS: Steps<Run> = {
  async plan(run) {
    const { question, library, models, documents, options } = run;
    const { history = [], without = [] } = options;
    run.smallTalk = smallTalkOf(question);
    if (run.smallTalk) return 'reply';
    const disclosure = await disclosureIn(question, models.embedder, history.length > 0);
    if (disclosure) run.help = { disclosure, inquiry: openInquiry(helpPart(disclosure)) };
    if (!documents.length) return 'reply';
    const { parts, skipped } = planQuestion({
      question,
      history,
      documents,
      glossary: library.glossary,
      tokenize: models.tokenize,
      without,
    });
    run.inquiries = parts.map((part) =>
      openInquiry({ ...part, wordings: [...part.wordings, ...(secondLookAt(run, part.label)?.wordings ?? [])] }),
    );
    run.skipped = skipped;
    return 'retrieve';
  },

  async retrieve(run) {
    for (const inquiry of allInquiries(run))
      Object.assign(inquiry, await retrieve(inquiry.part, run.library, run.models.embedder, scopeOf(run)));
    run.options.onEvent?.({ type: 'passages', passages: passagesOf(allInquiries(run)) });
    return 'rerank' as const;
  },

  async rerank(run) {
    try {
      for (const inquiry of allInquiries(run))
        Object.assign(inquiry, await weigh(inquiry, run.library, run.models, scopeOf(run)));
      return 'grade';
    } catch (error) {
      throwIfCancelled(run.options.signal);
      run.failure = toFailure(error);
      return 'unchecked';
    }
  },

  grade(run) {
    for (const inquiry of allInquiries(run)) {
      // A wrong clause hurts most after a disclosure, and a missing reporting clause does too.
      const strictness = !run.help ? run.options.strictness : inquiry === run.help.inquiry ? 'lenient' : 'strict';
      const isNamedPlace = inquiry.part.places.length > 0 && inquiry.evidence.length > 0;
      const isAccepted = secondLookAt(run, inquiry.part.label)?.isAccepted ?? false;
      inquiry.isAnswered = isNamedPlace || isAccepted || isSureEnough(inquiry.confidence, strictness);
    }
    return allInquiries(run).some(({ isAnswered }) => isAnswered) ? 'quote' : 'refuse';
  },

  quote,
  refuse,
  unchecked,
  reply,
};

export function checkQuestion(question: string): void {
  if (!question.trim()) throw new ProvisoError('usage', 'The question is empty.', 'Type a question.');
  if (question.length <= LIMITS.questionCharacters) return;
  const limit = LIMITS.questionCharacters.toLocaleString('en');
  throw new ProvisoError('limit', `The question is over the limit of ${limit} characters.`, 'Shorten it.');
}

function documentsToSearch({ documents }: VersionChoice, { categories, files }: AskOptions): Document[] {
  return documents.filter(
    ({ file, category }) =>
      (!files?.length || files.includes(file)) && (!categories?.length || categories.includes(category ?? '')),
  );
}

/** Several steps embed the question itself. */
function embeddingOnce(embedder: Embedder): Embedder {
  const vectors = new Map<string, Promise<Float32Array>>();
  return {
    embed(text) {
      const vector = vectors.get(text) ?? embedder.embed(text);
      vectors.set(text, vector);
      return vector;
    },
  };
}

/** Answers a question from a library, or refuses. The library must not change until it has finished. */
export async function ask(
  library: Library,
  models: Models,
  question: string,
  options: AskOptions = {},
): Promise<Answer> {
  checkQuestion(question);
  const day = options.asOf ?? today();
  const choice = chooseVersions(library.versions, question, day);
  const run: Run = {
    question: question
      .replace(/[’‘]/g, "'")
      .replace(/[^\S\n]+/g, ' ')
      .trim(),
    library,
    models: { ...models, embedder: embeddingOnce(models.embedder) },
    options,
    day,
    documents: documentsToSearch(choice, options),
    inquiries: [],
    skipped: [],
  };
  const answer = acrossVersions(
    await runGraph(STEPS, run, options.onEvent),
    library.versions,
    choice,
    options.unreadFiles,
  );
  return { ...answer, question, ...(options.withEvidence && { evidence: evidenceOf(run) }) };
}
