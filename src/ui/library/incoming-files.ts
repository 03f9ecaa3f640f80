import type { IncomingFile } from '../../browser/client-types.ts';
import { isLitter } from '../../core/formats/registry.ts';

/** A chosen folder is the library's root, as it is for `--docs`, so that its subfolders become the categories. */
function belowRoot({ file: path, content }: IncomingFile): IncomingFile {
  const slash = path.indexOf('/');
  return { file: path.slice(slash + 1), content, folder: slash > 0 ? path.slice(0, slash) : undefined };
}

export function pickedFiles(files: Iterable<File>): IncomingFile[] {
  return [...files].map((content) => belowRoot({ file: content.webkitRelativePath || content.name, content }));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives at most 100 entries.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return children;
    children.push(...batch);
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<IncomingFile[]> {
  if (entry.isDirectory) {
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    // Walking a .git or node_modules folder would take minutes.
    return (await Promise.all(children.filter(({ name }) => !isLitter(name)).map(filesUnder))).flat();
  }
  const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [{ file: entry.fullPath.slice(1), content }];
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<IncomingFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedFiles(files);
  const found = (await Promise.all(entries.map(filesUnder))).flat();
  return entries.length > 1 ? found : found.map(belowRoot);
}
