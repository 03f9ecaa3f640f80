// Footnotes and the notes under a table often hold the exception to a rule. Every format leaves their marks in the text.
import { pageAt } from './pages.ts';
import type { Clause, Document } from './types.ts';

type Noted = Pick<Document, 'text' | 'clauses' | 'sections' | 'pageStarts'>;

const RAISED = '[⁰¹²³⁴-⁹]{1,3}';
const OPENING_MARK = RegExp(`^(?:(${RAISED})|\\[([^\\]\\s]{1,50})\\]|(\\*{1,3}(?!\\*)|[†‡]{1,2}))`);
const MARK = RegExp(
  `(${RAISED})|\\[([^\\]\\s]{1,50})\\]|((?<=[\\p{L}\\d%).:✓✗] ?)\\*{1,3}(?![\\p{L}\\d*(]| \\d)|[†‡]{1,2})`,
  'gu',
);
const CLOSING_MARKS = RegExp(`(?<=[.!?:;])(?: ?(?:${RAISED}|\\[[^\\]\\s]{1,50}\\]|[†‡])){1,4}$`);
/** Under a table, marks are often typed on the line: "(a)", "(1)" or "Note 1". */
const TYPED_MARK = /\((\d{1,2}|[a-z])\)|\bnote (\d{1,2})\b/gi;
const TYPED_OPENING = /^(?:\(?(\d{1,2}|[a-z])[.)]|note (\d{1,2})\b|(\d{1,2}) (?=\p{Lu}))/iu;
const GENERAL_NOTE = /^(?:notes?|n\.?b\.?)\s?[:–—-]/i;
/** How many clauses below a table its notes may reach. */
const TABLE_NOTES_REACH = 20;

/** "¹", "[1]" and "(1)" are one mark. */
const keyOf = (match: RegExpMatchArray): string => match.slice(1).join('').normalize('NFKC').toLowerCase();

export const opensWithMark = (plain: string): boolean => RegExp(`^${RAISED} `).test(plain);
export const withoutClosingMarks = (plain: string): string => plain.replace(CLOSING_MARKS, '');

/** The mark with which a clause opens a note. */
function openingOf({ text, clauses }: Noted, index: number): string | undefined {
  const { plain, kind, start, block, marker } = clauses[index] as Clause;
  if (kind !== 'sentence' && kind !== 'item') return undefined;
  // Markdown takes "* Halved…" for a list, and "*Halved…" for emphasis.
  const isAlone = clauses[index - 1]?.group === undefined || !!clauses[index - 1]?.cells;
  if (marker && isAlone && text.slice(start - 2, start) === '* ')
    return clauses[index]?.lead === undefined ? '*' : undefined;
  const opensLine = clauses[index - 1]?.block !== block || text.slice(clauses[index - 1]?.end, start).includes('\n');
  const written = text.slice(start, clauses[index]?.end);
  const unclosed = /^(\*{1,3})[^*]+$/.exec(written);
  const match = opensLine && (OPENING_MARK.exec(plain) ?? unclosed);
  return match ? keyOf(match) : undefined;
}

const openings = new WeakMap<readonly Clause[], Map<number, string>>();

function openingsOf(document: Noted): Map<number, string> {
  const known = openings.get(document.clauses) ?? new Map<number, string>();
  if (openings.has(document.clauses)) return known;
  for (const index of document.clauses.keys()) {
    const mark = openingOf(document, index);
    if (mark) known.set(index, mark);
  }
  openings.set(document.clauses, known);
  return known;
}

function marksOf({ text }: Noted, { plain, start, end, cells }: Clause): string[] {
  // The plain text has lost an asterisk after a full stop, and pairs of them, as stray emphasis.
  const stars = (cells ? text.slice(start, end).split('|') : [text.slice(start, end)]).flatMap(
    (written) => /^[^*]+(\*{1,3})[\s.]*$/.exec(written.replaceAll('\\', ''))?.[1] ?? [],
  );
  const shown = (cells ?? [plain]).flatMap((part) =>
    [...part.matchAll(MARK)].filter(({ index }) => cells || index > 0).map(keyOf),
  );
  return [...shown, ...stars];
}

/** The clauses of the paragraph that a note opens, up to the next note. */
function wholeNote(document: Noted, first: number): number[] {
  const { clauses } = document;
  const indexes = [first];
  const goesOn = (at: number): boolean =>
    (clauses[at]?.block === clauses[first]?.block || indexes.includes(clauses[at]?.lead ?? -1)) &&
    !openingsOf(document).has(at);
  while (indexes.length < TABLE_NOTES_REACH && goesOn(first + indexes.length)) indexes.push(first + indexes.length);
  return indexes;
}

/** The notes straight under a row's table that it or its header points to, and those that hold for the whole table. */
function tableNotes({ clauses }: Noted, index: number, carriers: Clause[]): number[] {
  const { group, section } = clauses[index] as Clause;
  let end = index;
  while (clauses[end]?.cells && clauses[end]?.group === group) end++;
  const cells = carriers.flatMap((carrier) => carrier.cells ?? []).join(' ');
  const marks = new Set([...cells.matchAll(TYPED_MARK), ...cells.matchAll(RegExp(`(${RAISED})`, 'g'))].map(keyOf));
  return clauses.slice(end, end + TABLE_NOTES_REACH).flatMap(({ plain, marker, ...clause }, offset) => {
    if (clause.section !== section || clause.cells) return [];
    const opening = TYPED_OPENING.exec(marker && marker !== '-' ? marker : plain);
    const isGeneral = offset === 0 && GENERAL_NOTE.test(plain) && !marks.size;
    return isGeneral || (opening && marks.has(keyOf(opening))) ? [end + offset] : [];
  });
}

/** A PDF's footnote may open with a number that is not raised. */
function atFootOfPage(document: Noted, index: number, mark: string): number | undefined {
  const { clauses } = document;
  const page = pageAt(document, clauses[index]?.start ?? 0);
  for (let at = index + 1; page && clauses[at] && pageAt(document, clauses[at]?.start ?? 0) === page; at++) {
    if (/^(\d{1,3}) \p{Lu}/u.exec(clauses[at]?.plain ?? '')?.[1] === mark) return at;
  }
  return undefined;
}

/** The clauses of the footnotes and table notes that a clause points to, in order. They may stand in another section. */
export function notesOf(document: Noted, clauseIndex: number): number[] {
  const { clauses, sections } = document;
  const clause = clauses[clauseIndex];
  if (!clause || clause.kind === 'code') return [];
  const lead = clauses[clause.lead ?? -1];
  const carriers = lead ? [clause, lead] : [clause];
  const inHeadings = (sections[clause.section]?.headings ?? []).flatMap((heading) =>
    [...heading.matchAll(MARK)].map(keyOf),
  );
  const notes = [...openingsOf(document)];
  const marked = [...new Set([...carriers.flatMap((carrier) => marksOf(document, carrier)), ...inHeadings])].flatMap(
    (mark) => {
      const own = notes.filter(([at, opening]) => opening === mark && at !== clauseIndex).map(([at]) => at);
      // Signs are used again on every page or table, so theirs comes next. Numbers and names are used once.
      const found = own.find((at) => at > clauseIndex) ?? (/^[*†‡]/.test(mark) ? undefined : own.at(-1));
      return found ?? atFootOfPage(document, clauseIndex, mark) ?? [];
    },
  );
  const firsts = [...marked, ...(clause.cells ? tableNotes(document, clauseIndex, carriers) : [])];
  const all = new Set(firsts.flatMap((first) => wholeNote(document, first)));
  return [...all].filter((at) => at !== clauseIndex).sort((a, b) => a - b);
}
