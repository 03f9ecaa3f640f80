import { findDate } from '../../english/dates.ts';
import { fieldName, lineFields } from '../../documents/fields.ts';
import { countWords } from '../../documents/plain-text.ts';

const DECIMAL_NUMBER =
  /^(?:(?:section|article|clause|§) ?)?((?:\d{1,3}|[A-Z](?=\.\d\d?\b))(?:\.\d{1,3}){0,8})(?:[.):] ?| [-–—] | )(?=[\p{L}"“(])/iu;
const NAMED_PART =
  /^(?:[IVX]{1,5}\.|(?:[Pp]art|PART|[Cc]hapter|CHAPTER|[Aa]ppendix|APPENDIX|[Aa]nnex|ANNEX|[Ss]chedule|SCHEDULE|[Aa]rticle|ARTICLE|Section|SECTION) (?:\d+|[A-Z]|[IVX]+)[.:]?)(?: |$)/;
const OPEN_ENDED =
  /\b(?:a|an|and|are|as|at|be|by|for|from|if|in|is|may|must|of|on|or|than|that|the|to|will|with|within)$/;
const FIRST_SECTION =
  /^(?:about|aims?|background|contents|definitions|general|introduction|note|objectives?|overview|policy( statement)?|purpose( and scope)?|scope|summary|table of contents)\W*$/i;
const ANNOUNCES_SEVERAL =
  /\b(?:these|two|three|four|five|six|several|(?:following|are)(?: [\w-]+){0,2} \w+s|types|kinds|steps|stages)\b[^.]*$/i;
const MAX_HEADING_WORDS = 24;
const MAX_HEADING_CHARACTERS = 200;

export const CONTENTS_TITLE = /^(table of contents|contents|on this page|in this (document|policy)|toc|index):?$/i;
/** A line of a table of contents ends in a row of dots and a page number. */
export const DOT_LEADER = /(?:[.·…_] ?){4}\s{0,4}(?:\d{1,4}|[ivx]{1,6})$/;

/** 3 for "4.2.1 Scope", 1 for "Appendix B", and 0 for a heading without a number. */
export function numberDepth(heading: string): number {
  return DECIMAL_NUMBER.exec(heading)?.[1]?.split('.').length ?? Number(NAMED_PART.test(heading));
}

/** Whether the words could name something, rather than be a sentence or a part of one. */
export function readsAsName(text: string, maxWords = MAX_HEADING_WORDS): boolean {
  const isShort = text.length <= MAX_HEADING_CHARACTERS && countWords(text) <= maxWords;
  return isShort && /\p{L}{2}/u.test(text) && !/[.,;!]["”)]?$/.test(text) && !DOT_LEADER.test(text);
}

/** The same, for a line that no size or weight sets apart, and so must be plainer evidence. */
export function readsAsHeading(text: string): boolean {
  const words = text.replace(DECIMAL_NUMBER, '');
  const statesSomething = /\b(?:must|shall|may|will|are|is)\b(?!.*\?)|: .*\d|[$€£]\d|:$/.test(words);
  return (
    readsAsName(words, 10) && /^["“]?\p{Lu}/u.test(words) && !endsOpen(words) && !isByline(text) && !statesSomething
  );
}

/** A line such as "Version 2", "May 2024" or "Owner: Finance", which describes the document and heads nothing. */
export function isByline(text: string): boolean {
  if (text.length > MAX_HEADING_CHARACTERS) return false;
  const date = findDate(text);
  const isDate = !!date && !date.after && (!date.before || !!fieldName(date.before));
  return (
    isDate ||
    /^(?:version|revision|v) ?[\d.]+$|^\W*(?:draft|final|confidential)\W*$/i.test(text) ||
    lineFields(text).some(([label, value]) => value && fieldName(label))
  );
}

/** Whether a bold line ends the sentence above it, as an address or an amount does, and so heads nothing. */
export function completesLeadIn(above: string, line: string): boolean {
  const leadIn = above.slice(-MAX_HEADING_CHARACTERS).trimEnd();
  const announcesSections = ANNOUNCES_SEVERAL.test(leadIn) && !/[\d@/]/.test(line);
  const opensMore = /[:?]$|^\d+ [-–—] /.test(line) || numberDepth(line.replace(/^\d+ /, '')) > 0;
  return leadIn.endsWith(':') && !announcesSections && !opensMore;
}

export function endsOpen(text: string): boolean {
  return OPEN_ENDED.test(text.slice(-10));
}

export function isCapitals(text: string): boolean {
  return /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);
}

/** Whether a heading that opens a document is its first section, and not its title. */
export function opensFirstSection(heading: string): boolean {
  return numberDepth(heading) > 0 || FIRST_SECTION.test(heading);
}
