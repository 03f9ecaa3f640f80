// Versions are compared by their numbers' values, so "30", "30.00" and "thirty (30)" are one figure.
import { isSigned, quantitiesIn, type Quantity } from '../english/quantities.ts';

export const figureKey = (quantity: Quantity): string => `${isSigned(quantity) ? quantity.unit : ''}${quantity.value}`;

/** The text with `replace`'s word in place of each number. */
export function replaceFigures(text: string, replace: (quantity: Quantity) => string): string {
  let replaced = '';
  let from = 0;
  for (const quantity of quantitiesIn(text)) {
    replaced += `${text.slice(from, quantity.start)} ${replace(quantity)} `;
    from = quantity.numberEnd;
  }
  return replaced + text.slice(from);
}

export function haveSameFigures(a: string, b: string): boolean {
  return quantitiesIn(a).map(figureKey).join(' ') === quantitiesIn(b).map(figureKey).join(' ');
}
