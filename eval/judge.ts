import type { Result } from '../src/core/answers/result.ts';
import { holdsPhrase, lengthInWords } from './phrases.ts';
import type { Fact, Question } from './questions.ts';

type Quoted = { file: string; quote: string; role?: string };

/** As much of a result as is judged, so that a baseline can give one too. */
export interface Response {
  status: Result['status'];
  unsure?: boolean;
  answer: string;
  citations: Quoted[];
  closest: Quoted[];
  passages: { file: string; text: string }[];
}

export const FIGURES = [
  'found',
  'shown',
  'right',
  'first',
  'missed',
  'denied',
  'refused',
  'firm',
  'noticed',
  'misleading',
  'realQuotes',
  'precision',
  'recall',
] as const;
export type Figure = (typeof FIGURES)[number];

/** What one question adds to each figure: observations from 0 to 1, and none where the figure does not apply. */
export type Marks = Partial<Record<Figure, number[]>>;

/** Lead-ins, headers and the rest of a short section do not count towards an answer's length, up to this many words. */
const FREE_CONTEXT_WORDS = 120;

export function isWithinLimit(facts: number, text: string, quotes: Quoted[], times = 1): boolean {
  const context = quotes.reduce((sum, { quote, role }) => sum + (role === 'context' ? lengthInWords(quote) : 0), 0);
  return lengthInWords(text) - Math.min(context, FREE_CONTEXT_WORDS) <= times * (40 + 60 * facts);
}

const marks = (...flags: boolean[]): number[] => flags.map(Number);

function bearsOut({ file, quote }: Quoted, fact: Fact): boolean {
  if (file !== fact.file) return false;
  return (
    holdsPhrase(quote, fact.quote) ||
    holdsPhrase(fact.quote, quote) ||
    fact.says.some((wording) => lengthInWords(wording) > 1 && holdsPhrase(quote, wording))
  );
}

function statedFacts(facts: Fact[], text: string, quotes: Quoted[]): Fact[] {
  return facts.filter(
    (fact) => fact.says.some((wording) => holdsPhrase(text, wording)) && quotes.some((quote) => bearsOut(quote, fact)),
  );
}

function isRight(facts: Fact[], text: string, quotes: Quoted[]): boolean {
  return statedFacts(facts, text, quotes).length === facts.length && isWithinLimit(facts.length, text, quotes);
}

/** The mean, over the passages that hold a needed fact, of the share of such passages down to that rank. */
function averagePrecision(relevant: boolean[]): number {
  const ranks = relevant.flatMap((isRelevant, index) => (isRelevant ? [index + 1] : []));
  return ranks.reduce((sum, rank, index) => sum + (index + 1) / rank, 0) / (ranks.length || 1);
}

export function judge({ facts }: Question, response: Response, textOf: (file: string) => string | undefined): Marks {
  const { status, answer, citations, closest, passages } = response;
  const isGiven = status === 'answered' || status === 'partial';
  const isFlat = status === 'refused' && !response.unsure;
  const realQuotes = marks(
    ...[...citations, ...closest].map(({ file, quote }) => textOf(file)?.includes(quote) ?? false),
  );
  if (!facts.length)
    return { realQuotes, refused: marks(status === 'refused'), firm: marks(isFlat), misleading: isGiven ? [1] : [] };

  const carries = ({ file, text }: Response['passages'][number], fact: Fact): boolean =>
    file === fact.file && holdsPhrase(text, fact.quote);
  const found = marks(...facts.map((fact) => passages.some((passage) => carries(passage, fact))));
  const right = isGiven && isRight(facts, answer, citations);
  const isWrong = !statedFacts(facts, answer, citations).length || !isWithinLimit(facts.length, answer, citations, 2);
  return {
    realQuotes,
    found,
    recall: [found.reduce((sum, mark) => sum + mark) / found.length],
    precision: [averagePrecision(passages.map((passage) => facts.some((fact) => carries(passage, fact))))],
    right: marks(right),
    shown: marks(right || (!isGiven && isRight(facts, closest.map(({ quote }) => quote).join('\n'), closest))),
    missed: marks(!isGiven),
    denied: marks(isFlat),
    first: marks(...citations.slice(0, 1).map((citation) => facts.some((fact) => bearsOut(citation, fact)))),
    misleading: isGiven ? marks(isWrong) : [],
  };
}

/** A twin is not judged when its fact still stands somewhere else and was quoted from there. */
export function judgeTwin({ facts }: Question, { status, answer }: Response): Marks {
  if (status === 'refused') return { noticed: [1] };
  return facts.some(({ says }) => says.some((wording) => holdsPhrase(answer, wording))) ? {} : { noticed: [0] };
}
