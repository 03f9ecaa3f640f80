// Finds each question's negatives with the real search, scores them, and lists those that look mislabelled.
import type { Document } from '../src/core/documents/types.ts';
import type { Library } from '../src/core/library/library.ts';
import { hybridSearch } from '../src/core/retrieval/search.ts';
import { loadCollections, readVerdicts, type Question } from './corpus.ts';
import { clausesOfChunk, keyOfPair, keyOfQuestion, passageOf, type Mined, type Pair } from './pairs.ts';
import { flags, libraryOf, ownShare, trainingModels, writeShard, writeWork } from './workbench.ts';

const RIVALS = { answerable: Number(flags.rivals), miss: Math.ceil(Number(flags.rivals) / 2) };
/** A negative that scores this high is worth a second opinion. */
const DOUBTFUL_LOGIT = 0.3;

const models = await trainingModels();

async function pairsOf(question: Question, library: Library, files: string[]): Promise<Pair[]> {
  const { file, answeredBy, near, kind, context, text } = question;
  const document = library.get(file)?.document as Document;
  const homeChunk = document.chunks.findIndex(({ from, to }) => from <= near && near < to);
  const home = clausesOfChunk(document, homeChunk);
  const twin = home.filter((index) => !answeredBy.includes(index));
  // Without its best clause, a section still answers a broad question in part.
  const hasTwin = answeredBy.length > 0 && twin.length > 0 && kind !== 'broad' && kind !== 'search';
  const answers = passageOf(document, answeredBy).clauses;
  const found = await hybridSearch(library, models.embedder, [`${context} ${text}`.trim()], { files });
  const rivals = found
    .slice(0, 12)
    .filter(({ entry, chunk }) => entry.document !== document || chunk !== homeChunk)
    .map(({ entry, chunk }) => ({ from: entry.document, clauses: clausesOfChunk(entry.document, chunk) }))
    .filter(({ from, clauses }) => !passageOf(from, clauses).clauses.some((clause) => answers.includes(clause)))
    .slice(0, answeredBy.length ? RIVALS.answerable : RIVALS.miss);
  return [
    { role: 'home', file, clauses: home },
    ...(hasTwin ? [{ role: 'twin' as const, file, clauses: twin }] : []),
    ...rivals.map(({ from, clauses }) => ({ role: 'rival' as const, file: from.file, clauses })),
  ];
}

const verdicts = readVerdicts();
const mined: Mined[] = [];
const doubts: string[] = [];
for (const { name, documents, questions, heldOutFiles } of loadCollections(flags.passages)) {
  const library = await libraryOf(documents, models.embedder);
  const allFiles = documents.map(({ file }) => file);
  const trainingFiles = allFiles.filter((file) => !heldOutFiles.has(file));
  for (const question of ownShare(questions)) {
    const pairs: Mined['pairs'] = [];
    for (const pair of await pairsOf(question, library, heldOutFiles.has(question.file) ? allFiles : trainingFiles)) {
      const passage = passageOf(library.get(pair.file)?.document as Document, pair.clauses);
      const { logit, clauseLogits } = await models.reranker.read(question, passage);
      const best = clauseLogits.indexOf(Math.max(...clauseLogits));
      pairs.push({ ...pair, logit, best: pair.clauses[best] ?? 0 });
      const key = keyOfPair(question, passage);
      if (pair.role === 'home' || logit < DOUBTFUL_LOGIT || verdicts.has(key)) continue;
      const shown = passage.clauses.filter((_, index) => Math.abs(index - best) <= 1).join(' ');
      doubts.push(
        JSON.stringify({
          key,
          logit,
          role: pair.role,
          context: question.context,
          question: question.text,
          heading: passage.heading,
          shown,
        }),
      );
    }
    mined.push({ question: keyOfQuestion(name, question), pairs });
  }
  console.log(`${name}: ${mined.length} questions so far, ${doubts.length} doubtful negatives`);
  writeShard('mined', mined);
  writeWork(`doubts-${flags.shard.split('/')[0]}.jsonl`, doubts);
}
