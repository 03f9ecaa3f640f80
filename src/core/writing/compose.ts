// The step that writes: prompt the model, and let through each sentence that passes the checks.
import { citedExcerpts } from '../answers/text.ts';
import type { Answer, Prose } from '../answers/types.ts';
import { toFailure } from '../errors.ts';
import { impatiently, replyTo } from './chat.ts';
import { checkClaim } from './checks/check.ts';
import type { Flaw } from './checks/flaws.ts';
import { numberExcerpts, quoteWithin, type NumberedExcerpt } from './numbered-excerpts.ts';
import { isOn, type Writer, type WritingOptions } from './options.ts';
import { buildPrompt, estimateTokens, MAX_PROMPT_TOKENS, SENTENCES_A_PART, type Brief, type Prompt } from './prompt.ts';
import { unsurePositions, type Material } from './routing.ts';
import { claimsOf, withCitations, type Claim } from './sentences.ts';

/** A clear single fact needs little more than its quotes, and a short prompt is answered sooner. */
const SHORT_PATH_TOKENS = 900;

export type Written = Pick<Prose, 'sentences' | 'further' | 'withheld' | 'budget'>;

function briefOf({ answer, evidence, doubts }: Material, { turns = [] }: WritingOptions): Brief {
  const positions = answer.parts.flatMap(({ excerpts }, at) =>
    excerpts.length && !doubts.some(({ position }) => position === at) ? [at] : [],
  );
  const questions = answer.parts.map(({ question }) => question);
  return {
    question: answer.question,
    parts: questions.filter((_, at) => positions.includes(at)),
    unanswered: questions.filter((_, at) => !positions.includes(at)),
    passages: numberExcerpts(answer, positions, evidence),
    turns,
  };
}

function wantedTokens({ answer, evidence }: Material, options: WritingOptions): number {
  const isClearFact =
    evidence.length === 1 && evidence[0]?.shape === 'fact' && !unsurePositions(answer, options).length;
  if (!isClearFact || !isOn('short-path', options)) return MAX_PROMPT_TOKENS;
  const quotes = citedExcerpts(answer).flatMap(({ lines }) => lines.map(({ plain }) => plain));
  return SHORT_PATH_TOKENS + estimateTokens([answer.question, ...quotes].join(' '));
}

/** The excerpts that bear a sentence out, or the check that it fails. */
async function groundsOf(
  claim: Claim,
  { passages }: Prompt,
  { question }: Answer,
  { embedder }: Writer,
  options: WritingOptions,
): Promise<NumberedExcerpt[] | Flaw> {
  const asked = { question, earlier: options.turns?.at(-1)?.question };
  const check = (grounds: NumberedExcerpt[]): Promise<Flaw | undefined> => {
    const excerpts = grounds.map(({ excerpt }) => excerpt);
    return impatiently(checkClaim(claim.text, excerpts, asked, embedder), options);
  };
  const cited = claim.sources.flatMap((source) => passages.find(({ number }) => number === source) ?? []);
  if (!cited.length || cited.length < claim.sources.length) return 'citation';
  const flaw = await check(cited);
  if (flaw) return flaw;
  // Where the quote from a cited chunk is enough, the reader is sent to what is already on the screen.
  const narrowed = [...new Set(cited.map((passage) => quoteWithin(passage, passages) ?? passage))];
  return narrowed.every((passage) => cited.includes(passage)) || !(await check(narrowed)) ? narrowed : cited;
}

/** The reader's numbers for excerpts beyond the quotes carry on from those, in the order that they are first cited. */
function withSentence(written: Written, { text }: Claim, grounds: NumberedExcerpt[], answer: Answer): Written {
  const further = [...written.further];
  const sources = grounds.map(({ number, excerpt, isQuoted }) => {
    if (isQuoted) return number;
    const known = further.find((one) => one.excerpt === excerpt);
    if (known) return known.number;
    const next = citedExcerpts(answer).length + further.length + 1;
    further.push({ number: next, excerpt });
    return next;
  });
  const sentence = { text: withCitations({ text, sources }), sources };
  return { ...written, further, sentences: [...written.sentences, sentence] };
}

async function* stream(
  prompt: Prompt,
  maxSentences: number,
  answer: Answer,
  writer: Writer,
  options: WritingOptions,
): AsyncGenerator<Written> {
  let written: Written = { sentences: [], further: [], withheld: [], budget: prompt.budget };
  yield written;
  const seen: string[] = [];
  for await (const claim of claimsOf(replyTo(writer.model, prompt.request, options))) {
    // Small models repeat themselves.
    if (!seen.includes(claim.text)) {
      const grounds = await groundsOf(claim, prompt, answer, writer, options);
      written = Array.isArray(grounds)
        ? withSentence(written, claim, grounds, answer)
        : { ...written, withheld: [...written.withheld, grounds] };
      yield written;
    }
    if (seen.push(claim.text) === maxSentences) break;
  }
}

/** All that has been written so far, each time that it grows. It gives nothing if every part is doubted. */
export async function* compose(
  material: Material,
  windowTokens: number,
  writer: Writer,
  options: WritingOptions,
): AsyncGenerator<Written> {
  const brief = briefOf(material, options);
  if (!brief.parts.length) return;
  const streamOf = (prompt: Prompt): AsyncGenerator<Written> =>
    stream(prompt, SENTENCES_A_PART * brief.parts.length, material.answer, writer, options);
  const prompt = buildPrompt(brief, wantedTokens(material, options), windowTokens);
  let written: Written | undefined;
  try {
    for await (written of streamOf(prompt)) yield written;
  } catch (error) {
    // The window was smaller than was thought. Half as much may still fit.
    if (toFailure(error).code !== 'limit' || written?.sentences.length) throw error;
    yield* streamOf(buildPrompt(brief, Math.floor(prompt.budget.tokens / 2), windowTokens));
  }
}
