import type { Client } from '../../browser/client-types.ts';
import { watchLocal } from '../../browser/web-storage.ts';
import {
  isOutdated,
  isReachable,
  NO_WRITER,
  readChoice,
  saveChoice,
  type Choice,
} from '../../browser/writer/choice.ts';
import { forgetCrash } from '../../browser/writer/crash-watch.ts';
import { deleteModel, forgetLibrary, markStored } from '../../browser/writer/model-storage.ts';
import { DamagedFiles } from '../../browser/writer/webllm-failures.ts';
import { WebLlmModel } from '../../browser/writer/webllm-model.ts';
import type { Progress } from '../../browser/writer/webllm-session.ts';
import type { Answer } from '../../core/answers/types.ts';
import { describeFailure, ProvisoError, toFailure, type Failure } from '../../core/errors.ts';
import type { ChatModel } from '../../core/writing/chat.ts';
import type { WritingOptions } from '../../core/writing/options.ts';
import type { WebModel } from '../../core/writing/hosting.ts';
import { ServerModel } from '../../core/writing/server-model.ts';
import type { Messages } from '../shell/messages.svelte.ts';

/** The chosen writer: getting it, and writing with it. */
export class Writing {
  choice = $state.raw(readChoice());
  /** Of the download, or of loading a stored model. */
  progress = $state.raw<Progress>();
  /** Why the writer was turned off. */
  failure = $state.raw<Failure>();
  #model?: ChatModel;
  /** Stops what the model is still writing. */
  #closing = new AbortController();

  constructor(
    private readonly client: Client,
    private readonly messages: Messages,
  ) {
    this.#start();
    client.subscribe(({ isErased }) => isErased && this.#close());
    watchLocal(() => this.#followOtherTabs());
  }

  get isOn(): boolean {
    const { choice } = this;
    return choice.source === 'server' || (choice.source === 'webllm' && choice.isStored);
  }

  /** Reloads the page if the choice needs hosts that the page may not contact yet. */
  choose(choice: Choice): void {
    if (choice.source === 'webllm') forgetCrash(choice.model.id);
    const mustReload = saveChoice(choice);
    this.#close();
    if (mustReload) return location.reload();
    this.choice = choice;
    this.failure = this.progress = undefined;
    this.#start();
  }

  async delete({ id }: WebModel): Promise<void> {
    if (this.choice.source === 'webllm' && this.choice.model.id === id) this.choose(NO_WRITER);
    await deleteModel(id);
  }

  /** Never rejects. */
  async write(quoted: Answer, options: WritingOptions & { signal: AbortSignal }): Promise<Answer> {
    const model = this.#model;
    const signal = AbortSignal.any([this.#closing.signal, options.signal]);
    const core = await import('../../core/writing/write.ts').catch(() => undefined);
    if (!model || !core || signal.aborted) return { ...quoted, evidence: undefined };
    return core.writeAnswer(quoted, { model, embedder: this.client }, { ...options, signal });
  }

  /** A download stays with the tab that began it, and a host that this page may not contact waits for a reload. */
  #followOtherTabs(): void {
    const choice = readChoice();
    if (JSON.stringify(choice) === JSON.stringify(this.choice)) return;
    this.#close();
    this.choice = isReachable(choice) && (choice.source !== 'webllm' || choice.isStored) ? choice : NO_WRITER;
    this.progress = undefined;
    this.#start();
  }

  #start(): void {
    const { choice } = this;
    if (choice.source === 'server') this.#model = new ServerModel(choice.address, choice.model || undefined);
    if (choice.source !== 'webllm') return;
    if (isOutdated(choice.model)) {
      const problem = `Proviso was updated, and ${choice.model.name} needs a new library.`;
      return this.#turnOff(new ProvisoError('models', problem, 'Download it again in Settings. Its weights are kept.'));
    }
    const model = new WebLlmModel(choice.model, (progress) => (this.progress = progress));
    this.#model = model;
    if (!choice.isStored) void this.#download(model, choice.model);
  }

  #close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    if (this.#model instanceof WebLlmModel) this.#model.close();
    this.#model = undefined;
  }

  async #download(model: WebLlmModel, wanted: WebModel): Promise<void> {
    try {
      await forgetLibrary(wanted.id);
      await model.download();
      if (this.#model !== model) return;
      this.choice = { source: 'webllm', model: wanted, isStored: true };
      saveChoice(this.choice);
      markStored(wanted.id);
      this.messages.show({ text: `${wanted.name} is ready, and will write out answers from now on.` });
    } catch (error) {
      if (this.#model !== model) return;
      const failure = toFailure(error);
      // What did arrive is kept for another try, unless it is the trouble.
      if (error instanceof DamagedFiles || failure.code === 'storage') await deleteModel(wanted.id);
      this.#turnOff(failure);
    }
  }

  #turnOff(failure: Failure): void {
    this.choose(NO_WRITER);
    this.failure = failure;
    this.messages.show({ text: describeFailure(failure), isFailure: true });
  }
}
