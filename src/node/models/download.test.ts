import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { download, sha256 } from './download.ts';

vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn() }));

const CONTENT = Buffer.from('0123456789'.repeat(1000));
const ENDED = spawnSync(process.execPath, ['--version']).pid;
let folder: string;
let server: Server;
let ranges: (string | undefined)[];

async function hosted(respond) {
  server = createServer((request, response) => {
    ranges.push(request.headers.range);
    respond(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}/model`;
  return { url, path: join(folder, 'model'), bytes: CONTENT.length, sha256: sha256(CONTENT) };
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'proviso-download-'));
  ranges = [];
});
afterEach(() => {
  server.closeAllConnections();
  server.close();
  rmSync(folder, { recursive: true });
});

describe('downloading a pinned file', () => {
  it('reports progress, and asks for nothing the second time', async () => {
    const target = await hosted((_, response) => response.end(CONTENT));
    const progress: number[] = [];
    await download(target, (bytes) => progress.push(bytes));
    await download(target, () => {});
    expect(readFileSync(target.path)).toEqual(CONTENT);
    expect(progress.at(-1)).toBe(CONTENT.length);
    expect(ranges).toHaveLength(1);
  });

  it('carries on from where an interrupted run stopped', async () => {
    const target = await hosted((_, response) => response.writeHead(206).end(CONTENT.subarray(4000)));
    writeFileSync(`${target.path}.${ENDED}.part`, CONTENT.subarray(0, 4000));
    await download(target, () => {});
    expect(ranges).toEqual(['bytes=4000-']);
    expect(readFileSync(target.path)).toEqual(CONTENT);
  });

  it('leaves alone what another running process is downloading', async () => {
    const target = await hosted((_, response) => response.end(CONTENT));
    const theirs = `${target.path}.${process.ppid}.part`;
    writeFileSync(theirs, CONTENT.subarray(0, 4000));
    await download(target, () => {});
    expect(ranges).toEqual([undefined]);
    expect([readFileSync(target.path), readFileSync(theirs)]).toEqual([CONTENT, CONTENT.subarray(0, 4000)]);
  });

  it('starts over when the server cannot resume', async () => {
    const target = await hosted((_, response) => response.end(CONTENT));
    writeFileSync(`${target.path}.${ENDED}.part`, CONTENT.subarray(0, 4000));
    await download(target, () => {});
    expect(readFileSync(target.path)).toEqual(CONTENT);
  });

  it.for([
    ['compressed', 206, { 'content-encoding': 'gzip' }, gzipSync(CONTENT).subarray(20)],
    ['from elsewhere', 206, { 'content-range': 'bytes 7-9999/10000' }, CONTENT.subarray(7)],
    ['refused', 416, {}, ''],
  ])('starts over when the rest is %s', async ([, status, headers, body]) => {
    const target = await hosted((request, response) =>
      request.headers.range ? response.writeHead(status, headers).end(body) : response.end(CONTENT),
    );
    writeFileSync(`${target.path}.${ENDED}.part`, CONTENT.subarray(0, 4000));
    await download(target, () => {});
    expect([ranges, readFileSync(target.path)]).toEqual([['bytes=4000-', undefined], CONTENT]);
  });

  it.for(['7', 'Fri, 01 Jan 2021 00:00:07 GMT'])('waits as long as a busy server asks: %s', async (wait) => {
    const headers = { 'retry-after': wait, date: 'Fri, 01 Jan 2021 00:00:00 GMT' };
    const target = await hosted((_, response) =>
      ranges.length > 1 ? response.end(CONTENT) : response.writeHead(429, headers).end(),
    );
    await download(target, () => {});
    expect(sleep).toHaveBeenLastCalledWith(7000);
  });

  it('gives up at once on a long wait, and does not blame the connection', async () => {
    const target = await hosted((_, response) => response.writeHead(429, { 'retry-after': '600' }).end());
    await expect(download(target, () => {})).rejects.toMatchObject({
      message: expect.stringContaining('the server is busy (429)'),
      remedy: expect.stringMatching(/^Try again in 10 minutes/),
    });
    expect(ranges).toHaveLength(1);
  });

  it('keeps nothing that lacks the pinned hash, and names the cause and the remedy', async () => {
    const target = await hosted((_, response) => response.end('<html>Sign in</html>'));
    await expect(download(target, () => {})).rejects.toMatchObject({
      message: expect.stringContaining('pinned hash'),
      remedy: expect.stringContaining('HF_ENDPOINT'),
    });
    expect(readdirSync(folder)).toEqual([]);
  });
});
