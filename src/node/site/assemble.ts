import { LOCKED_EXTENSION, lockPack } from '../../core/packs/lock.ts';
import { PACK_EXTENSION, type Part } from '../../core/packs/pack-index.ts';
import { writePack, type Pack } from '../../core/packs/pack.ts';
import { PACKS_FOLDER, SERVICE_WORKER_FILE, SITE_ELEMENT_ID, type Pieces, type Site } from '../../core/packs/site.ts';
import { sha256 } from '../models/download.ts';
import { Listing } from './listing.ts';
import { modelFiles } from './model-files.ts';
import { readShell, type Files } from './shell.ts';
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

const RUNTIME = 'assets/onnx-runtime';
const ENGINE = 'assets/engine-worker';

function pathOfPack(bytes: Uint8Array, folder = PACKS_FOLDER): string {
  return `${folder}/${sha256(bytes).slice(0, 16)}${PACK_EXTENSION}`;
}

/** The whole pack is for the command line. The page takes the text first, then the vectors, and the originals last. */
function addInPieces(listing: Listing, pack: Pack): { path: string; pieces: Pieces } {
  const whole = writePack(pack);
  const path = pathOfPack(whole);
  const addPiece = (part: Part): string => {
    const piece = writePack(pack, [part]);
    return listing.add(pathOfPack(piece, `${PACKS_FOLDER}/pieces`), { plain: piece });
  };
  const [document, vectors] = [addPiece('document'), addPiece('vectors')];
  // Where originals are nearly all of the pack, a second copy would double the site and save visitors little.
  const isMostlyOriginals = whole.length > 10 * (listing.sizeOf(document) + listing.sizeOf(vectors));
  listing.hosted.set(path, whole);
  const original = isMostlyOriginals ? listing.add(path, { plain: whole }) : addPiece('original');
  return { path, pieces: { document, vectors, original } };
}

async function addContents(listing: Listing, contents: Contents): Promise<Pick<Site, 'pack' | 'samples'>> {
  if ('samples' in contents) {
    const plain = writePack(contents.samples);
    const questions = contents.samples.settings.sampleQuestions;
    return { pack: null, samples: { path: listing.add(pathOfPack(plain), { plain }), questions } };
  }
  const { pack, passphrase } = contents;
  const { settings, createdAt } = pack;
  if (!passphrase) return { pack: { ...addInPieces(listing, pack), createdAt, title: settings.title }, samples: null };
  const locked = await lockPack(writePack(pack), passphrase);
  const path = listing.add(pathOfPack(locked) + LOCKED_EXTENSION, { plain: locked });
  return { pack: { path, createdAt, title: null, isLocked: true }, samples: null };
}

/** The script, and all that it imports before it runs. */
function withImports(path: string, files: Files): string[] {
  const imports = new TextDecoder().decode(files.get(path)).matchAll(/\b(?:from|import)"\.\/([\w.-]+\.js)"/g);
  return [path, ...[...imports].map(([, name]) => `assets/${name}`).filter((imported) => files.has(imported))];
}

/** Every file of a static site. The page and the service worker come last, as they should be uploaded. */
export async function assembleSite(contents: Contents): Promise<Files> {
  const [shell, models] = await Promise.all([readShell(), modelFiles()]);
  const [template = '', serviceWorker] = [PAGE_FILE, SERVICE_WORKER_FILE].map((path) => {
    const text = new TextDecoder().decode(shell.get(path)?.plain);
    shell.delete(path);
    return text;
  });
  const [runtime = '', engine = ''] = [RUNTIME, ENGINE].map((start) =>
    [...shell.keys()].find((path) => path.startsWith(start)),
  );
  const listing = new Listing();
  // With no service worker, the browser itself fetches the app's files, and needs them as they are.
  for (const [path, content] of shell) listing.add(path, content, { isOnlyDeflated: path === runtime });
  for (const [path, content] of models) listing.add(path, content, { isOnlyDeflated: true });
  const { pack, samples } = await addContents(listing, contents);
  const title = pack?.title ?? 'Proviso';
  listing.add('manifest.webmanifest', { plain: Buffer.from(appManifest(title)) });

  const { listed, hosted: files } = listing;
  const site: Site = {
    id: sha256(Buffer.from(JSON.stringify([listed, pack, template, serviceWorker]))).slice(0, 16),
    files: listed,
    first: [
      ...Object.keys(listed).filter((path) => template.includes(`"./${path}"`)),
      ...withImports(engine, files),
      ...(pack?.pieces ? [pack.pieces.document] : []),
    ],
    runtime,
    pack,
    samples,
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
