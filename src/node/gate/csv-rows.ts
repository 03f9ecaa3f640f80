import { csvRecords } from '../../core/formats/sheets/read-csv.ts';

export interface Row {
  line: number;
  /** Left until now so that every faulty row is reported, not just the first. */
  fields(): Record<string, unknown>;
}

/** With the words that spreadsheets save for a ticked box in some other languages. */
const YES = /^(true|yes|y|x|1|✓|must refuse|refuse|wahr|vrai|verdadero|vero|waar)$/i;
const NO = /^(|false|no|n|0|-|falsch|faux|falso|onwaar)$/i;

/** "Must say 2", "must_say" and "mustSay" are the same column. */
const columnOf = (heading: string): string => heading.toLowerCase().replace(/[^a-z]/g, '');

function fieldsOf(columns: readonly string[], cells: readonly string[]): Record<string, unknown> {
  if (cells.slice(columns.length).some(Boolean)) {
    throw new Error('It has more cells than there are headings. Put quotation marks around a cell that has a comma.');
  }
  const cell = (name: string): string => cells[columns.indexOf(name)] ?? '';
  const linesUnder = (name: string): string[] =>
    cells.flatMap((text, at) => (columns[at] === name && text ? text.split(/\s*[\r\n]+\s*/) : []));
  const refusal = cell('mustrefuse');
  if (!YES.test(refusal) && !NO.test(refusal)) throw new Error(`"${refusal}" under "mustRefuse" is not yes or no.`);
  // Typing YYYY-MM-DD is not enough: a spreadsheet saves a date as its region shows it, day or month first.
  if (/^\d\d?[./]\d/.test(cell('asof'))) {
    throw new Error(`"${cell('asof')}" under "asOf" is not YYYY-MM-DD. Give that column the format yyyy-mm-dd.`);
  }
  return {
    question: cell('question'),
    mustSay: linesUnder('mustsay'),
    mustNotSay: linesUnder('mustnotsay'),
    mustCite: linesUnder('mustcite'),
    mustRefuse: YES.test(refusal),
    history: linesUnder('history'),
    asOf: cell('asof') || undefined,
  };
}

/** The rows under the headings, numbered as a spreadsheet numbers them. */
export function csvRows(text: string): Row[] {
  const records = csvRecords(text.replace(/\r\n?/g, '\n'));
  const [headings, ...rows] = records
    .map((cells, at) => ({ line: at + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  const columns = headings?.cells.map(columnOf) ?? [];
  if (!columns.includes('question')) {
    throw new Error('Its first row must name the columns: question, mustSay, mustRefuse.');
  }
  return rows.map(({ line, cells }) => ({ line, fields: () => fieldsOf(columns, cells) }));
}
