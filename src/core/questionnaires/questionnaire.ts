import { checkFileSize, tooMany, unreadable } from '../formats/faults.ts';
import { formatOf } from '../formats/sniffing.ts';
import { openCsv } from './csv-file.ts';
import { layoutOf, questionsIn, type Column, type Layout, type SheetQuestion } from './layout.ts';
import type { Sheet, Spreadsheet } from './sheets.ts';
import { askedBy } from './wording.ts';
import { openWorkbookFile } from './workbook-file.ts';

/** Several times the longest standard questionnaires. */
const MAX_QUESTIONS = 5_000;
/** No questionnaire is this wide, and weighing a column reads every row. */
const MAX_COLUMNS = 500;

export interface Questionnaire extends Spreadsheet {
  sheets: (Sheet & Layout)[];
}

/** The question column of each sheet, by its number; null leaves a sheet out, and undefined is yet to be said. */
export type ColumnChoices = readonly (number | null | undefined)[];

export interface Row extends SheetQuestion {
  /** Names its cell. */
  key: string;
  /** An index into the questionnaire's sheets. */
  sheet: number;
  /** What it asks of the policies. Empty for "Please attach a copy". */
  question: string;
  /** The question that an "If yes, …" row carries on from. */
  follows?: string;
}

async function spreadsheetOf(name: string, bytes: Uint8Array): Promise<Spreadsheet> {
  // Macros are only copied along, so a workbook that has them is as good as any.
  const format = formatOf(name.replace(/\.xlsm$/i, '.xlsx'), bytes);
  if (format === 'xlsx') return openWorkbookFile(bytes);
  if (format === 'csv') return openCsv(bytes);
  throw unreadable('It is not a spreadsheet.', 'Put its questions in an Excel (.xlsx) or CSV file.');
}

export async function openQuestionnaire(name: string, bytes: Uint8Array): Promise<Questionnaire> {
  checkFileSize(bytes.length);
  const file = await spreadsheetOf(name, bytes);
  const sheets = file.sheets.map((sheet) => {
    if (new Set(sheet.rows.flatMap(({ cells }) => [...cells.keys()])).size > MAX_COLUMNS)
      throw tooMany('columns a sheet', MAX_COLUMNS);
    return { ...sheet, ...layoutOf(sheet) };
  });
  if (!sheets.some(({ columns }) => columns.length))
    throw unreadable('It holds no questions.', 'Check that it is the right file, and that its sheets are not hidden.');
  return { ...file, sheets };
}

/** A sheet that shows no questions is a cover or a list, unless no sheet shows any. */
export function likelyColumns({ sheets }: Questionnaire): ColumnChoices {
  const hasQuestions = sheets.some(({ verdict }) => verdict !== 'none');
  return sheets.map(({ verdict, columns }) => {
    if (verdict === 'sure') return columns[0]?.number;
    return verdict === 'none' && (hasQuestions || !columns.length) ? null : undefined;
  });
}

export function chosenColumn({ sheets }: Questionnaire, choices: ColumnChoices, sheet: number): Column | undefined {
  return sheets[sheet]?.columns.find(({ number }) => number === choices[sheet]);
}

export function rowsToAnswer(
  questionnaire: Questionnaire,
  choices: ColumnChoices,
): { rows: Row[]; hiddenCount: number } {
  const rows: Row[] = [];
  let hiddenCount = 0;
  for (const [at, sheet] of questionnaire.sheets.entries()) {
    const column = chosenColumn(questionnaire, choices, at);
    if (!column) continue;
    const found = questionsIn(sheet, column);
    hiddenCount += found.hiddenCount;
    if (rows.length + found.questions.length > MAX_QUESTIONS) throw tooMany('questions', MAX_QUESTIONS);
    let lead: string | undefined;
    for (const row of found.questions) {
      const { question, isFollowUp } = askedBy(row.text);
      const key = `${at}:${column.number}:${row.row}`;
      rows.push({ ...row, key, sheet: at, question, follows: isFollowUp ? lead : undefined });
      if (question && !isFollowUp) lead = question;
    }
  }
  return { rows, hiddenCount };
}
