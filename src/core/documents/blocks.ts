import type { Span } from './types.ts';

/** What Markdown and embedded HTML are reduced to: a flat run of leaves, in reading order. */
export type Block = HeadingBlock | TextBlock | RowBlock;

export interface HeadingBlock extends Span {
  type: 'heading';
  level: number;
  plain: string;
}

export interface TextBlock extends Span {
  type: 'text' | 'code';
  item?: ListItem;
}

export interface RowBlock extends Span {
  type: 'row';
  /** Where the table starts, which identifies it. */
  table: number;
  isHeader: boolean;
  cells: string[];
}

export interface ListItem {
  /** Where the list starts, which identifies it. */
  list: number;
  /** Where its marker stands. */
  start: number;
  marker: string;
  parent?: ListItem;
}

/** Bold lines and `<summary>` act as headings below all real ones. */
export const MINOR_HEADING_LEVEL = 7;

/** Markdown cannot end a section without opening another. A reader writes a heading of this alone to do so. */
export const END_OF_SECTION = '/';

export function trimSpan(text: string, { start, end }: Span): Span {
  while (start < end && /\s/.test(text.charAt(start))) start++;
  while (end > start && /\s/.test(text.charAt(end - 1))) end--;
  return { start, end };
}
