import type { Document } from '../core/documents/types.ts';
import { describeFailure, ProvisoError } from '../core/errors.ts';
import { mayHoldPolicy, type FailedFile } from '../core/formats/expand.ts';
import { unreadable } from '../core/formats/faults.ts';
import { readDocument, type SourceFile } from '../core/formats/read.ts';
import { Exclusions } from '../core/ingest/exclusions.ts';
import { ingest, type FoundSettings, type Input } from '../core/ingest/ingest.ts';
import { isSettingsFile, NO_SETTINGS, SETTINGS_FILE, type PublisherSettings } from '../core/library/settings.ts';
import type { LoggedRelease } from '../core/packs/change-log.ts';
import { vectorFinder } from '../core/packs/indexed-document.ts';
import { unreadOf, type Pack } from '../core/packs/pack.ts';
import { correctionsAmong } from '../core/versions/corrections.ts';
import { readingAids, type OnProgress } from './reading-aids.ts';
import { packAt, readPackBytes } from './site/pack-file.ts';
import { listFiles, type Listing } from './source-files.ts';

export type Warn = (message: string) => void;

export interface ReadFile extends SourceFile {
  document: Document;
}

/** What a path holds, read but not yet indexed. */
export interface Collection {
  documents: Document[];
  settings: PublisherSettings;
  /** What could not be read, and so may hold what a refusal did not find. */
  unreadFiles: string[];
  /** What a site's releases changed. */
  changeLog?: LoggedRelease[];
  /** A pack brings its own vectors. */
  knownVector?(text: string): Float32Array | undefined;
}

/** A collection with each file's bytes, and with what became of the other files. */
export interface Reading<Read extends ReadFile = ReadFile> extends Collection {
  files: Read[];
  failed: FailedFile[];
  excluded: string[];
  /** Where they came from: one or the other. */
  listing?: Listing;
  pack?: Pack;
}

export interface ReadOptions<Read extends ReadFile> {
  read(source: SourceFile): Promise<Read>;
  /** Whether links that lead out of the folder are left alone. */
  staysInside?: boolean;
}

function settingsAtRoot(found: readonly FoundSettings[]): FoundSettings | undefined {
  const [first, second] = found.filter(({ folder }) => !folder);
  if (second) throw unreadable(`There are two files named ${SETTINGS_FILE}, or nearly so.`, 'Remove one of them.');
  return first;
}

/** A pattern that matches nothing is most often a misspelt name, and then a private file is being read. */
function idlePatterns(patterns: readonly string[], excluded: readonly string[]): string[] {
  return patterns.filter((pattern) => {
    const exclusions = new Exclusions([{ folder: '', patterns: [pattern] }]);
    return !/^\s*(?:[!#]|$)/.test(pattern) && !excluded.some((file) => exclusions.covers(file));
  });
}

/** Reads a folder, a file, an archive, a pack or a published site. Only faulty settings stop it. */
export async function readPath<Read extends ReadFile>(
  path: string,
  warn: Warn,
  { read, staysInside }: ReadOptions<Read>,
): Promise<Reading<Read>> {
  const packPath = await packAt(path);
  const listing = packPath ? undefined : await listFiles(path, { staysInside });
  const input: Input = listing ?? { pack: await readPackBytes(packPath as string) };
  // An archive stands for the folder that it holds.
  const wrapper = listing?.onlyFile ? `${listing.onlyFile}/` : '';
  const named = (file: string): string => (file.startsWith(wrapper) ? file.slice(wrapper.length) : file);

  const files: Read[] = [];
  const failed: FailedFile[] = [];
  const excluded: string[] = [];
  const found: FoundSettings[] = [];
  for await (const outcome of ingest(input, ({ file, bytes }) => read({ file: named(file), bytes }))) {
    if (outcome.type === 'read') files.push(outcome.read);
    else if (outcome.type === 'excluded') excluded.push(named(outcome.file));
    else if (outcome.type === 'settings') found.push({ ...outcome, folder: named(outcome.folder) });
    else if (!listing || !isSettingsFile(outcome.file))
      failed.push({ file: named(outcome.file), failure: outcome.failure });
    else {
      // Going on without them could answer from the wrong version, or from an excluded file.
      const { code, message, remedy } = outcome.failure;
      const isNamed = message.includes(named(outcome.file));
      throw new ProvisoError(code, isNamed ? message : `${named(outcome.file)}: ${message}`, remedy);
    }
  }

  const { settings = NO_SETTINGS, pack } = settingsAtRoot(found) ?? {};
  for (const pattern of listing ? idlePatterns(settings.exclude, excluded) : []) {
    warn(`"${pattern}" under "exclude" in ${SETTINGS_FILE} matches no file. Check its spelling.`);
  }
  const isExcluded = new Set(excluded);
  const unreadFiles = failed.filter(mayHoldPolicy).map(({ file }) => file);
  return {
    ...{ files, failed, excluded, listing, pack },
    documents: files.map(({ document }) => document),
    settings: { ...settings, documents: correctionsAmong(settings.documents, (file) => !isExcluded.has(file)) },
    unreadFiles: unreadOf({ ...pack, unreadFiles }),
    changeLog: pack?.changeLog,
    knownVector: pack && vectorFinder(pack.documents),
  };
}

export function warnOfFaults({ documents, failed }: Pick<Reading, 'documents' | 'failed'>, warn: Warn): void {
  for (const { file, failure } of failed) warn(`${file} was not read. ${describeFailure(failure)}`);
  for (const { file, warnings } of documents) for (const warning of warnings) warn(`${file}: ${warning}`);
}

/** Reads the files as they are, drafts included. A file that fails is a warning; only reading none is an error. */
export async function readWithOriginals(path: string, warn: Warn, onProgress?: OnProgress): Promise<Reading> {
  const reading = await readPath(path, warn, {
    read: async (source) => ({
      ...source,
      document: await readDocument(source, { aids: readingAids(source.file, warn, onProgress) }),
    }),
  });
  warnOfFaults(reading, warn);
  if (reading.files.length) return reading;
  throw unreadable(`No document could be read at ${path}.`, 'Name a policy, or a folder that holds some.');
}

/** Without the bytes, which a long-running program has no use for. */
export function withoutBytes({ documents, settings, unreadFiles, changeLog, knownVector }: Collection): Collection {
  return { documents, settings, unreadFiles, changeLog, knownVector };
}

export async function readCollection(path: string, warn: Warn, onProgress?: OnProgress): Promise<Collection> {
  return withoutBytes(await readWithOriginals(path, warn, onProgress));
}

export async function readDocuments(path: string, warn: Warn, onProgress?: OnProgress): Promise<Document[]> {
  return (await readWithOriginals(path, warn, onProgress)).documents;
}
