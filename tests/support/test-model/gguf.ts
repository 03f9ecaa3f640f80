// Turns a Llama-shaped model from Hugging Face's layout into the GGUF file that llama.cpp reads.
import { readFile, writeFile } from 'node:fs/promises';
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

function tensorsOf(file: Buffer, config: Config): Tensor[] {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  type Header = Record<string, { shape?: number[]; data_offsets: [number, number] }>;
  const header = JSON.parse(file.toString('utf8', 8, dataStart)) as Header;
  return Object.entries(header).flatMap(([original, { shape, data_offsets: offsets }]): Tensor[] => {
    if (!shape) return [];
    const name = NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), original);
    const bytes = file.subarray(dataStart + offsets[0], dataStart + offsets[1]);
    if (shape.length === 1) return [{ name, shape, type: GGMLQuantizationType.F32, bytes: widenToFloat32(bytes) }];
    const heads = name.includes('attn_q')
      ? config.num_attention_heads
      : name.includes('attn_k') && config.num_key_value_heads;
    const ordered = heads ? interleaveHalves(bytes, shape[0] ?? 0, heads) : bytes;
    return [{ name, shape, type: GGMLQuantizationType.BF16, bytes: ordered }];
  });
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
  const tensors = tensorsOf(await readFile(join(folder, 'model.safetensors')), config);
  const data = tensors.map(({ bytes }) => padded(bytes));
  const table = tensors.flatMap(({ name, shape, type }, index) => {
    const offset = data.slice(0, index).reduce((sum, { length }) => sum + length, 0);
    const dimensions = shape.toReversed().map(uint64);
    return [uint64(name.length), Buffer.from(name), uint32(shape.length), ...dimensions, uint32(type), uint64(offset)];
  });
  const metadata = metadataOf(config, await json<Tokenizer>('tokenizer.json'), template, tensors.length);
  await writeFile(target, [padded(Buffer.concat([metadata, ...table])), ...data]);
}
