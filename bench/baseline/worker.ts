// The same product, written the way the libraries' own tutorials do. It is here to be measured, and is not shipped.
import { AutoModelForSequenceClassification, AutoTokenizer, env, pipeline } from '@huggingface/transformers';
import { count, create, insertMultiple, load, save, search } from '@orama/orama';
import { openDB } from 'idb';
import mjs from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import wasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';

const CHUNK_CHARACTERS = 800;
const OVERLAP_CHARACTERS = 150;
const BATCH_SIZE = 32;
const RERANKED = 25;

Object.assign(env, {
  allowRemoteModels: false,
  allowLocalModels: true,
  localModelPath: new URL('../models/', location.href).pathname,
});
Object.assign(env.backends.onnx.wasm ?? {}, { wasmPaths: { mjs, wasm } });

const newIndex = (): ReturnType<typeof create<{ file: 'string'; text: 'string'; embedding: 'vector[384]' }>> =>
  create({ schema: { file: 'string', text: 'string', embedding: 'vector[384]' } as const });

const storage = openDB('baseline', 1, { upgrade: (database) => database.createObjectStore('snapshots') });
const models = Promise.all([
  pipeline('feature-extraction', 'embedder'),
  AutoTokenizer.from_pretrained('embedder'),
  AutoModelForSequenceClassification.from_pretrained('cross-encoder'),
]);
let index = newIndex();

type Texts = { file: string; text: string }[];

function chunksOf(documents: Texts): Texts {
  return documents.flatMap(({ file, text }) => {
    const step = CHUNK_CHARACTERS - OVERLAP_CHARACTERS;
    const length = Math.max(1, Math.ceil((text.length - OVERLAP_CHARACTERS) / step));
    return Array.from({ length }, (_, at) => ({ file, text: text.slice(at * step, at * step + CHUNK_CHARACTERS) }));
  });
}

async function embed(texts: string[]): Promise<number[][]> {
  const [extractor] = await models;
  return (await extractor(texts, { pooling: 'mean', normalize: true })).tolist() as number[][];
}

async function store(chunks: Texts, vectors: number[][]): Promise<number> {
  index = newIndex();
  await insertMultiple(
    index,
    chunks.map((chunk, at) => ({ ...chunk, embedding: vectors[at] })),
  );
  await (await storage).put('snapshots', JSON.stringify(save(index)), 'index');
  return count(index);
}

async function retrieve(question: string): Promise<string[]> {
  const [value = []] = await embed([question]);
  const { hits } = await search(index, {
    mode: 'hybrid',
    term: question,
    vector: { value, property: 'embedding' },
    limit: RERANKED,
  });
  return hits.map(({ document }) => document.text);
}

const methods = {
  async open(): Promise<void> {
    const snapshot = await (await storage).get('snapshots', 'index');
    if (snapshot) load(index, JSON.parse(snapshot));
    await models;
  },
  /** As a published site would: from a snapshot that was made ahead. */
  async openPublished(): Promise<void> {
    load(index, await (await fetch(new URL('../snapshot.json', location.href))).json());
    await models;
  },
  snapshot: async (): Promise<string> => (await storage).get('snapshots', 'index'),
  async index(documents: Texts): Promise<number> {
    const chunks = chunksOf(documents);
    const embedded: number[][] = [];
    for (let at = 0; at < chunks.length; at += BATCH_SIZE) {
      embedded.push(...(await embed(chunks.slice(at, at + BATCH_SIZE).map(({ text }) => text))));
    }
    return store(chunks, embedded);
  },
  /** Stores a large library without embedding it, by perturbing real vectors. */
  fill({ texts, realVectors }: { texts: Texts; realVectors: number[][] }): Promise<number> {
    const chunks = chunksOf(texts);
    const perturbed = (at: number): number[] =>
      (realVectors[at % realVectors.length] ?? []).map((value) => Math.fround(value + 0.02 * (Math.random() - 0.5)));
    return store(
      chunks,
      chunks.map((_, at) => perturbed(at)),
    );
  },
  retrieve,
  async answer(question: string): Promise<string | undefined> {
    const [, tokenizer, crossEncoder] = await models;
    const texts = await retrieve(question);
    if (!texts.length) return undefined;
    const inputs = tokenizer(
      texts.map(() => question),
      { text_pair: texts, padding: true, truncation: true },
    );
    const scores = [...((await crossEncoder(inputs)).logits.data as Float32Array)];
    return texts[scores.indexOf(Math.max(...scores))];
  },
};

export type BaselineMethods = typeof methods;

onmessage = ({ data }: MessageEvent<{ method: keyof BaselineMethods; input: never }>) =>
  methods[data.method](data.input).then(
    (result) => postMessage({ result }),
    (error: unknown) => postMessage({ error: String(error) }),
  );
