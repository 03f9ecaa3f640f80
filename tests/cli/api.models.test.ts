import { expect, test, vi } from 'vitest';
import { ask, open, ProvisoError } from '../../src/node/api.ts';
import { open as openPolicies } from '../../src/node/open.ts';
import { folderOf, HANDBOOK, MILEAGE, SICK_LEAVE } from './handbook.ts';

const docs = folderOf(HANDBOOK);
const corrected = folderOf({
  ...HANDBOOK,
  'proviso.json': JSON.stringify({ documents: { 'finance/travel-2024.md': { status: 'draft' }, 'gone.md': {} } }),
});

test('open gives results, by date and by category, and rejects wrong arguments', async () => {
  const policies = await open(docs);
  expect((await policies.ask(MILEAGE)).answer).toContain('$0.60');
  expect((await policies.ask(MILEAGE, { asOf: '2021-01-01' })).answer).toContain('$0.45');
  expect((await policies.ask(SICK_LEAVE, { categories: ['FINANCE'] })).status).toBe('refused');
  for (const options of [{ asOf: 'June' }, { history: 'Why?' }, { strictness: 'harsh' }, { categories: ['none'] }]) {
    await expect(policies.ask(MILEAGE, options)).rejects.toMatchObject({ code: 'usage' });
  }
  await expect(policies.ask(undefined)).rejects.toBeInstanceOf(ProvisoError);
  await expect(policies.ask(MILEAGE, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
});

test("the publisher's corrections decide the version, and one that names no file is warned of", async () => {
  const onWarning = vi.fn();
  expect((await ask(MILEAGE, { docs: corrected, onWarning })).answer).toContain('$0.45');
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('gone.md'));
});

test('a second opening embeds nothing', async () => {
  const { models } = await openPolicies(docs);
  const embed = vi.spyOn(models.embedder, 'embed');
  expect((await openPolicies(docs, { models })).library.chunkCount).toBeGreaterThan(0);
  expect(embed).not.toHaveBeenCalled();
});
