import { isOutOfBounds } from './figure-check.ts';
import { figuresIn } from './figures.ts';
import { isNegative, stancesIn, type Stance } from './stance.ts';
import { sharedWith, topicOf, type Statement } from './statements.ts';

interface Stated extends Stance {
  statement: Statement;
}

/** "Not without approval" and "not more than five" say the same as "with approval" and "five at most". */
const PROVISO =
  /\b(?:without|unless|until|except|before|outside|beyond|exceed\w*|over|above|under|after|(?:more|less|fewer|longer) than)\b/g;
const RESTRICTION =
  /\b(?:only|must|needs?|requires?|required|at most|at least|within|limit\w*|maximum|minimum|expires?|if|with|after|once|before)\b/;
const CERTAINTY = /\b(?:will|always|must)\b/;
/** A part that fits nearly as well as the best may be the one that was meant. */
const NEAR_TIE = 0.8;

const provisosOf = (text: string): string[] => text.match(PROVISO) ?? [];

/** Whether a negative with a proviso and a positive with a restriction are two ways to put one rule. */
function areTwoSides(negative: string, positive: string): boolean {
  const own = provisosOf(negative).filter((proviso) => !provisosOf(positive).includes(proviso));
  return own.length > 0 && RESTRICTION.test(positive);
}

function agrees(claimed: Stance, sentence: string, stated: Stated): boolean {
  const { text, lead } = stated.statement;
  const [ours, theirs] = [claimed.force, stated.force];
  if (isNegative(ours) !== isNegative(theirs)) {
    if (ours === 'waives')
      return (
        /\b(?:without|only)\b/.test(text) ||
        theirs === 'advises' ||
        (areTwoSides(claimed.text, text) && /\d/.test(claimed.text))
      );
    if (theirs === 'waives')
      return (
        /\b(?:without|only)\b/.test(sentence) ||
        (ours === 'allows' && !/\d/.test(claimed.text) && /\bchoose|want|wish/.test(sentence))
      );
    if (claimed.isCondition && stated.isCondition)
      return (
        stancesIn(sentence).some(({ force, isCondition }) => !isCondition && isNegative(force)) !==
        stancesIn(text, lead).some(({ force, isCondition }) => !isCondition && isNegative(force))
      );
    return isNegative(ours) ? areTwoSides(sentence, text) : areTwoSides(text, sentence);
  }
  if (isNegative(ours))
    return (ours === 'waives') === (theirs === 'waives') || ours === 'denies' || theirs === 'denies';
  const hasWithout = (wording: string): boolean => /\bwithout\b/.test(wording);
  if (hasWithout(claimed.text) && !hasWithout(text) && !/\b(?:not|no)\b/.test(text)) return false;
  if (claimed.isCondition || stated.isCondition) return true;
  if (ours === 'requires')
    return theirs !== 'advises' && (theirs !== 'allows' || RESTRICTION.test(text.replace(/at most/g, '')));
  if (theirs === 'requires')
    return (
      ours !== 'advises' &&
      (ours !== 'allows' || /\b(?:only|if|with|after|once|when|must|needs?|at most)\b/.test(sentence))
    );
  return !(
    ours === 'states' &&
    CERTAINTY.test(claimed.text) &&
    /\b(?:may|might|could|can) (?:\w+ )?(?:lead|result|face|be (?:subject|dismissed|disciplined))/.test(stated.text)
  );
}

/** The parts of the passage that a part of the sentence is most about. A term counts for less the more parts hold it. */
function counterparts(claimed: Stance, parts: readonly Stated[]): Stated[] {
  const weightOf = (term: string): number => 1 / parts.filter(({ topic }) => sharedWith([term], topic).length).length;
  const fits = parts.map(({ topic }) =>
    sharedWith(claimed.topic, topic).reduce((sum, term) => sum + weightOf(term), 0),
  );
  const best = Math.max(...fits);
  return best ? parts.filter((_, at) => (fits[at] ?? 0) >= NEAR_TIE * best) : [];
}

/** Whether a sentence allows, requires and forbids what the passage does. */
export function stanceHolds(sentence: string, statements: readonly Statement[], question: string): boolean {
  const parts = statements.flatMap((statement) =>
    stancesIn(statement.text, statement.lead).map((stance) => ({ ...stance, statement })),
  );
  const failsCondition = figuresIn(question).some((figure) => isOutOfBounds(figure, statements));
  const asked = topicOf(question);
  return stancesIn(sentence).every((claimed) => {
    // The asker's case can be refused where the rule itself only says who qualifies.
    if (failsCondition && isNegative(claimed.force) && claimed.force !== 'waives') return true;
    const found = counterparts(claimed.topic.length ? claimed : { ...claimed, topic: asked }, parts);
    if (!found.length)
      return !isNegative(claimed.force) || claimed.isCondition || parts.some(({ force }) => isNegative(force));
    if (
      /\bnot (?:eligible|qualify)\b/.test(claimed.text) &&
      found.some(({ statement }) => /\bonly\b/.test(statement.text))
    )
      return true;
    return found.some((stated) => agrees(claimed, sentence, stated));
  });
}

/** Whether an opening "Yes" or "No" goes with the rest of the sentence, and with the asker's own figures. */
export function verdictHolds(
  verdict: string,
  sentence: string,
  statements: readonly Statement[],
  question: string,
): boolean {
  const [main] = stancesIn(sentence).filter(({ isCondition }) => !isCondition);
  const asking = stancesIn(question).findLast(({ isCondition }) => !isCondition);
  if (!main || !asking) return false;
  const isOverLimit = figuresIn(question).some((figure) => isOutOfBounds(figure, statements));
  if (verdict === 'no')
    return (
      isNegative(main.force) ||
      isOverLimit ||
      !(
        main.force === asking.force &&
        sharedWith(asking.topic, main.topic).length === asking.topic.length &&
        !/\bonly\b/.test(sentence)
      )
    );
  if (isNegative(asking.force)) return true;
  const asksLeave = asking.force === 'allows';
  if (isOverLimit && asking.force !== 'requires') return false;
  return !isNegative(main.force) || (asksLeave && main.force === 'waives');
}
