import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Client, Thread } from '../../browser/client-types.ts';
import { Queue } from '../../browser/library/queue.ts';
import { turnId } from '../../browser/library/stored-threads.ts';
import { Exchange } from '../ask/exchange.svelte.ts';

const TITLE_CHARACTERS = 120;

export interface ListedThread extends Thread {
  /** How many of its questions have no answer yet. */
  waiting: number;
}

export type ThreadClient = Pick<Client, 'listThreads' | 'getThread' | 'editThread' | 'watchThreads'>;

const titleFrom = (question: string): string => question.replace(/\s+/g, ' ').slice(0, TITLE_CHARACTERS);

/** The stored threads as this tab last read them, joined with its own questions that are not stored. */
export class Threads {
  readonly #exchanges = new SvelteMap<string, Exchange[]>();
  readonly #titles = new SvelteMap<string, string>();
  /** So that a read never overtakes this tab's own write. */
  readonly #storage = new Queue();

  constructor(
    private readonly client: ThreadClient,
    private readonly preference: { readonly value: 'saved' | 'unsaved' },
  ) {
    client.watchThreads((id) => void this.load(id).catch(() => {}));
  }

  get isSaving(): boolean {
    return this.preference.value === 'saved';
  }

  /** In every thread, the questions that a reload would lose. */
  get unstored(): Exchange[] {
    return [...this.#exchanges.values()].flat().filter(({ saving }) => saving !== 'done');
  }

  exchangesOf(id: string): Exchange[] {
    return this.#exchanges.get(id) ?? [];
  }

  titleOf(id: string): string {
    return this.#titles.get(id) ?? titleFrom(this.exchangesOf(id)[0]?.question ?? '');
  }

  /** Latest first. */
  list(): ListedThread[] {
    return [...this.#exchanges]
      .map(([id, exchanges]) => {
        const turns = exchanges.flatMap(({ turn }) => turn ?? []);
        const updatedAt = exchanges.at(-1)?.askedAt ?? 0;
        return { id, title: this.titleOf(id), updatedAt, turns, waiting: exchanges.length - turns.length };
      })
      .sort((a, b) => b.updatedAt - a.updatedAt);
  }

  load(id: string): Promise<void> {
    return this.#storage.run(() => this.#read(id));
  }

  loadAll(): Promise<void> {
    return this.#storage.run(async () => {
      const stored = await this.client.listThreads();
      const ids = new SvelteSet(stored.map(({ id }) => id));
      for (const id of [...this.#exchanges.keys()]) if (!ids.has(id)) this.#follow(id, undefined);
      for (const thread of stored) this.#follow(thread.id, thread);
    });
  }

  add(exchange: Exchange): void {
    if (!this.isSaving) exchange.saving = 'never';
    this.#set(exchange.threadId, [...this.exchangesOf(exchange.threadId), exchange]);
  }

  /** Stops and forgets those of a thread's questions that `isDoomed` picks. */
  drop(id: string, isDoomed: (exchange: Exchange) => boolean): void {
    for (const { stopper } of this.exchangesOf(id).filter(isDoomed)) stopper.abort();
    this.#set(
      id,
      this.exchangesOf(id).filter((exchange) => !isDoomed(exchange)),
    );
  }

  /** Stores this one answer, or what has since been written for it. */
  save(exchange: Exchange): Promise<void> {
    return this.#storage.run(async () => {
      const { threadId, turn, saving, stopper } = exchange;
      if (!this.isSaving && saving === 'due') exchange.saving = 'never';
      if (!turn || !this.isSaving || saving === 'never' || stopper.signal.aborted) return;
      if (saving === 'done') return void (await this.client.editThread(threadId, { type: 'revise', turn }));
      // The thread's own title may be made of a question that must not be stored.
      const mayShowTitle = this.exchangesOf(threadId).every((other) => other.saving !== 'never');
      const title = mayShowTitle ? this.titleOf(threadId) : titleFrom(exchange.question);
      await this.client.editThread(threadId, { type: 'add', title, turns: [turn] });
      exchange.saving = 'done';
    });
  }

  rename(id: string, title: string): Promise<void> {
    return this.#storage.run(async () => {
      await this.client.editThread(id, { type: 'rename', title });
      this.#titles.set(id, title);
    });
  }

  /** Gives a function that puts back its answers, beside any that it has gained since. */
  remove(id: string): Promise<() => Promise<void>> {
    return this.#storage.run(async () => {
      const stored = await this.client.editThread(id, { type: 'delete' });
      const unstored = this.exchangesOf(id).filter(({ saving }) => saving !== 'done');
      this.drop(id, () => true);
      return () =>
        this.#storage.run(async () => {
          if (stored) await this.client.editThread(id, { type: 'add', title: stored.title, turns: stored.turns });
          const kept = unstored.flatMap(({ turn }) => (turn ? [Exchange.restore(id, turn)] : []));
          for (const exchange of kept) exchange.saving = 'never';
          this.#set(id, [...this.exchangesOf(id), ...kept]);
          await this.#read(id);
        });
    });
  }

  async #read(id: string): Promise<void> {
    this.#follow(id, await this.client.getThread(id));
  }

  #follow(id: string, stored: Thread | undefined): void {
    const turns = new SvelteMap(stored?.turns.map((turn) => [turnId(turn), turn]));
    const isDeleted = (exchange: Exchange): boolean => exchange.saving === 'done' && !turns.has(exchange.id);
    if (this.exchangesOf(id).some(isDeleted)) this.#titles.delete(id);
    this.drop(id, isDeleted);
    for (const exchange of this.exchangesOf(id)) {
      const turn = turns.get(exchange.id);
      turns.delete(exchange.id);
      if (!turn || !exchange.turn) continue;
      exchange.saving = 'done';
      // Drawing an answer again would lose the reader's place in it, and only its prose can have changed.
      if (turn.answer.prose && !exchange.turn.answer.prose) exchange.turn = turn;
    }
    this.#set(id, [...this.exchangesOf(id), ...[...turns.values()].map((turn) => Exchange.restore(id, turn))]);
    if (stored) this.#titles.set(id, stored.title);
  }

  #set(id: string, exchanges: Exchange[]): void {
    if (exchanges.length) {
      this.#exchanges.set(
        id,
        exchanges.sort((a, b) => a.askedAt - b.askedAt),
      );
    } else for (const map of [this.#exchanges, this.#titles]) map.delete(id);
  }
}
