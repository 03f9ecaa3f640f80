// Where the asker's own figure falls among the limits and ranges of a passage.
import { figuresIn, type Figure } from './figures.ts';
import { isCase, type Statement } from './statements.ts';

/** "Over $500 needs approval" forbids nothing: it only says when a further rule applies. */
const isThreshold = (text: string): boolean =>
  /\b(?:need|require|must)/.test(text) && !/at least|at most|within|\bnot\b/.test(text);

function admits(limit: Figure, text: string, { value }: Figure): boolean {
  if (limit.upTo !== undefined) return limit.value <= value && value <= limit.upTo;
  // "Not more than" is an upper limit.
  const isNegated = /\b(?:not|no|never)\b[^;,]*$/.test(text.slice(0, limit.at));
  return (limit.bound === 'most') !== isNegated ? value <= limit.value : value >= limit.value;
}

/** Whether a clause's limits in a figure's unit let it in. Undefined when it sets none. */
export function letsIn({ text }: Statement, figure: Figure): boolean | undefined {
  const limits = figuresIn(text).filter(
    ({ unit, column, bound, upTo }) =>
      figure.unit && (unit ? unit === figure.unit : column.includes(figure.unit)) && (bound || upTo !== undefined),
  );
  return limits.length ? limits.some((limit) => admits(limit, text, figure)) : undefined;
}

/** Whether a figure is outside what the passage allows in its unit. */
export function isOutOfBounds(figure: Figure, statements: readonly Statement[]): boolean {
  const limiting = statements.filter(
    (statement) => letsIn(statement, figure) !== undefined && !isThreshold(statement.text),
  );
  // A ceiling or a qualifying period is not lifted by another clause's limit, unless they are cases of one table or list.
  const firm = limiting.filter(({ text }) => /\bat most\b|\bservice\b/.test(text));
  const deciding = firm.length && !limiting.some(isCase) ? firm : limiting;
  return deciding.length > 0 && deciding.every((statement) => !letsIn(statement, figure));
}
