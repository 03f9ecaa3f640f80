import { termsOf } from '../../language/words.ts';
import { contrasts, isGlue, parties } from './lexicon.ts';
import { isMisplaced, type Mention } from './placement.ts';
import type { Statement } from './statements.ts';
import { plainWording } from './wording.ts';

const ADDRESS = /[\w.+-]+@[\w.-]*\w|\b(?:[a-z\d-]{2,}\.)+[a-z]{2,}\b(?:\/[\w/.#?=&-]*\w)?|[#@][\w-]{2,}/gi;
/** Capitals that do not open a sentence, and abbreviations wherever they stand. */
const NAME = /(?<=[\p{L}\d,;)] )\p{Lu}[\p{L}\d]*|\b\p{Lu}{2,}\b/gu;

/** The stems of a text's names. */
export function namesIn(text: string): string[] {
  return (text.match(NAME) ?? []).flatMap((name) => termsOf(plainWording(name))).filter((term) => !isGlue(term));
}

/** Whether a sentence's names and addresses all stand in `known`: the passage and the question, as written. */
export function namesHold(sentence: string, known: string): boolean {
  const addresses = (text: string): string[] => text.toLowerCase().match(ADDRESS) ?? [];
  const initials = (known.match(/\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+/gu) ?? []).map((name) =>
    name.replace(/\P{Lu}/gu, ''),
  );
  const terms = termsOf(plainWording(`${known} ${initials.join(' ')}`));
  return (
    addresses(sentence).every((address) => addresses(known).includes(address)) &&
    namesIn(sentence).every((name) => terms.includes(name))
  );
}

function placesOf(terms: readonly string[], text: string): number[] {
  return [...text.matchAll(/\p{L}+/gu)]
    .filter(([word]) => terms.includes(termsOf(word)[0] ?? ''))
    .map(({ index }) => index);
}

/** Whether a sentence uses one of some meanings where the passage has another. */
function swaps(
  meanings: readonly string[][],
  sentence: string,
  statements: readonly Statement[],
  isExcused: (terms: string[]) => boolean,
): boolean {
  const mentionsOf = (terms: readonly string[]): Mention[] =>
    statements.flatMap((statement) => placesOf(terms, statement.text).map((at) => ({ statement, at })));
  const isInContext = (terms: string[]): boolean =>
    statements.some(({ heading, lead }) => placesOf(terms, `${heading} ${lead}`).length);
  return meanings.some((terms) =>
    placesOf(terms, sentence).some((at) => {
      const sources = mentionsOf(terms);
      const others = meanings.filter((other) => other !== terms);
      if (!sources.length) return !isInContext(terms) && !isExcused(terms);
      return isMisplaced(sentence, at, sources, mentionsOf(others.flat()), (text) => placesOf(meanings.flat(), text));
    }),
  );
}

/** Whether everyone who decides or must be told is the one that the passage names. */
export function partiesHold(sentence: string, statements: readonly Statement[], question: string): boolean {
  const namesNobody = !statements.some(({ text }) => placesOf(parties.flat(), text).length);
  const isAskers = (terms: string[]): boolean =>
    placesOf(terms, question).length > 0 && (namesNobody || /\bnot\b/.test(sentence));
  return !swaps(parties, sentence, statements, isAskers);
}

/** Whether no word was swapped for its opposite: "before" for "after", "unpaid" for "paid", one weekday for another. */
export function contrastsHold(sentence: string, statements: readonly Statement[]): boolean {
  const passage = statements.map(({ text, heading }) => `${heading} ${text}`).join(' ');
  return !contrasts.some((meanings) => {
    const lacksNoRival = (terms: string[]): boolean =>
      meanings.every(
        (other) => other === terms || !placesOf(other, passage).length || placesOf(other, sentence).length > 0,
      );
    return swaps(meanings, sentence, statements, lacksNoRival);
  });
}
