// What `publish` tells the page and the service worker about the site that they are part of.
import type { Part } from './pack-index.ts';

export interface Fingerprint {
  bytes: number;
  sha256: string;
}

export interface SiteFile extends Fingerprint {
  /** Of a copy in zlib's format, which is what the page downloads, since a host may not compress. */
  deflated?: Fingerprint;
}

/** The paths of a pack's parts, each for all its documents at once, so that the host cannot tell which is read. */
export type Pieces = Record<Part, string>;

export interface Site {
  /** Changes whenever any file does. */
  id: string;
  /** What the page may need, by path. The page and the service worker, which carry this list, are not in it. */
  files: Record<string, SiteFile>;
  /** All that the first search results need, to be fetched at once and before anything else. */
  first: string[];
  runtime: string;
  /** The publisher's library. A locked one keeps even its title to itself, and comes in one piece. */
  pack: { path: string; pieces?: Pieces; title: string | null; createdAt: string; isLocked?: true } | null;
  /** A pack that the user may add to their own documents, and questions that it answers. */
  samples: { path: string; questions: string[] } | null;
}

export const SITE_ELEMENT_ID = 'proviso-site';
export const SERVICE_WORKER_FILE = 'sw.js';
/** The service worker never serves this page, so going there reaches the host, and its sign-in. */
export const SIGN_IN_FILE = 'sign-in.html';
export const MODELS_FOLDER = 'models';
/** In a model's folder, beside a graph that holds only its small tensors. */
export const WEIGHTS_FILE = 'weights';
export const PACKS_FOLDER = 'packs';
/** How the paths of WebLLM's scripts begin. Only a user who turns it on downloads them. */
export const WEBLLM_FILES = 'assets/webllm';
export const RECOGNITION_FILES = 'assets/recognition/';
export const CHARACTER_MAPS_FILE = 'assets/character-maps.zip';
/** How the paths begin of files that few users need. Each group is kept for offline use only once it has been used. */
export const ON_NEED_FILES = [WEBLLM_FILES, RECOGNITION_FILES, CHARACTER_MAPS_FILE];

/**
 * Some hosts unpack a `.gz` on its way, and none touches a `.bin`. The name has the hash, since two versions of zlib
 * may compress one file differently.
 */
export function deflatedPath(path: string, { sha256 }: Fingerprint): string {
  return `${path}.${sha256.slice(0, 8)}.bin`;
}

const CONTENT_TYPES = new Map(
  Object.entries({
    html: 'text/html; charset=utf-8',
    js: 'text/javascript; charset=utf-8',
    mjs: 'text/javascript; charset=utf-8',
    css: 'text/css; charset=utf-8',
    txt: 'text/plain; charset=utf-8',
    json: 'application/json',
    webmanifest: 'application/manifest+json',
    wasm: 'application/wasm',
    svg: 'image/svg+xml',
    woff2: 'font/woff2',
    png: 'image/png',
  }),
);

export function contentTypeOf(path: string): string {
  return CONTENT_TYPES.get(path.split('.').at(-1) ?? '') ?? 'application/octet-stream';
}
