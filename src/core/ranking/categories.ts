import { shareOf } from './score.ts';
import type { Candidate } from './types.ts';

/** A category is likely when this share of the search's chance falls in it. */
const LIKELY_SHARE = 0.3;

/** What the page offers as filters. They have no part in the ranking. */
export function likelyCategories(candidates: readonly Candidate[]): string[] {
  const shareIn = (category: string): number =>
    shareOf(candidates.filter(({ entry }) => entry.document.category === category));
  return [...new Set(candidates.flatMap(({ entry }) => entry.document.category ?? []))]
    .filter((category) => shareIn(category) >= LIKELY_SHARE)
    .sort((a, b) => shareIn(b) - shareIn(a));
}
