import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Listing } from './listing.ts';
import { packAt } from './pack-file.ts';
import { checkPort, serveSite } from './server.ts';
import { readFolder, type Files } from './shell.ts';
import { SITE_FILE } from './site-file.ts';
import { checkDestination, writeSite } from './write-site.ts';

function siteOf(...paths: string[]): Files {
  const listing = JSON.stringify({ files: Object.fromEntries(paths.map((path) => [path, {}])) });
  return new Map([
    ...[...paths, 'index.html'].map((path) => [path, Buffer.from(path)] as const),
    [SITE_FILE, Buffer.from(listing)],
  ]);
}

async function workFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'proviso-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'docs'));
  return folder;
}

test("publishing again removes the withdrawn pack and leaves the publisher's own files", async () => {
  const folder = await workFolder();
  const out = join(folder, 'site');
  await writeSite(siteOf('packs/old.proviso', 'assets/app.js'), out);
  await writeFile(join(out, 'packs/old.proviso.part'), 'Left by an interrupted run');
  await writeFile(join(out, 'CNAME'), 'policies.example');
  await checkDestination(out, join(folder, 'docs'));
  await writeSite(siteOf('packs/new.proviso', 'assets/app.js'), out);
  expect([...(await readFolder(out)).keys()].sort()).toEqual([
    'CNAME',
    'assets/app.js',
    'index.html',
    'packs/new.proviso',
    SITE_FILE,
  ]);
});

test("publishing again removes the earlier site's compressed copies, and pieces of a pack that nothing lists", async () => {
  const out = join(await workFolder(), 'site');
  const listing = new Listing();
  listing.add('assets/old.js', { plain: Buffer.from('plain'), deflated: Buffer.from('deflated') });
  listing.hosted.set('packs/pieces/old.proviso', Buffer.from('Withdrawn'));
  await writeSite(listing.hosted.set(SITE_FILE, Buffer.from(JSON.stringify({ files: listing.listed }))), out);
  expect((await readFolder(out)).size).toBe(4);
  await writeSite(siteOf('packs/new.proviso'), out);
  expect([...(await readFolder(out)).keys()].sort()).toEqual(['index.html', 'packs/new.proviso', SITE_FILE]);
});

test('no earlier pack outlives a damaged listing, or two runs at once', async () => {
  const out = join(await workFolder(), 'site');
  await writeSite(siteOf('packs/old.proviso'), out);
  await writeFile(join(out, SITE_FILE), '{"files": {"pa');
  await Promise.all(['a', 'b'].map((name) => writeSite(siteOf(`packs/${name}.proviso`), out)));
  const left = await readFolder(out);
  const listed = Object.keys(JSON.parse(String(left.get(SITE_FILE))).files);
  expect([...left.keys()].sort()).toEqual(['index.html', ...listed, SITE_FILE]);
});

test('a published site stands for its pack', async () => {
  const folder = await workFolder();
  expect(await packAt(folder)).toBeUndefined();
  await writeFile(join(folder, SITE_FILE), JSON.stringify({ files: {} }));
  await expect(packAt(folder)).rejects.toThrow('not finished');
  await writeFile(join(folder, SITE_FILE), JSON.stringify({ pack: { path: 'packs/a.proviso' } }));
  expect(await packAt(folder)).toBe(join(folder, 'packs', 'a.proviso'));
});

test('will not publish over other files, or over the documents', async () => {
  const folder = await workFolder();
  const [docs, other] = [join(folder, 'docs'), join(folder, 'other')];
  await mkdir(other);
  await writeFile(join(other, 'index.html'), 'Mine');
  await symlink(docs, join(folder, 'link'), 'junction');
  await expect(checkDestination(other, docs)).rejects.toThrow('not a Proviso site');
  await expect(checkDestination(join(other, 'index.html'), docs)).rejects.toThrow('not a folder');
  for (const out of [docs, folder, join(folder, 'link')]) {
    await expect(checkDestination(out, docs)).rejects.toThrow('lie inside');
  }
  await expect(checkDestination(join(docs, 'ask'), docs)).resolves.toBeUndefined();
  await expect(checkDestination(join(folder, 'docs-site'), docs)).resolves.toBeUndefined();
});

test('serves the site and nothing else, on loopback and under its own names only', async () => {
  const { url, server } = await serveSite(siteOf('assets/app.js'), 0);
  onTestFinished(() => void server.close());
  const statusOf = (path: string, headers = {}) =>
    new Promise((resolve) =>
      get(url + path, { headers, agent: false }, (response) => resolve(response.resume().statusCode)),
    );
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect([await statusOf(''), await statusOf('assets/app.js?1'), await statusOf('package.json')]).toEqual([
    200, 200, 404,
  ]);
  expect(await statusOf('', { host: 'elsewhere.example' })).toBe(403);
  await expect(checkPort(Number(new URL(url).port))).rejects.toThrow('it is in use');
});
