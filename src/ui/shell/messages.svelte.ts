import { untrack } from 'svelte';
import { describeFailure, toFailure } from '../../core/errors.ts';

/** Long enough to be picked up. After that, it would only be met a second time by someone reading the page. */
const ANNOUNCEMENT_MILLISECONDS = 2000;

export interface Toast {
  text: string;
  isFailure?: boolean;
  undo?: () => Promise<void>;
}

/** All that the page says of its own accord. Each message reaches a screen reader once. */
export class Messages {
  /** Objects, so that the same words twice running are still two announcements. */
  announcements = $state.raw<{ text: string }[]>([]);
  toast = $state.raw<Toast>();

  announce(text: string): void {
    const announcement = { text };
    this.announcements = [...untrack(() => this.announcements), announcement];
    setTimeout(() => {
      this.announcements = this.announcements.filter((other) => other !== announcement);
    }, ANNOUNCEMENT_MILLISECONDS);
  }

  show(toast: Toast): void {
    this.toast = toast;
    this.announce(toast.text);
  }

  /** Runs something that the user asked for, and tells them if it fails. `undo` takes back the part that was done. */
  async attempt(action: () => Promise<unknown>, undo?: Toast['undo']): Promise<void> {
    try {
      await action();
    } catch (error) {
      const failure = toFailure(error);
      if (failure.code !== 'cancelled') this.show({ text: describeFailure(failure), isFailure: true, undo });
    }
  }
}
