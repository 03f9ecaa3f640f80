import { raised } from '../../documents/raised.ts';
import { BULLET, commonest, LIST_NUMBER } from '../flow/characters.ts';
import type { Line, Piece } from './types.ts';

// All in ems.
const SPACE = 0.12;
export const NARROW_GAP = 0.65;
const WIDE_GAP = 0.95;
const MAX_GAP_AFTER_MARKER = 5;
const SAME_BASELINE = 0.5;
const SCRIPT_SIZE = 0.85;

const MAX_SCRIPT_CHARACTERS = 12;
/** How many pieces before and after a raised one are tried as the word that it belongs to. */
const SCRIPT_SEARCH = 60;

/** A tick, cross or box opens an item as a bullet does, but says something too. */
export const MARK = /^[✓✔✗✘☐☑☒]/;

/** Word's second-level bullet is a letter o in Courier. */
const isMarker = (text: string): boolean =>
  text === 'o' ||
  MARK.exec(text)?.[0] === text ||
  text.replace(BULLET, '') === '' ||
  /^[-–*]$/.test(text) ||
  LIST_NUMBER.exec(text)?.[0] === text;

function join(pieces: Piece[]): Piece {
  const first = pieces[0] as Piece;
  if (pieces.length === 1) return first;
  const weighed = <Value>(read: (piece: Piece) => Value): Value =>
    commonest(pieces.map((piece) => [read(piece), piece.text.length])) as Value;
  const [usualSize, baseline] = [weighed(({ size }) => size), weighed((piece) => piece.baseline)];
  const worded = pieces.filter(({ text }) => /\p{L}/u.test(text) && !isMarker(text));
  // Small capitals are larger at the start of each word, and that is their size.
  const size = worded.every(({ text }) => !/\p{Ll}/u.test(text))
    ? worded.reduce((most, piece) => Math.max(most, piece.size), usualSize)
    : usualSize;
  let text = '';
  pieces.forEach((piece, at) => {
    const gap = piece.left - (pieces[at - 1]?.right ?? piece.left);
    const isRaised = piece.size < size * SCRIPT_SIZE && piece.baseline < baseline - size * 0.15;
    const space = piece.isSpaced || gap > SPACE * Math.min(size, piece.size) ? ' ' : '';
    text +=
      space +
      (isRaised
        ? raised(piece.text, space || text)
        : at === 0 && piece.text === 'o' && pieces.length > 1 && (pieces[1]?.left ?? 0) - piece.right > size / 2
          ? '•'
          : piece.text);
  });
  const looks = worded.length ? worded : pieces;
  return {
    text: text.replace(/\s+/g, ' ').trim(),
    left: first.left,
    order: first.order,
    right: pieces.reduce((most, { right }) => Math.max(most, right), first.right),
    baseline,
    size,
    isBold: looks.every(({ isBold }) => isBold),
    isItalic: looks.every(({ isItalic }) => isItalic),
  };
}

function lineOf(unsorted: Piece[]): Line {
  const groups: Piece[][] = [];
  for (const piece of unsorted.sort((a, b) => a.left - b.left)) {
    const last = groups.at(-1)?.at(-1);
    // Some writers make bold by printing the same text twice, a hair apart.
    if (last?.text === piece.text && piece.left - last.left < Math.min(1, (last.right - last.left) / 3)) continue;
    // Text that was not drawn next is probably in another column, however narrow the gutter.
    const reach =
      last && Math.abs(piece.order - last.order) > 3
        ? NARROW_GAP * Math.min(last.size, piece.size)
        : WIDE_GAP * Math.max(last?.size ?? 0, piece.size);
    if (last && piece.left - last.right < reach && !piece.standsAlone && !last.standsAlone) groups.at(-1)?.push(piece);
    else groups.push([piece]);
  }
  const pieces: Piece[] = [];
  for (const piece of groups.map(join)) {
    const last = pieces.at(-1);
    const isNear = last && piece.left - last.right < MAX_GAP_AFTER_MARKER * piece.size;
    // In a row of three or more, "1.0" is more likely a cell than the number of a clause.
    const mayBeCell =
      (groups.length > 2 && /^\d.*\d$/.test(last?.text ?? '') && piece.text.length < 25) ||
      (MARK.test(last?.text ?? '') && (pieces.length > 1 || MARK.test(piece.text)));
    if (
      last &&
      isNear &&
      (pieces.length === 1 || Math.abs(piece.order - last.order) <= 3) &&
      isMarker(last.text) &&
      !mayBeCell &&
      (pieces.length === 1 || piece.text.length >= 15)
    )
      pieces[pieces.length - 1] = join([last, piece]);
    else pieces.push(piece);
  }
  return { ...join(pieces), pieces, sources: unsorted };
}

/** For each raised or lowered piece, such as the "nd" of "2nd", the larger one that it touches. `sorted` runs down the page. */
function hostsOf(sorted: Piece[]): Map<Piece, Piece> {
  const hosts = new Map<Piece, Piece>();
  const largest = sorted.reduce((most, { size }) => Math.max(most, size), 0);
  sorted.forEach((piece, at) => {
    if (piece.size > largest * SCRIPT_SIZE || piece.text.length > MAX_SCRIPT_CHARACTERS) return;
    const offset = (host: Piece): number => Math.abs(host.baseline - piece.baseline);
    const [host] = sorted
      .slice(Math.max(0, at - SCRIPT_SEARCH), at + SCRIPT_SEARCH)
      .filter(({ size, baseline, left, right }) => {
        const rise = (baseline - piece.baseline) / size;
        const gap = Math.min(Math.abs(piece.left - right), Math.abs(left - piece.right)) / size;
        return piece.size <= size * SCRIPT_SIZE && piece.size > size * 0.4 && rise < 0.75 && rise > -0.4 && gap < 0.3;
      })
      .sort((a, b) => offset(a) - offset(b));
    if (host && !hosts.has(host)) hosts.set(piece, host);
  });
  return hosts;
}

/** From top to bottom. */
export function linesOf(pieces: readonly Piece[]): Line[] {
  const rows: { anchor: Piece; pieces: Piece[] }[] = [];
  const sorted = pieces.toSorted((a, b) => a.baseline - b.baseline);
  const hosts = hostsOf(sorted);
  const rowsOfPieces = new Map<Piece, Piece[] | undefined>();
  for (const piece of sorted.filter((one) => !hosts.has(one))) {
    const row = rows.at(-1);
    const reach = row && Math.min(Math.max(row.anchor.size, piece.size), 1.6 * Math.min(row.anchor.size, piece.size));
    if (row && reach && piece.baseline - row.anchor.baseline < SAME_BASELINE * reach) {
      row.pieces.push(piece);
      if (piece.size > row.anchor.size) row.anchor = piece;
    } else rows.push({ anchor: piece, pieces: [piece] });
    rowsOfPieces.set(piece, rows.at(-1)?.pieces);
  }
  // The larger first, since a raised piece may bear one of its own.
  for (const [piece, host] of [...hosts].sort(([a], [b]) => b.size - a.size)) {
    rowsOfPieces.set(piece, rowsOfPieces.get(host)).get(piece)?.push(piece);
  }
  return rows.map((row) => lineOf(row.pieces));
}

/** pdf.js joins the text of cells that stand close. This cuts it at the space that falls near `edge`, if one does. */
export function cutAt(piece: Piece, edge: number, slack: number): [Piece, Piece] | undefined {
  const { text, left, right } = piece;
  const estimate = (text.length * (edge - left)) / (right - left);
  const [space] = [...text.matchAll(/ /g)]
    .map(({ index }) => index)
    .sort((a, b) => Math.abs(a - estimate) - Math.abs(b - estimate));
  if (space === undefined || Math.abs(space - estimate) > slack) return undefined;
  return [
    { ...piece, text: text.slice(0, space), right: edge - 1 },
    { ...piece, text: text.slice(space + 1), left: edge },
  ];
}
