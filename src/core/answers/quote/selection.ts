import { clauseOf, type ClauseAt } from '../../documents/clause-at.ts';
import { notesOf } from '../../documents/notes.ts';
import type { Document } from '../../documents/types.ts';
import { wordsOf } from '../../english/words.ts';
import type { Excerpt, Line } from '../types.ts';
import { introducedBy, neighboursOf } from './dependencies.ts';
import { excerptOf } from './excerpt.ts';

/** What is quoted of one section. */
interface Group {
  document: Document;
  section: number;
  indexes: number[];
  /** Shown as context. */
  around: number[];
  label: string | null;
}

const wordsIn = (lines: Line[]): number =>
  lines.reduce((sum, line) => sum + wordsOf(line.cells?.join(' ') ?? line.plain).length, 0);

/** The clauses chosen for one answer so far, gathered by section. */
export class Selection {
  private groups: Group[] = [];

  constructor(private readonly leader: ClauseAt) {
    this.add(leader);
  }

  get sectionCount(): number {
    return this.groups.length;
  }

  /** Adds a clause with all that must accompany it, unless the quotes, context aside, would then pass `maxWords`. */
  add(choice: ClauseAt, maxWords = Infinity): boolean {
    const { document, index } = choice;
    const needed = [index, ...neighboursOf(document, index), ...introducedBy(document, index)];
    const fits = (lines: Line[]): boolean => wordsIn(lines.filter(({ role }) => role !== 'context')) <= maxWords;
    if (!this.grow(choice, 'indexes', needed, fits)) return false;
    // A footnote may stand in another section.
    for (const note of notesOf(document, index)) this.grow({ document, index: note }, 'indexes', [note], () => true);
    return true;
  }

  /** Shows further clauses of a quoted clause's section, unless all the context would then pass `maxWords`. */
  surround(choice: ClauseAt, around: readonly number[], maxWords: number): boolean {
    return this.grow(
      choice,
      'around',
      around,
      (lines) => wordsIn(lines.filter(({ role }) => role === 'context')) <= maxWords,
    );
  }

  quotesSectionOf(choice: ClauseAt): boolean {
    return this.groupOf(choice) !== undefined;
  }

  /** Whether this clause, or one with the same words, is shown already. */
  repeats(choice: ClauseAt): boolean {
    const { plain } = clauseOf(choice);
    return this.groups.some(({ document, indexes, around }) =>
      [...indexes, ...around].some((index) => document.clauses[index]?.plain === plain),
    );
  }

  label(choice: ClauseAt, label: string): void {
    const group = this.groupOf(choice);
    if (group) group.label = label;
  }

  /** In the order in which they were chosen; but general rules come before labelled cases. */
  excerpts(): Excerpt[] {
    return [...this.groups.filter(({ label }) => !label), ...this.groups.filter(({ label }) => label)].map((group) =>
      this.excerpt(group),
    );
  }

  private grow(
    choice: ClauseAt,
    key: 'indexes' | 'around',
    more: readonly number[],
    fits: (lines: Line[]) => boolean,
  ): boolean {
    const before = this.groupOf(choice);
    const { document } = choice;
    const group = before ?? { document, section: clauseOf(choice).section, indexes: [], around: [], label: null };
    const grown = { ...group, [key]: [...new Set([...group[key], ...more])] };
    const groups = before ? this.groups.map((other) => (other === before ? grown : other)) : [...this.groups, grown];
    if (!fits(groups.flatMap((one) => this.excerpt(one).lines))) return false;
    this.groups = groups;
    return true;
  }

  private groupOf(choice: ClauseAt): Group | undefined {
    return this.groups.find(
      ({ document, section }) => document === choice.document && section === clauseOf(choice).section,
    );
  }

  private excerpt({ document, indexes, around, label }: Group): Excerpt {
    const leads = document === this.leader.document && indexes.includes(this.leader.index);
    return { ...excerptOf(document, indexes, leads ? this.leader.index : undefined, around), label };
  }
}
