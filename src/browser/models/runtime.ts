import { env } from '@huggingface/transformers';
import glueUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';

/** By their paths under the site's models folder. */
export type ModelFiles = Record<string, Blob>;

const LOCAL_PATH = '/models/';

/** Has transformers.js read these checked files, and nothing from any network or cache of its own. */
export function readModelsFrom(files: ModelFiles): void {
  Object.assign(env, {
    allowRemoteModels: false,
    allowLocalModels: true,
    localModelPath: LOCAL_PATH,
    useBrowserCache: false,
    // It would import the runtime from a blob, which the content security policy forbids.
    useWasmCache: false,
    fetch: async (path: string | URL) => {
      const file = files[String(path).slice(LOCAL_PATH.length)];
      return new Response(file, file ? { headers: { 'content-length': String(file.size) } } : { status: 404 });
    },
  });
}

export async function useRuntime(binary: Blob, threads: number): Promise<void> {
  const wasmBinary = await binary.arrayBuffer();
  Object.assign(env.backends.onnx.wasm ?? {}, { wasmBinary, wasmPaths: { mjs: glueUrl }, numThreads: threads });
}

/** Once the runtime has started, its 14 MB need not stay in every worker. */
export function releaseBinary(): void {
  delete env.backends.onnx.wasm?.wasmBinary;
}
