import { RERANKER } from '../../core/models/manifest.ts';
import { MODELS_FOLDER, type Site } from '../../core/packs/site.ts';
import type { SiteFiles } from '../site/site-files.ts';

/** By their paths under the site's models folder. */
export type ModelFiles = Record<string, Blob>;

/** Stored before they are run: a download can be tried again, but a browser remembers that an import failed. */
const SCRIPTS = /^assets\/(?:tokenizer|model-worker|ort-wasm)-/;
const PROGRESS_STEP_BYTES = 500_000;

export function modelPaths({ files, runtime }: Site): string[] {
  return [runtime, ...Object.keys(files).filter((path) => path.startsWith(`${MODELS_FOLDER}/`) || SCRIPTS.test(path))];
}

/**
 * Gives the runtime and the embedder as soon as they are there, so that they can start while the reranker comes.
 * That is asked for when their last byte has arrived: sooner it would slow them, and later the line would lie idle.
 */
export async function fetchModelFiles(
  siteFiles: SiteFiles,
  onProgress: (loadedBytes: number, totalBytes: number) => void,
): Promise<{ runtime: Blob; embedder: ModelFiles; reranker(): Promise<ModelFiles> }> {
  const { site } = siteFiles;
  const paths = modelPaths(site);
  const later = paths.filter((path) => path.includes(RERANKER.id));
  const sooner = paths.filter((path) => !later.includes(path));
  const sizeOf = (some: string[]): number => some.reduce((sum, path) => sum + siteFiles.downloadSize(path), 0);
  const [soonerBytes, total] = [sizeOf(sooner), sizeOf(paths)];
  const loaded = new Map<string, number>();
  let reported = 0;
  let rerankerFiles: Promise<ModelFiles> | undefined;
  const reranker = (): Promise<ModelFiles> => (rerankerFiles ??= load(later));

  function count(path: string, bytes: number): void {
    const sum = [...loaded.set(path, bytes).values()].reduce((a, b) => a + b);
    if (sum === total || Math.abs(sum - reported) >= PROGRESS_STEP_BYTES) onProgress((reported = sum), total);
    if (sum === soonerBytes) reranker().catch(() => {});
  }

  /** All are awaited, so that no progress is reported after a failure. */
  async function load(some: string[]): Promise<ModelFiles> {
    const loading = some.map(async (path) => {
      const blob = await siteFiles.load(path, (bytes) => count(path, bytes));
      count(path, siteFiles.downloadSize(path));
      return [path.replace(`${MODELS_FOLDER}/`, ''), blob] as const;
    });
    await Promise.allSettled(loading);
    return Object.fromEntries(await Promise.all(loading));
  }

  onProgress(0, total);
  try {
    const { [site.runtime]: runtime = new Blob(), ...embedder } = await load(sooner);
    return { runtime, embedder, reranker };
  } catch (error) {
    await rerankerFiles?.catch(() => {});
    throw error;
  }
}
