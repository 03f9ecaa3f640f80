import { create, insert, search, type Results } from '@orama/orama';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunkText } from '../documents/chunks.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { termsOf } from '../english/words.ts';
import { KeywordIndex } from './keyword-index.ts';

// Some are prefixes of others, which must not match them.
const word = fc.constantFrom('car', 'card', 'cardinal', 'carbon', 'leave', 'hotel', 'hot', '4', '45', 'constructor');
const words = fc.array(word, { minLength: 1, maxLength: 8 }).map((list) => list.join(' '));
const markdown = fc
  .array(fc.tuple(words, words), { minLength: 1, maxLength: 4 })
  .map((sections) => `# Policy\n\n${sections.map(([heading, body]) => `## ${heading}\n\n${body}.`).join('\n\n')}`);

test("scores as Orama's own search does, whatever was added and removed", () => {
  fc.assert(
    fc.property(fc.array(markdown, { minLength: 2, maxLength: 5 }), words, (texts, query) => {
      const [removed, ...kept] = texts.map((text, index) => parseMarkdown(`a:${index}.md`, text));
      const index = new KeywordIndex();
      for (const document of [removed!, ...kept]) index.add(document);
      index.remove(removed!);

      const tokenize = (text: string) => [...new Set(termsOf(text))].map((term) => `${term}$`);
      const tokenizer = { language: 'english', normalizationCache: new Map(), tokenize };
      const stock = create({ schema: { heading: 'string', body: 'string' }, components: { tokenizer } });
      for (const document of kept) {
        document.chunks.forEach((chunk, at) => {
          const { heading, clauses } = chunkText(document, chunk);
          insert(stock, { id: `${document.file} ${at}`, heading, body: `${heading} ${clauses.join(' ')}` });
        });
      }
      const options = { term: query, boost: { heading: 0.3 }, relevance: { k: 1.2, b: 0.4, d: 0.5 }, limit: 100 };
      const { hits } = search(stock, options) as Results<unknown>;

      const found = index.search(query, 100);
      expect(Object.fromEntries(found.map(({ file, chunk, score }) => [`${file} ${chunk}`, score]))).toEqual(
        Object.fromEntries(hits.map(({ id, score }) => [id, expect.closeTo(score, 9)])),
      );
      expect(index.search(query, 2)).toEqual(found.toSorted((a, b) => b.score - a.score).slice(0, 2));
      const { file } = kept[0]!;
      expect(index.search(query, 100, [file])).toEqual(found.filter((hit) => hit.file === file));
    }),
    { seed: 9, numRuns: 60 },
  );
});
