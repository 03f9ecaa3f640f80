import { quantitiesIn } from '../english/quantities.ts';
import { holds, rangesIn, type NumericRange } from '../english/ranges.ts';
import { termsOf } from '../english/words.ts';
import { RERANKER, TOKENIZER } from './manifest.ts';
import type { Passage, Query, Tokenize } from './types.ts';

const MAX_QUESTION_TOKENS = 96;
const MAX_CONTEXT_TOKENS = 40;
const MAX_HEADING_TOKENS = 36;

/**
 * Rows of the token-type table, which the adapter extends from two to six. A word is "matched" when
 * the other side has its stem, or a number that its range holds. A model this small is poor at
 * noticing by itself that one word of the question is missing, and cannot compare numbers.
 */
const TOKEN_TYPES = {
  question: { plain: 0, matched: 2 },
  passage: { plain: 1, matched: 3 },
  context: { plain: 4, matched: 5 },
} as const;

interface Token {
  id: number;
  type: number;
  /** The index of the clause that the token belongs to, or -1. */
  clause: number;
}

export interface RerankerInput {
  ids: number[];
  types: number[];
  clauseOfToken: number[];
}

/**
 * `[CLS] context question [SEP] heading. clauses [SEP]`. A passage that overflows the window gives
 * several inputs, which together hold every token of every clause. Training reads these same inputs.
 */
export function encodePair(tokenize: Tokenize, query: Query, passage: Passage): RerankerInput[] {
  const queryTerms = new Set(termsOf(`${query.context} ${query.text}`));
  const passageTerms = new Set([passage.heading, ...passage.clauses].flatMap(termsOf));
  const amounts = quantitiesIn(query.text);
  const holdsAnAmount = (range: NumericRange): boolean => amounts.some((amount) => holds(range, amount));

  const encode = (text: string, side: keyof typeof TOKEN_TYPES, clause = -1): Token[] => {
    const otherSide = side === 'passage' ? queryTerms : passageTerms;
    const ranges = side === 'passage' && amounts.length ? rangesIn(text).filter(holdsAnAmount) : [];
    return [...text.matchAll(/[^\s/-]+|[/-]/g)].flatMap(({ 0: word, index }) => {
      const isInRange = ranges.some(({ start, end }) => index < end && index + word.length > start);
      const isMatched = isInRange || termsOf(word).some((term) => otherSide.has(term));
      const type = TOKEN_TYPES[side][isMatched ? 'matched' : 'plain'];
      return tokenize(word).map((id) => ({ id, type, clause }));
    });
  };
  const mark = (id: number, side: keyof typeof TOKEN_TYPES): Token => ({
    id,
    type: TOKEN_TYPES[side].plain,
    clause: -1,
  });

  const opening = [
    mark(TOKENIZER.opening, 'question'),
    ...keepEnds(encode(query.context, 'context'), MAX_CONTEXT_TOKENS),
    ...keepEnds(encode(query.text, 'question'), MAX_QUESTION_TOKENS),
    mark(TOKENIZER.separator, 'question'),
    ...keepEnds(encode(`${passage.heading}.`, 'passage'), MAX_HEADING_TOKENS),
  ];
  const clauses = passage.clauses.map((text, index) => encode(text, 'passage', index));
  return pack(clauses, RERANKER.window - opening.length - 1).map((body) => {
    const tokens = [...opening, ...body, mark(TOKENIZER.separator, 'passage')];
    return {
      ids: tokens.map(({ id }) => id),
      types: tokens.map(({ type }) => type),
      clauseOfToken: tokens.map(({ clause }) => clause),
    };
  });
}

/** The middle says least: a heading path opens with the title, and a message closes with its question. */
function keepEnds(tokens: Token[], limit: number): Token[] {
  if (tokens.length <= limit) return tokens;
  const head = Math.floor(limit / 3);
  return [...tokens.slice(0, head), ...tokens.slice(head - limit)];
}

/** Fills windows with whole clauses, dividing only a clause that is larger than a window. */
function pack(clauses: Token[][], room: number): Token[][] {
  let open: Token[] = [];
  const windows = [open];
  for (const clause of clauses) {
    for (let at = 0; at < clause.length; at += room) {
      const piece = clause.slice(at, at + room);
      if (open.length + piece.length > room) windows.push((open = []));
      open.push(...piece);
    }
  }
  return windows;
}
