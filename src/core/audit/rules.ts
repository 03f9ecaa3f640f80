import { joinHeadings } from '../documents/heading-path.ts';
import type { Clause, Document } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import { quantitiesIn } from '../english/quantities.ts';
import { dimensionOf, type Amount } from '../english/units.ts';
import { withoutNumbering } from '../versions/statements.ts';
import { isHistory } from './snippets.ts';

/** A quantity of a rule. The `unit` of a plain count is the stem of the thing counted. */
export interface RuleAmount extends Amount {
  /** What it measures: a currency, `percent`, `time`, `past time`, or the thing counted. */
  dimension: string;
  written: string;
}

/** A sentence or row that states a quantity. */
export interface Rule {
  document: Document;
  clause: Clause;
  quantities: RuleAmount[];
  /** Its words, with `0` for each quantity. */
  wording: string;
  /** The terms that say what it is about. */
  terms: Set<string>;
  /** Its title, headings and lead-in. */
  context: string;
  contextTerms: Set<string>;
}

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

function amountsIn(text: string): RuleAmount[] {
  return quantitiesIn(text).flatMap(({ start, end, value, counted, ...quantity }) => {
    const unit = quantity.unit || termsOf(counted)[0];
    // A number before a sentence's first word numbers it, or marks a footnote.
    if (unit === 'am' || unit === 'pm') return [];
    if (!unit || (start === 0 && /^\d[\d.]* \p{Lu}\p{Ll}+ \p{Ll}/u.test(text))) return [];
    const looksBack = LOOKS_BACK.test(text.slice(Math.max(0, start - 12), start));
    const dimension = `${looksBack ? 'past ' : ''}${dimensionOf(unit)}`;
    return [{ value, unit, dimension, written: text.slice(start, end) }];
  });
}

export function subjectTerms(text: string): string[] {
  const regular = text.replace(ADDRESS, ' ').replace(/[a-z]+/g, (word) => PLAIN_VERBS.get(word) ?? word);
  return termsOf(regular).filter((term) => !WORDS_OF_ANY_RULE.has(term) && !/^\d/.test(term));
}

function readRules(document: Document): Rule[] {
  const { title, sections, clauses } = document;
  return clauses.flatMap((clause) => {
    const { plain, kind, cells, section, lead = -1 } = clause;
    if (kind === 'code' || kind === 'header' || ABOUT_ITSELF.test(plain)) return [];
    const quantities = amountsIn(plain);
    if (!quantities.length) return [];
    const headings = (sections[section]?.headings ?? []).map(withoutNumbering);
    if (headings.some(isHistory)) return [];
    const context = joinHeadings([withoutNumbering(title), ...headings, clauses[lead]?.plain ?? '']);
    if (ILLUSTRATES.test(`${context} ${plain}`) || ABOUT_ITSELF.test(headings.at(-1) ?? '')) return [];
    // A row is about its first cell, not that column's name.
    const own = cells?.[0] ? plain.slice(Math.max(0, plain.indexOf(cells[0]))) : withoutNumbering(plain);
    const wording = quantities.reduce((rest, { written }) => rest.replace(written, ' 0 '), own);
    const terms = new Set(subjectTerms(own));
    return [{ document, clause, quantities, wording, terms, context, contextTerms: new Set(subjectTerms(context)) }];
  });
}

const known = new WeakMap<Document, Rule[]>();

export function rulesOf(document: Document): Rule[] {
  const rules = known.get(document) ?? readRules(document);
  known.set(document, rules);
  return rules;
}
