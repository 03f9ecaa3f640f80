import type { Client, DocumentSummary, IncomingFile } from '../../browser/client-types.ts';

async function haveSameBytes(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const [first, second] = [new Uint8Array(await a.arrayBuffer()), new Uint8Array(await b.arrayBuffer())];
  // A plain loop, since `every` would hold up the page for a large file.
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}

/** The files that would overwrite something different. An archive is not opened here, so one added before counts. */
export async function changedFiles(
  files: readonly IncomingFile[],
  documents: readonly DocumentSummary[],
  client: Pick<Client, 'getOriginal'>,
): Promise<string[]> {
  const stored = new Set(documents.map(({ file }) => file));
  const changed: string[] = [];
  for (const { file, content } of files) {
    if (stored.has(file)) {
      const original = await client.getOriginal(file);
      if (!original || !(await haveSameBytes(original, content))) changed.push(file);
    } else if (/\.zip$/i.test(file) && documents.some((other) => other.file.startsWith(`${file}/`))) changed.push(file);
  }
  return changed;
}
