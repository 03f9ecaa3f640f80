import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { excerptOf } from '../../src/core/answers/quote/excerpt.ts';
import type { Excerpt } from '../../src/core/answers/types.ts';
import { readDocument } from '../../src/core/formats/read.ts';
import type { Embedder } from '../../src/core/models/types.ts';
import { checkClaim } from '../../src/core/writing/checks/check.ts';
import type { Flaw } from '../../src/core/writing/checks/flaws.ts';
import { packageRoot } from '../../src/node/folders.ts';

export interface Judged {
  sentence: string;
  /** How it was corrupted, or null if it is faithful. */
  corruption: string | null;
  flaw: Flaw | undefined;
}

async function sectionOf(place: string): Promise<Excerpt> {
  const [file = '', heading] = place.split(' # ');
  const document = await readDocument({ file, bytes: readFileSync(join(packageRoot(), file)) });
  const section = document.sections.findIndex(({ headings }) => headings.at(-1) === heading);
  const clauses = document.clauses.flatMap((clause, index) => (clause.section === section ? [index] : []));
  if (!clauses.length) throw new Error(`There is no section "${place}".`);
  return excerptOf(document, clauses);
}

/**
 * Checks each sentence of a file in sentences/ against its section. A block is `@ FILE # HEADING`, `? QUESTION`,
 * and then lines of `+ FAITHFUL` or `- KIND: CORRUPTED`.
 */
export async function judgeSentences(name: string, embedder: Embedder): Promise<Judged[]> {
  const text = readFileSync(join(packageRoot(), 'eval', 'writing', 'sentences', `${name}.txt`), 'utf8');
  const judged: Judged[] = [];
  for (const block of text.trim().split('\n\n')) {
    const [place = '', question = '', ...lines] = block.split('\n');
    const excerpt = await sectionOf(place.slice(2));
    for (const line of lines) {
      const [, corruption = null, sentence = ''] = /^(?:\+|- (\w+):) (.*)$/.exec(line) ?? [];
      const flaw = await checkClaim(sentence, [excerpt], { question: question.slice(2) }, embedder);
      judged.push({ sentence, corruption, flaw });
    }
  }
  return judged;
}

/** 1 for each of some sentences that was withheld. */
export const withheldAmong = (judged: readonly Judged[], isWanted: (corruption: string | null) => boolean): number[] =>
  judged.filter(({ corruption }) => isWanted(corruption)).map(({ flaw }) => Number(flaw !== undefined));
