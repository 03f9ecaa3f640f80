// Writes the messages that disclosures.py learns from, each cut into the pieces that Proviso itself would judge.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distinctWords, piecesOf } from '../src/core/answers/disclosure.ts';
import { loadCollections } from './corpus.ts';
import { DATA, flags, trainingModels, writeWork } from './workbench.ts';

const ONE_ORDINARY_IN = 3;
/** Questions about these may well be disclosures themselves, so they cannot serve as harmless ones. */
const SENSITIVE =
  /harass|bully|discrimin|violen|threat|abus|retaliat|suicid|counsel|safe|weapon|assault|conduct|mental|grievance|complain|injur|hate|stress|emergenc/i;

const written = readFileSync(join(DATA, 'disclosures.txt'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' | '));
const ordinary = loadCollections(flags.passages).flatMap(({ documents, questions }) =>
  questions.flatMap(({ file, near, text, context }, index) => {
    const document = documents.find((candidate) => candidate.file === file);
    const clause = document?.clauses[near];
    const subject = [file, context, text, clause?.plain, document?.sections[clause?.section ?? 0]?.headings].join(' ');
    return (index % ONE_ORDINARY_IN && !context) || SENSITIVE.test(subject) ? [] : [['ordinary', text]];
  }),
);

const { embedder } = await trainingModels();
const lines: string[] = [];
for (const [label, message = ''] of [...written, ...ordinary]) {
  const pieces = [];
  for (const piece of piecesOf(message))
    pieces.push({ words: distinctWords(piece), vector: [...(await embedder.embed(piece))].map((x) => +x.toFixed(4)) });
  lines.push(JSON.stringify({ label, pieces }));
}
writeWork('disclosures.jsonl', lines);
