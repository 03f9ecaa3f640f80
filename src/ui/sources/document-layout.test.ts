import { expect, test } from 'vitest';
import { parseMarkdown } from '../../core/formats/build-document.ts';
import { layOutDocument, reach } from './document-layout.ts';
import { locateHighlights } from './highlights.ts';
import { inlineRuns } from './inline-runs.ts';

test('draws headings, paragraphs, nested items and tables in order, with every clause once', () => {
  const document = parseMarkdown(
    'a.md',
    '# Title\n\n## Travel\n\nFly cheaply. Book early.\n\n### Meals\n\n- Lunch:\n  - Soup.\n- Dinner.\n\n| City | Limit |\n|-|-|\n| Oslo | $9 |\n',
  );
  const blocks = layOutDocument(document);
  expect(blocks.map((block) => `${block.type} ${block.type === 'heading' ? block.level : block.depth}`)).toEqual([
    'heading 1',
    'paragraph 0',
    'heading 2',
    'item 1',
    'item 2',
    'item 1',
    'table 0',
  ]);
  expect(blocks.flatMap((block) => (block.type === 'heading' ? [] : block.clauses))).toEqual(document.clauses);
});

test('cuts a long table into pieces that each have the header, and reaches only so far', () => {
  const rows = Array.from({ length: 950 }, (_, row) => `| Town ${row} | $${row} |`);
  const blocks = layOutDocument(parseMarkdown('a.md', ['| City | Limit |', '|-|-|', ...rows].join('\n')));
  expect(blocks.map((block) => block.type !== 'heading' && block.clauses[0].kind)).toEqual(Array(10).fill('header'));
  expect([reach(blocks, 5, -1, 200), reach(blocks, 5, 1, 200), reach(blocks, 5, 1, 9999)]).toEqual([3, 7, 9]);
});

test('keeps emphasis and web links, but no other link, and no markup that would change the words', () => {
  expect(inlineRuns('**Never** use [it](https://example.com).', 'Never use it.')).toEqual([
    { text: 'Never', isStrong: true },
    { text: ' use ' },
    { text: 'it', href: 'https://example.com' },
    { text: '.' },
  ]);
  expect(
    inlineRuns('[Go](javascript:alert(1)) ![map](https://example.com/a.png)', 'Go map').filter(({ href }) => href),
  ).toEqual([]);
  expect(inlineRuns('**Opens here.', 'Opens here.')).toEqual([{ text: 'Opens here.' }]);
});

test('follows a cited clause that moved, and marks nothing when it is gone or in doubt', () => {
  const bookmark = { file: 'a.md', highlights: [{ start: 0, end: 7, quote: 'Pay $5.' }] };
  expect(locateHighlights(bookmark, 'New. Pay $5.', 'b')).toMatchObject([{ start: 5, end: 12 }]);
  expect(locateHighlights(bookmark, 'Pay $6.', 'b')).toEqual([]);
  expect(locateHighlights(bookmark, 'A: Pay $5. B: Pay $5.', 'b')).toEqual([]);
});

test('trusts bare offsets only in the edition that they were taken from', () => {
  const bookmark = { file: 'a.md', highlights: [{ start: 0, end: 7 }], hash: 'abc' };
  expect(locateHighlights(bookmark, 'Pay $5.', 'abcdef')).toHaveLength(1);
  expect(locateHighlights(bookmark, 'Pay $6.', 'fedcba')).toEqual([]);
});
