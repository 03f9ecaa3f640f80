import { format, isDateFormat } from 'numfmt';
import { raised } from '../../documents/raised.ts';
import { childAt, childTags, textOf, type Tag } from '../markup.ts';
import { inFont } from '../office/symbols.ts';
import type { SheetCell } from './sheet-flow.ts';

/** The formats that a file may name by number alone. Those of dates follow the reader's region, so here they are ISO. */
const BUILT_IN: Record<string, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  5: '#,##0;(#,##0)',
  6: '#,##0;(#,##0)',
  7: '#,##0.00;(#,##0.00)',
  8: '#,##0.00;(#,##0.00)',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  14: 'yyyy-mm-dd',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd h:mm',
  37: '#,##0;(#,##0)',
  38: '#,##0;(#,##0)',
  39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)',
  41: '#,##0;(#,##0)',
  42: '#,##0;(#,##0)',
  43: '#,##0.00;(#,##0.00)',
  44: '#,##0.00;(#,##0.00)',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
};
/** The built-in formats of East Asian dates. */
const REGIONAL_DATE = /^(?:2[7-9]|3[0-6]|5[0-8])$/;
const DAYS_FROM_1900_TO_1904 = 1_462;
const DAYS_FROM_1900_TO_1970 = 25_569;
const DAY_MILLISECONDS = 86_400_000;

const isOn = (tag?: Tag): boolean => !!tag && !/^(?:0|false)$/.test(tag.attribs.val ?? '');
const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** A string's runs, without those that are struck out. A run with no look of its own has its cell's font. */
function richText(string: Tag | undefined, cellFont?: Tag): string {
  return childTags(string).reduce((text, part) => {
    const font = childAt(part, 'rPr') ?? cellFont;
    if ((part.name !== 't' && part.name !== 'r') || isOn(childAt(font, 'strike'))) return text;
    const name = (childAt(font, 'rFont') ?? childAt(font, 'name'))?.attribs.val;
    const shown = inFont(unescaped(textOf(part.name === 't' ? part : childAt(part, 't'))), name);
    return text + (childAt(font, 'vertAlign')?.attribs.val === 'superscript' ? raised(shown, text) : shown);
  }, '');
}

/** Gives each cell as Excel displays it. */
export class CellReader {
  private readonly strings: Tag[];
  private readonly looks: { pattern: string; font?: Tag }[];
  /** Whether a formula was saved without its result, as programs other than spreadsheets do. */
  lacksResults = false;

  constructor(
    strings: Tag | undefined,
    styles: Tag | undefined,
    private readonly countsFrom1904: boolean,
  ) {
    this.strings = childTags(strings, 'si');
    const fonts = childTags(childAt(styles, 'fonts'));
    const patterns = new Map(
      childTags(childAt(styles, 'numFmts')).map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
    );
    this.looks = childTags(childAt(styles, 'cellXfs')).map(({ attribs: { numFmtId: id = '0', fontId } }) => ({
      pattern: patterns.get(id) ?? BUILT_IN[REGIONAL_DATE.test(id) ? 14 : Number(id)] ?? 'General',
      font: fonts[Number(fontId)],
    }));
  }

  read(cell: Tag): SheetCell {
    const { pattern = 'General', font } = this.looks[Number(cell.attribs.s ?? 0)] ?? {};
    return { text: this.displayed(cell, pattern, font).trim(), isBold: isOn(childAt(font, 'b')) };
  }

  private displayed(cell: Tag, pattern: string, font?: Tag): string {
    const [type, value] = [cell.attribs.t, textOf(childAt(cell, 'v'))];
    // People hide a value by giving it a format that shows nothing.
    if (/^;{3}$/.test(pattern)) return '';
    if (type === 'inlineStr') return richText(childAt(cell, 'is'), font);
    this.lacksResults ||= !value && type !== 'str' && !!childAt(cell, 'f');
    if (!value) return '';
    if (type === 's') return richText(this.strings[Number(value)], font);
    if (isOn(childAt(font, 'strike'))) return '';
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    const number =
      type === 'd'
        ? Date.parse(`${value.replace(/Z$/, '')}${value.includes('T') ? 'Z' : ''}`) / DAY_MILLISECONDS +
          DAYS_FROM_1900_TO_1970
        : Number(value);
    if (type === 'str' || Number.isNaN(number)) return inFont(unescaped(value), childAt(font, 'name')?.attribs.val);
    try {
      const isShifted =
        this.countsFrom1904 &&
        type !== 'd' &&
        isDateFormat(pattern) &&
        /[dy]/i.test(pattern.replace(/\[.*?\]|".*?"/g, ''));
      // The region in [$€-407] names the currency. Excel still divides the digits as it does in the other cells.
      return format(
        pattern.replace(/(?<=\[\$[^\]-]{1,9})-[^\]]*/g, ''),
        number + (isShifted ? DAYS_FROM_1900_TO_1904 : 0),
      );
    } catch {
      return format('General', number);
    }
  }
}
