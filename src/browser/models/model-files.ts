import { RERANKER } from '../../core/models/manifest.ts';
import { MODELS_FOLDER, type Site } from '../../core/packs/site.ts';
import type { SiteFiles } from '../site/site-files.ts';
import type { ModelFiles } from './runtime.ts';

const PROGRESS_STEP_BYTES = 500_000;

export function modelPaths({ files, runtime }: Site): string[] {
  return [runtime, ...Object.keys(files).filter((path) => path.startsWith(`${MODELS_FOLDER}/`))];
}

/** Throws if the runtime or the embedder cannot be had. The reranker's failure is only reported. */
export async function fetchModelFiles(
  siteFiles: SiteFiles,
  onProgress: (loadedBytes: number, totalBytes: number) => void,
): Promise<{ runtime: Blob; files: ModelFiles; rerankerFailure?: unknown }> {
  const { site } = siteFiles;
  const paths = modelPaths(site);
  const total = paths.reduce((sum, path) => sum + (site.files[path]?.bytes ?? 0), 0);
  const loaded = new Map<string, number>();
  let reported = 0;
  const count = (path: string, bytes: number): void => {
    const sum = [...loaded.set(path, bytes).values()].reduce((a, b) => a + b);
    if (sum === total || Math.abs(sum - reported) >= PROGRESS_STEP_BYTES) onProgress((reported = sum), total);
  };
  onProgress(0, total);

  const files: ModelFiles = {};
  let runtime = new Blob();
  // All are awaited, so that no progress is reported after a failure.
  const results = await Promise.allSettled(
    paths.map(async (path) => {
      const blob = await siteFiles.load(path, (bytes) => count(path, bytes));
      count(path, blob.size);
      if (path === site.runtime) runtime = blob;
      else files[path.slice(MODELS_FOLDER.length + 1)] = blob;
    }),
  );
  let rerankerFailure: unknown;
  for (const [index, result] of results.entries()) {
    if (result.status === 'fulfilled') continue;
    if (!paths[index]?.includes(RERANKER.id)) throw result.reason;
    rerankerFailure = result.reason;
  }
  return { runtime, files, rerankerFailure };
}
