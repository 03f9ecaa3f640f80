// From whatever a user gives to documents and settings: the one way in, for the page and for Node.
import { toFailure } from '../errors.ts';
import { decodeText } from '../formats/encoding.ts';
import { expandFiles, type FailedFile, type PendingFile } from '../formats/expand.ts';
import { checkFileSize, unreadable } from '../formats/faults.ts';
import type { SourceFile } from '../formats/read.ts';
import { isSettingsFile, parseSettings, type PublisherSettings } from '../library/settings.ts';
import type { Rows } from '../packs/indexed-document.ts';
import { readPack, type Pack } from '../packs/pack.ts';
import { Exclusions, type Exclusion } from './exclusions.ts';

export interface GivenFile extends PendingFile {
  /** For a link, the path of the file that it leads to. Excluding that excludes the link. */
  target?: string;
}

export type Input = { files: readonly GivenFile[]; exclusions?: readonly Exclusion[] } | { pack: Uint8Array };

export interface Source extends SourceFile {
  /** Vectors that came with it, in a pack. */
  rows?: Rows;
}

export interface FoundSettings {
  type: 'settings';
  /** Where the paths in them start from: empty, or ending in a slash. */
  folder: string;
  settings: PublisherSettings;
  /** The pack that they came in. */
  pack?: Pack;
}

export type Ingested<Read> =
  { type: 'read'; read: Read } | ({ type: 'failed' } & FailedFile) | { type: 'excluded'; file: string } | FoundSettings;

/** Makes of a file what the caller needs, usually with `readDocument`. What it throws stops no other file. */
export type ReadSource<Read> = (source: Source) => Promise<Read>;

const NOT_IN_PACK = toFailure(
  unreadable('It could not be read when the pack was made.', 'Add the file itself to learn why.'),
);

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

async function attempt<Read>(source: Source, read: ReadSource<Read>): Promise<Ingested<Read>> {
  try {
    return { type: 'read', read: await read(source) };
  } catch (error) {
    return { type: 'failed', file: source.file, failure: toFailure(error) };
  }
}

async function* fromPack<Read>(bytes: Uint8Array, read: ReadSource<Read>): AsyncGenerator<Ingested<Read>> {
  const pack = readPack(bytes);
  // Each original is read again, so that what is cited is what the file says, whoever made the pack.
  for (const { file, original, embedder, vectors } of pack.documents) {
    yield await attempt({ file, bytes: original, rows: { embedder, vectors } }, read);
  }
  for (const file of pack.unreadFiles) yield { type: 'failed', file, failure: NOT_IN_PACK };
  yield { type: 'settings', folder: '', settings: pack.settings, pack };
}

async function settingsIn({ file, size, read }: PendingFile): Promise<FoundSettings | Ingested<never>> {
  try {
    checkFileSize(size);
    return { type: 'settings', folder: folderOf(file), settings: parseSettings(decodeText(await read())) };
  } catch (error) {
    return { type: 'failed', file, failure: toFailure(error) };
  }
}

async function* fromFiles<Read>(
  files: readonly GivenFile[],
  exclusions: Exclusions,
  read: ReadSource<Read>,
): AsyncGenerator<Ingested<Read>> {
  const noticed: Ingested<never>[] = [];
  /** Settings are read before the files beside them, so that what they exclude is never opened. */
  async function select(listed: Iterable<GivenFile>): Promise<GivenFile[]> {
    const all = [...listed];
    const outerFirst = all.filter(({ file }) => isSettingsFile(file)).sort((a, b) => a.file.length - b.file.length);
    for (const pending of outerFirst) {
      if (folderOf(pending.file) && exclusions.covers(folderOf(pending.file))) continue;
      const found = await settingsIn(pending);
      if (found.type === 'settings') exclusions.add({ folder: found.folder, patterns: found.settings.exclude });
      noticed.push(found);
    }
    return all.filter(({ file, target = file }) => {
      if (isSettingsFile(file)) return false;
      const isExcluded = exclusions.covers(file) || exclusions.covers(target);
      if (isExcluded) noticed.push({ type: 'excluded', file });
      return !isExcluded;
    });
  }
  for await (const source of expandFiles(files, select)) {
    yield* noticed.splice(0);
    yield 'failure' in source ? { type: 'failed', ...source } : await attempt(source, read);
  }
  yield* noticed;
}

/** What the files, with any archives among them, or the pack hold. Only a damaged pack throws. */
export function ingest<Read>(input: Input, read: ReadSource<Read>): AsyncGenerator<Ingested<Read>> {
  return 'pack' in input ? fromPack(input.pack, read) : fromFiles(input.files, new Exclusions(input.exclusions), read);
}
