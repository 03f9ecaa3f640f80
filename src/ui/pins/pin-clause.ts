import type { ClauseAt } from '../../core/documents/clause-at.ts';
import { ProvisoError } from '../../core/errors.ts';
import type { Page } from '../context.ts';

/** Pins a question to a clause, and says so. */
export async function pinClause({ pins, messages }: Page, at: ClauseAt, question: string): Promise<void> {
  const { pinOf } = await import('../../core/pins/locate.ts');
  const pin = pinOf(at, [question.replace(/\s+/g, ' ').trim()]);
  if (!pin) {
    const message = 'These words stand twice in their section, so a pin could not tell which is meant.';
    throw new ProvisoError('usage', message, 'Choose a clause beside them.');
  }
  const undo = pins.add(pin);
  messages.show({
    text: 'Pinned. In this browser, the question and its rewordings now get this clause.',
    undo: async () => undo(),
    isRemoval: true,
  });
}
