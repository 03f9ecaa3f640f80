import type { Document } from '../documents/types.ts';
import { snippetsOf, type Snippet } from './snippets.ts';
import type { Fault } from './faults.ts';
import type { Referents } from './referents.ts';

const NUMBER = String.raw`\d{1,2}(?:\.\d{1,2}){0,4}(?![\w-]|[.,]\d)`;
const ITEMS = String.raw`(?: ?\(\w{1,4}\))*`;
const LABEL = String.raw`(?: \([^()]{5,80}\))?`;
const REFERENCE = new RegExp(
  String.raw`(?:\b(?:[Ss]ections?|[Cc]lauses?|[Pp]aragraphs?) |§§? ?)(${NUMBER}${ITEMS}${LABEL}(?:(?:,|,? and|,? or| to| through) ${NUMBER}${ITEMS}${LABEL}){0,12})`,
  'g',
);
const OWN_NUMBER = /^\W{0,4}(?:(?:section|clause|article|part|chapter|rule) |§ ?)?(\d{1,2}(?:\.\d{1,2}){0,4})(?!\d)/i;
/** "4.2 Fees" and "Section 4: Fees", but not "Section 4 explains". */
const NUMBERED_PARAGRAPH = /^\W{0,4}\d+\.|^(?:Section|SECTION|Clause|Article|ARTICLE) [\d.]+(?![\d.]|,? \p{Ll})/u;
export const ANOTHER_DOCUMENT =
  /^,? (?:of|in|to|under|from) (?!this\b|these\b)(?:the |our )?((?:\p{Lu}[\p{L}-]*(?: (?:and|of|&))? ?){0,8})/u;
/** A law or a standard named nearby is what the number belongs to. */
export const OUTSIDE_SOURCE =
  /\b(?:Acts?|Regulations?|Directive|Statutes?|Code|Rules?|C\.?F\.?R|U\.?S\.?C|ISO|NIST|GDPR|SOX|SEC|PCI|RFC)\b/;
/** As in "HIPAA §16.3", "Article 6, paragraph 9", "Acme policy (section 12)" and "section 7 on the claim form". */
const OUTSIDE_BEFORE =
  /\b(?:[A-Z]{3,}|(?:Article|Title|Form) [\w-]+,?) $|\b(?!This|The)\p{Lu}\w+ (?:policy|manual|guide|standard),? \(?$/u;
const OUTSIDE_AFTER = /^ (?:on|in) (?:\w+ ){1,3}form\b/;
const ANOTHER_CONTRACT = /\b(?:the|your|their) (?:\w+ ){1,3}(?<!\bthis )(?:agreement|contract|terms)\b/i;

/** The numbers of a document's headings and numbered paragraphs, and of the list items under each. */
function numbersOf({ title, sections, clauses }: Document): Set<string> {
  const numberIn = (text = ''): string | undefined => OWN_NUMBER.exec(text)?.[1];
  const numbers = [title, ...sections.map(({ headings }) => headings.at(-1))].map(numberIn);
  // In a Markdown list every item may be written "1.", and is counted only when shown.
  const ones = numbers.filter((number) => number === '1');
  numbers.push(...ones.map((_, at) => String(at + 1)));
  const lastItems = new Map<number | undefined, number>();
  const ofBlocks = new Map<number | undefined, string>();
  for (const { plain, marker, lead = -1, section, block, group, cells } of clauses) {
    const written = /^\d+/.exec(marker ?? '')?.[0];
    const item = written && String(Math.max(Number(written), (lastItems.get(group) ?? 0) + 1));
    if (item) lastItems.set(group, Number(item));
    const parent = ofBlocks.get(clauses[lead]?.block) ?? sections[section]?.headings.map(numberIn).findLast(Boolean);
    if (item) ofBlocks.set(block, parent ? `${parent}.${item}` : item);
    numbers.push(
      ofBlocks.get(block),
      NUMBERED_PARAGRAPH.test(cells?.[0] ?? plain) ? numberIn(cells?.[0] ?? plain) : undefined,
    );
  }
  const withParents = (number = ''): string[] =>
    number.split('.').map((_, at, parts) => parts.slice(0, at + 1).join('.'));
  return new Set(numbers.filter(Boolean).flatMap(withParents));
}

interface Numbering {
  numbers: Set<string>;
  /** Plain text nests its lists by eye, so the items under its subsections cannot be counted. */
  numbersOfPlainText: Set<string>;
  /** Without numbers of its own, a document may have lost them in conversion, or be speaking of another's. */
  isNumbered: boolean;
}

const known = new WeakMap<object, Numbering>();

/** The numbering of one document, or of the chapters that share one. */
function numberingOf(documents: readonly Document[]): Numbering {
  const key = documents.length === 1 ? (documents[0] as Document) : documents;
  const numbering = known.get(key) ?? { numbers: new Set(), numbersOfPlainText: new Set(), isNumbered: false };
  if (known.has(key)) return numbering;
  for (const document of documents) {
    const { format, sections, unreadPages } = document;
    const own = numbersOf(document);
    for (const number of own) numbering[format === 'text' ? 'numbersOfPlainText' : 'numbers'].add(number);
    numbering.isNumbered ||=
      !unreadPages.length &&
      (sections.some(({ headings }) => OWN_NUMBER.test(headings.at(-1) ?? '')) || own.has('2.1'));
  }
  known.set(key, numbering);
  return numbering;
}

function has({ numbers, numbersOfPlainText }: Numbering, number: string): boolean {
  const bare = (written: string): string => written.replace(/\.0$/, '');
  return numbers.has(bare(number)) || numbersOfPlainText.has(bare(number.split('.').slice(0, 2).join('.')));
}

/** The documents in which a reference's numbers should be found: none when that cannot be told. */
function targetsOf(
  document: Document,
  { plain }: Snippet,
  { 0: whole, index }: RegExpExecArray,
  referents: Referents,
): Document[] {
  const [before, after] = [plain.slice(0, index), plain.slice(index + whole.length)];
  const named =
    ANOTHER_DOCUMENT.exec(after)?.[1] ??
    /((?:\p{Lu}[\p{L}-]* (?:(?:and|of) )?){1,8}\p{Lu}\p{L}+)[,:]? \(?$/u.exec(before.slice(-120))?.[1];
  if (named !== undefined) return referents.titled(named.replace(/^See /, ''));
  const isOwn = /\bthis $/i.test(before) || /^ (?:above|below|here|of this)/.test(after);
  const isOutside =
    OUTSIDE_SOURCE.test(plain) ||
    ANOTHER_CONTRACT.test(before) ||
    OUTSIDE_BEFORE.test(before) ||
    OUTSIDE_AFTER.test(after);
  if (!isOwn && isOutside) return [];
  return referents.manualOf(document) ?? [];
}

export function missingSections(document: Document, referents: Referents): Fault[] {
  return snippetsOf(document).flatMap((snippet) =>
    [...snippet.plain.matchAll(REFERENCE)].flatMap((match) => {
      const targets = targetsOf(document, snippet, match, referents);
      const numbering = numberingOf(targets);
      if (!numbering.isNumbered) return [];
      const numbers = match[1]?.replace(/\([^)]*\)/g, '').match(/\d+(?:\.\d+)*/g) ?? [];
      const where = targets.includes(document) ? '' : ` of "${targets[0]?.title}"`;
      const missing = numbers.filter((number) => !has(numbering, number));
      const [noun, verb] = missing.length > 1 ? ['sections', 'do'] : ['section', 'does'];
      const message = `"${document.title}" refers to ${noun} ${missing.join(', ')}${where}, which ${verb} not exist.`;
      return missing.length ? [{ message, span: snippet }] : [];
    }),
  );
}
