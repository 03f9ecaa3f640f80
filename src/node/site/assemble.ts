import { join } from 'node:path';
import { EMBEDDER, RERANKER } from '../../core/models/manifest.ts';
import { PACK_EXTENSION } from '../../core/packs/pack-index.ts';
import { LOCKED_EXTENSION, lockPack } from '../../core/packs/lock.ts';
import { writePack, type Pack } from '../../core/packs/pack.ts';
import { MODELS_FOLDER, SERVICE_WORKER_FILE, SITE_ELEMENT_ID, type Site } from '../../core/packs/site.ts';
import { modelsFolder } from '../folders.ts';
import { sha256 } from '../models/download.ts';
import { readFolder, readShell, type Files } from './shell.ts';
import { SITE_FILE } from './site-file.ts';

export const PAGE_FILE = 'index.html';

/** The publisher's library, or samples for a site where users bring their own. */
export type Contents = { pack: Pack; passphrase?: string } | { samples: Pack };

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function appManifest(name: string): string {
  const icons = [192, 512].map((size) => ({
    src: `icon-${size}.png`,
    sizes: `${size}x${size}`,
    type: 'image/png',
    purpose: 'any maskable',
  }));
  const colours = { theme_color: '#14594c', background_color: '#f7f4ed' };
  return JSON.stringify({ name, start_url: './', scope: './', display: 'standalone', ...colours, icons });
}

async function packFileOf(contents: Contents): Promise<{ path: string; packBytes: Uint8Array; pack: Site['pack'] }> {
  const passphrase = 'pack' in contents ? contents.passphrase : undefined;
  const plain = writePack('pack' in contents ? contents.pack : contents.samples);
  const packBytes = passphrase ? await lockPack(plain, passphrase) : plain;
  const path = `packs/${sha256(packBytes).slice(0, 16)}${PACK_EXTENSION}${passphrase ? LOCKED_EXTENSION : ''}`;
  if (!('pack' in contents)) return { path, packBytes, pack: null };
  const { settings, createdAt } = contents.pack;
  const about = passphrase ? { title: null, isLocked: true as const } : { title: settings.title };
  return { path, packBytes, pack: { path, createdAt, ...about } };
}

function take(files: Files, path: string): string {
  const text = new TextDecoder().decode(files.get(path));
  files.delete(path);
  return text;
}

/** Every file of a static site. The page and the service worker come last, as they should be uploaded. */
export async function assembleSite(contents: Contents): Promise<Files> {
  const files = await readShell();
  const [template, serviceWorker] = [take(files, PAGE_FILE), take(files, SERVICE_WORKER_FILE)];
  for (const id of [EMBEDDER.id, RERANKER.id]) {
    for (const [path, bytes] of await readFolder(join(modelsFolder(), id), `${MODELS_FOLDER}/${id}/`))
      files.set(path, bytes);
  }
  const { path, packBytes, pack } = await packFileOf(contents);
  const title = pack?.title ?? 'Proviso';
  files.set(path, packBytes).set('manifest.webmanifest', Buffer.from(appManifest(title)));

  const listed = Object.fromEntries(
    [...files].map(([path, bytes]) => [path, { bytes: bytes.length, sha256: sha256(bytes) }]),
  );
  const site: Site = {
    id: sha256(Buffer.from(JSON.stringify([listed, pack, template, serviceWorker]))).slice(0, 16),
    files: listed,
    runtime: [...files.keys()].find((path) => path.startsWith('assets/onnx-runtime')) ?? '',
    pack,
    samples: 'samples' in contents ? { path, questions: contents.samples.settings.sampleQuestions } : null,
  };
  const json = JSON.stringify(site).replaceAll('<', '\\u003c');
  const page = template
    .replace(`id="${SITE_ELEMENT_ID}">`, (opening) => opening + json)
    .replace(/<title>.*?</, () => `<title>${escapeHtml(title)}<`);
  return files
    .set(SITE_FILE, Buffer.from(JSON.stringify(site, null, 2)))
    .set(PAGE_FILE, Buffer.from(page))
    .set(SERVICE_WORKER_FILE, Buffer.from(`const PUBLISHED = ${JSON.stringify({ site, page })};\n${serviceWorker}`));
}
