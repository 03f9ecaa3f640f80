<script lang="ts">
  import { tick } from 'svelte';
  import { answerWithSources } from '../../core/answers/text.ts';
  import type { Answer } from '../../core/answers/types.ts';
  import AnswerBody from '../answer/AnswerBody.svelte';
  import { allExcerpts } from '../answer/sources.ts';
  import { getPage } from '../context.ts';
  import ReportButtons from '../pins/ReportButtons.svelte';
  import CopyButton from '../shell/CopyButton.svelte';
  import Icon from '../shell/Icon.svelte';
  import Lazy from '../shell/Lazy.svelte';
  import { duration } from '../wording.ts';
  import Prose from '../writer/Prose.svelte';
  import type { Exchange } from './exchange.svelte.ts';
  import { describeScope } from './scope.ts';
  import Working from './Working.svelte';

  const { exchange, onstop }: { exchange: Exchange; onstop: () => void } = $props();
  const { conversation, engine } = getPage();
  const { question, turn, steps, stream } = $derived(exchange);
  const scope = $derived(describeScope(exchange.scope, engine.current.policies));
  let isTraceOpen = $state(false);
  let isPrinting = $state(false);

  function clipping(answer: Answer): string {
    return [scope ? `${question} (${scope})` : question, answerWithSources(answer)].join('\n\n');
  }

  async function print(): Promise<void> {
    isPrinting = true;
    await tick();
    window.print();
  }
</script>

<svelte:window onafterprint={() => (isPrinting = false)} />

<article
  class={['stack', { printing: isPrinting }]}
  data-status={turn?.answer.status ?? 'working'}
  data-unsure={turn?.answer.unsure ? 'true' : undefined}
  data-writing={stream && 'true'}
>
  <h2>{question}</h2>
  {#if scope}<p><span class="tag good">{scope}</span></p>{/if}
  {#if turn}
    {const { answer } = $derived(turn)}
    <Prose {answer} {stream} />
    <AnswerBody {turn} />
    <div class="row actions screen-only">
      {#if allExcerpts(answer).length}
        <CopyButton label="Copy" text={() => clipping(answer)} />
        <button class="quiet" onclick={print}><Icon name="print" />Print</button>
      {/if}
      <ReportButtons {exchange} {answer} />
      {#if answer.status === 'failed'}
        <button class="quiet" onclick={() => conversation.ask(question)}>Try again</button>
      {/if}
      {#if steps.length}
        <button class="quiet" aria-expanded={isTraceOpen} onclick={() => (isTraceOpen = !isTraceOpen)}>
          <Icon name="path" />How it got there · {duration(turn.milliseconds)}
        </button>
      {/if}
      {#if answer.categories.length && answer.reason !== 'nothing-related'}
        <span class="likely row faint">
          Likely category:
          {#each answer.categories as category (category)}
            <button
              class="quiet"
              title="Look only in this category from now on"
              aria-pressed={conversation.scope.categories.includes(category)}
              onclick={() => conversation.toggleScope('categories', category)}
            >
              <Icon name="filter" />{category}
            </button>
          {/each}
        </span>
      {/if}
    </div>
    {#if isTraceOpen}<Lazy load={() => import('../trace/Trace.svelte')} props={{ turn }} />{/if}
  {:else}
    <Working {exchange} {onstop} />
  {/if}
</article>

<style>
  h2 {
    font-size: 1.25rem;
    font-weight: 600;
    letter-spacing: -0.01em;
    white-space: pre-line;
  }

  .actions {
    gap: 0.125rem;
    margin: -0.25rem -0.5rem 0;
  }

  .likely {
    gap: 0.125rem;
    padding-inline-start: 0.5rem;
  }

  @media (width >= 42rem) {
    .likely {
      margin-inline-start: auto;
    }
  }

  @media print {
    :global(main:has(.printing)) article:not(.printing) {
      display: none;
    }
  }
</style>
