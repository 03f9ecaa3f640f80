import { termsOf } from '../../english/words.ts';
import { isGlue, partyKinds } from './lexicon.ts';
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

/** "CFO", for a text that has "Chief Financial Officer". */
export function initialsIn(text: string): string {
  const titles = text.match(/\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+/gu) ?? [];
  return titles.map((title) => title.replace(/^The |\P{Lu}/gu, '')).join(' ');
}

/** Whether a sentence's names and addresses all stand in `known`: the passage and the question, as written. */
export function namesHold(sentence: string, known: string): boolean {
  const addresses = (text: string): string[] => text.toLowerCase().match(ADDRESS) ?? [];
  const terms = termsOf(plainWording(`${known} ${initialsIn(known)}`));
  return (
    addresses(sentence).every((address) => addresses(known).includes(address)) &&
    namesIn(sentence).every((name) => terms.includes(name))
  );
}

function positionsOf(terms: readonly string[], text: string): number[] {
  return [...text.matchAll(/\p{L}+/gu)]
    .filter(([word]) => terms.includes(termsOf(word)[0] ?? ''))
    .map(({ index }) => index);
}

function holdsAmong(
  parties: readonly string[][],
  sentence: string,
  statements: readonly Statement[],
  question: string,
): boolean {
  const mentionsOf = (terms: readonly string[]): Mention[] =>
    statements.flatMap((statement) => positionsOf(terms, statement.text).map((at) => ({ statement, at })));
  const context = statements.map(({ heading, lead }) => `${heading} ${lead}`).join(' ');
  const mayBeAskers = /\bnot\b/.test(sentence) || !mentionsOf(parties.flat()).length;
  return parties.every((terms) =>
    positionsOf(terms, sentence).every((at) => {
      const sources = mentionsOf(terms);
      if (positionsOf(terms, context).length) return true;
      if (!sources.length) return mayBeAskers && positionsOf(terms, question).length > 0;
      const rivals = mentionsOf(parties.filter((other) => other !== terms).flat()).filter(
        ({ statement }) => !sources.some((source) => source.statement === statement),
      );
      return !isMisplaced(sentence, at, sources, rivals, (text) => positionsOf(parties.flat(), text));
    }),
  );
}

/** Whether everyone who decides, is told or is bound is the one that the passage names for that. */
export function partiesHold(sentence: string, statements: readonly Statement[], question: string): boolean {
  return partyKinds.every((parties) => holdsAmong(parties, sentence, statements, question));
}
