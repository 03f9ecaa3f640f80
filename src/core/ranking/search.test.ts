import { describe, expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { literalPart } from '../answers/plan/plan.ts';
import { search } from './search.ts';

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

describe('the search', () => {
  const filesFound = async (library, text: string, allowed: string[]) =>
    (await search(literalPart(text), library, fakeModels.embedder, { files: allowed })).map(
      ({ entry }) => entry.document.file,
    );

  it('puts first what both meaning and keywords find, among the allowed files only', async () => {
    const library = await fakeLibrary(FILES);
    expect((await filesFound(library, 'days carried over permis', files))[0]).toBe('en.md');
    expect(await filesFound(library, 'days carried over permis', ['fr.md'])).toEqual(['fr.md']);
  });

  it("puts the general rule ahead of one country's, unless that country is named", async () => {
    const rule = '## Bereavement leave\n\nBereavement leave is five days.';
    const pages = { 'a.md': `# France\n\n${rule}`, 'b.md': `# Absence\n\n${rule}` };
    const library = await fakeLibrary(pages);
    expect((await filesFound(library, 'bereavement leave', Object.keys(pages)))[0]).toBe('b.md');
    expect((await filesFound(library, 'bereavement leave in France', Object.keys(pages)))[0]).toBe('a.md');
  });

  it('embeds on the spot a keyword hit that has no vector yet', async () => {
    const library = await fakeLibrary(FILES);
    library.get('en.md').vectors.fill(0);
    const [best] = await search(literalPart('seven days carried'), library, fakeModels.embedder, { files });
    expect(best.entry.document.file).toBe('en.md');
    expect(best.similarity).toBeGreaterThan(0.5);
  });
});
