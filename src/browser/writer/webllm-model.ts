import type { ChatModel, ChatRequest, ReplyText } from '../../core/writing/chat.ts';
import { WINDOW_TOKENS, type WebModel } from '../../core/writing/hosting.ts';
import type { StopSignal } from '../../core/writing/web.ts';
import { webLlmFailure } from './webllm-failures.ts';
import type { Progress, WebLlmSession } from './webllm-session.ts';

async function startLazily(model: WebModel): Promise<WebLlmSession> {
  return (await import('./webllm-start.ts')).startSession(model);
}

/** A model on this device's GPU. It loads when first needed, and again after a failure. */
export class WebLlmModel implements ChatModel {
  private session?: WebLlmSession;
  private loading?: Promise<WebLlmSession>;
  private isClosed = false;

  constructor(
    private readonly model: WebModel,
    private readonly onProgress: (progress: Progress) => void,
    private readonly start = startLazily,
  ) {}

  /** Downloads whatever is not stored yet. */
  load(): Promise<WebLlmSession> {
    if (this.session?.isEnded) this.session = this.loading = undefined;
    return (this.loading ??= this.open().catch((error: unknown) => {
      if (!this.session) this.loading = undefined;
      throw webLlmFailure(error);
    }));
  }

  /** Frees the GPU, and stops any download. */
  close(): void {
    this.isClosed = true;
    this.session?.end();
  }

  async prepare(): Promise<{ name: string; windowTokens: number }> {
    await this.load();
    return { name: this.model.name, windowTokens: WINDOW_TOKENS };
  }

  async *complete(request: ChatRequest, signal: StopSignal): AsyncGenerator<ReplyText> {
    yield* (await this.load()).complete(request, signal);
  }

  private async open(): Promise<WebLlmSession> {
    const session = await this.start(this.model);
    this.session = session;
    if (this.isClosed) session.end();
    await session.load(this.onProgress);
    return session;
  }
}
