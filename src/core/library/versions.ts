import type { Document } from '../documents/types.ts';

const policyOf = ({ documentId, file }: Document): string =>
  documentId?.replace(/[-_ .]?v\d[\d.]*$/i, '').toLowerCase() ?? file;

/** The documents that answer on a day: of dated versions that share a document ID, the newest whose date has come. */
export function inForce(documents: readonly Document[], day: string): Document[] {
  const begun = documents.filter(({ effectiveDate }) => !effectiveDate || effectiveDate <= day);
  const newest = new Map<string, string>();
  for (const document of begun) {
    const date = document.effectiveDate ?? '';
    if (date > (newest.get(policyOf(document)) ?? '')) newest.set(policyOf(document), date);
  }
  return begun.filter(
    (document) => !document.effectiveDate || document.effectiveDate === newest.get(policyOf(document)),
  );
}
