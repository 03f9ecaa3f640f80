import type { Document } from '../documents/types.ts';
import { groupBy } from './group-by.ts';
import { narrowerTitle, policyId, policyTitle } from './identity.ts';
import { areForDifferentReaders, areLargelySame } from './likeness.ts';
import { startsOf } from './standing.ts';
import type { Corrections } from './types.ts';

/** The sets of documents whose names say that they may be versions of one policy. */
function namesakesAmong(documents: readonly Document[]): Document[][] {
  const listed = (name: string | null): string[] => (name ? [name] : []);
  const byId = groupBy(documents, (document) => listed(policyId(document)));
  const byTitle = groupBy(documents, (document) => listed(policyTitle(document)));
  // A title that only grew is weaker evidence. It joins undated files alone, which all go on answering.
  const undated = (title: string | null): Document[] =>
    (byTitle.get(title ?? '') ?? []).filter((document) => !startsOf(document).length);
  const widened = [...byTitle.keys()].flatMap((title) => {
    const earlier = undated(narrowerTitle(title));
    return earlier.length ? [[...earlier, ...undated(title)]] : [];
  });
  return [...byId.values(), ...byTitle.values(), ...widened];
}

/** Sorts documents into policies, each a list of its versions. Only those that share an ID or a title are ever read. */
export function groupVersions(documents: readonly Document[], corrections: Corrections): Document[][] {
  const byFile = new Map(documents.map((document) => [document.file, document]));
  const groups = new Map(documents.map(({ file }) => [file, [file]]));
  // A file that has gone still links those that name it.
  const groupOf = (file: string): string[] => groups.get(file) ?? [file];
  const membersOf = (group: string[]): Document[] => group.flatMap((file) => byFile.get(file) ?? []);
  const join = (a: string, b: string): void => {
    if (groupOf(a).includes(b)) return;
    const joined = [...groupOf(a), ...groupOf(b)];
    for (const file of joined) groups.set(file, joined);
  };

  const automatic = documents.filter(({ file }) => corrections[file]?.versionOf === undefined);
  // In a fixed order, so that the result does not depend on which file was added first.
  automatic.sort((a, b) => (a.file < b.file ? -1 : 1));
  for (const namesakes of namesakesAmong(automatic)) {
    namesakes.forEach((document, at) => {
      const apart = new Set<string[]>();
      for (const earlier of namesakes.slice(0, at)) {
        const [own, other] = [groupOf(document.file), groupOf(earlier.file)];
        if (own === other || apart.has(other) || !areLargelySame(document, earlier)) continue;
        const others = membersOf(other);
        if (membersOf(own).some((a) => others.some((b) => areForDifferentReaders(a, b)))) apart.add(other);
        else join(earlier.file, document.file);
      }
    });
  }

  for (const { file } of documents) {
    const { versionOf, supersedes = [] } = corrections[file] ?? {};
    const named = [versionOf ?? [], supersedes].flat().filter((other) => corrections[other]?.versionOf !== null);
    if (versionOf !== null) for (const other of named) join(file, other);
  }
  return [...new Set(documents.map(({ file }) => groupOf(file)))].map(membersOf);
}
