import type { Embedder } from '../models/types.ts';
import { dot, softmax } from '../models/vectors.ts';
import classifier from './disclosure-classifier.json' with { type: 'json' };

export const DISCLOSURES = {
  harassment: {
    search: 'Who do I report harassment, bullying or discrimination to?',
    message: 'If this is happening to you or to someone else, you can report it.',
  },
  danger: {
    search: 'Who do I report a threat, violence or a safety hazard to?',
    message: 'If anyone is in immediate danger, call your local emergency number first.',
  },
  distress: {
    search: 'Where can I get confidential counselling or mental health support?',
    message:
      'You do not have to face this alone. If you might harm yourself, call your local emergency number or a crisis line now.',
  },
} as const;

export type Disclosure = keyof typeof DISCLOSURES;

/** The classifier's rows, in order. */
export const DISCLOSURE_CLASSES = ['none', 'harassment', 'danger', 'distress'] as const;

/** Whether a message tells of harassment, danger or distress, by a linear classifier over its embedding. */
export async function disclosureIn(message: string, embedder: Embedder): Promise<Disclosure | undefined> {
  const vector = await embedder.embed(message);
  const [harmless = 1, ...chances] = softmax(classifier.rows.map(({ bias, weights }) => bias + dot(vector, weights)));
  if (1 - harmless < classifier.threshold) return undefined;
  return DISCLOSURE_CLASSES[1 + chances.indexOf(Math.max(...chances))] as Disclosure;
}
