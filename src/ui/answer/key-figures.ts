export interface Piece {
  text: string;
  isKey: boolean;
}

const DIGITS = String.raw`\d+(?:[,.]\d+)*`;
const WORD = 'one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|sixty|ninety';
const UNIT = 'minute|hour|day|night|week|month|year|mile|kilomet(?:er|re)|character|dollar|euro|pound|time';
const MONTH = 'January|February|March|April|May|June|July|August|September|October|November|December';
/** A word that may stand between an amount and its unit, as in "five unused PTO days". */
const QUALIFIER = String.raw`(?!(?:an?|and|are|at|by|each|every|for|from|in|is|of|on|or|per|that|the|this|to|within|${WORD})\b)[a-z-]+`;
const AMOUNT = String.raw`(?:(?:${WORD})(?:-(?:${WORD}))?(?: \(\d+\))?|${DIGITS}(?:(?: to |[-–])${DIGITS})?)`;

/** A number counts only with a currency, a unit or a month, which leaves out section numbers and IDs. */
const FIGURE = new RegExp(
  [
    String.raw`(?:[$€£¥₹]|\b(?:USD|EUR|GBP) ?)${DIGITS}(?:k\b| (?:million|billion))?`,
    String.raw`\b${DIGITS} ?(?:%|€|percent\b|per cent\b|(?:USD|EUR|GBP)\b)`,
    String.raw`(?<!(?:section|clause|version|level) |[\d.-])\b(?!(?:19|20)\d\d )${AMOUNT}[ -](?:${QUALIFIER} ){0,3}?(?<unit>${UNIT})s?\b`,
    String.raw`\b(?:\d{1,2} (?:${MONTH})|(?:${MONTH}) \d{1,2})\b(?:,? \d{4})?`,
  ].join('|'),
  'gi',
);

/**
 * Cuts a clause around the figures that the question asks for. A figure that the asker gave is no news.
 * When several remain and the question names no unit, all are stressed: picking one could mislead.
 */
export function stressFigures(clause: string, question: string): Piece[] {
  const asked = question.toLowerCase();
  const given = asked.match(FIGURE) ?? ([] as string[]);
  const figures = [...clause.matchAll(FIGURE)].filter(([figure]) => !given.includes(figure.toLowerCase()));
  const wantedUnit = new RegExp(`how many (?:\\w+ ){0,3}?(${UNIT})`).exec(asked)?.[1];
  const inUnit = figures.filter(({ groups }) => wantedUnit && groups?.unit?.toLowerCase() === wantedUnit);

  const pieces: Piece[] = [];
  let cursor = 0;
  for (const { 0: text, index } of inUnit.length ? inUnit : figures) {
    pieces.push({ text: clause.slice(cursor, index), isKey: false }, { text, isKey: true });
    cursor = index + text.length;
  }
  return [...pieces, { text: clause.slice(cursor), isKey: false }].filter(({ text }) => text);
}
