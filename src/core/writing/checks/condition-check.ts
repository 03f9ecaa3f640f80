import type { Excerpt } from '../../answers/types.ts';
import { makesException } from '../../english/exceptions.ts';
import { termsOf } from '../../english/words.ts';
import { sharedWith, statementsOf, topicOf, type Statement } from './statements.ts';
import { plainWording } from './wording.ts';

/** From a word that limits a rule to the end of its phrase. */
const LIMIT =
  /\b(?:(?<!even |as )(?:if|when)|unless|only|except|excluding|but|once|until|after|before|within|subject to|depending on|at (?:most|least)|where (?=possible|\w+ (?:is|are)\b)|who|(?:with|without|upon) (?=[^,;]{0,30}(?:approval|permission|consent|agreement|notice|receipt))|at (?=[^,;]{0,20}discretion))\b((?:[^,;:().]|\.\d)*)/g;
/** Whom a rule is for, if not everyone. */
const GROUP =
  /\b((?:fulltime|parttime|permanent|temporary|salaried|hourly|eligible|exempt|nonexempt|new|remote|senior|\w+-based))(?=(?:,? \w+)? (?:employees?|staff|workers?|hires?|team members?)\b)/g;
const HEDGE =
  /\b(?:occasional(?:ly)?|sometimes|usually|normally|generally|typically|ordinarily|rarely|in (?:general|moderation|most cases|some cases)|exceptional)\b/;
/** Where a clause passes on to a rule of its own. */
const NEXT_RULE = /; (?!however|but|otherwise)|, and (?=(?:\w+ ){1,3}(?:is|are|must|may|can|will)\b)/;
/** A second clause counts as a source if it alone accounts for so many of the sentence's terms. */
const MIN_OWN_TERMS = 2;

interface Rule {
  text: string;
  statement: Statement;
  /** Any exception that follows it. */
  exceptions: string[];
}

function rulesOf(excerpt: Excerpt): Rule[] {
  return statementsOf(excerpt).flatMap((statement, at, all) => {
    const next = all[at + 1]?.text ?? '';
    const exceptions = makesException(next) ? [next] : [];
    const texts = statement.kind === 'row' ? [statement.text] : statement.text.split(NEXT_RULE);
    return texts.map((text) => ({ text, statement, exceptions }));
  });
}

/** The fewest rules that account for a sentence's terms. */
function sourcesOf(terms: readonly string[], rules: readonly Rule[], minimum = 1): Rule[] {
  const shared = rules.map(({ text }) => sharedWith(terms, termsOf(text)));
  const most = Math.max(...shared.map(({ length }) => length));
  const at = shared.findIndex(({ length }) => length === most);
  const best = rules[at];
  if (!best || most < minimum) return [];
  const rest = terms.filter((term) => !shared[at]?.includes(term));
  return [best, ...sourcesOf(rest, rules, MIN_OWN_TERMS)];
}

/** Whether `text` has every number of a phrase, and most of its other terms. */
function mentions(text: string, phrase: string): boolean {
  const terms = topicOf(phrase).length ? topicOf(phrase) : termsOf(phrase);
  const kept = sharedWith(terms, termsOf(text));
  return terms.every((term) => !/^\d/.test(term) || kept.includes(term)) && 2 * kept.length >= terms.length;
}

/**
 * Whether `prose`, of which `sentence` is a part, keeps what limits the rules that the sentence restates.
 * The asker may have said which group or case is theirs.
 */
export function keepsConditions(sentence: string, prose: string, cited: readonly Excerpt[], question: string): boolean {
  const [said, asked] = [plainWording(prose), plainWording(question)];
  const sources = sourcesOf([...new Set(termsOf(plainWording(sentence)))], cited.flatMap(rulesOf));
  const namesCase = cited.every(({ label }) => !label || mentions(`${said} ${asked}`, plainWording(label)));
  return (
    namesCase &&
    sources.every(({ text, statement, exceptions }) => {
      const whole = `${statement.lead}; ${text}`;
      const phrasesOf = (pattern: RegExp): string[] => [...whole.matchAll(pattern)].map(([, phrase = '']) => phrase);
      return (
        [...phrasesOf(LIMIT), ...exceptions].every((phrase) => mentions(said, phrase)) &&
        phrasesOf(GROUP).every((group) => mentions(`${said} ${asked}`, group)) &&
        (!HEDGE.test(whole) || HEDGE.test(prose.toLowerCase()))
      );
    })
  );
}
