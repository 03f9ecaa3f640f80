// What each part of a sentence does: allow, require, forbid, deny.
import { topicOf } from './statements.ts';

export type Force = 'forbids' | 'denies' | 'waives' | 'requires' | 'advises' | 'allows' | 'states';

export interface Stance {
  text: string;
  topic: string[];
  force: Force;
  /** An "if" or "unless" part: it says when the rest holds. */
  isCondition: boolean;
}

const JOINT =
  /[;()]|(?<=^(?:if|when|unless|since|because|although|while|as|once)\b[^,]*),|,? (?=(?:but|however|although|though|whereas|while|because|since|so|if|when|unless|except|even|which|who|whose)\b)|,? (?:and|or) (?=(?:\w+ ){0,3}?(?:is|are|do|does|must|may|can|will|should|needs?|not|never)\b)|, (?=(?:not|never|and you)\b)/;
const NEGATION = /\b(?:not|no|never|nor|neither|none|nobody|nothing)\b/;
const BAN =
  /\b(?:prohibit\w*|forbid\w*|ban(?:s|ned)?|barred|disallowed|unacceptable|excluded|avoid|refrain|violation|against (?:the |company )?(?:policy|rules))\b/;
const NEED =
  /\b(?:needs?|needed|requires?|required|requirement|necessary|mandatory|compulsory|obliged|obligated|obligation|expected)\b/;
const PERMISSION = /\b(?:may|can|might|could|allow\w*|permit\w*|entitled|able|ok|okay|fine|acceptable|welcome)\b/;
const ADVICE = /\b(?:encourag\w+|recommend\w*|suggest\w*|advis\w+|ideally|prefer\w*)\b/;

export const isNegative = (force: Force): boolean => force === 'forbids' || force === 'denies' || force === 'waives';

function forceOf(text: string): Force {
  const isNegated = NEGATION.test(text) || /^(?:unless|except)\b/.test(text);
  if (BAN.test(text)) return isNegated ? 'allows' : 'forbids';
  if (/\b(?:optional|voluntary|exempt)\b/.test(text)) return isNegated ? 'requires' : 'waives';
  if (isNegated) {
    if (NEED.test(text) || /\bnot must\b/.test(text)) return 'waives';
    return PERMISSION.test(text) || /\b(?:must|should)\b|^(?:do not|never)\b/.test(text) ? 'forbids' : 'denies';
  }
  if (NEED.test(text) || /\bmust\b/.test(text)) return 'requires';
  if (ADVICE.test(text)) return 'advises';
  return PERMISSION.test(text) ? 'allows' : 'states';
}

/** `lead` is the lead-in of a list item, whose force the item takes on. */
export function stancesIn(text: string, lead = ''): Stance[] {
  const parts = text
    .split(JOINT)
    .map((part) => part.trim())
    .filter(Boolean);
  const inherited = forceOf(
    lead.split(JOINT).findLast((part) => !/^(?:if|when|unless|except|who|which)\b/.test(part)) ?? '',
  );
  return parts.flatMap((part, at): Stance[] => {
    const isCondition = /^(?:if|when|unless|except|even|since|because|once|who|whose|as)\b/.test(part);
    const own = forceOf(part);
    const force = at === 0 && own === 'states' ? inherited : own;
    const topic = topicOf(part);
    // "You are not eligible" and "but it is not required" are about whatever came before.
    const about = topic.length || own === 'states' ? topic : topicOf(parts.slice(0, at).join(' '));
    return about.length || own !== 'states' ? [{ text: part, topic: about, force, isCondition }] : [];
  });
}
