<script lang="ts">
  import { onDestroy } from 'svelte';
  import { getPage } from '../context.ts';
  import { download } from '../shell/download.ts';
  import { counted, duration, factLine } from '../wording.ts';
  import { runTrial, type TrialReport } from './trial.ts';

  const { client, engine, writing, messages } = getPage();
  const questions = $derived(engine.current.publisher.sampleQuestions);
  let stopper = $state.raw<AbortController>();
  let done = $state(0);
  let report = $state.raw<TrialReport>();
  onDestroy(() => stopper?.abort());

  function summaryOf({ answers, sentences, failures }: TrialReport): string {
    const times = answers.filter(({ result }) => result.writing).map(({ milliseconds }) => milliseconds);
    const median = times.sort((a, b) => a - b)[Math.floor(times.length / 2)];
    return factLine(
      counted(answers.length, 'question'),
      `${sentences.shown} of ${counted(sentences.shown + sentences.withheld, 'sentence')} shown`,
      median && `${duration(median)} an answer (median)`,
      failures && counted(failures, 'failure'),
    );
  }

  async function run(): Promise<void> {
    stopper = new AbortController();
    const { signal } = stopper;
    [done, report] = [0, undefined];
    await messages.attempt(async () => {
      report = await runTrial(client, writing, questions, { signal, onAnswer: () => done++ });
      messages.announce(summaryOf(report));
    });
    stopper = undefined;
  }
</script>

<div class="stack">
  <h3>Measure it</h3>
  {#if !questions.length}
    <p class="faint">This needs sample questions. Load the sample policies, or a proviso.json that lists some.</p>
  {:else if stopper}
    <div class="row">
      <progress aria-label="Sample questions answered" value={done} max={questions.length}></progress>
      <button onclick={() => stopper?.abort()}>Stop</button>
    </div>
  {:else}
    {#if report}<p>{summaryOf(report)}</p>{/if}
    <div class="row">
      <button onclick={run}>Run the sample questions</button>
      {#if report}
        <button onclick={() => download('writer-report.json', new Blob([JSON.stringify(report, null, 2)]))}>
          Export the report
        </button>
      {/if}
    </div>
  {/if}
</div>
