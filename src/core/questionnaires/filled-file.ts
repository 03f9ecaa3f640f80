// The columns that Proviso adds to a questionnaire.
import { excerptText, sourceText } from '../answers/text.ts';
import type { Excerpt } from '../answers/types.ts';
import { stateOf, type Finding, type PartFinding } from './findings.ts';
import { OWN_HEADER } from './layout.ts';
import { chosenColumn, type ColumnChoices, type Questionnaire, type Row } from './questionnaire.ts';
import { compareFigures, comparisonText } from './thresholds.ts';

export interface Filling {
  finding: Finding;
  /** The reviewer's own. */
  words?: string;
  isApproved?: boolean;
}

interface AddedColumn {
  header: string;
  width: number;
  text(filling: Filling): string;
}

function clauseText(excerpt: Excerpt): string {
  // A spreadsheet takes a leading hyphen for the start of a formula.
  const text = excerptText(excerpt).replace(/^( *)- /gm, '$1• ');
  // A policy's "Yes" answers its own question, which may not be the row's.
  return /^(?:yes|no)\b/i.test(text) ? `The policy says: "${text}"` : text;
}

/** Numbers tie each clause to its source, where there are several. */
function numbered({ parts }: Finding, show: (excerpt: Excerpt) => string): (part: PartFinding) => string[] {
  const all = parts.flatMap(({ excerpts }) => excerpts);
  return ({ excerpts }) =>
    excerpts.map((excerpt) => `${all.length > 1 ? `[${all.indexOf(excerpt) + 1}] ` : ''}${show(excerpt)}`);
}

export function figureNotes({ question, excerpts }: PartFinding): string[] {
  return excerpts.length ? compareFigures(question, excerpts).map(comparisonText) : [];
}

export const STATE_HEADER = `${OWN_HEADER} state`;

const EVIDENCE: AddedColumn[] = [
  {
    header: `${OWN_HEADER} clause`,
    width: 70,
    text({ finding }) {
      const clausesOf = numbered(finding, clauseText);
      const headOf = ({ question, state }: PartFinding): string[] =>
        finding.parts.length > 1 ? [`${question} (${state})`] : [];
      return finding.parts.map((part) => [...headOf(part), ...clausesOf(part)].join('\n')).join('\n\n');
    },
  },
  {
    header: `${OWN_HEADER} source`,
    width: 40,
    text: ({ finding }) => finding.parts.flatMap(numbered(finding, ({ source }) => sourceText(source))).join('\n'),
  },
  { header: STATE_HEADER, width: 14, text: ({ finding }) => stateOf(finding) },
  {
    header: `${OWN_HEADER} notes`,
    width: 40,
    // Approving settles the notes, which are cautions to the reviewer.
    text: ({ finding, isApproved }) =>
      [...finding.parts.flatMap(figureNotes), ...(isApproved ? [] : finding.notes)].join('\n'),
  },
];

const REVIEW: AddedColumn[] = [
  { header: "Reviewer's words", width: 40, text: ({ words = '' }) => words.trim() },
  { header: 'Review', width: 14, text: ({ isApproved }) => (isApproved ? 'approved' : '') },
];

/** The questionnaire with its evidence. Rows that have no filling stay blank. */
export function filledFile(
  questionnaire: Questionnaire,
  choices: ColumnChoices,
  filled: readonly (Filling & { row: Row })[],
): Promise<Uint8Array> {
  const isReviewed = filled.some(({ words, isApproved }) => words?.trim() || isApproved);
  const columns = isReviewed ? [...EVIDENCE, ...REVIEW] : EVIDENCE;
  return questionnaire.withAdditions(
    questionnaire.sheets.map((_, sheet) => {
      const column = chosenColumn(questionnaire, choices, sheet);
      if (!column) return undefined;
      const own = filled.filter(({ row }) => row.sheet === sheet);
      const rows = new Map(own.map((filling) => [filling.row.row, columns.map(({ text }) => text(filling))]));
      const headers = columns.map(({ header }) => header);
      if (column.headerRow) rows.set(column.headerRow, headers);
      return { widths: columns.map(({ width }) => width), like: column.number, rows };
    }),
  );
}
