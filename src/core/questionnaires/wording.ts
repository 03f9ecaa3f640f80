// How the rows of a questionnaire are worded.
import { termsOf } from '../english/words.ts';

const NUMBERING = /^\s*(?:\(?(?:[a-z]|[ivx]{1,4}|\d{1,3})[.)]|Q?\d{1,3}(?:\.\d{1,3})+[.):]?|Q\d{1,3}[.):]?)\s+/i;
const OPENS_QUESTION =
  /^(?:is|are|was|were|do|does|did|can|could|will|would|has|have|what|which|who|when|where|why|how)\s/i;
const OPENS_REQUEST =
  /^(?:please|describe|explain|provide|list|specify|detail|outline|confirm|indicate|state|attach|upload|if)\b/i;
const CONDITION =
  /^if (?:(?:the answer is |you answered )?["“']?(?:yes|no)["”']?(?: to (?:the )?(?:above|[\w.-]*\d[\w.]*))?|so|not|applicable|any)(?:\s*[,:;–—-]\s*|\s+(?=please|describe|explain|provide|list|specify|attach|how|what|wh[oe]))/i;
const ATTACHMENT =
  /^(?:please |kindly )?(?:attach|upload|enclose|(?:provide|share|submit|include|send)(?: us)?(?: with)? (?:an? |the |any )?(?:supporting |relevant )?(?:cop(?:y|ies)|evidence|link|screenshots?|documentation))\b/i;
const ELABORATION = /^(?:please |kindly |briefly )*(?:describe|explain|provide|list|specify|detail|elaborate|give)\b/i;
const ASIDE = /\s*[([](?:y(?:es)?\s*\/\s*no?\b|if (?:yes|no|so|not)\b|please\b)[^()[\]]*[)\]]/gi;
const TRAILING_REQUEST =
  /[,;]? (?:and,? |[-–—] )?(?=if (?:yes|so|no|not),? (?:please|describe|explain|provide|attach)\b)/i;
const SENTENCE_END = /(?<=[?!]|(?<!\b(?:e\.g|i\.e|etc|vs))\.)\s+/i;
const SECOND_QUESTION = /^((?:is|are|do|does) (?:(?!\b(?:that|which|who)\b).)+?),? and (is|are|does|do) (?=\S+ \S)/i;
const EMPTY_TERMS = new Set(
  termsOf(
    'kindly briefly describe explain provide list specify detail elaborate give more further additional information comments below above not reason process',
  ),
);

export const readsAsQuestion = (text: string): boolean =>
  text.includes('?') || OPENS_QUESTION.test(text.replace(NUMBERING, ''));

export const asksOrRequests = (text: string): boolean =>
  readsAsQuestion(text) || OPENS_REQUEST.test(text.replace(NUMBERING, ''));

const hasSubject = (sentence: string): boolean => termsOf(sentence).some((term) => !EMPTY_TERMS.has(term));

export interface Asked {
  /** Empty when the row asks nothing of its own. */
  question: string;
  /** It opens with "If yes", and so carries on from the row above. */
  isFollowUp: boolean;
}

/** What a row asks of the policies, without its number and its instructions on how to reply. */
export function askedBy(row: string): Asked {
  const text = row.replace(NUMBERING, '').replace(ASIDE, '').replace(/\s+/g, ' ').trim();
  const kept: string[] = [];
  for (const sentence of text.split(SENTENCE_END).flatMap((whole) => whole.split(TRAILING_REQUEST))) {
    const bare = sentence.replace(CONDITION, '');
    const isConditional = bare !== sentence;
    const isInstruction =
      ATTACHMENT.test(bare) ||
      /^y(?:es)?\s*(?:\/|or)\s*no?\W*$/i.test(bare) ||
      ((ELABORATION.test(bare) || /^why\b/i.test(bare)) && (!hasSubject(bare) || (isConditional && kept.length > 0)));
    if (!isInstruction) kept.push(bare.replace(SECOND_QUESTION, '$1? $2 '));
  }
  return { question: kept.join(' ').trim(), isFollowUp: CONDITION.test(text) };
}
