import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, defaultClientConditions, defineConfig, type Plugin, type Rolldown } from 'vite';
import { onNeedFiles } from './scripts/on-need-files.ts';
import { bundledLicences } from './scripts/site-licences.ts';
import { RECOGNITION_FILES, WEBLLM_FILES } from './src/core/packs/site.ts';

const root = import.meta.dirname;
const licences = bundledLicences(root);

/** One script with no imports, for what must run before or apart from the app. */
async function standalone(entry: string): Promise<string> {
  const lib = { entry, formats: ['iife' as const], name: 'proviso' };
  const results = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    build: { lib, write: false },
  });
  return (results as Rolldown.RolldownOutput[])[0]?.output[0].code ?? '';
}

/** The shell is a site less its models and its list of files, which `publish` adds. */
function shell(): Plugin {
  return {
    name: 'proviso-shell',
    async generateBundle() {
      const source = await standalone('src/browser/site/service-worker.ts');
      this.emitFile({ type: 'asset', fileName: 'sw.js', source });
      this.emitFile({ type: 'asset', fileName: 'embed.js', source: await standalone('src/browser/site/embed.ts') });
      const runtime = join(root, 'node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm');
      this.emitFile({ type: 'asset', name: 'onnx-runtime.wasm', source: readFileSync(runtime) });
    },
    transformIndexHtml: {
      order: 'post',
      async handler(html) {
        const appFile = /\s*<(?:script type="module".*?<\/script>|link rel="(?:stylesheet|modulepreload)".*?>)/g;
        const files = ['<link rel="manifest" href="manifest.webmanifest">', ...(html.match(appFile) ?? [])].join('');
        const boot = await standalone('src/browser/site/boot.ts');
        const icon = encodeURIComponent(readFileSync(join(root, 'public/icon.svg'), 'utf8').trim());
        return html
          .replace(appFile, '')
          .replace(/\s*<!--.*?-->/, '')
          .replace('data:,', `data:image/svg+xml,${icon}`)
          .replace('</body>', () => `<template id="app-files">${files}</template>\n<script>${boot}</script>\n</body>`);
      },
    },
  };
}

function scriptName({ moduleIds }: Rolldown.PreRenderedChunk): string {
  if (moduleIds.some((id) => /\/tesseract\.js\/|\/read-scans\.ts$/.test(id)))
    return `${RECOGNITION_FILES}[name]-[hash].js`;
  return `${moduleIds.some((id) => id.includes('@mlc-ai')) ? WEBLLM_FILES : 'assets/[name]'}-[hash].js`;
}

const output: Rolldown.OutputOptions = {
  entryFileNames: scriptName,
  chunkFileNames: scriptName,
  // Some hosts serve .mjs with a type that browsers will not run.
  assetFileNames: ({ names }) => `assets/[name]-[hash]${names[0]?.endsWith('.mjs') ? '.js' : '[extname]'}`,
};

const rolldownOptions = { output, checks: { bundlerTimings: false } };

export default defineConfig({
  root,
  base: './',
  plugins: [svelte({ configFile: false }), shell(), onNeedFiles(root), licences.collect(), licences.emit()],
  resolve: {
    // The encoders use no WebGPU, so the runtime's plain build serves, at half the size.
    alias: { 'onnxruntime-web/webgpu': 'onnxruntime-web/wasm' },
    conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions],
  },
  worker: { format: 'es', plugins: () => [licences.collect()], rolldownOptions },
  build: {
    outDir: 'build/shell',
    target: 'es2023',
    // The content security policy allows no script or font from a data URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 8000,
    rolldownOptions,
  },
});
