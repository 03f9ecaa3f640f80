import { termsOf } from '../../language/words.ts';
import { figuresIn } from './figures.ts';
import { isOutOfBounds } from './limits.ts';
import { isNegative, stancesIn, type Stance } from './stance.ts';
import { sharedWith, topicOf, type Statement } from './statements.ts';

/** A stance, with the whole sentence or clause that it is a part of. */
interface Placed extends Stance {
  whole: string;
  /** Whether the main part of `whole` is negative. */
  isInNegative: boolean;
}

/** "Not without approval" and "not more than five" say the same as "with approval" and "five at most". */
const PROVISO =
  /\b(?:without|unless|until|except|before|outside|beyond|exceed|above|under|after|over(?= \d)|(?:more|less|fewer|longer|other) than)/g;
const RESTRICTION =
  /\b(?:only|must|needs?|requires?|required|at most|at least|within|limit\w*|maximum|minimum|expires?|if|when|with|after|once|before)\b/;
const POSSIBLE_OUTCOME = /\b(?:may|might|could|can) (?:\w+ )?(?:lead|result|face|be \w+ed|be subject)\b/;
/** A part that fits nearly as well as the best may be the one that was meant. */
const NEAR_TIE = 0.8;
/** Words of no topic break ties, but for those that are themselves being checked. */
const OTHER_WORD_WEIGHT = 0.15;
const STANCE_WORDS = /\b(?:not?|never|must|may|need\w*|requir\w+|allow\w*|permit\w*)\b/g;

function placedIn(whole: string, lead?: string): Placed[] {
  const stances = stancesIn(whole, lead);
  const isInNegative = stances.some(({ force, isCondition }) => !isCondition && isNegative(force));
  return stances.map((stance) => ({ ...stance, whole, isInNegative }));
}

/** Whether a negative and a positive are two ways to put one rule. */
function areTwoSides(negative: Placed, positive: Placed): boolean {
  const denied = /\bnot (?:be |been )?(\w+)/.exec(negative.text)?.[1];
  if (denied && new RegExp(`\\b(?:un|non-?|in)${denied}\\b`).test(positive.text)) return true;
  if (negative.isCondition && positive.isCondition) return negative.isInNegative !== positive.isInNegative;
  // A plain condition of a negative sentence, met again inside a negative that is not split in the same way.
  if (positive.isCondition && positive.isInNegative && positive.force === 'states' && !negative.isCondition)
    return true;
  if (negative.force === 'waives' && positive.force === 'states' && !/\b(?:not|no)\b/.test(negative.whole)) return true;
  if (/\b(?:unless|except)\b/.test(positive.whole) && /\b(?:if|when)\b/.test(negative.whole)) return true;
  if (negative.force === 'waives' && /\b(?:without|only|you (?:choose|want|wish))\b/.test(positive.whole)) return true;
  if (negative.force === 'waives' && positive.force === 'advises') return true;
  const provisos = (negative.whole.match(PROVISO) ?? []).filter((proviso) => !positive.whole.includes(proviso));
  const hasOwnCondition =
    /\bif\b[^,]*\bnot\b/.test(negative.whole) && !/\bnot\b/.test(positive.whole) && negative.isInNegative;
  return (
    (provisos.length > 0 || (hasOwnCondition && !negative.isCondition && negative.whole.split(/\bnot\b/).length > 2)) &&
    RESTRICTION.test(positive.whole)
  );
}

/** Whether both say "must" or "may" of the same deed. */
function areOfOneDeed(a: Stance, b: Stance): boolean {
  const deedOf = ({ text }: Stance): string[] =>
    termsOf(
      /\b(?:must|may|can|will|should|(?:needs?|required|allowed|permitted|encouraged|expected) to)(?: also| only| be)* (\w+)/.exec(
        text,
      )?.[1] ?? '',
    );
  const [ours, theirs] = [deedOf(a), deedOf(b)];
  return ours.length && theirs.length
    ? sharedWith(ours, theirs).length > 0
    : sharedWith(b.topic, a.topic).length === b.topic.length;
}

/** Whether what is allowed "only" to some, or "only" on some terms, is allowed with no word of them. */
function dropsOnly(claimed: Placed, stated: Placed): boolean {
  const scope = topicOf(/\bonly\b(.*?)(?:\b(?:may|can|is|are)\b|[;.]|$)/.exec(stated.whole)?.[1] ?? '');
  const isAllowing = claimed.force === 'allows' && /\bonly\b/.test(stated.text);
  return isAllowing && scope.length > 0 && !sharedWith(scope, termsOf(claimed.whole)).length;
}

function agrees(claimed: Placed, stated: Placed): boolean {
  const [ours, theirs] = [claimed.force, stated.force];
  if (isNegative(ours) !== isNegative(theirs))
    return isNegative(ours) ? areTwoSides(claimed, stated) : areTwoSides(stated, claimed);
  if (isNegative(ours))
    return (ours === 'waives') === (theirs === 'waives') || ours === 'denies' || theirs === 'denies';
  const [oursWithout, theirsWithout] = [claimed, stated].map(({ whole }) => /\b(?:without|not|no)\b/.test(whole));
  if (/\bwithout\b/.test(claimed.text) && !theirsWithout) return false;
  if (/\bwithout\b/.test(stated.text) && !oursWithout && ours === 'requires' && theirs !== 'requires') return false;
  if (claimed.isCondition || stated.isCondition) return true;
  if (dropsOnly(claimed, stated)) return false;
  if (/\b(?:mandatory|compulsory)\b/.test(claimed.text) && theirs === 'states' && /\b(?:is|are)\b/.test(stated.text))
    return false;
  if (ours === 'requires' && theirs === 'advises') return false;
  if (ours === 'advises' && theirs === 'requires') return false;
  if (ours === 'requires' && theirs === 'allows')
    return /\bonly\b/.test(stated.whole) || !areOfOneDeed(claimed, stated);
  if (ours === 'allows' && theirs === 'requires')
    return /\bonly\b/.test(claimed.whole) || !areOfOneDeed(claimed, stated);
  return !(/\bwill\b/.test(claimed.text) && !/\bwill\b/.test(stated.text) && POSSIBLE_OUTCOME.test(stated.text));
}

/** The parts of the passage that a part of the sentence is most about. A term counts for less the more parts hold it. */
function counterparts(topic: readonly string[], text: string, parts: readonly Placed[]): Placed[] {
  const weightOf = (term: string): number => 1 / parts.filter((part) => sharedWith([term], part.topic).length).length;
  const others = termsOf(text.replace(STANCE_WORDS, '')).filter((term) => !topic.includes(term));
  const fits = parts.map((part) => {
    const fit = sharedWith(topic, part.topic).reduce((sum, term) => sum + weightOf(term), 0);
    return fit && fit + OTHER_WORD_WEIGHT * sharedWith(others, termsOf(part.text)).length;
  });
  const best = Math.max(...fits);
  return best ? parts.filter((_, at) => (fits[at] ?? 0) >= NEAR_TIE * best) : [];
}

/** Whether a sentence with no "not" in it speaks of something that the passage only ever rules out. */
function affirmsTheDenied(claims: readonly Placed[], parts: readonly Placed[], headings: string): boolean {
  if (claims.some(({ force, whole }) => isNegative(force) || /\b(?:without|instead|exclud\w+|un\w+ed)\b/.test(whole)))
    return false;
  const affirmed = [
    ...parts.filter(({ force }) => !isNegative(force)).flatMap(({ topic }) => topic),
    ...termsOf(headings),
  ];
  const denials = parts.filter(({ force, isCondition }) => isNegative(force) && !isCondition);
  return claims.some((claimed) => {
    const fresh = claimed.topic.filter((term) => !sharedWith([term], affirmed).length);
    const touched = denials.filter(({ topic }) => fresh.some((term) => topic.includes(term)));
    return !claimed.isCondition && touched.length > 0 && !touched.some((stated) => agrees(claimed, stated));
  });
}

/** Whether a sentence allows, requires and forbids what the passage does. */
export function stanceHolds(sentence: string, statements: readonly Statement[], question: string): boolean {
  const parts = statements.flatMap(({ text, lead }) => placedIn(text, lead));
  const claims = placedIn(sentence);
  const asked = topicOf(question);
  const failsLimit = figuresIn(question).some((figure) => isOutOfBounds(figure, statements));
  if (affirmsTheDenied(claims, parts, statements.map(({ heading }) => heading).join(' '))) return false;
  return claims.every((claimed) => {
    const found = counterparts(claimed.topic.length ? claimed.topic : asked, claimed.text, parts);
    if (claimed.force === 'forbids' || claimed.force === 'denies') {
      // The asker can be refused where the rule itself only says who qualifies.
      const own = claimed.topic.filter((term) => !sharedWith([term], asked).length);
      const isOfOthers = (whole: string): boolean =>
        /\bonly\b/.test(whole) && claimed.topic.some((term) => !sharedWith([term], termsOf(whole)).length);
      if ((failsLimit && own.length <= 1) || found.some(({ whole }) => isOfOthers(whole))) return true;
    }
    if (!found.length)
      return !isNegative(claimed.force) || claimed.isCondition || parts.some(({ force }) => isNegative(force));
    return found.some((stated) => agrees(claimed, stated));
  });
}

/** Whether an opening "Yes" or "No" goes with the rest of the sentence, and with the asker's own figures. */
export function verdictHolds(
  verdict: string,
  sentence: string,
  statements: readonly Statement[],
  question: string,
): boolean {
  const mains = stancesIn(sentence).filter(({ isCondition }) => !isCondition);
  const asking = stancesIn(question).findLast(({ isCondition }) => !isCondition);
  const [main = stancesIn(sentence)[0]] = mains;
  if (!main) return false;
  const isOverLimit = figuresIn(question).some((figure) => isOutOfBounds(figure, statements));
  if (verdict === 'no') {
    const restatesQuestion =
      main.force === asking?.force && sharedWith(asking.topic, main.topic).length === asking.topic.length;
    return (
      isOverLimit || !restatesQuestion || /\bonly\b/.test(sentence) || mains.some(({ force }) => isNegative(force))
    );
  }
  if (asking && isNegative(asking.force)) return true;
  if (isOverLimit && asking?.force !== 'requires') return false;
  return !isNegative(main.force) || (asking?.force === 'allows' && main.force === 'waives');
}
