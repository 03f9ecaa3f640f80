// The only way into WebLLM. Import it lazily: it and its worker are 6 MB each.
import type { WebModel } from '../../core/writing/hosting.ts';
import { startWorker } from '../workers/start.ts';
import { cachePrefix } from './model-storage.ts';
import { WebLlmSession } from './webllm-session.ts';
import workerUrl from './webllm-worker.ts?worker&url';

export function startSession(model: WebModel): WebLlmSession {
  return new WebLlmSession(startWorker(workerUrl, cachePrefix(model.id)), model);
}
