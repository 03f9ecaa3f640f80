import PostalMime from 'postal-mime';
import type { Conversion } from '../../documents/types.ts';
import { decodeText } from '../encoding.ts';
import { damaged } from '../faults.ts';
import { convertHtml } from './read-html.ts';

/** A web page with its style sheets and pictures in one file, as Confluence, Word and browsers save it. */
export async function readMhtml(bytes: Uint8Array): Promise<Conversion> {
  const archive = await PostalMime.parse(bytes, { attachmentEncoding: 'arraybuffer' }).catch(() => undefined);
  if (!archive?.html) throw damaged('a web archive');
  const sheets = archive.attachments
    .filter(({ mimeType }) => mimeType === 'text/css')
    .map(({ content }) => `<style>${decodeText(new Uint8Array(content as ArrayBuffer))}</style>`);
  // The pages of its frames follow the main one.
  const [page = ''] = archive.html.split(/(?<=<\/html>)/i, 1);
  return { ...convertHtml(sheets.join('') + page), format: 'mhtml' };
}
