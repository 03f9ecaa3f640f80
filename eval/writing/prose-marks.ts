import { withoutCitations } from '../../src/core/answers/text.ts';
import { numbersIn } from '../../src/core/english/ranges.ts';
import { holdsPhrase } from '../phrases.ts';
import type { WrittenAnswer } from './written-answers.ts';

/** Observations from 0 to 1, by figure. */
export type ProseMarks = Record<string, number[]>;

const marks = (...flags: boolean[]): number[] => flags.map(Number);

/** Apart from the writer's own checks, so that a fault in them shows here. */
function isGrounded({ question, result }: WrittenAnswer): boolean {
  const { sentences = [], sources = [] } = result.writing ?? {};
  return sentences.every(({ text }) => {
    const cited = [...text.matchAll(/\[(\d+)\]/g)].map(([, mark]) =>
      sources.find(({ number }) => number === Number(mark)),
    );
    const known = numbersIn(
      [question.question, ...cited.flatMap((source) => [source?.title, source?.section, source?.text])].join(' '),
    );
    const figures = numbersIn(withoutCitations(text).replace(/\bone\b/gi, ''));
    return cited.length > 0 && cited.every(Boolean) && figures.every((figure) => known.includes(figure));
  });
}

/** What can be told of a written answer without a judge. */
export function markProse(answer: WrittenAnswer): ProseMarks {
  const { question, result } = answer;
  const { prose, writing, status } = result;
  const statesFacts =
    question.facts.length > 0 &&
    question.facts.every(({ says }) => says.some((wording) => holdsPhrase(withoutCitations(prose ?? ''), wording)));
  return {
    withProse: status === 'answered' || status === 'partial' ? marks(prose !== null) : [],
    sentencesShown: writing ? [...writing.sentences.map(() => 1), ...writing.withheld.map(() => 0)] : [],
    statesFacts: prose ? marks(statesFacts) : [],
    grounded: prose ? marks(isGrounded(answer)) : [],
    failed: writing ? marks(writing.outcome === 'failed') : [],
  };
}
