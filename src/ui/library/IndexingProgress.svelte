<script lang="ts">
  import { getPage } from '../context.ts';
  import { keepFocusInView } from '../shell/focus.ts';
  import { counted } from '../wording.ts';

  const { client, engine, intake } = getPage();
  const { indexing, clashes } = $derived(engine.current);
  const scan = $derived(indexing?.scan);
</script>

{#if (indexing || intake.isBusy) && !clashes}
  <div class="strip">
    <progress
      aria-label="Reading documents"
      value={scan?.donePages ?? indexing?.doneChunks ?? 0}
      max={scan?.totalPages ?? (indexing?.totalChunks || 1)}
    ></progress>
    <p class="grow one-line">
      {#if indexing?.isReindexing}Updating the library for this release:{/if}
      {#if scan}
        Recognising page {scan.donePages + 1} of {scan.totalPages} · {scan.file}
      {:else if indexing?.totalChunks}
        {indexing.doneChunks.toLocaleString('en')} of {counted(indexing.totalChunks, 'passage')} read · {indexing.file}
      {:else}
        Reading the documents…
      {/if}
    </p>
    {#if !indexing?.isReindexing}
      <button class="quiet" onclick={() => client.cancelIndexing()} {@attach keepFocusInView}>Cancel</button>
    {/if}
  </div>
{/if}

<style>
  .strip {
    flex-wrap: nowrap;
    background: var(--accent-wash);
    font-variant-numeric: tabular-nums;
  }

  progress {
    flex: none;
    width: min(8rem, 15vw);
  }
</style>
