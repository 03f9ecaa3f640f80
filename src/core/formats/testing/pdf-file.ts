// Writes small PDFs for tests. Positions are in points from the top left corner of a Letter page.

const HEIGHT = 792;
const LEADING = 14;

export interface Type {
  size?: number;
  isBold?: boolean;
}

/** One line under another. An empty string leaves a blank line. */
export function lines(left: number, top: number, texts: string[], { size = 11, isBold = false }: Type = {}): string {
  const escaped = (text: string): string => text.replace(/[()\\]/g, '\\$&').replaceAll('•', '\\225');
  return texts
    .map(
      (text, at) =>
        `BT /${isBold ? 'B' : 'R'} ${size} Tf ${left} ${HEIGHT - top - at * LEADING} Td (${escaped(text)}) Tj ET\n`,
    )
    .join('');
}

export const rule = (x1: number, y1: number, x2: number, y2: number): string =>
  `${x1} ${HEIGHT - y1} m ${x2} ${HEIGHT - y2} l S\n`;

/** A table with every rule drawn. A cell's lines are divided by `\n`, and the first row is bold if `hasHeader`. */
export function grid(xs: number[], top: number, rows: string[][], hasHeader = true): string {
  const ys = [...rows.keys(), rows.length].map((at) => top + at * 40);
  return [
    ...ys.map((y) => rule(xs[0] ?? 0, y, xs.at(-1) ?? 0, y)),
    ...xs.map((x) => rule(x, top, x, ys.at(-1) ?? 0)),
    ...rows.flatMap((cells, at) =>
      cells.map((text, column) =>
        lines((xs[column] ?? 0) + 5, top + at * 40 + 15, text.split('\n'), { isBold: hasHeader && !at }),
      ),
    ),
  ].join('');
}

export const picture = (width: number, height: number): string => `q ${width} 0 0 ${height} 0 0 cm /Picture Do Q\n`;

export interface PdfOptions {
  trailer?: string;
  /** Gives a page's stream as it is stored, one character a byte, from its content and its object's number. */
  encode?: (content: string, object: number) => string;
  filter?: string;
  /** More entries for each page's dictionary, such as its annotations. */
  entries?: string;
}

export function pdfFile(
  pages: string[],
  { trailer = '', encode = (content) => content, filter = '', entries = '' }: PdfOptions = {},
): Uint8Array {
  const font = (name: string): string =>
    `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
  const stream = (entries: string, data: string): string =>
    `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const resources =
    '/Resources << /Font << /R 3 0 R /B 4 0 R >> /XObject << /Picture 5 0 R >> /ExtGState << /Faint << /ca 0.3 >> >> >>';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${6 + 2 * at} 0 R`).join(' ')}] >>`,
    font('Helvetica'),
    font('Helvetica-Bold'),
    stream('/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8', 'scan'),
    ...pages.flatMap((content, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 ${HEIGHT}] ${resources} ${entries} /Contents ${7 + 2 * at} 0 R >>`,
      stream(filter && `/Filter ${filter}`, encode(content, 7 + 2 * at)),
    ]),
  ];
  let pdf = '%PDF-1.4\n';
  const offsets = objects.map((object, at) => {
    const offset = pdf.length;
    pdf += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  pdf += `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${pdf.length}\n%%EOF\n`;
  return Uint8Array.from(pdf, (character) => character.charCodeAt(0));
}
