// Which WebLLM models a site offers, and where their files come from.
import * as z from 'zod/mini';
import { ProvisoError } from '../errors.ts';
import { closedObject, validated } from '../validation.ts';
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
  size: 'smaller' | 'default' | 'alternative' | 'larger';
  needsF16: boolean;
  /** Reckoned at 4.5 bits a parameter. */
  downloadMegabytes: number;
  /** As WebLLM declares it. */
  gpuMegabytes: number;
  weights: string;
  library: string;
  /** A library runs only under the WebLLM that it was compiled for. */
  libraryVersion: string;
  integrity?: Integrity;
}

export const WINDOW_TOKENS = 4096;
export const LIBRARY_VERSION = 'v0_2_86';

const WEIGHTS_HOST = 'https://huggingface.co/mlc-ai/';
const LIBRARY_HOST = `https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/${LIBRARY_VERSION}/base/`;

// Copied from WebLLM's list, so that offering a model loads none of WebLLM. A test holds the two together.
const OFFERED = [
  { name: 'Qwen3-0.6B', size: 'smaller', downloadMegabytes: 340, gpuMegabytes: { f16: 1403, f32: 1925 } },
  { name: 'Qwen3-1.7B', size: 'default', downloadMegabytes: 970, gpuMegabytes: { f16: 2037, f32: 2635 } },
  {
    name: 'SmolLM2-1.7B-Instruct',
    size: 'alternative',
    downloadMegabytes: 960,
    gpuMegabytes: { f16: 1774, f32: 2692 },
  },
  { name: 'Qwen3-4B', size: 'larger', downloadMegabytes: 2300, gpuMegabytes: { f16: 3432, f32: 4328 } },
] as const;

export const WEB_MODELS: WebModel[] = OFFERED.flatMap(({ gpuMegabytes, ...model }) =>
  (['f16', 'f32'] as const).map((float) => ({
    ...model,
    id: `${model.name}-q4${float}_1-MLC`,
    needsF16: float === 'f16',
    gpuMegabytes: gpuMegabytes[float],
    weights: `${WEIGHTS_HOST}${model.name}-q4${float}_1-MLC`,
    library: `${LIBRARY_HOST}${model.name}-q4${float}_1_cs1k-webgpu.wasm`,
    libraryVersion: LIBRARY_VERSION,
  })),
);

const hash = z
  .string('must be a hash like "sha256-…"')
  .check(z.regex(/^(?:sha256-[\w+/]{43}=|sha384-[\w+/]{64}|sha512-[\w+/]{86}==)$/, 'must be a hash like "sha256-…"'));
const integrity = closedObject({
  model_lib: z.optional(hash),
  config: z.optional(hash),
  tokenizer: z.optional(z.record(z.string(), hash, 'must be an object, with a hash for each file')),
});
const NOT_A_HOST = 'must be a web address, or a folder of the site';

const writerSchema = closedObject({
  host: z.optional(
    z.string(NOT_A_HOST).check(z.refine((host) => !!folderOf(host, 'https://site.invalid/'), NOT_A_HOST)),
  ),
  models: closedObject(Object.fromEntries(WEB_MODELS.map(({ id }) => [id, z.optional(integrity)]))),
});

function folderOf(host: string, siteUrl: string): string | undefined {
  try {
    const { protocol, origin, pathname } = new web.URL(host, siteUrl);
    return /^https?:$/.test(protocol) ? origin + pathname.replace(/\/?$/, '/') : undefined;
  } catch {
    return undefined;
  }
}

/** The models on offer, given the publisher's `writer` setting. Throws if that is malformed. */
export function hostedModels(setting: unknown, siteUrl = 'https://site.invalid/'): WebModel[] {
  if (setting === null || setting === undefined) return WEB_MODELS;
  if (setting === false) return [];
  const fault = (problem: string): ProvisoError =>
    new ProvisoError('unreadable', problem, 'Correct proviso.json; docs/writing.md shows the format.');
  const { host, models } = validated(writerSchema, setting, '"writer"', fault);
  const folder = host === undefined ? undefined : folderOf(host, siteUrl);
  return WEB_MODELS.filter(({ id }) => models[id]).map((model) => {
    const places = folder && { weights: folder + model.id, library: folder + model.library.slice(LIBRARY_HOST.length) };
    return { ...model, ...places, integrity: models[model.id] };
  });
}
