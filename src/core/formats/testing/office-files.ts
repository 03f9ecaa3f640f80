// Writes small workbooks, slides, OpenDocument texts and web archives for tests.
import { strToU8, zipSync } from 'fflate';

export const escapeXml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const zipped = (parts: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
const links = (targets: string[]): string =>
  `<Relationships>${targets.map((name) => `<Relationship Id="${name}" Type="r/${name}" Target="${name}.xml"/>`).join('')}</Relationships>`;

/** A cell's styles, by their place in the list. */
export const STYLE = { bold: 1, percent: 2, date: 3, pounds: 4, struck: 5, blank: 6 };
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$£-407]#,##0.00"/><numFmt numFmtId="165" formatCode=";;;"/></numFmts>
  <fonts><font/><font><b/></font><font><strike/></font></fonts>
  <cellXfs><xf/><xf fontId="1"/><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="164"/><xf fontId="2"/><xf numFmtId="165"/></cellXfs></styleSheet>`;

type SheetValue = string | number | [value: string | number, style: number];

export function sheetRow(values: SheetValue[], attributes = ''): string {
  const cells = values.map((cell) => {
    const [value, style] = Array.isArray(cell) ? cell : [cell, 0];
    return typeof value === 'number'
      ? `<c s="${style}"><v>${value}</v></c>`
      : `<c s="${style}" t="inlineStr"><is><t>${escapeXml(value)}</t></is></c>`;
  });
  return `<row ${attributes}>${cells.join('')}</row>`;
}

export interface TestSheet {
  name: string;
  rows: string[];
  state?: string;
  /** Its columns and merged cells. */
  more?: string;
}

export function workbookFile(sheets: TestSheet[], { strings = '', properties = '' } = {}): Uint8Array {
  const listed = sheets.map(
    ({ name, state = 'visible' }, at) => `<sheet name="${name}" state="${state}" r:id="s${at}"/>`,
  );
  const parts = sheets.map(({ rows, more = '' }, at) => [
    `xl/s${at}.xml`,
    `<worksheet><sheetData>${rows.join('')}</sheetData>${more}</worksheet>`,
  ]);
  return zipped({
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links(['styles', 'sharedStrings', ...sheets.map((_, at) => `s${at}`)]),
    'xl/styles.xml': STYLES,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    ...Object.fromEntries(parts),
  });
}

export const drawnLine = (text: string, properties = ''): string =>
  `<a:p>${properties}<a:r><a:t>${escapeXml(text)}</a:t></a:r></a:p>`;

/** `role` is the kind of its placeholder, such as `title` or `body`. */
export function shape(lines: string[], { role = '', about = '', left = 0 } = {}): string {
  const placeholder = role && `<p:ph type="${role}"/>`;
  const place = `<p:spPr><a:xfrm><a:off x="${left}" y="0"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr>`;
  return `<p:sp><p:nvSpPr><p:cNvPr ${about}/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr>${place}<p:txBody>${lines.join('')}</p:txBody></p:sp>`;
}

export function slidesFile(slides: { shapes: string[]; attributes?: string; notes?: string }[]): Uint8Array {
  // Parts are numbered backwards, since only the list gives the order of the slides.
  const names = slides.map((_, at) => `slide${slides.length - at}`);
  const listed = names.map((name, at) => `<p:sldId id="${256 + at}" r:id="${name}"/>`).join('');
  const parts = slides.flatMap(({ shapes, attributes = '', notes = '' }, at) => [
    [`ppt/${names[at]}.xml`, `<p:sld ${attributes}><p:cSld><p:spTree>${shapes.join('')}</p:spTree></p:cSld></p:sld>`],
    [`ppt/_rels/${names[at]}.xml.rels`, links([`notes${at}`])],
    [`ppt/notes${at}.xml`, `<p:notes>${shape([drawnLine(notes)])}</p:notes>`],
  ]);
  return zipped({
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${listed}</p:sldIdLst><p:sldSz cx="1000" cy="1000"/></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': links(names),
    ...Object.fromEntries(parts),
  });
}

export function odtFile(body: string, styles = '', more: Record<string, string> = {}): Uint8Array {
  const content = `<office:automatic-styles>${styles}</office:automatic-styles><office:body><office:text>${body}</office:text></office:body>`;
  return zipped({ 'content.xml': `<office:document-content>${content}</office:document-content>`, ...more });
}

/** As Confluence exports a page "to Word". */
export function webArchive(html: string): string {
  const printable = [...strToU8(html)].map((byte) =>
    byte > 126 || byte === 61 ? `=${byte.toString(16).toUpperCase()}` : String.fromCharCode(byte),
  );
  return [
    'Message-ID: <1@example>',
    'Subject: Exported From Confluence',
    'MIME-Version: 1.0',
    'Content-Type: multipart/related;',
    '\tboundary="----=_Part_1"',
    '',
    '------=_Part_1',
    'Content-Type: text/html; charset=UTF-8',
    'Content-Transfer-Encoding: quoted-printable',
    '',
    printable.map((piece, at) => (at % 24 === 23 ? `${piece}=\r\n` : piece)).join(''),
    '------=_Part_1--',
    '',
  ].join('\r\n');
}
