// The long path: what a language model can add when the grader is unsure.
import { isSureEnough } from '../ranking/confidence.ts';
import type { SecondLook } from '../answers/options.ts';
import type { Answer, Excerpt, PartAnswer } from '../answers/types.ts';
import { impatiently } from './chat.ts';
import type { Draft, RoutingStage } from './draft.ts';
import { review, rewrite, type Asking } from './second-opinion.ts';

const EVEN_ODDS = 0.5;

export function isUnsure({ confidence, excerpts, unsure = false }: PartAnswer): boolean {
  if (excerpts.length) return confidence < EVEN_ODDS || !isSureEnough(confidence, 'strict');
  return unsure;
}

export const isOn = ({ options }: Pick<Draft, 'options'>, stage: RoutingStage): boolean =>
  !options.without?.includes(stage);

function excerptsOf(parts: readonly Pick<PartAnswer, 'question' | 'excerpts'>[] = [], question: string): Excerpt[] {
  return parts.find((part) => part.question === question)?.excerpts ?? [];
}

function askingOf({ answer, options }: Draft, part: string): Asking {
  const context = [options.turns?.at(-1)?.question, answer.question.trim() !== part && answer.question];
  return { part, context: context.filter(Boolean).join(' ') };
}

function askAgain({ writer, options }: Draft, secondLooks: readonly SecondLook[]): Promise<Answer> {
  return impatiently(writer.askAgain({ secondLooks, withEvidence: true }), options);
}

function doubt(draft: Draft, question: string, note: string): void {
  if (!excerptsOf(draft.answer.parts, question).length) return;
  draft.doubted.push(question);
  draft.prose.note = draft.answer.parts.length > 1 ? `${note} That part is only quoted.` : `${note} Read the quotes.`;
}

const UNREADABLE = 'The language model’s second opinion could not be read, so it wrote nothing.';

export async function rewriteUnsure(draft: Draft): Promise<void> {
  if (!isOn(draft, 'rewriting')) return;
  const looks: SecondLook[] = [];
  for (const { question } of draft.looks) {
    const wordings = await rewrite(draft.writer.model, askingOf(draft, question), draft.options);
    if (wordings) looks.push({ question, wordings });
    else doubt(draft, question, UNREADABLE);
  }
  draft.looks = looks;
}

export async function searchAgain(draft: Draft): Promise<void> {
  if (draft.looks.some(({ wordings }) => wordings.length)) draft.second = await askAgain(draft, draft.looks);
}

/** Quotes that were shown stay. What the second search found for them is only offered to the writer. */
async function reviewQuoted(draft: Draft, question: string): Promise<void> {
  const quoted = excerptsOf(draft.answer.parts, question);
  const keyOf = ({ source, lines }: Excerpt): string => `${source.file} ${lines.map(({ start }) => start).join()}`;
  const found = excerptsOf(draft.second?.parts, question).filter(
    (excerpt) => !quoted.map(keyOf).includes(keyOf(excerpt)),
  );
  draft.evidence = draft.evidence.map((part) =>
    part.question === question ? { ...part, excerpts: [...found, ...part.excerpts] } : part,
  );
  if (!isOn(draft, 'second-grade')) return;
  const verdict = await review(draft.writer.model, askingOf(draft, question), [...quoted, ...found], draft.options);
  if (!verdict) doubt(draft, question, UNREADABLE);
  else if (!verdict.answers)
    doubt(draft, question, 'The language model doubts that the clauses answer, so it wrote nothing.');
}

/** Whether a refused part is to be quoted after all. Unless it may overturn, the model can only hold the grader back. */
async function deservesQuoting(draft: Draft, question: string): Promise<boolean> {
  const passed = excerptsOf(draft.second?.parts, question);
  if (!isOn(draft, 'second-grade')) return passed.length > 0;
  const candidates =
    passed.length || !draft.options.mayOverturn
      ? passed
      : excerptsOf(draft.second?.evidence ?? draft.evidence, question);
  if (!candidates.length) return false;
  const verdict = await review(draft.writer.model, askingOf(draft, question), candidates, draft.options);
  return Boolean(verdict?.answers && verdict.hasClause);
}

export async function reviewUnsure(draft: Draft): Promise<void> {
  const accepted: SecondLook[] = [];
  for (const look of draft.looks) {
    if (excerptsOf(draft.answer.parts, look.question).length) await reviewQuoted(draft, look.question);
    else if (await deservesQuoting(draft, look.question)) accepted.push({ ...look, isAccepted: true });
  }
  if (!accepted.length) return;
  // The other parts are searched for as at first, so their quotes do not change.
  const { evidence = [], ...answer } = await askAgain(draft, accepted);
  if (answer.status === 'failed') return;
  Object.assign(draft, { answer, evidence });
  draft.options.onEvent?.({ type: 'revised', answer });
}
