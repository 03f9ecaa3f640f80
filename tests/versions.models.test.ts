// Real histories and collections, which are not ours to ship. Without them beside the project, these are skipped.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { Versions } from '../src/core/versions/versions.ts';
import { readDocuments } from '../src/node/collection.ts';

const HISTORIES = '../shared/files/versions';
const COLLECTIONS = '../shared/exam/sets';

async function cli(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [
    'scripts/run.js',
    'src/node/cli/main.ts',
    ...args,
    '--json',
  ]);
  return JSON.parse(stdout);
}

describe.skipIf(!existsSync(HISTORIES))('real histories', () => {
  const employees = `${HISTORIES}/datica-employees-policy`;

  it.each([
    ['today', [], '95%', '75%', '2025-05-27'],
    ['as of 2020-12-01', ['--as-of', '2020-12-01'], '75%', '95%', '2020-07-21'],
  ])("give the developer's share %s", async (_, flags, share, otherShare, effectiveDate) => {
    const docs = `${HISTORIES}/github-marketplace-developer-agreement`;
    const result = await cli('ask', 'What share of the sale price does the developer get?', '--docs', docs, ...flags);
    expect(result).toMatchObject({ status: 'answered', conflicts: [], answer: expect.stringContaining(share) });
    expect(result.answer).not.toContain(otherShare);
    expect(result.citations[0].effectiveDate).toBe(effectiveDate);
  });

  it('show two undated employee policies as a conflict', async () => {
    const { conflicts } = await cli('ask', 'How soon must new employees complete HIPAA training?', '--docs', employees);
    const days = conflicts.map(({ citations }) =>
      citations.flatMap(({ quote }) => quote.match(/\d+ days/) ?? []).sort(),
    );
    expect(days).toEqual([['30 days', '60 days']]);
  });

  it('are compared by diff', async () => {
    const { changes } = await cli(
      'diff',
      `${employees}/1_2017-03-21_e94888f.md`,
      `${employees}/2_2017-03-21_77808cb.md`,
    );
    expect(changes).toMatchObject([
      {
        section: '19.2 Employment Policies',
        before: expect.stringContaining('60 days'),
        figures: { before: ['60'], after: ['30'] },
      },
      { before: null, figures: null },
      { before: null, figures: null },
    ]);
  });

  it('are audited', async () => {
    const { findings } = await cli('audit', '--docs', employees);
    expect(findings.filter(({ kind }) => kind === 'unordered-versions')).toMatchObject([
      { citations: [{ quote: expect.stringContaining('60 days') }, { quote: expect.stringContaining('30 days') }] },
    ]);
  });

  it('are each one policy, when all are read together', async () => {
    const { groups } = new Versions(await readDocuments(HISTORIES, () => {}));
    const histories = groups.filter(([{ file }]) => file.endsWith('.md'));
    expect(histories.map(({ length }) => length)).toEqual([2, 3, 3, 4]);
  });
});

describe.skipIf(!existsSync(COLLECTIONS))('real collections', () => {
  it.each(['clef', 'datica-hipaa', 'github-site-policy', 'gitlab-security-6', 'gitlab-handbook', 'or-sharc'])(
    'lose no document of %s, unless it calls itself out of date or a draft',
    async (name) => {
      const versions = new Versions(await readDocuments(`${COLLECTIONS}/${name}/docs`, () => {}));
      const answering = new Set(versions.inForce('2026-12-01'));
      const hidden = versions.documents.filter((document) => !answering.has(document));
      const unexplained = hidden.filter(({ text }) => !/deprecated|legacy|draft: true/i.test(text.slice(0, 300)));
      expect(unexplained.map(({ file }) => file)).toEqual([]);
    },
  );
});
