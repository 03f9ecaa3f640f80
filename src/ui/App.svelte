<script lang="ts">
  import { untrack } from 'svelte';
  import type { Client } from '../browser/client-types.ts';
  import Composer from './ask/Composer.svelte';
  import ExchangeCard from './ask/ExchangeCard.svelte';
  import { createPage, setPage } from './context.ts';
  import './styles/tokens.css';
  import './styles/base.css';
  import './styles/controls.css';

  const { client }: { client: Client } = $props();
  const { engine, conversation, intake, messages } = setPage(createPage(untrack(() => client)));
  void messages.attempt(() => conversation.resume());

  $effect(() => {
    const { models, isLibraryOpen, indexing } = engine.current;
    document.body.dataset.ready = String(models.phase === 'ready' && isLibraryOpen && !indexing && !intake.isBusy);
  });
</script>

<main class="view stack">
  <input
    type="file"
    multiple
    aria-label="Add documents"
    onchange={({ currentTarget }) =>
      intake.add([...(currentTarget.files ?? [])].map((content) => ({ file: content.name, content })))}
  />
  {#if client.hasSamples}<button onclick={() => intake.addSamples()}>Load the sample policies</button>{/if}
  {#each engine.current.notices as notice (notice)}<p>{notice.message} {notice.remedy}</p>{/each}
  {#each conversation.thread.exchanges as exchange (exchange)}<ExchangeCard {exchange} />{/each}
  <Composer />
</main>
