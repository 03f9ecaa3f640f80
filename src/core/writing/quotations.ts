// Finds the rule that a model's quotation was taken from.
import type { Line } from '../answers/types.ts';
import { wordsOf } from '../english/words.ts';
import type { NumberedExcerpt } from './numbered-excerpts.ts';
import type { Claim } from './sentences.ts';
import { ruleAround } from './whole-rule.ts';

/** Fewer words than this stand in too many clauses to say which was meant. */
const MIN_WORDS = 3;
/** Only the lines that share most words with a sentence are looked at. */
const MAX_CANDIDATES = 6;

export interface Original {
  passage: NumberedExcerpt;
  /** The line that was copied. */
  line: Line;
  /** That line, among those that it needs. */
  rule: Line[];
  /** Whether the quotation is one run of the rule's words. */
  isExact: boolean;
}

const holdsRun = (words: readonly string[], run: readonly string[]): boolean =>
  ` ${words.join(' ')} `.includes(` ${run.join(' ')} `);

/** An exact one is also sought in the passages that it does not cite, since a small model cites the first for everything. */
export function originalOf(claim: Claim, passages: readonly NumberedExcerpt[]): Original | undefined {
  const said = wordsOf(claim.text);
  if (said.length < MIN_WORDS) return undefined;
  const candidates = passages
    .flatMap((passage) =>
      passage.excerpt.lines.map((line) => {
        const own = wordsOf(line.plain);
        const fit = said.filter((word) => own.includes(word)).length + Number(holdsRun(own, said));
        return { passage, line, fit, isCited: claim.sources.includes(passage.number) };
      }),
    )
    .filter(({ fit, line }) => fit > 0 && line.kind !== 'heading')
    .sort((a, b) => b.fit - a.fit || Number(b.isCited) - Number(a.isCited))
    .slice(0, MAX_CANDIDATES)
    .map(({ passage, line, isCited }) => {
      const rule = ruleAround(line, passage.excerpt);
      const words = rule.flatMap(({ plain }) => wordsOf(plain));
      return { passage, line, rule, isCited, isExact: holdsRun(words, said) };
    });
  return candidates.find(({ isExact }) => isExact) ?? candidates.find(({ isCited }) => isCited);
}
