import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../tests/support/folders.ts';
import { lockPack, unlockPack } from '../core/packs/lock.ts';
import { readPack } from '../core/packs/pack.ts';
import { readDocuments } from './collection.ts';
import { passphraseToLock } from './passphrase.ts';

const STRONG = 'café anchor meadow kettle plinth';

afterEach(() => vi.unstubAllEnvs());

test.for(['', ' ', 'hunter2', 'Password123456!', 'qwertyuiopasdfghjkl', 'a'.repeat(40), 'Larkspur policies 2026'])(
  'refuses to lock with %j',
  async (passphrase) => {
    vi.stubEnv('PROVISO_PASSPHRASE', passphrase);
    await expect(passphraseToLock(['Larkspur policies'])).rejects.toMatchObject({ code: 'usage' });
  },
);

test('a locked pack opens with its passphrase or its own key, and with nothing else', async () => {
  vi.stubEnv('PROVISO_PASSPHRASE', STRONG);
  const pack = new Uint8Array(readFileSync(join(import.meta.dirname, '../../tests/site/fixtures/pack-1.proviso')));
  const locked = await lockPack(pack, await passphraseToLock());
  expect(() => readPack(locked)).toThrow('The pack is locked.');
  const { fileKey } = await unlockPack(locked, {
    passphrase: ` ${STRONG.normalize('NFD')} `,
    fileKey: '00'.repeat(16),
  });
  expect((await unlockPack(locked, { passphrase: 'another', fileKey })).pack).toEqual(pack);

  const path = join(temporaryFolder({ 'a.age': locked }), 'a.age');
  expect(await readDocuments(path, expect.unreachable)).toMatchObject([{ file: 'travel.md' }]);
  vi.stubEnv('PROVISO_PASSPHRASE', 'another');
  await expect(readDocuments(path, expect.unreachable)).rejects.toThrow('does not unlock');
});
