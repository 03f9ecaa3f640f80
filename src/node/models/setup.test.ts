import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EMBEDDER } from '../../core/models/manifest.ts';
import { sha256 } from './download.ts';
import { installModel } from './setup.ts';

const WEIGHTS = Buffer.concat([Buffer.from(BigUint64Array.of(2n).buffer), Buffer.from('{}')]);
const files = { 'model.safetensors': { bytes: WEIGHTS.length, sha256: sha256(WEIGHTS) } };
vi.mock(import('./adapter.ts'), () => ({ mergeAdapter: () => new Map() }));
const installEmbedder = (adapter = EMBEDDER.adapter) =>
  installModel({ ...EMBEDDER, adapter, source: { repository: 'a/b', revision: 'c', files } }, () =>
    Buffer.from('graph'),
  );

let folder, server, mirror, requests;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'proviso-setup-'));
  requests = [];
  server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(url.startsWith('/a/b/') ? 200 : 404).end(WEIGHTS);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mirror = `http://127.0.0.1:${server.address().port}/`;
  vi.stubEnv('HF_ENDPOINT', mirror).stubEnv('PROVISO_CACHE', folder).stubEnv('PROVISO_MODELS', undefined);
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

test('two calls at once download a model once, from a mirror named with a final slash', async () => {
  await Promise.all([installEmbedder(), installEmbedder()]);
  expect(requests).toEqual(['/a/b/resolve/c/model.safetensors']);
  expect(readdirSync(join(folder, 'models'))).toEqual([EMBEDDER.id]);
});

test('a cache that cannot be written is named, with the remedy', async () => {
  writeFileSync(join(folder, 'file'), '');
  vi.stubEnv('PROVISO_CACHE', join(folder, 'file', 'cache'));
  await expect(installEmbedder()).rejects.toMatchObject({
    code: 'storage',
    message: expect.stringContaining(join(folder, 'file')),
    remedy: expect.stringContaining('PROVISO_CACHE'),
  });
});

test('a failed download tells what the named folder lacks, and that a proxy went unused', async () => {
  vi.stubEnv('PROVISO_MODELS', folder).stubEnv('HF_ENDPOINT', `${mirror}elsewhere`);
  vi.stubEnv('HTTPS_PROXY', mirror).stubEnv('NODE_USE_ENV_PROXY', undefined);
  await expect(installEmbedder()).rejects.toMatchObject({
    message: expect.stringContaining(`${folder}, which lacks ${EMBEDDER.id}. Could not download`),
    remedy: expect.stringContaining('NODE_USE_ENV_PROXY'),
  });
});

test('an adapter that is not the pinned one is refused', async () => {
  await expect(installEmbedder({ ...EMBEDDER.adapter, sha256: 'other' })).rejects.toThrow('pinned hash');
});
