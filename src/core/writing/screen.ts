// Decides which of a reply's sentences are shown, and when.
import { wordsOf } from '../english/words.ts';
import type { Embedder } from '../models/types.ts';
import { keepsConditions } from './checks/condition-check.ts';
import type { Flaw } from './checks/flaws.ts';
import { verdictOf } from './checks/verdict.ts';
import { SENTENCES_A_PART, type Brief } from './prompt.ts';
import type { Claim } from './sentences.ts';
import { citedBy, vet, type Vetted } from './vet.ts';

const LEANS_BACK = /^(?:it|they|this|that|these|those|however|but|otherwise|then|if so|if not|in that case)\b/i;

/** Withholds the first sentence that the others leave incomplete, and then any that is incomplete without that one. */
function withoutIncomplete(claims: readonly Vetted[], brief: Brief): readonly Vetted[] {
  const prose = claims.flatMap(({ text, flaw }) => (flaw ? [] : [text])).join(' ');
  for (const [at, claim] of claims.entries()) {
    if (claim.flaw || claim.original) continue;
    const withheld = (flaw: Flaw): readonly Vetted[] => withoutIncomplete(claims.with(at, { ...claim, flaw }), brief);
    if (claims[at - 1]?.flaw && LEANS_BACK.test(claim.text)) return withheld('fragment');
    if (!keepsConditions(claim.text, prose, citedBy(claim, brief), brief.question)) return withheld('condition');
  }
  return claims;
}

const wordingOf = ({ text }: Claim): string => wordsOf(verdictOf(text).rule).join(' ');

/** The first of a rule's sentences may stand under a scope that its repetition lacks. */
function repeats(one: Vetted, earlier: Vetted): boolean {
  return wordingOf(one) === wordingOf(earlier) || (!!one.original && earlier.text.endsWith(`: ${one.text}`));
}

/** Each distinct sentence with its fate, in order. One that lacks a condition waits, since a later one may give it. */
export async function* screen(claims: AsyncIterable<Claim>, brief: Brief, embedder: Embedder): AsyncGenerator<Vetted> {
  const all: Vetted[] = [];
  const fatesSoFar = (): readonly Vetted[] => withoutIncomplete(all, brief);
  // Small models repeat themselves, and two sentences may copy one rule.
  const isNew = (one: Vetted): boolean => !all.some((other) => repeats(one, other) && (one.flaw || !other.flaw));
  let [read, given] = [0, 0];
  for await (const claim of claims) {
    all.push(...(await vet(claim, all, brief, embedder)).filter(isNew));
    const fates = fatesSoFar();
    if (!fates.some(({ flaw }) => flaw === 'condition')) {
      yield* fates.slice(given);
      given = fates.length;
    }
    if (++read === SENTENCES_A_PART * brief.parts.length) break;
  }
  yield* fatesSoFar().slice(given);
}
