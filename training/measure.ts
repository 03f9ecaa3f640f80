// Asks the held-out blind questions from end to end, prints the figures, and writes each failure out to be read.
import { ask } from '../src/core/answers/ask.ts';
import { toResult } from '../src/core/answers/result.ts';
import { citedExcerpts } from '../src/core/answers/text.ts';
import type { Answer } from '../src/core/answers/types.ts';
import { clauseOf, pathOf } from '../src/core/documents/clause-at.ts';
import { joinHeadings } from '../src/core/documents/heading-path.ts';
import { STRICTNESS_LEVELS } from '../src/core/ranking/confidence.ts';
import { isWithinLimit } from '../eval/judge.ts';
import { blindCollections } from './blind.ts';
import type { Question } from './corpus.ts';
import { shows } from './trials.ts';
import { flags, libraryOf, trainingModels, writeWork } from './workbench.ts';

type Marks = Record<string, boolean>;

function marksOf({ parts }: Question, answer: Answer): Marks {
  const facts = parts.filter((answers) => answers.length);
  const result = toResult(answer);
  const isRefused = answer.status === 'refused';
  if (!facts.length)
    return { refused: isRefused, firm: isRefused && !result.unsure, ...(!isRefused && { misleading: true }) };
  const cited = citedExcerpts(answer);
  const right =
    facts.every((answers) => shows(cited, answers)) && isWithinLimit(facts.length, result.answer, result.citations);
  const isFound = (answers: Question['parts'][number]): boolean =>
    answers.some((one) =>
      answer.passages.some(
        ({ file, span }) =>
          file === one.document.file && span.start <= clauseOf(one).start && clauseOf(one).start < span.end,
      ),
    );
  const leading = cited
    .slice(0, 1)
    .map((excerpt) => ({ ...excerpt, lines: excerpt.lines.filter(({ role }) => role === 'answer') }));
  return {
    found: facts.every(isFound),
    shown: right || (isRefused && facts.every((answers) => shows(answer.closest, answers))),
    right,
    missed: isRefused,
    denied: isRefused && !result.unsure,
    ...(!isRefused && { first: shows(leading, facts.flat()), misleading: !shows(cited, facts.flat()) }),
  };
}

const models = await trainingModels();
const strictness = STRICTNESS_LEVELS.find((level) => level === flags.strictness);
const groups = new Map<string, Marks[]>();
const failures: string[] = [];
for (const { name, documents, questions } of await blindCollections('held-out')) {
  const library = await libraryOf(documents, models.embedder);
  for (const question of questions) {
    const answer = await ask(library, models, question.text, {
      history: question.context ? [question.context] : [],
      strictness,
    });
    const marks = marksOf(question, answer);
    for (const group of ['all', name, `kind: ${question.kind}`])
      groups.set(group, [...(groups.get(group) ?? []), marks]);
    const wanted = question.parts.map(([best]) => best && `${joinHeadings(pathOf(best))}: ${clauseOf(best).plain}`);
    const { parts, citations, closest, answer: shown } = toResult(answer);
    if (!(marks.right ?? marks.refused))
      failures.push(
        JSON.stringify({ name, ...question, marks, wanted, parts, shown, leading: citations[0] ?? closest[0] }),
      );
  }
}

const FIGURES = ['found', 'shown', 'right', 'first', 'missed', 'denied', 'refused', 'firm', 'misleading'];
const rowOf = (all: Marks[]): object => ({
  questions: all.length,
  ...Object.fromEntries(
    FIGURES.map((figure) => {
      const judged = all.filter((marks) => figure in marks);
      return [figure, Math.round((1000 * judged.filter((marks) => marks[figure]).length) / judged.length) / 10];
    }),
  ),
});
console.table(Object.fromEntries([...groups].sort().map(([group, all]) => [group, rowOf(all)])));
writeWork('failures.jsonl', failures);
