<script lang="ts">
  import { getPage } from '../context.ts';
  import { megabytes } from '../wording.ts';

  const { engine } = getPage();
  const { models } = $derived(engine.current);
</script>

{#if models.phase === 'loading'}
  {const { loadedBytes, totalBytes } = $derived(models)}
  <progress aria-label="Loading the models" value={loadedBytes} max={totalBytes || 1}></progress>
  {#if totalBytes && loadedBytes < totalBytes}
    Models: {megabytes(loadedBytes)} of {megabytes(totalBytes)}
  {:else}
    {totalBytes ? 'Starting' : 'Getting'} the models
  {/if}
{/if}

<style>
  progress {
    width: 5rem;
    margin-inline-end: 0.25rem;
    vertical-align: 0.1em;
  }
</style>
