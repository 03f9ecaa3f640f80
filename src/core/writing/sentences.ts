import { splitSentences } from '../documents/sentences.ts';
import type { ReplyText } from './chat.ts';

/** One sentence of a model's reply, apart from the numbers that it cites. */
export interface Claim {
  text: string;
  sources: number[];
  /** The model gave it as the policy's own words. */
  isQuotation?: boolean;
}

const CITATION = /[[【]\^?(?:(?:passages?|sources?) )?(\d{1,4}(?:(?:, ?| and |[-–])\d{1,4}){0,9})[\]】]/gi;
const VERDICT_ALONE = /^(?:yes|no)\W*$/i;

/** A stretch in quotation marks that opens a sentence and is cited. An inner mark has no citation after it. */
const QUOTATION = /(?<=^|^(?:yes|no)[.,] |\]\.? )["“]([^[]+?)["”]\.? ?((?: ?\[\d+\])+)\.?/gi;
const OPEN_QUOTATION = /(?<=^|^(?:yes|no)[.,] |\]\.? )["“][^[\n]*$/im;

const sentencesIn = (text: string): string[] =>
  splitSentences(text, { start: 0, end: text.length }).map(({ start, end }) => text.slice(start, end));

/** Each sentence of a quotation takes the citation that follows it. */
function unquoted(_: string, quotation: string, citations: string): string {
  return sentencesIn(quotation)
    .map((sentence) => `${sentence.replace(/\.$/, '')} ${citations.trim()}.`)
    .join(' ');
}

function tidy(line: string): string {
  return line
    .replace(/[\p{Cc}\p{Cf}]|\*\*|`/gu, (mark) => (mark === '\t' ? ' ' : ''))
    .replace(/^\s*(?:[-*•]|#+|\d{1,2}[.)])\s+/, '')
    .replace(CITATION, (_, numbers: string) => numbers.replace(/\D*(\d+)/g, '[$1]'));
}

/** Puts each citation before its sentence's full stop, and ends the line there. */
function brokenAtCitations(line: string): string {
  return line.replace(/([.!?]["”)]?)((?: *\[\d+\])+)\.?/g, '$2$1').replace(/(?<=\][.!?]) +(?=\S)/g, '\n');
}

function claimOf(sentence: string): Claim {
  const sources = [...sentence.matchAll(/\[(\d+)\]/g)].map(([, number]) => Number(number));
  const text = sentence
    .replace(/^Answer: /, '')
    .replace(/^(?:Passage )?\[\d+\] (?=[a-z])/, 'The passage ')
    .replace(/^according to \[\d+\],|,? *\[\d+\]/gi, '')
    .replace(/\s+/g, ' ')
    .trim();
  return { text: text.charAt(0).toUpperCase() + text.slice(1), sources: [...new Set(sources)] };
}

function claimsIn(reply: string): Claim[] {
  return reply.split('\n').flatMap((written) => {
    const line = tidy(written);
    const plain = line.replace(QUOTATION, unquoted);
    return brokenAtCitations(plain)
      .split('\n')
      .flatMap(sentencesIn)
      .map((sentence) => ({ ...claimOf(sentence), isQuotation: plain !== line }))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  });
}

/** A bare "Yes." can only be checked together with the sentence that explains it. */
function joinVerdicts(claims: Claim[], isWhole: boolean): Claim[] {
  return claims.flatMap((claim, at) => {
    if (VERDICT_ALONE.test(claim.text)) return isWhole && at === claims.length - 1 ? [claim] : [];
    const before = claims[at - 1];
    if (!before || !VERDICT_ALONE.test(before.text)) return [claim];
    return [
      {
        ...claim,
        text: `${before.text.replace(/\W+$/, '')}. ${claim.text}`,
        sources: [...new Set([...before.sources, ...claim.sources])],
      },
    ];
  });
}

/** The sentences of an unfinished reply that nothing still to come can change. */
function settledClaims(reply: string): Claim[] {
  const written = reply.replace(/[[【][^\]】]{0,30}$/, '');
  const claims = claimsIn(written.replace(OPEN_QUOTATION, ''));
  const isLastWhole = OPEN_QUOTATION.test(written) || /\][.!?]\s*$|\n\s*$/.test(reply);
  return joinVerdicts(isLastWhole ? claims : claims.slice(0, -1), false);
}

/** Each sentence of a reply as soon as it is complete. One that was cut off is left out: its end may reverse it. */
export async function* claimsOf(replies: AsyncIterable<ReplyText>): AsyncGenerator<Claim> {
  let last: ReplyText = { text: '' };
  let given = 0;
  for await (last of replies) {
    const fresh = settledClaims(last.text).slice(given);
    given += fresh.length;
    yield* fresh;
  }
  const endsCleanly = /[.!?"”] ?\[\d+\]\s*$/.test(last.text);
  if (!last.isCut || endsCleanly) yield* joinVerdicts(claimsIn(last.text), true).slice(given);
}

export function withCitations({ text, sources }: Claim): string {
  const [end = ''] = /[.!]?$/.exec(text) ?? [];
  return `${text.slice(0, text.length - end.length)} ${sources.map((number) => `[${number}]`).join('')}${end || '.'}`;
}
