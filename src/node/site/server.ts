import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ProvisoError } from '../../core/errors.ts';
import { contentTypeOf } from '../../core/packs/site.ts';
import { PAGE_FILE } from './assemble.ts';
import type { Files } from './shell.ts';

/** The browser keeps the library by address, so the port must stay the same from one run to the next. */
export const DEFAULT_PORT = 4178;
const LOOPBACK = '127.0.0.1';
/** A page elsewhere can point its own name at 127.0.0.1, and would then be allowed to read the documents. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

function answer(files: Files, { method, url = '/', headers }: IncomingMessage, response: ServerResponse): void {
  const path = url.replace(/\?.*/, '').slice(1) || PAGE_FILE;
  const bytes = files.get(path);
  if (!OWN_HOST.test(headers.host ?? '')) response.writeHead(403).end('Open this site at 127.0.0.1 or localhost.');
  else if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { allow: 'GET, HEAD' }).end();
  else if (!bytes) response.writeHead(404).end('Not found.');
  else {
    response.writeHead(200, {
      'content-type': contentTypeOf(path),
      'content-length': bytes.length,
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
      'cross-origin-resource-policy': 'same-origin',
    });
    response.end(bytes);
  }
}

/** Serves a site on loopback only. Port 0 takes any free one. */
export async function serveSite(files: Files, port: number): Promise<{ url: string; server: Server }> {
  const server = createServer((request, response) => answer(files, request, response));
  await once(server.listen(port, LOOPBACK), 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    const problem = code === 'EADDRINUSE' ? 'it is in use, perhaps by another Proviso' : message;
    throw new ProvisoError('unexpected', `Cannot serve on port ${port}: ${problem}.`, 'Choose another with --port.');
  });
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, server };
}

/** Throws if the port cannot be had, so that this is known before a long indexing. */
export async function checkPort(port: number): Promise<void> {
  const { server } = await serveSite(new Map(), port);
  server.close().closeAllConnections();
  await once(server, 'close');
}
