import type { Document } from '../../documents/types.ts';
import { wordsOf } from '../../english/words.ts';
import type { Excerpt } from '../types.ts';
import { clauseOf, type Choice } from './choices.ts';
import { introducedBy, neighboursOf } from './company.ts';
import { excerptOf } from './excerpt.ts';

type Quoted = Pick<Choice, 'document' | 'index'>;

interface Group {
  document: Document;
  section: number;
  indexes: number[];
  label: string | null;
}

const wordsIn = ({ lines }: Excerpt): number =>
  lines.reduce((sum, line) => sum + wordsOf(line.cells?.join(' ') ?? line.plain).length, 0);

/** The clauses chosen for one answer so far, gathered by section. */
export class Selection {
  private groups: Group[] = [];

  constructor(private readonly leader: Quoted) {
    this.add(leader);
  }

  /** Adds a clause with all that must accompany it, unless the answer would then pass `maxWords`. */
  add(choice: Quoted, maxWords = Infinity, further: readonly number[] = []): boolean {
    const { document, index } = choice;
    const before = this.groupOf(choice);
    const needed = [index, ...neighboursOf(document, index), ...introducedBy(document, index), ...further];
    const grown: Group = {
      document,
      section: clauseOf(choice).section,
      indexes: [...new Set([...(before?.indexes ?? []), ...needed])],
      label: before?.label ?? null,
    };
    const groups = before ? this.groups.map((group) => (group === before ? grown : group)) : [...this.groups, grown];
    if (groups.reduce((sum, group) => sum + wordsIn(this.excerpt(group)), 0) > maxWords) return false;
    this.groups = groups;
    return true;
  }

  /** Whether this clause, or one with the same words, is quoted already. */
  repeats(choice: Quoted): boolean {
    const { plain } = clauseOf(choice);
    return this.groups.some(({ document, indexes }) =>
      indexes.some((index) => document.clauses[index]?.plain === plain),
    );
  }

  label(choice: Quoted, label: string): void {
    const group = this.groupOf(choice);
    if (group) group.label = label;
  }

  /** The leader's section and then the others in document order; but general rules come before labelled cases. */
  excerpts(): Excerpt[] {
    const [first, ...others] = this.groups;
    const documents = this.groups.map(({ document }) => document);
    others.sort((a, b) => documents.indexOf(a.document) - documents.indexOf(b.document) || a.section - b.section);
    const ordered = first ? [first, ...others] : [];
    return [...ordered.filter(({ label }) => !label), ...ordered.filter(({ label }) => label)].map((group) =>
      this.excerpt(group),
    );
  }

  private groupOf(choice: Quoted): Group | undefined {
    return this.groups.find(
      ({ document, section }) => document === choice.document && section === clauseOf(choice).section,
    );
  }

  private excerpt({ document, indexes, label }: Group): Excerpt {
    const leads = document === this.leader.document && indexes.includes(this.leader.index);
    return { ...excerptOf(document, indexes, leads ? this.leader.index : undefined), label };
  }
}
