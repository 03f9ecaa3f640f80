import { ProvisoError, toFailure } from '../../core/errors.ts';
import { EMBEDDER, RERANKER } from '../../core/models/manifest.ts';
import type { Models } from '../../core/models/types.ts';
import { modelsFolder } from '../folders.ts';
import { loadOnnxRuntime } from './onnx-runtime.ts';

/** Zero lets the runtime use every core. */
const threads = (): number => Math.max(0, Math.floor(Number(process.env.PROVISO_THREADS)) || 0);

/** transformers.js, reading the models folder and nothing else. */
export async function loadRuntime(): Promise<typeof import('../../core/models/load.ts')> {
  loadOnnxRuntime(threads());
  const { env } = await import('@huggingface/transformers');
  Object.assign(env, {
    allowRemoteModels: false,
    allowLocalModels: true,
    useFSCache: false,
    useWasmCache: false,
    localModelPath: modelsFolder(),
  });
  return import('../../core/models/load.ts');
}

export function runtimeOptions(): { session_options: { intraOpNumThreads: number } } {
  return { session_options: { intraOpNumThreads: threads() } };
}

export async function loadModels(): Promise<Models> {
  try {
    const { loadTokenizer, loadEmbedder, loadReranker } = await loadRuntime();
    const tokenize = await loadTokenizer();
    return {
      tokenize,
      embedder: await loadEmbedder(tokenize, runtimeOptions()),
      reranker: await loadReranker(tokenize, runtimeOptions()),
    };
  } catch (error) {
    const cause = toFailure(error).message;
    throw new ProvisoError(
      'models',
      `Could not load the models: ${cause}`,
      `Delete ${EMBEDDER.id} and ${RERANKER.id} from ${modelsFolder()}, and run it again.`,
    );
  }
}
