// The questions that were written before the documents were read, and labelled afterwards.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ClauseAt } from '../src/core/documents/clause-at.ts';
import { wordsOf } from '../src/core/english/words.ts';
import { hashOf } from '../src/core/hash.ts';
import { readDocuments } from '../src/node/collection.ts';
import type { Collection, Question, Split } from './corpus.ts';
import { DATA, flags } from './workbench.ts';

/** A label names its clause by a hash, so that it holds none of a handbook's text and outlives a change of numbering. */
export const labelOf = (file: string, plain: string): string =>
  hashOf(`${file} ${wordsOf(plain).join(' ')}`).slice(0, 7);

async function collectionOf(path: string, folder: string): Promise<Collection> {
  const documents = await readDocuments(folder, () => {});
  const clauses = new Map<string, ClauseAt[]>();
  for (const document of documents) {
    document.clauses.forEach(({ plain }, index) => {
      const label = labelOf(document.file, plain);
      clauses.set(label, [...(clauses.get(label) ?? []), { document, index }]);
    });
  }
  const lines = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .filter((_, at) => at % Number(flags['one-in']) === Number(flags.offset));
  const questions = lines.flatMap((line): Question[] => {
    const [kind = '', where = '', question = ''] = line.split(' | ');
    const [text = '', context = ''] = question.split(' >> ').reverse();
    const labels = where.split(' / ').map((part) => (part === '-' ? [] : part.split(' ')));
    if (labels.some(([best]) => best && !clauses.has(best))) return [];
    return [{ kind, text, context, parts: labels.map((part) => part.flatMap((label) => clauses.get(label) ?? [])) }];
  });
  if (questions.length < lines.length)
    console.warn(
      `${path}: the best clause of ${lines.length - questions.length} questions is no longer read as it was.`,
    );
  return { name: basename(path, '.txt'), documents, questions };
}

export async function blindCollections(split: Split): Promise<Collection[]> {
  const collections: Collection[] = [];
  for (const file of readdirSync(join(DATA, 'blind', split))) {
    const folder = [join(DATA, 'collections'), flags.handbooks ?? '']
      .map((parent) => join(parent, basename(file, '.txt'), 'docs'))
      .find(existsSync);
    if (folder) collections.push(await collectionOf(join(DATA, 'blind', split, file), folder));
  }
  return collections;
}
