import { encodePair, type RerankerInput } from './reranker-input.ts';
import type { Reranker, Tokenize } from './types.ts';

export type RerankerPass = (input: RerankerInput) => Promise<{ logit: number; tokenLogits: ArrayLike<number> }>;

/** The logit of a clause with no tokens: low enough never to be chosen, and still finite. */
const NEVER = -30;

export function createReranker(tokenize: Tokenize, pass: RerankerPass): Reranker {
  return {
    async read(query, passage) {
      let best = -Infinity;
      const totals = passage.clauses.map(() => ({ sum: 0, count: 0 }));
      for (const input of encodePair(tokenize, query, passage)) {
        const { logit, tokenLogits } = await pass(input);
        best = Math.max(best, logit);
        input.clauseOfToken.forEach((clause, position) => {
          const total = totals[clause];
          if (!total) return;
          total.sum += tokenLogits[position] ?? 0;
          total.count++;
        });
      }
      return { logit: best, clauseLogits: totals.map(({ sum, count }) => (count ? sum / count : NEVER)) };
    },
  };
}
