import type { Document } from '../documents/types.ts';
import { groupBy } from '../versions/group-by.ts';
import { policyId, subjectOf } from '../versions/identity.ts';
import type { Versions } from '../versions/versions.ts';
import { deadSiteLinks } from './site-pages.ts';

export const shapeOf = (id: string): string => id.replace(/\d/g, '0');

const includesAll = (terms: readonly string[], wanted: readonly string[]): boolean =>
  wanted.every((term) => terms.includes(term));

const hasNumberedTitle = ({ title }: Document): boolean =>
  /^(?:(?:chapter|part|rule|article|section) )?\d{1,2}\b/i.test(title);
const hasNumberedFile = ({ file }: Document): boolean => /(?:^|\/)\d{1,3}[-_. ][^/]*$/.test(file);

/** All that a reference could lead to. */
export class Referents {
  readonly documents: readonly Document[];
  readonly files: ReadonlySet<string>;
  readonly deadSiteLinks: ReadonlySet<string>;
  readonly ids: ReadonlySet<string>;
  /** The forms that the library's IDs take, with 0 for each digit. */
  readonly idShapes: ReadonlySet<string>;
  private readonly inForceByTitle: Map<string, Document[]>;
  private readonly titlesByFirstTerm: Map<string, string[][]>;
  private readonly manuals = new Map<(document: Document) => boolean, Document[] | null>();
  private readonly namesByTerm: Map<string, string[][]>;

  constructor(
    readonly versions: Versions,
    day: string,
    unreadFiles: readonly string[],
    readonly isPartial: boolean,
  ) {
    this.documents = versions.documents;
    this.files = new Set([...this.documents.map(({ file }) => file), ...unreadFiles]);
    this.deadSiteLinks = isPartial ? new Set() : deadSiteLinks(this.documents, this.files);
    this.ids = new Set(this.documents.flatMap((document) => policyId(document) ?? []));
    this.idShapes = new Set([...this.ids].map(shapeOf));
    this.inForceByTitle = groupBy(versions.inForce(day), ({ title }) => [subjectOf(title).join()]);
    const titles = [...this.inForceByTitle.keys()].map((title) => title.split(','));
    this.titlesByFirstTerm = groupBy(titles, (terms) => terms.slice(0, 1));
    for (const isChapter of [hasNumberedTitle, hasNumberedFile]) {
      const chapters = this.documents.filter(isChapter);
      this.manuals.set(isChapter, new Set(chapters.map(({ title }) => title)).size > 1 ? chapters : null);
    }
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
    return this.manuals.get(isChapter) ?? (isChapter === hasNumberedTitle ? null : [document]);
  }

  /** The documents in force that have this very title. */
  titled(name: string): Document[] {
    const wanted = subjectOf(name).join();
    return (wanted && this.inForceByTitle.get(wanted)) || [];
  }

  /** Whether any title, heading or file name could be meant. Writers shorten names, and put their company's in front. */
  hasSomethingNamed(name: string): boolean {
    const wanted = subjectOf(name);
    if (!wanted[0] || this.namesByTerm.get(wanted[0])?.some((terms) => includesAll(terms, wanted))) return true;
    const titles = wanted.flatMap((term) => this.titlesByFirstTerm.get(term) ?? []);
    return titles.some((terms) => 2 * terms.length >= wanted.length && includesAll(wanted, terms));
  }
}
