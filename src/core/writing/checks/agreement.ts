// Whether one part of a sentence takes the same stance as one part of a passage.
import { termsOf } from '../../english/words.ts';
import { isNegative, stancesIn, type Stance } from './stance.ts';
import { sharedWith, topicOf } from './statements.ts';

/** A stance, with the whole sentence or clause that it is a part of. */
export interface Placed extends Stance {
  whole: string;
  /** Whether the main part of `whole` is negative. */
  isInNegative: boolean;
}

/** "Not without approval" and "not more than five" say the same as "with approval" and "five at most". */
const PROVISO =
  /\b(?:without|unless|until|except|before|outside|beyond|exceed|above|under|after|over(?= \d)|(?:more|less|fewer|longer|other) than)/g;
const RESTRICTION =
  /\b(?:only|must|needs?|requires?|required|at most|at least|within|limit\w*|maximum|minimum|expires?|if|when|with|after|once|before)\b/;
/** "Borrowing is suspended" says the same as "you cannot borrow". */
const STOPPAGE = /(?<=\b(?:is|are|be) )(?:suspended|deferred|postponed|withheld|forfeited|waived)\b/;
const POSSIBLE_OUTCOME = /\b(?:may|might|could|can) (?:\w+ )?(?:lead|result|face|be \w+ed|be subject)\b/;

export function placedIn(whole: string, lead?: string): Placed[] {
  const stances = stancesIn(whole, lead);
  const isInNegative = stances.some(({ force, isCondition }) => !isCondition && isNegative(force));
  return stances.map((stance) => ({ ...stance, whole, isInNegative }));
}

/** Whether the positive has a word that says the "not" by itself: "unpaid", "without a fee", "suspended". */
function impliesDenial(negative: Placed, positive: Placed): boolean {
  const denied = /\bnot (?:be |been )?(\w+)/.exec(negative.text)?.[1]?.replace(/^pay$/, 'paid');
  if (denied && new RegExp(`\\b(?:un|non|in)${denied}\\b`).test(positive.text)) return true;
  const stoppage = STOPPAGE.exec(positive.text)?.[0];
  if (stoppage && !negative.whole.includes(stoppage.slice(0, -2))) return true;
  const lacking = topicOf(/\bwithout ((?:\w+ ?){1,2})/.exec(positive.text)?.[1] ?? '');
  const isDenied = (term: string): boolean =>
    new RegExp(`\\b(?:not|no) (?:\\w+ )?${term.slice(0, 5)}`).test(negative.text);
  return !/\bwithout\b/.test(negative.whole) && lacking.some(isDenied);
}

/** Whether the positive leaves the reader as free as the negative, which waives something, does. */
function leavesFree(negative: Placed, positive: Placed): boolean {
  const isListedUnderWaiver = positive.force === 'states' && !/\b(?:not|no)\b/.test(negative.whole);
  return (
    isListedUnderWaiver ||
    positive.force === 'advises' ||
    /\b(?:without|only|you (?:choose|want|wish))\b/.test(positive.whole)
  );
}

/** Whether a negative and a positive are two ways to put one rule. */
function areTwoSides(negative: Placed, positive: Placed): boolean {
  if (impliesDenial(negative, positive)) return true;
  if (/\buntil\b/.test(negative.whole) && /\bbefore\b/.test(positive.text) && positive.force === 'allows') return false;
  if (negative.isCondition && positive.isCondition) return negative.isInNegative !== positive.isInNegative;
  // A plain condition of a negative sentence, met again inside a negative that is not split in the same way.
  if (positive.isCondition && positive.isInNegative && positive.force === 'states') return true;
  if (/\b(?:unless|except)\b/.test(positive.whole) && /\b(?:if|when)\b/.test(negative.whole)) return true;
  if (negative.force === 'waives' && leavesFree(negative, positive)) return true;
  const hasProviso = (negative.whole.match(PROVISO) ?? []).some((proviso) => !positive.whole.includes(proviso));
  // "If it is not approved, it is not paid" turns "it is paid if approved" around.
  const isTurnedAround =
    !negative.isCondition &&
    /\bif\b[^,]*\bnot\b/.test(negative.whole) &&
    negative.whole.split(/\bnot\b/).length > 2 &&
    !/\bnot\b/.test(positive.whole);
  return (hasProviso || isTurnedAround) && RESTRICTION.test(positive.whole);
}

/** Whether both say "must" or "may" of the same deed. */
function areOfOneDeed(a: Stance, b: Stance): boolean {
  const deedOf = ({ text }: Stance): string[] =>
    termsOf(
      /\b(?:must|may|can|will|should|(?:needs?|required|allowed|permitted|encouraged|expected) to)(?: also| only| be)* (\w+)/.exec(
        text,
      )?.[1] ?? '',
    );
  const [ours, theirs] = [deedOf(a), [...deedOf(b), ...termsOf(/(?<=\bbe .*) and (\w+ed)\b/.exec(b.text)?.[1] ?? '')]];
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

export function agrees(claimed: Placed, stated: Placed): boolean {
  const [ours, theirs] = [claimed.force, stated.force];
  if (claimed.isCondition && ours === 'states' && !stated.isCondition) return true;
  const lacking = /\bwithout (?:an? |any )?(\w+)/.exec(stated.text)?.[1];
  if (lacking && !stated.isInNegative && new RegExp(`\\bwith (?:an? )?${lacking}`).test(claimed.text)) return false;
  if (isNegative(ours) !== isNegative(theirs))
    return isNegative(ours) ? areTwoSides(claimed, stated) : areTwoSides(stated, claimed);
  if (isNegative(ours))
    return (ours === 'waives') === (theirs === 'waives') || ours === 'denies' || theirs === 'denies';
  const [oursWithout, theirsWithout] = [claimed, stated].map(({ whole }) =>
    /\b(?:without|not|no|un[a-z]{4,}ed)\b/.test(whole),
  );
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
