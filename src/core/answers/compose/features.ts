import type { Document } from '../../documents/types.ts';
import { softmax } from '../../models/vectors.ts';
import type { Evidence } from '../../retrieval/rerank.ts';
import type { Part } from '../plan/plan.ts';

/** What is known of one clause once its chunk has been read. */
export interface ClauseRead {
  document: Document;
  /** An index into the document's clauses. */
  index: number;
  /** Of its chunk. */
  logit: number;
  /** Of its chunk. */
  similarity: number;
  clauseLogit: number;
  /** What clauses are ranked by, in the order of `clauseWeights` in calibration.json. */
  features: number[];
}

const FIGURE =
  /[$€£]\d|\d ?%|(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve))\)?[ -](?:\w+ )?(?:minute|hour|day|week|month|year)/i;

export function clausesRead(evidence: readonly Evidence[], { isTopic }: Part): ClauseRead[] {
  const bestFused = Math.max(...evidence.map(({ fused }) => fused));
  return evidence.flatMap(({ entry: { document }, clauses, clauseLogits, logit, fused, similarity }) => {
    const sharesOfChunk = softmax(clauseLogits);
    return clauses.map((index, position): ClauseRead => {
      const clauseLogit = clauseLogits[position] ?? 0;
      // Whoever names only a topic wants its main rule, which tends to come early and to hold a figure.
      const asGist = [Number(FIGURE.test(document.clauses[index]?.plain ?? '')), Math.log1p(position)];
      const features = [
        logit,
        clauseLogit,
        Math.log(sharesOfChunk[position] ?? 1),
        Math.log(fused / bestFused),
        10 * similarity,
        ...asGist.map((feature) => (isTopic ? feature : 0)),
      ];
      return { document, index, logit, similarity, clauseLogit, features };
    });
  });
}
