import { strToU8, zipSync } from 'fflate';
import { decodeText } from '../formats/encoding.ts';
import { childAt, childTags, type Tag } from '../formats/markup.ts';
import { linkIdOf } from '../formats/office/parts.ts';
import type { CellReader } from '../formats/sheets/cells.ts';
import { hiddenColumnsOf, isHidden, openWorkbook, placeOf } from '../formats/sheets/read-workbook.ts';
import { zipEntries } from '../formats/zip.ts';
import { rowsOf, withCells } from './sheet-xml.ts';
import type { Cell, Sheet, SheetRow, Spreadsheet } from './sheets.ts';

function shownRows(sheet: Tag, reader: CellReader): SheetRow[] {
  const hiddenColumns = hiddenColumnsOf(sheet);
  const wide = new Set(
    childTags(childAt(sheet, 'mergeCells')).flatMap(({ attribs }) => {
      const [from, to] = (attribs.ref ?? '').split(':').map((corner) => placeOf(corner));
      return from && to && to[0] > from[0] ? [from.join()] : [];
    }),
  );
  return rowsOf(sheet).flatMap(({ number, tag, cells: tags }) => {
    const cells = new Map<number, Cell>();
    for (const [column, cellTag] of tags) {
      const cell = reader.read(cellTag);
      if (cell.text && !hiddenColumns[column]) cells.set(column, { ...cell, isWide: wide.has(`${column},${number}`) });
    }
    return cells.size ? [{ number, cells, isHidden: isHidden(tag) }] : [];
  });
}

/** Hidden sheets are passed over: they hold the lists behind drop-downs, and nobody would see what went into them. */
export async function openWorkbookFile(bytes: Uint8Array): Promise<Spreadsheet> {
  const { parts, workbook, links, reader } = await openWorkbook(bytes);
  const [sheets, paths]: [Sheet[], string[]] = [[], []];
  for (const tag of childTags(childAt(workbook, 'sheets'), 'sheet')) {
    const { name = '', state = 'visible' } = tag.attribs;
    if (state !== 'visible') continue;
    const path = links.get(linkIdOf(tag)) ?? '';
    sheets.push({ name, rows: shownRows(await parts.need(path), reader) });
    paths.push(path.toLowerCase());
  }
  return {
    sheets,
    async withAdditions(additions) {
      const files: [string, Uint8Array][] = [];
      for (const entry of await zipEntries(bytes, 'an Excel workbook')) {
        const [content, addition] = [await entry.read(), additions[paths.indexOf(entry.name.toLowerCase())]];
        const xml = addition && decodeText(content).replace(/^(<\?xml[^>]*encoding=["'])[\w-]+/, '$1UTF-8');
        files.push([entry.name, xml ? strToU8(withCells(xml, addition)) : content]);
      }
      return zipSync(Object.fromEntries(files));
    },
  };
}
