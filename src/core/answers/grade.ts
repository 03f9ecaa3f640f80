import { chancesOf, isSureEnough, mayBeCovered, type Chances, type Strictness } from '../ranking/confidence.ts';
import type { Ranking } from '../ranking/types.ts';
import { pinnedChoices } from './pinned.ts';
import type { Part } from './plan/plan.ts';

/** What became of one part. */
export interface Verdict extends Ranking {
  part: Part;
  confidence: number;
  outcome: 'answered' | 'unsure' | 'not covered';
}

/**
 * Takes the likelier of a part's readings, and holds it against the strictness. A part that names a place, is pinned, or
 * that a writer has accepted, is answered whatever its confidence.
 */
export function grade(part: Part, rankings: readonly Ranking[], strictness?: Strictness, isAccepted = false): Verdict {
  const { ranking, chances } = rankings
    .map((one): { ranking: Ranking; chances: Chances } => ({ ranking: one, chances: chancesOf(one.choices) }))
    // When the earlier question leads nowhere, its subject must not supply the closest clauses either.
    .reduce((first, second) =>
      second.chances.answers > first.chances.answers || !isSureEnough(first.chances.answers, 'lenient')
        ? second
        : first,
    );
  const pinned = pinnedChoices(part, ranking);
  if (pinned.length) return { ...ranking, choices: pinned, part, confidence: 1, outcome: 'answered' };
  const isAnswered = isAccepted || part.places.length > 0 || isSureEnough(chances.answers, strictness);
  const outcome = isAnswered && ranking.choices.length ? 'answered' : mayBeCovered(chances) ? 'unsure' : 'not covered';
  return { ...ranking, part, confidence: chances.answers, outcome };
}
