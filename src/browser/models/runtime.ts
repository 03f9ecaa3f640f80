import { env } from '@huggingface/transformers';
import glueUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import type { ModelFiles } from './model-files.ts';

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

/** From its bytes, or from an address that the service worker answers, which spares compiling it at each start. */
export async function useRuntime(runtime: Blob | string, threads: number): Promise<void> {
  const source =
    typeof runtime === 'string'
      ? { wasmPaths: { mjs: glueUrl, wasm: runtime } }
      : { wasmPaths: { mjs: glueUrl }, wasmBinary: await runtime.arrayBuffer() };
  Object.assign(env.backends.onnx.wasm ?? {}, source, { numThreads: threads });
}
