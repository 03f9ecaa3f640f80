import PostalMime from 'postal-mime';
import { decodeText } from '../../core/formats/encoding.ts';

/** The text of a saved mail, with any that were forwarded in it, or of a text file. */
export async function messagesIn(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.eml$/i.test(file.name)) return decodeText(bytes);
  const { text, html = '' } = await PostalMime.parse(bytes);
  const lines = html.replace(/<(?:br|\/p|\/div)\b/gi, '\n$&');
  return text ?? new DOMParser().parseFromString(lines, 'text/html').body.textContent;
}
