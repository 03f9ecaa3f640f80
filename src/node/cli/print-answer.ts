import { toResult } from '../../core/answers/result.ts';
import { answerWithSources, citedExcerpts, sourceText } from '../../core/answers/text.ts';
import type { Answer } from '../../core/answers/types.ts';
import { describeFailure } from '../../core/errors.ts';
import { print, printJson, warn } from './terminal.ts';

export function printAnswer(answer: Answer, asJson = false): void {
  if (answer.error) warn(describeFailure(answer.error));
  if (asJson) return printJson(toResult(answer));
  const sources = [...citedExcerpts(answer), ...answer.closest].map(({ source }) => sourceText(source));
  for (const line of answerWithSources(answer).split('\n')) {
    if (line === answer.message) print(line, 'bold');
    else print(line, sources.some((source) => line.endsWith(source)) ? 'dim' : undefined);
  }
}
