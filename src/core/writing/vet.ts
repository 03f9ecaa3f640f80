// What becomes of one sentence of a reply, taken by itself.
import type { Excerpt } from '../answers/types.ts';
import { countWords } from '../documents/plain-text.ts';
import type { Embedder } from '../models/types.ts';
import { checkClaim } from './checks/check.ts';
import { staysClose } from './checks/closeness-check.ts';
import type { Flaw } from './checks/flaws.ts';
import { givesVerdict, verdictOf } from './checks/verdict.ts';
import { originalOf, type Original } from './quotations.ts';
import type { Brief } from './prompt.ts';
import type { Claim } from './sentences.ts';
import { scopeOf, sentenceAround, sentencesOf } from './whole-rule.ts';

/** A question, or a lead-in without its list. */
const LEADS_ON = /[:?]\W*$/;
/** A word or two, or a label or a table's row that was copied with no verb. */
const FRAGMENT = /^\S+(?: \S+)?$|^(?!.*\b(?:is|are|be|has|have|must|may|can|will|should|you|we)\b)(?:\S+ ){0,3}\S+: /i;
/** A condition with no rule after it, or a sentence that stops at the word that would bring in its rest. */
const UNFINISHED =
  /^(?:if|unless) (?!.*\b(?:then|will|must|may|can|should|please)\b|.*['’]ll\b)[^,]*$|\b(?:because|and|or|including|such as|following)\W*$/i;
/** What it speaks of may be in an earlier paragraph, which a quote does not bring along. */
const LOOKS_FAR_BACK = /^(?:however|but|otherwise|instead),? (?:this|that|these|those|it|they)\b/i;
/** A yes or no is the boldest thing that prose says, so the quotes must be this likely to answer. */
const VERDICT_CONFIDENCE = 0.8;
/** A longer rule, like a table, is better read in the quote, with its layout. */
const MAX_RULE_WORDS = 130;
const MAX_LABEL_WORDS = 5;

export interface Vetted extends Claim {
  /** Why it is withheld, if it is. */
  flaw?: Flaw;
  /** Set when it has the policy's own words, and so has lost no condition. */
  original?: Original;
}

export function citedBy({ sources }: Claim, { passages }: Brief): Excerpt[] {
  return sources.flatMap((source) => passages.find(({ number }) => number === source)?.excerpt ?? []);
}

const isFragment = (text: string): boolean => [FRAGMENT, LEADS_ON, UNFINISHED].some((kind) => kind.test(text));

/** A policy's own "Surcharge: $45 a month, waived after the course" needs no verb, but "Owner: Finance" is no sentence. */
function standsAlone({ line, rule }: Original): boolean {
  const text = rule.map(({ plain }) => plain).join(' ');
  const words = countWords(text);
  const isLabel = words <= MAX_LABEL_WORDS && FRAGMENT.test(text);
  const isAdrift = LOOKS_FAR_BACK.test(line.plain) && !rule.some(({ clause = -2 }) => clause + 1 === line.clause);
  const isLaidOut = words > MAX_RULE_WORDS || rule.some(({ cells }) => cells);
  return !isLaidOut && !isLabel && !isAdrift && !LEADS_ON.test(text) && !UNFINISHED.test(text);
}

async function untruthIn(claim: Claim, brief: Brief, embedder: Embedder): Promise<Flaw | undefined> {
  const [cited, { question, turns }] = [citedBy(claim, brief), brief];
  const flaw = await checkClaim(claim.text, cited, { question, earlier: turns.at(-1)?.question }, embedder);
  return flaw ?? (staysClose(claim.text, cited, question) ? undefined : 'unsupported');
}

/**
 * The sentences that stand for one of the model's. One in its own words stands for itself. A quotation gives way to the
 * whole of its rule, since a model that copies often stops before the condition.
 */
export async function vet(
  claim: Claim,
  before: readonly Vetted[],
  brief: Brief,
  embedder: Embedder,
): Promise<Vetted[]> {
  const withheld = (flaw: Flaw): Vetted[] => [{ ...claim, flaw }];
  if (!claim.sources.length || citedBy(claim, brief).length < claim.sources.length) return withheld('citation');
  const { verdict, rule: text } = verdictOf(claim.text);
  const isVerdictGiven = (rule: string, cited: Excerpt[]): boolean =>
    verdict !== undefined &&
    brief.confidence >= VERDICT_CONFIDENCE &&
    givesVerdict(verdict, rule, cited, brief.question);

  const original = claim.isQuotation ? originalOf({ ...claim, text }, brief.passages) : undefined;
  if (!original) {
    const flaw = isFragment(text) ? 'fragment' : await untruthIn(claim, brief, embedder);
    if (flaw) return withheld(flaw);
    return [{ ...claim, text: isVerdictGiven(text, citedBy(claim, brief)) ? claim.text : text }];
  }

  const flaw = original.isExact ? undefined : await untruthIn({ ...claim, text }, brief, embedder);
  if (flaw) return withheld(flaw);
  const { line, rule, passage } = original;
  if (before.some((earlier) => earlier.original?.rule.includes(line))) return [];
  if (!standsAlone(original)) return withheld('fragment');
  const isScopeSaid = before.findLast(({ flaw }) => !flaw)?.original?.passage === passage;
  const opening = [
    !before.length && isVerdictGiven(sentenceAround(line, rule), [passage.excerpt]) ? `${verdict}. ` : '',
    isScopeSaid ? '' : `Under ${scopeOf(rule, passage.excerpt)}: `,
  ].join('');
  return sentencesOf(rule, passage, brief.quoted).map((sentence, at) => ({
    ...sentence,
    text: `${at ? '' : opening}${sentence.text}`,
    original,
  }));
}
