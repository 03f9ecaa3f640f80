// Finds the questions among a sheet's titles, headers and section rows.
import type { Cell, Sheet, SheetRow } from './sheets.ts';
import { asksOrRequests, readsAsQuestion } from './wording.ts';

/** What the headers of the columns that Proviso adds begin with. */
export const OWN_HEADER = 'Proviso';

const NAMES_QUESTIONS = /\b(?:questions?|quer(?:y|ies)|inquiry|enquiry)\b/i;
const NAMES_DEMANDS = /\b(?:requirements?|controls?|criteri(?:a|on)|statement)\b/i;
const NAMES_OTHER =
  /#|\b(?:id|no|nr|num(?:ber)?|ref(?:erence)?|code|type|title|name|domain|family|area|category|owner|answers?|responses?|comments?|notes?|guidance)\b/i;
const FRONT_SHEET = /instruction|cover|read ?me|intro|glossary|legend|definitions|change ?log|faq/i;
/** Titles and instructions stand above the header, but not this many rows of them. */
const HEADER_ROWS = 40;
const MAX_HEADER_WORDS = 6;
const MAX_SECTION_WORDS = 5;

export interface Column {
  number: number;
  header: string;
  headerRow?: number;
  /** Its first question, or else its first text. */
  example: string;
}

export interface Layout {
  /** Those that could hold the questions, likeliest first. */
  columns: Column[];
  /** `sure` of the first column, `torn` between several, or `none` when nothing looks like questions. */
  verdict: 'sure' | 'torn' | 'none';
}

export interface SheetQuestion {
  row: number;
  /** The sender's own ID for it, if there is one. */
  id: string;
  text: string;
}

const wordCount = (text: string): number => text.split(/\s+/).length;
const isLabel = (text: string): boolean => wordCount(text) <= MAX_HEADER_WORDS && !asksOrRequests(text);
const isId = (text: string): boolean => /^\S{1,16}(?: \S{1,8})?$/.test(text) && /\d|^\p{Lu}\.?$/u.test(text);
const names = (pattern: RegExp, text: string): boolean => pattern.test(text) && !NAMES_OTHER.test(text);

function headerOf(rows: readonly SheetRow[], column: number): SheetRow | undefined {
  const textIn = ({ cells }: SheetRow): string => cells.get(column)?.text ?? '';
  const top = rows.slice(0, HEADER_ROWS);
  const mayHead = (row: SheetRow): boolean => !!textIn(row) && isLabel(textIn(row));
  const fullest = (some: SheetRow[]): SheetRow | undefined => some.toSorted((a, b) => b.cells.size - a.cells.size)[0];
  const hasNoId = ({ cells }: SheetRow): boolean => ![...cells].some(([at, { text }]) => at < column && isId(text));
  const isName = ({ text }: Cell): boolean => isLabel(text) && (NAMES_QUESTIONS.test(text) || NAMES_DEMANDS.test(text));
  const naming = top.filter((row) => hasNoId(row) && [...row.cells.values()].some(isName));
  const firstQuestion = top.findIndex((row) => readsAsQuestion(textIn(row)));
  const above = (firstQuestion < 0 ? top : top.slice(0, firstQuestion)).filter(mayHead);
  // Below a question, only a full header is believed: a section may be named "Access control".
  const isFull = (row: SheetRow): boolean => row.cells.size > 1 && mayHead(row) && names(NAMES_QUESTIONS, textIn(row));
  const likely = [...naming.filter((row) => above.includes(row) || isFull(row)), ...above.filter(hasNoId)];
  const table = naming.find((row) => row.cells.size > 1 && likely.includes(row));
  return naming.find(isFull) ?? table ?? fullest(likely);
}

function weigh({ name, rows }: Sheet, number: number): Column & { rank: number; length: number } {
  const headerRow = headerOf(rows, number);
  const header = headerRow?.cells.get(number)?.text ?? '';
  const texts = rows.flatMap((row) => (row.number > (headerRow?.number ?? 0) && row.cells.get(number)?.text) || []);
  const prose = texts.filter((text) => wordCount(text) > 2 || readsAsQuestion(text));
  const [questions, asking] = [prose.filter(readsAsQuestion), prose.filter(asksOrRequests)];
  const mostlyAsks = questions.length > 0 && asking.length * 2 >= prose.length;
  const [isNamed, isDemand] = [names(NAMES_QUESTIONS, header), names(NAMES_DEMANDS, header)];
  const isOut = !prose.length || header.startsWith(OWN_HEADER) || (FRONT_SHEET.test(name) && !isNamed);
  // Guidance often asks questions too.
  const byContent = !mostlyAsks ? Number(isDemand) : NAMES_OTHER.test(header) ? 1 : 2;
  const rank = isOut ? 0 : 4 * Number(isNamed) + byContent;
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  return { number, header, headerRow: headerRow?.number, example: questions[0] ?? texts[0] ?? '', rank, length };
}

export function layoutOf(sheet: Sheet): Layout {
  const numbers = new Set(sheet.rows.flatMap(({ cells }) => [...cells.keys()]));
  const weighed = [...numbers]
    .map((number) => weigh(sheet, number))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.rank - a.rank || b.length - a.length);
  const [best, second] = weighed;
  return {
    columns: weighed.map(({ number, header, headerRow, example }) => ({ number, header, headerRow, example })),
    verdict: !best?.rank ? 'none' : best.rank === second?.rank ? 'torn' : 'sure',
  };
}

/** The rows of a column that ask something. A row that may be either a section's name or a question is kept. */
export function questionsIn(sheet: Sheet, column: Column): { questions: SheetQuestion[]; hiddenCount: number } {
  const rows = sheet.rows.flatMap(({ number, cells, isHidden }) => {
    const cell = cells.get(column.number);
    if (!cell || number <= (column.headerRow ?? 0) || cell.text === column.header) return [];
    const id = [...cells].find(([at, { text }]) => at < column.number && isId(text))?.[1].text ?? '';
    return [{ number, cell, id, isHidden, isAlone: cells.size === 1 }];
  });
  const isUsual = (test: (row: (typeof rows)[number]) => unknown): boolean =>
    rows.filter(test).length * 2 > rows.length;
  const usually = {
    bold: isUsual(({ cell }) => cell.isBold),
    wide: isUsual(({ cell }) => cell.isWide),
    alone: isUsual(({ isAlone }) => isAlone),
    asks: isUsual(({ cell }) => asksOrRequests(cell.text)),
  };
  const standsOut = ({ isBold, isWide }: Cell): boolean => !!((isBold && !usually.bold) || (isWide && !usually.wide));
  const kept = rows.filter(({ cell, id, isAlone }, at) => {
    if (asksOrRequests(cell.text)) return true;
    if (standsOut(cell) || !/\p{L}/u.test(cell.text)) return false;
    if (/[.:]$/.test(cell.text) && wordCount(cell.text) > MAX_SECTION_WORDS) return true;
    const [stem, next] = [id.replace(/\.0?$/, ''), rows[at + 1]?.id ?? ''];
    const headsNext = !!stem && next.startsWith(stem) && /^[.-]/.test(next.slice(stem.length));
    const isShort = wordCount(cell.text) <= MAX_SECTION_WORDS;
    return !(headsNext || (isAlone && (!usually.alone || (usually.asks && isShort))));
  });
  const questions = kept.flatMap(({ number, id, cell, isHidden }) =>
    isHidden ? [] : [{ row: number, id, text: cell.text }],
  );
  return { questions, hiddenCount: kept.length - questions.length };
}
