import { walk } from '../answers/graph.ts';
import type { Answer, Prose } from '../answers/types.ts';
import { describeFailure, toFailure } from '../errors.ts';
import { prepare } from './chat.ts';
import { FLAWS, type Flaw } from './checks/flaws.ts';
import { compose } from './compose.ts';
import { FIRST_WRITING_STEP, WRITING_GRAPH } from './graph.ts';
import type { Writer, WritingOptions } from './options.ts';

/** Someone in trouble gets no machine prose, and a model must not settle which of two versions holds. */
export function needsWriter({ status, help, conflicts, parts }: Answer): boolean {
  return status !== 'failed' && !help && !conflicts.length && parts.some(({ excerpts }) => excerpts.length > 0);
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

function blankProse(): Prose {
  return {
    model: '',
    sentences: [],
    further: [],
    withheld: [],
    note: null,
    outcome: 'written',
    budget: null,
    steps: [],
  };
}

/**
 * Adds checked prose to an answer that was asked for `withEvidence`.
 * It never rejects: whatever goes wrong, the quotes come back, and `prose.note` says what happened.
 */
export async function writeAnswer(quoted: Answer, writer: Writer, options: WritingOptions = {}): Promise<Answer> {
  const answer = { ...quoted };
  delete answer.evidence;
  if (!needsWriter(answer)) return answer;
  const steps: Prose['steps'] = [];
  const step = walk(WRITING_GRAPH, FIRST_WRITING_STEP, (event) => {
    if (event.type === 'step-finished') steps.push({ step: event.step, milliseconds: event.milliseconds });
    options.onEvent?.(event);
  });
  // What the reader has been shown, which outlasts a failure.
  let prose = blankProse();
  try {
    const { name, windowTokens } = await step('route', () => prepare(writer.model, options));
    prose = { ...prose, model: name };
    await step('write', async () => {
      for await (const written of compose(quoted, windowTokens, writer, options)) {
        const fresh = written.sentences[prose.sentences.length];
        prose = { ...prose, ...written };
        if (fresh) options.onEvent?.({ type: 'sentence', text: fresh.text, prose });
      }
    });
    if (!prose.sentences.length && !prose.withheld.length)
      prose = { ...prose, note: 'The language model wrote no whole sentence. The quotes stand.' };
  } catch (error) {
    prose = cutShort(prose, error, options);
  }
  const note = [prose.note, withheldNote(prose)].filter(Boolean).join(' ') || null;
  return { ...answer, prose: { ...prose, note, steps } };
}
