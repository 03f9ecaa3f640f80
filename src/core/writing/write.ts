import { walk, type Step } from '../answers/graph.ts';
import type { Answer, Prose } from '../answers/types.ts';
import { describeFailure, toFailure } from '../errors.ts';
import { prepare } from './chat.ts';
import { FLAWS, type Flaw } from './checks/flaws.ts';
import { compose } from './compose.ts';
import { FIRST_WRITING_STEP, WRITING_GRAPH, type WritingStep } from './graph.ts';
import type { Writer, WritingOptions } from './options.ts';
import { reviewUnsure, rewriteUnsure, searchAgain, unsurePositions, type Material } from './routing.ts';

const hasQuotes = ({ parts }: Answer): boolean => parts.some(({ excerpts }) => excerpts.length > 0);

/** Someone in trouble gets no machine prose, and a model must not settle which of two versions holds. */
const allowsProse = ({ status, help, conflicts }: Answer): boolean => status !== 'failed' && !help && !conflicts.length;

/** Whether `writeAnswer` would call on the model at all. */
export function needsWriter(answer: Answer, options: WritingOptions = {}): boolean {
  return allowsProse(answer) && (hasQuotes(answer) || unsurePositions(answer, options).length > 0);
}

async function lookAgain(
  step: Step<WritingStep>,
  first: Material,
  windowTokens: number,
  writer: Writer,
  options: WritingOptions,
): Promise<Material> {
  const positions = unsurePositions(first.answer, options);
  if (!positions.length) return first;
  const { looks, doubts } = await step('rewrite', () => rewriteUnsure(first.answer, positions, writer, options));
  const results = await step('search', () => searchAgain(looks, first.evidence, writer, options));
  return step('review', () => reviewUnsure({ ...first, doubts }, results, windowTokens, writer, options));
}

function closingNote({ answer, doubts }: Material, { outcome, sentences, withheld }: Prose): string | null {
  const doubt = doubts.at(-1);
  if (doubt) return `${doubt.reason} ${answer.parts.length > 1 ? 'That part is only quoted.' : 'Read the quotes.'}`;
  const isEmpty = outcome === 'written' && !sentences.length && !withheld.length;
  return isEmpty ? 'The language model wrote no whole sentence. The quotes stand.' : null;
}

function withheldNote({ sentences, withheld }: Prose): string | undefined {
  if (!withheld.length) return undefined;
  const reasons = [...new Set(withheld)].map((flaw) => FLAWS[flaw as Flaw]).join('; ');
  const count = withheld.length === 1 ? 'One sentence was' : `${withheld.length} sentences were`;
  return `${sentences.length ? count : 'The written answer was'} withheld: ${reasons}. The quotes stand.`;
}

function cutShort(prose: Prose, error: unknown, { signal }: WritingOptions): Prose {
  const lead = prose.sentences.length ? 'The written answer is unfinished.' : 'There is no written answer.';
  return signal?.aborted
    ? { ...prose, outcome: 'stopped', note: `Stopped. ${lead}` }
    : { ...prose, outcome: 'failed', note: `${lead} ${describeFailure(toFailure(error))}` };
}

export function blankProse(): Prose {
  return {
    model: '',
    sentences: [],
    further: [],
    withheld: [],
    note: null,
    outcome: 'declined',
    budget: null,
    steps: [],
  };
}

/**
 * Adds checked prose to an answer that was asked for `withEvidence`.
 * It never rejects: whatever goes wrong, the quotes come back, and `prose.note` says what happened.
 */
export async function writeAnswer(quoted: Answer, writer: Writer, options: WritingOptions = {}): Promise<Answer> {
  const { evidence = [], ...first } = quoted;
  if (!needsWriter(first, options)) return first;
  const steps: Prose['steps'] = [];
  const step = walk(WRITING_GRAPH, FIRST_WRITING_STEP, (event) => {
    if (event.type === 'step-finished') steps.push({ step: event.step, milliseconds: event.milliseconds });
    options.onEvent?.(event);
  });
  // What the reader has been shown, which outlasts a failure.
  let answer: Answer = first;
  let prose = blankProse();
  try {
    const { name, windowTokens } = await step('route', () => prepare(writer.model, options));
    prose = { ...prose, model: name };

    const material = await lookAgain(step, { answer, evidence, doubts: [] }, windowTokens, writer, options);
    answer = material.answer;
    if (answer !== first) options.onEvent?.({ type: 'revised', answer });

    if (allowsProse(answer) && hasQuotes(answer))
      await step('write', async () => {
        for await (const written of compose(material, windowTokens, writer, options)) {
          const fresh = written.sentences[prose.sentences.length];
          prose = { ...prose, ...written, outcome: 'written' };
          if (fresh) options.onEvent?.({ type: 'sentence', text: fresh.text, prose });
        }
      });
    prose = { ...prose, note: closingNote(material, prose) };
  } catch (error) {
    prose = cutShort(prose, error, options);
  }
  const note = [prose.note, withheldNote(prose)].filter(Boolean).join(' ') || null;
  return { ...answer, prose: { ...prose, note, steps } };
}
