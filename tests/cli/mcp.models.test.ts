import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createServer } from '../../src/node/mcp/server.ts';
import { WatchedPath } from '../../src/node/mcp/watched-path.ts';
import { loadModels } from '../../src/node/models/load.ts';
import { ensureModels } from '../../src/node/models/setup.ts';
import { CLI, folderOf, HANDBOOK, MILEAGE, OFF_TOPIC, proviso, SICK_LEAVE } from './handbook.ts';

const LONG = `# Glossary\n${`\n${'-'.repeat(40)}\n`.repeat(1500)}\nA widget is a small part.\n`;
const docs = folderOf({ ...HANDBOOK, 'long.md': LONG, '.private.md': '# Private\n\nNot part of the library.' });
const emptyCache = folderOf({});
const newClient = () => new Client({ name: 'test', version: '1' });
const call = (client, name, args) => client.callTool({ name, arguments: args }, { timeout: 300_000 });

beforeAll(() => ensureModels());

describe('over standard input and output', () => {
  const client = newClient();
  const result = async (name, args) => (await call(client, name, args)).structuredContent;
  const args = [...CLI, 'mcp', '--docs', docs];
  beforeAll(async () => {
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { ...process.env } }));
    await vi.waitUntil(() => result('ask_policies', { question: MILEAGE }), { timeout: 240_000, interval: 500 });
  });
  afterAll(() => client.close());

  test('the three tools are typed and read-only', async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name, inputSchema }) => [name, inputSchema.required])).toEqual([
      ['search_policies', ['query']],
      ['ask_policies', ['question']],
      ['read_policy', ['file']],
    ]);
    for (const tool of tools) expect(tool).toMatchObject({ annotations: { readOnlyHint: true }, outputSchema: {} });
  });

  test('a search gives passages of the versions in force', async () => {
    const { passages, note } = await result('search_policies', { query: 'driving expenses' });
    expect(passages[0]).toMatchObject({ policy: 'Travel Policy', section: 'Mileage', file: 'finance/travel-2024.md' });
    expect(JSON.stringify(passages)).not.toContain('$0.45');
    expect(note).toBeNull();
    expect(await result('search_policies', { query: 'mileage', asOf: '2021-01-01', limit: 1 })).toMatchObject({
      passages: [{ text: expect.stringContaining('$0.45') }],
    });
  });

  test('a question is answered, by date and in a thread, or refused', async () => {
    const dated = await call(client, 'ask_policies', { question: MILEAGE, asOf: '2021-01-01' });
    expect(dated.structuredContent.citations[0].file).toBe('finance/travel-2020.md');
    expect(dated.content[0].text).toMatch(/^Status: answered.*\$0\.45.*travel-2020\.md/s);
    const followUp = await result('ask_policies', { question: 'How much is it?', history: [MILEAGE] });
    expect(followUp.answer).toContain('$0.60');
    expect(await result('ask_policies', { question: OFF_TOPIC })).toMatchObject({ status: 'refused', citations: [] });
  });

  test('a policy is read with its standing, and a long one in stretches', async () => {
    const old = await call(client, 'read_policy', { file: 'finance/travel-2020.md' });
    expect(old.structuredContent).toMatchObject({ text: HANDBOOK['finance/travel-2020.md'], nextOffset: null });
    expect(old.content[0].text).toContain('Superseded');
    const first = await result('read_policy', { file: 'long.md' });
    const second = await result('read_policy', { file: 'long.md', offset: first.nextOffset });
    expect([first.text + second.text, second.nextOffset]).toEqual([LONG, null]);
  });

  test('every policy is a resource', async () => {
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    const { policies } = JSON.parse(await read('policies://list'));
    expect(policies.map(({ standing }) => standing)).toEqual(['superseded', 'in-force', 'in-force', 'in-force']);
    const { resources } = await client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual(['policies://list', ...policies.map(({ uri }) => uri)]);
    for (const { uri, file } of policies) expect(await read(uri)).toBe(HANDBOOK[file] ?? LONG);
  });

  test.each(['Sick Leave Policy', 'people\\sick leave #1.md'])('read_policy suggests the file for %s', async (file) => {
    expect(await call(client, 'read_policy', { file })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('Try "people/sick leave #1.md".') }],
    });
  });

  test('nothing outside the library can be named', async () => {
    for (const file of ['.private.md', 'finance/../.private.md', `${docs}/long.md`, 'constructor']) {
      expect(await call(client, 'read_policy', { file })).toMatchObject({ isError: true });
      await expect(client.readResource({ uri: `policies://policy/${file}` })).rejects.toThrow('no policy');
    }
  });

  test.each([{}, { question: ' ' }, { question: 'a'.repeat(2001) }, { question: MILEAGE, asOf: '2025-02-30' }])(
    'wrong arguments are an error, not a refusal (%#)',
    async (wrong) => expect(await call(client, 'ask_policies', wrong)).toMatchObject({ isError: true }),
  );

  test('it ends when its host does', async () => {
    expect(await proviso(['mcp', '--docs', docs])).toEqual({ status: 0, stdout: '', stderr: '' });
  });
});

describe('before the index is ready', () => {
  async function serverWhoseEmbedder(first: () => Promise<void>, patience?: number) {
    const models = await loadModels();
    vi.stubEnv('PROVISO_CACHE', `${emptyCache}/${patience}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const embedder = { embed: (text) => first().then(() => models.embedder.embed(text)) };
    const watched = new WatchedPath(docs, () => {}, { getModels: async () => ({ ...models, embedder }), patience });
    const [near, far] = InMemoryTransport.createLinkedPair();
    const client = newClient();
    await createServer(watched).connect(far);
    await client.connect(near);
    onTestFinished(() => client.close());
    return client;
  }

  test('it lists, reads and searches by keyword, and neither answers nor refuses', async () => {
    let release;
    const released = new Promise<void>((resolve) => (release = resolve));
    const client = await serverWhoseEmbedder(() => released, 0);
    expect((await client.listResources()).resources).toHaveLength(5);
    expect((await call(client, 'read_policy', { file: 'long.md' })).isError).toBeFalsy();
    expect((await call(client, 'search_policies', { query: 'mileage' })).structuredContent).toMatchObject({
      passages: [{ file: 'finance/travel-2024.md' }],
      note: expect.stringContaining('still being indexed'),
    });
    const asked = () => call(client, 'ask_policies', { question: SICK_LEAVE });
    expect(await asked()).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('Try again') }] });
    release();
    await vi.waitFor(async () => expect((await asked()).structuredContent?.answer).toContain('12 days'), 240_000);
  });

  test('a failure is told, and the next call tries again', async () => {
    const attempt = vi.fn().mockRejectedValue(new Error('No memory.'));
    const client = await serverWhoseEmbedder(attempt, 240_000);
    const asked = () => call(client, 'ask_policies', { question: SICK_LEAVE });
    expect(await asked()).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('No memory.') }] });
    attempt.mockResolvedValue(undefined);
    expect((await asked()).structuredContent.answer).toContain('12 days');
  });
});
