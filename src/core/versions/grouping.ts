import type { Document } from '../documents/types.ts';
import { groupBy } from './group-by.ts';
import { narrowerTitle, policyId, policyTitle } from './identity.ts';
import { areLargelySame, sketchOf } from './likeness.ts';
import { areFiledAlike, mayBeForDifferentReaders, readersKey } from './readers.ts';
import { startsOf } from './standing.ts';
import type { Corrections } from './types.ts';

// Comparing every pair would be quadratic when thousands of files share a title. So a file is compared with its
// neighbours by path, and with the last file that had the same readers or one of the same sampled word pairs.
const NEIGHBOURS = 24;
const SAMPLED_PAIRS = 12;
const MAX_WITNESSES = 12;

interface Group {
  files: string[];
  /** The members that a newcomer must not differ from in its readers. */
  witnesses: Document[];
}

function fewWitnesses(all: Document[]): Document[] {
  if (all.length <= MAX_WITNESSES) return all;
  return [...new Map(all.map((document) => [readersKey(document), document])).values()].slice(0, MAX_WITNESSES);
}

class Groups {
  private readonly byFile: Map<string, Group>;

  constructor(documents: readonly Document[]) {
    this.byFile = new Map(documents.map((one) => [one.file, { files: [one.file], witnesses: [one] }]));
  }

  /** A file that has gone still links those that name it. */
  of(file: string): Group {
    const group = this.byFile.get(file) ?? { files: [file], witnesses: [] };
    this.byFile.set(file, group);
    return group;
  }

  join(a: Group, b: Group): void {
    if (a === b) return;
    const [larger, smaller] = a.files.length >= b.files.length ? [a, b] : [b, a];
    for (const file of smaller.files) {
      larger.files.push(file);
      this.byFile.set(file, larger);
    }
    larger.witnesses = fewWitnesses([...larger.witnesses, ...smaller.witnesses]);
  }
}

const listed = (name: string | null): string[] => (name ? [name] : []);

function joinNamesakes(
  groups: Groups,
  namesakes: readonly Document[],
  areVersions: (a: Document, b: Document) => boolean,
): void {
  if (namesakes.length < 2) return;
  const lastWith = new Map<string | number, Document>();
  namesakes.forEach((document, at) => {
    const keys = [readersKey(document), ...sketchOf(document).subarray(0, SAMPLED_PAIRS)];
    const neighbours = namesakes.slice(Math.max(0, at - NEIGHBOURS), at);
    const apart = new Set<Group>();
    for (const earlier of new Set([...neighbours, ...keys.flatMap((key) => lastWith.get(key) ?? [])])) {
      const [own, other] = [groups.of(document.file), groups.of(earlier.file)];
      if (own === other || apart.has(other) || !areVersions(document, earlier)) continue;
      if (own.witnesses.some((a) => other.witnesses.some((b) => mayBeForDifferentReaders(a, b)))) apart.add(other);
      else groups.join(other, own);
    }
    for (const key of keys) lastWith.set(key, document);
  });
}

/** A policy that was written afresh keeps its name and its place, and has a new date. */
function isRewritten(a: Document, b: Document): boolean {
  const [own, other] = [startsOf(a)[0], startsOf(b)[0]];
  return !!own && !!other && own !== other && areFiledAlike(a, b);
}

/** Sorts documents into policies, each a list of its versions. Only those that share an ID or a title are ever read. */
export function groupVersions(documents: readonly Document[], corrections: Corrections): Document[][] {
  const groups = new Groups(documents);
  const automatic = documents.filter(({ file }) => corrections[file]?.versionOf === undefined);
  // In a fixed order, so that the result does not depend on which file was added first.
  automatic.sort((a, b) => (a.file < b.file ? -1 : 1));
  const byId = groupBy(automatic, (document) => listed(policyId(document)));
  const byTitle = groupBy(automatic, (document) => listed(policyTitle(document)));
  const namesakes = [...byId.values(), ...byTitle.values()];
  const widened = [...byTitle].flatMap(([title, later]) => {
    const earlier = byTitle.get(narrowerTitle(title) ?? '')?.slice(-NEIGHBOURS);
    return earlier ? [[...earlier, ...later]] : [];
  });
  for (const set of [...namesakes, ...widened]) joinNamesakes(groups, set, areLargelySame);
  // Dates come last and only ever join, so that dating a file never takes it from its policy.
  for (const set of namesakes) joinNamesakes(groups, set, isRewritten);

  for (const { file } of documents) {
    const { versionOf, supersedes = [] } = corrections[file] ?? {};
    const named = [versionOf ?? [], supersedes].flat().filter((other) => corrections[other]?.versionOf !== null);
    if (versionOf !== null) for (const other of named) groups.join(groups.of(file), groups.of(other));
  }
  return [...groupBy(documents, ({ file }) => groups.of(file).files.slice(0, 1)).values()];
}
