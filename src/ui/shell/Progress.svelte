<!-- @component Long work under way. Its start and end are announced, and nothing in between. -->
<script lang="ts">
  import { getPage } from '../context.ts';
  import { counted, megabytes } from '../wording.ts';
  import { keepFocusInView } from './focus.ts';

  const { client, engine, intake, messages } = getPage();
  const { models, indexing } = $derived(engine.current);
  const phase = $derived(models.phase);
  let wasLoading = false;

  $effect(() => {
    if (wasLoading && phase === 'ready') messages.announce('The models are ready.');
    wasLoading = phase === 'loading';
  });
</script>

{#if models.phase === 'loading'}
  {const { loadedBytes, totalBytes } = $derived(models)}
  <div class="strip">
    <progress aria-label="Loading the models" value={loadedBytes} max={totalBytes || 1}></progress>
    <p class="grow">
      {#if totalBytes && loadedBytes < totalBytes}
        Getting the models from this site, once: {megabytes(loadedBytes)} of {megabytes(totalBytes)}.
      {:else}
        Starting the models.
      {/if}
      You can type meanwhile.
    </p>
  </div>
{/if}

{#if indexing || intake.isBusy}
  <div class="strip">
    <progress aria-label="Reading documents" value={indexing?.doneChunks ?? 0} max={indexing?.totalChunks || 1}
    ></progress>
    <p class="grow one-line">
      {#if indexing?.totalChunks}
        {indexing.doneChunks.toLocaleString('en')} of {counted(indexing.totalChunks, 'passage')} read · {indexing.file}
      {:else}
        Reading {indexing?.file || 'the documents'}…
      {/if}
    </p>
    <button class="quiet" onclick={() => client.cancelIndexing()} {@attach keepFocusInView}>Cancel</button>
  </div>
{/if}

<style>
  .strip {
    background: var(--accent-wash);
    font-variant-numeric: tabular-nums;
  }
</style>
