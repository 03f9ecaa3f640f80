import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import proto from 'onnx-proto';
import { build } from 'vite';
import { EMBEDDER_ID, RERANKER_ID } from '../src/core/models/manifest.ts';
import { modelsFolder } from '../src/node/folders.ts';
import { readFolder, type Files } from '../src/node/site/shell.ts';

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const ONNX_FILE = 'onnx/model_quantized.onnx';

/** Proviso's cross-encoder takes one unpadded sequence. The baseline's is the same graph, opened to padded batches. */
function takingBatches(bytes: Uint8Array): Uint8Array {
  const model = ModelProto.decode(bytes);
  const { input: inputs, output: outputs, node: nodes } = model.graph as proto.onnx.GraphProto;
  for (const { type } of [...inputs, ...outputs]) type?.tensorType?.shape?.dim?.splice(0, 1, { dimParam: 'batch' });
  inputs.push({ name: 'attention_mask', type: inputs[0]?.type });
  for (const { opType, input } of nodes) if (opType === 'MultiHeadAttention') input?.push('', 'padding_mask');
  const to = { name: 'to', type: AttributeProto.AttributeType.INT, i: TensorProto.DataType.INT32 };
  nodes.unshift({ opType: 'Cast', input: ['attention_mask'], output: ['padding_mask'], attribute: [to] });
  return ModelProto.encode(model).finish();
}

export async function baselineSite(workFolder: string): Promise<Files> {
  const outDir = join(workFolder, 'baseline');
  await build({
    root: join(import.meta.dirname, 'baseline'),
    configFile: false,
    base: './',
    logLevel: 'error',
    worker: { format: 'es' },
    build: { outDir, reportCompressedSize: false },
  });
  const reranker = join(modelsFolder(), RERANKER_ID);
  return new Map([
    ...(await readFolder(outDir)),
    ...(await readFolder(join(modelsFolder(), EMBEDDER_ID), 'models/embedder/')),
    ['models/cross-encoder/config.json', await readFile(join(reranker, 'config.json'))],
    [`models/cross-encoder/${ONNX_FILE}`, takingBatches(await readFile(join(reranker, ONNX_FILE)))],
  ]);
}
