// A PDF's pages without its properties, attachments, notes, bookmarks, scripts and earlier revisions.
import {
  decodePDFRawStream,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFName,
  PDFRawStream,
  type PDFObject,
  type PDFPage,
} from '@cantoo/pdf-lib';

const PAGE_KEYS = /^\/(?:Type|Parent|Contents|Resources|MediaBox|CropBox|Rotate|Group|UserUnit)$/;
/** Any picture or font may carry these. */
const PRIVATE_KEYS = /^\/(?:Metadata|PieceInfo|AF|Alternates|OPI|PTEX\..*)$/;
/** Any other annotation may cover or fill in part of the page, which would then say something else without it. */
const REMOVABLE_ANNOTATION = /^\/(?:Link|Text|Popup|FileAttachment|Highlight|Underline|Squiggly)$/;
/** Of the catalogue and the properties. */
const HARMLESS_KEYS = /^\/(?:Type|Pages|Producer|CreationDate|ModDate)$/;

const key = PDFName.of;
const latin1 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
const listOf = (value?: PDFObject): PDFObject[] =>
  value instanceof PDFArray ? value.asArray().flatMap((_, at) => value.lookup(at) ?? []) : value ? [value] : [];

function isOnlyAnnotated({ node }: PDFPage): boolean {
  return listOf(node.Annots()).every(
    (annotation) => annotation instanceof PDFDict && REMOVABLE_ANNOTATION.test(String(annotation.get(key('Subtype')))),
  );
}

/** Gives how many it removed. */
function removeKeys(dictionary: PDFDict, isUnwanted: (name: string) => boolean): number {
  return dictionary.keys().filter((name) => isUnwanted(name.asString()) && dictionary.delete(name)).length;
}

/** Pages cut from a longer PDF often keep the drawings of all the others among their resources. */
function removeUndrawn(pages: readonly PDFPage[]): number {
  const drawn = new Map<PDFDict, Set<string>>();
  function follow(content: readonly PDFObject[], resources?: PDFDict): void {
    const drawings = resources?.lookupMaybe(key('XObject'), PDFDict);
    if (!drawings) return;
    const names = drawn.get(drawings) ?? new Set();
    drawn.set(drawings, names);
    const operators = content.map((stream) => latin1(decodePDFRawStream(stream as PDFRawStream).decode())).join('\n');
    for (const [, written = ''] of operators.matchAll(/\/([^\s/[\]()<>]+)\s+Do\b/g)) {
      const name = key(written);
      const form = names.has(name.asString()) ? undefined : drawings.lookup(name);
      names.add(name.asString());
      if (form instanceof PDFRawStream && form.dict.get(key('Subtype')) === key('Form')) {
        follow([form], form.dict.lookupMaybe(key('Resources'), PDFDict) ?? resources);
      }
    }
  }
  for (const { node } of pages) follow(listOf(node.Contents()), node.Resources());
  return [...drawn].reduce((sum, [drawings, names]) => sum + removeKeys(drawings, (name) => !names.has(name)), 0);
}

async function pagesAlone(bytes: Uint8Array, title?: string): Promise<Uint8Array | undefined> {
  const pdf = await PDFDocument.load(bytes, { updateMetadata: false, throwOnInvalidObject: true });
  const pages = pdf.getPages();
  if (pdf.catalog.has(key('OCProperties')) || !pages.every(isOnlyAnnotated)) return undefined;
  const objects = pdf.context.enumerateIndirectObjects();
  let removed = removeUndrawn(pages);
  for (const { node } of pages) removed += removeKeys(node, (name) => !PAGE_KEYS.test(name));
  for (const [, object] of objects) {
    const dictionary = object instanceof PDFRawStream ? object.dict : object;
    if (dictionary instanceof PDFDict) removed += removeKeys(dictionary, (name) => PRIVATE_KEYS.test(name));
  }
  const copy = await PDFDocument.create({ updateMetadata: false });
  for (const page of await copy.copyPages(pdf, pdf.getPageIndices())) copy.addPage(page);

  const properties = pdf.context.lookupMaybe(pdf.context.trailerInfo.Info, PDFDict);
  const outerKeys = [...pdf.catalog.keys(), ...(properties?.keys() ?? [])].map(String);
  const hidesNothing =
    !removed &&
    outerKeys.every((name) => HARMLESS_KEYS.test(name) || (name === '/Title' && title)) &&
    objects.length <= copy.context.enumerateIndirectObjects().length + (properties ? 1 : 0) &&
    latin1(bytes).split('%%EOF').length === 2;
  if (hidesNothing) return bytes;
  if (title) copy.setTitle(title);
  return copy.save({ updateFieldAppearances: false });
}

/**
 * The same bytes if they hide nothing, or else a copy of the pages alone, under the title if one is given. Nothing if
 * no such copy can be made, as of a damaged, encrypted or layered PDF. Text that a page covers is the caller's concern.
 */
export function cleanPdf(bytes: Uint8Array, title?: string): Promise<Uint8Array | undefined> {
  return pagesAlone(bytes, title).catch(() => undefined);
}
