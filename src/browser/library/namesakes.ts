// A file may be given many times under one name. Each copy that is kept takes a number: `leave (2).md`.
import type { Document } from '../../core/documents/types.ts';
import type { Versions } from '../../core/versions/versions.ts';
import type { Collection } from './collection.ts';

const NUMBER = / \((\d+)\)(?=(?:\.[^./]+)?$)/;

export const unnumbered = (file: string): string => file.replace(NUMBER, '');
const numberOf = (file: string): number => Number(NUMBER.exec(file)?.[1] ?? 1);
const wordsOf = ({ text }: Document): Set<string> => new Set(text.toLowerCase().split(/\s+/));

/** The library's names as they stood at one moment, so that a large addition need not sort them for each file. */
export class Namesakes {
  private readonly byName = new Map<string, string[]>();

  constructor(
    private readonly collection: Collection,
    readonly versions: Versions,
  ) {
    for (const file of new Set([...collection.hashes.keys(), ...collection.shelf.layers.publisher.keys()])) {
      this.byName.set(unnumbered(file), [...this.alike(file), file]);
    }
  }

  /** Whether these bytes are here under this name, with or without a number. Browsers number downloads that way too. */
  holds(file: string, hash: string): boolean {
    return this.alike(file).some((other) => this.collection.hashOf(other) === hash);
  }

  /** The documents that were given under this name, earliest first. */
  copiesOf(file: string): string[] {
    const wasNumberedHere = (other: string): boolean => this.collection.corrections[other]?.versionOf !== undefined;
    return this.alike(file)
      .filter((other) => other === file || (unnumbered(other) === file && wasNumberedHere(other)))
      .sort((a, b) => numberOf(a) - numberOf(b));
  }

  /** The file and the other versions of its policy. */
  versionsOf(file: string): string[] {
    return [...new Set([...this.versions.versionsOf(file).map((version) => version.file), file])];
  }

  /** The copy that a new one follows: the latest and, where copies were kept apart, of the policy that it is most like. */
  latestCopy(file: string, document: Document): string | undefined {
    const copies = this.copiesOf(file);
    const latest = copies.filter(
      (copy, at) => !copies.slice(at + 1).some((later) => this.versionsOf(copy).includes(later)),
    );
    if (latest.length < 2) return latest[0];
    const words = wordsOf(document);
    const likeness = (copy: string): number => {
      const others = wordsOf(this.versions.get(copy) ?? { ...document, text: '' });
      const shared = [...others].filter((word) => words.has(word)).length;
      return shared / (words.size + others.size - shared);
    };
    return latest.sort((a, b) => likeness(b) - likeness(a))[0];
  }

  /** With a number above every copy's, so that the numbers tell their order. */
  nextName(file: string): string {
    const number = Math.max(1, ...this.alike(file).map(numberOf)) + 1;
    return unnumbered(file).replace(/(\.[^./]+)?$/, ` (${number})$1`);
  }

  private alike(file: string): string[] {
    return this.byName.get(unnumbered(file)) ?? [];
  }
}
