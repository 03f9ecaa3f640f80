import { findDate } from '../english/dates.ts';
import { fieldName, labelledFields, lineFields } from './fields.ts';
import { plainText } from './plain-text.ts';
import type { Clause, Field, Section } from './types.ts';

/** Labelled lines further down describe something else, such as the owner of one procedure. */
const OPENING_CLAUSES = 30;
const CLOSING_CLAUSES = 10;
const STAMP_CLAUSES = 4;
export const MAX_LINE_CHARACTERS = 300;
const CONTROL_SECTION =
  /^[\d. ]*(?:(?:document|policy|version) (?:control|information|details|status)|about this (?:document|policy))$/i;

/** What a document says about itself. */
export interface SelfDescription {
  fields: Field[];
  /** Its opening lines, headings and margins. */
  lines: string[];
  /** The few of those in which a stamp such as "DRAFT" may stand. Further down, "Draft: …" defines a term. */
  top: string[];
  clauses: readonly Clause[];
}

export interface MetadataSources {
  file: string;
  /** What the front matter or a title heading says. */
  title: string | null;
  fallbackTitle?: string;
  frontMatter: Field[];
  margins: string[];
  text: string;
  sections: readonly Section[];
  clauses: readonly Clause[];
}

/** Short lines typed one under another, which Markdown runs together as if they were a sentence. */
function stackedLines(text: string, { start, end, kind }: Clause): string[] {
  const lines = kind === 'sentence' ? text.slice(start, end).split('\n').map(plainText) : [];
  return lines.length > 1 && lines.every((line) => /^\p{Lu}.{0,50}$/u.test(line)) ? lines : [];
}

export function describe({ title, frontMatter, margins, text, sections, clauses }: MetadataSources): SelfDescription {
  const headingOf = (clause?: Clause): string => sections[clause?.section ?? -1]?.headings.at(-1) ?? '';
  const indexes = [...clauses.keys()];
  const opening = indexes.slice(0, OPENING_CLAUSES);
  const control = indexes.filter((at) => at >= OPENING_CLAUSES && CONTROL_SECTION.test(headingOf(clauses[at])));
  const opensSection = (at: number): boolean => clauses[at - 1]?.section !== clauses[at]?.section;
  const underHeadings = indexes.filter(opensSection).flatMap((at): Field[] => {
    const [heading, value] = [headingOf(clauses[at]), clauses[at]?.plain ?? ''];
    const name = fieldName(heading);
    const isOwnDate = name?.endsWith('Date') && findDate(value)?.before === '';
    return isOwnDate || (name === 'owner' && at < OPENING_CLAUSES && !/[.:]$/.test(value)) ? [[heading, value]] : [];
  });
  // Word processors often set "Version 2" or "Effective date: …" as a subtitle.
  const lines = opening
    .flatMap((at) => [
      ...(opensSection(at) ? [headingOf(clauses[at])] : []),
      clauses[at]?.kind === 'sentence' ? clauses[at].plain : '',
    ])
    .filter((line) => line && line.length <= MAX_LINE_CHARACTERS);
  const stacked = clauses.slice(0, STAMP_CLAUSES).flatMap((clause) => stackedLines(text, clause));
  const inHeadings = opening.filter(opensSection).flatMap((at) => lineFields(headingOf(clauses[at])));
  const stamps = clauses.slice(0, STAMP_CLAUSES).filter(({ kind, lead }) => kind === 'sentence' && lead === undefined);
  // A policy may close with its approval and dates, but a lone rule's date there is not the document's.
  const closing = indexes.slice(OPENING_CLAUSES).slice(-CLOSING_CLAUSES);
  const closingDates = labelledFields(clauses, closing).filter(
    ([label, value]) => fieldName(label)?.endsWith('Date') && findDate(value),
  );
  const isDatedElsewhere =
    closingDates.length > 0 && clauses.filter(({ plain }) => /^effective\b/i.test(plain)).length > 1;
  const inBody = labelledFields(clauses, [...opening, ...control]);
  return {
    fields: [
      ...frontMatter,
      ...inBody,
      ...inHeadings,
      ...underHeadings,
      ...[...stacked, ...margins].flatMap(lineFields),
      ...(isDatedElsewhere ? [] : closingDates),
    ],
    lines: [
      ...lines,
      ...stacked,
      ...margins,
      ...(title
        ?.slice(-MAX_LINE_CHARACTERS)
        .split(/\(| [-–—] /)
        .slice(1) ?? []),
    ],
    top: [
      ...stamps.map(({ plain }) => plain),
      ...(clauses[0] ? (sections[clauses[0].section]?.headings ?? []) : []),
      ...margins,
    ],
    clauses,
  };
}
