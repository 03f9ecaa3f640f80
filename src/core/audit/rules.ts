import type { Clause, Document } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import { figuresIn, type Figure } from '../versions/figures.ts';
import { withoutNumbering } from '../versions/statements.ts';
import { isHistory } from './passages.ts';

export interface Quantity {
  /** What it measures: a currency's sign, `%`, `time`, `past time`, or the thing counted. */
  dimension: string;
  /** Each value that it may fairly be given as: a month is 30 or 31 days. */
  values: number[];
  written: string;
}

/** A sentence or row that states a quantity. */
export interface Rule {
  document: Document;
  clause: Clause;
  quantities: Quantity[];
  /** Its words, with `0` for each quantity. */
  wording: string;
  /** The terms that say what it is about. */
  terms: Set<string>;
  /** Its title, headings and lead-in. */
  context: string;
  contextTerms: Set<string>;
}

const HOURS = new Map(
  Object.entries({ minute: [1 / 60], hour: [1], day: [24], week: [168], month: [672, 720, 730, 744], year: [8760] }),
);
/** What follows a number: up to two words such as "working", then the thing counted. */
const UNIT =
  /^\+?[ -](?:(?!(?:an?|per|each|every|of|or|and|to|in|for|the|on|by) )[\p{L}-]+ ){0,2}?(minute|hour|day|week|month|year|(?!business)\p{L}{3,}s)\b/iu;
/** "The past 12 months" is what is measured, not how long something lasts. */
const LOOKS_BACK = /\b(?:past|the last|previous|preceding|trailing) $/i;
const ILLUSTRATES = /\b(?:for example|for instance|e\.g|example|suppose|imagine|say)\b/i;

/** "This policy is reviewed every two years" is another rule in each document that says it. */
const ABOUT_ITSELF =
  /\b(?:this|these) (?:\w+ )?(?:policy|agreement|terms|document|procedure|standard|plan|program|programme|process|page)\b/i;
const WORDS_OF_ANY_RULE = new Set(
  termsOf(`above after all allowed also always before below cannot company each employee entitled every however least less
  maximum may minimum more most must need no not only over per required shall staff under until up within hour day week month
  year minute business working calendar percent annual yearly monthly weekly daily long later usd eur gbp local equivalent currency`),
);

const ADDRESS = /\b[\w.-]{1,64}@[\w.-]+|https?:\S+/g;
/** Forms and synonyms that a stemmer does not know. */
const PLAIN_VERBS = new Map(
  Object.entries({
    kept: 'keep',
    retain: 'keep',
    retained: 'keep',
    paid: 'pay',
    made: 'make',
    given: 'give',
    taken: 'take',
    held: 'hold',
    sent: 'send',
    spent: 'spend',
  }),
);

function quantityOf(text: string, { start, end, value, sign }: Figure): Quantity[] {
  if (sign) return [{ dimension: sign, values: [value], written: text.slice(start, end) }];
  // A number before a sentence's first word numbers it, or marks a footnote.
  if (start === 0 && /^\d[\d.]* \p{Lu}\p{Ll}+ \p{Ll}/u.test(text)) return [];
  const [phrase = '', word = ''] = UNIT.exec(text.slice(end, end + 60)) ?? [];
  const [unit] = termsOf(word);
  const hours = HOURS.get(word.toLowerCase().replace(/s$/, ''));
  const written = text.slice(start, end) + phrase;
  const dimension = LOOKS_BACK.test(text.slice(Math.max(0, start - 12), start)) ? 'past time' : 'time';
  if (hours) return [{ dimension, values: hours.map((length) => length * value), written }];
  const isCount = unit && /^[a-z]+s$/.test(word) && value < 1900;
  return isCount ? [{ dimension: unit, values: [value], written }] : [];
}

export function subjectTerms(text: string): string[] {
  const regular = text.replace(ADDRESS, ' ').replace(/[a-z]+/g, (word) => PLAIN_VERBS.get(word) ?? word);
  return termsOf(regular).filter((term) => !WORDS_OF_ANY_RULE.has(term) && !/^\d/.test(term));
}

export function rulesOf(document: Document): Rule[] {
  const { title, sections, clauses } = document;
  return clauses.flatMap((clause) => {
    const { plain, kind, cells, section, lead = -1 } = clause;
    if (kind === 'code' || kind === 'header' || ABOUT_ITSELF.test(plain)) return [];
    const quantities = figuresIn(plain).flatMap((figure) => quantityOf(plain, figure));
    if (!quantities.length) return [];
    const headings = (sections[section]?.headings ?? []).map(withoutNumbering);
    if (headings.some(isHistory)) return [];
    const context = [withoutNumbering(title), ...headings, clauses[lead]?.plain ?? ''].join(' > ');
    if (ILLUSTRATES.test(`${context} ${plain}`) || ABOUT_ITSELF.test(headings.at(-1) ?? '')) return [];
    // A row is about its first cell, not that column's name.
    const own = cells?.[0] ? plain.slice(Math.max(0, plain.indexOf(cells[0]))) : withoutNumbering(plain);
    const wording = quantities.reduce((rest, { written }) => rest.replace(written, ' 0 '), own);
    const terms = new Set(subjectTerms(own));
    return [{ document, clause, quantities, wording, terms, context, contextTerms: new Set(subjectTerms(context)) }];
  });
}
