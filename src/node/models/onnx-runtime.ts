import { createRequire, Module } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);

const NATIVE = 'onnxruntime-node';
const WASM = 'onnxruntime-web';
/** More bring nothing to models this small. */
const MAX_WASM_THREADS = 4;

function wasmRuntime(threads: number): unknown {
  const runtime = require(WASM) as { env: { wasm: object } };
  const files = pathToFileURL(join(dirname(require.resolve(WASM)), 'ort-wasm-simd-threaded')).href;
  Object.assign(runtime.env.wasm, {
    // Without these, transformers.js would fetch the files from a CDN.
    wasmPaths: { mjs: `${files}.mjs`, wasm: `${files}.wasm` },
    numThreads: threads || Math.min(availableParallelism(), MAX_WASM_THREADS),
  });
  return runtime;
}

/**
 * Loads the native ONNX Runtime, or WASM where that has no binary: Intel Macs, Alpine. Call it before
 * importing transformers.js, which insists on the native package, so WASM is left under that name.
 */
export function loadOnnxRuntime(threads: number): void {
  // The native runtime reports to Microsoft unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    require(NATIVE);
  } catch {
    const path = require.resolve(NATIVE);
    require.cache[path] = Object.assign(new Module(path), { exports: wasmRuntime(threads), loaded: true });
  }
}
