import { checkQuestion } from '../../core/answers/ask.ts';
import { describeFailure, ProvisoError, toFailure } from '../../core/errors.ts';
import { dayOf, isTextList } from '../ask-options.ts';
import { csvRows } from './csv-rows.ts';

/** One of the publisher's questions. With no wording and no `mustRefuse`, it is only compared between releases. */
export interface GateQuestion {
  /** Its line in JSONL, or its row in a spreadsheet. */
  line: number;
  question: string;
  /** Wordings that the answer must hold, all of them. */
  mustSay: string[];
  mustRefuse: boolean;
  history: string[];
  asOf?: string;
}

export interface Row {
  line: number;
  /** Left until now so that every faulty row is reported, not just the first. */
  fields(): Record<string, unknown>;
}

const MUST_REFUSE = /^must[ _-]?refuse\.?$/i;
const WORKBOOK = /\.(xls[xmb]?|ods|numbers)$/i;
const MAX_FAULTS_SHOWN = 10;

function jsonRows(text: string): Row[] {
  return text.split(/\r?\n/).flatMap((json, at) => {
    const fields = (): Record<string, unknown> => {
      try {
        return { ...(JSON.parse(json) as object) };
      } catch {
        throw new Error('It is not JSON. Write one whole object on each line.');
      }
    };
    return json.trim() ? [{ line: at + 1, fields }] : [];
  });
}

function questionOf(row: Row, needsExpectation: boolean): GateQuestion {
  const { question, ...fields } = row.fields();
  const wordings = [fields.mustSay ?? []].flat().map((item: unknown) => (typeof item === 'number' ? `${item}` : item));
  const history = fields.history ?? [];
  if (typeof question !== 'string') throw new Error('It has no "question".');
  checkQuestion(question);
  if (!isTextList(wordings)) throw new Error('"mustSay" is neither a text nor a list of texts.');
  if (!isTextList(history)) throw new Error('"history" is not a list of questions.');
  if (typeof (fields.mustRefuse ?? false) !== 'boolean') throw new Error('"mustRefuse" is neither true nor false.');

  const given = wordings.map((wording) => wording.trim()).filter(Boolean);
  const mustSay = given.filter((wording) => !MUST_REFUSE.test(wording));
  const mustRefuse = fields.mustRefuse === true || mustSay.length < given.length;
  if (mustRefuse && mustSay.length) throw new Error('It has both "mustSay" and "mustRefuse". Keep one.');
  if (needsExpectation && !mustRefuse && !mustSay.length) throw new Error('It needs "mustSay" or "mustRefuse".');
  const asOf = dayOf((fields.asOf ?? undefined) as string | undefined);
  return { line: row.line, question, mustSay, mustRefuse, history, asOf };
}

/** Reads JSONL or CSV. Any fault refuses the whole file: a gate that skipped a question would pass unearned. */
export function parseQuestions(text: string, name: string, { needsExpectation = true } = {}): GateQuestion[] {
  const unusable = (problem: string, remedy = 'Correct the file; docs/cli.md shows the format.'): ProvisoError =>
    new ProvisoError('unreadable', `${name} ${problem}`, remedy);
  const explain = (error: unknown): string =>
    error instanceof ProvisoError ? describeFailure(error) : toFailure(error).message;

  if (WORKBOOK.test(name)) throw unusable('is a workbook.', 'Save its sheet as CSV.');
  if (/^\s*\[/.test(text))
    throw unusable('is one JSON list.', 'Write one object on each line, with no list around them.');
  const isJson = /^\s*(\{|$)/.test(text) || /\.jsonl$/i.test(name);
  let rows: Row[];
  try {
    rows = isJson ? jsonRows(text) : csvRows(text);
  } catch (error) {
    throw unusable(`cannot be read as CSV. ${explain(error)}`);
  }
  const faults: string[] = [];
  const questions = rows.flatMap((row) => {
    try {
      return [questionOf(row, needsExpectation)];
    } catch (error) {
      faults.push(`\n  ${isJson ? 'Line' : 'Row'} ${row.line}: ${explain(error)}`);
      return [];
    }
  });
  if (faults.length > MAX_FAULTS_SHOWN) {
    faults.splice(MAX_FAULTS_SHOWN, Infinity, `\n  And ${faults.length - MAX_FAULTS_SHOWN} more.`);
  }
  if (faults.length) throw unusable('has faults.', `Correct these; docs/cli.md shows the format.${faults.join('')}`);
  if (!questions.length) throw unusable('holds no questions.');
  return questions;
}
