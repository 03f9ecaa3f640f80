import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ProvisoError } from '../../core/errors.ts';
import {
  ADAPTER_SHA256,
  EMBEDDER_ID,
  EMBEDDER_SOURCE,
  RERANKER_ID,
  RERANKER_SOURCE,
  type PinnedModel,
} from '../../core/models/manifest.ts';
import { cacheFolder, modelsFolder, packageRoot } from '../folders.ts';
import { mergeAdapter } from './adapter.ts';
import { download, sha256 } from './download.ts';
import { buildRerankerOnnx } from './reranker-onnx.ts';
import { readSafetensors } from './safetensors.ts';

export type SetupProgress = (task: string, done: number, total: number) => void;

const ONNX_FILE = join('onnx', 'model_quantized.onnx');
const MEGABYTE = 1e6;

/** Downloads a pinned model, unless it is there already, and returns its folder. */
export async function fetchModel(
  { repository, revision, files }: PinnedModel,
  onProgress?: SetupProgress,
): Promise<string> {
  const folder = join(cacheFolder(), 'downloads', revision);
  const host = process.env.HF_ENDPOINT || 'https://huggingface.co';
  const total = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  let finished = 0;
  for (const [name, pin] of Object.entries(files)) {
    await download(
      { ...pin, url: `${host}/${repository}/resolve/${revision}/${name}`, path: join(folder, name) },
      (bytes) =>
        onProgress?.(
          `Downloading ${repository} (MB)`,
          Math.round((finished + bytes) / MEGABYTE),
          Math.round(total / MEGABYTE),
        ),
    );
    finished += pin.bytes;
  }
  return folder;
}

/** Fills a folder under another name and then renames it, so that a model is either whole or absent. */
async function install(id: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const target = join(modelsFolder(), id);
  const isInstalled = (): boolean => existsSync(join(target, ONNX_FILE));
  if (isInstalled()) return;
  const staging = `${target}.${process.pid}.part`;
  try {
    await fill(staging);
    if (isInstalled()) return;
    await rm(target, { recursive: true, force: true });
    await rename(staging, target);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

export function installEmbedder(onProgress?: SetupProgress): Promise<void> {
  return install(EMBEDDER_ID, async (folder) =>
    cp(await fetchModel(EMBEDDER_SOURCE, onProgress), folder, { recursive: true }),
  );
}

/** Builds the reranker with the given adapter merged in. Training uses this to try its checkpoints. */
export function installReranker(id: string, adapter: Buffer, onProgress?: SetupProgress): Promise<void> {
  return install(id, async (folder) => {
    const base = await readFile(join(await fetchModel(RERANKER_SOURCE, onProgress), 'model.safetensors'));
    onProgress?.('Building the reranker', 0, 1);
    const onnx = buildRerankerOnnx(mergeAdapter(readSafetensors(base), readSafetensors(adapter)));
    await mkdir(join(folder, 'onnx'), { recursive: true });
    await writeFile(join(folder, ONNX_FILE), onnx);
    await writeFile(join(folder, 'config.json'), JSON.stringify({ model_type: 'bert' }));
    onProgress?.('Building the reranker', 1, 1);
  });
}

/** Makes sure that both models are in the models folder. With them there, it touches no network. */
export async function ensureModels(onProgress?: SetupProgress): Promise<void> {
  const path = join(packageRoot(), 'models', 'grader-adapter.safetensors');
  const adapter = await readFile(path);
  if (sha256(adapter) !== ADAPTER_SHA256) {
    throw new ProvisoError('models', `${path} does not have the pinned hash.`, 'Install Proviso again.');
  }
  await installEmbedder(onProgress);
  await installReranker(RERANKER_ID, adapter, onProgress);
}
