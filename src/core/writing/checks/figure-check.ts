import { breaks, figuresIn, restates, type Figure } from './figures.ts';
import { isMisplaced, type Mention } from './placement.ts';
import type { Statement } from './statements.ts';

const NEGATION = /\b(?:not|no|never|unless|nothing)\b/;
const isNegated = (text: string, { at }: Figure): boolean =>
  NEGATION.test(
    text
      .slice(0, at)
      .split(/[;,]| but /)
      .at(-1) ?? '',
  );

/** "Not more than" is an upper limit. */
function limitOf(text: string, figure: Figure): Figure['bound'] {
  if (!figure.bound || !isNegated(text, figure)) return figure.bound;
  return figure.bound === 'most' ? 'least' : 'most';
}

/** Turning "over" into "under" is faithful only if a "not" comes or goes with it. */
function keepsBound(sentence: string, claimed: Figure, text: string, stated: Figure): boolean {
  if (!claimed.bound || !stated.bound || claimed.bound === stated.bound) return true;
  return NEGATION.test(sentence) !== NEGATION.test(text);
}

/** Whether the asker's own figure is outside every limit that the passage sets in its unit. */
export function isOutOfBounds(figure: Figure, statements: readonly Statement[]): boolean {
  const limits = statements.flatMap(({ text }) =>
    figuresIn(text)
      .filter(({ unit, bound }) => unit === figure.unit && bound)
      .map((stated) => ({
        ...stated,
        bound: /\b(?:need|require)/.test(text) && !/at least|at most/.test(text) ? undefined : limitOf(text, stated),
      })),
  );
  return limits.length > 0 && limits.every((limit) => breaks(figure, limit));
}

/** The asker's figure may be repeated, but not passed off as the policy's, nor allowed past its limit. */
function mayRepeat(claimed: Figure, sentence: string, statements: readonly Statement[], statesRule: boolean): boolean {
  if (NEGATION.test(sentence) || statesRule) return true;
  if (claimed.bound || isOutOfBounds(claimed, statements)) return false;
  const alike = statements.flatMap(({ text }) =>
    figuresIn(text)
      .filter(({ unit }) => unit === claimed.unit)
      .map((stated) => ({ ...stated, text })),
  );
  return !alike.length || alike.some(({ bound, text }) => bound || /\d to \d/.test(text));
}

/** Whether every figure of a sentence stands in the passage, with its unit, its limit and its subject, or in the question. */
export function figuresHold(sentence: string, statements: readonly Statement[], question: string): boolean {
  const stated = statements.flatMap((statement) =>
    figuresIn(statement.text).map((figure) => ({ ...figure, statement })),
  );
  const inContext = statements.flatMap(({ heading, lead }) => figuresIn(`${heading}; ${lead}`));
  const claims = figuresIn(sentence).map((claimed) => {
    const sources = stated.filter(
      ({ statement: { text, lead, heading }, ...figure }) =>
        restates(claimed, figure, `${heading} ${lead} ${text}`) && keepsBound(sentence, claimed, text, figure),
    );
    return { claimed, sources };
  });
  return claims.every(({ claimed, sources }) => {
    if (sources.length) {
      const rivals: Mention[] = stated.filter(
        ({ unit, value }) => unit === sources[0]?.unit && value !== claimed.value,
      );
      const marks = (text: string): number[] =>
        figuresIn(text)
          .filter(({ unit }) => unit === sources[0]?.unit)
          .map(({ at }) => at);
      return !isMisplaced(sentence, claimed.at, sources, rivals, marks);
    }
    if (inContext.some((figure) => figure.value === claimed.value && figure.unit === claimed.unit)) return true;
    const isAskers = figuresIn(question).some((figure) => restates(claimed, figure, question));
    const statesRule = claims.some((other) => other.sources.some(({ unit }) => unit === claimed.unit));
    return isAskers && mayRepeat(claimed, sentence, statements, statesRule);
  });
}
