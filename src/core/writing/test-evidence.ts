// For tests: evidence made from a few lines of Markdown.
import { excerptOf, withNeeds } from '../answers/quote/excerpt.ts';
import type { Excerpt } from '../answers/types.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import type { Embedder } from '../models/types.ts';

export function excerptFrom(body: string, file = 'rules.md'): Excerpt {
  const document = parseMarkdown(file, `# Staff Rules\n\n${body}\n`);
  return withNeeds(excerptOf(document, [...document.clauses.keys()], 0), document);
}

/** To it, no two words are alike. */
export const blindEmbedder: Embedder = { embed: async () => new Float32Array(384) };
