import { AutoModel, AutoTokenizer, Tensor, type PretrainedModelOptions } from '@huggingface/transformers';
import { createEmbedder } from './embedder.ts';
import { EMBEDDER, RERANKER, TOKENIZER } from './manifest.ts';
import { createReranker } from './reranker.ts';
import type { Embedder, Reranker, Tokenize } from './types.ts';

// The browser and Node each point transformers.js at the model folders before calling these.

export type RuntimeOptions = Pick<PretrainedModelOptions, 'device' | 'session_options'>;

const MAX_REMEMBERED_WORDS = 100_000;

/** Tokenises word by word, which WordPiece allows, so that each distinct word is looked up once. */
export async function loadTokenizer(): Promise<Tokenize> {
  const tokenizer = await AutoTokenizer.from_pretrained(TOKENIZER.folder);
  const remembered = new Map<string, number[]>();
  const tokenizeWord = (word: string): number[] => {
    let ids = remembered.get(word);
    if (!ids) {
      // In lower case, a document's own "[SEP]" is text and not a mark.
      ids = tokenizer.encode(word.toLowerCase(), { add_special_tokens: false });
      if (remembered.size < MAX_REMEMBERED_WORDS) remembered.set(word, ids);
    }
    return ids;
  };
  return (text) => text.match(/\S+/g)?.flatMap(tokenizeWord) ?? [];
}

type Outputs = Record<string, { data: Float32Array } | undefined>;

async function loadEncoder(
  id: string,
  options: RuntimeOptions,
): Promise<(ids: readonly number[], types: readonly number[]) => Promise<(name: string) => Float32Array>> {
  const model = await AutoModel.from_pretrained(id, { ...options, dtype: 'q8' });
  const row = (values: readonly number[]): Tensor =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  return async (ids, types) => {
    const inputs = { input_ids: row(ids), token_type_ids: row(types), attention_mask: row(ids.map(() => 1)) };
    const outputs = (await model(inputs)) as Outputs;
    return (name) => {
      const output = outputs[name];
      if (!output) throw new Error(`The model ${id} has no output named ${name}.`);
      return output.data;
    };
  };
}

export async function loadEmbedder(tokenize: Tokenize, options: RuntimeOptions): Promise<Embedder> {
  const run = await loadEncoder(EMBEDDER.id, options);
  return createEmbedder(tokenize, async (ids) =>
    (
      await run(
        ids,
        ids.map(() => 0),
      )
    )('last_hidden_state'),
  );
}

export async function loadReranker(tokenize: Tokenize, options: RuntimeOptions): Promise<Reranker> {
  const run = await loadEncoder(RERANKER.id, options);
  return createReranker(tokenize, async ({ ids, types }) => {
    const output = await run(ids, types);
    return { logit: output('logits')[0] ?? NaN, tokenLogits: output('token_logits') };
  });
}
