// Which WebLLM models a site offers, and where their files come from.
import { ProvisoError } from '../errors.ts';
import { web } from './web.ts';

/** Subresource-integrity hashes, under WebLLM's own names. It can check no weights. */
export interface Integrity {
  model_lib?: string;
  config?: string;
  tokenizer?: Record<string, string>;
}

export interface WebModel {
  id: string;
  name: string;
  size: 'smaller' | 'default' | 'larger';
  needsF16: boolean;
  /** Reckoned at 4.5 bits a parameter. */
  downloadMegabytes: number;
  /** As WebLLM declares it. */
  gpuMegabytes: number;
  weights: string;
  library: string;
  integrity?: Integrity;
}

export const WINDOW_TOKENS = 4096;

const WEIGHTS_HOST = 'https://huggingface.co/mlc-ai/';
const LIBRARY_HOST = 'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base/';

// Copied from WebLLM's list, so that offering a model loads none of WebLLM. A test holds the two together.
const FAMILY = [
  { name: 'Qwen3-0.6B', size: 'smaller', downloadMegabytes: 340, gpuMegabytes: { f16: 1403, f32: 1925 } },
  { name: 'Qwen3-1.7B', size: 'default', downloadMegabytes: 970, gpuMegabytes: { f16: 2037, f32: 2635 } },
  { name: 'Qwen3-4B', size: 'larger', downloadMegabytes: 2300, gpuMegabytes: { f16: 3432, f32: 4328 } },
] as const;

export const WEB_MODELS: WebModel[] = FAMILY.flatMap(({ gpuMegabytes, ...model }) =>
  (['f16', 'f32'] as const).map((float) => ({
    ...model,
    id: `${model.name}-q4${float}_1-MLC`,
    needsF16: float === 'f16',
    gpuMegabytes: gpuMegabytes[float],
    weights: `${WEIGHTS_HOST}${model.name}-q4${float}_1-MLC`,
    library: `${LIBRARY_HOST}${model.name}-q4${float}_1_cs1k-webgpu.wasm`,
  })),
);

function invalid(problem: string): ProvisoError {
  return new ProvisoError(
    'unreadable',
    `"writer" in proviso.json ${problem}.`,
    'Correct it; docs/writing.md shows the format.',
  );
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isHash = (value: unknown): boolean =>
  typeof value === 'string' && /^(?:sha256-[\w+/]{43}=|sha384-[\w+/]{64}|sha512-[\w+/]{86}==)$/.test(value);

function integrityOf(id: string, hashes: unknown): Integrity {
  const isValid = ([name, value]: [string, unknown]): boolean =>
    name === 'tokenizer'
      ? isObject(value) && Object.values(value).every(isHash)
      : ['model_lib', 'config'].includes(name) && isHash(value);
  if (isObject(hashes) && Object.entries(hashes).every(isValid)) return hashes;
  throw invalid(`must give ${id} an object of "model_lib", "config" and "tokenizer" hashes, each like "sha256-…"`);
}

function folderOf(host: unknown, siteUrl: string): string {
  try {
    const { protocol, origin, pathname } = new web.URL(host as string, siteUrl);
    if (typeof host === 'string' && /^https?:$/.test(protocol)) return origin + pathname.replace(/\/?$/, '/');
  } catch {
    // Reported below.
  }
  throw invalid('must give "host" as a web address, or as a folder of the site');
}

/** The models on offer, given the publisher's `writer` setting. Throws if that is malformed. */
export function hostedModels(setting: unknown, siteUrl = 'https://site.invalid/'): WebModel[] {
  if (setting === null || setting === undefined) return WEB_MODELS;
  if (setting === false) return [];
  if (!isObject(setting)) throw invalid('must be an object, or false');
  const { host, models, ...others } = setting;
  const [stray] = Object.keys(others);
  if (stray !== undefined) throw invalid(`has an unknown field "${stray}"`);
  if (!isObject(models)) throw invalid('must name its "models"');
  const folder = host === undefined ? undefined : folderOf(host, siteUrl);
  return Object.entries(models).map(([id, hashes]) => {
    const model = WEB_MODELS.find((known) => known.id === id);
    if (!model) throw invalid(`names ${id}, which is not one of ${WEB_MODELS.map((known) => known.id).join(', ')}`);
    const places = folder && { weights: folder + id, library: folder + model.library.slice(LIBRARY_HOST.length) };
    return { ...model, ...places, integrity: integrityOf(id, hashes) };
  });
}
