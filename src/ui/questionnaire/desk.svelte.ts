import { ProvisoError, toFailure } from '../../core/errors.ts';
import { checkFileSize } from '../../core/formats/faults.ts';
import { hashOf } from '../../core/hash.ts';
import { likelyColumns, openQuestionnaire } from '../../core/questionnaires/questionnaire.ts';
import type { Page } from '../context.ts';
import { ReviewStore, type Entry } from './review-store.ts';
import { Review } from './review.svelte.ts';

/** The questionnaires that this browser keeps, and the one that is open. */
export class Desk {
  /** Latest first. */
  entries = $state.raw<Entry[]>([]);
  review = $state.raw<Review>();
  readonly #store = new ReviewStore();

  constructor(private readonly page: Page) {}

  /** Goes back to the questionnaire that was last open. */
  async resume(): Promise<void> {
    await this.#list();
    if (this.entries[0]) await this.open(this.entries[0]);
  }

  async add(name: string, content: Blob): Promise<void> {
    try {
      checkFileSize(content.size);
      const bytes = new Uint8Array(await content.arrayBuffer());
      const choices = likelyColumns(await openQuestionnaire(name, bytes));
      await this.open({ id: hashOf(bytes), name, choices, isStopped: false, openedAt: 0 }, bytes);
    } catch (error) {
      const { code, message, remedy } = toFailure(error);
      throw new ProvisoError(code, `${name} was not opened. ${message}`, remedy);
    }
  }

  async open(wanted: Entry, file?: Uint8Array): Promise<void> {
    await this.#list();
    const entry = { ...(this.entries.find(({ id }) => id === wanted.id) ?? wanted), openedAt: Date.now() };
    const bytes = file ?? (await this.#store.file(entry.id));
    if (!bytes) throw new ProvisoError('storage', `${entry.name} is no longer stored.`, 'Choose its file again.');
    const questionnaire = await openQuestionnaire(entry.name, bytes);
    const review = new Review(this.page, this.#store, questionnaire, { entry, rows: await this.#store.rows(entry.id) });
    await this.#store.put(entry, file);
    this.review?.leave();
    this.review = review;
    if (!entry.isStopped) void review.search();
    await this.#list();
  }

  async remove({ id }: Entry): Promise<void> {
    if (this.review?.entry.id === id) {
      this.review.leave();
      this.review = undefined;
    }
    await this.#store.remove(id);
    await this.#list();
  }

  async #list(): Promise<void> {
    this.entries = (await this.#store.entries()).sort((a, b) => b.openedAt - a.openedAt);
  }
}

let desk: Desk | undefined;

/** It outlives its view, so that the rows go on filling while the user looks elsewhere. */
export function deskOf(page: Page): Desk {
  if (desk) return desk;
  const created = (desk = new Desk(page));
  void page.messages.attempt(() => created.resume());
  return created;
}
