import { ProvisoError, throwIfCancelled, toFailure, type Failure } from '../errors.ts';
import type { Library } from '../library/library.ts';
import { LIMITS } from '../limits.ts';
import type { Embedder, Models } from '../models/types.ts';
import { rank } from '../ranking/read.ts';
import { search } from '../ranking/search.ts';
import type { Candidate, Inquiry, Ranking } from '../ranking/types.ts';
import { grade, withoutBorrowedAnswers } from './grade.ts';
import { FIRST_STEP, GRAPH, walk } from './graph.ts';
import type { AskOptions } from './options.ts';
import { quote, refuse, reply, unchecked } from './outcomes.ts';
import { passagesOf } from './passages.ts';
import { withPinnedNotes, withPinnedParts } from './pinned.ts';
import type { Part } from './plan/plan.ts';
import type { Answer } from './types.ts';
import { understand } from './understand.ts';

export function checkQuestion(question: string): void {
  if (!question.trim()) throw new ProvisoError('usage', 'The question is empty.', 'Type a question.');
  if (question.length <= LIMITS.questionCharacters) return;
  const limit = LIMITS.questionCharacters.toLocaleString('en');
  throw new ProvisoError('limit', `The question is over the limit of ${limit} characters.`, 'Shorten it.');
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

/** What the search found for one reading of a part. */
interface Found {
  part: Part;
  inquiry: Inquiry;
  candidates: Candidate[];
}

async function retrieve(
  parts: Part[],
  files: string[],
  library: Library,
  models: Models,
  options: AskOptions,
): Promise<Found[]> {
  const useKeywords = !options.without?.includes('keywords');
  const found: Found[] = [];
  for (const part of parts) {
    for (const inquiry of part.alternative ? [part, part.alternative] : [part])
      found.push({
        part,
        inquiry,
        candidates: await search(inquiry, library, models.embedder, { files, useKeywords }),
      });
  }
  options.onEvent?.({ type: 'passages', passages: passagesOf(found.map(({ candidates }) => candidates)) });
  return found;
}

async function rerank(
  found: Found[],
  models: Models,
  { without = [], signal }: AskOptions,
): Promise<(Ranking & { part: Part })[] | Failure> {
  const ranked = [];
  try {
    for (const { part, inquiry, candidates } of found) {
      const chosen = without.includes('reranking') ? candidates.slice(0, 1) : candidates;
      ranked.push({
        part,
        ...(await rank(inquiry, chosen, models, { rereads: !without.includes('rereading'), signal })),
      });
    }
    return ranked;
  } catch (error) {
    throwIfCancelled(signal);
    return toFailure(error);
  }
}

/** Answers a question from a library, or refuses. The library must not change until it has finished. */
export async function ask(
  library: Library,
  given: Models,
  question: string,
  options: AskOptions = {},
): Promise<Answer> {
  checkQuestion(question);
  const models = { ...given, embedder: embeddingOnce(given.embedder) };
  const step = walk(GRAPH, FIRST_STEP, options.onEvent);

  const request = await step('plan', async () =>
    withPinnedParts(await understand(question, library, models, options), library, models.embedder, options),
  );
  if (!request.parts.length) return step('reply', () => reply(request, library, options));

  const parts = request.help ? [request.help.part, ...request.parts] : request.parts;
  const files = request.documents.map(({ file }) => file);
  const found = await step('retrieve', () => retrieve(parts, files, library, models, options));

  const ranked = await step('rerank', () => rerank(found, models, options));
  if (!Array.isArray(ranked)) {
    const results = found.map(({ candidates }) => candidates);
    return step('unchecked', () => unchecked(request, results, ranked, library, options));
  }

  const verdicts = await step('grade', () =>
    withoutBorrowedAnswers(
      parts.map((part) =>
        grade(
          part,
          ranked.filter((ranking) => ranking.part === part),
          // Someone in trouble loses more by a missing clause on where to turn than by a needless one.
          part === request.help?.part ? 'lenient' : options.strictness,
        ),
      ),
    ),
  );
  return verdicts.some(({ outcome }) => outcome === 'answered')
    ? step('quote', () => withPinnedNotes(quote(request, verdicts, library, options), request))
    : step('refuse', () => refuse(request, verdicts, library, options));
}
