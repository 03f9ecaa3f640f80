// A sheet is a grid in which people type titles, labels, several tables and notes. This tells them apart.
import { fieldName } from '../../documents/fields.ts';
import { countWords } from '../../documents/plain-text.ts';
import { readsAsName } from '../flow/heading-shapes.ts';
import { readsAsHeader } from '../flow/table-header.ts';
import type { Cell, Flow, Paragraph, Row } from '../flow/types.ts';

export interface SheetCell {
  /** As displayed. */
  text: string;
  isBold?: boolean;
}

export interface SheetRow {
  /** A merged cell stands in every place that it covers. */
  cells: (SheetCell | undefined)[];
  followsGap: boolean;
}

/** A sheet's own heading has level 1. */
const CAPTION_LEVEL = 2;
const MAX_CAPTION_WORDS = 12;
const MIN_NOTE_WORDS = 5;
/** How far below a row the table's next rows are looked at. */
const SAMPLE_ROWS = 20;
const NO_VALUE = /^(?:n\/?a|none|nil|[-–—])$/i;
const NOTE = /^(?:[*†‡¹²³]|\(\w\)|notes?\b|source\b)/i;

const filledOf = (row?: SheetRow): SheetCell[] =>
  [...new Set(row?.cells)].filter((cell): cell is SheetCell => !!cell?.text);
const isWide = (row?: SheetRow): boolean => filledOf(row).length > 1;
const isBold = (row?: SheetRow): boolean => isWide(row) && filledOf(row).every((cell) => cell.isBold);
const isMerged = ({ cells }: SheetRow): boolean => cells.some((cell, at) => cell?.text && cell === cells[at + 1]);
const hasFigure = (row?: SheetRow): boolean =>
  filledOf(row).some(({ text }) => /^\P{L}*\d\P{L}*$/u.test(text) && !/^(?:19|20)\d\d$/.test(text));
const paragraph = (text: string, level?: number): Paragraph => ({ type: 'paragraph', text, level });

function rowOf({ cells: places }: SheetRow, isHeader: boolean): Row {
  const cells: Cell[] = [];
  places.forEach((place, at) => {
    const last = cells.at(-1);
    if (last && place && place === places[at - 1]) last.columnSpan = (last.columnSpan ?? 1) + 1;
    else cells.push({ content: place?.text ? [{ ...paragraph(place.text), isBold: place.isBold }] : [] });
  });
  return { cells, isHeader };
}

/** A row above the table such as "Effective date | 1 May 2025". */
function fieldLine(row: SheetRow, next?: SheetRow): string | undefined {
  const [label = '', value = '', more] = filledOf(row).map(({ text }) => text);
  const standsApart = !next || next.followsGap || filledOf(next).length !== 2 || !!fieldName(filledOf(next)[0]?.text);
  const isField = label.endsWith(':') || (fieldName(label) && !fieldName(value) && (standsApart || /\d/.test(value)));
  return value && !more && isField ? `${label.replace(/:$/, '')}: ${value}` : undefined;
}

function headerOf(rows: SheetRow[]): SheetRow[] {
  const [first, second, third] = rows;
  if (!first || !second) return [];
  const texts = rows.map(({ cells }) => cells.map((cell) => cell?.text ?? ''));
  const isWordy = filledOf(first).some(({ text }) => /[.!]$/.test(text) && countWords(text) > 3);
  const isHeader = (isBold(first) && !rows.every(isBold)) || readsAsHeader(texts) || !(hasFigure(first) || isWordy);
  if (!isHeader) return [];
  return third && isMerged(first) && !hasFigure(second) ? [first, second] : [first];
}

/** The rows that hold something, as paragraphs, captions and tables. */
export function sheetFlow(rows: SheetRow[]): Flow {
  const flow: Flow = [];
  let header: SheetRow[] = [];
  let lastWide: SheetRow | undefined;
  let isApart = true;
  for (let at = 0; at < rows.length; at++) {
    const [row, next] = [rows[at] as SheetRow, rows[at + 1]];
    const open = flow.at(-1);
    const [{ text, isBold: isBoldCell } = { text: '' }] = filledOf(row);
    isApart ||= row.followsGap;
    // One filled cell is a row like any other, unless something sets it apart from the table.
    const isNote = NOTE.test(text) || (countWords(text) >= MIN_NOTE_WORDS && !isWide(next));
    const isLine = !isWide(row) && (open?.type !== 'table' || isApart || isBoldCell || isMerged(row) || isNote);
    const field = !lastWide && fieldLine(row, next);
    if (isLine || field) {
      const isCaption = !field && readsAsName(text, MAX_CAPTION_WORDS) && !NOTE.test(text) && !text.includes(':');
      const headsRows = at ? isWide(next) && (!!lastWide || row.followsGap) : rows.slice(1, SAMPLE_ROWS).some(isWide);
      flow.push(paragraph(field || text, isCaption && headsRows ? CAPTION_LEVEL : undefined));
      isApart = true;
      continue;
    }
    // After a gap or a caption the table goes on, unless the row looks like another's header.
    const headsFigures = hasFigure(lastWide) && hasFigure(next) && !next?.followsGap;
    const namesColumns = !hasFigure(row) && !filledOf(row).some((cell) => NO_VALUE.test(cell.text));
    const looksNew = namesColumns && (headsFigures || (isBold(row) && !isBold(lastWide)));
    if (!lastWide || (isApart && looksNew)) {
      header = headerOf(rows.slice(at, at + SAMPLE_ROWS));
      flow.push({ type: 'table', rows: header.length ? header.map((one) => rowOf(one, true)) : [rowOf(row, false)] });
      at += Math.max(0, header.length - 1);
    } else if (open?.type === 'table') open.rows.push(rowOf(row, false));
    else flow.push({ type: 'table', rows: [...header.map((one) => rowOf(one, true)), rowOf(row, false)] });
    if (isWide(row)) lastWide = row;
    isApart = false;
  }
  return flow;
}

/** A caption that opens a file's only sheet is the file's title. */
export function takeTitle(flow: Flow): Flow {
  const [first] = flow;
  if (first?.type !== 'paragraph' || first.level !== CAPTION_LEVEL) return [];
  flow.shift();
  return [{ ...first, level: 0 }];
}
