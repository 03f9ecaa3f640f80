import type { Conversion } from '../../documents/types.ts';
import { LIMITS } from '../../limits.ts';
import { otherFormat, tooMany } from '../faults.ts';
import type { Flow } from '../flow/types.ts';
import { writeOutlined } from '../flow/write.ts';
import { childAt, childTags, tagsNamed, type Tag } from '../markup.ts';
import { drawnText } from '../office/drawings.ts';
import { linkIdOf, Parts, type Links } from '../office/parts.ts';
import { UNREAD_CHARTS } from '../warnings.ts';
import { CellReader } from './cells.ts';
import { sheetFlow, takeTitle, type SheetCell, type SheetRow } from './sheet-flow.ts';

// A warning is published with its document, so it names nothing that is hidden.
const HIDDEN =
  'Its hidden sheets, rows and columns were left out. Show any that should be read, and clear its filters.';
const NO_RESULTS = 'Some of its formulas were saved without their results. Open it in Excel and save it again.';
export const MAX_COLUMNS = 16_384;

const isTrue = (value?: string): boolean => value === '1' || value === 'true';
export const isHidden = ({ attribs }: Tag): boolean =>
  isTrue(attribs.hidden) || Number(attribs.ht ?? attribs.width ?? 1) === 0;

/** "C7" is column 3 of row 7. */
export function placeOf(reference = ''): [column: number, row: number] {
  const [, letters = '', row] = /^([A-Z]{1,3})(\d*)$/i.exec(reference) ?? [];
  return [[...letters.toUpperCase()].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0), Number(row)];
}

/** Holds 1 at the number of each hidden column. */
export function hiddenColumnsOf(sheet: Tag): Uint8Array {
  const hiddenColumns = new Uint8Array(MAX_COLUMNS + 1);
  for (const { attribs } of childTags(childAt(sheet, 'cols')).filter(isHidden))
    hiddenColumns.fill(1, Number(attribs.min), Number(attribs.max) + 1);
  return hiddenColumns;
}

function readGrid(sheet: Tag, reader: CellReader): { rows: SheetRow[]; hides: boolean } {
  const hiddenColumns = hiddenColumnsOf(sheet);
  const filled = new Map<number, { cells: Map<number, SheetCell>; followsGap: boolean }>();
  let [number, hides, followsGap] = [0, false, true];
  for (const row of childTags(childAt(sheet, 'sheetData'), 'row')) {
    const previous = number;
    number = Number(row.attribs.r) || number + 1;
    followsGap ||= number > previous + 1;
    const cells = new Map<number, SheetCell>();
    let column = 0;
    for (const tag of childTags(row, 'c')) {
      column = placeOf(tag.attribs.r)[0] || column + 1;
      const cell = reader.read(tag);
      if (isHidden(row) || hiddenColumns[column]) hides ||= !!cell.text;
      else if (cell.text) cells.set(column, cell);
    }
    if (cells.size) filled.set(number, { cells, followsGap });
    if (!isHidden(row)) followsGap = !cells.size;
  }

  const columns = [...new Set([...filled.values()].flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  let places = columns.length * filled.size;
  for (const { attribs } of childTags(childAt(sheet, 'mergeCells'))) {
    const [[left, top] = [0, 0], [right, bottom] = [0, 0]] = (attribs.ref ?? '')
      .split(':')
      .map((corner) => placeOf(corner));
    const cell = filled.get(top)?.cells.get(left);
    const covered = cell ? columns.filter((column) => column >= left && column <= right) : [];
    for (let row = top; cell && row <= bottom && places <= LIMITS.tableCells; row++) {
      for (const column of covered) filled.get(row)?.cells.set(column, cell);
      places += covered.length;
    }
  }
  if (places > LIMITS.tableCells) throw tooMany('table cells', LIMITS.tableCells);
  const rows = [...filled.values()].map(({ cells, followsGap }) => ({
    cells: columns.map((column) => cells.get(column)),
    followsGap,
  }));
  return { rows, hides };
}

function textBoxesIn(drawing: Tag | undefined): Flow {
  return tagsNamed(drawing, 'sp', 'Fallback')
    .filter((shape) => shape.name === 'sp' && !isTrue(childAt(shape, 'nvSpPr', 'cNvPr')?.attribs.hidden))
    .flatMap((shape) => childTags(childAt(shape, 'txBody'), 'p'))
    .map((line) => ({ type: 'paragraph', text: drawnText(line) }));
}

export async function openWorkbook(
  bytes: Uint8Array,
): Promise<{ parts: Parts; workbook: Tag; links: Links; reader: CellReader }> {
  const parts = await Parts.open(bytes, 'an Excel workbook');
  const main = await parts.mainPath('xl/workbook.xml');
  const workbook = await parts.read(main);
  if (workbook?.name !== 'workbook') throw otherFormat('It is not an Excel workbook, despite its name.');
  const links = await parts.linksOf(main);
  const reader = new CellReader(
    await parts.read(links.get('sharedStrings')),
    await parts.read(links.get('styles')),
    isTrue(childAt(workbook, 'workbookPr')?.attribs.date1904),
  );
  return { parts, workbook, links, reader };
}

export async function readWorkbook(bytes: Uint8Array): Promise<Conversion> {
  const { parts, workbook, links, reader } = await openWorkbook(bytes);
  const warnings = new Set<string>();
  const sheets: { name: string; flow: Flow }[] = [];
  for (const tag of childTags(childAt(workbook, 'sheets'), 'sheet')) {
    const { name = '', state = 'visible' } = tag.attribs;
    if (state !== 'visible') {
      warnings.add(HIDDEN);
      continue;
    }
    const path = links.get(linkIdOf(tag)) ?? '';
    const { rows, hides } = readGrid(await parts.need(path), reader);
    const drawing = await parts.read((await parts.linksOf(path)).get('drawing'));
    if (hides) warnings.add(HIDDEN);
    if (tagsNamed(drawing, 'chart').length) warnings.add(UNREAD_CHARTS);
    const flow = [...sheetFlow(rows), ...textBoxesIn(drawing)];
    if (flow.length) sheets.push({ name: /^sheet/i.test(name) ? name : `Sheet: ${name}`, flow });
  }
  if (reader.lacksResults) warnings.add(NO_RESULTS);
  const title = sheets.length === 1 ? takeTitle(sheets[0]?.flow ?? []) : [];
  const body = sheets.flatMap(({ name, flow }): Flow => [{ type: 'paragraph', text: name, level: 1 }, ...flow]);
  return {
    format: 'xlsx',
    text: writeOutlined([...title, ...body]),
    fallbackTitle: await parts.title(),
    warnings: [...warnings],
  };
}
