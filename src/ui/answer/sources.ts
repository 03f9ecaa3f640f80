import { citedExcerpts } from '../../core/answers/text.ts';
import type { Answer, Excerpt, RetrievedPassage } from '../../core/answers/types.ts';

/** Everything that an answer quotes, whether or not it is cited as answering. */
export function allExcerpts(answer: Answer): Excerpt[] {
  return [...citedExcerpts(answer), ...answer.closest];
}

export function isCited(answer: Answer, { file, span }: RetrievedPassage): boolean {
  return citedExcerpts(answer).some(
    ({ source, lines }) =>
      source.file === file &&
      lines.some(({ role, start, end }) => role !== 'context' && start < span.end && end > span.start),
  );
}
