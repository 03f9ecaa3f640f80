import * as z from 'zod/mini';
import { readLocal, watchLocal, writeLocal } from '../../browser/web-storage.ts';
import { ProvisoError } from '../../core/errors.ts';
import type { Miss } from '../../core/pins/misses.ts';
import { storedPinsSchema, withPins, type Pin } from '../../core/pins/pin.ts';

/** A miss on the publisher's list. */
export interface ListedMiss extends Miss {
  outcome: 'open' | 'pinned' | 'gap';
}

const missesSchema = z.array(
  z.object({
    kind: z.enum(['unanswered', 'wrong']),
    question: z.string(),
    shown: z.string(),
    outcome: z.enum(['open', 'pinned', 'gap']),
  }),
);

/** A list that is kept between visits and is the same in every tab. */
class KeptList<Item> {
  items = $state.raw<Item[]>([]);

  constructor(
    private readonly name: string,
    private readonly schema: z.ZodMiniType<Item[]>,
  ) {
    this.items = this.stored();
    watchLocal(() => (this.items = this.stored()));
  }

  /** The change is made to the list as it is stored, whatever this tab last saw of it. */
  change(edit: (items: Item[]) => Item[]): void {
    const items = edit(this.stored());
    if (!writeLocal(this.name, items.length ? JSON.stringify(items) : null))
      throw new ProvisoError(
        'storage',
        'The browser would not store this.',
        'Allow this site to store data, or free some space.',
      );
    this.items = items;
  }

  private stored(): Item[] {
    try {
      return z.parse(this.schema, JSON.parse(readLocal(this.name) ?? '[]'));
    } catch {
      return [];
    }
  }
}

const isSameQuestion = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

/** The user's own pins, and the misses that were reported to them. */
export class Pins {
  readonly own = new KeptList<Pin>('pins', storedPinsSchema);
  readonly misses = new KeptList<ListedMiss>('misses', missesSchema);
  /** The question whose clause the user is looking for. Meanwhile, every clause offers itself. */
  sought = $state<string>();

  /** Pins one question, and gives the way to take that back. */
  add(pin: Pin): () => void {
    const [question = ''] = pin.questions;
    const isAsked = (other: string): boolean => isSameQuestion(other, question);
    const before = this.own.items.find(({ questions }) => questions.some(isAsked));
    this.own.change((pins) => withPins(pins, [pin]));
    this.settle(question, 'pinned');
    this.sought = undefined;
    return () => {
      if (before) return this.own.change((pins) => withPins(pins, [{ ...before, questions: [question] }]));
      this.own.change((pins) =>
        pins
          .map((one) => ({ ...one, questions: one.questions.filter((other) => !isAsked(other)) }))
          .filter(({ questions }) => questions.length),
      );
      this.settle(question, 'open');
    };
  }

  /** Gives how many were new. A question that was pinned and is reported afresh is open again. */
  list(misses: readonly Miss[]): number {
    let added = 0;
    this.misses.change((listed) =>
      misses.reduce((all, miss) => {
        const known = all.find(({ question }) => isSameQuestion(question, miss.question));
        if (known && (known.outcome !== 'pinned' || known.shown === miss.shown)) return all;
        added++;
        return [...all.filter((other) => other !== known), { ...miss, outcome: 'open' }];
      }, listed),
    );
    return added;
  }

  settle(question: string, outcome: ListedMiss['outcome']): void {
    this.misses.change((listed) =>
      listed.map((miss) => (isSameQuestion(miss.question, question) ? { ...miss, outcome } : miss)),
    );
  }
}
