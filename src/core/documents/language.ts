import { francAll } from 'franc-min';
import type { Clause } from './types.ts';

const SAMPLE_CLAUSES = 10;
/** English's score, where the likeliest language has 1. Lists of names and terms fit no language well, and stay above it. */
const DOUBT = 0.8;
const MIN_LATIN_CHARACTERS = 60;

/** Whether enough of the text is in another language to spoil the answers. */
export function isForeign(clauses: readonly Clause[]): boolean {
  const step = Math.ceil(clauses.length / SAMPLE_CLAUSES);
  const sample = clauses
    .filter(({ kind }, at) => at % step === 0 && kind !== 'code')
    .map(({ plain }) => plain.slice(0, 100))
    .join(' ');
  const scores = new Map(francAll(sample));
  const english = scores.get('eng');
  // English has no score in another script.
  return english === undefined ? !scores.has('und') : english < DOUBT && sample.length >= MIN_LATIN_CHARACTERS;
}
