import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import proto from 'onnx-proto';
import { build } from 'vite';
import { RERANKER, type PinnedModel } from '../src/core/models/manifest.ts';
import { modelsFolder } from '../src/node/folders.ts';
import { fetchModel } from '../src/node/models/setup.ts';
import { readFolder, type Files } from '../src/node/site/shell.ts';

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const ONNX_FILE = 'onnx/model_quantized.onnx';

/** The embedder that tutorials use. */
const STOCK_EMBEDDER: PinnedModel = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: {
    'config.json': { bytes: 650, sha256: '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7' },
    'tokenizer.json': { bytes: 711_661, sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0' },
    'tokenizer_config.json': { bytes: 366, sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3' },
    'onnx/model_quantized.onnx': {
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  },
};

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
  const reranker = join(modelsFolder(), RERANKER.id);
  return new Map([
    ...(await readFolder(outDir)),
    ...(await readFolder(await fetchModel(STOCK_EMBEDDER), 'models/embedder/')),
    ['models/cross-encoder/config.json', await readFile(join(reranker, 'config.json'))],
    [`models/cross-encoder/${ONNX_FILE}`, takingBatches(await readFile(join(reranker, ONNX_FILE)))],
  ]);
}
