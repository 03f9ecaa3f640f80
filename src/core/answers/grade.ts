import { embeddedClause, isSameClause } from '../documents/clause-at.ts';
import { termsOf } from '../english/words.ts';
import { EMBEDDER, RERANKER } from '../models/manifest.ts';
import { chancesOf, isSureEnough, mayBeCovered, type Chances, type Strictness } from '../ranking/confidence.ts';
import type { Ranking } from '../ranking/types.ts';
import { pinnedChoices } from './pinned.ts';
import type { Part } from './plan/plan.ts';

/** An earlier question makes its own clause look near whatever follows it, so there the reranker must agree. */
function isReadAsAnswer({ choices: [leader] }: Ranking): boolean {
  return Boolean(leader && leader.evidence.logit >= RERANKER.likelyAt);
}

/** A clause that shares no word with the question must at least be on its topic. */
function hasGrounds({ choices: [leader] }: Ranking): boolean {
  return Boolean(leader && (leader.evidence.keywords > 0 || leader.evidence.similarity >= EMBEDDER.cosines.onTopic));
}

/**
 * "The dental premium, and the dental deductible" both lead to the clause on the premium. It answers the part whose own
 * words it holds, and not the sibling whose words it lacks.
 */
export function withoutBorrowedAnswers(verdicts: Verdict[]): Verdict[] {
  const borrows = (verdict: Verdict, lender: Verdict): boolean => {
    const [[own], [theirs]] = [verdict.choices, lender.choices];
    if (!own || !theirs || !isSameClause(own, theirs) || lender.confidence <= verdict.confidence) return false;
    const [held, ours, others] = [
      termsOf(embeddedClause(own)),
      termsOf(verdict.part.label),
      termsOf(lender.part.label),
    ];
    const isHeldApart = (terms: string[], from: string[]): boolean =>
      terms.some((term) => !from.includes(term) && held.includes(term));
    return ours.some((term) => others.includes(term)) && isHeldApart(others, ours) && !isHeldApart(ours, others);
  };
  return verdicts.map((verdict) =>
    verdict.outcome === 'answered' && verdicts.some((lender) => borrows(verdict, lender))
      ? { ...verdict, outcome: 'unsure' }
      : verdict,
  );
}

/** What became of one part. */
export interface Verdict extends Ranking {
  part: Part;
  confidence: number;
  outcome: 'answered' | 'unsure' | 'not covered';
}

/**
 * Takes the likelier of a part's readings, and holds it against the strictness. A part that names a place or is pinned
 * is answered whatever its confidence.
 */
export function grade(part: Part, rankings: readonly Ranking[], strictness?: Strictness): Verdict {
  const { ranking, chances } = rankings
    .map((one): { ranking: Ranking; chances: Chances } => ({ ranking: one, chances: chancesOf(one.choices) }))
    // When the earlier question leads nowhere, its subject must not supply the closest clauses either.
    .reduce((first, second) =>
      second.chances.answers > first.chances.answers ||
      !isReadAsAnswer(first.ranking) ||
      !isSureEnough(first.chances.answers, 'lenient')
        ? second
        : first,
    );
  const pinned = pinnedChoices(part, ranking);
  if (pinned.length) return { ...ranking, choices: pinned, part, confidence: 1, outcome: 'answered' };
  const isAnswered = part.places.length > 0 || (isSureEnough(chances.answers, strictness) && hasGrounds(ranking));
  const outcome = isAnswered && ranking.choices.length ? 'answered' : mayBeCovered(chances) ? 'unsure' : 'not covered';
  return { ...ranking, part, confidence: chances.answers, outcome };
}
