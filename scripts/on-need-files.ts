// What a site holds for scans and East Asian PDFs. Their libraries ask for these by name, so the names carry no hash.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import type { Plugin } from 'vite';
import { CHARACTER_MAPS_FILE, RECOGNITION_FILES } from '../src/core/packs/site.ts';

export function onNeedFiles(root: string): Plugin {
  return {
    name: 'on-need-files',
    buildStart() {
      const read = (path: string): Buffer => readFileSync(join(root, 'node_modules', path));
      const emit = (fileName: string, from: string, source: Uint8Array = read(from)): void =>
        void this.emitFile({ type: 'asset', fileName, source, originalFileName: `node_modules/${from}` });
      emit(`${RECOGNITION_FILES}worker.js`, 'tesseract.js/dist/worker.min.js');
      emit(`${RECOGNITION_FILES}engine.js`, 'tesseract.js-core/tesseract-core-simd-lstm.wasm.js');
      // Some hosts unpack a file that ends in .gz on its way, which would fail its hash.
      const english = '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz';
      emit(`${RECOGNITION_FILES}eng.traineddata`, english, gunzipSync(read(english)));
      // Each of a site's files is listed in its page, so these 169 travel as one. The date keeps builds alike.
      const maps = readdirSync(join(root, 'node_modules/pdfjs-dist/cmaps')).sort();
      const contents = Object.fromEntries(maps.map((name) => [name, read(`pdfjs-dist/cmaps/${name}`)]));
      emit(CHARACTER_MAPS_FILE, 'pdfjs-dist/cmaps', zipSync(contents, { mtime: new Date(2000, 0) }));
    },
  };
}
