import type { Excerpt } from '../../answers/types.ts';
import type { Embedder } from '../../models/types.ts';
import { bodyOf, headingOf } from '../numbered-excerpts.ts';
import { contrastsHold } from './contrast-check.ts';
import { figuresHold } from './figure-check.ts';
import type { Flaw } from './flaws.ts';
import { initialsIn, namesHold, namesIn, partiesHold } from './name-check.ts';
import { keepsToRows } from './row-check.ts';
import { isWhole } from './splice-check.ts';
import { stanceHolds, verdictHolds } from './stance-check.ts';
import { statementsOf } from './statements.ts';
import { supportFor } from './support-check.ts';
import { plainWording } from './wording.ts';

/** No short sentence is this long, and the checks lose their grip on one that is. */
const MAX_SENTENCE_CHARACTERS = 600;
/** A question, a fragment of one, or a remark about the passages themselves. */
const NO_CLAIM =
  /\?$|^(?:when|how|what|where|why|who) (?:do |can )?I\b[^,]*$|\bpassages? (?:(?:is|are) about|do(?:es)? not)\b/i;

/** The first check that a sentence fails against the passages that it cites, if any. Passing proves nothing. */
export async function checkClaim(
  claim: string,
  cited: readonly Excerpt[],
  asked: { question: string; earlier?: string },
  embedder: Embedder,
): Promise<Flaw | undefined> {
  if (claim.length > MAX_SENTENCE_CHARACTERS || NO_CLAIM.test(claim)) return 'unsupported';
  const [, verdict, sentence = ''] =
    /^(?:the answer is:? (?=yes|no\b))?(?:(yes|no)(?:[,.:;!]| [-–—]|$) ?)?(.*)$/.exec(plainWording(claim)) ?? [];
  const statements = cited.flatMap(statementsOf);
  const question = plainWording(asked.question);
  const body = cited
    .flatMap(bodyOf)
    .map(({ plain }) => plain)
    .join('\n');

  const thread = `${plainWording(asked.earlier ?? '')} ${question}`;
  const { isSupported, restated } = await supportFor(
    sentence,
    { statements, question: thread, names: namesIn(body), initials: initialsIn(body) },
    embedder,
  );

  if (!figuresHold(sentence, restated, statements, question)) return 'figure';
  if (!namesHold(claim, [body, ...cited.map(headingOf), asked.question].join('\n'))) return 'name';
  if (!partiesHold(sentence, statements, question)) return 'name';
  if (!stanceHolds(restated, statements, question)) return 'reversed';
  if (verdict && !verdictHolds(verdict, sentence, statements, question)) return 'reversed';
  const isInPlace = isWhole(sentence, statements) && keepsToRows(sentence, statements, question);
  return isSupported && isInPlace && contrastsHold(sentence, statements) ? undefined : 'unsupported';
}
