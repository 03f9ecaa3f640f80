import { damaged, EMPTY, locked, otherFormat, unreadable } from './faults.ts';
import { extensionOf, formatByName } from './registry.ts';
import type { Format } from '../documents/types.ts';

const HEAD_BYTES = 1_024;
/** The container of Office files before 2007, and of newer ones that have a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const ENCRYPTED_PACKAGE = [...'EncryptedPackage'].join('\0');
const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b/i;
const PICTURE = /^\.(?:png|jpe?g|gif|tiff?|bmp|webp|heic)$/;

function unsupported(extension: string): Error {
  if (PICTURE.test(extension))
    return unreadable('It is a picture.', 'If it shows text, make a PDF of it with text recognition (OCR).');
  if (/^\.(?:rar|7z|tar|gz|tgz|zip)$/.test(extension))
    return unreadable('It is an archive.', 'Unpack it and add its files.');
  return otherFormat(
    extension ? `The ${extension} format is not supported.` : 'Its name has no extension to tell its format.',
  );
}

/** A file's name says whether it is meant as a document, and its first bytes say what it really is. */
export function formatOf(file: string, bytes: Uint8Array): Format {
  const extension = extensionOf(file);
  const named = formatByName(file);
  const latin1 = (some: Uint8Array): string => new TextDecoder('latin1').decode(some);
  const head = latin1(bytes.subarray(0, HEAD_BYTES));
  if (!bytes.length) throw unreadable(EMPTY, 'Check that it was saved or downloaded in full.');
  if (head.startsWith('%PDF-') || (named === 'pdf' && head.includes('%PDF-'))) return 'pdf';
  if (!named && extension !== '.doc') throw unsupported(extension);
  if (head.startsWith('PK\x03\x04')) return 'docx';
  if (COMPOUND_FILE.every((byte, at) => bytes[at] === byte) && latin1(bytes).includes(ENCRYPTED_PACKAGE))
    throw locked();
  if (head.startsWith('{\\rtf')) throw otherFormat('It is in Rich Text Format, which is not supported.');
  if (!named && WEB_PAGE.test(head)) return 'html';
  if (!named || COMPOUND_FILE.every((byte, at) => bytes[at] === byte)) {
    throw unreadable('It is in the old Word format (.doc).', 'Open it in Word and save it as .docx.');
  }
  if (named === 'pdf' || named === 'docx') throw damaged(named === 'pdf' ? 'a PDF' : 'a Word file');
  return named;
}

export function checkIsText(text: string): void {
  const sample = text.slice(0, 8 * HEAD_BYTES);
  const controls = sample.match(/(?![\t\n\f\v])\p{Cc}|\uFFFD/gu)?.length ?? 0;
  if (controls > 2 && controls > sample.length / 20) throw damaged('a text file');
}
