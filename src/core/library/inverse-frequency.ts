/** BM25's weight for a term that `holders` of so many chunks have. */
export function inverseFrequency(holders: number, chunkCount: number): number {
  return Math.log(1 + (chunkCount - holders + 0.5) / (holders + 0.5));
}
