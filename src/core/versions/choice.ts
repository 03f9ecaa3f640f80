// Which versions a question is about: those in force, unless it names a time, or one of several look-alike files.
import type { Document } from '../documents/types.ts';
import { timeAskedAbout, type TimeAsked } from '../english/time-asked.ts';
import { wordsOf } from '../english/words.ts';
import { yearNamedBy } from './identity.ts';
import { readerWordsOf } from './readers.ts';
import type { OtherVersion, Versions } from './versions.ts';

export interface VersionChoice {
  /** The documents that may answer, in the library's order. */
  documents: Document[];
  /** The day that the user set, or today. */
  day: string;
  /** The year, month or day that the question names. */
  time?: TimeAsked;
  /** The other versions that a reader of one of `documents` should hear of. */
  others(file: string): OtherVersion[];
}

/** A policy with no version at that time keeps today's, since a caveat serves better than a refusal. */
function inForceDuring({ from, to }: TimeAsked, versions: Versions, day: string): Set<Document> {
  const then = new Set([...versions.inForce(to), ...versions.inForce(from)]);
  const now = new Set(versions.inForce(day));
  const beganBetween = ({ effectiveDate: start, status }: Document): boolean =>
    status === null && !!start && from < start && start < to;
  return new Set(
    versions.groups.flatMap((group) => {
      const applied = group.filter((version) => then.has(version) || beganBetween(version));
      return applied.length ? applied : group.filter((version) => now.has(version));
    }),
  );
}

/** Of undated files named for their years, such as `rates-2024.md`, those for another year. */
function ofOtherYears(namesakes: readonly Document[], year: string): Document[] {
  const yearOf = (document: Document): string | undefined =>
    document.effectiveDate ? undefined : yearNamedBy(document);
  if (!namesakes.some((document) => yearOf(document) === year)) return [];
  return namesakes.filter((document) => (yearOf(document) ?? year) !== year);
}

/** Of look-alikes for several companies or sites, those whose own name the question passes over for another's. */
function forOtherReaders(namesakes: readonly Document[], asked: ReadonlySet<string>, versions: Versions): Document[] {
  const words = namesakes.map(readerWordsOf);
  const named = [...asked].filter((word) => {
    const count = words.filter((own) => own.includes(word)).length;
    return count > 0 && count < namesakes.length;
  });
  const meant = namesakes.filter((_, at) => named.some((word) => words[at]?.includes(word)));
  const policies = new Set(meant.map(({ file }) => versions.versionsOf(file)));
  const namedWords = new Set(meant.flatMap(readerWordsOf));
  // A file with no name of its own is for everyone.
  const isForOthers = ({ file }: Document, at: number): boolean =>
    !policies.has(versions.versionsOf(file)) && !!words[at]?.some((word) => !namedWords.has(word));
  return meant.length ? namesakes.filter(isForOthers) : [];
}

export function chooseVersions(versions: Versions, question: string, day: string): VersionChoice {
  const time = timeAskedAbout(question);
  const chosen = time ? inForceDuring(time, versions, day) : new Set(versions.inForce(day));
  const applying = new Set(chosen);
  const asked = new Set(wordsOf(question));
  for (const all of versions.namesakes) {
    const namesakes = all.filter((document) => chosen.has(document));
    if (namesakes.length < 2) continue;
    for (const document of forOtherReaders(namesakes, asked, versions)) chosen.delete(document);
    const left = namesakes.filter((document) => chosen.has(document));
    if (time) for (const document of ofOtherYears(left, time.to.slice(0, 4))) chosen.delete(document);
  }

  const others = (file: string): OtherVersion[] => {
    if (!time) return versions.others(file, day);
    const known = versions.others(file, versions.isInForce(file, time.to) ? time.to : day);
    const alongside = versions.versionsOf(file).filter((other) => other.file !== file && chosen.has(other));
    return [
      ...alongside.map((document): OtherVersion => ({ relation: 'unordered', document })),
      ...known.filter(({ document }) => !applying.has(document)),
    ];
  };
  return { documents: versions.documents.filter((document) => chosen.has(document)), day, time, others };
}
