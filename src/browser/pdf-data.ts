// The site's own copies of what pdf.js and tesseract.js load on need.
import { unzipSync } from 'fflate';
import jbig2Url from 'pdfjs-dist/wasm/jbig2.wasm?url';
import openJpegUrl from 'pdfjs-dist/wasm/openjpeg.wasm?url';
import type { ReadingAids } from '../core/formats/aids.ts';
import { unreadable } from '../core/formats/faults.ts';
import { CHARACTER_MAPS_FILE, RECOGNITION_FILES } from '../core/packs/site.ts';
import { bytesOf } from './digest.ts';

/** Scans are often CCITT, JBIG2 or JPEG 2000 images, which pdf.js decodes with these. */
const DECODERS = new Map([
  ['jbig2.wasm', jbig2Url],
  ['openjpeg.wasm', openJpegUrl],
]);

/** A worker's `location` is a blob, but its script lies in the site's `assets` folder. */
const urlOf = (path: string): string => new URL(/* @vite-ignore */ `../${path}`, import.meta.url).href;

async function download(url: string, what: string): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return bytesOf(await response.blob());
  throw unreadable(`It needs ${what}, which could not be downloaded.`, 'Go online, and add the file afresh.');
}

let characterMaps: Uint8Array | undefined;

export const pdfData: ReadingAids['pdfData'] = async (folder, name) => {
  if (folder === 'wasm') return download(DECODERS.get(name) ?? urlOf(name), 'a decoder for its pictures');
  characterMaps ??= await download(urlOf(CHARACTER_MAPS_FILE), 'character maps for its fonts');
  return unzipSync(characterMaps, { filter: (entry) => entry.name === name })[name] ?? new Uint8Array();
};

export const tesseractPaths: ReadingAids['tesseractPaths'] = async () => {
  const folder = urlOf(RECOGNITION_FILES);
  // A worker that cannot load its script gives no reason, and takes its parent with it.
  await download(`${folder}worker.js`, 'text recognition');
  return { workerPath: `${folder}worker.js`, corePath: `${folder}engine.js`, langPath: folder, gzip: false };
};
