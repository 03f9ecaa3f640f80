// Draws one epoch of training groups from what mine.ts found, as the token sequences that Proviso itself would build.
import type { Document } from '../src/core/documents/types.ts';
import { hashOf } from '../src/core/hash.ts';
import { encodePair, type RerankerInput } from '../src/core/models/reranker-input.ts';
import type { Query } from '../src/core/models/types.ts';
import { sigmoid } from '../src/core/models/vectors.ts';
import { loadCollections, readVerdicts, type Collection, type Question } from './corpus.ts';
import { keyOfPair, keyOfQuestion, passageOf, type Mined } from './pairs.ts';
import { flags, readShards, trainingModels, writeWork } from './workbench.ts';

type Scored = Mined['pairs'][number];
/** `labels` has 1 for the clause that best answers, and 0.5 for others that do. */
type Example = RerankerInput & { labels: number[] };

/**
 * How many clauses a passage keeps, one drawn for each group. Cropping saves time, and keeps a passage's length
 * from telling whether it lost its answer. One clause is what a finalist is read as.
 */
const CROPS = [1, 1, 3, 3, Infinity, Infinity];
/** These get an unrelated earlier question, so that the model learns to ignore a context that does not matter. */
const STRAY_CONTEXT_SHARE = 0.12;

let draws = 0;
const random = (): number => Number.parseInt(hashOf(`${flags.seed} ${draws++}`).slice(0, 8), 16) / 2 ** 32;
const pick = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];
/** Time goes to what the last model got wrong, but every pair keeps some chance. */
const isDrawn = (logitOfError: number, floor: number): boolean => random() < floor + 2.5 * sigmoid(logitOfError);

const { tokenize } = await trainingModels();
const verdicts = readVerdicts();
const mined = new Map(readShards<Mined>('mined').map(({ question, pairs }) => [question, pairs]));

function cropped({ clauses }: Document, pair: Scored, answers: number[], size: number): number[] {
  const centre = answers[0] ?? pair.best;
  const from = centre - Math.floor(random() * size);
  const isLeadIn = (index: number): boolean =>
    index === clauses[centre]?.lead || (size > 1 && index < centre && /:$/.test(clauses[index]?.plain ?? ''));
  return pair.clauses.filter(
    (index) => (index >= from && index < from + size) || (size > 1 && answers.includes(index)) || isLeadIn(index),
  );
}

function exampleOf(query: Query, document: Document, pair: Scored, answers: number[], size: number): Example[] {
  const kept = pair.clauses.length > size ? cropped(document, pair, answers, size) : pair.clauses;
  const labels = kept.map((index): number => (index === answers[0] ? 1 : answers.includes(index) ? 0.5 : 0));
  const [input, overflow] = encodePair(tokenize, query, passageOf(document, kept));
  return input && !overflow && kept.length && labels.includes(1) === answers.length > 0 ? [{ ...input, labels }] : [];
}

function strayContext(question: Question, { questions, heldOutFiles }: Collection): string {
  const fromSameFile = random() < 0.6;
  const fits = ({ file, text }: Question): boolean =>
    text.length < 90 && (fromSameFile ? file === question.file : !heldOutFiles.has(file));
  return pick(questions.filter((other) => other !== question && fits(other)))?.text ?? '';
}

function groupOf(question: Question, collection: Collection, isHeldOut: boolean): object[] {
  const documentOf = ({ file }: Scored): Document =>
    collection.documents.find((document) => document.file === file) as Document;
  const [home, ...others] = mined.get(keyOfQuestion(collection.name, question)) ?? [];
  const negatives = others.filter(
    (pair) => verdicts.get(keyOfPair(question, passageOf(documentOf(pair), pair.clauses))) !== 'answers',
  );
  if (!home) return [];
  const isAnswerable = question.answeredBy.length > 0;
  const size = isHeldOut ? Infinity : (pick(CROPS) as number);
  const twins = negatives.filter(
    ({ role, logit }) => role === 'twin' && (isHeldOut || isDrawn(logit, size === 1 ? 0.35 : 0.1)),
  );
  const hardest = negatives
    .filter(({ role }) => role === 'rival')
    .sort((a, b) => b.logit - a.logit)
    .slice(0, 2);
  const rivals = hardest.filter(
    ({ logit }, rank) => isHeldOut || isDrawn(logit - rank, isAnswerable && !rank ? 0.2 : 0.02),
  );
  if (!isHeldOut && !twins.length && !rivals.length && !isDrawn(isAnswerable ? -home.logit : home.logit, 0.45))
    return [];

  const context =
    question.context || (!isHeldOut && random() < STRAY_CONTEXT_SHARE ? strayContext(question, collection) : '');
  const encode = (pair: Scored): Example[] =>
    exampleOf({ text: question.text, context }, documentOf(pair), pair, pair === home ? question.answeredBy : [], size);
  const [first, twinExamples] = [encode(home), twins.flatMap(encode)];
  return first.length
    ? [{ hasTwin: twinExamples.length > 0, examples: [...first, ...twinExamples, ...rivals.flatMap(encode)] }]
    : [];
}

const collections = loadCollections(flags.passages);
for (const [name, isHeldOut] of [
  [`train-${flags.seed}.jsonl`, false],
  ['held-out.jsonl', true],
] as const) {
  const groups = collections.flatMap((collection) =>
    collection.questions
      .filter(({ file }) => collection.heldOutFiles.has(file) === isHeldOut)
      .flatMap((question) => groupOf(question, collection, isHeldOut)),
  );
  writeWork(
    name,
    groups.map((group) => JSON.stringify(group)),
  );
  console.log(`${name}: ${groups.length} groups`);
}
