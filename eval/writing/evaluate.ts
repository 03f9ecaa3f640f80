// The part of `npm run eval` that needs a language model. docs/writing.md explains its flags and figures.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChatModel } from '../../src/core/writing/chat.ts';
import { usageError } from '../../src/node/cli/command.ts';
import { print, printJson, showProgress, warn } from '../../src/node/cli/terminal.ts';
import { packageRoot } from '../../src/node/folders.ts';
import type { Policies } from '../../src/node/open.ts';
import { LLM_FLAGS, writerOf } from '../../src/node/writer/writer.ts';
import { judge } from '../judge.ts';
import type { Question } from '../questions.ts';
import { estimate, summarise, tableOf, type Estimate } from '../summary.ts';
import { draftQuestions } from './draft-questions.ts';
import { judgeProse } from './judged-marks.ts';
import { markProse, type ProseMarks } from './prose-marks.ts';
import { generate, QUOTES_ONLY, readWrittenAnswers, type WrittenAnswer } from './written-answers.ts';

export const WRITING_FLAGS = {
  ...LLM_FLAGS,
  judge: { type: 'string' },
  'judge-model': { type: 'string' },
  rescore: { type: 'string' },
  draft: { type: 'string' },
} as const;

type Flags = Partial<Record<keyof typeof WRITING_FLAGS | 'out', string> & Record<'json' | 'check' | 'record', boolean>>;

export interface Exam {
  policies: Pick<Policies, 'library' | 'models' | 'ask'>;
  questions: readonly Question[];
  /** Resolves a path that the user gave. */
  given: (path: string) => string;
}

/** Whether the flags ask for this part. Throws if they do not go together. */
export function wantsWriting(flags: Flags): boolean {
  if (!Object.keys(WRITING_FLAGS).some((name) => name in flags)) return false;
  if (Boolean(flags.llm) === Boolean(flags.rescore)) throw usageError('Give either --llm or --rescore.');
  if (flags.check || flags.record) throw usageError('--check and --record are for quoted answers only.');
  if (flags['judge-model'] && !flags.judge) throw usageError('--judge-model needs --judge.');
  if (flags.draft !== undefined && !(flags.llm && /^[1-9]\d*$/.test(flags.draft)))
    throw usageError('--draft needs a number of questions, and --llm.');
  return true;
}

async function printDrafts(model: ChatModel, flags: Flags, { policies, given }: Exam): Promise<number> {
  let drafted = 0;
  for await (const question of draftQuestions(policies.library.documents, model, Number(flags.draft))) {
    if (flags.out) writeFileSync(given(flags.out), `${JSON.stringify(question)}\n`, { flag: drafted ? 'a' : 'w' });
    else printJson(question);
    drafted++;
  }
  warn(`Drafted ${drafted} of ${flags.draft} questions. They are model-labelled: read them before you rely on them.`);
  return drafted ? 0 : 1;
}

async function proseSummary(
  answers: WrittenAnswer[],
  { models }: Exam['policies'],
  judgeModel?: ChatModel,
): Promise<Record<string, Estimate>> {
  const all: ProseMarks = {};
  for (const [done, answer] of answers.entries()) {
    const marks = { ...markProse(answer), ...(judgeModel && (await judgeProse(answer, judgeModel, models.embedder))) };
    for (const [figure, observations] of Object.entries(marks)) (all[figure] ??= []).push(...observations);
    if (judgeModel) showProgress('Judging answers', done + 1, answers.length);
  }
  return Object.fromEntries(
    Object.entries(all).flatMap(([figure, observations]) =>
      observations.length ? [[figure, estimate(observations)]] : [],
    ),
  );
}

/** Gives the exit status. */
export async function evaluateWriting(flags: Flags, exam: Exam): Promise<number> {
  const { policies, questions, given } = exam;
  const model = writerOf(flags, warn);
  const judgeModel = writerOf({ llm: flags.judge, 'llm-model': flags['judge-model'] }, warn);
  if (model && flags.draft) return printDrafts(model, flags, exam);

  const path = flags.out ? given(flags.out) : join(packageRoot(), 'build', 'written-answers.jsonl');
  const answers = model
    ? await generate(questions, policies, model, path)
    : readWrittenAnswers(given(flags.rescore ?? ''));
  if (model) warn(`Saved the answers in ${path}. Score them again with --rescore.`);

  const textOf = (file: string): string | undefined => policies.library.get(file)?.document.text;
  const overall: Record<string, ReturnType<typeof summarise>> = {};
  const prose: Record<string, Record<string, Estimate>> = {};
  for (const variant of new Set(answers.map((answer) => answer.variant))) {
    const own = answers.filter((answer) => answer.variant === variant);
    overall[variant] = summarise(own.map(({ question, result }) => judge(question, result, textOf)));
    if (variant !== QUOTES_ONLY) prose[variant] = await proseSummary(own, policies, judgeModel);
  }
  const figures = [...new Set(Object.values(prose).flatMap(Object.keys))];
  if (flags.json) printJson({ answers: overall, prose });
  else print(`${tableOf(overall)}\n\n${tableOf(prose, figures)}`);
  return 0;
}
