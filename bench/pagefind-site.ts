import { close, createIndex } from 'pagefind';
import type { Document } from '../src/core/documents/types.ts';
import { wordsOf } from '../src/core/english/words.ts';
import type { Files } from '../src/node/site/shell.ts';

/** Pagefind needs every word to match, so it is given the question's longest word that the documents hold. */
export function keywordOf(question: string, documents: readonly Document[]): string {
  const known = new Set(documents.flatMap(({ text }) => wordsOf(text)));
  const words = wordsOf(question).filter((word) => known.has(word));
  return words.sort((a, b) => b.length - a.length)[0] ?? documents[0]?.title ?? '';
}

/** The least that shows results: its search API with no widget, and as many excerpts as Proviso shows. */
function pageFor(keyword: string): string {
  return `<!doctype html><html lang="en"><title>Pagefind</title><link rel="icon" href="data:,"><script type="module">
import { search } from './pagefind.js';
const { results } = await search(${JSON.stringify(keyword)});
const found = await Promise.all(results.slice(0, 4).map((result) => result.data()));
document.body.innerHTML = '<div data-passages>' + found.map(({ excerpt }) => '<p>' + excerpt).join('') + '</div>';
</script>`;
}

/** A page that searches the documents for `keyword` as soon as it opens. */
export async function pagefindSite(documents: readonly Document[], keyword: string): Promise<Files> {
  try {
    const { index, errors } = await createIndex();
    if (!index) throw new Error(`Pagefind could not start: ${errors.join(' ')}`);
    for (const { file, title, text } of documents)
      await index.addCustomRecord({ url: file, content: text, language: 'en', meta: { title } });
    const { files } = await index.getFiles();
    return new Map([
      ...files.map(({ path, content }) => [path, content] as const),
      ['index.html', Buffer.from(pageFor(keyword))],
    ]);
  } finally {
    await close();
  }
}
