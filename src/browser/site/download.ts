import { ProvisoError } from '../../core/errors.ts';
import type { SiteFile } from '../../core/packs/site.ts';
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

async function fetchRest(
  url: string,
  cache: RequestCache,
  transfer: Transfer,
  onProgress?: (bytes: number) => void,
): Promise<void> {
  const controller = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => controller.abort(new Error('the connection stalled')), STALL_MILLISECONDS);
  let stall = watch();
  try {
    const headers: HeadersInit = transfer.length ? { range: `bytes=${transfer.length}-` } : {};
    const response = await fetch(url, { cache, headers, signal: controller.signal });
    if (response.status !== 206) transfer.length = 0;
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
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

/** Gives a file of the site only when it is whole and has the published hash. */
export async function download(
  url: string,
  file: SiteFile,
  { cache, onProgress }: { cache: RequestCache; onProgress?: (bytes: number) => void },
): Promise<Uint8Array<ArrayBuffer>> {
  const transfer: Transfer = { bytes: new Uint8Array(file.bytes), length: 0 };
  let wrongCopies = 0;
  for (let attempt = 1; ; attempt++) {
    try {
      // After a failure, the browser's own cache is a suspect.
      await fetchRest(url, attempt > 1 && cache === 'default' ? 'reload' : cache, transfer, onProgress);
      if ((await digestOf(transfer.bytes)) === file.sha256) return transfer.bytes;
      throw wrongContent(transfer);
    } catch (error) {
      const isWrong = error instanceof WrongContent;
      if (isWrong) transfer.length = 0;
      if (attempt < ATTEMPTS && !(isWrong && ++wrongCopies > 1)) {
        await new Promise((resolve) => setTimeout(resolve, attempt * PAUSE_MILLISECONDS));
        continue;
      }
      const problem = error instanceof TypeError ? 'the connection failed' : (error as Error).message;
      throw new ProvisoError(
        'models',
        `Could not download ${new URL(url).pathname}: ${problem}.`,
        isWrong
          ? 'If the network asks you to sign in, do so and try again. Otherwise tell whoever publishes this site.'
          : 'Check the connection and try again.',
      );
    }
  }
}
