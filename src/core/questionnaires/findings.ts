import type { AskOptions } from '../answers/options.ts';
import type { Answer, Excerpt } from '../answers/types.ts';
import { ProvisoError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Row } from './questionnaire.ts';
import { compareFigures } from './thresholds.ts';

/** Whether there is evidence. None of them says whether the organisation complies. */
export const STATES = ['found', 'check', 'not found'] as const;
export type State = (typeof STATES)[number];

export interface PartFinding {
  question: string;
  state: State;
  excerpts: Excerpt[];
}

/** The evidence for one row. */
export interface Finding {
  parts: PartFinding[];
  /** Other clauses that a reviewer may prefer, likeliest first. */
  candidates: Excerpt[];
  notes: string[];
}

export type Ask = (question: string, options: Pick<AskOptions, 'history' | 'withEvidence'>) => Promise<Answer>;

const MAX_CANDIDATES = 5;

export function stateOf({ parts }: Finding): State {
  return STATES.find((state) => parts.every((part) => part.state === state)) ?? 'check';
}

export function isSameExcerpt(a: Excerpt, b: Excerpt): boolean {
  const placeOf = ({ source, lines }: Excerpt): string => [source.file, ...lines.map(({ start }) => start)].join();
  return placeOf(a) === placeOf(b);
}

export const distinct = (excerpts: readonly Excerpt[]): Excerpt[] =>
  excerpts.filter((excerpt, at) => excerpts.findIndex((other) => isSameExcerpt(other, excerpt)) === at);

function unasked(question: string, note: string): Finding {
  return { parts: [{ question, state: 'check', excerpts: [] }], candidates: [], notes: [note] };
}

function partsOf(question: string, answer: Answer): PartFinding[] {
  const { parts, closest, conflicts, evidence } = answer;
  if (!parts.length) return [{ question, state: 'not found', excerpts: [] }];
  return parts.map((part, at) => {
    const own = parts.length > 1 ? part.question.replace(/^./, (letter) => letter.toUpperCase()) : question;
    if (part.excerpts.length) {
      const lacksFigure = compareFigures(own, part.excerpts).some(({ policy }) => !policy.length);
      return { question: own, state: lacksFigure || conflicts.length ? 'check' : 'found', excerpts: part.excerpts };
    }
    const isUnsure = parts.length > 1 ? part.unsure : answer.unsure;
    // The file goes to an outsider, so a clause that is only related stays out of it.
    if (!isUnsure) return { question: own, state: 'not found', excerpts: [] };
    const likeliest = parts.length > 1 ? (evidence?.[at]?.excerpts ?? []) : closest;
    return { question: own, state: 'check', excerpts: likeliest };
  });
}

/** Throws if the models fail, since "not found" would then be untrue. */
export async function findEvidence({ text, question, follows }: Row, ask: Ask): Promise<Finding> {
  if (!question) return unasked(text, 'It asks for an attachment or your own words, so no clause was sought.');
  if (question.length > LIMITS.questionCharacters) return unasked(text, 'It is too long to search for.');
  const answer = await ask(question, { history: follows ? [follows] : [], withEvidence: true });
  if (answer.error) throw new ProvisoError(answer.error.code, answer.error.message, answer.error.remedy);
  const parts = partsOf(question, answer);
  const candidates = distinct([
    ...answer.conflicts.flatMap(({ excerpts }) => excerpts),
    ...answer.closest,
    ...(answer.evidence ?? []).flatMap(({ excerpts }) => excerpts),
  ]).filter((candidate) => !parts.some(({ excerpts }) => excerpts.some((taken) => isSameExcerpt(taken, candidate))));
  // A refusal's notes tell staff whom to ask and name unread files, which is nothing for a customer to read.
  const notes = answer.status === 'answered' ? answer.notes : [];
  return { parts, candidates: candidates.slice(0, MAX_CANDIDATES), notes };
}
