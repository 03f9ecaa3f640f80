import { parse } from 'csv-parse/browser/esm/sync';
import type { Conversion } from '../../documents/types.ts';
import { LIMITS } from '../../limits.ts';
import { decodeProse } from '../encoding.ts';
import { tooMany, unreadable } from '../faults.ts';
import { commonest } from '../flow/characters.ts';
import { writeOutlined } from '../flow/write.ts';
import { sheetFlow, takeTitle, type SheetRow } from './sheet-flow.ts';

/** In order of preference: where a comma is the decimal mark, it divides the rows as evenly as the semicolon does. */
const DELIMITERS = ['\t', ';', '|', ','];
const DELIMITER_HINT = /^"?sep=(.)"?\n/i;
/** A single column is left whole, commas and all. */
export const NO_DELIMITER = '\0';
const SAMPLE_ROWS = 100;
const OPTIONS = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' };

/** The delimiter that gives most rows one width. csv-parse's own guess fails on any text that is not ASCII. */
function delimiterOf(text: string): string {
  const evenness = (delimiter: string): number => {
    const rows = parse(text.slice(0, 1_000 * SAMPLE_ROWS), {
      ...OPTIONS,
      delimiter,
      to: SAMPLE_ROWS,
      skip_records_with_error: true,
    });
    const widths = rows.map(({ length }) => length).filter((width) => width > 1);
    const usual = commonest(widths.map((width) => [width, 1]));
    return widths.length * 2 > rows.filter((cells) => cells.some(Boolean)).length
      ? widths.filter((width) => width === usual).length
      : 0;
  };
  const scores = DELIMITERS.map(evenness);
  return Math.max(...scores) ? (DELIMITERS[scores.indexOf(Math.max(...scores))] as string) : NO_DELIMITER;
}

interface CsvLine {
  record: string[];
  /** As it stands in the file, with its line end. */
  raw: string;
}

/** `hint` is the first line, if that only names the delimiter. */
export function csvTable(text: string): { hint: string; delimiter: string; lines: CsvLine[] } {
  const body = text.replace(DELIMITER_HINT, '');
  const delimiter = DELIMITER_HINT.exec(text)?.[1] ?? delimiterOf(body);
  if (body.split(delimiter, LIMITS.tableCells + 1).length > LIMITS.tableCells)
    throw tooMany('table cells', LIMITS.tableCells);
  if (body.split('\n', LIMITS.fileLines + 1).length > LIMITS.fileLines) throw tooMany('lines a file', LIMITS.fileLines);
  try {
    // Its types do not follow the `raw` option.
    const lines: unknown = parse(body, { ...OPTIONS, delimiter, ltrim: delimiter !== '\t', raw: true });
    return { hint: text.slice(0, text.length - body.length), delimiter, lines: lines as CsvLine[] };
  } catch {
    throw unreadable('A quotation mark in it is never closed.', 'Open it in a spreadsheet program and save it again.');
  }
}

export function csvRecords(text: string): string[][] {
  return csvTable(text).lines.map(({ record }) => record);
}

export function readCsv(bytes: Uint8Array): Conversion {
  const records = csvRecords(decodeProse(bytes));
  const isFilled = (cells?: string[]): boolean => !!cells?.some((cell) => cell.trim());
  // Its expected answers would be quoted as if they were the policy.
  if (records.find(isFilled)?.some((name) => /^must.?(?:say|refuse)$/i.test(name.trim()))) {
    throw unreadable(
      'It holds questions for `proviso check`, not a policy.',
      'Keep it outside the folder of policies.',
    );
  }
  const rows = records.flatMap((cells, at): SheetRow[] =>
    isFilled(cells)
      ? [
          {
            cells: cells.map((cell) => ({ text: cell.trim().replace(/^="(.*)"$/, '$1') })),
            followsGap: !isFilled(records[at - 1]),
          },
        ]
      : [],
  );
  const flow = sheetFlow(rows);
  return { format: 'csv', text: writeOutlined([...takeTitle(flow), ...flow]) };
}
