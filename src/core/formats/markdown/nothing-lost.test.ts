import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Lexer, walkTokens, type MarkedToken } from 'marked';
import { describe, expect, it } from 'vitest';
import { chunkSource, chunkText } from '../../documents/chunks.ts';
import { parseMarkdown } from '../build-document.ts';
import { checkShape } from '../testing/shape.ts';
import type { Document } from '../../documents/types.ts';

const SPEC = join(import.meta.dirname, '../../../../../shared/files/markdown-spec');
/** Struck-out text, and indented tags and comments, which we read as markup where CommonMark shows them as code. */
const MEANT_TO_GO = /^<del>\*|\n\n {4}<(div|!--)/;
const DATA = join(import.meta.dirname, '../../../../data');

// Each @ becomes a word of its own, so that the loss of any one shows.
const words = fc
  .oneof(
    { weight: 9, arbitrary: fc.integer({ min: 1, max: 14 }) },
    { weight: 1, arbitrary: fc.integer({ min: 150, max: 400 }) },
  )
  .map((count) => Array(count).fill('@').join(' '));
const phrase = fc
  .tuple(words, fc.constantFrom('%', '*%*', '**%**', '[%](a.md)', '`%`', '"%"', '<b>%</b>', '😀 %'))
  .map(([text, frame]) => frame.replace('%', text));
const prose = fc
  .array(fc.tuple(phrase, fc.constantFrom('. ', '? ', ': ', ', ', '.\n', '  \n', '。')), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.flat().join('').trim());
const rows = fc.array(fc.tuple(phrase, phrase), { minLength: 1, maxLength: 30, size: 'medium' });
const indented = (text: string, first: string, rest: string) => first + text.replaceAll('\n', `\n${rest}`);
const { block } = fc.letrec<{ block: string; nested: string }>((tie) => ({
  nested: fc
    .tuple(
      fc.constantFrom(['- ', '  '], ['1. ', '   '], ['> ', '> ']),
      fc.array(fc.tuple(prose, fc.option(tie('block'), { freq: 2 })), { minLength: 1, maxLength: 4 }),
    )
    .map(([[first, rest], items]) =>
      items.map((parts) => indented(parts.filter(Boolean).join('\n\n'), first, rest)).join('\n\n'),
    ),
  block: fc.oneof(
    { maxDepth: 3 },
    prose,
    tie('nested'),
    fc
      .tuple(fc.constantFrom('# %', '## %', '#### % ##', '%\n---', '**%**', '2.1 %'), words)
      .map(([frame, text]) => frame.replace('%', text)),
    prose.map((text) => `\`\`\`\n${text}\n\`\`\``),
    rows.map((all) => `| @ | @ |\n|---|---|\n${all.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`),
    rows.map(
      (all) => `<table>\n${all.map((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`).join('\n')}\n</table>`,
    ),
  ),
}));

/** All that reaches the models, and all that a reader is shown. */
function textsOf(document: Document) {
  const headings = [document.title, ...document.chunks.flatMap((chunk) => document.sections[chunk.section]!.headings)];
  return {
    read: [...headings, ...document.chunks.flatMap((chunk) => chunkText(document, chunk).clauses)].join(' '),
    shown: [...headings, ...document.chunks.map((chunk) => chunkSource(document, chunk))].join(' '),
  };
}

it('loses no word of a generated document, for the models or the reader', () => {
  fc.assert(
    fc.property(fc.array(block, { minLength: 1, maxLength: 8 }), (blocks) => {
      let count = 0;
      const document = parseMarkdown(
        'a.md',
        blocks.join('\n\n').replaceAll('@', () => `W${count++}x`),
      );
      checkShape(document);
      for (const text of Object.values(textsOf(document))) expect(new Set(text.match(/W\d+x/g)).size).toBe(count);
    }),
    { seed: 3, numRuns: 150 },
  );
});

/** The words that marked would show and that no chunk holds. */
function lostWords(source: string) {
  const document = parseMarkdown('a.md', source);
  checkShape(document);
  const { read, shown } = textsOf(document);
  const visible: string[] = [];
  const tokens = Lexer.lex(document.text.slice(document.bodyStart));
  walkTokens(tokens, (any) => {
    const token = any as MarkedToken;
    const isLeaf =
      token.type === 'code' || token.type === 'codespan' || (token.type === 'text' && !token.tokens && !token.escaped);
    if (isLeaf) visible.push(...(token.text.replace(/&#?\w+;/g, ' ').match(/[\p{L}\p{N}]+/gu) ?? []));
  });
  return visible.filter((word) => !shown.includes(word) && !read.includes(word));
}

it('loses no word of the sample policies but the title of their contents', () => {
  const files = readdirSync(DATA, { recursive: true, encoding: 'utf8' }).filter((file) => /[\\/].*\.md$/.test(file));
  expect(files.length).toBeGreaterThan(9);
  expect(
    files.flatMap((file) => lostWords(readFileSync(join(DATA, file), 'utf8'))).filter((word) => word !== 'Contents'),
  ).toEqual([]);
});

describe.skipIf(!existsSync(SPEC))('the examples of the Markdown specifications', () => {
  it.each(['commonmark-0.31.2.json', 'gfm-0.29.json'])('lose no word: %s', (name) => {
    const examples: { markdown: string }[] = JSON.parse(readFileSync(join(SPEC, name), 'utf8'));
    expect(examples.length).toBeGreaterThan(600);
    expect(
      examples
        .filter(({ markdown }) => !MEANT_TO_GO.test(markdown))
        .map(({ markdown }) => ({ markdown, lost: lostWords(markdown) }))
        .filter(({ lost }) => lost.length),
    ).toEqual([]);
  });
});
