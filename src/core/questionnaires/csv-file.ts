import { strFromU8, strToU8 } from 'fflate';
import { decodeProse } from '../formats/encoding.ts';
import { csvTable, NO_DELIMITER } from '../formats/sheets/read-csv.ts';
import type { Spreadsheet } from './sheets.ts';

const BYTE_ORDER_MARK = '\uFEFF';
const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);
const quoted = (text: string): string => (/[",;|\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
/** Each line is guarded, since a program that expects another delimiter takes each for a row. */
const withoutFormulas = (text: string): string => text.replace(/^(?=[^\S\n]*[=+\-@＝＋－＠])/gm, "'");

/** Excel reads UTF-8 only behind a byte-order mark, so one is added unless the file already did without. */
function encoded(text: string, original: string): Uint8Array {
  if (original.startsWith('\xFF\xFE')) {
    const units = Uint16Array.from((BYTE_ORDER_MARK + text).split(''), (unit) => unit.charCodeAt(0));
    return new Uint8Array(units.buffer);
  }
  const isBareUtf8 = /[\xC2-\xF4][\x80-\xBF]/.test(original);
  const isMarked = original.startsWith('\xEF\xBB\xBF') || !(isAscii(text) || isBareUtf8);
  return strToU8(isMarked ? BYTE_ORDER_MARK + text : text);
}

export function openCsv(bytes: Uint8Array): Spreadsheet {
  const { hint, delimiter, lines } = csvTable(decodeProse(bytes));
  const rows = lines.map(({ record }, at) => ({
    number: at + 1,
    cells: new Map(record.flatMap((text, column) => (text.trim() ? [[column + 1, { text: text.trim() }]] : []))),
  }));
  return {
    sheets: [{ name: '', rows: rows.filter(({ cells }) => cells.size) }],
    async withAdditions([addition]) {
      const original = strFromU8(bytes, true);
      const lineEnd = /\r\0?\n/.test(original) ? '\r\n' : '\n';
      const width = lines.reduce((widest, { record }) => Math.max(widest, record.length), 0);
      const isOneColumn = delimiter === NO_DELIMITER;
      const written = lines.map(({ record, raw }, at) => {
        const own = isOneColumn ? quoted(record.join('')) : raw.replace(/\n$/, '');
        if (!own || !addition) return own;
        const added = addition.rows.get(at + 1) ?? addition.widths.map(() => '');
        const padding = Array<string>(width - record.length).fill('');
        return [own, ...padding, ...added.map(withoutFormulas).map(quoted)].join(isOneColumn ? ',' : delimiter);
      });
      return encoded(hint.replace('\n', lineEnd) + written.join(lineEnd) + lineEnd, original);
    },
  };
}
