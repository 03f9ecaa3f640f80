import type * as Pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { ReadingAids } from '../aids.ts';
import { dataFactory } from './data-factory.ts';

function supply(owner: object, name: string, value: unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

/** What pdf.js expects and Node 20 lacks. */
function supplyMissing(): void {
  supply(Promise, 'withResolvers', () => {
    const resolvers = {};
    const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
    return { promise, ...resolvers };
  });
  supply(ArrayBuffer.prototype, 'transferToFixedLength', function (this: ArrayBuffer, length = this.byteLength) {
    const copy = new Uint8Array(length);
    copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
    return copy.buffer;
  });
}

/** As it loads in Node, pdf.js warns that it has no canvas, which reading text does not need. */
async function withoutCanvasWarnings<Result>(load: () => Promise<Result>): Promise<Result> {
  const { console } = globalThis as unknown as { console: { warn(...parts: unknown[]): void } };
  const { warn } = console;
  console.warn = (...parts) => {
    if (!/^Warning: Cannot (load "@napi-rs|polyfill|access the `require`)/.test(String(parts[0]))) warn(...parts);
  };
  try {
    return await load();
  } finally {
    console.warn = warn;
  }
}

let loading: Promise<typeof Pdfjs> | undefined;

/** Loads pdf.js to run in this thread, so that it starts no worker and fetches nothing. */
export function loadPdfjs(): Promise<typeof Pdfjs> {
  loading ??= withoutCanvasWarnings(async () => {
    supplyMissing();
    // @ts-expect-error The parser's half has no types. Once loaded, the other half finds it by a global.
    await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
    return import('pdfjs-dist/legacy/build/pdf.mjs');
  }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export interface OpenedPdf {
  task: Pdfjs.PDFDocumentLoadingTask;
  /** Throws if an aid failed. pdf.js carries on without it, and the page would pass for a damaged one. */
  checkAids(): void;
}

/** Images of more than `maxImageSize` pixels are dropped undecoded. */
export function openPdf(
  pdfjs: typeof Pdfjs,
  bytes: Uint8Array,
  { aids, maxImageSize = 0 }: { aids?: ReadingAids; maxImageSize?: number },
): OpenedPdf {
  let failure: unknown;
  const load: ReadingAids['pdfData'] = (folder, name) =>
    aids?.pdfData(folder, name).catch((error: unknown) => Promise.reject((failure = error))) ??
    Promise.reject(new Error(`${name} is not at hand.`));
  const task = pdfjs.getDocument({
    // pdf.js takes the buffer that it is given, and the caller keeps the original.
    data: new Uint8Array(bytes),
    verbosity: pdfjs.VerbosityLevel.ERRORS,
    maxImageSize,
    disableFontFace: true,
    // Only a font's name tells whether it is bold.
    fontExtraProperties: true,
    useSystemFonts: false,
    BinaryDataFactory: dataFactory(load),
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
  });
  return {
    task,
    checkAids() {
      if (failure) throw failure;
    },
  };
}
