// What `publish` tells the page and the service worker about the site that they are part of.

export interface SiteFile {
  bytes: number;
  sha256: string;
}

export interface Site {
  /** Changes whenever any file does. */
  id: string;
  /** By path within the site. The page and the service worker, which carry this list, are not in it. */
  files: Record<string, SiteFile>;
  runtime: string;
  /** The publisher's library. A locked one keeps even its title to itself. */
  pack: { path: string; title: string | null; createdAt: string; isLocked?: true } | null;
  /** A pack that the user may add to their own documents, and questions that it answers. */
  samples: { path: string; questions: string[] } | null;
}

export const SITE_ELEMENT_ID = 'proviso-site';
export const SERVICE_WORKER_FILE = 'sw.js';
/** The service worker never serves this page, so going there reaches the host, and its sign-in. */
export const SIGN_IN_FILE = 'sign-in.html';
export const MODELS_FOLDER = 'models';
/** How the paths of WebLLM's scripts begin. Only a user who turns it on downloads them. */
export const WEBLLM_FILES = 'assets/webllm';
export const RECOGNITION_FILES = 'assets/recognition/';
export const CHARACTER_MAPS_FILE = 'assets/character-maps.zip';
/** How the paths begin of files that few users need. Each group is kept for offline use only once it has been used. */
export const ON_NEED_FILES = [WEBLLM_FILES, RECOGNITION_FILES, CHARACTER_MAPS_FILE];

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
