import { beforeEach, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../../tests/support/folders.ts';
import { drawnLine, shape, sheetRow, slidesFile, workbookFile } from '../../core/formats/testing/office-files.ts';
import { readRelease } from './release.ts';

beforeEach(() => {
  vi.stubEnv('PROVISO_CACHE', temporaryFolder());
  return () => void vi.unstubAllEnvs();
});

test('a spreadsheet or slides are published only when named, and then without what they hide', async () => {
  const workbook = workbookFile([
    { name: 'Caps', rows: [sheetRow(['Paris', 220]), sheetRow(['Secret', 1], 'hidden="1"')] },
  ]);
  const folder = temporaryFolder({
    'leave.md': 'You have 25 days. %%Secret%%',
    'travel/rates.xlsx': workbook,
    'shortlist.xlsx': workbook,
    'salaries.csv': 'Name,Pay\nSecret,1',
    'broken.xlsx': 'Secret',
    'plans.pptx': slidesFile([{ shapes: [shape([drawnLine('Secret')])] }]),
    'proviso.json': JSON.stringify({ include: ['travel\\rates.xlsx', 'gone.xlsx'] }),
  });
  const warnings: string[] = [];
  const { files, leftOut, unreadFiles, settings } = await readRelease(folder, (warning) => warnings.push(warning));
  expect(files.map(({ file }) => file)).toEqual(['leave.md', 'travel/rates.xlsx']);
  expect(files.map(({ bytes }) => Buffer.from(bytes).toString()).join()).not.toMatch(/Secret|PK/);
  expect(leftOut.filter(({ reason }) => reason.includes('"include"')).map(({ file }) => file)).toEqual([
    'plans.pptx',
    'salaries.csv',
    'shortlist.xlsx',
  ]);
  expect([unreadFiles, settings.include]).toEqual([[], ['travel/rates.xlsx']]);
  expect(warnings).toContainEqual(expect.stringContaining('names gone.xlsx'));
});
