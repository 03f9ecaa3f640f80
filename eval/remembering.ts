import { hashOf } from '../src/core/hash.ts';
import type { Reading, Reranker } from '../src/core/models/types.ts';

/** Twins, ablations and calibration read mostly the same pairs again. `onNew` may keep readings for a later run. */
export function remembering(
  reranker: Reranker,
  readings = new Map<string, Reading>(),
  onNew?: (key: string, reading: Reading) => void,
): Reranker {
  return {
    async read(query, passage) {
      const key = hashOf(JSON.stringify([query.context, query.text, passage.heading, passage.clauses]));
      const known = readings.get(key);
      if (known) return known;
      const reading = await reranker.read(query, passage);
      readings.set(key, reading);
      onNew?.(key, reading);
      return reading;
    },
  };
}
