export interface PinnedModel {
  repository: string;
  revision: string;
  files: Record<string, { bytes: number; sha256: string }>;
}

export const EMBEDDER_SOURCE: PinnedModel = {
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

export const RERANKER_SOURCE: PinnedModel = {
  repository: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
  files: {
    'model.safetensors': {
      bytes: 90_870_598,
      sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
    },
  },
};

/** Of `models/grader-adapter.safetensors`. */
export const ADAPTER_SHA256 = 'e8abb67564235ba43ac1651e2f66599960aefb85a9be37afb81991353639cd96';

/** Raise this when the ONNX builder would write another file from the same weights. */
const BUILDER_VERSION = 1;

// A model's ID names its folder and changes with its content, so no cache can serve a stale one.
export const EMBEDDER_ID = `embedder-${EMBEDDER_SOURCE.revision.slice(0, 8)}`;
export const RERANKER_ID = `reranker-${ADAPTER_SHA256.slice(0, 8)}-${BUILDER_VERSION}`;
