import { strToU8, zipSync } from 'fflate';

const ROOTS: Record<string, string> = { header1: 'hdr' };

export const run = (text: string, properties = ''): string =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

/** `content` is text, or runs. */
export const paragraph = (content: string, properties = ''): string =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;

export const styled = (style: string, text: string): string => paragraph(text, `<w:pStyle w:val="${style}"/>`);

export const cell = (text: string, properties = ''): string =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${text.startsWith('<w:p') ? text : paragraph(text)}</w:tc>`;

export const table = (...rows: string[][]): string =>
  `<w:tbl>${rows.map((cells) => `<w:tr>${cells.join('')}</w:tr>`).join('')}</w:tbl>`;

/** `parts` gives the content of other parts by name, such as `styles`. Their paths are their relationship IDs. */
export function wordFile(body: string, parts: Record<string, string> = {}): Uint8Array {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const files = Object.entries({ ...parts, document: `<w:body>${body}</w:body>` }).map(([name, xml]) => {
    const root = ROOTS[name] ?? name;
    return [`word/${name}.xml`, strToU8(`<?xml version="1.0"?><w:${root} ${namespace}>${xml}</w:${root}>`)];
  });
  const links = Object.keys(parts).map(
    (name) => `<Relationship Id="${name}" Type="relationships/${name}" Target="${name}.xml"/>`,
  );
  return zipSync({
    ...Object.fromEntries(files),
    'word/_rels/document.xml.rels': strToU8(`<Relationships>${links.join('')}</Relationships>`),
  });
}
