import { existsSync } from 'node:fs';
import { appendFile, cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../../src/node/folders.ts';

// ONNX Runtime travels inside the package. As a dependency, its install script would download CUDA
// libraries on Linux, and fail the whole install on a machine that cannot reach them.

const BINARIES = 'onnxruntime-node/bin/napi-v6';
const REQUIRED = [
  'onnxruntime-node/package.json',
  'onnxruntime-node/dist',
  'onnxruntime-common/package.json',
  'onnxruntime-common/dist',
  'onnxruntime-web/package.json',
  'onnxruntime-web/dist/ort.node.min.js',
  'onnxruntime-web/dist/ort-wasm-simd-threaded.mjs',
  'onnxruntime-web/dist/ort-wasm-simd-threaded.wasm',
];
/** tesseract.js starts its worker from its own sources, and pdf.js reads its data by name. */
const FOR_READING = [
  ...['tesseract.js/package.json', 'tesseract.js/LICENSE.md', 'tesseract.js/src'],
  ...['bmp-js', 'is-url', 'regenerator-runtime', 'wasm-feature-detect'],
  ...['package.json', 'LICENSE'].map((file) => `tesseract.js-core/${file}`),
  ...['simd', 'relaxedsimd'].flatMap((kind) =>
    ['js', 'wasm'].map((type) => `tesseract.js-core/tesseract-core-${kind}.${type}`),
  ),
  ...['package.json', '4.0.0_best_int'].map((file) => `@tesseract.js-data/eng/${file}`),
  ...['package.json', 'cmaps', 'wasm'].map((file) => `pdfjs-dist/${file}`),
];
/** There only while the two runtimes want different versions of it. */
const SECOND_COMMON = 'onnxruntime-web/node_modules/onnxruntime-common';
const UNUSED = /\.(map|ts)$|providers_(cuda|tensorrt|shared)|_nowasm_|quickjs|bmp-js[\\/]test/;

/** With the native binary for this machine, or with PROVISO_PLATFORMS=all for every kind. The rest use WASM. */
export async function copyRuntimes(bundle: string): Promise<void> {
  const installed = join(packageRoot(), 'node_modules');
  const native = process.env.PROVISO_PLATFORMS === 'all' ? BINARIES : `${BINARIES}/${process.platform}/${process.arch}`;
  const optional = [native, `${SECOND_COMMON}/package.json`, `${SECOND_COMMON}/dist`];
  for (const path of [...REQUIRED, ...FOR_READING, ...optional.filter((path) => existsSync(join(installed, path)))]) {
    await cp(join(installed, path), join(bundle, 'node_modules', path), {
      recursive: true,
      filter: (source) => !UNUSED.test(source),
    });
  }
  // Its packages come without their licence. Ours has the same terms.
  const terms = (await readFile(join(packageRoot(), 'LICENSE'), 'utf8')).replace(
    /^Copyright .*/m,
    'Copyright (c) Microsoft Corporation',
  );
  await appendFile(join(bundle, 'LICENSES.md'), `\n## ONNX Runtime, in node_modules (MIT)\n\n${terms}`);
}
