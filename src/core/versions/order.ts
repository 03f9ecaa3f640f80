// The likeliest order of a policy's versions, for listing and comparing them. It never decides which one answers.
import type { Document } from '../documents/types.ts';
import { yearNamedBy } from './identity.ts';
import { isLegacy, startsOf } from './standing.ts';
import type { Corrections } from './types.ts';

const { compare } = new Intl.Collator('en', { numeric: true });
const OLD = /(?<![a-z])(?:archived?|archives|old|older|previous|prior|superseded|obsolete)(?![a-z])/i;

const stemOf = ({ file }: Document): string => file.replace(/\.[^./]+$/, '');
const isMarkedOld = (document: Document): boolean => isLegacy(document) || OLD.test(document.file);

/** What two versions' numbers, years and names suggest: negative if `a` seems the earlier, and 0 if nothing tells. */
export function compareByHints(a: Document, b: Document): number {
  const compareKnown = (valueOf: (version: Document) => string | null | undefined): number => {
    const [own, other] = [valueOf(a), valueOf(b)];
    return own && other ? compare(own, other) : 0;
  };
  return (
    compareKnown(({ version }) => version) ||
    compareKnown((version) => startsOf(version)[0]?.slice(0, 4) ?? yearNamedBy(version)) ||
    Number(isMarkedOld(b)) - Number(isMarkedOld(a)) ||
    compareKnown((version) => stemOf(version).match(/\d+/g)?.join(' ')) ||
    Number(stemOf(a).startsWith(stemOf(b))) - Number(stemOf(b).startsWith(stemOf(a)))
  );
}

/** Earliest first: by date, then by what corrections say, then by hints. */
export function inOrder(versions: readonly Document[], corrections: Corrections): Document[] {
  if (versions.length < 2) return [...versions];
  const startOf = (version: Document): string => startsOf(version)[0] ?? '';
  const sorted = versions
    .toSorted((a, b) => compare(a.file, b.file) || (a.file < b.file ? -1 : 1))
    .sort((a, b) => compare(startOf(a), startOf(b)) || compareByHints(a, b));
  const [dated, undated] = [sorted.filter(startOf), sorted.filter((version) => !startOf(version))];

  // Where nothing tells, the undated one goes first: policies gain dates more often than they lose them.
  const guessed: Document[] = [];
  let next = 0;
  for (const version of undated) {
    while (dated[next] && compareByHints(dated[next] as Document, version) < 0) guessed.push(dated[next++] as Document);
    guessed.push(version);
  }

  const byFile = new Map(versions.map((version) => [version.file, version]));
  const [ordered, seen] = [[] as Document[], new Set<Document>()];
  let datedSoFar = 0;
  const add = (version: Document): void => {
    if (seen.has(version)) return;
    seen.add(version);
    const start = startOf(version);
    while (dated[datedSoFar] && startOf(dated[datedSoFar] as Document) < start) add(dated[datedSoFar++] as Document);
    for (const file of corrections[version.file]?.supersedes ?? []) {
      const earlier = byFile.get(file);
      if (earlier && !(start && start < startOf(earlier))) add(earlier);
    }
    ordered.push(version);
  };
  for (const version of [...guessed, ...dated.slice(next)]) add(version);
  return ordered;
}
