import type { Clause } from './types.ts';

const SAMPLE_CLAUSES = 30;
const words = (list: string): Set<string> => new Set(list.split(/\s+/));
const ENGLISH = words(
  'the of and to for that with are be by or on at from this must may will you your not it any if have our we',
);
/** Small words of other languages in the Latin script that English does not share. */
const FOREIGN = words(
  `der die das und ist nicht mit von für den dem ein eine werden sind auf zu im le la les des du et est une pour dans sur pas sont
  au aux par el los las del de y en que para con por una se es il di che della sono gli não uma são em da dos het een van zijn voor
  niet wordt och att för är på av og til er ikke się nie jest oraz na w z ja ei että ve bir için ile yang dan untuk și în của và`,
);

/** Whether enough of the text is in another language to spoil the answers. Lists of names and terms are given the benefit of the doubt. */
export function isForeign(clauses: readonly Clause[]): boolean {
  const step = Math.ceil(clauses.length / SAMPLE_CLAUSES);
  const sample = clauses
    .filter(({ kind }, at) => at % step === 0 && kind !== 'code')
    .map(({ plain }) => plain.slice(0, 200))
    .join(' ')
    .toLowerCase();
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  if (count(/\p{sc=Latin}/gu) < count(/\p{L}/gu) * 0.6) return true;
  const all = sample.match(/\p{L}+/gu) ?? [];
  const [english = 0, foreign = 0] = [ENGLISH, FOREIGN].map((list) => all.filter((word) => list.has(word)).length);
  const isAccented = count(/[à-öø-ž]/g) > all.length / 8;
  return (
    (foreign >= 3 && foreign > english && foreign > all.length / 20) ||
    (isAccented && all.length >= 12 && english < all.length / 50)
  );
}
