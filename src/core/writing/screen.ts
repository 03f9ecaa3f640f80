// Decides which of a reply's sentences are shown.
import type { Excerpt } from '../answers/types.ts';
import type { Embedder } from '../models/types.ts';
import { checkClaim } from './checks/check.ts';
import { staysClose } from './checks/closeness-check.ts';
import { keepsConditions } from './checks/condition-check.ts';
import type { Flaw } from './checks/flaws.ts';
import { withoutLooseVerdict } from './checks/verdict.ts';
import type { NumberedExcerpt } from './numbered-excerpts.ts';
import type { Claim } from './sentences.ts';

/** A word or two, a lead-in without its list, or a label or a table's row that was copied with no verb. */
const FRAGMENT =
  /^\S+(?: \S+)?$|:\W*$|^(?!.*\b(?:is|are|be|has|have|must|may|can|will|should|you|we)\b)(?:\S+ ){0,3}\S+: /i;
/** A condition with no rule after it, or a sentence that stops at the word that would bring in its rest. */
const UNFINISHED =
  /^(?:if|unless) (?!.*\b(?:then|will|must|may|can|should|please)\b|.*['’]ll\b)[^,]*$|\b(?:because|and|or|including|such as|following)\W*$/i;
const LEANS_BACK = /^(?:it|they|this|that|these|those|however|but|otherwise|then|if so|if not|in that case)\b/i;

export interface Screened extends Claim {
  /** Why it is withheld, if it is. */
  flaw?: Flaw;
}

export interface Grounds {
  passages: readonly NumberedExcerpt[];
  question: string;
  /** The question before it in the thread. */
  earlier?: string;
}

function citedBy({ sources }: Claim, { passages }: Grounds): Excerpt[] {
  return sources.flatMap((source) => passages.find(({ number }) => number === source)?.excerpt ?? []);
}

async function checked(claim: Claim, grounds: Grounds, embedder: Embedder): Promise<Screened> {
  const cited = citedBy(claim, grounds);
  if (!cited.length || cited.length < claim.sources.length) return { ...claim, flaw: 'citation' };
  const isFragment = FRAGMENT.test(claim.text) || UNFINISHED.test(claim.text);
  const flaw = isFragment ? 'fragment' : await checkClaim(claim.text, cited, grounds, embedder);
  if (flaw) return { ...claim, flaw };
  if (!staysClose(claim.text, cited, grounds.question)) return { ...claim, flaw: 'unsupported' };
  return { ...claim, text: withoutLooseVerdict(claim.text, cited, grounds.question) };
}

/** Withholds the first sentence that the others leave incomplete, and then any that is incomplete without that one. */
function withoutIncomplete(claims: readonly Screened[], grounds: Grounds): readonly Screened[] {
  const prose = claims.flatMap(({ text, flaw }) => (flaw ? [] : [text])).join(' ');
  for (const [at, claim] of claims.entries()) {
    if (claim.flaw) continue;
    const withheld = (flaw: Flaw): readonly Screened[] =>
      withoutIncomplete(claims.with(at, { ...claim, flaw }), grounds);
    if (claims[at - 1]?.flaw && LEANS_BACK.test(claim.text)) return withheld('fragment');
    if (!keepsConditions(claim.text, prose, citedBy(claim, grounds), grounds.question)) return withheld('condition');
  }
  return claims;
}

/** Each distinct sentence with its fate, in order. One that lacks a condition waits, since a later one may give it. */
export async function* screen(
  claims: AsyncIterable<Claim>,
  limit: number,
  grounds: Grounds,
  embedder: Embedder,
): AsyncGenerator<Screened> {
  const seen: string[] = [];
  const all: Screened[] = [];
  let given = 0;
  for await (const claim of claims) {
    // Small models repeat themselves.
    if (!seen.includes(claim.text)) all.push(await checked(claim, grounds, embedder));
    const fates = withoutIncomplete(all, grounds);
    if (!fates.some(({ flaw }) => flaw === 'condition')) {
      yield* fates.slice(given);
      given = fates.length;
    }
    if (seen.push(claim.text) === limit) break;
  }
  yield* withoutIncomplete(all, grounds).slice(given);
}
