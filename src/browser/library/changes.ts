// What the user does to documents that are already in the library. Each gives the edits that take it back.
import { ProvisoError } from '../../core/errors.ts';
import { parseCorrections } from '../../core/versions/corrections.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { Collection } from './collection.ts';
import type { Edit } from './edits.ts';
import type { Write } from './store.ts';

const ROWS_OF_A_FILE = ['hashes', 'documents', 'originals', 'corrections', 'unread'] as const;

export function removalOf({ hashes }: Collection, file: string): Edit {
  const writes = ROWS_OF_A_FILE.map((table): Write => [table, file]);
  return { subject: file, expects: [['hashes', file, hashes.get(file)]], writes };
}

export function correctionOf({ hashes, corrections }: Collection, file: string, correction?: Correction): Edit {
  const expects: Write[] = [
    ['hashes', file, hashes.get(file)],
    ['corrections', file, corrections[file]],
  ];
  return { subject: file, expects, writes: [['corrections', file, correction]] };
}

const changedElsewhere = ({ subject }: Edit): ProvisoError =>
  new ProvisoError('usage', `Another tab has just changed ${subject}.`, 'Look at it, and try again.');

/** What was noted about the documents goes with the last of them: an archive's unread files, a pack's name and helpline. */
function leftBehind({ hashes, unread, storedSettings }: Collection, removed: ReadonlySet<string>): Edit[] {
  const archiveOf = (file: string): string | undefined => /^.*?\.zip\//i.exec(file)?.[0];
  const staying = [...hashes.keys()].filter((file) => !removed.has(file));
  const emptied = new Set([...removed].flatMap((file) => archiveOf(file) ?? []));
  for (const file of staying) emptied.delete(archiveOf(file) ?? '');
  const notes = [...unread.keys()].filter((file) => emptied.has(archiveOf(file) ?? ''));
  const writes = notes.map((file): Write => ['unread', file]);
  if (!staying.length && storedSettings.has('library')) writes.push(['settings', 'library']);
  return writes.map((write) => ({ subject: write[1], expects: [], writes: [write] }));
}

/** Leaves any that another tab has changed since this one last looked. */
export async function removeDocuments(
  collection: Collection,
  files: readonly string[],
): Promise<{ removed: string[]; undo: Edit[] }> {
  const { shelf, turns, hashes } = collection;
  for (const file of files) {
    const { layer } = shelf.find(file) ?? {};
    if (layer === 'publisher') {
      throw new ProvisoError('usage', `${file} is the publisher's.`, 'Only your own documents can be removed.');
    }
    if (layer === 'unfinished') {
      throw new ProvisoError('usage', `${file} is still being indexed.`, 'Cancel the indexing, or let it finish.');
    }
  }
  const removals = files.filter((file) => hashes.has(file)).map((file) => removalOf(collection, file));
  const { undo, refused } = await collection.apply([...removals, ...leftBehind(collection, new Set(files))]);
  await turns.run(() => files.forEach((file) => shelf.drop('evicted', file)));
  if (refused[0] && !undo.length) throw changedElsewhere(refused[0]);
  return { removed: files.filter((file) => !refused.some(({ subject }) => subject === file)), undo };
}

/** Null withdraws the user's correction. */
export async function correct(collection: Collection, file: string, correction: Correction | null): Promise<Edit[]> {
  const checked = correction ? parseCorrections({ [file]: correction })[file] : undefined;
  const { undo, refused } = await collection.apply([correctionOf(collection, file, checked)]);
  if (refused[0]) throw changedElsewhere(refused[0]);
  return undo;
}

/** With those that an earlier release read and this one cannot. */
export async function forgetUnread(collection: Collection): Promise<Edit[]> {
  const noted = [...collection.unread.keys()].map((file): Edit => ({
    subject: file,
    expects: [],
    writes: [['unread', file]],
  }));
  const stored = [...collection.outdated.stored].filter(([, { failure }]) => failure);
  return (await collection.apply([...noted, ...stored.map(([file]) => removalOf(collection, file))])).undo;
}
