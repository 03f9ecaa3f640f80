/** What the PDF, Word and HTML readers find: paragraphs and tables in reading order, before they become Markdown. */
export type Flow = (Paragraph | Table)[];

/** In a paragraph's text, where it runs on to the next page. */
export const PAGE_TURN = '\f';

export interface Paragraph {
  type: 'paragraph';
  /** Without markup, and with any number such as "4.2" or "(a)". A new line is a break that the author made. */
  text: string;
  /** Set on list items. Only its order matters: a greater indent nests. */
  indent?: number;
  isBulleted?: boolean;
  /** Stands where a tab or a folded panel ends, so that what follows does not fall under its heading, of this `level`. */
  endsSection?: boolean;
  /** The level of a heading, from 1. The title has level 0. */
  level?: number;
  /** In points. */
  size?: number;
  isBold?: boolean;
  isItalic?: boolean;
  page?: number;
}

export interface Cell {
  content: Flow;
  columnSpan?: number;
  rowSpan?: number;
}

export interface Row {
  /** A cell that spans rows stands only in the first of them. */
  cells: Cell[];
  isHeader?: boolean;
  page?: number;
}

export interface Table {
  type: 'table';
  rows: Row[];
}

export function paragraphsIn(flow: Flow): Paragraph[] {
  return flow.flatMap((part) =>
    part.type === 'paragraph'
      ? [part]
      : part.rows.flatMap(({ cells }) => cells.flatMap(({ content }) => paragraphsIn(content))),
  );
}
