// Two sentences may read alike and still be about different cases: other people, places, periods or contracts.
import { wordsOf } from '../english/words.ts';
import { policyTitle } from '../versions/identity.ts';
import { areForDifferentReaders } from '../versions/readers.ts';
import { regionsInName, regionsInText } from '../english/regions.ts';
import type { Rule } from './rules.ts';

/** A rule with one of these is a special case of a rule without it. */
const NARROWING =
  /\b(?:contractor|consultant|intern|apprentice|volunteer|student|executive|director|admin(?=s?\b|istrator)|privileged|temporary|seasonal|part-time|probation|senior|junior|guest|domestic|international|overseas|primary|secondary|critical|severity|minor|major|short-term|long-term|emergency|unpaid)(?:istrator|ary)?(?=s?\b)/gi;

/** Two rules that each name one of a set, and not the same one, are about different things. */
const CONTRASTS: RegExp[][] = [
  [/\b(?:at least|minimum|no less than)\b/i, /\b(?:at most|maximum|up to|no more than|capped)\b/i],
  [/\b(?:before|in advance|ahead|prior)\b/i, /\b(?:after|following)\b/i],
  [
    /0 +or (?:more|longer)|\b(?:over|above|(?<!no )more than) +0/i,
    /0 +or (?:less|fewer)|\b(?:under|below|(?:less|fewer) than) +0/i,
  ],
  ['hour', 'da[yi]', 'night', 'week', 'month', 'quarter', '(?:year|annual)'].map(
    (period) => new RegExp(String.raw`(?:\b(?:a|per|each|every) |/ ?)(?:calendar )?${period}\b|\b${period}ly\b`, 'i'),
  ),
  [/\bhigh\b/i, /\b(?:medium|moderate)\b/i, /\blow\b/i],
];

/** Policies on different kinds of leave are often written from one template. */
const KINDS_OF_LEAVE = [
  /\bmaternity\b/i,
  /\bpaternity\b/i,
  /\bparental\b/i,
  /\badoption\b/i,
  /\b(?:bereavement|compassionate)\b/i,
  /\b(?:sick|sickness|medical)\b/i,
  /\b(?:holidays?|vacation|annual leave|pto)\b/i,
  /\bjury\b/i,
  /\bmilitary\b/i,
  /\bsabbatical\b/i,
];

const CONTRACT = /\b(?:agreement|terms|addendum|contract|licen[cs]e|offer letter)\b/i;

function caseOf({ document, wording, context }: Rule): string {
  const text = `${context} ${wording}`;
  const regions = [...regionsInText(text), ...regionsInName(wordsOf(document.file))];
  // A number that is no quantity names a year, a tier or a grade.
  const labels =
    text.match(
      /\b(?:(?:19|20)\d\d|FY ?\d\d|(?:tier|level|grade|band|priority|phase|option|plan) [A-Z\d]|[PS]\d)\b/gi,
    ) ?? [];
  return [...new Set([...regions, ...labels, ...(text.match(NARROWING) ?? [])].map((word) => word.toLowerCase()))]
    .sort()
    .join();
}

function contrast(set: readonly RegExp[], texts: [string, string]): boolean {
  const [own = [], other = []] = texts.map((text) => set.filter((one) => one.test(text)));
  return own.length > 0 && other.length > 0 && !own.some((one) => other.includes(one));
}

export function areDifferentCases(a: Rule, b: Rule): boolean {
  const areLookAlikes =
    policyTitle(a.document) === policyTitle(b.document) && areForDifferentReaders(a.document, b.document);
  const areContracts = CONTRACT.test(a.document.title) && CONTRACT.test(b.document.title);
  return (
    areLookAlikes ||
    areContracts ||
    caseOf(a) !== caseOf(b) ||
    CONTRASTS.some((set) => contrast(set, [a.wording, b.wording])) ||
    contrast(KINDS_OF_LEAVE, [`${a.context} ${a.wording}`, `${b.context} ${b.wording}`])
  );
}
