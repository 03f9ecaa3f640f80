import { PDFDocument, PDFName, PDFString } from '@cantoo/pdf-lib';

/** Its font is not embedded, and its codes mean nothing without one of Adobe's character maps. */
export async function japanesePdf(text: string): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const descendant = {
    ...{ Type: 'Font', Subtype: 'CIDFontType0', BaseFont: 'HeiseiMin-W3' },
    CIDSystemInfo: { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('Japan1'), Supplement: 2 },
    FontDescriptor: { Type: 'FontDescriptor', FontName: 'HeiseiMin-W3', Flags: 6 },
  };
  const font = { Type: 'Font', Subtype: 'Type0', BaseFont: 'HeiseiMin-W3', Encoding: 'UniJIS-UCS2-H' };
  const { node } = pdf.addPage();
  node.setFontDictionary(
    PDFName.of('J'),
    pdf.context.register(pdf.context.obj({ ...font, DescendantFonts: [descendant] })),
  );
  const codes = Buffer.from(text, 'utf16le').swap16().toString('hex');
  node.addContentStream(pdf.context.register(pdf.context.stream(`BT /J 12 Tf 72 500 Td <${codes}> Tj ET`)));
  return pdf.save();
}
