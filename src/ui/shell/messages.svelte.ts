import { describeFailure, toFailure } from '../../core/errors.ts';

export interface Toast {
  text: string;
  isFailure?: boolean;
  undo?: () => Promise<void>;
}

/** All that the page says of its own accord. Each message reaches a screen reader once. */
export class Messages {
  /** An object, so that the same words twice running are still two announcements. */
  announcement = $state.raw({ text: '' });
  toast = $state.raw<Toast>();

  announce(text: string): void {
    this.announcement = { text };
  }

  show(toast: Toast): void {
    this.toast = toast;
    this.announce(toast.text);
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
