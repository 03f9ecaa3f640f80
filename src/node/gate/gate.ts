import type { AskOptions } from '../../core/answers/options.ts';
import { toResult, type Result } from '../../core/answers/result.ts';
import { citedExcerpts, excerptText } from '../../core/answers/text.ts';
import type { Answer, Excerpt } from '../../core/answers/types.ts';
import { describeFailure, ProvisoError } from '../../core/errors.ts';
import type { Policies } from '../open.ts';
import { hasExpectation, type GateQuestion } from './questions.ts';
import { holds, isSameWording } from './wording.ts';

// `check --json` prints a report. Programs depend on it: add fields, and never change or remove one.

export type Reply = Pick<Result, 'status' | 'answer' | 'citations'>;

export interface Verdict
  extends Reply, Pick<GateQuestion, 'line' | 'question' | 'mustSay' | 'mustNotSay' | 'mustCite' | 'mustRefuse'> {
  /** Why it failed, or null. */
  problem: string | null;
}

export interface ChangedAnswer extends Pick<GateQuestion, 'line' | 'question'> {
  before: Reply;
  after: Reply;
}

export interface Report {
  passed: Verdict[];
  failed: Verdict[];
  changed: ChangedAnswer[];
}

export interface GateOptions extends Pick<AskOptions, 'asOf' | 'strictness'> {
  /** The earlier release. */
  against?: Pick<Policies, 'ask'>;
  onProgress?: (done: number, total: number) => void;
}

/** What an answer takes from the documents. The rest can echo the question, and so hold any wording. */
function statementsOf(answer: Answer): string[] {
  return [
    ...citedExcerpts(answer).map(excerptText),
    ...answer.catalogue.map(({ title }) => title),
    ...(answer.help?.contact ? [answer.help.contact] : []),
  ];
}

/** The whole path, or its end from any folder on. */
function isFileNamed(file: string, name: string): boolean {
  const tidy = (path: string): string =>
    `/${path
      .normalize()
      .toLowerCase()
      .replaceAll('\\', '/')
      .replace(/^\.?\//, '')}`;
  return tidy(file).endsWith(tidy(name));
}

function problemWith(answer: Answer, { mustSay, mustNotSay, mustCite, mustRefuse }: GateQuestion): string | null {
  const isRefused = answer.status === 'refused';
  if (mustRefuse && !isRefused) return 'It was answered, but must be refused.';
  const listed = (items: string[]): string => items.map((item) => `"${item}"`).join(' and ');
  const isIn =
    (excerpts: Excerpt[]) =>
    (wording: string): boolean => {
      // A wording may have been copied from the file, markup and all, or from the page.
      const quotes = excerpts.flatMap(({ lines }) => lines.flatMap(({ quote, plain }) => [quote, plain]));
      return [...statementsOf(answer), ...quotes].some((text) => holds(text, wording));
    };
  const cited = citedExcerpts(answer);
  const missing = mustSay.filter((wording) => !isIn(cited)(wording));
  // Staff read the closest clauses too.
  const forbidden = mustNotSay.filter(isIn([...cited, ...answer.closest]));
  const uncited = mustCite.filter((name) => !cited.some(({ source }) => isFileNamed(source.file, name)));
  const lacks = (verb: string, items: string[]): string | 0 =>
    items.length &&
    (isRefused
      ? `It was refused, but must ${verb} ${listed(items)}.`
      : `The answer does not ${verb} ${listed(items)}.`);
  const says = forbidden.length && `It shows ${listed(forbidden)}, which it must not say.`;
  return [lacks('say', missing), says, lacks('cite', uncited)].filter(Boolean).join(' ') || null;
}

/** A renamed file, a new version number or another order of the same quotes is no change. */
function hasChanged(before: Answer, after: Answer): boolean {
  const substance = (answer: Answer): string => statementsOf(answer).sort().join('\n');
  return (
    before.status !== after.status ||
    before.conflicts.length !== after.conflicts.length ||
    (after.status !== 'refused' && before.notes.length !== after.notes.length) ||
    !isSameWording(substance(before), substance(after))
  );
}

function replyOf(full: Answer): Reply {
  const { status, answer, citations } = toResult(full);
  return { status, answer, citations };
}

export async function runGate(
  release: Pick<Policies, 'ask'>,
  questions: readonly GateQuestion[],
  { against, onProgress, asOf, strictness }: GateOptions = {},
): Promise<Report> {
  const report: Report = { passed: [], failed: [], changed: [] };
  for (const [at, entry] of questions.entries()) {
    const { line, question, mustSay, mustNotSay, mustCite, mustRefuse, history } = entry;
    const answerFrom = async (policies: Pick<Policies, 'ask'>): Promise<Answer> => {
      const answer = await policies.ask(question, { history, strictness, asOf: entry.asOf ?? asOf });
      if (!answer.error) return answer;
      throw new ProvisoError(answer.error.code, `"${question}" could not be checked.`, describeFailure(answer.error));
    };
    const answer = await answerFrom(release);
    if (hasExpectation(entry)) {
      const problem = problemWith(answer, entry);
      report[problem ? 'failed' : 'passed'].push({
        line,
        question,
        mustSay,
        mustNotSay,
        mustCite,
        mustRefuse,
        problem,
        ...replyOf(answer),
      });
    }
    const earlier = against && (await answerFrom(against));
    if (earlier && hasChanged(earlier, answer)) {
      report.changed.push({ line, question, before: replyOf(earlier), after: replyOf(answer) });
    }
    onProgress?.(at + 1, questions.length);
  }
  return report;
}
