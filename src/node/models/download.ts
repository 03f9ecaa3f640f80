import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProvisoError } from '../../core/errors.ts';
import { cannotResume, faultOf, ServerBusy } from '../../core/http.ts';
import { claimPartialFile } from './partial-file.ts';

export interface Download {
  url: string;
  path: string;
  bytes: number;
  sha256: string;
}

const ATTEMPTS = 3;
const MOVE_ATTEMPTS = 6;
const PAUSE_MILLISECONDS = 250;
const STALL_MILLISECONDS = 120_000;

export const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function isIntact(path: string, expected: string): Promise<boolean> {
  const hash = createHash('sha256');
  // Streamed, since Node reads no file of over 2 GB whole.
  return pipeline(createReadStream(path), hash).then(
    () => hash.digest('hex') === expected,
    () => false,
  );
}

/** Continues `partial` from where it stopped, or starts over if the server cannot. */
async function fetchRest(
  { url, bytes }: Download,
  partial: string,
  onProgress: (bytes: number) => void,
): Promise<void> {
  let size = (await stat(partial).catch(() => undefined))?.size ?? 0;
  if (size >= bytes) return;
  const controller = new AbortController();
  const { signal } = controller;
  const stall = setTimeout(() => controller.abort(new Error('the connection stalled')), STALL_MILLISECONDS);
  let file: FileHandle | undefined;
  try {
    let response = await fetch(url, { headers: size ? { range: `bytes=${size}-` } : {}, signal });
    if (size && cannotResume(response, size)) {
      await response.body?.cancel().catch(() => {});
      response = await fetch(url, { signal });
    }
    if (!response.ok || !response.body) throw faultOf(response);
    if (response.status !== 206) size = 0;
    // Windows cannot truncate a file that was opened for appending.
    file = await open(partial, size ? 'a' : 'w');
    for await (const piece of response.body as unknown as AsyncIterable<Uint8Array>) {
      stall.refresh();
      await file.appendFile(piece);
      onProgress((size += piece.length));
      if (size > bytes) break;
    }
  } finally {
    clearTimeout(stall);
    controller.abort();
    await file?.close();
  }
}

/** Windows refuses to move a file while a virus scanner reads it, or over one that another process has open. */
async function moveIntoPlace(partial: string, { path, sha256: expected }: Download): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rename(partial, path);
    } catch (error) {
      if (await isIntact(path, expected)) return rm(partial, { force: true });
      const isHeld = ['EPERM', 'EBUSY', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '');
      if (!isHeld || attempt === MOVE_ATTEMPTS) throw error;
      await sleep(attempt * PAUSE_MILLISECONDS);
    }
  }
}

/** Node's own errors name the call that failed. Those of `fetch` keep theirs in `cause`. */
export const isDiskFault = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && 'syscall' in error;

function networkRemedy(busy?: ServerBusy): string {
  const { HTTPS_PROXY, https_proxy, NODE_USE_ENV_PROXY } = process.env;
  const connection =
    (HTTPS_PROXY || https_proxy) && !NODE_USE_ENV_PROXY
      ? 'To go through HTTPS_PROXY, use Node 24 or later and set NODE_USE_ENV_PROXY=1.'
      : 'Check the connection and run it again.';
  return `${busy?.remedy ?? connection} Set HF_ENDPOINT to use a mirror, or PROVISO_MODELS to use a copied models folder.`;
}

/** Puts a file at `path` only once it is whole and has the pinned hash. Safe to interrupt. */
export async function download(target: Download, onProgress: (bytes: number) => void): Promise<void> {
  let problem = '';
  let busy: ServerBusy | undefined;
  await mkdir(dirname(target.path), { recursive: true });
  const partial = await claimPartialFile(target.path);
  for (let attempt = 0; attempt < ATTEMPTS && busy?.isWorthWaitingFor !== false; attempt++) {
    await sleep(busy ? busy.seconds * 1000 : attempt * PAUSE_MILLISECONDS);
    busy = undefined;
    if (await isIntact(target.path, target.sha256)) return rm(partial, { force: true });
    try {
      await fetchRest(target, partial, onProgress);
      if (await isIntact(partial, target.sha256)) return await moveIntoPlace(partial, target);
      await rm(partial, { force: true });
      problem = 'what arrived does not have the pinned hash';
    } catch (error) {
      if (isDiskFault(error)) throw error;
      if (error instanceof ServerBusy) busy = error;
      const { cause, message } = error as Error;
      problem = (cause instanceof Error && cause.message) || message;
    }
  }
  throw new ProvisoError('models', `Could not download ${target.url}: ${problem}.`, networkRemedy(busy));
}
