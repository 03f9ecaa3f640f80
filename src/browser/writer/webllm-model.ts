import type { ChatModel, ChatRequest, ReplyText } from '../../core/writing/chat.ts';
import { WINDOW_TOKENS, type WebModel } from '../../core/writing/hosting.ts';
import type { StopSignal } from '../../core/writing/web.ts';
import { watchingForCrash } from './crash-watch.ts';
import { FetchFailed, webLlmFailure } from './webllm-failures.ts';
import type { Progress, WebLlmSession } from './webllm-session.ts';

/** Before each further try of a download that has broken off. */
const PAUSES_MILLISECONDS = [2_000, 10_000, 30_000];

async function startLazily(model: WebModel): Promise<WebLlmSession> {
  return (await import('./webllm-start.ts')).startSession(model);
}

/** A model on this device's GPU. It loads when first needed, and again after a failure. */
export class WebLlmModel implements ChatModel {
  private session?: WebLlmSession;
  private loading?: Promise<WebLlmSession>;
  private isClosed = false;
  /** The largest share of the weights that has arrived, or -1 before their download has begun. */
  private furthest = -1;

  constructor(
    private readonly model: WebModel,
    private readonly onProgress: (progress: Progress) => void,
    private readonly start = startLazily,
    private readonly watch = watchingForCrash,
  ) {}

  /** Downloads whatever is not stored yet. */
  load(): Promise<WebLlmSession> {
    if (this.session?.isEnded) this.session = this.loading = undefined;
    return (this.loading ??= this.open().catch((error: unknown) => {
      if (!this.session) this.loading = undefined;
      throw webLlmFailure(error);
    }));
  }

  /** Loads, and carries on after a file of the weights fails, for as long as trying again gets further. */
  async download(pauses = PAUSES_MILLISECONDS): Promise<void> {
    for (let failures = 0; ; failures++) {
      const before = this.furthest;
      try {
        await this.load();
        return;
      } catch (error) {
        if (this.furthest > before) failures = 0;
        if (!(error instanceof FetchFailed) || this.furthest < 0 || failures === pauses.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, pauses[failures]));
        if (this.isClosed) throw error;
      }
    }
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
    const onProgress = (progress: Progress): void => {
      if (progress.phase === 'downloading') this.furthest = Math.max(this.furthest, progress.fraction);
      this.onProgress(progress);
    };
    await this.watch(this.model, () => session.load(onProgress)).catch((error: unknown) => {
      session.end();
      throw error;
    });
    return session;
  }
}
