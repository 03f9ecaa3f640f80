import { createHash } from 'node:crypto';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { ProvisoError } from '../../core/errors.ts';
import { claimPartialFile } from './partial-file.ts';

export interface Download {
  url: string;
  path: string;
  bytes: number;
  sha256: string;
}

const ATTEMPTS = 3;
const STALL_MILLISECONDS = 120_000;

export const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function isIntact(path: string, expected: string): Promise<boolean> {
  const bytes = await readFile(path).catch(() => undefined);
  return bytes !== undefined && sha256(bytes) === expected;
}

/** Continues `partial` from where it stopped, or starts over if the server cannot. */
async function fetchRest(
  { url, bytes }: Download,
  partial: string,
  onProgress: (bytes: number) => void,
): Promise<void> {
  const file = await open(partial, 'a');
  const controller = new AbortController();
  const stall = setTimeout(() => controller.abort(new Error('the connection stalled')), STALL_MILLISECONDS);
  try {
    let { size } = await file.stat();
    if (size >= bytes) return;
    const response = await fetch(url, { headers: size ? { range: `bytes=${size}-` } : {}, signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    if (response.status !== 206) await file.truncate((size = 0));
    for await (const piece of response.body as unknown as AsyncIterable<Uint8Array>) {
      stall.refresh();
      await file.appendFile(piece);
      onProgress((size += piece.length));
      if (size > bytes) break;
    }
  } finally {
    clearTimeout(stall);
    await file.close();
  }
}

/** Node's own errors name the call that failed. Those of `fetch` keep theirs in `cause`. */
export const isDiskFault = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && 'syscall' in error;

function networkRemedy(): string {
  const { HTTPS_PROXY, https_proxy, NODE_USE_ENV_PROXY } = process.env;
  const first =
    (HTTPS_PROXY || https_proxy) && !NODE_USE_ENV_PROXY
      ? 'To go through HTTPS_PROXY, use Node 24 or later and set NODE_USE_ENV_PROXY=1.'
      : 'Check the connection and run it again.';
  return `${first} Set HF_ENDPOINT to use a mirror, or PROVISO_MODELS to use a copied models folder.`;
}

/** Puts a file at `path` only once it is whole and has the pinned hash. Safe to interrupt. */
export async function download(target: Download, onProgress: (bytes: number) => void): Promise<void> {
  let problem = '';
  await mkdir(dirname(target.path), { recursive: true });
  const partial = await claimPartialFile(target.path);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (await isIntact(target.path, target.sha256)) return rm(partial, { force: true });
    try {
      await fetchRest(target, partial, onProgress);
      if (await isIntact(partial, target.sha256)) return await rename(partial, target.path);
      await rm(partial, { force: true });
      problem = 'what arrived does not have the pinned hash';
    } catch (error) {
      if (isDiskFault(error)) throw error;
      const { cause, message } = error as Error;
      problem = (cause instanceof Error && cause.message) || message;
    }
  }
  throw new ProvisoError('models', `Could not download ${target.url}: ${problem}.`, networkRemedy());
}
