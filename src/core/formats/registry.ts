import type { Format } from '../documents/types.ts';

const FORMATS = new Map<string, Format>([
  ['.md', 'markdown'],
  ['.markdown', 'markdown'],
  ['.mdown', 'markdown'],
  ['.mdx', 'markdown'],
  ['.txt', 'text'],
  ['.text', 'text'],
  ['.html', 'html'],
  ['.htm', 'html'],
  ['.xhtml', 'html'],
  ['.docx', 'docx'],
  ['.docm', 'docx'],
  ['.dotx', 'docx'],
  ['.pdf', 'pdf'],
]);

export function extensionOf(file: string): string {
  return /\.[^./]+$/.exec(file)?.[0].toLowerCase() ?? '';
}

export function formatByName(file: string): Format | undefined {
  return FORMATS.get(extensionOf(file));
}

const LITTER =
  /^(?:\.(?!\.?$).*|~\$.*|~.*\.tmp|.*~|__MACOSX|node_modules|\$RECYCLE\.BIN|System Volume Information|(?:eh)?thumbs\.db|desktop\.ini|Icon\r)$/is;

/** Whether a path is one of the hidden, lock and index files that systems and editors leave in folders. */
export function isLitter(file: string): boolean {
  return file.split('/').some((name) => LITTER.test(name));
}
