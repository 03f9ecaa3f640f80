import { ProvisoError, toFailure } from '../../core/errors.ts';
import { RERANKER_ID } from '../../core/models/manifest.ts';
import type { Models } from '../../core/models/types.ts';
import { modelsFolder } from '../folders.ts';

/** transformers.js on the native runtime, reading the models folder and nothing else. */
export async function loadRuntime(): Promise<typeof import('../../core/models/load.ts')> {
  // The native runtime reports to Microsoft unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { env } = await import('@huggingface/transformers');
  Object.assign(env, {
    allowRemoteModels: false,
    allowLocalModels: true,
    useFSCache: false,
    localModelPath: modelsFolder(),
  });
  return import('../../core/models/load.ts');
}

export function runtimeOptions(): { session_options: { intraOpNumThreads: number } } {
  // Zero lets the runtime use every core.
  return { session_options: { intraOpNumThreads: Number(process.env.PROVISO_THREADS) || 0 } };
}

export async function loadModels(rerankerId = RERANKER_ID): Promise<Models> {
  try {
    const { loadTokenizer, loadEmbedder, loadReranker } = await loadRuntime();
    const tokenize = await loadTokenizer();
    return {
      tokenize,
      embedder: await loadEmbedder(tokenize, runtimeOptions()),
      reranker: await loadReranker(tokenize, runtimeOptions(), rerankerId),
    };
  } catch (error) {
    const cause = toFailure(error).message;
    throw new ProvisoError(
      'models',
      `Could not load the models: ${cause}`,
      `Delete ${modelsFolder()} and run it again.`,
    );
  }
}
