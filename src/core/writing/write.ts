import type { Answer, Prose } from '../answers/types.ts';
import { describeFailure, toFailure } from '../errors.ts';
import { prepare } from './chat.ts';
import { compose, withheldNote } from './compose.ts';
import type { Draft, Writer, WritingOptions } from './draft.ts';
import { FIRST_WRITING_STEP, type WritingStep, type WritingSteps } from './graph.ts';
import { isOn, isUnsure, reviewUnsure, rewriteUnsure, searchAgain } from './routing.ts';

const hasQuotes = ({ parts }: Answer): boolean => parts.some(({ excerpts }) => excerpts.length > 0);

/** Someone in trouble gets no machine prose, and a model must not settle which of two versions holds. */
const allowsProse = ({ status, help, conflicts }: Answer): boolean => status !== 'failed' && !help && !conflicts.length;

/** The parts for which the long path could change something. */
function unsureParts({ parts }: Answer, options: WritingOptions): string[] {
  const [mayRewrite, mayGrade] = [isOn({ options }, 'rewriting'), isOn({ options }, 'second-grade')];
  return parts
    .filter((part) => isUnsure(part) || !isOn({ options }, 'short-path'))
    .filter(({ excerpts }) => mayRewrite || (mayGrade && (excerpts.length || options.mayOverturn)))
    .map(({ question }) => question);
}

/** Whether `writeAnswer` would call on the model at all. */
export function needsWriter(answer: Answer, options: WritingOptions = {}): boolean {
  return allowsProse(answer) && (hasQuotes(answer) || unsureParts(answer, options).length > 0);
}

const STEPS: WritingSteps<Draft> = {
  async route(draft) {
    const { name, windowTokens } = await prepare(draft.writer.model, draft.options);
    draft.prose.model = name;
    draft.windowTokens = windowTokens;
    draft.looks = unsureParts(draft.answer, draft.options).map((question) => ({ question, wordings: [] }));
    return draft.looks.length ? 'rewrite' : 'write';
  },

  async rewrite(draft) {
    await rewriteUnsure(draft);
    return 'search';
  },

  async search(draft) {
    await searchAgain(draft);
    return 'review';
  },

  async review(draft) {
    await reviewUnsure(draft);
    return allowsProse(draft.answer) && hasQuotes(draft.answer) ? 'write' : undefined;
  },

  async write(draft) {
    await compose(draft);
    return undefined;
  },
};

async function runSteps(draft: Draft): Promise<void> {
  const { prose, options } = draft;
  for (let next: WritingStep | undefined = FIRST_WRITING_STEP; next;) {
    const step: WritingStep = next;
    const started = performance.now();
    options.onEvent?.({ type: 'step-started', step });
    next = await STEPS[step](draft);
    const milliseconds = performance.now() - started;
    prose.steps = [...prose.steps, { step, milliseconds }];
    options.onEvent?.({ type: 'step-finished', step, milliseconds });
  }
}

function ending({ prose, options }: Draft, error: unknown): Pick<Prose, 'outcome' | 'note'> {
  const lead = prose.sentences.length ? 'The written answer is unfinished.' : 'There is no written answer.';
  return options.signal?.aborted
    ? { outcome: 'stopped', note: `Stopped. ${lead}` }
    : { outcome: 'failed', note: `${lead} ${describeFailure(toFailure(error))}` };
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
  const { evidence = [], ...answer } = quoted;
  if (!needsWriter(answer, options)) return answer;
  const prose = blankProse();
  const draft: Draft = { writer, options, prose, answer, evidence, windowTokens: 0, looks: [], doubted: [] };
  try {
    await runSteps(draft);
  } catch (error) {
    Object.assign(prose, ending(draft, error));
  }
  prose.note = [prose.note, withheldNote(prose)].filter(Boolean).join(' ') || null;
  return { ...draft.answer, prose };
}
