import { damaged, EMPTY, locked, otherFormat, unreadable } from './faults.ts';
import { extensionOf, formatByName, FORMATS, type FormatEntry } from './registry.ts';
import type { Format } from '../documents/types.ts';

const HEAD_BYTES = 1_024;
/** The container of Office files before 2007, and of newer ones that have a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const ENCRYPTED_PACKAGE = [...'EncryptedPackage'].join('\0');
const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b/i;
/** Confluence's "Export to Word" writes one of these, and names it .doc. */
const WEB_ARCHIVE = /^MIME-Version: 1\.0/im;
const PICTURE = /^\.(?:png|jpe?g|gif|tiff?|bmp|webp|heic)$/;

function outdated(kind: FormatEntry['kind']): Error {
  const [program, old] = { document: ['Word', '.doc'], spreadsheet: ['Excel', '.xls'], slides: ['PowerPoint', '.ppt'] }[
    kind
  ];
  return unreadable(`It is in the old ${program} format (${old}).`, `Open it in ${program} and save it as ${old}x.`);
}

function unsupported(extension: string): Error {
  if (extension === '.xls' || extension === '.ppt') return outdated(extension === '.xls' ? 'spreadsheet' : 'slides');
  if (PICTURE.test(extension))
    return unreadable(
      'It is a picture.',
      'If it shows text, print it to a PDF, on which text recognition (OCR) is run.',
    );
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
  const zipped = named && FORMATS[named].isZipped ? named : undefined;
  if (head.startsWith('PK\x03\x04')) return zipped ?? (named === 'csv' ? 'xlsx' : 'docx');
  const isCompound = COMPOUND_FILE.every((byte, at) => bytes[at] === byte);
  if (isCompound && latin1(bytes).includes(ENCRYPTED_PACKAGE)) throw locked();
  if (head.startsWith('{\\rtf')) throw otherFormat('It is in Rich Text Format, which is not supported.');
  if (!named && WEB_PAGE.test(head)) return 'html';
  if (!named && WEB_ARCHIVE.test(head)) return 'mhtml';
  if (!named || isCompound) throw outdated(FORMATS[named ?? 'docx'].kind);
  if (named === 'pdf' || zipped) throw damaged(FORMATS[named].name);
  return named;
}
