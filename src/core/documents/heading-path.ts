import type { Document } from './types.ts';

const SEPARATOR = ' > ';

/** Headings as one line, outermost first: "Leave > Sick leave". Models and results both read this form. */
export function joinHeadings(headings: readonly string[]): string {
  return headings.join(SEPARATOR);
}

export function splitHeadings(path: string): string[] {
  return path.split(SEPARATOR);
}

/** The heading path of a section, without the document's title. */
export function headingPath({ sections }: Pick<Document, 'sections'>, section: number): string {
  return joinHeadings(sections[section]?.headings ?? []);
}
