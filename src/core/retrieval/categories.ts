import type { Candidate } from './search.ts';

const VOTERS = 10;
/** A category is likely when this share of the best results' weight falls in it. */
const LIKELY_SHARE = 0.3;
/** Small enough only to break near-ties: a guess must never hide another category's clause. */
const BOOST = 1.1;

export function likelyCategories(candidates: readonly Candidate[]): string[] {
  const voters = candidates.slice(0, VOTERS);
  const total = voters.reduce((sum, { fused }) => sum + fused, 0);
  const shares = new Map<string, number>();
  for (const { entry, fused } of voters) {
    const { category } = entry.document;
    if (category) shares.set(category, (shares.get(category) ?? 0) + fused / total);
  }
  return [...shares]
    .filter(([, share]) => share >= LIKELY_SHARE)
    .sort(([, a], [, b]) => b - a)
    .map(([category]) => category);
}

export function boostCategories(candidates: readonly Candidate[], categories: readonly string[]): Candidate[] {
  return candidates
    .map((candidate) => {
      const isLikely = categories.includes(candidate.entry.document.category ?? '');
      return isLikely ? { ...candidate, fused: candidate.fused * BOOST } : candidate;
    })
    .sort((a, b) => b.fused - a.fused);
}
