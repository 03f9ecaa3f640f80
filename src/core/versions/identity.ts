import { splitDocumentId } from '../documents/document-id.ts';
import type { Document } from '../documents/types.ts';
import { MONTH } from '../english/dates.ts';
import { termsOf, wordsOf } from '../english/words.ts';
import { withoutNumbering } from './statements.ts';

const NAMED_VERSION = new RegExp(
  [
    String.raw`\b(?:v|ver|version|rev|revision|edition|issue)[ .]*\d[\d.]*|\(\d+\)`,
    String.raw`(?<=(?:policy|handbook|manual) )\d\d?\.0$`,
    String.raw`\b(?:first|second|third|fourth|fifth|\d+(?:st|nd|rd|th)) (?=edition|revision)`,
    String.raw`\b(?:(?:${MONTH}\.?[ -])?(?:19|20)|FY ?(?:20)?)\d\d(?:[-–/ ]\d\d\b){0,2}`,
  ].join('|'),
  'gi',
);
/** After "new", "current" or "former", these make it part of the subject. */
const PEOPLE = /^(?:employee|hire|starter|joiner|staff|member|customer|student|manager|supplier|vendor|parent)s?$/;

/** Words that tell one version's name from another's, and say nothing of its subject. */
const VERSION_WORDS = new Set(
  `archive archived archives copy current deprecated draft drafts edition expired final former future latest legacy new next
  obsolete old original previous prior proposed rev revised revision superseded upcoming updated v ver version versions
  withdrawn`.split(/\s+/),
);

/** Titles that many unrelated pages have. */
const GENERIC_TITLE =
  /^(?:|about|appendix|contents|document|faqs?|frequently asked questions|general|getting started|home|index|intro|introduction|notes|overview|policies|policy|purpose|readme|scope|summary|untitled|welcome)$/;

/** The words of a name, less those that number or date a version. */
export function subjectWords(name: string): string[] {
  const words = wordsOf(name.replaceAll('_', ' ').replaceAll(' & ', ' and ').replace(NAMED_VERSION, ' '));
  const describesPeople = (word: string, at: number): boolean =>
    /^(?:new|current|former)$/.test(word) && PEOPLE.test(words[at + 1] ?? '');
  return words.filter((word, at) => !VERSION_WORDS.has(word) || describesPeople(word, at));
}

const KINDS = new Set(termsOf('policy procedure standard guideline handbook manual plan'));

/** What a name is about: the same for "Policy on Gifts" and "Gift Policy". */
export const subjectOf = (name: string): string[] =>
  termsOf(subjectWords(withoutNumbering(name)).join(' ')).filter((term) => !KINDS.has(term));

/** The last year in a name or path. */
export const yearIn = (name: string): string | undefined =>
  name.match(/(?<!\d)(?:19|20)\d\d(?=(?:[01]\d[0-3]\d)?(?!\d))/g)?.at(-1);

export const yearNamedBy = ({ title, file }: Document): string | undefined => yearIn(title) ?? yearIn(file);

/** The document ID less its version suffix: the same for "FIN-001-v2" and "fin 001 Rev. 3". */
export function policyId({ documentId }: Document): string | null {
  const id = wordsOf(splitDocumentId(documentId ?? '').base).join(' ');
  return GENERIC_TITLE.test(id) ? null : id;
}

/** What a title may have been before it was widened: "travel policy" for "travel and expenses policy". */
export function narrowerTitle(title: string): string | null {
  const narrower = title.replace(/ and \S+/, '');
  return narrower === title ? null : narrower;
}

export function policyTitle({ title }: Document): string | null {
  const subject = subjectWords(withoutNumbering(title)).join(' ');
  return GENERIC_TITLE.test(subject) ? null : subject;
}
