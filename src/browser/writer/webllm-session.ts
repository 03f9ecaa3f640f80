import { WebWorkerMLCEngine, type ChatCompletionRequestStreaming } from '@mlc-ai/web-llm';
import { ProvisoError } from '../../core/errors.ts';
import type { ChatRequest, ReplyText } from '../../core/writing/chat.ts';
import { WINDOW_TOKENS, type WebModel } from '../../core/writing/hosting.ts';
import type { StopSignal } from '../../core/writing/web.ts';
import { webLlmFailure } from './webllm-failures.ts';

/** Progress is told once a file, and on a slow line one file takes minutes. */
const STALL_MILLISECONDS = 600_000;
/** A model cannot be interrupted while it reads its prompt. One that is still busy after this has hung. */
const WIND_DOWN_MILLISECONDS = 30_000;

export interface Progress {
  phase: 'downloading' | 'loading';
  fraction: number;
}

export function requestOf(
  { messages, maxTokens, grammar }: ChatRequest,
  { id }: WebModel,
): ChatCompletionRequestStreaming {
  return {
    messages,
    stream: true,
    temperature: 0,
    max_tokens: maxTokens,
    // This opens the reply with an empty thought, which only a model that would think first has learnt to read.
    ...(id.startsWith('Qwen3') && { extra_body: { enable_thinking: false } }),
    ...(grammar && { response_format: { type: 'grammar', grammar } }),
  };
}

/** One worker with one model in it. WebLLM leaves calls pending when its worker dies; here they all reject. */
export class WebLlmSession {
  isEnded = false;
  private readonly engine: WebWorkerMLCEngine;
  private readonly ended: Promise<never>;
  private reject: (reason: ProvisoError) => void = () => {};
  /** WebLLM's one interrupt flag would hit whichever request is running, so they take turns here. */
  private lastTurn: Promise<void> = Promise.resolve();

  constructor(
    private readonly worker: Worker,
    private readonly model: WebModel,
  ) {
    const { id, weights, library, integrity } = model;
    const overrides = { context_window_size: WINDOW_TOKENS };
    const record = { model_id: id, model: weights, model_lib: library, integrity, overrides };
    this.engine = new WebWorkerMLCEngine(worker, { appConfig: { model_list: [record] } });
    this.ended = new Promise((_, reject) => (this.reject = reject));
    this.ended.catch(() => {});
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.end(webLlmFailure(event.message ?? 'its worker could not be fetched'));
    });
  }

  end(reason = new ProvisoError('cancelled', 'The language model was turned off.', 'Turn it on in Settings.')): void {
    this.isEnded = true;
    this.worker.terminate();
    this.reject(reason);
  }

  async load(onProgress: (progress: Progress) => void): Promise<void> {
    const stalled = new ProvisoError(
      'models',
      'The language model’s download stalled.',
      'Check the connection, and download it again.',
    );
    let watchdog = setTimeout(() => this.end(stalled), STALL_MILLISECONDS);
    this.engine.setInitProgressCallback(({ progress, text }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => this.end(stalled), STALL_MILLISECONDS);
      onProgress({ phase: /^(?:Start to fetch|Fetching)/.test(text) ? 'downloading' : 'loading', fraction: progress });
    });
    await this.call(this.engine.reload(this.model.id)).finally(() => clearTimeout(watchdog));
  }

  async *complete(request: ChatRequest, signal: StopSignal): AsyncGenerator<ReplyText> {
    const earlier = this.lastTurn;
    let endTurn = (): void => {};
    this.lastTurn = new Promise((resolve) => (endTurn = resolve));
    let windDown: ReturnType<typeof setTimeout> | undefined;
    const interrupt = (): void => {
      this.engine.interruptGenerate();
      windDown = setTimeout(() => this.end(webLlmFailure('it stopped responding')), WIND_DOWN_MILLISECONDS);
    };
    let chunks;
    try {
      await earlier;
      if (signal.aborted) return;
      signal.addEventListener('abort', interrupt);
      chunks = (await this.call(this.engine.chat.completions.create(requestOf(request, this.model))))[
        Symbol.asyncIterator
      ]();
      while (!signal.aborted) {
        const next = await this.call(chunks.next());
        if (next.done) return;
        const [choice] = next.value.choices;
        yield { text: choice?.delta.content ?? '', isCut: choice?.finish_reason === 'length' };
      }
    } finally {
      signal.removeEventListener('abort', interrupt);
      // Only this releases WebLLM's lock.
      if (chunks?.return) await this.call(chunks.return()).catch(() => {});
      clearTimeout(windDown);
      endTurn();
    }
  }

  /** After any failure but an overlong prompt the engine's state is unknown, so the session ends. */
  private async call<Value>(work: Promise<Value>): Promise<Value> {
    try {
      return await Promise.race([work, this.ended]);
    } catch (error) {
      const failure = webLlmFailure(error);
      if (failure.code !== 'limit') this.end(failure);
      throw failure;
    }
  }
}
