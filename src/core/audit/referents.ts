import type { Document } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import { groupBy } from '../versions/group-by.ts';
import { policyId, subjectWords } from '../versions/identity.ts';
import { withoutNumbering } from '../versions/statements.ts';
import type { Versions } from '../versions/versions.ts';

const KINDS = new Set(termsOf('policy procedure standard guideline handbook manual plan'));

/** What a name is about: the same for "Policy on Gifts" and "Gift Policy". */
export const subjectOf = (name: string): string[] =>
  termsOf(subjectWords(withoutNumbering(name)).join(' ')).filter((term) => !KINDS.has(term));

const includesAll = (terms: readonly string[], wanted: readonly string[]): boolean =>
  wanted.every((term) => terms.includes(term));

const hasNumberedTitle = ({ title }: Document): boolean =>
  /^(?:(?:chapter|part|rule|article|section) )?\d{1,2}\b/i.test(title);
const hasNumberedFile = ({ file }: Document): boolean => /(?:^|\/)\d{1,3}[-_. ][^/]*$/.test(file);

/** All that a reference could lead to. */
export class Referents {
  readonly documents: readonly Document[];
  readonly files: ReadonlySet<string>;
  readonly ids: ReadonlySet<string>;
  private readonly titles: [Document, string[]][];
  private readonly namesByTerm: Map<string, string[][]>;

  constructor(
    readonly versions: Versions,
    day: string,
    unreadFiles: readonly string[],
    readonly isPartial: boolean,
  ) {
    this.documents = versions.documents;
    this.files = new Set([...this.documents.map(({ file }) => file), ...unreadFiles]);
    this.ids = new Set(this.documents.flatMap((document) => policyId(document) ?? []));
    this.titles = versions.inForce(day).map((document) => [document, subjectOf(document.title)]);
    // A handbook in one file has its policies as headings.
    const headings = this.documents.flatMap(({ title, sections }) => [
      title,
      ...sections.flatMap(({ headings }) => headings.slice(-1)),
    ]);
    const names = new Set([...headings, ...[...this.files].map((file) => file.replace(/\.[^./]+$/, ''))]);
    this.namesByTerm = groupBy([...names].map(subjectOf), (terms) => new Set(terms));
  }

  /**
   * The files that may be one manual with this one, sharing its numbering and anchors: itself alone, if it is no
   * chapter. Null for a chapter whose manual is not here.
   */
  manualOf(document: Document): Document[] | null {
    const isChapter = [hasNumberedTitle, hasNumberedFile].find((isNumbered) => isNumbered(document));
    if (!isChapter) return [document];
    const chapters = this.documents.filter(isChapter);
    if (chapters.some(({ title }) => title !== document.title)) return chapters;
    return isChapter === hasNumberedTitle ? null : [document];
  }

  /** The documents in force that have this very title. */
  titled(name: string): Document[] {
    const wanted = subjectOf(name).join();
    return this.titles.flatMap(([document, terms]) => (wanted && terms.join() === wanted ? [document] : []));
  }

  /** Whether any title, heading or file name could be meant. Writers shorten names, and put their company's in front. */
  hasSomethingNamed(name: string): boolean {
    const wanted = subjectOf(name);
    if (!wanted[0] || this.namesByTerm.get(wanted[0])?.some((terms) => includesAll(terms, wanted))) return true;
    return this.titles.some(([, terms]) => 2 * terms.length >= wanted.length && includesAll(wanted, terms));
  }
}
