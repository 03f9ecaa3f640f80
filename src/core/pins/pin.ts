import * as z from 'zod/mini';

import { closedObject } from '../validation.ts';

/** Ties some questions to a clause. It holds no answer of its own, so it can say nothing that the policy does not. */
export interface Pin {
  questions: string[];
  file: string;
  /** The clause, or words that stand only in it. */
  quote: string;
  /** The heading path, for a quote that stands in the file more than once. */
  section?: string;
}

const words = z.string('must be text').check(z.regex(/[\p{L}\p{N}]/u, 'must not be empty'));

const fields = {
  questions: z
    .array(words, 'must be a list of texts, in square brackets')
    .check(z.minLength(1, 'must hold a question')),
  file: z.string('must be text'),
  quote: words,
  section: z.optional(z.string('must be text')),
};

const listOf = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> =>
  z.array(item, 'must be a list, in square brackets');

export const writtenPinsSchema = listOf(closedObject(fields));
export const storedPinsSchema = listOf(z.object(fields));

export const isSamePlace = (a: Pin, b: Pin): boolean =>
  a.file === b.file && a.quote === b.quote && a.section === b.section;

/** Adds pins to earlier ones. A question has one clause, so it leaves any pin that it had. */
export function withPins(earlier: readonly Pin[], added: readonly Pin[]): Pin[] {
  const keyOf = (question: string): string => question.trim().toLowerCase();
  return added.reduce<Pin[]>(
    (pins, pin) => {
      const moved = new Set(pin.questions.map(keyOf));
      const place = pins.find((other) => isSamePlace(other, pin));
      return [...pins, ...(place ? [] : [pin])]
        .map((other) => {
          const kept = other.questions.filter((question) => !moved.has(keyOf(question)));
          return { ...other, questions: other === (place ?? pin) ? [...kept, ...pin.questions] : kept };
        })
        .filter(({ questions }) => questions.length);
    },
    [...earlier],
  );
}
