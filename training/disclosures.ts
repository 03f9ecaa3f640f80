// Writes the messages that disclosures.py learns from, each cut into the pieces that Proviso itself would judge.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distinctWords, piecesOf } from '../src/core/answers/disclosure.ts';
import { clauseOf, pathOf } from '../src/core/documents/clause-at.ts';
import { EMBEDDER } from '../src/core/models/manifest.ts';
import { blindCollections } from './blind.ts';
import type { Question } from './corpus.ts';
import { DATA, trainingModels, writeWork } from './workbench.ts';

/** Life events are what a disclosure is mistaken for, so all of them are kept. */
const ONE_OTHER_IN = 5;
/** Questions about these may well be disclosures themselves, so they cannot serve as harmless ones. */
const SENSITIVE =
  /harass|bully|discrimin|violen|threat|abus|retaliat|suicid|counsel|safety|weapon|assault|conduct|mental|grievance|complain|hate|stress/i;

const linesOf = (name: string): string[] => readFileSync(join(DATA, name), 'utf8').trim().split('\n');
const written = linesOf('disclosures.txt').map((line) => line.split(' | '));
const disclosing = new Set(linesOf('disclosing-questions.txt'));

function isOrdinary({ text, context, parts }: Question): boolean {
  const subject = [context, text, ...parts.flat().flatMap((at) => [...pathOf(at), clauseOf(at).plain])].join(' ');
  return !disclosing.has(text) && !SENSITIVE.test(subject);
}

const ordinary = (await blindCollections('trained'))
  .flatMap(({ questions }) => questions)
  .filter((question, at) => (question.kind === 'event' || at % ONE_OTHER_IN === 0) && isOrdinary(question))
  .map(({ text }) => ['ordinary', text]);

const { embedder } = await trainingModels();
const lines: string[] = [];
for (const [label, message = ''] of [...written, ...ordinary]) {
  const pieces = [];
  for (const piece of piecesOf(message))
    pieces.push({ words: distinctWords(piece), vector: [...(await embedder.embed(piece))].map((x) => +x.toFixed(4)) });
  lines.push(JSON.stringify({ embedder: EMBEDDER.id, label, pieces }));
}
writeWork('disclosures.jsonl', lines);
