import type { Document } from '../../documents/types.ts';
import { softmax } from '../../models/vectors.ts';
import type { Evidence } from '../../retrieval/rerank.ts';
import type { Part } from '../plan/plan.ts';

/** What is known of one clause once its chunk has been read. */
export interface ClauseRead {
  document: Document;
  /** An index into the document's clauses. */
  index: number;
  /** The chunk that it was read in. */
  evidence: Evidence;
  /** The log of that chunk's search score, relative to the best. */
  searchStanding: number;
  clauseLogit: number;
  /** What clauses are ranked by, in the order of `clauseWeights` in calibration.json. */
  features: number[];
}

export const FIGURE =
  /[$€£]\d|\d ?%|(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve))\)?[ -](?:\w+ )?(?:minute|hour|day|week|month|year)/i;

export function clausesRead(read: readonly Evidence[], { isTopic }: Part): ClauseRead[] {
  const bestFused = Math.max(...read.map(({ fused }) => fused));
  return read.flatMap((evidence) => {
    const { clauses, clauseLogits, logit, fused, similarity } = evidence;
    const { document } = evidence.entry;
    const searchStanding = Math.log(fused / bestFused);
    const sharesOfChunk = softmax(clauseLogits);
    return clauses.map((index, position): ClauseRead => {
      const clauseLogit = clauseLogits[position] ?? 0;
      // Whoever names only a topic wants its main rule, which tends to come early and to hold a figure.
      const asGist = [Number(FIGURE.test(document.clauses[index]?.plain ?? '')), Math.log1p(position)];
      const features = [
        logit,
        clauseLogit,
        Math.log(sharesOfChunk[position] ?? 1),
        searchStanding,
        10 * similarity,
        ...asGist.map((feature) => (isTopic ? feature : 0)),
      ];
      return { document, index, evidence, searchStanding, clauseLogit, features };
    });
  });
}
