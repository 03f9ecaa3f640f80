import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { RERANKER } from '../../core/models/manifest.ts';
import type { Reading } from '../../core/models/types.ts';
import { dot } from '../../core/models/vectors.ts';
import { loadModels } from './load.ts';
import { ensureModels } from './setup.ts';

// training/reference.py wrote these with Hugging Face's BERT in full precision, the trained adapter merged in.
const [header, ...reference] = readFileSync(new URL('reference-logits.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const best = (values) => values.indexOf(Math.max(...values));

it("the int8 embedder that set-up builds gives the reference implementation's cosines", async () => {
  await ensureModels();
  const { embedder } = await loadModels();
  const errors = [];
  for (const { query, passage, cosine } of reference)
    errors.push(
      Math.abs(dot(await embedder.embed(query.text), await embedder.embed(passage.clauses.join(' '))) - cosine),
    );
  expect(mean(errors)).toBeLessThan(0.015);
  expect(Math.max(...errors)).toBeLessThan(0.05);
});

describe('the int8 reranker that set-up builds', () => {
  const readings: Reading[] = [];
  beforeAll(async () => {
    await ensureModels();
    const { reranker } = await loadModels();
    for (const { query, passage } of reference) readings.push(await reranker.read(query, passage));
  });

  it('is compared with the shipped adapter, on passages that do and do not answer', () => {
    expect(header.adapter).toBe(RERANKER.adapter.sha256);
    expect(reference.filter(({ logit }) => logit > 1).length).toBeGreaterThan(5);
    expect(reference.filter(({ logit }) => logit < -1).length).toBeGreaterThan(5);
  });

  it("gives the reference implementation's logits", () => {
    const errors = readings.map(({ logit }, at) => Math.abs(logit - reference[at].logit));
    expect(mean(errors)).toBeLessThan(0.2);
    expect(Math.max(...errors)).toBeLessThan(0.8);
  });

  it('gives its clause logits, and picks the same clause wherever one clearly answers', () => {
    const errors = readings.flatMap(({ clauseLogits }, at) =>
      clauseLogits.map((logit, clause) => Math.abs(logit - reference[at].clauseLogits[clause])),
    );
    expect(mean(errors)).toBeLessThan(0.25);
    const answering = [...reference.keys()].filter((at) => reference[at].logit > 1);
    const isNearTie = ({ clauseLogits }) => clauseLogits.filter((logit) => logit > Math.max(...clauseLogits) - 0.3)[1];
    const clear = answering.filter((at) => isNearTie(reference[at]) === undefined);
    expect(clear.length).toBeGreaterThan(5);
    expect(clear.map((at) => best(readings[at].clauseLogits))).toEqual(
      clear.map((at) => best(reference[at].clauseLogits)),
    );
  });
});
