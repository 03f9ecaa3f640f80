// What each part of a sentence does: allow, require, forbid, deny.
import { topicOf } from './statements.ts';

export type Force = 'forbids' | 'denies' | 'waives' | 'requires' | 'advises' | 'allows' | 'states';

export interface Stance {
  text: string;
  topic: string[];
  force: Force;
  /** An "if", "unless" or "who" part: it says when the rest holds. */
  isCondition: boolean;
}

const VERB = '(?:is|are|do|does|has|have|must|may|can|will|should|needs?|not|never)';
const JOINT = new RegExp(
  [
    '[;(]',
    String.raw`,? (?=(?:but|however|although|though|whereas|while|because|since|so|if|when|where|unless|except|even|which|who|whose)\b)`,
    String.raw`(?<!\b(?:if|when|unless)) (?=that (?:\w+ )?${VERB} not\b)`,
    String.raw`, (?=(?:not|never|nor|as (?:you|it|they|an?|the))\b)`,
  ].join('|'),
);
const END_OF_CONDITION = /(?<=^(?:if|when|where|unless|since|because|although|while|as|once)\b[^,]*),/;
const NEXT_VERB = new RegExp(String.raw`,? (?:and|or) (?=(?:\w+ ){0,3}?${VERB}\b)`, 'g');
const HAS_VERB = new RegExp(String.raw`\b(?:${VERB}|you|we)\b`);
const CONDITION = /^(?:if|when|where|while|unless|except|even|since|because|once|who|whose|that|as)\b/;
const EXCEPTION = /^(?:unless|except)\b/;

const NEGATION = /\b(?:not|no(?!-)|never|nor|neither|none|nobody|nothing)\b/;
const BAN =
  /\b(?:prohibit\w*|forbid\w*|ban(?:s|ned)?|barred|blocked|disallowed|unacceptable|excluded|avoid|refrain|against (?:the |company )?(?:policy|rules))\b/;
const NEED =
  /\b(?:needs?|needed|requires?|required|requirement|necessary|mandatory|compulsory|obliged|obligated|obligation|expected)\b/;
const PERMISSION =
  /\b(?:may|can|might|could|allow(?:s|ed)?|permit(?:s|ted)|entitled|able|ok|okay|fine|acceptable|welcome)\b/;
const ADVICE = /\b(?:encourag\w+|recommend(?:s|ed)?|suggest(?:s|ed)?|advis(?:e|ed|able)|ideally|preferabl[ey])\b/;

export const isNegative = (force: Force): boolean => force === 'forbids' || force === 'denies' || force === 'waives';

function forceOf(text: string): Force {
  const isNegated = NEGATION.test(text);
  if (BAN.test(text)) return isNegated && !/\bno\b/.test(text) ? 'allows' : 'forbids';
  if (/\b(?:(?:is|are) voluntary|exempt)\b/.test(text)) return isNegated ? 'requires' : 'waives';
  if (isNegated) {
    if (/\b(?:must|may|can|should) (?:not|never)\b/.test(text)) return 'forbids';
    if (NEED.test(text) || /\bnot must\b/.test(text)) return 'waives';
    return PERMISSION.test(text) || /\b(?:must|should)\b|^(?:do not|never)\b/.test(text) ? 'forbids' : 'denies';
  }
  if (ADVICE.test(text)) return 'advises';
  const [must, may] = [text.search(new RegExp(`${NEED.source}|\\bmust\\b`)), text.search(PERMISSION)];
  if (must >= 0 && (may < 0 || must < may)) return 'requires';
  return may >= 0 ? 'allows' : 'states';
}

/** "Rent and heating are not paid" is one part; "it is paid and does not count" is two. */
function splitAtVerbs(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { 0: joint, index } of text.matchAll(NEXT_VERB)) {
    const [left, right] = [text.slice(start, index), text.slice(index + joint.length)];
    const isOwnClause =
      HAS_VERB.test(left) || new RegExp(`^${VERB}\\b`).test(right) || (joint.startsWith(',') && !left.includes(','));
    if (!isOwnClause) continue;
    parts.push(left);
    start = index + joint.length;
  }
  return [...parts, text.slice(start)];
}

function partsOf(text: string): string[] {
  const asides = text.match(/\([^()]*/g) ?? [];
  const main = text.replace(/ ?\([^()]*\)?/g, '').replace(/^(?:however|but|also),? /, '');
  return [main, ...asides]
    .flatMap((piece) => piece.split(JOINT))
    .flatMap((piece) => piece.split(END_OF_CONDITION))
    .flatMap(splitAtVerbs)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** `lead` is the lead-in of a list item, whose force the item takes on. */
export function stancesIn(text: string, lead = ''): Stance[] {
  const parts = partsOf(text);
  const inherited = forceOf(partsOf(lead).findLast((part) => !CONDITION.test(part)) ?? '');
  const forces = parts.map((part, at) => (at === 0 && forceOf(part) === 'states' ? inherited : forceOf(part)));
  return parts.flatMap((part, at): Stance[] => {
    let force = forces[at] ?? 'states';
    // An exception does the opposite of the rule that it is an exception to.
    const rule = forces[at ? at - 1 : 1] ?? 'states';
    if (EXCEPTION.test(part)) force = isNegative(rule) === isNegative(force) ? 'denies' : 'allows';
    // "But it is not required" is about whatever came before.
    const topic = topicOf(part).length || force === 'states' ? topicOf(part) : topicOf(parts.slice(0, at).join(' '));
    return topic.length || force !== 'states' ? [{ text: part, topic, force, isCondition: CONDITION.test(part) }] : [];
  });
}
