import type { Client } from '../../browser/client-types.ts';
import { probeGpu, type Gpu } from '../../browser/writer/gpu.ts';
import { toResult, type Result } from '../../core/answers/result.ts';
import type { Writing } from './writing.svelte.ts';

export interface TrialReport {
  date: string;
  browser: string;
  gpu: Gpu | null;
  writer: string;
  sentences: { shown: number; withheld: number };
  failures: number;
  /** Times are counted from when the quotes were there. */
  answers: { question: string; firstSentenceMilliseconds: number | null; milliseconds: number; result: Result }[];
}

/** Has the chosen writer answer some questions, and reports on it. Stopping ends it with those that are done. */
export async function runTrial(
  client: Client,
  writing: Writing,
  questions: readonly string[],
  { signal, onAnswer }: { signal: AbortSignal; onAnswer: () => void },
): Promise<TrialReport> {
  const answers: TrialReport['answers'] = [];
  for (const question of questions) {
    const quoted = await client.ask(question, { withEvidence: true });
    const started = performance.now();
    const elapsed = (): number => Math.round(performance.now() - started);
    let firstSentenceMilliseconds: number | null = null;
    const onEvent = ({ type }: { type: string }): void => {
      if (type === 'sentence') firstSentenceMilliseconds ??= elapsed();
    };
    const result = toResult(await writing.write(quoted, { signal, onEvent }));
    if (signal.aborted) break;
    answers.push({ question, firstSentenceMilliseconds, milliseconds: elapsed(), result });
    onAnswer();
  }
  const written = answers.flatMap(({ result }) => result.writing ?? []);
  return {
    date: new Date().toISOString(),
    browser: navigator.userAgent,
    gpu: await probeGpu(),
    writer: writing.choice.source === 'webllm' ? writing.choice.model.id : (written[0]?.model ?? ''),
    sentences: {
      shown: written.flatMap(({ sentences }) => sentences).length,
      withheld: written.flatMap(({ withheld }) => withheld).length,
    },
    failures: written.filter(({ outcome }) => outcome === 'failed').length,
    answers,
  };
}
