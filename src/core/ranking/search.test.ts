import { describe, expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { hybridSearch } from './search.ts';

const FILES = {
  'en.md': '# Leave\n\nEmployees carried seven days over.',
  'ru.md': '# Отпуск\n\nЕжегодный отпуск составляет 28 дней.',
  'ja.md': '# 規定\n\n年次有給休暇は二十日です。',
  'ar.md': '# الإجازات\n\nمدة الإجازة السنوية ثلاثون يوما.',
  'hi.md': '# नीति\n\nवार्षिक छुट्टी बीस दिन है।',
  'fr.md': '# Congés\n\nLe télétravail est permis.',
};
const files = Object.keys(FILES);

describe('keyword search', () => {
  it.each([
    ['carry 7', 'en.md'],
    ['ЕЖЕГОДНЫЙ', 'ru.md'],
    ['休暇', 'ja.md'],
    ['السنوية', 'ar.md'],
    ['छुट्टी', 'hi.md'],
    ['teletravail', 'fr.md'],
  ])('finds "%s" in any script, case and spelling of a number', async (text, file) => {
    const hits = (await fakeLibrary(FILES)).searchKeywords(text, 10, files);
    expect(hits.map(({ entry }) => entry.document.file)).toEqual([file]);
  });
});

describe('hybrid search', () => {
  it('puts first what both searches find, among the allowed files only', async () => {
    const library = await fakeLibrary(FILES);
    const filesFound = async (allowed: string[]) =>
      (await hybridSearch(library, fakeModels.embedder, ['days carried over permis'], { files: allowed })).map(
        ({ entry }) => entry.document.file,
      );
    expect((await filesFound(files))[0]).toBe('en.md');
    expect(await filesFound(['fr.md'])).toEqual(['fr.md']);
  });
});
