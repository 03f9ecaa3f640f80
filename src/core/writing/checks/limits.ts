// Where the asker's own figure falls among the limits and ranges of a passage.
import { figuresIn, type Figure } from './figures.ts';
import type { Statement } from './statements.ts';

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
    ({ unit, bound, upTo }) => unit && unit === figure.unit && (bound || upTo !== undefined),
  );
  return limits.length ? limits.some((limit) => admits(limit, text, figure)) : undefined;
}

/** Whether a figure is outside the first limit that the passage sets in its unit, and in none of its other cases. */
export function isOutOfBounds(figure: Figure, statements: readonly Statement[]): boolean {
  const limiting = statements.filter(
    (statement) => letsIn(statement, figure) !== undefined && !isThreshold(statement.text),
  );
  const isCeiling = ({ text }: Statement): boolean => /\bat most\b/.test(text);
  const ceilings = limiting.filter(isCeiling);
  // A ceiling is not lifted by a clause that says what to do above it, unless the clauses are cases of one table or list.
  const deciding = ceilings.length && !limiting.some(({ isCase }) => isCase) ? ceilings : limiting;
  return deciding.length > 0 && deciding.every((statement) => !letsIn(statement, figure));
}
