import { EMBEDDER, RERANKER, type ModelSpecification } from '../../core/models/manifest.ts';
import { OnnxGraph } from './onnx-graph.ts';
import { tensorNamed, type Weights } from './safetensors.ts';

const NORM = { epsilon: 1e-12 };
/**
 * Processors without VNNI add pairs of 8-bit products in 16 bits. Weights within ±63 cannot overflow
 * that, so every machine and the browser compute the same scores.
 */
const WEIGHT_RANGE = 63;
/** The word table is half of a model. With so few levels it compresses to under five bits a value, and scores as well. */
const EMBEDDING_RANGE = 19;

function quantiseRows(
  { shape: [rows = 0, columns = 0], values }: Weights,
  range: number,
): { levels: Int8Array; scales: Float32Array } {
  const levels = new Int8Array(values.length);
  const scales = Float32Array.from({ length: rows }, (_, row) => {
    const slice = values.subarray(row * columns, (row + 1) * columns);
    const scale = slice.reduce((top, value) => Math.max(top, Math.abs(value)), 0) / range || 1;
    levels.set(
      slice.map((value) => Math.round(value / scale)),
      row * columns,
    );
    return scale;
  });
  return { levels, scales };
}

function scaleColumns({ shape, values }: Weights, factors?: Float32Array): Weights {
  return { shape, values: factors ? values.map((value, at) => value * (factors[at % factors.length] ?? 1)) : values };
}

function transpose<Values extends Int8Array | Float32Array>(values: Values, [rows = 0, columns = 0]: number[]): Values {
  return values.map((_, index) => values[(index % rows) * columns + Math.floor(index / rows)] as number) as Values;
}

/** Adds a BERT encoder with int8 weights, for one unpadded sequence, and gives its token states after each layer. */
function addEncoder(graph: OnnxGraph, tensors: Map<string, Weights>, model: ModelSpecification): string[] {
  const float = (name: string): string => {
    const { values, shape } = tensorNamed(tensors, name);
    return graph.constant(values, shape);
  };
  const affine = (name: string): string[] => [float(`${name}.weight`), float(`${name}.bias`)];

  const int8Linear = (input: string, name: string, withBias = true): string => {
    const smoothing = tensors.get(`${name}.smoothing`)?.values;
    const weight = scaleColumns(tensorNamed(tensors, `${name}.weight`), smoothing);
    // An input has one scale for all its channels, so a few that peak high would coarsen the rest.
    const evened = smoothing ? graph.node('Mul', [input, graph.constant(smoothing.map((peak) => 1 / peak))]) : input;
    const { levels, scales } = quantiseRows(weight, WEIGHT_RANGE);
    const matrix = graph.constant(transpose(levels, weight.shape), weight.shape.toReversed());
    const bias = withBias ? ['', float(`${name}.bias`)] : [];
    return graph.node('DynamicQuantizeMatMul', [evened, matrix, graph.constant(scales), ...bias]);
  };

  const embed = (ids: string, types: string): string => {
    const table = tensorNamed(tensors, 'bert.embeddings.word_embeddings.weight');
    const { levels, scales } = quantiseRows(table, EMBEDDING_RANGE);
    const words = graph.node('Mul', [
      graph.toFloat(graph.node('Gather', [graph.constant(levels, table.shape), ids])),
      graph.node('Gather', [graph.constant(scales, [scales.length, 1]), ids]),
    ]);
    const length = graph.node('Gather', [graph.node('Shape', [ids]), graph.integer(1)]);
    const places = graph.node('Range', [graph.integer(0), length, graph.integer(1)]);
    const [, width = 0] = table.shape;
    const { values } = tensorNamed(tensors, 'bert.embeddings.position_embeddings.weight');
    const inWindow = graph.constant(values.subarray(0, model.window * width), [model.window, width]);
    const positions = graph.node('Gather', [inWindow, places]);
    const kinds = graph.node('Gather', [float('bert.embeddings.token_type_embeddings.weight'), types]);
    const sum = graph.node('Add', [graph.node('Add', [words, kinds]), positions]);
    return graph.node('LayerNormalization', [sum, ...affine('bert.embeddings.LayerNorm')], NORM);
  };

  const encoderLayer = (input: string, name: string): string => {
    const closeBlock = (hidden: string, skip: string, block: string): string =>
      graph.node(
        'SkipLayerNormalization',
        [int8Linear(hidden, `${block}.dense`), skip, ...affine(`${block}.LayerNorm`)],
        NORM,
      );
    const projections = ['query', 'key', 'value'].map((role) => int8Linear(input, `${name}.attention.self.${role}`));
    const attention = graph.node('MultiHeadAttention', projections, { num_heads: model.attentionHeads });
    const attended = closeBlock(attention, input, `${name}.attention.output`);
    const widened = int8Linear(attended, `${name}.intermediate.dense`, false);
    return closeBlock(
      graph.node('BiasGelu', [widened, float(`${name}.intermediate.dense.bias`)]),
      attended,
      `${name}.output`,
    );
  };

  let state = embed(graph.input('input_ids', [1, 'tokens']), graph.input('token_type_ids', [1, 'tokens']));
  return Array.from(
    { length: model.layers },
    (_, layer) => (state = encoderLayer(state, `bert.encoder.layer.${layer}`)),
  );
}

export function buildEmbedderOnnx(tensors: Map<string, Weights>): Uint8Array {
  const graph = new OnnxGraph();
  const states = addEncoder(graph, tensors, EMBEDDER);
  graph.output('last_hidden_state', states.at(-1) ?? '', [1, 'tokens', EMBEDDER.dimensions]);
  return graph.encode('proviso-embedder');
}

/** It gives `logits` for the passage and `token_logits`, whose mean over a clause's tokens is that clause's logit. */
export function buildRerankerOnnx(tensors: Map<string, Weights>): Uint8Array {
  const graph = new OnnxGraph();
  const floatLinear = (input: string, name: string): string => {
    const { values, shape } = tensorNamed(tensors, `${name}.weight`);
    const product = graph.node('MatMul', [input, graph.constant(transpose(values, shape), shape.toReversed())]);
    return graph.node('Add', [product, graph.constant(tensorNamed(tensors, `${name}.bias`).values)]);
  };
  const states = addEncoder(graph, tensors, RERANKER);
  const clauseStates = RERANKER.clauseLayers.map((layer) => states[layer - 1] ?? '');
  const first = graph.node('Gather', [states.at(-1) ?? '', graph.integer(0)], { axis: 1 });
  const pooled = graph.node('Tanh', [floatLinear(first, 'bert.pooler.dense')]);
  graph.output('logits', floatLinear(pooled, 'classifier'), [1, 1]);
  graph.output('token_logits', floatLinear(graph.node('Concat', clauseStates, { axis: 2 }), 'clause_head'), [
    1,
    'tokens',
    1,
  ]);
  return graph.encode('proviso-reranker');
}
