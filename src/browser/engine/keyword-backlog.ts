import type { Answer } from '../../core/answers/types.ts';
import type { Collection } from '../library/collection.ts';
import type { EnginePatch } from './state.ts';

/** About 25 ms of work, so a question is never kept waiting for long. */
const CHUNKS_A_TURN = 200;
/** In a library up to this size, a question waits rather than do without keywords. */
const CHUNKS_WORTH_WAITING_FOR = 2000;

const BY_MEANING_ALONE =
  'The library was still opening, so it was searched by meaning alone. For an exact word or number, ask again in a few seconds.';

/** Builds the keyword index and the glossary between questions, so that a large library can answer as it opens. */
export class KeywordBacklog {
  constructor(
    private readonly collection: Collection,
    private readonly tell: (patch: EnginePatch) => void,
  ) {
    collection.shelf.library.deferWords();
  }

  async prepare(): Promise<void> {
    const { turns, shelf } = this.collection;
    while (await turns.run(() => shelf.library.catchUp(CHUNKS_A_TURN)))
      await new Promise((resolve) => setTimeout(resolve));
    await turns.run(() => shelf.library.glossary);
    this.tell({ hasKeywords: true });
  }

  /** Call it in the question's turn. */
  async answering(ask: () => Promise<Answer>): Promise<Answer> {
    const { library, lacksVectors } = this.collection.shelf;
    const mustWait = lacksVectors || library.chunkCount <= CHUNKS_WORTH_WAITING_FOR;
    const isBehind = library.catchUp(mustWait ? Infinity : 0);
    const answer = await ask();
    return isBehind && answer.passages.length ? { ...answer, notes: [...answer.notes, BY_MEANING_ALONE] } : answer;
  }
}
