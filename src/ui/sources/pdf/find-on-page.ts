/** A stretch of text to mark, and how far down its page's text it stands, from 0 to 1. */
export interface Sought {
  text: string;
  position: number;
}

/** In shares of the page's width and height, from its top left corner. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A share of one of a page's runs of text, from 0 to 1 along it. */
export interface Stretch {
  run: number;
  from: number;
  to: number;
}

interface Letter {
  run: number;
  at: number;
}

/** Shorter matches than this, of a part of a clause, would be chance. */
const MIN_PIECE_LETTERS = 12;

const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function nearest(page: string, piece: string, to: number): number {
  let best = page.indexOf(piece);
  for (let at = best; at >= 0; at = page.indexOf(piece, at + 1)) if (Math.abs(at - to) < Math.abs(best - to)) best = at;
  return best;
}

/** A clause may be broken by a column, a footnote mark or the page's end, so it is matched in its longest pieces. */
function piecesOn(page: string, clause: string, expectedAt: number): [start: number, end: number][] {
  const pieces: [number, number][] = [];
  for (let from = 0; from < clause.length;) {
    let length = 0;
    while (from + length < clause.length && page.includes(clause.slice(from, from + length + 1))) length++;
    if (length < Math.min(MIN_PIECE_LETTERS, clause.length)) from++;
    else {
      const start = nearest(page, clause.slice(from, from + length), pieces.at(-1)?.[1] ?? expectedAt);
      pieces.push([start, start + length]);
      from += length;
    }
  }
  return pieces;
}

/**
 * Finds a clause among a page's runs by its letters and digits alone, since spaces, hyphens and ligatures differ.
 * `position`, from 0 to 1, says how far down the page's text it should be, for when the page says it twice.
 */
export function findOnPage(runs: readonly string[], clause: string, position: number): Stretch[] {
  const letters: Letter[] = [];
  let page = '';
  runs.forEach((text, run) =>
    text.split('').forEach((character, at) => {
      const folded = lettersOf(character);
      page += folded;
      letters.push(...Array.from(folded, () => ({ run, at })));
    }),
  );
  return piecesOn(page, lettersOf(clause), position * page.length).flatMap(([start, end]) => {
    const stretches = new Map<number, Stretch>();
    for (const { run, at } of letters.slice(start, end)) {
      const length = runs[run]?.length ?? 1;
      stretches.set(run, { run, from: stretches.get(run)?.from ?? at / length, to: (at + 1) / length });
    }
    return [...stretches.values()];
  });
}
