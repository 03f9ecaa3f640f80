import { loadEmbedder, loadReranker, loadTokenizer } from '../../core/models/load.ts';
import type { Embedder, Passage, Query, Reranker } from '../../core/models/types.ts';
import { serve } from '../workers/serve.ts';
import { readModelsFrom, useRuntime, type ModelFiles } from './runtime.ts';

export interface ModelSetup {
  files: ModelFiles;
  runtime: Blob | string;
  threads: number;
}

const OPTIONS = { device: 'wasm' } as const;

let embedder: Embedder;
let reranker: Reranker;

const methods = {
  async load({ files, runtime, threads, withReranker }: ModelSetup & { withReranker: boolean }): Promise<void> {
    readModelsFrom(files);
    const [tokenize] = await Promise.all([loadTokenizer(), useRuntime(runtime, threads)]);
    embedder = await loadEmbedder(tokenize, OPTIONS);
    if (withReranker) reranker = await loadReranker(tokenize, OPTIONS);
  },
  embed: (text: string) => embedder.embed(text),
  read: ({ query, passage }: { query: Query; passage: Passage }) => reranker.read(query, passage),
};

export type ModelMethods = typeof methods;
serve(methods);
