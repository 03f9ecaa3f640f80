<!-- @component A question on its way: what it waits for, the step that it has reached, and what is being read. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import ModelProgress from '../shell/ModelProgress.svelte';
  import Diagram from '../trace/Diagram.svelte';
  import { breadcrumb } from '../wording.ts';
  import type { Exchange } from './exchange.svelte.ts';
  import SearchResults from './SearchResults.svelte';

  const SHOWN_PASSAGES = 3;
  const { exchange, onstop }: { exchange: Exchange; onstop: () => void } = $props();
  const { engine, intake } = getPage();
  const { steps, runningStep, passages } = $derived(exchange);
  // Search results that are being read stay until the answer comes.
  const isEarly = untrack(() => engine.current.models.phase === 'loading' || !engine.current.isLibraryOpen);

  function progress(): string {
    if (runningStep || steps.length) return 'Looking for the clause…';
    if (engine.current.models.phase === 'loading') return 'Waiting for the models. Your question goes next.';
    return intake.isBusy ? 'Waiting for the documents to be read.' : 'Starting…';
  }
</script>

<div class="row">
  <p class="faint">{progress()}</p>
  <button class="quiet" onclick={onstop}><Icon name="close" />Stop</button>
</div>
{#if engine.current.models.phase === 'loading'}<p class="faint"><ModelProgress /></p>{/if}
{#if isEarly}
  <SearchResults text={exchange.question} scope={exchange.scope} isSent />
{:else}
  <Diagram {steps} {runningStep} />
{/if}
{#if passages.length && !isEarly}
  <div class="stack tight faint" data-passages>
    <h3 class="eyebrow">Being read, not yet checked</h3>
    {#each passages.slice(0, SHOWN_PASSAGES) as passage (passage)}
      <p class="one-line"><strong>{breadcrumb(passage.title, passage.section)}</strong> {passage.text}</p>
    {/each}
  </div>
{/if}
