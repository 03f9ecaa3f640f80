// Whether two documents read alike.
import type { Document } from '../documents/types.ts';

const SKETCH_SIZE = 256;
/** Real versions up to five years apart shared 0.76 or more of their word pairs. */
const MIN_SHARED_PAIRS = 0.5;
/** Texts at that threshold would share about 16 of the first 48, so unrelated ones can be dismissed early. */
const FIRST_LOOK = { pairs: 48, shared: 5 };

/** FNV-1a. */
function hash(text: string, value = 0x811c9dc5): number {
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

export const wholeText = ({ title, clauses }: Document): string =>
  [title, ...clauses.map(({ plain }) => plain)].join('\n');

// Keyed by the clauses, which a corrected copy of a document shares, so regrouping reads only new documents.
const sketches = new WeakMap<Document['clauses'], Uint32Array>();

/** The lowest hashes of its pairs of neighbouring words, ascending: a fair sample, the same for the same text. */
export function sketchOf(document: Document): Uint32Array {
  const known = sketches.get(document.clauses);
  if (known) return known;
  const words =
    wholeText(document)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  const pairs = new Uint32Array(words.length).map((_, at) => hash(words[at] ?? '', hash(words[at - 1] ?? ''))).sort();
  const lowest = new Set<number>();
  for (const pair of pairs) if (lowest.add(pair).size === SKETCH_SIZE) break;
  const sketch = Uint32Array.from(lowest);
  sketches.set(document.clauses, sketch);
  return sketch;
}

export function areLargelySame(first: Document, second: Document): boolean {
  const [a, b] = [sketchOf(first), sketchOf(second)];
  let [inA, inB, shared] = [0, 0, 0];
  while (inA + inB - shared < SKETCH_SIZE && (inA < a.length || inB < b.length)) {
    const [x, y] = [a[inA] ?? Infinity, b[inB] ?? Infinity];
    if (x <= y) inA++;
    if (y <= x) inB++;
    if (x === y) shared++;
    if (inA + inB - shared === FIRST_LOOK.pairs && shared < FIRST_LOOK.shared) return false;
  }
  return (2 * shared) / (inA + inB) >= MIN_SHARED_PAIRS;
}
