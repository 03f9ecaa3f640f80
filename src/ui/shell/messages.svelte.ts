import { untrack } from 'svelte';
import { describeFailure, toFailure } from '../../core/errors.ts';

/** Long enough to be picked up. After that, it would only be met a second time by someone reading the page. */
const ANNOUNCEMENT_MILLISECONDS = 2000;

export interface Toast {
  text: string;
  isFailure?: boolean;
  undo?: () => Promise<void>;
  /** The button that caused it has gone, so Undo takes the focus. */
  isRemoval?: boolean;
}

/** All that the page says of its own accord. Each message reaches a screen reader once. */
export class Messages {
  /** Objects, so that the same words twice running are still two announcements. */
  announcements = $state.raw<{ text: string }[]>([]);
  #passing = $state.raw<Toast>();
  /** Latest last. Another message only covers them, and each Undo uncovers the one before. */
  #undoable = $state.raw<Toast[]>([]);

  get toast(): Toast | undefined {
    return this.#passing ?? this.#undoable.at(-1);
  }

  announce(text: string): void {
    const announcement = { text };
    this.announcements = [...untrack(() => this.announcements), announcement];
    setTimeout(() => {
      this.announcements = this.announcements.filter((other) => other !== announcement);
    }, ANNOUNCEMENT_MILLISECONDS);
  }

  show(toast: Toast): void {
    // One that is uncovered later must not take the focus from whatever the user is typing by then.
    const covered = this.#undoable.map((earlier) => ({ ...earlier, isRemoval: false }));
    this.#undoable = toast.undo ? [...covered, toast] : covered;
    this.#passing = toast.undo ? undefined : toast;
    this.announce(toast.text);
  }

  dismiss(): void {
    if (this.#passing) this.#passing = undefined;
    else this.#undoable = this.toast?.isFailure ? this.#undoable.slice(0, -1) : [];
  }

  /** One that fails is offered again, since it may hold the only copy. */
  async undo(): Promise<void> {
    const toast = this.#undoable.at(-1);
    this.#undoable = this.#undoable.slice(0, -1);
    try {
      await toast?.undo?.();
      this.announce('Undone.');
    } catch (error) {
      this.show({ ...toast, text: describeFailure(toFailure(error)), isFailure: true });
    }
  }

  /** Runs something that the user asked for, and tells them if it fails. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      const failure = toFailure(error);
      if (failure.code !== 'cancelled') this.show({ text: describeFailure(failure), isFailure: true });
    }
  }
}
