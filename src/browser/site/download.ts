import { ProvisoError } from '../../core/errors.ts';
import { cannotResume, faultOf, ServerBusy } from '../../core/http.ts';
import type { Fingerprint } from '../../core/packs/site.ts';
import { digestOf } from '../digest.ts';

const ATTEMPTS = 3;
const STALL_MILLISECONDS = 20_000;
const PAUSE_MILLISECONDS = 500;

/** What has arrived so far. It outlives an attempt, so that a cut download carries on where it stopped. */
interface Transfer {
  bytes: Uint8Array<ArrayBuffer>;
  length: number;
}

class WrongContent extends Error {}

interface DownloadOptions {
  cache: RequestCache;
  signal: AbortSignal;
  onProgress?: (bytes: number) => void;
}

async function fetchRest(
  url: string,
  transfer: Transfer,
  { cache, signal, onProgress }: DownloadOptions,
): Promise<void> {
  const controller = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => controller.abort(new Error('the connection stalled')), STALL_MILLISECONDS);
  let stall = watch();
  signal.addEventListener('abort', () => controller.abort(), { signal: controller.signal });
  try {
    signal.throwIfAborted();
    const request = { cache, signal: controller.signal };
    const headers: HeadersInit = transfer.length ? { range: `bytes=${transfer.length}-` } : {};
    let response = await fetch(url, { ...request, headers });
    if (transfer.length && cannotResume(response, transfer.length)) {
      void response.body?.cancel().catch(() => {});
      response = await fetch(url, request);
    }
    if (!response.ok || !response.body) throw faultOf(response);
    if (response.status !== 206) transfer.length = 0;
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(stall);
      stall = watch();
      const fitting = piece.value.subarray(0, transfer.bytes.length - transfer.length);
      transfer.bytes.set(fitting, transfer.length);
      transfer.length += fitting.length;
      onProgress?.(transfer.length);
      if (fitting.length < piece.value.length) throw wrongContent(transfer);
    }
  } finally {
    clearTimeout(stall);
    controller.abort();
  }
}

function wrongContent({ bytes }: Transfer): WrongContent {
  const isPage = /^\s*<(?:!doctype|html|head|body|!--)/i.test(new TextDecoder().decode(bytes.subarray(0, 200)));
  return new WrongContent(
    isPage ? 'the server sent a web page (HTML) in its place' : 'what arrived does not have the published hash',
  );
}

function pause(milliseconds: number, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener('abort', resolve);
  });
}

function failure(url: string, error: unknown): ProvisoError {
  const problem = error instanceof TypeError ? 'the connection failed' : (error as Error).message;
  const remedy =
    error instanceof WrongContent
      ? 'If the network asks you to sign in, do so and try again. Otherwise tell whoever publishes this site.'
      : error instanceof ServerBusy
        ? error.remedy
        : 'Check the connection and try again.';
  return new ProvisoError('models', `Could not download ${new URL(url).pathname}: ${problem}.`, remedy);
}

/** Gives a file of the site only when it is whole and has the published hash. */
export async function download(
  url: string,
  file: Fingerprint,
  options: DownloadOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const transfer: Transfer = { bytes: new Uint8Array(file.bytes), length: 0 };
  let wrongCopies = 0;
  for (let attempt = 1; ; attempt++) {
    try {
      // After a failure, the browser's own cache is a suspect.
      const cache = attempt > 1 && options.cache === 'default' ? 'reload' : options.cache;
      await fetchRest(url, transfer, { ...options, cache });
      if ((await digestOf(transfer.bytes)) === file.sha256) return transfer.bytes;
      throw wrongContent(transfer);
    } catch (error) {
      const isWrong = error instanceof WrongContent;
      const busy = error instanceof ServerBusy ? error : undefined;
      if (isWrong) transfer.length = 0;
      const isHopeless = (isWrong && ++wrongCopies > 1) || busy?.isWorthWaitingFor === false;
      if (attempt === ATTEMPTS || isHopeless || options.signal.aborted) throw failure(url, error);
      await pause(busy ? busy.seconds * 1000 : attempt * PAUSE_MILLISECONDS, options.signal);
    }
  }
}
