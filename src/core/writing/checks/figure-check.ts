import { figuresIn, kindOf, restates, type Figure } from './figures.ts';
import { isOutOfBounds, letsIn } from './limits.ts';
import { isMisplaced } from './placement.ts';
import { isCase, nearestTo, type Statement } from './statements.ts';

type Stated = Figure & { statement: Statement };

const NEGATION = /\b(?:not|no|never|unless|nothing)\b/;

/** Turning "over" into "under" is faithful only if a "not" comes or goes with it. */
function keepsBound(sentence: string, claimed: Figure, stated: Stated): boolean {
  if (!claimed.bound || !stated.bound || claimed.bound === stated.bound) return true;
  const { text } = stated.statement;
  const leadUpTo = (whole: string, { at }: Figure): string => whole.slice(0, at).replace(/.*[;,]/, '');
  return (
    NEGATION.test(sentence) !== NEGATION.test(text) ||
    NEGATION.test(leadUpTo(sentence, claimed)) !== NEGATION.test(leadUpTo(text, stated))
  );
}

/** The asker's figure may be repeated, but not passed off as the policy's, nor allowed past its limit. */
function mayRepeat(
  claimed: Figure,
  sentence: string,
  statements: readonly Statement[],
  stated: readonly Stated[],
): boolean {
  if (NEGATION.test(sentence)) return true;
  if (claimed.bound || isOutOfBounds(claimed, statements)) return false;
  if (nearestTo(sentence, statements).every((statement) => isCase(statement) && letsIn(statement, claimed) === false))
    return false;
  return (
    !stated.some(({ unit }) => unit === claimed.unit) ||
    statements.some((statement) => letsIn(statement, claimed) !== undefined)
  );
}

/** Whether a figure was taken from another row than the one whose range holds the asker's own figure. */
function isFromAnotherCase(sources: readonly Stated[], rivals: readonly Stated[], askers: readonly Figure[]): boolean {
  return askers.some(
    (figure) =>
      sources.every(({ statement, unit }) => unit !== figure.unit && letsIn(statement, figure) === false) &&
      rivals.some(({ statement }) => letsIn(statement, figure)),
  );
}

/** Whether a figure stands in a heading or lead-in, or as the "a" of "a year". A section's number is no amount. */
function isImplied(claimed: Figure, sentence: string, statements: readonly Statement[]): boolean {
  const namesSection = /\b(?:section|clause|paragraph) $/.test(sentence.slice(0, claimed.at));
  return statements.some(({ heading, lead, text }) => {
    const above = figuresIn(`${namesSection ? heading : heading.replace(/(?<=> )[\d.]+ /g, '')}; ${lead}`);
    const isArticle =
      claimed.value === 1 && claimed.unit && new RegExp(`(?<!\\d[a-z ]{0,25})\\ban? ${claimed.unit}\\b`).test(text);
    return isArticle || above.some(({ value, unit }) => value === claimed.value && unit === claimed.unit);
  });
}

/**
 * Whether every figure of a sentence stands in the passage, with its unit, its limit and its subject, or in the question.
 * Units are read as written; the subject, from the sentence as `restated` in the passage's words.
 */
export function figuresHold(
  sentence: string,
  restated: string,
  statements: readonly Statement[],
  question: string,
): boolean {
  const stated = statements.flatMap((statement) =>
    figuresIn(statement.text).map((figure) => ({ ...figure, statement })),
  );
  const claims = figuresIn(sentence).map((claimed) => ({
    claimed,
    sources: stated.filter((figure) => {
      const { heading, lead, text } = figure.statement;
      return restates(claimed, figure, `${heading} ${lead} ${text}`) && keepsBound(sentence, claimed, figure);
    }),
  }));
  const askers = claims.filter(({ sources }) => !sources.length).map(({ claimed }) => claimed);
  return claims.every(({ claimed, sources }, index) => {
    if (sources.length) {
      const isAlike = (figure: Figure): boolean => kindOf(figure) === kindOf(claimed);
      const isMentioned = (figure: Stated): boolean => claims.some((other) => other.sources.includes(figure));
      const rivals = stated.filter(
        (figure) =>
          isAlike(figure) &&
          !sources.includes(figure) &&
          ((claimed.unit && figure.unit === claimed.unit) || !isMentioned(figure)),
      );
      const nearest = nearestTo(restated, statements);
      const hasLimit = ({ bound, statement }: Stated): boolean =>
        bound === claimed.bound && nearest.includes(statement);
      if (
        claimed.bound &&
        sources.every(({ bound, statement }) => !bound && !nearest.includes(statement)) &&
        rivals.some(hasLimit)
      )
        return false;
      const marksIn = (text: string): number[] =>
        figuresIn(text).flatMap((figure) => (figure.unit === claimed.unit ? [figure.at] : []));
      const at = figuresIn(restated)[index]?.at ?? 0;
      return !isFromAnotherCase(sources, rivals, askers) && !isMisplaced(restated, at, sources, rivals, marksIn);
    }
    if (isImplied(claimed, sentence, statements)) return true;
    if (!figuresIn(question).some((figure) => restates(claimed, figure, question))) return false;
    const statesRule = claims.some((other) => other.sources.some((source) => source.unit === claimed.unit));
    return statesRule || mayRepeat(claimed, sentence, statements, stated);
  });
}
