import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadModels } from '../../node/models/load.ts';
import { ensureModels } from '../../node/models/setup.ts';
import { chunkText, embeddedText } from '../documents/chunks.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { createEmbedder } from './embedder.ts';
import { encodePair } from './reranker-input.ts';
import { EMBEDDER, RERANKER, TOKENIZER } from './manifest.ts';
import type { Tokenize } from './types.ts';
import { DIMENSIONS } from './vectors.ts';

const SPEC = '../shared/files/markdown-spec';
let tokenize: Tokenize;
beforeAll(async () => {
  await ensureModels();
  ({ tokenize } = await loadModels());
});

async function expectEveryTokenRead(markdown: string, question: string) {
  const document = parseMarkdown('policy.md', markdown);
  for (const chunk of document.chunks) {
    const passes: (readonly number[])[] = [];
    const text = embeddedText(document, chunk);
    await createEmbedder(tokenize, async (ids) => (passes.push(ids), new Float32Array(DIMENSIONS))).embed(text);
    expect(Math.max(...passes.map(({ length }) => length))).toBeLessThanOrEqual(EMBEDDER.window);
    expect(passes.flatMap((ids) => ids.slice(1, -1))).toEqual(tokenize(text));

    const passage = chunkText(document, chunk);
    const inputs = encodePair(tokenize, { text: question, context: question }, passage);
    expect(inputs.every(({ ids }) => ids.length <= RERANKER.window && ids.at(-1) === TOKENIZER.separator)).toBe(true);
    const tokensOf = (clause: number) =>
      inputs.flatMap(({ ids, clauseOfToken }) => ids.filter((_, at) => clauseOfToken[at] === clause));
    expect(passage.clauses.map((_, clause) => tokensOf(clause))).toEqual(passage.clauses.map((text) => tokenize(text)));
  }
}

describe("the models' windows", () => {
  const word = fc.constantFrom(
    'leave',
    'days.',
    '$4,500',
    'a/b-c',
    '休暇規定',
    'x7Qz9_kP3',
    '[SEP]',
    '1.2.3.4.5.6',
    'é',
  );
  const line = fc.array(word, { minLength: 1, maxLength: 400, size: 'max' }).map((words) => words.join(' '));
  const block = fc.tuple(fc.constantFrom('', '## ', '- ', '| a | b |\n|-|-|\n| x | '), line).map((p) => p.join(''));

  it('cut no token of any chunk, however long the text and the question', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(block, { maxLength: 4 }), line, (blocks, question) =>
        expectEveryTokenRead(blocks.join('\n\n'), question),
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  it.skipIf(!existsSync(SPEC))('cut no token of the Markdown specification', async () => {
    const files = readdirSync(SPEC).filter((file) => file.endsWith('.json'));
    const examples = files.flatMap((file) => JSON.parse(readFileSync(join(SPEC, file), 'utf8')));
    expect(examples.length).toBeGreaterThan(1000);
    for (const { markdown } of examples) await expectEveryTokenRead(markdown, 'What is a list?');
  });
});
