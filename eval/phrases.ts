import { plainText } from '../src/core/documents/plain-text.ts';
import { numberOf, wordsOf } from '../src/core/english/words.ts';

function comparable(markdown: string): string[] {
  return wordsOf(plainText(markdown)).map((word) => (/^\d/.test(word) ? String(numberOf(word) ?? word) : word));
}

/** Whether a text holds a phrase, whatever their case, markup, punctuation and thousands separators. */
export function holdsPhrase(text: string, phrase: string): boolean {
  return ` ${comparable(text).join(' ')} `.includes(` ${comparable(phrase).join(' ')} `);
}

export function lengthInWords(text: string): number {
  return comparable(text).length;
}
