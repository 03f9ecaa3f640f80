import { termsOf } from '../../english/words.ts';
import { agrees, placedIn, type Placed } from './agreement.ts';
import { figuresIn } from './figures.ts';
import { isOutOfBounds } from './limits.ts';
import { isNegative, stancesIn } from './stance.ts';
import { sharedWith, topicOf, type Statement } from './statements.ts';

/** A part that fits nearly as well as the best may be the one that was meant. */
const NEAR_TIE = 0.8;
/** Words of no topic break ties, but for those that are themselves being checked. */
const OTHER_WORD_WEIGHT = 0.15;
const STANCE_WORDS = /\b(?:not?|never|must|may|need\w*|requir\w+|allow\w*|permit\w*)\b/g;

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
    const hasDeniedWord = ({ text, topic }: Placed): boolean => {
      const [denied = ''] = termsOf(text.replace(/^.*?\b(?:not|never|neither)\b|^.*/, ''));
      const isOnlyDenied = parts.every((part) => isNegative(part.force) || !termsOf(part.text).includes(denied));
      return isOnlyDenied && termsOf(claimed.text).includes(denied) && sharedWith(claimed.topic, topic).length > 0;
    };
    const touched = denials.filter((part) => fresh.some((term) => part.topic.includes(term)) || hasDeniedWord(part));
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
    const isSpared = ({ force, whole }: Placed): boolean =>
      force === 'waives' ||
      (force === 'allows' && sharedWith(topicOf(/\bwithout\b(.*)/.exec(whole)?.[1] ?? ''), claimed.topic).length > 0);
    const isWaived = found.some(isSpared) && !found.some(({ force }) => force === 'requires');
    if (claimed.force === 'requires' && isWaived && !/\bonly\b/.test(sentence)) return false;
    // In "done on paid time, and never at home", the subject of the denial stands in the part before it.
    const isDenied = ({ whole, force, topic }: Placed): boolean =>
      isNegative(force) &&
      found.some((other) => other.whole === whole) &&
      2 * sharedWith(topic, claimed.topic).length >= topic.length;
    return [...found, ...(isNegative(claimed.force) ? parts.filter(isDenied) : [])].some((stated) =>
      agrees(claimed, stated),
    );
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
