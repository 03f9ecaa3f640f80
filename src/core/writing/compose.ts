// The step that writes: prompt the model, and let through each sentence that passes the checks.
import { citedExcerpts } from '../answers/text.ts';
import type { Prose } from '../answers/types.ts';
import { toFailure } from '../errors.ts';
import { impatiently, replyTo } from './chat.ts';
import { checkClaim } from './checks/check.ts';
import { FLAWS, type Flaw } from './checks/flaws.ts';
import type { Draft } from './draft.ts';
import { passagesFor, quoteWithin, type Passage } from './passages.ts';
import { buildPrompt, estimateTokens, MAX_PROMPT_TOKENS, SENTENCES_A_PART, type Brief, type Prompt } from './prompt.ts';
import { isOn } from './routing.ts';
import { claimsOf, withCitations, type Claim } from './sentences.ts';

/** A clear single fact needs little more than its quotes, and a short prompt is answered sooner. */
const SHORT_PATH_TOKENS = 900;

function briefOf({ answer, evidence, doubted, options }: Draft): Brief {
  const isWritten = ({ question, excerpts }: (typeof answer.parts)[number]): boolean =>
    excerpts.length > 0 && !doubted.includes(question);
  const parts = answer.parts.filter(isWritten).map(({ question }) => question);
  return {
    question: answer.question,
    parts,
    unanswered: answer.parts.filter((part) => !isWritten(part)).map(({ question }) => question),
    passages: passagesFor(answer, parts, evidence),
    turns: options.turns ?? [],
  };
}

function wantedTokens(draft: Draft): number {
  const { evidence, looks, answer } = draft;
  const isSingleFact = evidence.length === 1 && evidence[0]?.shape === 'fact' && !looks.length;
  if (!isSingleFact || !isOn(draft, 'short-path')) return MAX_PROMPT_TOKENS;
  const quotes = citedExcerpts(answer).flatMap(({ lines }) => lines.map(({ plain }) => plain));
  return SHORT_PATH_TOKENS + estimateTokens([answer.question, ...quotes].join(' '));
}

/** The reader's number for a passage. Those beyond the quotes are numbered in the order that they are first cited. */
function shownNumber({ answer, prose }: Draft, { number, excerpt, isQuoted }: Passage): number {
  if (isQuoted) return number;
  const known = prose.further.find((further) => further.excerpt === excerpt);
  if (known) return known.number;
  const next = citedExcerpts(answer).length + prose.further.length + 1;
  prose.further = [...prose.further, { number: next, excerpt }];
  return next;
}

/** The passages that bear a sentence out, or the check that it fails. */
async function groundsOf(
  { answer, options, writer }: Draft,
  claim: Claim,
  { passages }: Prompt,
): Promise<Passage[] | Flaw> {
  const asked = { question: answer.question, earlier: options.turns?.at(-1)?.question };
  const check = (grounds: Passage[]): Promise<Flaw | undefined> =>
    impatiently(
      checkClaim(
        claim.text,
        grounds.map(({ excerpt }) => excerpt),
        asked,
        writer.embedder,
      ),
      options,
    );
  const cited = claim.sources.flatMap((source) => passages.find(({ number }) => number === source) ?? []);
  if (!cited.length || cited.length < claim.sources.length) return 'citation';
  const flaw = await check(cited);
  if (flaw) return flaw;
  // Where the quote from a cited chunk is enough, the reader is sent to what is already on the screen.
  const narrowed = [...new Set(cited.map((passage) => quoteWithin(passage, passages) ?? passage))];
  return narrowed.every((passage) => cited.includes(passage)) || !(await check(narrowed)) ? narrowed : cited;
}

async function admit(draft: Draft, claim: Claim, prompt: Prompt): Promise<void> {
  const { prose, options } = draft;
  const grounds = await groundsOf(draft, claim, prompt);
  if (typeof grounds === 'string') {
    prose.withheld = [...prose.withheld, grounds];
    return;
  }
  const sources = grounds.map((passage) => shownNumber(draft, passage));
  const text = withCitations({ text: claim.text, sources });
  prose.sentences = [...prose.sentences, { text, sources }];
  options.onEvent?.({ type: 'sentence', text, prose: { ...prose } });
}

async function stream(draft: Draft, brief: Brief, prompt: Prompt): Promise<void> {
  draft.prose.budget = prompt.budget;
  const seen = new Set<string>();
  let left = SENTENCES_A_PART * brief.parts.length;
  for await (const claim of claimsOf(replyTo(draft.writer.model, prompt.request, draft.options))) {
    // Small models repeat themselves.
    if (!seen.has(claim.text)) await admit(draft, claim, prompt);
    seen.add(claim.text);
    if (!--left) break;
  }
}

export function withheldNote({ sentences, withheld }: Prose): string | undefined {
  if (!withheld.length) return undefined;
  const reasons = [...new Set(withheld)].map((flaw) => FLAWS[flaw as Flaw]).join('; ');
  const count = withheld.length === 1 ? 'One sentence was' : `${withheld.length} sentences were`;
  return `${sentences.length ? count : 'The written answer was'} withheld: ${reasons}. The quotes stand.`;
}

export async function compose(draft: Draft): Promise<void> {
  const { prose, windowTokens } = draft;
  const brief = briefOf(draft);
  if (!brief.parts.length) return;
  prose.outcome = 'written';
  const prompt = buildPrompt(brief, wantedTokens(draft), windowTokens);
  try {
    await stream(draft, brief, prompt);
  } catch (error) {
    // The window was smaller than was thought. Half as much may still fit.
    if (toFailure(error).code !== 'limit' || prose.sentences.length) throw error;
    await stream(draft, brief, buildPrompt(brief, Math.floor(prompt.budget.tokens / 2), windowTokens));
  }
  if (!prose.sentences.length && !prose.withheld.length)
    prose.note ??= 'The language model wrote no whole sentence. The quotes stand.';
}
