import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { contentTypeOf } from '../../src/core/packs/site.ts';
import type { Files } from '../../src/node/site/shell.ts';

export const SUB_PATH = '/teams/policies/';

/** The path of either model's one large file. */
export const WEIGHTS = /\/weights\.\w+\.bin$/;

/** Gives true if it has answered the request itself. */
export type Fault = (request: IncomingMessage, response: ServerResponse, bytes: Uint8Array | undefined) => boolean;

export interface Host {
  /** Of the first site. */
  url: string;
  origin: string;
  /** By sub-path. Set one to deploy a site. */
  sites: Map<string, Files>;
  /** Each request so far, with the size of what it was sent. */
  requests: { path: string; bytes: number }[];
  fault?: Fault;
  close(): Promise<void>;
}

/** A static host that sends no header but the content type, and adds a missing last slash. The site is under a sub-path. */
export async function hostSite(files: Files): Promise<Host> {
  const server = createServer((request, response) => {
    const path = (request.url ?? '').replace(/\?.*/, '');
    const name = path.replace(/\/$/, '/index.html');
    const bytes = [...host.sites].flatMap(
      ([base, site]) => (name.startsWith(base) && site.get(name.slice(base.length))) || [],
    )[0];
    host.requests.push({ path, bytes: bytes?.length ?? 0 });
    if (host.fault?.(request, response, bytes)) return;
    if (host.sites.has(`${path}/`)) return void response.writeHead(301, { location: `${path}/` }).end();
    response.writeHead(bytes ? 200 : 404, { 'content-type': contentTypeOf(name) }).end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const host: Host = {
    url: origin + SUB_PATH,
    origin,
    sites: new Map([[SUB_PATH, files]]),
    requests: [],
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  return host;
}
