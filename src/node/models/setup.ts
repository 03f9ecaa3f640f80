import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ProvisoError } from '../../core/errors.ts';
import { EMBEDDER, RERANKER, type ModelSpecification, type PinnedModel } from '../../core/models/manifest.ts';
import { cacheFolder, modelsFolder, packageRoot } from '../folders.ts';
import { mergeAdapter } from './adapter.ts';
import { buildEmbedderOnnx, buildRerankerOnnx } from './bert-onnx.ts';
import { download, isDiskFault, sha256 } from './download.ts';
import { readSafetensors, type Weights } from './safetensors.ts';

export type SetupProgress = (task: string, done: number, total: number) => void;

const ONNX_FILE = join('onnx', 'model_quantized.onnx');
const WEIGHTS_FILE = 'model.safetensors';
const MEGABYTE = 1e6;

/** Downloads a pinned model, unless it is there already, and returns its folder. */
export async function fetchModel(
  { repository, revision, files }: PinnedModel,
  onProgress?: SetupProgress,
): Promise<string> {
  const folder = join(cacheFolder(), 'downloads', revision);
  const host = process.env.HF_ENDPOINT?.replace(/\/+$/, '') || 'https://huggingface.co';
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

function explained(error: unknown, id: string): unknown {
  const isNamed = Boolean(process.env.PROVISO_MODELS);
  const lack = isNamed ? `PROVISO_MODELS names ${modelsFolder()}, which lacks ${id}. ` : '';
  if (isDiskFault(error)) {
    const remedy =
      'Set PROVISO_CACHE to a writable folder with 200 MB free, or PROVISO_MODELS to a copy of the folder that "proviso models" prints.';
    return new ProvisoError('storage', `${lack}Cannot store the models (${error.message}).`, remedy);
  }
  return error instanceof ProvisoError ? new ProvisoError(error.code, lack + error.message, error.remedy) : error;
}

/** Fills a folder under another name and then renames it, so that a model is either whole or absent. */
async function installOnce(id: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const target = join(modelsFolder(), id);
  const isInstalled = (): boolean => existsSync(join(target, ONNX_FILE));
  if (isInstalled()) return;
  const staging = `${target}.${process.pid}.part`;
  try {
    await fill(staging);
    if (isInstalled()) return;
    await rm(target, { recursive: true, force: true });
    await rename(staging, target);
  } catch (error) {
    // Another process may have got there first.
    if (!isInstalled()) throw explained(error, id);
  } finally {
    if (existsSync(staging)) await rm(staging, { recursive: true, force: true });
  }
}

let lastInstall: Promise<unknown> = Promise.resolve();

/** In turn, since a program may open several folders at once and its partial files have one name. */
function install(id: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const installed = lastInstall.then(() => installOnce(id, fill));
  lastInstall = installed.catch(() => {});
  return installed;
}

async function readAdapter({ adapter }: ModelSpecification): Promise<Buffer> {
  const path = join(packageRoot(), 'models', adapter.file);
  const bytes = await readFile(path);
  if (sha256(bytes) === adapter.sha256) return bytes;
  throw new ProvisoError('models', `${path} does not have the pinned hash.`, 'Install Proviso again.');
}

/** Downloads a model's stock weights, merges its adapter into them, and writes the graph that `build` makes. */
export function installModel(
  model: ModelSpecification,
  build: (tensors: Map<string, Weights>) => Uint8Array,
  onProgress?: SetupProgress,
): Promise<void> {
  return install(model.id, async (folder) => {
    const adapter = await readAdapter(model);
    const downloads = await fetchModel(model.source, onProgress);
    onProgress?.(`Building ${model.id}`, 0, 1);
    const base = await readFile(join(downloads, WEIGHTS_FILE));
    await mkdir(join(folder, 'onnx'), { recursive: true });
    await writeFile(join(folder, ONNX_FILE), build(mergeAdapter(readSafetensors(base), readSafetensors(adapter))));
    await writeFile(join(folder, 'config.json'), JSON.stringify({ model_type: 'bert' }));
    for (const name of Object.keys(model.source.files))
      if (name !== WEIGHTS_FILE) await cp(join(downloads, name), join(folder, name));
    onProgress?.(`Building ${model.id}`, 1, 1);
  });
}

/** Makes sure that both models are in the models folder. With them there, it touches no network. */
export async function ensureModels(onProgress?: SetupProgress): Promise<void> {
  await installModel(EMBEDDER, buildEmbedderOnnx, onProgress);
  await installModel(RERANKER, buildRerankerOnnx, onProgress);
}
