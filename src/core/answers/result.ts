// The JSON that the CLI prints. Programs depend on it: add fields, and never change or remove one.
import { describeFailure } from '../errors.ts';
import { answerText, citedExcerpts, excerptText, proseText, withoutCitations } from './text.ts';
import type { Answer, Excerpt, Line, Prose, Reason, Source, Status } from './types.ts';

export interface Citation extends Source {
  /** One unbroken stretch of the document. */
  quote: string;
  role: Line['role'];
}

export interface Result {
  status: Status;
  reason: Reason | null;
  /** True on a refusal whose `closest` may well answer. */
  unsure: boolean;
  answer: string;
  /** The lowest confidence among the answered parts, or the highest among them all if none is. */
  confidence: number | null;
  parts: { question: string; answered: boolean; confidence: number }[];
  citations: Citation[];
  closest: Citation[];
  owner: string | null;
  categories: string[];
  conflicts: { citations: Citation[] }[];
  passages: { file: string; section: string; text: string }[];
  prose: string | null;
  /** Only when a language model had a part in the answer. `sources` are what the numbers in `prose` stand for. */
  writing?: Pick<Prose, 'model' | 'outcome' | 'sentences' | 'withheld' | 'note' | 'budget'> & {
    sources: (Source & { number: number; text: string })[];
  };
  error?: string;
}

/** The clause that best answers comes first, wherever it stands among its neighbours on the page. */
function citationsOf(excerpts: readonly Excerpt[]): Citation[] {
  const all = excerpts.flatMap(({ source, lines }) => lines.map(({ quote, role }) => ({ ...source, quote, role })));
  const distinct = ['answer', 'support', 'context'].flatMap((wanted) => all.filter(({ role }) => role === wanted));
  return distinct.filter(
    (a, at) => distinct.findIndex((b) => a.file === b.file && a.section === b.section && a.quote === b.quote) === at,
  );
}

const rounded = (confidence: number): number => Math.round(confidence * 1000) / 1000;

function writingOf(answer: Answer, prose: Prose): Result['writing'] {
  const { model, outcome, sentences, withheld, note, budget, further } = prose;
  const sources = [...citedExcerpts(answer).map((excerpt, at) => ({ number: at + 1, excerpt })), ...further].map(
    ({ number, excerpt }) => ({ number, ...excerpt.source, text: excerptText(excerpt) }),
  );
  return { model, outcome, sentences, withheld, note, budget, sources };
}

export function toResult(answer: Answer): Result {
  const prose = proseText(answer);
  const further = answer.prose?.further.map(({ excerpt }) => excerpt) ?? [];
  const parts = answer.parts.map(({ question, excerpts, confidence }) => ({
    question,
    answered: excerpts.length > 0,
    confidence: rounded(confidence),
  }));
  const confidences = parts.map(({ confidence }) => confidence);
  const answered = parts.filter((part) => part.answered).map(({ confidence }) => confidence);
  return {
    status: answer.status,
    reason: answer.reason,
    unsure: answer.unsure ?? false,
    answer: `${prose ? `${withoutCitations(prose)}\n\n` : ''}${answerText(answer)}`,
    confidence: answered.length ? Math.min(...answered) : parts.length ? Math.max(...confidences) : null,
    parts,
    citations: citationsOf([...citedExcerpts(answer), ...further]),
    closest: citationsOf(answer.closest),
    owner: answer.owner,
    categories: answer.categories,
    conflicts: answer.conflicts.map(({ excerpts }) => ({ citations: citationsOf(excerpts) })),
    passages: answer.passages.map(({ file, section, text }) => ({ file, section, text })),
    prose,
    ...(answer.prose && { writing: writingOf(answer, answer.prose) }),
    ...(answer.error && { error: describeFailure(answer.error) }),
  };
}
