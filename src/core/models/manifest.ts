// All that is particular to each model. To swap one, change it here and fit the scorer again (training/README.md).

export interface PinnedModel {
  repository: string;
  revision: string;
  files: Record<string, { bytes: number; sha256: string }>;
}

export interface ModelSpecification {
  /** It names the model's folder and changes with its content, so no cache can serve a stale one. */
  id: string;
  /** The stock weights, and any tokenizer files that go into the model's folder as they are. */
  source: PinnedModel;
  /** A file of `models/`, which set-up merges into the stock weights. */
  adapter: { file: string; sha256: string };
  layers: number;
  attentionHeads: number;
  /** The most tokens in one pass, marks included. */
  window: number;
}

/** Raise this when the ONNX builder would write another file from the same weights. */
const BUILDER_VERSION = 3;

function specified<Model extends Omit<ModelSpecification, 'id'>>(role: string, model: Model): Model & { id: string } {
  return { ...model, id: `${role}-${model.adapter.sha256.slice(0, 8)}-${BUILDER_VERSION}` };
}

export const EMBEDDER = specified('embedder', {
  source: {
    repository: 'mixedbread-ai/mxbai-embed-xsmall-v1',
    revision: 'e6ac24e5d6efb8782b59de1647b3ececb4ece94e',
    files: {
      'tokenizer.json': { bytes: 711_661, sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0' },
      'tokenizer_config.json': {
        bytes: 1433,
        sha256: 'bd2e06a5b20fd1b13ca988bedc8763d332d242381b4fbc98f8fead4524158f79',
      },
      'model.safetensors': {
        bytes: 48_190_272,
        sha256: '8a1a58f701e103c02ad3a519c04293f57e037b7a47aaac184466d6dd3e76708e',
      },
    },
  },
  adapter: {
    file: 'embedder-adapter.safetensors',
    sha256: 'ab895dd516d080994284fb4e65d389d1a2aef459ba46d836b0674ca68404fc76',
  },
  layers: 6,
  attentionHeads: 12,
  window: 256,
  dimensions: 384,
  cosines: {
    /** The reranker never trained on text further than this from the question, and its logit there is noise. */
    readable: 0.27,
    /** Below this, a passage has nothing to do with the question. Training pushes such passages under it. */
    related: 0.35,
    /** From this up, a policy is on the question's topic, and its owner is someone to ask. */
    onTopic: 0.45,
    /** From this up, two questions ask the same thing, unless their words set them apart. */
    rewording: 0.6,
    /** The words that only one of them has keep at least this share of their cosine to it, when held against the other. */
    ownWordsShare: 0.3,
    /** A question that is this much nearer to another passage than to a pin's has an answer of its own. */
    nearerElsewhere: 0.04,
  },
});

export const RERANKER = specified('reranker', {
  source: {
    repository: 'cross-encoder/ms-marco-MiniLM-L6-v2',
    revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
    files: {
      'model.safetensors': {
        bytes: 90_870_598,
        sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
      },
    },
  },
  adapter: {
    file: 'grader-adapter.safetensors',
    sha256: '63f9ecb6d89e183d782efeb2add93a2f4e8a2768942124d591204576e651f4b8',
  },
  layers: 6,
  attentionHeads: 12,
  window: 384,
  /** The layers, counted from 1, whose token states the clause head reads. */
  clauseLayers: [4, 6],
  /** How many chunks have been read after each round. */
  rounds: [2, 4, 8],
  /** A chunk with this logit is as likely to answer as the search took it to be. */
  neutralAt: -1,
  /** From this logit up, a chunk is likelier to answer than not. */
  likelyAt: 0,
});

export const MODELS: ModelSpecification[] = [EMBEDDER, RERANKER];

/** Both models share one WordPiece vocabulary, with these marks. */
export const TOKENIZER = { folder: EMBEDDER.id, opening: 101, separator: 102 };
