import { toResult, type Result } from '../../core/answers/result.ts';
import { answerWithSources, citedExcerpts, proseFootnotes, sourceText } from '../../core/answers/text.ts';
import type { Answer } from '../../core/answers/types.ts';
import { describeFailure } from '../../core/errors.ts';
import type { WriterAskOptions } from '../writer/writer.ts';
import { print, printJson, warn } from './terminal.ts';

/** Asks with the command's policies, writer and flags. */
export type Ask = (question: string, options?: WriterAskOptions) => Promise<Answer>;

export type ToResult = (answer: Answer) => Result;

function printAnswer(answer: Answer): void {
  const sources = [...citedExcerpts(answer), ...answer.closest].map(({ source }) => sourceText(source));
  for (const line of answerWithSources(answer).split('\n')) {
    if (line === answer.message) print(line, 'bold');
    else print(line, sources.some((source) => line.endsWith(source)) ? 'dim' : undefined);
  }
}

/** The quotes at once, and then any prose a sentence at a time. */
async function printAsItComes(ask: Ask, question: string, options: WriterAskOptions): Promise<Answer> {
  let hasProse = false;
  const answer = await ask(question, {
    ...options,
    onQuotes: printAnswer,
    onSentence(text) {
      print(hasProse ? text : `\n${text}`);
      hasProse = true;
    },
  });
  const footnotes = proseFootnotes(answer);
  if (footnotes) print(footnotes, 'dim');
  return answer;
}

/** Answers a question on standard output. */
export async function reply(
  ask: Ask,
  question: string,
  { asJson, resultOf = toResult, ...options }: WriterAskOptions & { asJson?: boolean; resultOf?: ToResult },
): Promise<Answer> {
  const isLive = process.stdout.isTTY && !asJson;
  const answer = await (isLive ? printAsItComes(ask, question, options) : ask(question, options));
  if (asJson) printJson(resultOf(answer));
  else if (!isLive) printAnswer(answer);
  if (answer.error) warn(describeFailure(answer.error));
  return answer;
}
