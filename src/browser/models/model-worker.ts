import { loadEmbedder, loadReranker, loadTokenizer } from '../../core/models/load.ts';
import type { Embedder, Passage, Query, Reranker, Tokenize } from '../../core/models/types.ts';
import { serve } from '../workers/serve.ts';
import { readModelsFrom, releaseBinary, useRuntime, type ModelFiles } from './runtime.ts';

export interface ModelSetup {
  files: ModelFiles;
  runtime: Blob;
  threads: number;
}

const OPTIONS = { device: 'wasm' } as const;

let tokenize: Tokenize;
let embedder: Embedder;
let reranker: Reranker;

const methods = {
  async loadEmbedder({ files, runtime, threads }: ModelSetup): Promise<void> {
    readModelsFrom(files);
    await useRuntime(runtime, threads);
    tokenize = await loadTokenizer();
    embedder = await loadEmbedder(tokenize, OPTIONS);
    releaseBinary();
  },
  async loadReranker(): Promise<void> {
    reranker = await loadReranker(tokenize, OPTIONS);
  },
  embed: (text: string) => embedder.embed(text),
  read: ({ query, passage }: { query: Query; passage: Passage }) => reranker.read(query, passage),
};

export type ModelMethods = typeof methods;
serve(methods);
