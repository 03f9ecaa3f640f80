<script lang="ts">
  import { getPage } from '../context.ts';
  import { counted, megabytes } from '../wording.ts';

  const { client, engine } = getPage();
  const { documents } = $derived(engine.current);
  const chunks = $derived(documents.reduce((sum, { chunkCount }) => sum + chunkCount, 0));
</script>

<p>
  {counted(documents.length, 'document')} in {counted(chunks, 'passage')}.
  {#await client.storageUse() then { bytes, isPersistent }}
    {#if bytes !== null}The browser counts {megabytes(bytes)} for this address, models included.{/if}
    {#if isPersistent}
      It has promised to keep them.
    {:else}
      It may clear them when space runs short, so keep your originals or export the library.
    {/if}
  {:catch}
    The browser does not say how much space they take.
  {/await}
</p>
