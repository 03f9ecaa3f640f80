import type { Document } from '../documents/types.ts';
import { diffDocuments } from '../versions/diff.ts';
import type { Change } from '../versions/types.ts';
import { Versions } from '../versions/versions.ts';

/** What became of one file from one release to the next. */
export interface FileChange {
  kind: 'added' | 'changed' | 'renamed' | 'withdrawn' | 'removed';
  /** What it is compared with: itself as it was, or the version whose place it takes. */
  before: Document | null;
  after: Document | null;
  /** Empty for a file that was added or removed. */
  changes: Change[];
}

/** For each new file, the one of the earlier release that it renames or succeeds. */
function predecessors(old: Versions, next: Versions, day: string): Map<Document, Document> {
  const gone = old.documents.filter(({ file }) => !next.get(file));
  const arrived = next.documents.filter(({ file }) => !old.get(file));
  if (!arrived.length) return new Map();
  const goneByText = new Map(gone.map((document) => [document.text, document]));
  const { groups } = gone.length
    ? new Versions([...gone, ...next.documents], { ...old.corrections, ...next.corrections })
    : next;
  const groupOf = new Map(groups.flatMap((group) => group.map(({ file }) => [file, group])));
  const wasInForce = new Set(old.inForce(day).map(({ file }) => file));
  return new Map(
    arrived.flatMap((document) => {
      const earlier = (groupOf.get(document.file) ?? []).flatMap(({ file }) => old.get(file) ?? []);
      // An old version that is filed late succeeds nothing.
      const candidates = next.standing(document.file, day) === 'superseded' ? [] : earlier;
      const before =
        goneByText.get(document.text) ?? candidates.findLast(({ file }) => wasInForce.has(file)) ?? candidates.at(-1);
      return before ? [[document, before]] : [];
    }),
  );
}

/** The files that differ between two releases, in the order of their names. */
export function compareReleases(old: Versions, next: Versions, day: string): FileChange[] {
  const succeeded = predecessors(old, next, day);
  const present = next.documents.flatMap((after): FileChange[] => {
    const before = old.get(after.file) ?? succeeded.get(after);
    if (!before) return [{ kind: 'added', before: null, after, changes: [] }];
    const changes = before.text === after.text ? [] : diffDocuments(before, after);
    const isWithdrawn = next.standing(after.file, day) === 'expired' && old.standing(before.file, day) !== 'expired';
    if (isWithdrawn || changes.length) return [{ kind: isWithdrawn ? 'withdrawn' : 'changed', before, after, changes }];
    return before.file === after.file
      ? []
      : [{ kind: next.get(before.file) ? 'added' : 'renamed', before, after, changes }];
  });
  const hasSuccessor = new Set([...succeeded.values()].map(({ file }) => file));
  const removed = old.documents
    .filter(({ file }) => !next.get(file) && !hasSuccessor.has(file))
    .map((before): FileChange => ({ kind: 'removed', before, after: null, changes: [] }));
  const nameOf = ({ before, after }: FileChange): string => (after ?? before)?.file ?? '';
  return [...present, ...removed].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}
