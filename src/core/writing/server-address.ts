import { ProvisoError } from '../errors.ts';
import { web } from './web.ts';

const EXAMPLE = 'Give one such as http://127.0.0.1:8080/v1.';

/** The root of a server's API, from whichever of its usual addresses was given. */
export function serverAddress(text: string): string {
  let url;
  try {
    url = new web.URL(text.includes('://') ? text.trim() : `http://${text.trim()}`);
  } catch {
    throw new ProvisoError('usage', `"${text}" is not an address.`, EXAMPLE);
  }
  if (!/^https?:$/.test(url.protocol) || url.username)
    throw new ProvisoError('usage', 'A model server needs an HTTP address with no user name.', EXAMPLE);
  return url.origin + (url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') || '/v1');
}

export function isLoopback(address: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new web.URL(address).hostname);
}
