// A published site passes on other people's code and models, and so must carry their licences.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { EMBEDDER, RERANKER } from '../src/core/models/manifest.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const MODELS = `Models, under the Apache License 2.0, whose text stands below under @huggingface/transformers

${EMBEDDER.source.repository}, changed: fine-tuned and quantised.
${RERANKER.source.repository}, changed: fine-tuned, given a second head and quantised.`;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)(\.(md|txt))?$/i.test(file));
  // pdf.js's image decoders have licences of their own.
  if (name === 'pdfjs-dist')
    files.push(...['JBIG2', 'OPENJPEG', 'PDFJS_JBIG2', 'PDFJS_OPENJPEG'].map((part) => `wasm/LICENSE_${part}`));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(join(folder, file), 'utf8').trim()),
  ].join('\n\n');
}

/** Vite's own list leaves out what workers and style sheets bring in. */
export function bundledLicences(root: string): Record<'collect' | 'emit', () => Plugin> {
  const folders = new Set<string>();
  return {
    collect: () => ({
      name: 'collect-licences',
      generateBundle(_, bundle) {
        for (const file of Object.values(bundle)) {
          const paths = file.type === 'chunk' ? file.moduleIds : file.originalFileNames.map((name) => join(root, name));
          for (const path of paths) {
            const [folder] = PACKAGE_FOLDER.exec(path.replaceAll('\\', '/').replace(/^\0/, '')) ?? [];
            if (folder) folders.add(folder);
          }
        }
      },
    }),
    emit: () => ({
      name: 'emit-licences',
      generateBundle() {
        const own = `Proviso\n\n${readFileSync(join(root, 'LICENSE'), 'utf8').trim()}`;
        const source = [own, MODELS, ...[...folders].sort().map(noticeOf)].join(`\n\n${'-'.repeat(80)}\n\n`);
        this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
      },
    }),
  };
}
