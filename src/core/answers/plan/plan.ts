import type { Document } from '../../documents/types.ts';
import { inKnownTerms } from '../../english/synonyms.ts';
import { termsOf, wordsOf } from '../../english/words.ts';
import type { Glossary } from '../../library/glossary.ts';
import type { Tokenize } from '../../models/types.ts';
import type { Pinned } from '../../pins/locate.ts';
import type { Inquiry, Place } from '../../ranking/types.ts';
import type { Stage } from '../options.ts';
import { leansOnContext, restatesSubject, threadSubject } from './follow-up.ts';
import { readMessage } from './parts.ts';
import { placesNamed, spellOutIds } from './places.ts';
import { correctSpelling, expandAbbreviations } from './rewording.ts';

/** What kind of answer is wanted: one clause, the steps or items of a list, or a topic's gist. */
export type Shape = 'fact' | 'list' | 'overview';

/** One thing that a message asks. Each is searched and graded alone. */
export interface Part extends Inquiry {
  /** In the asker's own words. */
  label: string;
  shape: Shape;
  /** The same words without their context, in case the topic has changed. Both are looked for. */
  alternative?: Inquiry;
  pinned?: Pinned;
}

export interface Plan {
  parts: Part[];
  /** Parts past the limit, which were not looked for. */
  skipped: string[];
}

export interface PlanInput {
  question: string;
  history: readonly string[];
  documents: readonly Document[];
  glossary: Glossary;
  tokenize: Tokenize;
  without: readonly Stage[];
}

const MAX_PARTS = 5;
/** A question with no more terms than this may have left its subject out, with or without a pronoun. */
const MAX_TERMS_WITHOUT_SUBJECT = 4;
const MAX_SEARCH_WORDS = 3;

const OVERVIEW =
  /^(?:what(?:'?s| is| are) (?:the |our |your |\w+'s )?(?:(?:[\w&/-]+ ){1,5}(?:policy|policies|rules|guidelines|process)\W*$|(?:policy|rules) (?:on|for|about|around|regarding) )|what does .{1,60} (?:say|cover)\W*$|(?:can you )?(?:tell me about|explain|summari[sz]e|describe|give me an overview)\b|(?:overview|summary) of|how (?:does|do) .{1,50} work\W*$|(?:[\w&/-]+ ){1,4}(?:policy|rules)\W*$)/i;
const LIST =
  /^(?:how (?:do|can|should) (?:i|we|you)|how to|list|name the|what (?:are|steps)|what(?:'?s| is) the (?:process|procedure)|which \w+s (?:are|do|does|can)|what \w+s (?:are|do|does|can)|walk me through)\b/i;
/** "How much leave?" has the terms of the heading "Leave", but asks for one fact. */
const ASKS_FOR_A_DETAIL =
  /\b(?:how (?:much|many|do|can)|when|who|where|why|which)\b|^(?:is|are|do|does|can|may|will|should|am)\b/i;

function shapeOf(ask: string, places: Place[]): Shape {
  if (/^(?:list|name) /i.test(ask)) return 'list';
  if (OVERVIEW.test(ask)) return 'overview';
  if (places.length) return /^what are\b/i.test(ask) ? 'list' : 'overview';
  return LIST.test(ask) ? 'list' : 'fact';
}

const mayLackSubject = (ask: string): boolean =>
  leansOnContext(ask) || termsOf(ask).length <= MAX_TERMS_WITHOUT_SUBJECT;

const joined = (...texts: string[]): string => texts.filter(Boolean).join(' ');

export function literalPart(text: string): Part {
  const query = { text, context: '' };
  return { label: text, query, isTopic: false, wordings: [text], shape: 'fact', places: [] };
}

export function planQuestion({ question, history, documents, glossary, tokenize, without }: PlanInput): Plan {
  if (without.includes('planning')) return { parts: [literalPart(question)], skipped: [] };
  const mayReword = !without.includes('rewording');
  const correct = (text: string): string =>
    mayReword
      ? spellOutIds(correctSpelling(inKnownTerms(text, glossary.workplaceTerms), glossary, tokenize), documents)
      : text;
  const expand = (text: string): string => (mayReword ? expandAbbreviations(text, glossary, tokenize) : text);

  const message = readMessage(question);
  const situation = expand(correct(message.situation));
  const thread = mayLackSubject(question) ? correct(threadSubject(history)) : '';
  const firstAsk = correct(message.asks[0] ?? '');

  const parts = message.asks.slice(0, MAX_PARTS).map((label, index): Part => {
    const ask = correct(label);
    const standsAlone = termsOf(ask).length > 1 && !leansOnContext(ask);
    const mayNamePlace = !situation && !ASKS_FOR_A_DETAIL.test(ask) && (standsAlone || (!thread && index === 0));
    const places = mayNamePlace ? placesNamed(ask, documents, glossary) : [];
    const followsFirst = index > 0 && !message.isComparison && mayLackSubject(ask);
    const context = places.length ? '' : joined(thread, followsFirst ? firstAsk : '');
    const text = joined(situation, expand(ask));
    const wordings = [joined(context, text), ...(standsAlone ? [context ? text : expand(ask)] : [])];
    const shape = shapeOf(ask, places);
    const isSearch = !situation && !ask.includes('?') && wordsOf(ask).length <= MAX_SEARCH_WORDS;
    const part: Part = {
      label,
      query: { text, context },
      isTopic: shape === 'overview' || isSearch,
      wordings: [...new Set(wordings)],
      shape: message.asks.length > 1 && shape === 'overview' ? 'fact' : shape,
      places,
    };
    const alternative = { ...part, query: { text, context: '' }, wordings: [text] };
    if (!context || !standsAlone) return part;
    // Read after a question on the premium, the premium's clause would seem to answer one on the deductible.
    return restatesSubject(ask, context) ? { ...alternative, wordings: part.wordings } : { ...part, alternative };
  });
  return { parts, skipped: message.asks.slice(MAX_PARTS) };
}
