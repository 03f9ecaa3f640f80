import { Unzlib } from 'fflate';
import { ProvisoError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { tooMany, unpacksTooLarge } from '../faults.ts';

const STEP_BYTES = 16_384;
const DICTIONARY_REACH = 600;
/** A page's drawing takes many times its size once parsed. Fonts and attachments do not. */
const MAX_DRAWING_BYTES = 20 * 2 ** 20;
const NOT_A_DRAWING = /\/Length1|\/Subtype\s*\/(?!Form)|\/Type\s*\/(?!XObject)/;

const isZlib = ([first = 0, second = 0]: Uint8Array): boolean =>
  (first & 0x8f) === 8 && (first * 256 + second) % 31 === 0;

/**
 * pdf.js unpacks a stream whole, whatever its size, and reads a broken one as an empty page. So each is first unpacked
 * here in small steps and thrown away. Images are left out, since they are never decoded.
 */
export function checkStreams(pdf: Uint8Array): { hasBrokenStream: boolean } {
  const source = new TextDecoder('latin1').decode(pdf);
  const isEncrypted = source.includes('/Encrypt');
  let unpacked = 0;
  let ceiling = Infinity;
  let hasBrokenStream = false;

  const counter = (layers: number): Unzlib => {
    const inner = layers > 1 ? counter(layers - 1) : undefined;
    return new Unzlib((bytes, isLast) => {
      if ((unpacked += bytes.length) > LIMITS.archiveBytes) throw unpacksTooLarge();
      if (unpacked > ceiling) throw tooMany('MB unpacked for one page', MAX_DRAWING_BYTES / 2 ** 20);
      if (inner) feed(inner, bytes, isLast);
    });
  };
  const feed = (stream: Unzlib, bytes: Uint8Array, isLast: boolean): void => {
    for (let at = 0; at < bytes.length; at += STEP_BYTES)
      stream.push(bytes.subarray(at, at + STEP_BYTES), isLast && at + STEP_BYTES >= bytes.length);
  };

  const opening = />>\s{0,9}stream\r?\n/g;
  for (let match; !isEncrypted && (match = opening.exec(source));) {
    const start = opening.lastIndex;
    const end = source.indexOf('endstream', start);
    opening.lastIndex = end < 0 ? source.length : end;
    const dictionary =
      source
        .slice(Math.max(0, match.index - DICTIONARY_REACH), match.index)
        .split(/\d obj\b/)
        .at(-1) ?? '';
    const filters = /\/Filter\s*\[?((?:\s*\/Fl(?:ateDecode)?\b)+)/.exec(dictionary)?.[1];
    if (!filters || /\/Subtype\s*\/Image/.test(dictionary)) continue;
    const packed = pdf.subarray(start, opening.lastIndex);
    ceiling = NOT_A_DRAWING.test(dictionary) ? Infinity : unpacked + MAX_DRAWING_BYTES;
    try {
      if (isZlib(packed)) feed(counter(filters.split('/').length - 1), packed, true);
      else hasBrokenStream ||= packed.length > 2;
    } catch (error) {
      if (error instanceof ProvisoError) throw error;
      hasBrokenStream = true;
    }
  }
  return { hasBrokenStream };
}
