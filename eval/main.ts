import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ask } from '../src/core/answers/ask.ts';
import { STRICTNESS_LEVELS } from '../src/core/ranking/confidence.ts';
import { STAGES, type AskOptions } from '../src/core/answers/options.ts';
import { describeFailure, toFailure } from '../src/core/errors.ts';
import { parseFlags, usageError } from '../src/node/cli/command.ts';
import { print, printJson, showProgress, warn } from '../src/node/cli/terminal.ts';
import { open } from '../src/node/open.ts';
import { naiveBaseline } from './baseline.ts';
import { readQuestions } from './questions.ts';
import { remembering } from './remembering.ts';
import { askAll, pipeline, type Row } from './exam.ts';
import { clearDrops, summarise, tableOf, type Summary } from './summary.ts';
import { evaluateWriting, wantsWriting, WRITING_FLAGS } from './writing/evaluate.ts';

const SAMPLES = join(import.meta.dirname, '..', 'data');
const SAMPLE_SETS = ['blind', 'easy', 'hard', 'unanswerable'].map((name) =>
  join(import.meta.dirname, 'questions', `${name}.jsonl`),
);
const RECORDED = join(import.meta.dirname, 'recorded.json');
/** A day on which the samples have a superseded, a current and a future version. */
const SAMPLES_AS_OF = '2026-12-01';

const summaryOf = (rows: readonly Row[]): Summary => summarise(rows.map(({ marks }) => marks));

function summariesBy(rows: readonly Row[], label: string, keyOf: (row: Row) => string | null): Record<string, Summary> {
  const keys = [...new Set(rows.flatMap((row) => keyOf(row) ?? []))].sort();
  return Object.fromEntries(
    keys.map((key) => [`${label}: ${key}`, summaryOf(rows.filter((row) => keyOf(row) === key))]),
  );
}

async function main(args: string[]): Promise<number> {
  const { values: flags } = parseFlags(args, {
    docs: { type: 'string' },
    questions: { type: 'string', multiple: true },
    ablate: { type: 'boolean' },
    json: { type: 'boolean' },
    out: { type: 'string' },
    check: { type: 'boolean' },
    record: { type: 'boolean' },
    ...WRITING_FLAGS,
  });
  const isOfWriting = wantsWriting(flags);
  const needsQuestions = !flags.draft && !flags.rescore;
  if (needsQuestions && Boolean(flags.docs) !== Boolean(flags.questions))
    throw usageError('--docs and --questions go together.');
  if (flags.docs && (flags.check || flags.record)) throw usageError('--check and --record are for the samples only.');
  const given = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);
  const questions = (flags.questions?.map(given) ?? SAMPLE_SETS).flatMap(readQuestions);
  const policies = await open(flags.docs ? given(flags.docs) : SAMPLES, { onProgress: showProgress, onWarning: warn });
  const { library } = policies;
  const models = { ...policies.models, reranker: remembering(policies.models.reranker) };
  if (isOfWriting) {
    const asOf = flags.docs ? undefined : SAMPLES_AS_OF;
    const asking: typeof policies.ask = (question, options) => ask(library, models, question, { asOf, ...options });
    return evaluateWriting(flags, { policies: { library, models, ask: asking }, questions, given });
  }
  const sitWith = (options: AskOptions): Promise<Row[]> =>
    askAll(
      questions,
      library,
      pipeline(library, models, { asOf: flags.docs ? undefined : SAMPLES_AS_OF, ...options }),
      models,
    );

  const rows = await sitWith({});
  const overall = summaryOf(rows);
  const summaries: Record<string, Summary> = {
    all: overall,
    ...summariesBy(rows, 'kind', ({ question }) => question.kind),
    ...summariesBy(rows, 'category', ({ category }) => category),
  };
  if (flags.ablate) {
    for (const strictness of STRICTNESS_LEVELS)
      summaries[`strictness: ${strictness}`] = summaryOf(await sitWith({ strictness }));
    for (const stage of STAGES) summaries[`without ${stage}`] = summaryOf(await sitWith({ without: [stage] }));
    summaries['without them all'] = summaryOf(await sitWith({ without: STAGES }));
    const naive = await naiveBaseline(library.documents, models.embedder);
    summaries['naive baseline'] = summaryOf(await askAll(questions, library, ({ question }) => naive(question)));
  }

  if (flags.json) printJson(summaries);
  else print(tableOf(summaries));
  if (flags.out) writeFileSync(given(flags.out), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  const values = Object.fromEntries(Object.entries(overall).map(([figure, { value }]) => [figure, value]));
  if (flags.record) writeFileSync(RECORDED, `${JSON.stringify(values, null, 2)}\n`);
  const drops = flags.check ? clearDrops(overall, JSON.parse(readFileSync(RECORDED, 'utf8')) as typeof values) : [];
  for (const drop of drops) warn(`Quality dropped: ${drop}.`);
  return drops.length ? 1 : 0;
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const failure = toFailure(error);
  warn(failure.code === 'usage' ? `${failure.message} docs/quality.md lists the flags.` : describeFailure(failure));
  process.exitCode = failure.code === 'usage' ? 2 : 1;
}
