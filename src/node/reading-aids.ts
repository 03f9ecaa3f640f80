import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { ReadingAids } from '../core/formats/aids.ts';
import { cacheFolder } from './folders.ts';

export type OnProgress = (task: string, done: number, total: number) => void;

/** In a clone and in the installed package alike, these lie in a `node_modules` folder above this code. */
const packageFolder = (name: string): string => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

/** Every command reads its documents afresh, and a scanned page takes seconds. */
function diskScanCache(warn: (message: string) => void): ReadingAids['scanCache'] {
  const folder = join(cacheFolder(), 'scans');
  let isWritable = true;
  return {
    get(key) {
      try {
        const value = readFileSync(join(folder, `${key}.json`), 'utf8');
        JSON.parse(value);
        return value;
      } catch {
        // A missing or damaged file only means that the page is recognised again.
        return undefined;
      }
    },
    set(key, value) {
      if (!isWritable) return;
      try {
        const partial = join(folder, `${randomUUID()}.part`);
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(partial, value, { mode: 0o600 });
        renameSync(partial, join(folder, `${key}.json`));
      } catch {
        isWritable = false;
        warn(
          `Cannot write to ${folder}, so the next run will recognise the scans again. Set PROVISO_CACHE to a writable folder.`,
        );
      }
    },
  };
}

/** For one file, which the progress names. */
export function readingAids(file: string, warn: (message: string) => void, onProgress?: OnProgress): ReadingAids {
  return {
    pdfData: (folder, name) => readFile(join(packageFolder('pdfjs-dist'), folder, basename(name))),
    tesseractPaths: async () => ({ langPath: join(packageFolder('@tesseract.js-data/eng'), '4.0.0_best_int') }),
    scanCache: diskScanCache(warn),
    onScanProgress: (done, total) => onProgress?.(`Recognising the pages of ${file}`, done, total),
  };
}
