import { findDate, readDate } from './dates.ts';
import { splitDocumentId } from './document-id.ts';
import { fieldName, findField, labelledFields, lineFields } from './fields.ts';
import type { Clause, Field, Metadata, Section } from './types.ts';
import { readStatus, writtenDate, type SelfDescription } from './validity.ts';

/** Labelled lines further down describe something else, such as the owner of one procedure. */
const OPENING_CLAUSES = 30;
const STAMP_CLAUSES = 4;
const MAX_LINE_CHARACTERS = 300;
const CONTROL_SECTION =
  /^[\d. ]*(?:(?:document|policy|version) (?:control|information|details|status)|about this (?:document|policy))$/i;
const VERSION_LINE =
  /^(?:version|ver\.?|revision|rev\.?|v) ?(\d+(?:\.\d+)*[a-z]?)(?:$|,| [-–—|·•(]| draft| effective)/i;

export interface MetadataSources {
  file: string;
  /** What the front matter or a title heading says. */
  title: string | null;
  fallbackTitle?: string;
  frontMatter: Field[];
  margins: string[];
  sections: readonly Section[];
  clauses: readonly Clause[];
}

function describe({ frontMatter, margins, sections, clauses }: MetadataSources): SelfDescription {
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
    .flatMap((at) => [...(opensSection(at) ? [headingOf(clauses[at])] : []), clauses[at]?.plain ?? ''])
    .filter((line) => line && line.length <= MAX_LINE_CHARACTERS);
  const inHeadings = opening.filter(opensSection).flatMap((at) => lineFields(headingOf(clauses[at])));
  const stamps = clauses.slice(0, STAMP_CLAUSES).filter(({ kind, lead }) => kind === 'sentence' && lead === undefined);
  const inBody = labelledFields(clauses, [...opening, ...control]);
  return {
    fields: [...frontMatter, ...inBody, ...inHeadings, ...underHeadings, ...margins.flatMap(lineFields)],
    lines: [...lines, ...margins],
    top: [
      ...stamps.map(({ plain }) => plain),
      ...(clauses[0] ? (sections[clauses[0].section]?.headings ?? []) : []),
      ...margins,
    ],
    clauses,
  };
}

function titleFromFile(file: string): string {
  const [name = '', folder] = file
    .replace(/\.[^./]+$/, '')
    .split('/')
    .reverse();
  const words = (folder && /^_?(index|readme)$/i.test(name) ? folder : name).replace(/[-_]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function readVersion({ fields, lines }: SelfDescription, names: (string | null)[]): string | null {
  const labelled = findField(fields, 'version')?.replace(/^(?:version|v)[ .]*(?=\d)/i, '');
  return (
    /^(?:\d[\w.-]*(?<!\.)|[A-Z]\d*$)/.exec(labelled ?? '')?.[0] ??
    names.map((name) => splitDocumentId(name?.slice(-MAX_LINE_CHARACTERS) ?? '').version).find(Boolean) ??
    lines.map((line) => VERSION_LINE.exec(line)?.[1]).find(Boolean) ??
    null
  );
}

function dateWarning(name: string, written: string | undefined): string[] {
  const dates = readDate(written ?? '');
  if (!written || dates.length === 1) return [];
  const problem = dates.length ? `is ambiguous: it could be ${dates.join(' or ')}` : 'is not a date';
  return [`Its ${name} "${written}" ${problem}. Write it as YYYY-MM-DD.`];
}

export function readMetadata(sources: MetadataSources): Metadata & { warnings: string[] } {
  const { file } = sources;
  const described = describe(sources);
  const { fields } = described;
  const title = sources.title ?? findField(fields, 'title') ?? sources.fallbackTitle ?? titleFromFile(file);
  const documentId = findField(fields, 'documentId');
  const [effective, expiry] = [writtenDate(described, 'effectiveDate'), writtenDate(described, 'expiryDate')];
  const starts = readDate(effective ?? '');
  const periodEnd = /^(?:-|to|until|through) ?(.*)/.exec(findDate(effective ?? '')?.after ?? '')?.[1];
  const ends = readDate(expiry ?? periodEnd ?? '');
  const reviews = readDate(writtenDate(described, 'reviewDate') ?? '');
  const folder = file.split('/').find((name, at, path) => at < path.length - 1 && !/\.zip$/i.test(name));
  const fileMark = titleFromFile(file).replace(/(?<=policy) draft$|\bDRAFT\b/, ' (draft)');
  return {
    title,
    documentId,
    category: findField(fields, 'category') ?? folder ?? null,
    owner: findField(fields, 'owner'),
    effectiveDate: starts.length === 1 ? (starts[0] ?? null) : null,
    possibleEffectiveDates: starts.length > 1 ? starts : [],
    version: readVersion(described, [documentId, title]),
    status: readStatus(described, [title.slice(0, MAX_LINE_CHARACTERS), fileMark]),
    expiryDate: ends.length === 1 ? (ends[0] ?? null) : null,
    reviewDate: reviews.length === 1 ? (reviews[0] ?? null) : null,
    // "Expires: never" is no fault.
    warnings: [...dateWarning('effective date', effective), ...(ends.length ? dateWarning('expiry date', expiry) : [])],
  };
}
