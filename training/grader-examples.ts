// Draws one epoch of the grader's training groups, as the token sequences that Proviso itself would build.
// A group is a question with the passage that answers it, if one does, and with what the search confuses it with.
import { literalPart, planQuestion } from '../src/core/answers/plan/plan.ts';
import { chunkText } from '../src/core/documents/chunks.ts';
import {
  chunkIndexOf,
  clauseText,
  embeddedClause,
  isSameClause,
  type ClauseAt,
} from '../src/core/documents/clause-at.ts';
import type { Chunk, Document } from '../src/core/documents/types.ts';
import { hashOf } from '../src/core/hash.ts';
import type { Library } from '../src/core/library/library.ts';
import { encodePair, type RerankerInput } from '../src/core/models/reranker-input.ts';
import type { Query } from '../src/core/models/types.ts';
import { dot } from '../src/core/models/vectors.ts';
import { search } from '../src/core/ranking/search.ts';
import { blindCollections } from './blind.ts';
import { BROAD_KINDS, readVerdicts, sightedCollections, type Collection, type Question } from './corpus.ts';
import { remarks } from './remarks.ts';
import { flags, libraryOf, trainingModels, writeWork } from './workbench.ts';

/** `labels` has 1 for the clause that best answers, and 0.5 for others that do. */
type Example = RerankerInput & { labels: number[] };
/** Some clauses of one chunk. */
type Stretch = ClauseAt[];

/**
 * How many clauses a passage keeps, one drawn for each group. Cropping saves time, and keeps a passage's length
 * from telling whether it lost its answer. One clause is what a finalist is read as.
 */
const CROPS = [1, 1, 1, 3, 3, Infinity, Infinity, Infinity];
const SEARCH_DEPTH = 9;
/** Sighted questions teach small differences, and are replayed so that those are not forgotten. */
const SHARES = {
  blind: { kept: 1, withRemark: 0.1, withTwin: 0.3, rivals: 2 },
  sighted: { kept: 0.3, withRemark: 0.35, withTwin: 0.8, rivals: 1 },
};
/** These get an unrelated earlier question, so that the model learns to ignore a context that does not matter. */
const STRAY_CONTEXT_SHARE = 0.05;
const HELD_OUT_KEPT = 0.25;

let draws = 0;
const random = (): number => Number.parseInt(hashOf(`${flags.seed} ${draws++}`).slice(0, 8), 16) / 2 ** 32;
const pick = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];

const { tokenize, embedder } = await trainingModels();
const verdicts = readVerdicts();
const REMARKS = remarks('trained');

function stretchOf(document: Document, chunk: number): Stretch {
  return chunkText(document, document.chunks[chunk] as Chunk).indexes.map((index) => ({ document, index }));
}

const plainOf = ({ document, index }: ClauseAt): string => document.clauses[index]?.plain ?? '';

async function nearestOf(stretch: Stretch, asked: Float32Array): Promise<ClauseAt> {
  const cosines: number[] = [];
  for (const clause of stretch) cosines.push(dot(asked, await embedder.embed(embeddedClause(clause))));
  return stretch[cosines.indexOf(Math.max(...cosines))] as ClauseAt;
}

function cropped(stretch: Stretch, centre: ClauseAt, size: number): Stretch {
  const withLead = clauseText(centre).indexes;
  const from = centre.index - Math.floor(random() * size);
  return stretch.filter(({ index }) => withLead.includes(index) || (index >= from && index < from + size));
}

/** The search's other results, the first always and the rest by chance. */
async function rivalsOf(
  question: Question,
  wording: string,
  answers: ClauseAt[],
  library: Library,
): Promise<Stretch[]> {
  const files = library.documents.map(({ file }) => file);
  const found = await search(literalPart(wording), library, embedder, { files });
  const answering = answers.map(plainOf);
  const isJudgedToAnswer = (stretch: Stretch): boolean =>
    verdicts.get(hashOf(`${question.text} ${stretch.map(plainOf).join(' ')}`).slice(0, 8)) === 'answers';
  return found
    .slice(0, SEARCH_DEPTH)
    .map(({ entry, chunk }) => stretchOf(entry.document, chunk))
    .filter((stretch) => !stretch.some((clause) => answering.includes(plainOf(clause))) && !isJudgedToAnswer(stretch))
    .map((stretch, rank) => ({ stretch, order: (rank + 0.3) * random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ stretch }) => stretch);
}

/** What the grader would be given for each labelled part. */
function queriesOf({ text, context, parts }: Question, { documents, glossary }: Library): Query[] {
  const planned = planQuestion({ question: text, history: [], documents, glossary, tokenize, without: [] }).parts;
  if (planned.length !== parts.length) return parts.length > 1 ? [] : [{ text, context }];
  return planned.map(({ query }) => ({ text: query.text, context: context || query.context }));
}

function withDistractions({ text, context }: Query, remarkShare: number, { questions }: Collection): Query {
  const remark = random() < remarkShare ? (pick(REMARKS) ?? '') : '';
  const stray = !context && random() < STRAY_CONTEXT_SHARE ? (pick(questions)?.text ?? '') : '';
  const isClosing = random() < 0.2 && remark.endsWith('.');
  return { text: (isClosing ? `${text} ${remark}` : `${remark} ${text}`).trim(), context: context || stray };
}

async function groupsOf(
  question: Question,
  collection: Collection,
  library: Library,
  isHeldOut: boolean,
): Promise<{ examples: Example[] }[]> {
  const shares = SHARES[question.near ? 'sighted' : 'blind'];
  if (random() >= (isHeldOut ? HELD_OUT_KEPT : shares.kept)) return [];
  const groups: { examples: Example[] }[] = [];
  for (const [part, plainQuery] of queriesOf(question, library).entries()) {
    const answers = question.parts[part] ?? [];
    const wording = `${plainQuery.context} ${plainQuery.text}`.trim();
    const query = isHeldOut ? plainQuery : withDistractions(plainQuery, shares.withRemark, collection);
    const size = isHeldOut ? Infinity : (pick(CROPS) as number);
    const isAnswer = (clause: ClauseAt): boolean => answers.some((answer) => isSameClause(answer, clause));
    const exampleOf = async (whole: Stretch): Promise<Example[]> => {
      if (!whole.length) return [];
      const best = answers.find((answer) => whole.some((clause) => isSameClause(answer, clause)));
      const kept =
        whole.length > size
          ? cropped(whole, best ?? (await nearestOf(whole, await embedder.embed(wording))), size)
          : whole;
      const labels = kept.map((clause): number =>
        best && isSameClause(clause, best) ? 1 : isAnswer(clause) ? 0.5 : 0,
      );
      const { heading } = clauseText(kept.at(-1) as ClauseAt);
      const [input, overflow] = encodePair(tokenize, query, { heading, clauses: kept.map(plainOf) });
      return input && !overflow ? [{ ...input, labels }] : [];
    };
    const centre = answers[0] ?? question.near;
    const home = centre ? stretchOf(centre.document, chunkIndexOf(centre.document, centre.index)) : [];
    const examples = await exampleOf(home);
    if (answers.length && !examples[0]?.labels.includes(1)) continue;
    const mayHaveTwin = answers.length && !isHeldOut && !BROAD_KINDS.includes(question.kind);
    const twin = mayHaveTwin && (size === 1 || random() < shares.withTwin) ? home.filter((one) => !isAnswer(one)) : [];
    const isHome = (stretch: Stretch): boolean => stretch.every((one) => home.some((own) => isSameClause(one, own)));
    const rivals = (await rivalsOf(question, wording, answers, library)).filter((stretch) => !isHome(stretch));
    // Single clauses are cheap to read.
    const count = isHeldOut
      ? 3
      : shares.rivals + Number(size === 1) - Number(Boolean(question.near && !answers.length));
    for (const stretch of [twin, ...rivals.slice(0, count)]) examples.push(...(await exampleOf(stretch)));
    if (examples.length) groups.push({ examples });
  }
  return groups;
}

for (const [name, collections] of [
  [`grader-${flags.seed}.jsonl`, [...(await blindCollections('trained')), ...sightedCollections('trained')]],
  ['grader-held-out.jsonl', await blindCollections('held-out')],
] as const) {
  const lines: string[] = [];
  for (const collection of collections) {
    const library = await libraryOf(collection.documents, embedder);
    for (const question of collection.questions) {
      const groups = await groupsOf(question, collection, library, name.includes('held-out'));
      lines.push(...groups.map((group) => JSON.stringify(group)));
    }
  }
  writeWork(name, lines);
  console.log(`${name}: ${lines.length} groups`);
}
