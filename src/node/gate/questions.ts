import * as z from 'zod/mini';
import { checkQuestion } from '../../core/answers/ask.ts';
import { describeFailure, ProvisoError, toFailure } from '../../core/errors.ts';
import { nearestName, validated } from '../../core/validation.ts';
import { dayOf } from '../ask-options.ts';
import { csvRows, type Row } from './csv-rows.ts';

/** One of the publisher's questions. With no expectation, it is only compared between releases. */
export interface GateQuestion {
  /** Its line in JSONL, or its row in a spreadsheet. */
  line: number;
  question: string;
  /** Wordings that the answer must hold, all of them. */
  mustSay: string[];
  /** Wordings that it must not hold, any of them. */
  mustNotSay: string[];
  /** Files that it must cite, all of them. */
  mustCite: string[];
  mustRefuse: boolean;
  history: string[];
  asOf?: string;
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

const WORDINGS = 'is neither a text nor a list of texts';
const wording = z.union([z.string(), z.number()], WORDINGS);
const wordings = z.pipe(
  z.nullish(z.union([wording, z.array(wording)], WORDINGS)),
  z.transform((given) =>
    [given ?? []]
      .flat()
      .map((item) => String(item).trim())
      .filter(Boolean),
  ),
);

const rowSchema = z.object({
  question: z.string('must be text'),
  mustSay: wordings,
  mustNotSay: wordings,
  mustCite: wordings,
  mustRefuse: z.nullish(z.boolean('is neither true nor false')),
  history: z.nullish(z.array(z.string('must be text'), 'must be a list of questions')),
  asOf: z.nullish(z.string('must be a date written YYYY-MM-DD')),
});
const FIELDS = Object.keys(rowSchema.shape);

export function hasExpectation({ mustSay, mustNotSay, mustCite, mustRefuse }: GateQuestion): boolean {
  return mustRefuse || [mustSay, mustNotSay, mustCite].some(({ length }) => length);
}

function questionOf(row: Row, needsExpectation: boolean): GateQuestion {
  const fields = row.fields();
  // Other fields are the publisher's own notes, but a misspelt expectation would pass unearned.
  const stray = Object.keys(fields).find((name) => /^must/i.test(name) && !FIELDS.includes(name));
  const meant = stray && nearestName(stray, FIELDS);
  if (meant) throw new Error(`It has "${stray}". Did you mean "${meant}"?`);
  const { question, history, asOf, ...expected } = validated(rowSchema, fields, 'it', (problem) => new Error(problem));
  checkQuestion(question);
  const mustSay = expected.mustSay.filter((wording) => !MUST_REFUSE.test(wording));
  const mustRefuse = expected.mustRefuse === true || mustSay.length < expected.mustSay.length;
  if (mustRefuse && (mustSay.length || expected.mustCite.length)) {
    throw new Error(`It has both "${mustSay.length ? 'mustSay' : 'mustCite'}" and "mustRefuse". Keep one.`);
  }
  const parsed = {
    ...expected,
    line: row.line,
    question,
    mustSay,
    mustRefuse,
    history: history ?? [],
    asOf: dayOf(asOf ?? undefined),
  };
  if (needsExpectation && !hasExpectation(parsed))
    throw new Error('It needs "mustSay", "mustNotSay", "mustCite" or "mustRefuse".');
  return parsed;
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
