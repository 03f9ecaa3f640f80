import { findDate, readDate } from '../english/dates.ts';
import { splitDocumentId } from './document-id.ts';
import { findField } from './fields.ts';
import { describe, MAX_LINE_CHARACTERS, type MetadataSources, type SelfDescription } from './self-description.ts';
import type { Metadata } from './types.ts';
import { readStatus, writtenDate } from './validity.ts';

const VERSION_LINE =
  /^(?:version|ver\.?|revision|rev\.?|v) ?(\d+(?:\.\d+)*[a-z]?)(?:$|,| [-–—|·•(]| draft| effective)/i;

/** As in "HR-204 Leave", but not "ISO-27001 Policy" or "COVID-19 Leave". */
const ID_IN_TITLE =
  /^(?!(?:ISO|IEC|NIST|SP|RFC|AES|SHA)-)[A-Z]{2,5}(?:-[A-Z]{2,5})?-(?!(?:19|20)\d\d\b)\d{3,4}(?=[:.]? )/;

function titleFromFile(file: string): string {
  const [name = '', folder] = file
    .replace(/\.[^./]+$/, '')
    .split('/')
    .reverse();
  const words = (folder && /^_?(index|readme)$/i.test(name) ? folder : name).replace(/[-_]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function readVersion({ fields, lines }: SelfDescription, names: (string | null)[]): string | null {
  const labelled = findField(fields, 'version')?.replace(/^(?:version|v)[ .]*(?=\d)/i, '');
  return (
    /^(?:\d[\w.-]*(?<!\.)|[A-Z]\d*$)/.exec(labelled ?? '')?.[0] ??
    names.map((name) => splitDocumentId(name?.slice(-MAX_LINE_CHARACTERS) ?? '').version).find(Boolean) ??
    lines.map((line) => VERSION_LINE.exec(line)?.[1]).find(Boolean) ??
    null
  );
}

function dateWarning(name: string, written: string | undefined): string[] {
  const dates = readDate(written ?? '');
  if (!written || dates.length === 1) return [];
  const problem = dates.length ? `is ambiguous: it could be ${dates.join(' or ')}` : 'is not a date';
  return [`Its ${name} "${written}" ${problem}. Write it as YYYY-MM-DD.`];
}

export function readMetadata(sources: MetadataSources): Metadata & { warnings: string[] } {
  const { file } = sources;
  const described = describe(sources);
  const { fields } = described;
  const title = sources.title ?? findField(fields, 'title') ?? sources.fallbackTitle ?? titleFromFile(file);
  const documentId = findField(fields, 'documentId') ?? ID_IN_TITLE.exec(title)?.[0] ?? null;
  const [effective, expiry] = [writtenDate(described, 'effectiveDate'), writtenDate(described, 'expiryDate')];
  const starts = readDate(effective ?? '');
  const periodEnd = /^(?:-|to|until|through) ?(.*)/.exec(findDate(effective ?? '')?.after ?? '')?.[1];
  const ends = readDate(expiry ?? periodEnd ?? '');
  const reviews = readDate(writtenDate(described, 'reviewDate') ?? '');
  const folder = file.split('/').find((name, at, path) => at < path.length - 1 && !/\.zip$/i.test(name));
  const fileMark = titleFromFile(file).replace(/(?<=policy) draft$|\bDRAFT\b/, ' (draft)');
  return {
    title,
    documentId,
    category: findField(fields, 'category') ?? folder ?? null,
    owner: findField(fields, 'owner'),
    effectiveDate: starts.length === 1 ? (starts[0] ?? null) : null,
    possibleEffectiveDates: starts.length > 1 ? starts : [],
    version: readVersion(described, [documentId, title]),
    status: readStatus(described, file, [title.slice(0, MAX_LINE_CHARACTERS), fileMark]),
    expiryDate: ends.length === 1 ? (ends[0] ?? null) : null,
    ...(ends.length > 1 && { possibleExpiryDates: ends }),
    // A review is overdue only once both readings of its date have passed.
    reviewDate: reviews.at(-1) ?? null,
    // "Expires: never" is no fault.
    warnings: [...dateWarning('effective date', effective), ...(ends.length ? dateWarning('expiry date', expiry) : [])],
  };
}
