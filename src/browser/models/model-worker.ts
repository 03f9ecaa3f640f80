import { loadEmbedder, loadReranker, type RuntimeOptions } from '../../core/models/load.ts';
import { EMBEDDER, RERANKER } from '../../core/models/manifest.ts';
import type { Embedder, Passage, Query, Reranker, Tokenize } from '../../core/models/types.ts';
import { WEIGHTS_FILE } from '../../core/packs/site.ts';
import { serve } from '../workers/serve.ts';
import type { ModelFiles } from './model-files.ts';
import { readModelsFrom, useRuntime } from './runtime.ts';

/** Of each text that a job reads. The engine has the only tokenizer. */
export type Tokens = Map<string, readonly number[]>;

let embedder: Embedder;
let reranker: Reranker;
/** The latest job's. Both models take all their tokens before their first pass, and so before another job can start. */
let given: Tokens = new Map();

const tokenize: Tokenize = (text) => {
  const ids = given.get(text);
  if (!ids) throw new Error('A job came without all its tokens.');
  return ids;
};

/** Frees a buffer at once, by sending it nowhere. A worker makes so little garbage that it might never be collected. */
function release(buffer: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

async function load<Model>(
  id: string,
  files: ModelFiles,
  loadModel: (tokenize: Tokenize, options: RuntimeOptions) => Promise<Model>,
): Promise<Model> {
  readModelsFrom(files);
  const weights = await (files[`${id}/${WEIGHTS_FILE}`] ?? new Blob()).arrayBuffer();
  const externalData = [{ path: WEIGHTS_FILE, data: new Uint8Array(weights) }];
  const model = await loadModel(tokenize, { device: 'wasm', session_options: { externalData } });
  release(weights);
  return model;
}

const methods = {
  async loadEmbedder(setup: { files: ModelFiles; runtime: Blob | string; threads: number }): Promise<void> {
    await useRuntime(setup.runtime, setup.threads);
    embedder = await load(EMBEDDER.id, setup.files, loadEmbedder);
  },
  async loadReranker(files: ModelFiles): Promise<void> {
    reranker = await load(RERANKER.id, files, loadReranker);
  },
  embed({ text, tokens }: { text: string; tokens: Tokens }) {
    given = tokens;
    return embedder.embed(text);
  },
  read({ query, passage, tokens }: { query: Query; passage: Passage; tokens: Tokens }) {
    given = tokens;
    return reranker.read(query, passage);
  },
};

export type ModelMethods = typeof methods;
serve(methods);
