// The models as a site carries them.
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, deflate } from 'node:zlib';
import onnxProto from 'onnx-proto';
import { EMBEDDER, RERANKER } from '../../core/models/manifest.ts';
import { MODELS_FOLDER, WEIGHTS_FILE } from '../../core/packs/site.ts';
import { modelsFolder } from '../folders.ts';
import { readFolder, type Content } from './shell.ts';

const { ModelProto, TensorProto } = onnxProto.onnx;

/** The runtime reads shapes and indexes while it checks the graph, and needs them within it. */
const MAX_INLINE_BYTES = 1024;
const LEAST_DEFLATED_BYTES = 100_000;
/** Weights repeat no runs, so looking for any only costs time and bytes. */
const FOR_WEIGHTS = { strategy: constants.Z_HUFFMAN_ONLY, memLevel: 9 };

const deflated = promisify(deflate);

/**
 * Moves a model's tensors to ONNX's "external data". From one file the runtime makes three copies of them, and
 * WebAssembly never gives memory back.
 */
function separate(onnx: Uint8Array): { graph: Uint8Array; weights: Uint8Array } {
  const model = ModelProto.decode(onnx);
  const tensors: Uint8Array[] = [];
  let offset = 0;
  for (const tensor of model.graph?.initializer ?? []) {
    const { rawData } = tensor;
    if (!rawData || rawData.length <= MAX_INLINE_BYTES) continue;
    const place = { location: WEIGHTS_FILE, offset, length: rawData.length };
    tensor.externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    tensor.dataLocation = TensorProto.DataLocation.EXTERNAL;
    delete tensor.rawData;
    tensors.push(rawData);
    offset += rawData.length;
  }
  return { graph: ModelProto.encode(model).finish(), weights: Buffer.concat(tensors) };
}

async function filesOf(id: string): Promise<[string, Content][]> {
  const folder = `${MODELS_FOLDER}/${id}/`;
  const files: [string, Content][] = [];
  for (const [path, plain] of await readFolder(join(modelsFolder(), id), folder)) {
    if (path.endsWith('.onnx')) {
      const { graph, weights } = separate(plain);
      files.push([path, { plain: graph }]);
      files.push([folder + WEIGHTS_FILE, { plain: weights, deflated: await deflated(weights, FOR_WEIGHTS) }]);
    } else
      files.push([path, { plain, deflated: plain.length < LEAST_DEFLATED_BYTES ? undefined : await deflated(plain) }]);
  }
  return files;
}

/** By the model's folder, which is named after its content. */
const prepared = new Map<string, [string, Content][]>();

async function filesOnceOf(id: string): Promise<[string, Content][]> {
  const folder = join(modelsFolder(), id);
  const files = prepared.get(folder) ?? (await filesOf(id));
  prepared.set(folder, files);
  return files;
}

/** By their paths in the site. */
export async function modelFiles(): Promise<Map<string, Content>> {
  return new Map((await Promise.all([EMBEDDER.id, RERANKER.id].map(filesOnceOf))).flat());
}
