// Turns a Llama-shaped model from Hugging Face's layout into the GGUF file that llama.cpp reads.
import { open, readFile, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { GGMLQuantizationType, GGUFValueType, serializeGgufMetadata, type GGUFTypedMetadata } from '@huggingface/gguf';

const ALIGNMENT = 32;
const TOKEN_TYPES = { normal: 1, control: 3 };
const NAMES: [string, string][] = [
  ['model.embed_tokens', 'token_embd'],
  ['model.norm', 'output_norm'],
  ['model.layers', 'blk'],
  ['input_layernorm', 'attn_norm'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['self_attn.o_proj', 'attn_output'],
  ...['q', 'k', 'v'].map((name): [string, string] => [`self_attn.${name}_proj`, `attn_${name}`]),
  ...['gate', 'up', 'down'].map((name): [string, string] => [`mlp.${name}_proj`, `ffn_${name}`]),
];

type Config = Record<string, number>;

interface Tokenizer {
  added_tokens: { id: number }[];
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
}

interface Tensor {
  name: string;
  shape: number[];
  type: GGMLQuantizationType;
  bytes: Buffer;
}

/** llama.cpp rotates neighbouring pairs of a head's rows, where the original pairs its two halves. */
function interleaveHalves(bytes: Buffer, rows: number, heads: number): Buffer {
  const [rowBytes, headRows] = [bytes.length / rows, rows / heads];
  return Buffer.concat(
    Array.from({ length: rows }, (_, row) => {
      const within = row % headRows;
      const from = row - within + (within >> 1) + (within % 2) * (headRows / 2);
      return bytes.subarray(from * rowBytes, (from + 1) * rowBytes);
    }),
  );
}

function widenToFloat32(bfloat16: Buffer): Buffer {
  const wide = Buffer.alloc(bfloat16.length * 2);
  for (let at = 0; at < bfloat16.length; at += 2) bfloat16.copy(wide, at * 2 + 2, at, at + 2);
  return wide;
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
}

/** Read one at a time, since Node reads no file of over 2 GB whole. */
async function tensorsOf(path: string, config: Config): Promise<Tensor[]> {
  const file = await open(path);
  const headerLength = Number((await bytesAt(file, 0, 8)).readBigUInt64LE());
  type Header = Record<string, { shape?: number[]; data_offsets: [number, number] }>;
  const header = JSON.parse((await bytesAt(file, 8, headerLength)).toString()) as Header;
  const tensors: Tensor[] = [];
  for (const [original, { shape, data_offsets: offsets }] of Object.entries(header)) {
    if (!shape) continue;
    const name = NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), original);
    const bytes = await bytesAt(file, 8 + headerLength + offsets[0], offsets[1] - offsets[0]);
    const heads = name.includes('attn_q')
      ? config.num_attention_heads
      : name.includes('attn_k') && config.num_key_value_heads;
    const ordered = heads ? interleaveHalves(bytes, shape[0] ?? 0, heads) : bytes;
    tensors.push(
      shape.length === 1
        ? { name, shape, type: GGMLQuantizationType.F32, bytes: widenToFloat32(bytes) }
        : { name, shape, type: GGMLQuantizationType.BF16, bytes: ordered },
    );
  }
  await file.close();
  return tensors;
}

function metadataOf(config: Config, { model, added_tokens }: Tokenizer, template: string, tensors: number): Uint8Array {
  const { STRING, UINT32, UINT64, INT32, FLOAT32, BOOL, ARRAY } = GGUFValueType;
  const tokens = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const isControl = (id: number): boolean => added_tokens.some((token) => token.id === id);
  const list = (subType: GGUFValueType, value: unknown[]): object => ({ type: ARRAY, subType, value });
  const metadata = {
    version: { type: UINT32, value: 3 },
    tensor_count: { type: UINT64, value: BigInt(tensors) },
    'general.architecture': { type: STRING, value: 'llama' },
    'llama.block_count': { type: UINT32, value: config.num_hidden_layers },
    'llama.context_length': { type: UINT32, value: config.max_position_embeddings },
    'llama.embedding_length': { type: UINT32, value: config.hidden_size },
    'llama.feed_forward_length': { type: UINT32, value: config.intermediate_size },
    'llama.attention.head_count': { type: UINT32, value: config.num_attention_heads },
    'llama.attention.head_count_kv': { type: UINT32, value: config.num_key_value_heads },
    'llama.attention.layer_norm_rms_epsilon': { type: FLOAT32, value: config.rms_norm_eps },
    'llama.rope.freq_base': { type: FLOAT32, value: config.rope_theta },
    'tokenizer.ggml.model': { type: STRING, value: 'gpt2' },
    'tokenizer.ggml.pre': { type: STRING, value: 'smollm' },
    'tokenizer.ggml.tokens': list(
      STRING,
      tokens.map(([token]) => token),
    ),
    'tokenizer.ggml.token_type': list(
      INT32,
      tokens.map(([, id]) => TOKEN_TYPES[isControl(id) ? 'control' : 'normal']),
    ),
    'tokenizer.ggml.merges': list(
      STRING,
      model.merges.map((merge) => [merge].flat().join(' ')),
    ),
    'tokenizer.ggml.bos_token_id': { type: UINT32, value: config.bos_token_id },
    'tokenizer.ggml.eos_token_id': { type: UINT32, value: config.eos_token_id },
    'tokenizer.ggml.add_bos_token': { type: BOOL, value: false },
    'tokenizer.chat_template': { type: STRING, value: template },
  };
  // The table of tensors follows at once, so nothing may be padded yet.
  return serializeGgufMetadata(metadata as unknown as GGUFTypedMetadata, { alignment: 1 });
}

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const padded = (bytes: Buffer): Buffer => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

export async function convertToGguf(folder: string, target: string): Promise<void> {
  const json = async <Value>(name: string): Promise<Value> => JSON.parse(await readFile(join(folder, name), 'utf8'));
  const config = await json<Config>('config.json');
  const { chat_template: template } = await json<{ chat_template: string }>('tokenizer_config.json');
  const tensors = await tensorsOf(join(folder, 'model.safetensors'), config);
  const data = tensors.map(({ bytes }) => padded(bytes));
  const table = tensors.flatMap(({ name, shape, type }, index) => {
    const offset = data.slice(0, index).reduce((sum, { length }) => sum + length, 0);
    const dimensions = shape.toReversed().map(uint64);
    return [uint64(name.length), Buffer.from(name), uint32(shape.length), ...dimensions, uint32(type), uint64(offset)];
  });
  const metadata = metadataOf(config, await json<Tokenizer>('tokenizer.json'), template, tensors.length);
  await writeFile(target, [padded(Buffer.concat([metadata, ...table])), ...data]);
}
