import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fakeModels } from '../../../tests/support/fake-models.ts';
import { temporaryFolder } from '../../../tests/support/folders.ts';
import { createServer } from './server.ts';
import { WatchedPath } from './watched-path.ts';

async function serve(files: Record<string, string>) {
  vi.stubEnv('PROVISO_CACHE', temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const docs = temporaryFolder(files);
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await createServer(new WatchedPath(docs, () => {}, { getModels: async () => fakeModels })).connect(far);
  await client.connect(near);
  onTestFinished(() => client.close());
  return { docs, client, call: (name, args) => client.callTool({ name, arguments: args }) };
}

const mileage = (rate) => `# Travel\n\nThe mileage rate is ${rate} a mile.\n`;
const question = 'What is the mileage rate?';

test('the next call sees a file that was changed, added, excluded or removed', async () => {
  const { docs, call } = await serve({ 'travel.md': mileage('$0.60') });
  const asked = async () => (await call('ask_policies', { question })).content[0].text;
  expect(await asked()).toContain('$0.60');
  writeFileSync(join(docs, 'travel.md'), mileage('$0.685'));
  expect(await asked()).toContain('$0.685');

  writeFileSync(join(docs, 'leave.md'), 'Take leave.');
  writeFileSync(join(docs, 'proviso.json'), '{"exclude": ["travel.md"');
  expect(await asked()).toMatch(/not valid JSON.*Correct it/);
  writeFileSync(join(docs, 'proviso.json'), '{"exclude": ["travel.md"]}');
  expect(await asked()).toMatch(/^Status: refused/);
  rmSync(join(docs, 'proviso.json'));
  expect(await asked()).toContain('$0.685');
});

test('it offers no more than a site would', async () => {
  const { client, call } = await serve({
    'travel.md': `${mileage('$0.60')}\n<!-- We plan to cut this. -->`,
    '_drafts/freeze.md': 'Pay is frozen.',
    'shortlist.doc': 'x',
  });
  const offered = [
    await client.listResources(),
    await client.readResource({ uri: 'policies://policy/travel.md' }),
    await call('read_policy', { file: '_drafts/freeze.md' }),
    await call('ask_policies', { question: 'Is there a pension?' }),
  ];
  expect(JSON.stringify(offered)).toContain('$0.60');
  expect(JSON.stringify(offered)).not.toMatch(/cut this|freeze|frozen|shortlist/);
});

test('it keeps to the categories asked for, and links to the source', async () => {
  const { call } = await serve({
    'finance/car use.md': mileage('$0.60'),
    'people/leave.md': 'Take leave.',
    'proviso.json': '{"sourceUrl": "https://wiki.example/{path}"}',
  });
  const result = async (name, args) => (await call(name, args)).structuredContent;
  const url = 'https://wiki.example/finance/car%20use.md';
  expect((await result('ask_policies', { question, categories: ['Finance'] })).citations).toMatchObject([{ url }]);
  expect((await result('search_policies', { query: question, categories: ['finance'] })).passages).toMatchObject([
    { url },
  ]);
  expect((await result('ask_policies', { question, categories: ['people'] })).status).toBe('refused');
  expect((await call('ask_policies', { question, categories: ['legal'] })).content[0].text).toContain(
    'finance, people',
  );
});
