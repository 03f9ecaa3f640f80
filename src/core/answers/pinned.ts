// The parts of a message that the publisher or the user has tied to a clause.
import { chunkIndexOf, clauseOf } from '../documents/clause-at.ts';
import type { Document } from '../documents/types.ts';
import { termsOf, wordsOf } from '../english/words.ts';
import type { Library } from '../library/library.ts';
import { EMBEDDER } from '../models/manifest.ts';
import type { Embedder } from '../models/types.ts';
import { dot } from '../models/vectors.ts';
import { leaderOf, type Pinned } from '../pins/locate.ts';
import type { Pin } from '../pins/pin.ts';
import { rewordingFinder, type RewordingFinder } from '../pins/rewording.ts';
import { spotOf } from '../pins/standing.ts';
import type { Choice, Ranking } from '../ranking/types.ts';
import type { AskOptions } from './options.ts';
import { literalPart, type Part } from './plan/plan.ts';
import type { Answer } from './types.ts';
import type { Request } from './understand.ts';

/** With no more terms than this, a follow-up means what its thread makes of it, whatever its words. */
const MAX_FOLLOW_UP_TERMS = 2;

/** The vectors of each library's pinned questions. */
const vectors = new WeakMap<Library, Map<string, Float32Array>>();

/** The user's own come first, and so win a tie. */
function pinnedQuestions(library: Library, documents: readonly Document[], options: AskOptions): Pinned[] {
  const files = new Set(documents.map(({ file }) => file));
  const located = (pins: readonly Pin[] = [], by: Pinned['by']): Pinned[] =>
    pins.flatMap((pin) => {
      const spot = spotOf(pin, library.versions, ({ file }) => files.has(file));
      // The page pins whole clauses, so one that is now only part of a clause has changed.
      return spot && (spot.isWhole || by === 'publisher')
        ? pin.questions.map((question) => ({ spot, by, question }))
        : [];
    });
  return [...located(options.ownPins, 'user'), ...located(options.pins, 'publisher')];
}

/**
 * Finds the pinned question that a question rewords. A rewording leads to the pinned clause or, since pins mend the
 * search's mistakes, to wherever the pinned question itself leads. A look-alike leads to a passage of its own.
 */
export function pinFinder(
  all: readonly Pinned[],
  library: Library,
  files: readonly string[],
  embedder: Embedder,
): RewordingFinder {
  const known = vectors.get(library) ?? new Map<string, Float32Array>();
  vectors.set(library, known);
  const accepts = (at: number, kept: Float32Array, asked: Float32Array): boolean => {
    const { document, index } = leaderOf((all[at] as Pinned).spot);
    const [[nearest], [led]] = [library.searchVectors(asked, 1, files), library.searchVectors(kept, 1, files)];
    const entry = library.get(document.file);
    if (!nearest || !led || !entry) return true;
    const cosine = Math.max(
      dot(asked, entry.vectors, chunkIndexOf(document, index)),
      dot(asked, led.entry.vectors, led.chunk),
    );
    return nearest.score - cosine <= EMBEDDER.cosines.nearerElsewhere;
  };
  return rewordingFinder(
    all.map(({ question }) => question),
    embedder,
    { known, accepts },
  );
}

/** Only the clause's own section is then searched and read. */
function pinnedTo(part: Part, pinned: Pinned): Part {
  const { document } = pinned.spot;
  const place = { document, sections: [clauseOf(leaderOf(pinned.spot)).section], isAddress: true };
  return { ...part, pinned, places: [place], shape: 'fact', alternative: undefined };
}

const leansOnEarlier = ({ query, alternative }: Part): boolean => query.context !== '' && !alternative;

/** The request, with each part that rewords a pinned question tied to its clause. */
export async function withPinnedParts(
  request: Request,
  library: Library,
  embedder: Embedder,
  options: AskOptions,
): Promise<Request> {
  const all = request.parts.length ? pinnedQuestions(library, request.documents, options) : [];
  if (!all.length) return request;

  const message = request.question.trim();
  const words = wordsOf(message).join(' ');
  const isFollowUp = request.parts.every(leansOnEarlier) && termsOf(message).length <= MAX_FOLLOW_UP_TERMS;
  const same = isFollowUp ? undefined : all.find(({ question }) => wordsOf(question).join(' ') === words);
  if (same) return { ...request, parts: [pinnedTo(literalPart(message), same)], skipped: [] };

  const files = request.documents.map(({ file }) => file);
  const find = pinFinder(all, library, files, embedder);
  const parts: Part[] = [];
  for (const part of request.parts) {
    const found = leansOnEarlier(part) ? undefined : await find(part.query.text);
    const pinned = found && all[found.index];
    parts.push(pinned ? pinnedTo(part, pinned) : part);
  }
  return { ...request, parts };
}

/** A pinned part's only choices, so that it is quoted with what it needs and with nothing that the ranking would add. */
export function pinnedChoices({ pinned }: Part, { chunks }: Ranking): Choice[] {
  const read = chunks.filter((chunk) => 'logit' in chunk);
  return (pinned?.spot.clauses ?? []).flatMap((index) => {
    const evidence = read.find(({ clauses }) => clauses.includes(index)) ?? read[0];
    return evidence ? { document: evidence.entry.document, index, evidence, features: {}, share: 1 } : [];
  });
}

/** Each note names the pinned question, so that the asker can see whether it is theirs. */
export function withPinnedNotes(answer: Answer, { parts }: Request): Answer {
  const notes = parts
    .flatMap(({ pinned }) => pinned ?? [])
    .map(({ by, question }) => `Chosen by ${by === 'user' ? 'you' : 'the publisher'} as the answer to “${question}”`);
  return { ...answer, notes: [...new Set(notes), ...answer.notes] };
}
