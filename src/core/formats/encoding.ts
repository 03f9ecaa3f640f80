import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { damaged } from './faults.ts';

const SAMPLE_CHARACTERS = 8_192;

/** UTF-8 with a stray byte is still UTF-8: other encodings hardly ever form a valid sequence. */
function isUtf8(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return !text.includes('\uFFFD') || count(/\uFFFD/g) <= count(/[\u0080-\uFFFC]/g) / 2;
}

/**
 * Text with LF line ends. A byte-order mark decides the encoding. Without one it is UTF-16 if its first two letters
 * come with zeros, UTF-8 if it reads as that, and otherwise `legacy`. Detectors that guess among code pages are not
 * used, since in a short English text they take £ for Ł.
 */
export function decodeText(bytes: Uint8Array, legacy = 'windows-1252'): string {
  const zeros = [...bytes.subarray(0, 4)].map((byte) => Number(byte === 0)).join('');
  const text = legacyHookDecode(bytes, { '0101': 'utf-16le', '1010': 'utf-16be' }[zeros] ?? 'utf-8');
  return (isUtf8(text) ? text : legacyHookDecode(bytes, legacy)).replace(/^\uFEFF+/, '').replace(/\r{1,2}\n|\r/g, '\n');
}

/** The same, for a file that must be text throughout. */
export function decodeProse(bytes: Uint8Array, legacy?: string): string {
  const text = decodeText(bytes, legacy);
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const controls = sample.match(/(?![\t\n\f\v])\p{Cc}|\uFFFD/gu)?.length ?? 0;
  if (controls > 2 && controls > sample.length / 20) throw damaged('a text file');
  return text;
}
