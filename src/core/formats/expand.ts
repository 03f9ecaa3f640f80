import { toFailure, type Failure } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { checkFileSize, EMPTY, NO_TEXT, unpacksTooLarge, unreadable } from './faults.ts';
import { extensionOf, formatByName, isLitter } from './registry.ts';
import type { SourceFile } from './read.ts';

/** A file whose bytes are fetched only if they are needed. */
export interface PendingFile {
  /** Its path in the library, with forward slashes. */
  file: string;
  size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}

export interface FailedFile {
  file: string;
  failure: Failure;
}

const NO_PROSE =
  /^\.(?:png|gif|svg|ico|webp|jpe?g|css|scss|m?js|map|woff2?|ttf|otf|eot|mp[34]|mov|webm|lock|ya?ml|json|toml)$/;

/** What a repository keeps beside its documents. */
const HOUSEKEEPING =
  /(?:^|\/)(?:(?:un)?licen[cs]e(?:[-.](?:mit|apache|bsd|cc|[al]?gpl|code|docs?)[\w.-]*)?|copying(?:\.lesser)?|notice|authors|contributors|codeowners|cname|version|(?:make|rake|gem|docker|proc|pip)file)$/i;

/** Whether a file that could not be read might have held an answer, as an empty file or a site's logo cannot. */
export function mayHoldPolicy({ file, failure }: FailedFile): boolean {
  const isEmpty =
    failure.message === EMPTY || (failure.message === NO_TEXT && /^(markdown|text)$/.test(formatByName(file) ?? ''));
  const isScan = /scan[^/]*\.(?:png|jpe?g)$/i.test(file);
  return !isEmpty && !HOUSEKEEPING.test(file) && (isScan || !NO_PROSE.test(extensionOf(file)));
}

/** Enough for an archive of archives, and an end to one that holds itself. */
const MAX_ARCHIVE_DEPTH = 3;

interface Unpacking {
  depth: number;
  /** Shared by an archive and the archives in it. */
  budget: { bytes: number };
}

async function filesIn({ file, bytes }: SourceFile, { depth, budget }: Unpacking): Promise<PendingFile[]> {
  if (depth > MAX_ARCHIVE_DEPTH) {
    throw unreadable(`It lies inside ${MAX_ARCHIVE_DEPTH} other archives.`, 'Unpack it and add its files.');
  }
  const { zipEntries } = await import('./zip.ts');
  const entries = (await zipEntries(bytes, 'a zip archive'))
    .map((entry) => ({ ...entry, path: entry.name.split('/').filter((name) => !/^(\.{0,2}|[a-z]:)$/i.test(name)) }))
    .filter(({ path }) => path.length && !isLitter(path.join('/')));
  if (!entries.length) throw unreadable('The archive holds no files.', 'Check that it is the right file.');
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  if (size > budget.bytes) throw unpacksTooLarge();
  budget.bytes -= size;
  // Zipping a folder wraps everything in its name, which would become every document's category.
  const isWrapped = entries.every(({ path }) => path.length > 1 && `${path[0]}.zip` === file.split('/').at(-1));
  const taken = new Map<string, number>();
  return entries
    .map(({ path, size, read }) => {
      const name = `${file}/${path.slice(isWrapped ? 1 : 0).join('/')}`;
      const copy = (taken.get(name) ?? 0) + 1;
      taken.set(name, copy);
      return { file: copy > 1 ? name.replace(/(\.[^./]*)?$/, ` (${copy})$1`) : name, size, read };
    })
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

/** Chooses and orders the files that were given, and then those of each archive, before any of them is read. */
type Select = (files: Iterable<PendingFile>) => Promise<Iterable<PendingFile>>;

async function* expand(
  files: Iterable<PendingFile>,
  select: Select,
  within?: Unpacking,
): AsyncGenerator<SourceFile | FailedFile> {
  for (const pending of await select(files)) {
    const { file } = pending;
    if (isLitter(file)) continue;
    try {
      checkFileSize(pending.size);
      const source = { file, bytes: await pending.read() };
      if (extensionOf(file) !== '.zip') yield source;
      else {
        const unpacking = { depth: (within?.depth ?? 0) + 1, budget: within?.budget ?? { bytes: LIMITS.archiveBytes } };
        yield* expand(await filesIn(source, unpacking), select, unpacking);
      }
    } catch (error) {
      yield { file, failure: toFailure(error) };
    }
  }
}

/**
 * The files to read, one at a time, with system litter left out and each archive replaced by what it holds:
 * `policies.zip/hr/leave.md`. A file that cannot be had is given as a failure, and the rest go on.
 */
export function expandFiles(
  files: Iterable<PendingFile>,
  select: Select = async (all) => all,
): AsyncGenerator<SourceFile | FailedFile> {
  return expand(files, select);
}
