// Models that go by shared words alone, so that a test of the pipeline's logic knows what they will say.
import { parseMarkdown } from '../../src/core/formats/build-document.ts';
import { termsOf } from '../../src/core/english/words.ts';
import { embedDocument } from '../../src/core/library/entry.ts';
import { Library } from '../../src/core/library/library.ts';
import type { Models } from '../../src/core/models/types.ts';
import { DIMENSIONS, normalise } from '../../src/core/models/vectors.ts';

const slotOf = (term: string): number =>
  [...term].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % DIMENSIONS, 7);

/** High when the text holds all of the question's terms, and low when it lacks a third or more. */
function logitOf(question: string, text: string): number {
  const [asked, held] = [termsOf(question), new Set(termsOf(text))];
  return (30 * asked.filter((term) => held.has(term)).length) / (asked.length || 1) - 24;
}

export const fakeModels: Models = {
  tokenize: (text) => termsOf(text).map(slotOf),
  embedder: {
    async embed(text) {
      const vector = new Float32Array(DIMENSIONS);
      for (const term of termsOf(text)) vector[slotOf(term)] = 1;
      return normalise(vector);
    },
  },
  reranker: {
    async read({ text }, { heading, clauses }) {
      const clauseLogits = clauses.map((clause) => logitOf(text, `${heading} ${clause}`));
      return { logit: Math.max(...clauseLogits), clauseLogits };
    },
  },
};

export async function fakeLibrary(files: Record<string, string>): Promise<Library> {
  const library = new Library();
  for (const [file, text] of Object.entries(files))
    library.set(await embedDocument(parseMarkdown(file, text), fakeModels.embedder));
  return library;
}
