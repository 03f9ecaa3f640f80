import type { ReadingAids } from '../aids.ts';

/** pdf.js makes an instance of this class, and asks it for character maps and image decoders. */
export function dataFactory(load: ReadingAids['pdfData']): new () => object {
  return class {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      if (kind === 'standardFontDataUrl') throw new Error('The standard fonts are not shipped.');
      // pdf.js takes the buffer that it is given.
      return new Uint8Array(await load(kind === 'cMapUrl' ? 'cmaps' : 'wasm', filename));
    }
  };
}
